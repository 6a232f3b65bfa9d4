// Python's own thread. Two messages bring its files, and each later one is a request.
// It is sent as a data: URL, the only kind of worker that a page opened from a file may start.

import { exhausted, limitWriting } from "./limits";
import { unpack } from "./unpack";

const HOME = "https://runtime.invalid/"; // never contacted: Pyodide only needs some address

/** The standard library and the packs, which the page unpacks. */
const library = new Promise<ArrayBuffer[]>((resolve) => {
  addEventListener("message", ({ data }) => data.library && resolve(data.library));
});
let pyodide: Foreign;
let answer: (request: string, tell: typeof send) => string;

/** `files` are Pyodide's, and the function `answer` of `module` takes each request. */
async function start(files: Record<string, string>, module: string) {
  const text = async (name: string) => new TextDecoder().decode(await unpack(files[name]));
  const sources = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(text));
  const loads = sources.map((code) => import(`data:text/javascript,${encodeURIComponent(code)}`));
  const wasm = unpack(files["pyodide.asm.wasm"]); // while the browser reads those

  globalThis.fetch = async (url) => {
    if (`${url}` === `${HOME}python_stdlib.zip`) return new Response((await library)[0]);
    if (`${url}` !== `${HOME}pyodide.asm.wasm`) throw new TypeError("This page has no network.");
    return new Response(await wasm, { headers: { "Content-Type": "application/wasm" } });
  };
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(loads);
  pyodide = await loadPyodide({
    indexURL: HOME,
    packageBaseUrl: HOME,
    createPyodideModule,
    lockFileContents: await text("pyodide-lock.json"),
    jsglobals: {}, // through these, code could take memory that no limit here counts
  });
  pyodide.unregisterJsModule("pyodide_js");
  pyodide.runPython("from sys import modules as M\n[M.pop(m) for m in [*M] if 'pyodide_js' in m]");
  pyodide.setStdout({ write: (bytes: Uint8Array) => bytes.length });
  pyodide.setStderr({ write: (bytes: Uint8Array) => bytes.length });
  for (const pack of (await library).slice(1)) install(new Uint8Array(pack));
  limitWriting(pyodide.FS);
  const { read } = pyodide.FS;
  pyodide.FS.read = (...call: unknown[]) => {
    try {
      return read(...call);
    } catch (error) {
      // The browser refuses a file that has changed since it was chosen, which would end Python.
      throw error instanceof DOMException ? new pyodide.FS.ErrnoError(29) : error;
    }
  };
  answer = pyodide.pyimport(module).answer;
}

/** Put the files of `pack` where Python finds them. packs.py has the format. */
function install(pack: Uint8Array) {
  const home = pyodide.runPython("import site; site.getsitepackages()[0]");
  let start = pack.indexOf("\n".charCodeAt(0)) + 1;
  for (const [name, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, start)))) {
    pyodide.FS.mkdirTree(`${home}/${name.slice(0, name.lastIndexOf("/"))}`);
    pyodide.FS.writeFile(`${home}/${name}`, pack.subarray(start, start + size));
    start += size;
  }
}

/** Python finds a request's `attached` data in its `folder`, named by their places in the list. */
function attach({ folder, data }: { folder: string; data: (Blob | Uint8Array)[] }) {
  const { FS } = pyodide;
  const blobs = data.map((blob, place) => ({ name: `${place}`, data: blob }));
  FS.mkdirTree(folder);
  if (data[0] instanceof Blob) FS.mount(FS.filesystems.WORKERFS, { blobs }, folder);
  else for (const each of blobs) FS.createDataFile(folder, each.name, each.data, true, true, true);
}

function send(event: string, bytes?: { toJs(): Uint8Array }) {
  const data = bytes?.toJs();
  postMessage({ event: { ...JSON.parse(event), data } }, { transfer: data ? [data.buffer] : [] });
}

// The worker inherits the host's policy. Denied WebAssembly, Pyodide would wait for ever.
addEventListener("securitypolicyviolation", ({ disposition, effectiveDirective }) => {
  if (!answer && disposition === "enforce") postMessage({ forbidden: effectiveDirective });
});

globalThis.onmessage = async ({ data: { attached, ...request } }) => {
  try {
    if (request.library) return;
    if (!answer) return postMessage({ result: await start(request.files, request.module) });
    if (attached) attach(attached);
    postMessage({ result: { ...JSON.parse(answer(JSON.stringify(request), send)), exhausted } });
  } catch (error) {
    const reason = String(error).trim().split("\n").pop();
    setTimeout(() => postMessage({ error: reason }), 100); // a policy's report, if any, goes first
  }
};
