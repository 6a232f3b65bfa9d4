// This site's part of the browser's storage, which all the sites of one host share.

import { home } from "./load";

// An address holds no space, so one site's prefix never begins another's.
const PREFIX = `xorcore ${new URL("../..", home).pathname} `;
/** Firefox gives each file that is opened from disk a storage of its own. */
export const isOnlyThisPage = location.protocol === "file:" && /Firefox/.test(navigator.userAgent);
export const NOT_KEPT =
  "This browser is not keeping your work, as its storage is blocked or full. " +
  "Use Save answers before you leave this page.";

/** What storage refused, which lasts as long as the page. */
const refused = new Map<string, unknown>();
const listeners: (() => void)[] = [];

export const get = (key: string): Foreign =>
  refused.has(key) ? refused.get(key) : read(PREFIX + key);

/** A `value` of null removes it. Returns whether it will outlast this page. */
export function set(key: string, value: unknown) {
  refused.set(key, value);
  return attempt(() => {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return refused.delete(key);
  });
}

export const keys = () => [...new Set([...keysAfter(PREFIX), ...refused.keys()])].sort();

/** Whether everything under a key that ends with `ending` will outlast this page. */
export const isKeeping = (ending = "") =>
  [...refused].every(([key, value]) => value === null || !key.endsWith(ending));

export const isBlocked = () => !attempt(() => localStorage);

/** Null if it is missing or damaged, or storage is blocked. */
export const read = (fullKey: string) => attempt(() => JSON.parse(localStorage[fullKey] ?? null));

export function keysAfter(prefix: string) {
  const all = attempt(() => Object.keys(localStorage)) ?? [];
  return all.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

function attempt<T>(action: () => T) {
  try {
    return action();
  } catch {
    return null;
  }
}

/** Call `listener` now, and whenever this page or another tab announces a change. */
export function watch(listener: () => void) {
  listeners.push(listener);
  listener();
}

export function announce() {
  for (const listener of listeners) listener();
}

addEventListener("storage", announce);
addEventListener("pageshow", announce); // the Back button revives a page as it was left
