/** Draw two digits: their pixels, their place among the four quadrants, and what networks say. */

import { clamp } from "../../maths/geometry.mjs";
import { sigmoid, unitInput } from "../../maths/network.mjs";
import { hint, result, results } from "../../view/controls.mjs";
import { assign, box, caption, html, svg } from "../../view/dom.mjs";
import { Frame } from "../../view/frame.mjs";
import { cases, key } from "../../view/marks.mjs";
import { fixed } from "../../view/numbers.mjs";
import { axes, plane, toSvg, voteStyle } from "../../view/square.mjs";
import styles from "./draw-two-digits.css" with { type: "text" };
import { pixelsOf } from "./ink.mjs";
import { pad, picture } from "./pad.mjs";

/**
 * @typedef {import("./pad.mjs").Pad} Pad
 * @typedef {{vectors: Point[], b: number[]}[]} Layers
 * @typedef {{reader: Layers, images: Point[], digits: number[], mean: Point,
 *   networks: [string, Layers][]}} Given
 */

const AXES = ["x₁: the left digit's logit", "x₂: the right digit's logit"];
const PARITY = ["even", "odd"];

/** @param {Layers} layers @param {Point} x */
function deepLogit(layers, x) {
  let [inputs, sums] = [x, x];
  for (const layer of layers) {
    sums = layer.b.map((_, unit) => unitInput(layer, unit, inputs));
    inputs = sums.map((sum) => Math.max(sum, 0));
  }
  return sums[0];
}

/** Real pairs at their two logits, and the reader's pair among them. @param {number[]} logits @param {number[]} digits */
function quadrants(logits, digits) {
  const reach = Math.ceil(Math.max(...logits.map(Math.abs), 1));
  const spotOf = (/** @type {Point} */ x) => toSvg(x.map((z) => clamp(z / reach, -1, 1)));
  const y = digits.map((digit, i) => (digit + (digits.at(i - 1) ?? 0)) % 2);
  const spots = logits.map((z, i) => spotOf([z, logits.at(i - 1) ?? 0]));
  const cloud = cases(spots, y, 0.75);
  cloud.show(y);
  cloud.element.classList.add("cloud");
  const corners = [0, 1].flatMap((left) =>
    [0, 1].map((right) => {
      const [x, y] = toSvg([1.94 * left - 0.97, 1.86 * right - 0.96]);
      const style = `haloed count ${left ? "end" : "start"}`;
      return caption(x, y, `${PARITY[left]}, ${PARITY[right]}`, style);
    }),
  );
  const thumbs = [-25, 1].map((x) => picture(`translate(${x} -12) scale(3)`));
  const card = svg("rect", { class: "grip", x: -28, y: -15, width: 56, height: 30, rx: 4 });
  const tag = svg("g", {}, card, ...thumbs.map((thumb) => thumb.element));
  const mine = svg("g", { class: "mine" }, tag, svg("circle", { class: "now", r: 5 }));
  const frame = axes(AXES, [-reach, reach]);
  return {
    ...plane("Pairs of digits by their two logits", [frame, cloud.element, ...corners, mine]),
    /** @param {Point} x @param {Point[]} pixels */
    show(x, pixels) {
      const [across, down] = spotOf(x);
      assign(mine, { style: `translate: ${across}px ${down}px` });
      const aside = [clamp(across, 66, 286) - across, down < 75 ? 23 : -23];
      assign(tag, { transform: `translate(${aside})` });
      for (const [side, thumb] of thumbs.entries()) thumb.show(pixels[side]);
    },
  };
}

/** @param {Context} context */
export function render(context) {
  /** @type {Frame<{pads: Pad[]}, Given>} */
  const frame = new Frame(context, "Draw two digits", styles);
  const { reader, images, digits, mean, networks } = frame.given;
  const centred = (/** @type {Point} */ pixels) => pixels.map((ink, k) => (ink - mean[k]) / 16);
  const read = (/** @type {Point} */ pixels) => deepLogit(reader, centred(pixels));

  const plot = quadrants(images.map(read), digits);
  const pads = ["Left digit", "Right digit"].map((name, side) => {
    const set = (/** @type {Pad} */ to) => frame.update({ pads: frame.state.pads.with(side, to) });
    return pad(name, digits, () => frame.state.pads[side], set);
  });
  const verdicts = [result("the quadrant"), ...networks.map(([name]) => result(name))];

  const layout = [
    html("p", { class: "question" }, "Where do your two digits land?"),
    hint("Draw on a pad, or press a number for a real digit."),
    box("on-left", plot.element, key({ ringed: false })),
    box("pads", ...pads.map(({ element }) => element)),
    html("b", {}, "Is exactly one of them odd?"),
    results(...verdicts),
  ];
  return frame.show(layout, (state) => {
    const pixels = state.pads.map(({ image, strokes }) => images[image ?? -1] ?? pixelsOf(strokes));
    const inked = pixels.map((image) => image.some(Boolean));
    const x = pixels.map((image, side) => (inked[side] ? read(image) : 0));
    const parities = x.map((z) => PARITY[Number(z >= 0)]);
    for (const [side, z] of x.entries()) {
      const words = inked[side] ? `${fixed(z, 1)}: ${parities[side]}` : "blank";
      pads[side].show(state.pads[side], pixels[side], `x${"₁₂"[side]} = ${words}`);
    }
    plot.show(x, pixels);
    const [pair, ready] = [pixels.flatMap(centred), inked.every(Boolean)];
    const logits = [-x[0] * x[1], ...networks.map(([, layers]) => deepLogit(layers, pair))];
    for (const [i, z] of logits.entries()) {
      const why = i ? `score ${fixed(sigmoid(z), 2)}` : parities.join(", ");
      if (ready) verdicts[i].show(null, why, z >= 0 ? "yes" : "no");
      else verdicts[i].show(null, "needs both digits", "?");
      assign(verdicts[i].element, { class: `result ${ready ? voteStyle(z) : ""}` });
    }
  });
}
