// The reader's work. Each cell has a key of its own, such as "answers/dead_units" or
// "written/6.1", so that two tabs cannot undo each other. Its last run is under "runs/" and that
// key, and whatever was replaced is under "earlier/".

import * as storage from "./storage.mjs";

/** @typedef {{code: string, passed: boolean}} Answer */
/**
 * @typedef {object} Run
 * @property {string} code
 * @property {string} state
 * @property {string} message
 * @property {string} output
 * @property {Record<string, string>} files The text files that the cell has written.
 * @property {string[]} written The names of those that this run wrote.
 * @property {number} [above] Stands for the edits that the cells above it had.
 */
/** @typedef {Answer & {run: Run | null}} Version */

export const NO_ROOM =
  "This browser's storage is too full to keep what would be replaced. " +
  "Use Save answers, and then Clear everything.";
export const SET = "set"; // the lecturer's list, which is no work of the reader's
const SHARED = "xorcore/"; // where editions that did not name their site keep the answers

/** @param {string} key */
export const isCell = (key) => /^(answers|scratch|written|lessons)\//.test(key);

/** @param {any} value @returns {value is Answer} */
export const isAnswer = (value) =>
  typeof value?.code === "string" && typeof value.passed === "boolean";

/** @param {any} value @returns {value is Run} */
export function isRun(value) {
  if (!value?.files || !Array.isArray(value.written)) return false;
  const { code, state, message, output, files } = value;
  const texts = [code, state, message, output, ...Object.values(files)];
  return texts.every((text) => typeof text === "string");
}

/**
 * @param {string} key
 * @returns {Version | null} Null while the cell has the code that it began with.
 */
export function get(key) {
  const answer = storage.get(key);
  return isAnswer(answer) ? { code: answer.code, passed: answer.passed, run: lastRun(key) } : null;
}

/** @param {string} key */
export function lastRun(key) {
  const run = storage.get(`runs/${key}`);
  return isRun(run) ? run : null;
}

/**
 * @param {string} key
 * @returns {Version[]} The latest first.
 */
export const earlier = (key) => storage.get(`earlier/${key}`) ?? [];

/** The cells that have been changed or run, now or earlier. */
export function cells() {
  const keys = new Set(storage.keys().map((key) => key.replace(/^(runs|earlier)\//, "")));
  return [...keys].filter(isCell).sort();
}

export const hasWorkedHere = () => cells().some((key) => !key.startsWith("written/"));

/**
 * Store what the reader has just typed or run.
 * @param {string} key
 * @param {string | null} code Null for the code that the cell began with.
 * @param {string | null} before What this page last knew of it.
 */
export function edit(key, code, before) {
  const old = get(key);
  // What another tab typed unannounced, and code that passed: a phone has no Ctrl+Z.
  if ((old?.code ?? null) !== before || (old?.passed && old.code !== code)) setAside(key, old);
  const run = lastRun(key);
  const passed = run?.code === code && run.state === "passed";
  storage.set(key, code === null ? null : { code, passed });
}

/** @param {string} key @param {Run | null} run */
export const setRun = (key, run) => storage.set(`runs/${key}`, run);

/**
 * Put `version` in the cell. What was there joins the earlier versions.
 * @param {string} key
 * @param {Version | null} version
 * @returns {boolean} False, with nothing changed, if storage has no room for both.
 */
export function replace(key, version) {
  const [old, list] = [get(key), earlier(key)];
  if (!setAside(key, old) && !storage.isBlocked()) {
    storage.set(`earlier/${key}`, list.length ? list : null);
    return false;
  }
  const isStored = storage.set(key, version && { code: version.code, passed: version.passed });
  if (setRun(key, version?.run ?? null) && isStored && version) {
    const others = earlier(key).filter((other) => adds(other, version));
    storage.set(`earlier/${key}`, others.length ? others : null);
  }
  return true;
}

/** Copy in what is under the shared keys. It stays there too, since another site may need it. */
export function takeOverShared() {
  for (const key of sharedKeys()) {
    const shared = storage.read(SHARED + key);
    const taken = storage.get(`taken/${key}`);
    if (!isAnswer(shared) || JSON.stringify(shared) === JSON.stringify(taken)) continue;
    const [mine, version] = [get(key), { ...shared, run: null }];
    const put = !mine || mine.code === taken?.code ? replace : setAside;
    if (put(key, version) && storage.isKeeping(key)) storage.set(`taken/${key}`, shared);
  }
}

export const sharedKeys = () => storage.keysAfter(SHARED).filter(isCell);

export function clear() {
  for (const key of sharedKeys()) localStorage.removeItem(SHARED + key);
  for (const key of storage.keys()) if (key !== SET) storage.set(key, null);
}

/** @param {string} key @param {Version | null} version */
export function setAside(key, version) {
  if (!version) return true;
  const others = earlier(key).filter((other) => adds(other, version));
  return storage.set(`earlier/${key}`, [version, ...others]);
}

/**
 * Whether `one` holds anything that `other` does not.
 * @param {Version} one
 * @param {Version} other
 */
const adds = (one, other) =>
  one.code !== other.code || (!!one.run && JSON.stringify(one.run) !== JSON.stringify(other.run));
