// What the build says about this page's cells and the book's exercises.

import * as answers from "./answers";
import { part } from "./dom";
import * as storage from "./storage";

/** `tasks` gives the key of each exercise's answer by its number, and of the investigation's. */
type Book = { cells: { key: string; code: string }[]; tasks: Record<string, string> };
export const { cells, tasks }: Book = JSON.parse(part(document, "#python-book").textContent);

/** The cells above `key`, with the reader's edits. */
export function cellsAbove(key: string) {
  const place = cells.findIndex((cell) => cell.key === key);
  return cells.slice(0, Math.max(place, 0)).map((cell) => {
    const edit = answers.get(cell.key)?.code;
    return { ...cell, edit: edit === cell.code ? undefined : edit };
  });
}

/** A number that changes with the edits above `key`, and is 0 if there are none. */
export function editsAbove(key: string) {
  const edits = cellsAbove(key).flatMap(({ edit }) => (edit === undefined ? [] : [...edit, "\0"]));
  return edits.reduce((sum, letter) => (31 * sum + letter.charCodeAt(0) + 1) % 2 ** 32, 0);
}

/** What the lecturer's link named, if anything. */
export const wasSet = (): string[] => storage.get(answers.SET) ?? [];

/** Whether the investigation's record was written by the code that is in its editor now. */
export function recordState() {
  const [answer, run] = [answers.get(tasks.investigation), answers.lastRun(tasks.investigation)];
  if (!run?.files["record.json"]) return "missing";
  return run.code === answer?.code && run.written.includes("record.json") ? "current" : "older";
}
