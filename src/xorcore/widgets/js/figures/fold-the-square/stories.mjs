/** The two things done with the paper. Each has its named stages, and a pose at any progress. */

import { clamp, rectangle } from "../../maths/geometry.mjs";
import { trueLabel } from "../../maths/network.mjs";

const HALF = Math.SQRT1_2;
const SHEET = { corners: rectangle(-1, -1, 1, 1), style: "sheet-of-paper" };

/** From 0 to 1 as `at` goes from `from` to `to`, easing in and out. @param {number} at @param {number} from @param {number} to */
function eased(at, from, to) {
  return (1 - Math.cos(Math.PI * clamp((at - from) / (to - from), 0, 1))) / 2;
}

/** The sheet, tinted as the four units label it after so many `folds` by 2|x| − 1. @param {number} folds */
function pattern(folds) {
  const width = 2 / 2 ** folds; // of a whole square; those at the edges are halves
  const middles = Array.from({ length: 2 ** folds + 1 }, (_, i) => i * width - 1);
  const tiles = middles.flatMap((x1) =>
    middles.map((x2) => {
      let x = [x1, x2];
      for (let fold = 0; fold < folds; fold++) x = x.map((at) => 2 * Math.abs(at) - 1);
      const [left, right, low, high] = [x1, x2].flatMap((at) =>
        [at - width / 2, at + width / 2].map((edge) => clamp(edge, -1, 1)),
      );
      const style = `tint-${trueLabel("opposite_sign", x)}`;
      return { corners: rectangle(left, low, right, high), style };
    }),
  );
  return [SHEET, ...tiles];
}

/** A circle for label 0 and a triangle for label 1. @param {Point} x @param {number} label */
function printed([x1, x2], label) {
  const [count, radius] = label ? [3, 0.033] : [10, 0.022];
  const angles = Array.from({ length: count }, (_, i) => (2 * Math.PI * i) / count);
  const corners = angles.map((a) => [x1 - radius * Math.sin(a), x2 + radius * Math.cos(a)]);
  return { corners, style: `label-${label}` };
}

/** @param {Points} train */
export function foldAndCut({ X, y }) {
  const patches = [...pattern(0), ...X.map((x, i) => printed(x, y[i]))];
  const parted = X.filter(([x1, x2], i) => +(Math.abs(x1 - x2) > Math.abs(x1 + x2)) === y[i]);
  const creases = [HALF, -HALF].map((across) => [across, HALF]);
  return {
    question: "Can one straight cut part the colours?",
    stages: [
      ["The flat square", "Not while it lies flat."],
      ["Fold along one diagonal", "Blue lands on blue: |x₁ + x₂|."],
      ["Fold along the other", "Orange lands on orange: |x₁ − x₂|."],
      ["Turn it, and cut once", `${parted.length} of ${y.length} points are on their own side.`],
      ["Open it out", "The one cut has become both axes."],
    ],
    /** @param {number} at */
    pose(at) {
      const folded = eased(at, 0, 1) + eased(at, 1, 2) - eased(at, 3.3, 3.65) - eased(at, 3.65, 4);
      const [turned, cut] = [eased(at, 2, 2.6) - eased(at, 3, 3.3), eased(at, 2.6, 3)];
      const [cos, sin] = [Math.cos, Math.sin].map(
        (part) => Math.SQRT2 ** turned * part((turned * Math.PI) / 4),
      );
      const cuts = [rectangle(-cut, -0.006, cut, 0.006), rectangle(-0.006, -cut, 0.006, cut)];
      return {
        patches: [...patches, ...cuts.map((corners) => ({ corners, style: "cut-line" }))],
        view: (/** @type {Point} */ [x1, x2]) =>
          [cos * x1 + sin * x2, cos * x2 - sin * x1].map((x) => x - turned),
        ...{ creases, folded, turned, tint: 20 * cut },
      };
    },
  };
}

/** @param {number} folds */
export function openOut(folds) {
  const patterns = Array.from({ length: folds + 1 }, (_, count) => pattern(count));
  const creases = [1, 0].map((across) => [across, 1 - across]);
  return {
    question: "What does each fold do to the four quadrants?",
    stages: patterns.map((_, count) => [
      count ? `Open fold ${count}` : "Four quadrants, on folded paper",
      `${4 * count + 4} units, ${count ? `${2 ** count} changes` : "1 change"} of colour across`,
    ]),
    /** Steps back from the folded paper to make room, and opens it twice. @param {number} at */
    pose(at) {
      const count = Math.min(Math.floor(at) + 1, folds);
      const near = 1 - eased(count - at, 1, 0.75);
      return {
        patches: patterns[count],
        view: (/** @type {Point} */ [x1, x2]) => [x1, x2].map((x) => x * (1 + near) - near),
        folded: eased(count - at, 0, 0.375) + eased(count - at, 0.375, 0.75),
        ...{ creases, turned: 0, tint: 55 },
      };
    },
  };
}
