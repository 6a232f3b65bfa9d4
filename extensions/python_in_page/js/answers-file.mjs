// The one file that holds all the answers. docs/exercises.md has the format.

import * as answers from "./answers.mjs";

/** @typedef {import("./answers.mjs").Version} Version */

export const NAME = "xor-answers.json";
const FORMAT = 1;
const MOST_BYTES = 5e6;
const PLAIN = ["scratch", "written", "lessons"]; // the tables that hold only text

/** The file's text, the cells that it has work from, and how many earlier versions there are. */
export function write() {
  /** @type {Record<string, Record<string, unknown>>} */
  const parts = { answers: {}, scratch: {}, files: {}, runs: {} };
  /** @type {Record<string, Version[]>} */
  const earlier = {};
  const saved = [];
  // The investigation comes last, so that its record has the name if another cell wrote one too.
  for (const key of answers.cells()) {
    const [answer, run] = [answers.get(key), answers.lastRun(key)];
    if (answers.earlier(key).length) earlier[key] = answers.earlier(key);
    if (!answer && !Object.keys(run?.files ?? {}).length) continue;
    saved.push(key);
    const [, part, name] = key.split(/^(\w+)\//);
    if (answer) {
      const { code, passed } = answer;
      parts[part] = { ...parts[part], [name]: part === "answers" ? { code, passed } : code };
    }
    if (run) parts.runs[key] = run;
    parts.files = { ...parts.files, ...run?.files };
  }
  const textOf = (more = {}) =>
    `${JSON.stringify({ format: FORMAT, ...parts, ...more }, null, 2)}\n`;
  const versions = Object.values(earlier).flat().length;
  const hasEarlier = versions > 0 && new Blob([textOf({ earlier })]).size <= MOST_BYTES;
  return { text: textOf(hasEarlier ? { earlier } : {}), saved, versions, hasEarlier };
}

/** Rejects with the reason unless the whole file is sound. @param {File} file */
export async function read(file) {
  if (file.size > MOST_BYTES) throw new Error(`it is larger than ${MOST_BYTES / 1e6} MB.`);
  const damaged = new Error("it is damaged, or is not a file of answers from this book.");
  const content = await new Response(file).json().catch(() => null);
  if (!Number.isInteger(content?.format) || !isTable(content.answers)) throw damaged;
  if (content.format !== FORMAT) {
    throw new Error(`it has format ${content.format}, and this page reads format ${FORMAT}.`);
  }
  const [runs, earlier] = [content.runs ?? {}, content.earlier ?? {}];
  if (![runs, earlier, ...PLAIN.map((part) => content[part] ?? {})].every(isTable)) throw damaged;
  const isList = (/** @type {any} */ list) => Array.isArray(list) && list.every(isVersion);
  if (!Object.keys(earlier).every(answers.isCell)) throw damaged;
  if (!Object.values(earlier).every(isList)) throw damaged;
  if (!Object.values(runs).every(answers.isRun)) throw damaged;

  /** @type {Map<string, Version>} */
  const found = new Map();
  /** @type {(key: string, code: string, passed?: boolean) => void} */
  const add = (key, code, passed) =>
    found.set(key, { code, passed: passed ?? false, run: runs[key] ?? null });
  for (const [key, run] of Object.entries(runs)) if (answers.isCell(key)) add(key, run.code);
  for (const [name, answer] of Object.entries(content.answers)) {
    add(`answers/${name}`, answer?.code, answer?.passed);
  }
  for (const part of PLAIN) {
    for (const [name, code] of Object.entries(content[part] ?? {})) add(`${part}/${name}`, code);
  }
  if (![...found.values()].every(answers.isAnswer)) throw damaged;
  return { found, earlier: /** @type {Record<string, Version[]>} */ (earlier) };
}

/** @param {any} value */
const isVersion = (value) => (!value?.run || answers.isRun(value.run)) && answers.isAnswer(value);

/** @param {unknown} value */
const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
