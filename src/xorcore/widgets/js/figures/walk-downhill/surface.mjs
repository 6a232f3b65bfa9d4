/** The loss as a map with contours, over the two components of the vector that learns. */

import { sampleGrid } from "../../maths/grid.mjs";
import { caption, html, svg } from "../../view/dom.mjs";
import { axes, contour, plane, toSvg } from "../../view/square.mjs";

const [MIDDLE, REACH, SIDE] = [1, 3, 61];
const LEVELS = [0.24, 0.265, 0.3, 0.35, 0.4, 0.442, 0.5, 0.6, 0.7, 0.85, 1, 1.25, 1.5, 2];
const NAMED = [0.3, 0.5, 1];
const HILL = [112, 124, 140]; // a grey that shows on a light page and on a dark one

/** Where a vector lies on the map, which runs from −1 to 1. @param {Point} w */
export function placeOf(w) {
  return w.map((x) => (x - MIDDLE) / REACH);
}

/** @param {Point} place */
export function vectorAt(place) {
  return place.map((x) => MIDDLE + REACH * x);
}

/** @param {(w: Point) => number} loss @param {Node[]} above */
export function surface(loss, ...above) {
  const heights = sampleGrid((place) => loss(vectorAt(place)), SIDE);
  const [least, most] = [Math.min(...heights), Math.max(...heights)];
  const image = new ImageData(SIDE, SIDE);
  for (const [node, height] of heights.entries()) {
    image.data.set([...HILL, (200 * Math.log(height / least)) / Math.log(most / least)], 4 * node);
  }
  const ground = html("canvas", { width: SIDE, height: SIDE, "aria-hidden": "true" });
  ground.getContext("2d")?.putImageData(image, 0, 0);

  const rings = LEVELS.map((level) => contour(heights.map((height) => height - level)));
  const toCorner = Array.from({ length: 100 }, (_, i) => [i / 100, -0.9 * (i / 100)]);
  const names = NAMED.flatMap((level) => {
    const place = toCorner.find((at) => loss(vectorAt(at)) >= level);
    const [x, y] = toSvg(place ?? [0, 0]);
    return place ? caption(x, y + 4, `${level}`, "haloed") : [];
  });
  const frame = axes(["w₁", "w₂"], [MIDDLE - REACH, MIDDLE + REACH]);
  const layers = [frame, svg("path", { class: "rings", d: rings.join("") }), ...names, ...above];
  return { least, ...plane("The loss as a map, with the path of each walk", layers, ground) };
}
