// The two kinds of Python: the lecturer's one office, and a desk for each student.

import { load } from "../../python_in_page/js/load.mjs";
import { ask, startWorker } from "../../python_in_page/js/start.mjs";

/** @type {Promise<Worker> | null} */
let starting = null;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

async function startOffice() {
  await Promise.all(["runtime.js", "library.js", "marker.js"].map(load));
  // Now that the page has its scripts, no worker may ask even this site for another.
  const policy = document.createElement("meta");
  policy.httpEquiv = "Content-Security-Policy";
  policy.content = "script-src data: 'wasm-unsafe-eval'";
  document.head.append(policy);
  return startWorker("extensions.marking.office", "marker.js");
}

/**
 * Call a method of office.py's `Office`. The reply's `data` lists the bytes that it gave.
 * @param {string} method
 * @param {object} [options]
 * @returns {Promise<any>}
 */
export function office(method, options) {
  const turn = queue.then(async () => {
    starting ??= startOffice();
    const worker = await starting.catch((error) => {
      starting = null;
      throw error;
    });
    /** @type {Uint8Array[]} */
    const data = [];
    const reply = await ask(worker, { do: method, ...options }, (event) => data.push(event.data));
    if (reply.refusal) throw new Error(reply.refusal);
    return { ...reply, data };
  });
  queue = turn.catch(() => {});
  return turn;
}

/**
 * Carry the office's requests to a fresh desk, and its replies back. Resolves to the student's row.
 * @param {number} place The student's, in the class.
 * @param {AbortSignal} signal
 */
export async function markStudent(place, signal) {
  const { data } = await office("begin", { place });
  let desk = null;
  try {
    for (let reply = null; ; ) {
      signal.throwIfAborted();
      const { request, row } = await office("resume", { place, reply });
      if (row) return row;
      if (!desk) request.attached = { name: "work", data };
      desk ??= await startWorker("extensions.marking.desk", "marker.js");
      reply = await askWarily(desk, request, signal);
      if ("fault" in reply || reply.exhausted) {
        desk.terminate();
        desk = null;
      }
    }
  } finally {
    desk?.terminate();
  }
}

/**
 * A desk may be in a student's hands. It gets one reply, of a limited size, in a limited time.
 * @param {Worker} desk
 * @param {{do: string, seconds: number}} request
 * @param {AbortSignal} signal
 * @returns {Promise<Record<string, unknown>>}
 */
function askWarily(desk, { seconds, ...request }, signal) {
  signal.throwIfAborted();
  const over = new AbortController();
  return new Promise((resolve, reject) => {
    const late = `Stopped after ${seconds} seconds. Is there an endless loop?`;
    const timer = setTimeout(resolve, 1000 * seconds, { fault: late });
    over.signal.onabort = () => clearTimeout(timer);
    signal.addEventListener("abort", () => reject(signal.reason), { signal: over.signal });
    const crash = () => resolve({ fault: "The code ended Python before it could be checked." });
    ask(desk, request, crash)
      .then((reply) => resolve(["prepare", "judge"].includes(request.do) ? tame(reply) : reply))
      .catch(crash);
  }).finally(() => over.abort());
}

/** @param {any} reply One made after a student's code has run. Only short text and flags pass. */
function tame(reply) {
  const keys = ["state", "message", "missing", "found", "error", "doubt", "exhausted"];
  /** @param {unknown} value */
  const short = (value) => (typeof value === "string" ? value.slice(0, 1000) : value === true);
  return Object.fromEntries(keys.map((key) => [key, short(reply[key])]));
}
