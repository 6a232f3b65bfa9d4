// Python's own thread. Two messages bring its files, and each later one is code to run.
// It is sent as a data: URL, the only kind of worker that a page opened from a file may start.

import { install } from "./boot.mjs";
import { unpack } from "./unpack.mjs";

const HOME = "https://runtime.invalid/"; // never contacted: Pyodide only needs some address

/** @type {(files: ArrayBuffer[]) => void} */
let receive;
/** @type {Promise<ArrayBuffer[]>} The standard library and the packs, which the page unpacks. */
const library = new Promise((resolve) => {
  receive = resolve;
});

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
  const pyodide = await loadPyodide({
    indexURL: HOME,
    packageBaseUrl: HOME,
    createPyodideModule,
    lockFileContents: await text("pyodide-lock.json"),
  });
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

/** @type {ReturnType<typeof install> | undefined} */
let answer;

globalThis.onmessage = async ({ data }) => {
  try {
    if (data.library) receive(data.library);
    else if (!answer) {
      answer = await start(data);
      postMessage({ result: null });
    } else {
      const outcome = answer(JSON.stringify(data), (event) =>
        postMessage({ event: JSON.parse(event) }),
      );
      postMessage({ result: JSON.parse(outcome) });
    }
  } catch (error) {
    const reason = String(error).trim().split("\n").pop()?.slice(0, 120); // it may quote a data: URL
    setTimeout(() => postMessage({ error: reason }), 100); // a policy's report, if any, goes first
  }
};
