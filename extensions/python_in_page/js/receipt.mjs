// Says what a file of answers, saved now, would hold and lack.

import * as answers from "./answers.mjs";
import { recordState, tasks, wasSet } from "./book.mjs";
import { count, listed } from "./dom.mjs";

const RECORD = {
  current: "",
  missing: "the investigation's record (set finished to True, run its cell, and save again)",
  older:
    "a record of the investigation's present code (the record in it is from older code: " +
    "run the cell with finished set to True, and save again)",
};

/**
 * @param {string[]} saved The keys of the answers in the file.
 * @param {number} earlier How many earlier versions there are.
 * @param {boolean} hasEarlier Whether they are in the file.
 * @returns {[holds: string, lacks: string]} Each is sentences, or empty.
 */
export function receipt(saved, earlier, hasEarlier) {
  /** @type {Record<string, string>} */
  const names = {
    ...Object.fromEntries(Object.entries(tasks).map(([number, key]) => [key, number])),
    "scratch/investigation": "the investigation's code",
    "written/prediction": "its prediction",
    "written/report": "its report",
  };
  const holds = Object.keys(names)
    .filter((key) => saved.includes(key))
    .map((key) => {
      if (!key.startsWith("answers/")) return names[key].replace("its", "your");
      return `${names[key]} (${answers.get(key)?.passed ? "passed" : "not passed"})`;
    });
  const others = saved.length - holds.length;
  const isMissing = (/** @type {string} */ key) => !saved.includes(key);
  const set = wasSet().filter((number) => Object.hasOwn(tasks, number));
  const lacks = set.filter((number) => number !== "investigation" && isMissing(tasks[number]));

  const words = ["written/prediction", "written/report"];
  const isBegun = (/** @type {string} */ key) => !isMissing(key) || answers.earlier(key).length;
  if (set.includes("investigation") || ["scratch/investigation", ...words].some(isBegun)) {
    const state = recordState();
    if (state === "current") holds.push("the investigation's record");
    else lacks.push(RECORD[state]);
    if (!isMissing("scratch/investigation") || set.includes("investigation")) {
      lacks.push(...words.filter(isMissing).map((key) => names[key].replace("its", "your")));
    }
  }
  if (others) holds.push(count(others, "other cell"));
  if (earlier) (hasEarlier ? holds : lacks).push(count(earlier, "earlier version"));
  for (const run of answers.cells().map(answers.lastRun)) {
    const files = run?.written.filter((name) => !Object.hasOwn(run.files, name)) ?? [];
    lacks.push(...files.map((name) => `${name} (download it from its cell)`));
  }
  const rest = set.length ? "" : " No other exercise has an answer in it.";
  return [` It holds ${listed(holds)}.${rest}`, lacks.length ? ` It lacks ${listed(lacks)}.` : ""];
}
