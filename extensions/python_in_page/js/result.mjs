// What a run leaves under its cell: the verdict, the output and the files.

import { cells } from "./book.mjs";
import { download, element, part } from "./dom.mjs";
import { load } from "./load.mjs";

/** @typedef {import("./answers.mjs").Run} Run */

const MOST_KEPT = 50_000; // characters in a cell's files, so that the answers file can be loaded
const MOST_PICTURES = 20;

/**
 * @param {string} code
 * @param {import("./python.mjs").Outcome} outcome
 * @param {string} output
 * @param {Run | null} previous As in a folder, its files stay until they are written again.
 * @returns {{run: Run, passing: Map<string, BlobPart>}} Binary and large files are only passing.
 */
export function record(code, { state, message, files }, output, previous) {
  const kept = new Map(Object.entries(previous?.files ?? {}));
  const passing = new Map();
  for (const [name, base64] of Object.entries(files)) {
    kept.delete(name);
    const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes);
    const fits = JSON.stringify([...kept, name, text]).length <= MOST_KEPT;
    if (fits && !text.includes("\uFFFD")) kept.set(name, text);
    else passing.set(name, bytes);
  }
  const written = Object.keys(files);
  const run = { code, state, message, output, files: Object.fromEntries(kept), written };
  return { run, passing };
}

/**
 * The run's message, and advice where the page differs from Jupyter.
 * @param {Run} run
 * @param {boolean} isAlone As an exercise is.
 */
export function explain({ code, message }, isAlone) {
  const missing = message.match(/NameError.*name '(\w+)' is not defined/)?.[1];
  const definition = new RegExp(`^(def |class |[\\w, .]*(,|import) )?${missing}\\b`, "m");
  const isElsewhere = cells.some((cell) => definition.test(cell.code)) && !definition.test(code);
  if (missing && isAlone && isElsewhere) {
    const advice = `copy in the lines that define ${missing}`;
    return `${message}. It comes from another cell, and an exercise runs alone: ${advice}.`;
  }
  return message;
}

/** @param {HTMLElement} cell @param {Run | null} run @param {Map<string, BlobPart>} passing */
export function showFiles(cell, run, passing) {
  const items = [...Object.entries(run?.files ?? {}), ...passing].map(([name, content]) => {
    const offer = element("button", `Download ${name}`);
    offer.onclick = () => download(name, content);
    const note = passing.has(name)
      ? "Download it now: Save answers keeps only small text files."
      : `${run?.written.includes(name) ? "" : "From an earlier run. "}Save answers includes it.`;
    return element("div", offer, element("span", note));
  });
  part(cell, ".python-files").replaceChildren(...items);
}

/** @param {HTMLElement} place @param {object[]} panels */
export async function showPicture(place, panels) {
  if (place.children.length >= MOST_PICTURES) return;
  const holder = place.appendChild(element("div"));
  try {
    /** @type {typeof import("./pictures.mjs").draw} */ (await load("pictures.js"))(holder, panels);
  } catch (error) {
    holder.append(`The picture could not be drawn (${/** @type {Error} */ (error).message}).`);
  }
}
