// The reader's work. Each cell has a key of its own, such as "answers/dead_units" or
// "written/6.1", so that two tabs cannot undo each other. Its last run is under "runs/" and that
// key, and whatever was replaced is under "earlier/".

import * as storage from "./storage";

export type Run = Record<"code" | "state" | "message" | "output", string> & {
  files: Record<string, string>; // the text files that the cell has written
  written: string[]; // the names of those that this run wrote
  above?: number; // stands for the edits that the cells above it had
};
export type Version = { code: string; passed: boolean; run: Run | null };

export const NO_ROOM =
  "This browser's storage is too full to keep what would be replaced. " +
  "Use Save answers, and then Clear everything.";
export const SET = "set"; // the lecturer's list, which is no work of the reader's
const SHARED = "xorcore/"; // where editions that did not name their site keep the answers

export const isCell = (key: string) => /^(answers|scratch|written|lessons)\//.test(key);

export const isVersion = (value: Foreign) =>
  typeof value?.code === "string" &&
  typeof value.passed === "boolean" &&
  (!value.run || isRun(value.run));

export function isRun(value: Foreign): value is Run {
  if (!value?.files || !Array.isArray(value.written)) return false;
  const { code, state, message, output, files } = value;
  const texts = [code, state, message, output, ...Object.values(files)];
  return texts.every((text) => typeof text === "string");
}

/** Null while the cell has the code that it began with. */
export function get(key: string): Version | null {
  const answer = storage.get(key);
  return isVersion(answer) ? { code: answer.code, passed: answer.passed, run: lastRun(key) } : null;
}

export function lastRun(key: string) {
  const run = storage.get(`runs/${key}`);
  return isRun(run) ? run : null;
}

export const setRun = (key: string, run: Run | null) => storage.set(`runs/${key}`, run);

/** The latest first. */
export const earlier = (key: string): Version[] => storage.get(`earlier/${key}`) ?? [];

const setEarlier = (key: string, list: Version[]) =>
  storage.set(`earlier/${key}`, list.length ? list : null);

/** The cells that have been changed or run, now or earlier. */
export function cells() {
  const keys = new Set(storage.keys().map((key) => key.replace(/^(runs|earlier)\//, "")));
  return [...keys].filter(isCell).sort();
}

/** Store what was just typed or run, over what this page knew `before`. Null is the blank. */
export function edit(key: string, code: string | null, before: string | null) {
  const [old, run] = [get(key), lastRun(key)];
  // What another tab typed unannounced, and code that passed: a phone has no Ctrl+Z.
  if ((old?.code ?? null) !== before || (old?.passed && old.code !== code)) setAside(key, old);
  const passed = run?.code === code && run.state === "passed";
  storage.set(key, code === null ? null : { code, passed });
  storage.announce();
}

/** What was in the cell joins its earlier versions. Without room for both, nothing changes. */
export function replace(key: string, version: Version | null) {
  const list = earlier(key);
  if (!setAside(key, get(key)) && !storage.isBlocked()) {
    setEarlier(key, list);
    return false;
  }
  const isStored = storage.set(key, version && { code: version.code, passed: version.passed });
  if (setRun(key, version?.run ?? null) && isStored && version) {
    setEarlier(key, others(key, version));
  }
  return true;
}

export const setAside = (key: string, version: Version | null) =>
  !version || setEarlier(key, [version, ...others(key, version)]);

/** The earlier versions that hold anything that `version` does not. */
function others(key: string, { code, run }: Version) {
  const isOtherRun = (one: Version) => one.run && JSON.stringify(one.run) !== JSON.stringify(run);
  return earlier(key).filter((one) => one.code !== code || isOtherRun(one));
}

export const sharedKeys = () => storage.keysAfter(SHARED).filter(isCell);

/** Copy in what is under the shared keys. It stays there too, since another site may need it. */
export function takeOverShared() {
  for (const key of sharedKeys()) {
    const [shared, taken] = [storage.read(SHARED + key), storage.get(`taken/${key}`)];
    if (!isVersion(shared) || JSON.stringify(shared) === JSON.stringify(taken)) continue;
    const [mine, version] = [get(key), { ...shared, run: null }];
    const put = !mine || mine.code === taken?.code ? replace : setAside;
    if (put(key, version) && storage.isKeeping(key)) storage.set(`taken/${key}`, shared);
  }
}

export function clear() {
  for (const key of sharedKeys()) localStorage.removeItem(SHARED + key);
  for (const key of storage.keys()) if (key !== SET) storage.set(key, null);
  storage.announce();
}
