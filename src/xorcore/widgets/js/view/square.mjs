/** The square with its axes, the data, a shaded logit, its boundary and room for handles. */

import { clamp } from "../maths/geometry.mjs";
import { boundary } from "../maths/grid.mjs";
import { withoutRounding } from "../maths/metrics.mjs";
import { assign, box, caption, svg } from "./dom.mjs";
import { arrow, cases } from "./marks.mjs";
import { fixed } from "./numbers.mjs";
import { shading } from "./shading.mjs";

const [WIDTH, HEIGHT, LEFT, TOP, SIDE] = [330, 330, 36, 14, 280];
const SAMPLES = 97;
const HANDLE_RADIUS = 11;

/** @param {Point} point */
export function toSvg([x1, x2]) {
  return [LEFT + (SIDE * (1 + x1)) / 2, TOP + (SIDE * (1 - x2)) / 2];
}

/** Few cases get large markers, and many get small ones. @param {number} count */
function sizeFor(count) {
  return clamp((200 / count) ** 0.25, 0.6, 1.8);
}

/** @param {string[]} names @param {number[]} ends The least and greatest value on each axis. */
export function axes(names = ["x₁", "x₂"], ends = [-1, 1]) {
  const [x, y] = toSvg([0, 0]);
  const [left, bottom] = [LEFT - 24, TOP + SIDE + 27];
  const upright = caption(left, y + 4, names[1], "variable");
  if (names[1].length > 2) assign(upright, { transform: `rotate(-90 ${left} ${y})` });
  const [x0, y0] = toSvg(ends.map(() => (ends[0] + ends[1]) / (ends[0] - ends[1])));
  return svg(
    "g",
    {},
    svg("rect", { class: "axis", x: LEFT, y: TOP, width: SIDE, height: SIDE }),
    svg("path", { class: "axis", d: `M${LEFT},${y0}h${SIDE}M${x0},${TOP}v${SIDE}` }),
    ...[-1, 1].flatMap((tick, end) => [
      caption(toSvg([tick, 0])[0], bottom, fixed(ends[end], 0)),
      caption(left, toSvg([0, tick])[1] + 4, fixed(ends[end], 0)),
    ]),
    caption(x, bottom, names[0], "variable"),
    upright,
  );
}

/** The path along which a square grid of `values` changes sign. @param {Float64Array} values */
export function contour(values) {
  const ends = boundary(values, Math.sqrt(values.length));
  return ends.map((end, i) => `${i % 2 ? "L" : "M"}${toSvg(end)}`).join("");
}

/** A box that lies over the square. @param {string} name @param {Node[]} children */
function overlay(name, ...children) {
  const element = box(name, ...children);
  const shares = [TOP / HEIGHT, 1 - (LEFT + SIDE) / WIDTH, 1 - (TOP + SIDE) / HEIGHT, LEFT / WIDTH];
  element.style.inset = shares.map((share) => `${100 * share}%`).join(" ");
  return element;
}

/** SVG `layers` over `ground`. @param {string} description @param {Node[]} layers @param {Node[]} ground */
export function plane(description, layers, ...ground) {
  const picture = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": description };
  const field = overlay("field");
  const drawing = svg("svg", picture, ...layers);
  return { field, element: box("plot square", overlay("shade", ...ground), drawing, field) };
}

/** @param {Points} train @param {string} description @param {Node[]} above */
export function square(train, description, ...above) {
  const shade = shading(SAMPLES);
  const marksOf = (/** @type {Points} */ { X, y }) => cases(X.map(toSvg), y, sizeFor(y.length));
  let points = marksOf(train);
  const [edge, arrows] = [svg("path", { class: "boundary" }), svg("g")];
  return {
    ...plane(description, [axes(), points.element, edge, arrows, ...above], shade.element),
    /** @param {Points} other */
    replaceCases(other) {
      const old = points.element;
      points = marksOf(other);
      old.replaceWith(points.element);
    },
    /** @param {number[]} predicted @param {number[]} [colours] */
    showCases: (predicted, colours) => points.show(predicted, colours),
    /** @param {(x: Point) => number} logit */
    showLogit(logit) {
      assign(edge, { d: contour(shade.show((x) => withoutRounding(logit(x)))) });
    },
    /** From the origin to the rim of a handle at each tip. @param {Point[]} tips @param {boolean[]} dead */
    showArrows(tips, dead = []) {
      const origin = toSvg([0, 0]);
      arrows.replaceChildren(
        ...tips.map((tip, i) => arrow(origin, toSvg(tip), HANDLE_RADIUS, dead[i] ? "dead" : "")),
      );
    },
  };
}

/** The look of a vector's handle: which label its unit speaks for. @param {number} outputWeight */
export function voteStyle(outputWeight) {
  return outputWeight === 0 ? "" : `for-${Number(outputWeight > 0)}`;
}
