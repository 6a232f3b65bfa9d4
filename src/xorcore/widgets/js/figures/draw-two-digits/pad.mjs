/** One digit: a pad to draw on, its 8×8 pixels, and keys that pick a real one. */

import { button } from "../../view/controls.mjs";
import { assign, box, html, svg, write } from "../../view/dom.mjs";
import { onDrag } from "../../view/drag.mjs";
import { inSquare, pointAt } from "../../view/handle.mjs";
import { snap } from "../../view/numbers.mjs";

/** @typedef {{image: number | null, strokes: Point[][]}} Pad A real image by its row, or a drawing. */

/** An image, in a square of side 8. */
export function picture(transform = "") {
  const cells = Array.from({ length: 64 }, (_, i) =>
    svg("rect", { x: i % 8, y: i >> 3, width: 1, height: 1 }),
  );
  return {
    element: svg("g", { class: "pixels", transform }, ...cells),
    /** @param {number[]} pixels */
    show(pixels) {
      for (const [i, cell] of cells.entries()) assign(cell, { "fill-opacity": pixels[i] / 16 });
    },
  };
}

/** @param {string} name @param {number[]} digits @param {() => Pad} current @param {(pad: Pad) => void} set */
export function pad(name, digits, current, set) {
  const [image, line, reading] = [picture(), svg("path", { class: "stroke" }), html("b")];
  const label = { viewBox: "0 0 8 8", role: "img", "aria-label": `${name}: a pad to draw on` };
  const sheet = box("pad", svg("svg", label, image.element, line));
  onDrag(sheet, (press) => {
    const placeOf = (/** @type {PointerEvent} */ event) =>
      snap(inSquare(pointAt(sheet, event)), 100);
    const [{ strokes }, stroke] = [current(), [placeOf(press)]];
    return (event) => {
      stroke.push(placeOf(event));
      set({ image: null, strokes: [...strokes, [...stroke]] });
    };
  });
  const keys = Array.from({ length: 10 }, (_, digit) => {
    const rows = [...digits.keys()].filter((row) => digits[row] === digit);
    const next = () => rows[(rows.indexOf(current().image ?? -1) + 1) % rows.length];
    const key = button(`${digit}`, () => set({ image: next(), strokes: [] }));
    return Object.assign(key, { ariaLabel: `${name}: a real ${digit}`, disabled: !rows.length });
  });
  const clear = button("Clear", () => set({ image: null, strokes: [] }));
  clear.ariaLabel = `${name}: clear`;
  return {
    element: box("stack digit", sheet, box("reading", reading, clear), box("keys", ...keys)),
    /** @param {Pad} state @param {number[]} pixels @param {string} words */
    show({ image: row, strokes }, pixels, words) {
      for (const [digit, key] of keys.entries()) key.ariaPressed = `${digit === digits[row ?? -1]}`;
      image.show(pixels);
      const spot = (/** @type {Point} */ [x1, x2]) => [4 + 4 * x1, 4 - 4 * x2];
      assign(line, { d: strokes.map((stroke) => `M${stroke.map(spot).join("L")}`).join("") });
      assign(sheet, { class: strokes.length ? "pad drawn" : "pad" });
      write(reading, words);
    },
  };
}
