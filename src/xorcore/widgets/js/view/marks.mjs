/** Markers, arrows and their key, in the units of an SVG. */

import { assign, box, html, svg } from "./dom.mjs";

/** @param {Point} centre @param {number} radius */
export function circle([x, y], radius) {
  const half = `a${radius},${radius} 0 1 0`;
  return `M${x - radius},${y}${half} ${2 * radius},0${half} ${-2 * radius},0`;
}

/** A circle for label 0 and a triangle for label 1. @param {Point} centre @param {number} label */
export function marker([x, y], label, size = 1) {
  const triangle = `M${x},${y - 4.2 * size}l${3.7 * size},${6.4 * size}h${-7.4 * size}z`;
  return label ? triangle : circle([x, y], 2.9 * size);
}

/** Cases at fixed places, shaped by their label. @param {Point[]} places @param {number[]} y */
export function cases(places, y, size = 1) {
  const shapes = places.map((place, i) => marker(place, y[i], size));
  const rings = places.map((place) => circle(place, 5.6 * size));
  const wrong = svg("path", { class: "wrong" });
  const byColour = [0, 1].map((label) => svg("path", { class: `case label-${label}` }));
  return {
    element: svg("g", {}, ...byColour, wrong),
    /** Rings the mistakes. @param {number[]} predicted */
    show(predicted, colours = y) {
      for (const [label, path] of byColour.entries()) {
        assign(path, { d: shapes.filter((_, i) => colours[i] === label).join("") });
      }
      assign(wrong, { d: rings.filter((_, i) => predicted[i] !== y[i]).join("") });
    },
  };
}

/** An arrow that stops `gap` short of `to`. @param {Point} from @param {Point} to @param {number} gap */
export function arrow(from, to, gap, style = "") {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.hypot(dx, dy) - gap;
  if (length < 2) return svg("g");
  const head = Math.min(9, length);
  const [neck, wing] = [length - head, 0.45 * head];
  return svg("path", {
    class: `arrow ${style}`,
    d: `M0,-1H${neck}V${-wing}L${length},0L${neck},${wing}V1H0z`,
    transform: `translate(${from}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})`,
  });
}

/** @param {string} d @param {string} style @param {string} text */
export function keyEntry(d, style, text) {
  const icon = svg("svg", { viewBox: "-7 -7 14 14", "aria-hidden": "true" });
  icon.append(svg("path", { d, class: style }));
  return html("span", {}, icon, text);
}

/** The key to `cases`. @param {{byPrediction?: boolean, ringed?: boolean}} options @param {Node[]} more */
export function key({ byPrediction = false, ringed = true } = {}, ...more) {
  const entries = [0, 1].map((label) =>
    keyEntry(marker([0, 0], label), byPrediction ? "neutral" : `label-${label}`, `label ${label}`),
  );
  for (const label of byPrediction ? [0, 1] : []) {
    entries.push(keyEntry("M-5,-3h10v6h-10z", `label-${label}`, `predicted ${label}`));
  }
  if (ringed) entries.push(keyEntry(circle([0, 0], 5.6), "wrong", "wrong"));
  return box("key", ...entries, ...more);
}
