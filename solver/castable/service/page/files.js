// Positions from and to files.

import { ask } from "./api.js";
import { offerList } from "./controls.js";
import { h } from "./dom.js";
import { load } from "./edits.js";
import { toBase64 } from "./link.js";
import { state } from "./state.js";

const MAX_FILE_BYTES = 50_000_000;

export async function openFile(file) {
  if (file.size > MAX_FILE_BYTES) throw tooLarge(file);
  await load(async () => {
    const { positions, more, deck } = await ask("read", { name: file.name, content: await zipped(file) }).catch(
      (error) => {
        throw error.kind === "size" ? tooLarge(file) : error;
      },
    );
    if (deck) return offerList(deck);
    const shown = Math.max(
      positions.findIndex((each) => each.position),
      0,
    );
    return {
      ...readable(positions[shown]),
      shelf: positions.length > 1 ? { file: file.name, positions, more, shown } : null,
    };
  });
}

const tooLarge = (file) => new Error(`${file.name} is too large to open here. The castable command can read it.`);

/** Opens another of the last file's positions. */
export function openFromShelf(shown) {
  const { shelf } = state;
  return load(() => ({ ...readable(shelf.positions[shown]), shelf: { ...shelf, shown } }));
}

function readable({ position, error }) {
  if (error) throw new Error(error);
  return { position };
}

/** Gzipped, since a game log is larger than a request may be. */
async function zipped(file) {
  const [first] = new Uint8Array(await file.slice(0, 1).arrayBuffer());
  const stream = first === 0x1f ? file.stream() : file.stream().pipeThrough(new CompressionStream("gzip"));
  return toBase64(new Uint8Array(await new Response(stream).arrayBuffer()));
}

export async function downloadCase() {
  const { position } = state.board;
  const { text } = await ask("case", { position });
  const stem =
    (position.name ?? "")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "position";
  const href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
  h("a", { href, download: `${stem.slice(0, 60)}.yaml` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
