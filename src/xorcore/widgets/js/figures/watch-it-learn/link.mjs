/** A run as the query of a link: `?seed=6&width=4&step=2300&drag=2000_1_-3.5_2`. */

import { lastStep } from "../../maths/run.mjs";
import { damaged, wholeNumber } from "../../view/query.mjs";

const MOST_DRAGS = 100; // bounds the training that a link can ask for
const DRAG = /^(\d{1,6})_(\d{1,2})_(-?\d{1,2}(?:\.\d+)?)_(-?\d{1,2}(?:\.\d+)?)$/;

/** @param {RunState} state */
function write({ seed, width, step, drags }) {
  const query = new URLSearchParams({ seed: `${seed}`, width: `${width}`, step: `${step}` });
  for (const drag of drags) query.append("drag", [drag.step, drag.unit + 1, ...drag.to].join("_"));
  return query;
}

/** @param {URLSearchParams} query @param {RunGiven} given @returns {RunState} */
function read(query, { start, starts, recipe }) {
  const [seed, width, step] = /** @type {const} */ (["seed", "width", "step"]).map((name) =>
    wholeNumber(name, query.get(name) ?? `${start[name]}`),
  );
  if (!starts[width]) throw damaged("width", width);
  if (!starts[width][seed - 1]) throw damaged("seed", seed);

  /** @type {Drag[]} */
  const drags = [];
  for (const text of query.getAll("drag")) {
    const [at, number, ...to] = DRAG.exec(text)?.slice(1).map(Number) ?? [];
    const inOrder = at >= (drags.at(-1)?.step ?? 0) && at <= lastStep(drags, recipe);
    if (!(inOrder && number >= 1 && number <= width)) throw damaged("drag", text);
    if (drags.length === MOST_DRAGS) throw new RangeError(`it has over ${MOST_DRAGS} drags`);
    drags.push({ step: at, unit: number - 1, to });
  }
  if (step > lastStep(drags, recipe)) throw damaged("step", step);
  return { seed, width, step, drags };
}

/** @param {RunGiven} given @returns {Linking<RunState>} */
export function runLinks(given) {
  return { names: ["seed", "width", "step", "drag"], read: (query) => read(query, given), write };
}
