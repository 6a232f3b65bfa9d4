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
 */
export async function startWorker(module) {
  let worker;
  try {
    const files = await load("runtime.js");
    const source = `data:text/javascript,${encodeURIComponent(BUILD.worker)}`;
    worker = new Worker(source, { type: "module" });
    await Promise.all([ask(worker, { files, module }), sendLibrary(worker)]);
    return worker;
  } catch (error) {
    worker?.terminate();
    const reason = forbidden
      ? `, because this host's Content-Security-Policy forbids it (${forbidden}). Tell its owner`
      : ` (${/** @type {Error} */ (error).message}). Try again`;
    throw new Error(`Python could not start${reason}`);
  }
}

/**
 * Load and unpack Python's files here, while the worker is busy with Pyodide's.
 * @param {Worker} worker
 */
async function sendLibrary(worker) {
  const files = Object.assign({}, ...(await Promise.all(["library.js", "book.js"].map(load))));
  const names = ["python_stdlib.zip", "numpy.pack", "book.pack"];
  const library = await Promise.all(names.map((name) => unpack(files[name])));
  worker.postMessage({ library }, library);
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
