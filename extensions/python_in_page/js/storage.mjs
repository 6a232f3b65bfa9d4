// This site's part of the browser's storage, which all the sites of one host share.

import { home } from "./load.mjs";

// An address holds no space, so one site's prefix never begins another's.
const PREFIX = `xorcore ${new URL("../..", home).pathname} `;
/** Firefox gives each file that is opened from disk a storage of its own. */
export const isOnlyThisPage = location.protocol === "file:" && /Firefox/.test(navigator.userAgent);
export const NOT_KEPT =
  "This browser is not keeping your work, as its storage is blocked or full. " +
  "Use Save answers before you leave this page.";

/** @type {Map<string, unknown>} What storage refused, which lasts as long as the page. */
const refused = new Map();
/** @type {(() => void)[]} */
const listeners = [];

/** @param {string} key @returns {any} */
export const get = (key) => (refused.has(key) ? refused.get(key) : read(PREFIX + key));

/**
 * @param {string} key
 * @param {unknown} value Null removes it.
 * @returns {boolean} Whether it will outlast this page.
 */
export function set(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    refused.delete(key);
  } catch {
    refused.set(key, value);
  }
  return !refused.has(key);
}

export const keys = () => [...new Set([...keysAfter(PREFIX), ...refused.keys()])].sort();

/** Whether everything under a key that ends with `ending` will outlast this page. */
export const isKeeping = (ending = "") =>
  [...refused].every(([key, value]) => value === null || !key.endsWith(ending));

/**
 * @param {string} fullKey
 * @returns {any} Null if it is missing or damaged, or storage is blocked.
 */
export function read(fullKey) {
  try {
    return JSON.parse(localStorage.getItem(fullKey) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} prefix */
export function keysAfter(prefix) {
  const all = isBlocked() ? [] : Object.keys(localStorage);
  return all.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}

export function isBlocked() {
  try {
    return !localStorage;
  } catch {
    return true;
  }
}

/**
 * Call `listener` now, and whenever this page or another tab announces a change.
 * @param {() => void} listener
 */
export function watch(listener) {
  listeners.push(listener);
  listener();
}

export function announce() {
  for (const listener of listeners) listener();
}

addEventListener("storage", announce);
addEventListener("pageshow", announce); // the Back button revives a page as it was left
