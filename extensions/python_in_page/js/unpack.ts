/** `packed` is a file as assets.py writes it: gzipped, in base64. */
export function unpack(packed: string) {
  // Not through a Blob, which a worker without an origin cannot always read.
  const stream = new Response(fromBase64(packed)).body;
  return new Response(stream?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

export function fromBase64(base64: string) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
