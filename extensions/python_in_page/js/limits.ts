// What one Python may use.

const [MOST_MEMORY, PAGE] = [2 ** 30, 2 ** 16]; // bytes
const MOST_WRITTEN = 2 ** 29; // bytes, since files are memory too

/** Whether a limit has been met. Such a Python may be unfit for the next piece of code. */
export let exhausted = false;

// Refused memory becomes a MemoryError, where the browser might have closed the whole tab.
const grow = WebAssembly.Memory.prototype.grow;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + Number(pages) * PAGE <= MOST_MEMORY) return grow.call(this, pages);
  exhausted = true;
  throw new RangeError();
};

export function limitWriting(FS: Foreign) {
  const write = FS.write;
  let room = MOST_WRITTEN;
  FS.write = (...call: Foreign[]) => {
    const [stream, , , length, position] = call;
    const gap = (position ?? stream.position) - (stream.node.usedBytes ?? Infinity);
    room -= length + Math.max(gap, 0);
    if (room >= 0) return write(...call);
    exhausted = true;
    throw new FS.ErrnoError(51); // no space left on device
  };
}
