// A Python in a worker of its own. It takes requests in turn, and is replaced when it must stop.

import { load } from "./load";
import { unpack } from "./unpack";

type Packed = Record<string, string>; // files, by name
/** `onEvent` gets whatever Python sends before its reply. */
type Job = { signal?: AbortSignal; seconds?: number; onStart?(): void; onEvent?(e: Foreign): void };

/** The code that was run hung or crashed, and the Python is not to blame. */
export class Fault extends Error {}

let forbidden = ""; // the directive by which the host refused something that Python needs
let library: ArrayBuffer[] | undefined; // kept, so that the next worker starts sooner

addEventListener("securitypolicyviolation", ({ blockedURI, disposition, effectiveDirective }) => {
  const isOurs = blockedURI === "data" && effectiveDirective === "worker-src";
  if (isOurs && disposition === "enforce") forbidden = effectiveDirective;
});

export class Python {
  isReady = false;
  #worker?: Worker;
  #starting?: Promise<Worker>;
  #queue: Promise<unknown> = Promise.resolve();

  /** The function `answer` of `module`, in extensions/, takes each request. */
  constructor(readonly module: string) {}

  /** Rejects with a sentence for the reader, which lacks its full stop. A later call tries again. */
  start() {
    this.#starting ??= this.#startWorker().catch((error) => {
      this.end();
      const reason = forbidden
        ? `, because this host's Content-Security-Policy forbids it (${forbidden}). Tell its owner`
        : ` (${error.cause ?? error.message}). Try again`;
      throw new Error(`Python could not start${reason}`);
    });
    return this.#starting;
  }

  /** There is no gentler way: to interrupt needs shared memory, which a static host forbids. */
  end() {
    if (this.#worker) Object.assign(this.#worker, { onmessage: null }).terminate();
    [this.#starting, this.isReady] = [undefined, false];
  }

  ask(request: object, job: Job = {}) {
    const turn = this.#queue.then(async () => {
      const worker = await this.start();
      job.signal?.throwIfAborted();
      job.onStart?.();
      return exchange(worker, request, job).catch((error) => {
        if (job.signal) this.end(); // only a reader's code can be stopped: ours keeps what it holds
        throw error;
      });
    });
    this.#queue = turn.catch(() => {});
    return turn;
  }

  async #startWorker() {
    const files = await load<Packed>("runtime.js");
    const source = `data:text/javascript,${encodeURIComponent(BUILD.worker)}`;
    const [worker, module] = [new Worker(source, { type: "module" }), `extensions.${this.module}`];
    this.#worker = worker;
    // Python's files are unpacked here while the worker is busy with Pyodide's.
    const sending = Promise.all(["library.js", "book.js"].map(load<Packed>)).then(async (both) => {
      library ??= await Promise.all(both.flatMap(Object.values<string>).map(unpack));
      worker.postMessage({ library });
    });
    await Promise.all([exchange(worker, { files, module }), sending]);
    this.isReady = true;
    return worker;
  }
}

function exchange(worker: Worker, request: object, { signal, seconds, onEvent }: Job = {}) {
  const over = new AbortController();
  return new Promise<Foreign>((resolve, reject) => {
    const late = new Fault(`Stopped after ${seconds} seconds. Is there an endless loop?`);
    const timer = seconds && setTimeout(reject, 1000 * seconds, late);
    over.signal.onabort = () => clearTimeout(timer);
    signal?.addEventListener("abort", reject, { signal: over.signal });
    worker.onerror = (event) => reject(crash(event.message));
    worker.onmessage = ({ data }) => {
      if (data.forbidden) forbidden = data.forbidden;
      if ("result" in data) resolve(data.result);
      else if ("event" in data && onEvent) onEvent(data.event);
      else reject(crash(data.error));
    };
    worker.postMessage(request);
  }).finally(() => over.abort());
}

function crash(reason = "its worker was refused") {
  const cause = `${reason}`.slice(0, 120); // it may quote a data: URL
  return new Fault(`The code ended Python before it could finish (${cause}).`, { cause });
}
