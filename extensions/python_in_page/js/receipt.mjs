// Says what a file of answers holds and lacks.

import * as answers from "./answers.mjs";
import { recordState, tasks, wasSet } from "./book.mjs";
import { count, listed } from "./dom.mjs";

const CURE = "run its cell with finished set to True, and save again";
/** @type {Record<string, string>} */
const RECORD = {
  missing: `the investigation's record (${CURE})`,
  older: `the investigation's present record (the one in it is from older code: ${CURE})`,
};
const INVESTIGATION = {
  "scratch/investigation": "the investigation's code",
  "written/prediction": "your prediction",
  "written/report": "your report",
};

/** @param {ReturnType<typeof import("./answers-file.mjs").write>} file */
export function receipt({ saved, versions, hasEarlier }) {
  const set = wasSet();
  const isBegun = (/** @type {string} */ key) => saved.includes(key) || answers.earlier(key).length;
  const isInvestigating = set.includes("investigation") || Object.keys(INVESTIGATION).some(isBegun);
  /** @type {string[][]} */
  const [holds, lacks] = [[], []];
  for (const [number, key] of Object.entries(tasks)) {
    if (key in INVESTIGATION) continue;
    const verdict = answers.get(key)?.passed ? " (passed)" : " (not passed)";
    if (saved.includes(key)) holds.push(key.startsWith("answers/") ? number + verdict : number);
    else if (set.includes(number)) lacks.push(number);
  }
  for (const [key, name] of isInvestigating ? Object.entries(INVESTIGATION) : []) {
    (saved.includes(key) ? holds : lacks).push(name);
  }
  const [others, record] = [saved.length - holds.length, recordState()];
  if (record === "current") holds.push("the investigation's record");
  else if (isInvestigating) lacks.push(RECORD[record]);
  if (others) holds.push(count(others, "other cell"));
  if (versions) (hasEarlier ? holds : lacks).push(count(versions, "earlier version"));
  for (const run of answers.cells().map(answers.lastRun)) {
    const files = run?.written.filter((name) => !Object.hasOwn(run.files, name)) ?? [];
    lacks.push(...files.map((name) => `${name} (download it from its cell)`));
  }
  return {
    holds: ` It holds ${listed(holds) || "nothing"}.`,
    lacks: lacks.length ? ` It lacks ${listed(lacks)}.` : "",
  };
}
