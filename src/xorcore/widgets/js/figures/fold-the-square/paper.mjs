/** Tracing paper that folds. All that is printed on it is a convex patch, and turns over with it. */

import { clamp, clip, height } from "../../maths/geometry.mjs";
import { assign, svg } from "../../view/dom.mjs";
import { toSvg } from "../../view/square.mjs";

/**
 * Both `creases` pass through the origin, and the side that a crease's normal points away from
 * turns over. `folded` runs from 0 to 2. `view` moves the whole paper across the table.
 * @typedef {{corners: Point[], style: string}} Patch
 * @typedef {{patches: Patch[], creases: Point[], folded: number, view(x: Point): Point}} Pose
 */

const EYE = [1, 0.3, 8]; // off every crease, so that an upright flap shows its face
const SHADOW = [0.2, -0.2]; // how far a shadow falls for each unit of height
const GROUND = ["sheet-of-paper", "tint-0", "tint-1"];
const PRINT = ["cut-line", "label-0", "label-1"];

/** @param {Patch[]} patches @param {Point} v */
function side(patches, v) {
  const parts = patches.map((patch) => ({ ...patch, corners: clip(patch.corners, { v, c: 0 }) }));
  return parts.filter(({ corners }) => corners.length > 2);
}

/** The side that turns over, with a height for each corner. @param {Patch[]} patches @param {Point} v @param {number} angle */
function flap(patches, v, angle) {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return side(patches, [-v[0], -v[1]]).map(({ corners, style }) => {
    const turned = corners.map((x) => {
      const out = height({ v, c: 0 }, x);
      return [x[0] + out * (cos - 1) * v[0], x[1] + out * (cos - 1) * v[1], -out * sin];
    });
    // Reversed, or in one path a patch would cancel the mirror image that it lands on.
    return { corners: turned.reverse(), style };
  });
}

/** @param {string[]} styles */
function layer(styles, name = "") {
  const paths = styles.map((style) => svg("path", { class: style }));
  return {
    element: svg("g", { class: name }, ...paths),
    /** @param {Patch[]} patches @param {(x: Point) => Point} place */
    show(patches, place) {
      const spot = (/** @type {Point} */ x) => toSvg(place(x)).map((at) => at.toFixed(1));
      for (const [i, path] of paths.entries()) {
        const own = patches.filter(({ style }) => style === styles[i]);
        assign(path, { d: own.map(({ corners }) => `M${corners.map(spot).join("L")}z`).join("") });
      }
    },
  };
}

export function paper() {
  const [flat, shadow] = [layer([...GROUND, ...PRINT]), layer([GROUND[0]], "shadow")];
  const [back, gloom, print] = [layer(GROUND, "back"), layer([GROUND[0]], "gloom"), layer(PRINT)];
  const element = svg("g", {}, ...[flat, shadow, back, gloom, print].map((part) => part.element));
  return {
    element,
    /** @param {Pose} pose */
    show({ patches, creases, folded, view }) {
      const done = Math.min(Math.floor(folded), 1);
      const lying = done
        ? [...side(patches, creases[0]), ...flap(patches, creases[0], Math.PI)]
        : patches;
      const angle = Math.PI * clamp(folded - done, 0, 1);
      const moving = angle ? flap(lying, creases[done], angle) : [];
      /** @param {Point} x */
      const seen = (x) =>
        view(x).map((at, k) => EYE[k] + ((at - EYE[k]) * EYE[2]) / (EYE[2] - x[2]));
      flat.show(angle ? side(lying, creases[done]) : lying, view);
      shadow.show(moving, (x) => view(x).map((at, k) => at + SHADOW[k] * x[2]));
      for (const part of [back, gloom, print]) part.show(moving, seen);
      // As the flap settles, the layers beneath show through it.
      const lift = Math.sin(angle);
      const cover = angle < Math.PI / 2 ? 1 : Math.min(2 * lift, 1);
      assign(element, { style: `--lift: ${lift.toFixed(3)}; --cover: ${cover.toFixed(3)}` });
    },
  };
}
