// Starts a Python in a worker of its own, and asks things of it.

import { load } from "./load.mjs";
import { unpack } from "./unpack.mjs";

let forbidden = ""; // the directive by which the host refused something that Python needs

addEventListener("securitypolicyviolation", ({ blockedURI, disposition, effectiveDirective }) => {
  const isOurs = blockedURI === "data" && effectiveDirective === "worker-src";
  if (isOurs && disposition === "enforce") forbidden = effectiveDirective;
});

/**
 * Rejects with a sentence for the reader, which lacks its full stop.
 * @param {string} module The Python module whose function `answer` takes each request.
 * @param {string} book The script that holds it.
 */
export async function startWorker(module, book = "book.js") {
  let worker;
  try {
    const files = await load("runtime.js");
    const source = `data:text/javascript,${encodeURIComponent(BUILD.worker)}`;
    worker = new Worker(source, { type: "module" });
    const started = worker;
    // Python's files are unpacked here while the worker is busy with Pyodide's.
    const sending = Promise.all(["library.js", book].map(filesOf)).then((library) =>
      started.postMessage({ library: library.flat() }),
    );
    await Promise.all([ask(worker, { files, module }), sending]);
    return worker;
  } catch (error) {
    worker?.terminate();
    const reason = forbidden
      ? `, because this host's Content-Security-Policy forbids it (${forbidden}). Tell its owner`
      : ` (${/** @type {Error} */ (error).message}). Try again`;
    throw new Error(`Python could not start${reason}`);
  }
}

/** @type {Map<string, Promise<ArrayBuffer[]>>} Kept, so that the next worker starts sooner. */
const unpacked = new Map();

/** @param {string} script One that assets.py has packed files into. */
async function filesOf(script) {
  const packed = /** @type {Record<string, string>} */ (await load(script));
  const files = unpacked.get(script) ?? Promise.all(Object.values(packed).map(unpack));
  unpacked.set(script, files);
  return files;
}

/**
 * The reply to `request`. Rejects if Python crashes.
 * @param {Worker} worker
 * @param {object} request
 * @param {(event: any) => void} [onEvent] Gets whatever Python sends before its reply.
 * @returns {Promise<any>}
 */
export function ask(worker, request, onEvent) {
  return new Promise((resolve, reject) => {
    worker.onerror = (event) => reject(new Error(event.message ?? "its worker was refused"));
    worker.onmessage = ({ data }) => {
      if ("event" in data) onEvent?.(data.event);
      else if ("error" in data) reject(new Error(data.error));
      else if ("result" in data) resolve(data.result);
      else forbidden = data.forbidden;
    };
    worker.postMessage(request);
  });
}
