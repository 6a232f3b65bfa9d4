// What starting Python has in common between the page's worker and Node.

const MOST_MEMORY = 2 ** 30; // bytes
const MOST_WRITTEN = 2 ** 29; // bytes, since files are memory too
const PAGE = 2 ** 16;

/** Whether a limit has been met. Such a Python may be unfit for the next piece of code. */
export let exhausted = false;

// Refused memory becomes a MemoryError, where the browser might have closed the whole tab.
const grow = WebAssembly.Memory.prototype.grow;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + Number(pages) * PAGE <= MOST_MEMORY) return grow.call(this, pages);
  exhausted = true;
  throw new RangeError();
};

/** @param {any} FS Emscripten's file system. */
function limitWriting(FS) {
  const write = FS.write;
  let room = MOST_WRITTEN;
  /** @type {(stream: any, buffer: unknown, offset: number, length: number, ...more: any) => number} */
  FS.write = (stream, buffer, offset, length, ...more) => {
    const gap = (more[0] ?? stream.position) - (stream.node.usedBytes ?? Infinity);
    room -= length + Math.max(gap, 0);
    if (room >= 0) return write(stream, buffer, offset, length, ...more);
    exhausted = true;
    throw new FS.ErrnoError(51); // no space left on device
  };
}

/**
 * Put the files of `packs` where Python finds them, and import `module`. packs.py has the format.
 * @param {any} pyodide
 * @param {Uint8Array[]} packs
 * @param {string} module
 * @returns {(request: string, send?: (event: string, bytes?: any) => void) => string} Its `answer`.
 */
export function install(pyodide, packs, module) {
  const home = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const pack of packs) {
    let start = pack.indexOf("\n".charCodeAt(0)) + 1;
    for (const [name, size] of JSON.parse(new TextDecoder().decode(pack.subarray(0, start)))) {
      const path = `${home}/${name}`;
      pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      pyodide.FS.writeFile(path, pack.subarray(start, start + size));
      start += size;
    }
  }
  limitWriting(pyodide.FS);
  return pyodide.pyimport(module).answer;
}
