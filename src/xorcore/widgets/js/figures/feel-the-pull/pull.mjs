/** The pull round the circle, drawn as petals and unrolled, with the units on it. */

import { assign, box, caption, svg } from "../../view/dom.mjs";
import { arrow, circle } from "../../view/marks.mjs";
import { fixed } from "../../view/numbers.mjs";
import { toSvg, voteStyle } from "../../view/square.mjs";

const ANGLES = Array.from({ length: 181 }, (_, i) => 2 * i);
const [LEFT, RIGHT, LEVEL, RISE] = [44, 312, 102, 68];
const PER_DEGREE = (RIGHT - LEFT) / 360;
const RIM = 0.86; // of the square, which leaves room for the buttons
const CROWD = 8; // units within so many degrees are counted together

/** @param {number} degrees */
export function heading(degrees, length = 1) {
  return [Math.cos, Math.sin].map((part) => length * part((degrees * Math.PI) / 180));
}

/** From 0 up to 360 degrees. @param {Point} w */
export function angleOf([w1, w2]) {
  return ((Math.atan2(w2, w1) * 180) / Math.PI + 360) % 360;
}

/** mean[error · R(w·x)] for w of length 1. @param {Point[]} X @param {number[]} errors @param {number} degrees */
function pullAt(X, errors, degrees) {
  const [w1, w2] = heading(degrees);
  let sum = 0;
  for (let i = 0; i < X.length; i++) sum += errors[i] * Math.max(X[i][0] * w1 + X[i][1] * w2, 0);
  return sum / X.length;
}

/** @param {Point[]} X @param {number[]} firstErrors The scale is that of their pull, and stays. */
export function pullPictures(X, firstErrors) {
  const top = Math.max(...ANGLES.map((at) => Math.abs(pullAt(X, firstErrors, at))), 0.01);
  const filled = () => [0, 1].map((label) => svg("path", { class: `petal label-${label}` }));
  const [petals, hills, arrows, beads] = [filled(), filled(), svg("g"), svg("g")];
  /** @param {number} degrees @param {number} pull */
  const onCurve = (degrees, pull) => [LEFT + PER_DEGREE * degrees, LEVEL - (RISE * pull) / top];
  const chart = svg(
    "svg",
    { viewBox: "0 0 330 218", role: "img", "aria-label": "The pull and the units, by angle" },
    ...[0, 90, 180, 270, 360].map((at) => caption(onCurve(at, 0)[0], 196, `${at}°`)),
    ...[-top, 0, top].map((g) => caption(LEFT - 6, onCurve(0, g)[1] + 4, fixed(g, g && 2), "end")),
    svg("path", { class: "axis", d: `M${LEFT},${LEVEL - RISE}v${2 * RISE}m0,${-RISE}H${RIGHT}` }),
    caption(4, 12, "pull", "start"),
    caption(RIGHT, 12, "orange units climb, and blue ones sink", "end"),
    caption((LEFT + RIGHT) / 2, 213, "the circle, unrolled"),
    ...hills,
    beads,
  );
  return {
    layers: [...petals, arrows],
    chart: box("plot chart", chart),
    /** Returns the strongest pull, as a share of the first. @param {Network} network @param {number[]} errors */
    show({ vectors, v }, errors) {
      const pulls = ANGLES.map((at) => pullAt(X, errors, at));
      for (const [label, side] of [Math.min, Math.max].entries()) {
        const part = pulls.map((pull) => side(pull, 0));
        const rim = part.map((g, i) => toSvg(heading(ANGLES[i], RIM * Math.abs(g / top))));
        assign(petals[label], { d: `M${rim.join("L")}z` });
        const crest = part.map((g, i) => onCurve(ANGLES[i], g));
        assign(hills[label], { d: `M${LEFT},${LEVEL}L${crest.join("L")}V${LEVEL}z` });
      }
      const angles = vectors.map(angleOf);
      // A vector grows a hundredfold, so its arrow and its bead show a root of its length.
      const sizes = vectors.map((w) => RIM * Math.min(Math.hypot(...w) / 12, 1) ** 0.25);
      arrows.replaceChildren();
      beads.replaceChildren();
      for (const [unit, at] of angles.entries()) {
        const style = `unit ${voteStyle(v[unit])}`;
        const [x, y] = onCurve(at, pullAt(X, errors, at));
        arrows.append(arrow(toSvg([0, 0]), toSvg(heading(at, sizes[unit])), 0, style));
        beads.append(svg("path", { class: style, d: circle([x, y], 1.5 + 6 * sizes[unit]) }));
        const crowd = angles.filter((other) => Math.abs(other - at) < CROWD);
        if (crowd.length < 2 || at !== Math.max(...crowd)) continue;
        const [across, down] = toSvg(heading(at + 12, 0.8 * sizes[unit]));
        arrows.append(caption(across, down + 4, `×${crowd.length}`, "count haloed"));
        beads.append(caption(x, y + 22, `×${crowd.length}`, "count haloed"));
      }
      return Math.max(...pulls.map(Math.abs)) / top;
    },
  };
}
