// The page's one Python: starts it, gives it code in turn, and replaces it when it must stop.

import { ask, startWorker } from "./start.mjs";

/**
 * @typedef {object} Outcome
 * @property {"passed" | "failed" | "done"} state
 * @property {string} message
 * @property {Record<string, string>} files What the code wrote, in base64.
 */
/**
 * @typedef {object} Job
 * @property {object} request As page_runner.py takes it.
 * @property {AbortSignal} signal
 * @property {() => void} onStart
 * @property {(event: {output?: string, progress?: string, picture?: object[], undrawn?: string}) => void} onEvent
 */

/** @type {Promise<Worker> | null} */
let starting = null;
let ready = false;
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

export const isReady = () => ready;

/** Rejects with a sentence for the reader. A later call tries again. */
export function start() {
  starting ??= startWorker("extensions.python_in_page.page_runner").then(
    (worker) => {
      ready = true;
      return worker;
    },
    (error) => {
      starting = null;
      throw new Error(`${error.message}, or run the notebook in Jupyter.`);
    },
  );
  return starting;
}

/** @param {Job} job @returns {Promise<Outcome>} */
export function run(job) {
  const turn = queue.then(() => execute(job));
  queue = turn.catch(() => {});
  return Promise.race([turn, aborted(job.signal)]);
}

/** @param {Job} job */
async function execute(job) {
  const { request, signal, onEvent } = job;
  signal.throwIfAborted();
  const worker = await start();
  signal.throwIfAborted();
  job.onStart();
  try {
    return await Promise.race([ask(worker, request, onEvent), aborted(signal)]);
  } catch (error) {
    // Interrupting needs shared memory, which a static host does not allow.
    worker.onmessage = null;
    worker.terminate();
    starting = null;
    ready = false;
    start().catch(() => {}); // the next run reports a failure
    signal.throwIfAborted();
    const { message } = /** @type {Error} */ (error);
    throw new Error(`Python crashed (${message}), and is starting afresh. Your code is unchanged.`);
  }
}

/** @param {AbortSignal} signal @returns {Promise<never>} */
function aborted(signal) {
  return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
}
