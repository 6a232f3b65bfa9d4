/** Lines and polygons, and accuracy over the whole square as an exact area. */

import { trueLabel } from "./network.mjs";

const CORNERS = rectangle(-1, -1, 1, 1);

/** @param {number} left @param {number} bottom @param {number} right @param {number} top */
export function rectangle(left, bottom, right, top) {
  return [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ];
}

/** @param {number} value @param {number} low @param {number} high */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/** @param {Plane} plane @param {Point} x */
export function height({ v, c }, x) {
  return x[0] * v[0] + x[1] * v[1] + c;
}

/** The logit that is 0 on `line`. @param {Line} line @returns {Plane} */
export function planeOf({ ends: [first, second], steepness }) {
  const along = [second[0] - first[0], second[1] - first[1]];
  const scale = steepness / Math.hypot(...along);
  const v = [-along[1] * scale, along[0] * scale];
  return { v, c: -height({ v, c: 0 }, first) };
}

/** The part of a convex polygon where `plane` is at least 0. @param {Point[]} polygon @param {Plane} plane */
export function clip(polygon, plane) {
  return polygon.flatMap((from, i) => {
    const to = polygon[(i + 1) % polygon.length];
    const [here, there] = [height(plane, from), height(plane, to)];
    const kept = here >= 0 ? [from] : [];
    if (here >= 0 === there >= 0) return kept;
    return [...kept, from.map((x, k) => x + (here / (here - there)) * (to[k] - x))];
  });
}

/** @param {Point[]} polygon */
function area(polygon) {
  const crosses = polygon.map((from, i) => {
    const to = polygon[(i + 1) % polygon.length];
    return from[0] * to[1] - from[1] * to[0];
  });
  return Math.abs(crosses.reduce((sum, cross) => sum + cross, 0)) / 2;
}

/**
 * The share of the square labelled correctly by the logit `plane` + Σ v·R(w·x).
 * Each unit folds the square along a line, and between the folds the logit is a plane.
 * @param {Rule} rule @param {Plane} plane @param {Point[]} vectors @param {number[]} v
 */
export function accuracyByArea(rule, plane, vectors = [], v = []) {
  /** @param {Point[]} piece @param {Plane} sum @param {number} unit @returns {number} */
  function positiveArea(piece, sum, unit) {
    if (unit === vectors.length) return area(clip(piece, sum));
    const w = vectors[unit];
    if (w[0] === 0 && w[1] === 0) return positiveArea(piece, sum, unit + 1);
    const withUnit = { v: sum.v.map((slope, k) => slope + v[unit] * w[k]), c: sum.c };
    // Terms that cancel on paper must leave a logit of exactly 0, which counts as positive.
    if (Math.hypot(...withUnit.v) < 1e-12) withUnit.v = [0, 0];
    return (
      positiveArea(clip(piece, { v: w, c: 0 }), withUnit, unit + 1) +
      positiveArea(clip(piece, { v: [-w[0], -w[1]], c: 0 }), sum, unit + 1)
    );
  }

  let correct = 0;
  for (const corner of CORNERS) {
    const positive = positiveArea(rectangle(0, 0, corner[0], corner[1]), plane, 0);
    correct += trueLabel(rule, corner) ? positive : 1 - positive;
  }
  return correct / 4;
}
