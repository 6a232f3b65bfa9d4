// Says what a file of answers holds and lacks.

import * as answers from "./answers";
import type { write } from "./answers-file";
import { recordState, tasks, wasSet } from "./book";
import { count, listed } from "./dom";

const CURE = "run its cell with finished set to True, and save again";
const OLDER = `the investigation's present record (the one in it is from older code: ${CURE})`;
const INVESTIGATION = {
  "scratch/investigation": "the investigation's code",
  "written/prediction": "your prediction",
  "written/report": "your report",
};

export function receipt({ saved, versions, hasEarlier }: ReturnType<typeof write>) {
  const set = wasSet();
  const isBegun = (key: string) => saved.includes(key) || answers.earlier(key).length;
  const isInvestigating = set.includes("investigation") || Object.keys(INVESTIGATION).some(isBegun);
  const [holds, lacks]: string[][] = [[], []];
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
  else if (record === "older") lacks.push(OLDER);
  else if (isInvestigating) lacks.push(`the investigation's record (${CURE})`);
  if (others) holds.push(count(others, "other cell"));
  if (versions) (hasEarlier ? holds : lacks).push(count(versions, "earlier version"));
  for (const run of answers.cells().map(answers.lastRun)) {
    const files = run?.written.filter((name) => !Object.hasOwn(run.files, name)) ?? [];
    lacks.push(...files.map((name) => `${name} (download it from its cell)`));
  }
  const lacking = lacks.length ? ` It lacks ${listed(lacks)}.` : "";
  return { isWhole: !lacking, account: `${lacking} It holds ${listed(holds) || "nothing"}.` };
}
