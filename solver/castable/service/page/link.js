// Keeps the position in the link's fragment, which browsers send to no server.

const MAX_BYTES = 1_000_000;

export function toBase64(bytes) {
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export async function pack(shared) {
  const stream = new Blob([JSON.stringify(shared)]).stream();
  const packed = new Response(stream.pipeThrough(new CompressionStream("deflate")));
  const text = toBase64(new Uint8Array(await packed.arrayBuffer()));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** The `{position, pins}` in a fragment. */
export async function unpack(fragment) {
  try {
    const text = atob(fragment.replaceAll("-", "+").replaceAll("_", "/"));
    const stream = new Blob([Uint8Array.from(text, (letter) => letter.charCodeAt(0))]).stream();
    const inflated = stream.pipeThrough(new DecompressionStream("deflate")).pipeThrough(bounded());
    const { position, pins } = await new Response(inflated).json();
    return { position, pins: Array.isArray(pins) ? pins : [] };
  } catch {
    throw new Error("This link holds no position. It may have been cut short.");
  }
}

function bounded() {
  let size = 0;
  return new TransformStream({
    transform(chunk, controller) {
      if ((size += chunk.length) > MAX_BYTES) throw new RangeError("too large");
      controller.enqueue(chunk);
    },
  });
}
