// Python's own thread. Two messages bring its files, and each later one is code to run.
// It is sent as a data: URL, the only kind of worker that a page opened from a file may start.

import { exhausted, install } from "./boot.mjs";
import { unpack } from "./unpack.mjs";

const HOME = "https://runtime.invalid/"; // never contacted: Pyodide only needs some address

/** @type {(files: ArrayBuffer[]) => void} */
let receive;
/** @type {Promise<ArrayBuffer[]>} The standard library and the packs, which the page unpacks. */
const library = new Promise((resolve) => {
  receive = resolve;
});

/** @type {any} */
let pyodide;

/** @param {{files: Record<string, string>, module: string}} what Pyodide's files; who answers. */
async function start({ files, module }) {
  /** @param {string} name */
  const text = async (name) => new TextDecoder().decode(await unpack(files[name]));
  const sources = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(text));
  const importing = sources.map(
    (source) => import(`data:text/javascript,${encodeURIComponent(source)}`),
  );
  const wasm = unpack(files["pyodide.asm.wasm"]); // while the browser reads those

  globalThis.fetch = async (url) => {
    if (String(url) === `${HOME}python_stdlib.zip`) return new Response((await library)[0]);
    if (String(url) !== `${HOME}pyodide.asm.wasm`) throw new TypeError("This page has no network.");
    return new Response(await wasm, { headers: { "Content-Type": "application/wasm" } });
  };
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(importing);
  pyodide = await loadPyodide({
    indexURL: HOME,
    packageBaseUrl: HOME,
    createPyodideModule,
    lockFileContents: await text("pyodide-lock.json"),
    jsglobals: {}, // through these, code could take memory that no limit here counts
  });
  pyodide.unregisterJsModule("pyodide_js");
  pyodide.runPython(
    "import sys; [sys.modules.pop(m) for m in [*sys.modules] if 'pyodide_js' in m]",
  );
  const discard = { write: (/** @type {Uint8Array} */ bytes) => bytes.length };
  pyodide.setStdout(discard);
  pyodide.setStderr(discard);
  const packs = (await library).slice(1);
  return install(
    pyodide,
    packs.map((pack) => new Uint8Array(pack)),
    module,
  );
}

// The worker inherits the host's policy. Denied WebAssembly, Pyodide would wait for ever.
addEventListener("securitypolicyviolation", ({ disposition, effectiveDirective }) => {
  if (answer || disposition !== "enforce") return;
  postMessage({ forbidden: effectiveDirective });
  postMessage({ error: "it was refused" });
});

/**
 * Python finds a request's `attached` data in /attached/<name>/<place in the list>.
 * @param {{name: string, data: (Blob | Uint8Array)[]}} attached
 */
function attach({ name, data }) {
  const { FS } = pyodide;
  const folder = `/attached/${name}`;
  const blobs = data.map((blob, place) => ({ name: `${place}`, data: blob }));
  FS.mkdirTree(folder);
  if (data[0] instanceof Blob)
    FS.mount(FS.filesystems.WORKERFS, { blobs }, folder); // no copy
  else for (const each of blobs) FS.createDataFile(folder, each.name, each.data, true, true, true);
}

/** @type {(event: string, bytes?: any) => void} */
function send(event, bytes) {
  const data = bytes?.toJs();
  postMessage({ event: { ...JSON.parse(event), data } }, { transfer: data ? [data.buffer] : [] });
}

/** @type {ReturnType<typeof install> | undefined} */
let answer;

globalThis.onmessage = async ({ data }) => {
  try {
    if (data.library) receive(data.library);
    else if (!answer) {
      answer = await start(data);
      postMessage({ result: null });
    } else {
      const { attached, ...request } = data;
      if (attached) attach(attached);
      const result = JSON.parse(answer(JSON.stringify(request), send));
      postMessage({ result: { ...result, exhausted } });
    }
  } catch (error) {
    const reason = String(error).trim().split("\n").pop()?.slice(0, 120); // it may quote a data: URL
    setTimeout(() => postMessage({ error: reason }), 100); // a policy's report, if any, goes first
  }
};
