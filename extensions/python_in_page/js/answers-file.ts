// The one file that holds all the answers. docs/exercises.md has the format.

import * as answers from "./answers";

export const NAME = "xor-answers.json";
const FORMAT = 1;
const MOST_BYTES = 5e6;

/** The file's text, the cells that it has work from, and how many earlier versions there are. */
export function write() {
  const parts: Foreign = { format: FORMAT, answers: {}, scratch: {}, files: {}, runs: {} };
  const earlier: Record<string, answers.Version[]> = {};
  const saved = [];
  // The investigation comes last, so that its record has the name if another cell wrote one too.
  for (const key of answers.cells()) {
    const [answer, run] = [answers.get(key), answers.lastRun(key)];
    if (answers.earlier(key).length) earlier[key] = answers.earlier(key);
    if (!answer && !Object.keys(run?.files ?? {}).length) continue;
    saved.push(key);
    const [, part, name] = key.split(/^(\w+)\//);
    const entry = part === "answers" ? { ...answer, run: undefined } : answer?.code;
    if (answer) parts[part] = { ...parts[part], [name]: entry };
    if (run) parts.runs[key] = run;
    parts.files = { ...parts.files, ...run?.files };
  }
  const textOf = (content: object) => `${JSON.stringify(content, null, 2)}\n`;
  const [versions, whole] = [Object.values(earlier).flat().length, textOf({ ...parts, earlier })];
  const hasEarlier = versions > 0 && new Blob([whole]).size <= MOST_BYTES;
  return { text: hasEarlier ? whole : textOf(parts), saved, versions, hasEarlier };
}

/** Rejects with the reason unless the whole file is sound. */
export async function read(file: File) {
  if (file.size > MOST_BYTES) throw new Error(`it is larger than ${MOST_BYTES / 1e6} MB.`);
  const content = await new Response(file).json().catch(() => null);
  demand(Number.isInteger(content?.format) && content.answers);
  if (content.format !== FORMAT) {
    throw new Error(`it has format ${content.format}, and this page reads format ${FORMAT}.`);
  }
  const [found, earlier] = [new Map<string, answers.Version>(), entriesOf(content.earlier)];
  function add(key: string, code: string, passed?: boolean) {
    found.set(key, { code, passed: passed ?? false, run: content.runs?.[key] ?? null });
    demand(answers.isVersion(found.get(key)));
  }
  for (const [key, run] of entriesOf(content.runs)) {
    demand(answers.isRun(run));
    if (answers.isCell(key)) add(key, run.code);
  }
  for (const [name, it] of entriesOf(content.answers)) add(`answers/${name}`, it?.code, it?.passed);
  for (const part of ["scratch", "written", "lessons"]) {
    for (const [name, code] of entriesOf(content[part])) add(`${part}/${name}`, code);
  }
  for (const [key, list] of earlier) {
    demand(answers.isCell(key) && Array.isArray(list) && list.every(answers.isVersion));
  }
  return { found, earlier: earlier as [string, answers.Version[]][] };
}

function entriesOf(table: Foreign) {
  demand(typeof (table ?? {}) === "object" && !Array.isArray(table));
  return Object.entries<Foreign>(table ?? {});
}

function demand(isSound: unknown) {
  if (!isSound) throw new Error("it is damaged, or is not a file of answers from this book.");
}
