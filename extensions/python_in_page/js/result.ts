// What a run leaves under its cell: the verdict, the output, the pictures and the files.

import type { Run } from "./answers";
import { cells } from "./book";
import { download, html, part, say } from "./dom";
import { load } from "./load";
import type { draw } from "./pictures";
import { fromBase64 } from "./unpack";

const MOST_KEPT = 50_000; // characters in a cell's files, so that the answers file can be loaded
const MOST_PICTURES = 20;
const DRAWN = "Here only plots.points, regions, curves and loss_curves draw";

/** The run to store, from page_runner.py's `reply`, and the files that are large or not text. */
export function record(code: string, reply: Foreign, output: string, previous: Run | null) {
  // As in a folder, older files stay until they are written again.
  const [kept, files] = [new Map(Object.entries(previous?.files ?? {})), new Map()];
  for (const [name, base64] of Object.entries<string>(reply.files)) {
    kept.delete(name);
    const text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(fromBase64(base64));
    const fits = JSON.stringify([...kept, name, text]).length <= MOST_KEPT;
    if (fits && !text.includes("\uFFFD")) kept.set(name, text);
    else files.set(name, fromBase64(base64));
  }
  const [{ state, message }, written] = [reply, Object.keys(reply.files)];
  const run: Run = { code, state, message, output, files: Object.fromEntries(kept), written };
  return { run, files };
}

/** The run's message, with advice if it `isAlone`, as an exercise is, and so differs from Jupyter. */
export function explain({ code, message }: Run, isAlone: boolean) {
  const missing = message.match(/NameError.*name '(\w+)' is not defined/)?.[1];
  const definition = new RegExp(`^(def |class |[\\w, .]*(,|import) )?${missing}\\b`, "m");
  const isElsewhere = cells.some((cell) => definition.test(cell.code)) && !definition.test(code);
  if (!(missing && isAlone && isElsewhere)) return message;
  const advice = `copy in the lines that define ${missing}`;
  return `${message}. It comes from another cell, and an exercise runs alone: ${advice}.`;
}

export function showFiles(cell: Element, run: Run | null, passing: Map<string, BlobPart>) {
  const items = [...Object.entries(run?.files ?? {}), ...passing].map(([name, content]) => {
    const offer = html("button", {}, `Download ${name}`);
    offer.onclick = () => download(name, content);
    const note = passing.has(name)
      ? "Download it now: Save answers keeps only small text files."
      : `${run?.written.includes(name) ? "" : "From an earlier run. "}Save answers includes it.`;
    return html("div", { class: "python-buttons" }, offer, html("small", {}, note));
  });
  part(cell, ".python-files").replaceChildren(...items);
}

/** Show what Python sends while it runs. */
export function showEvent(cell: Element, { output, progress, picture, undrawn }: Foreign) {
  const pictures = part(cell, ".python-pictures");
  if (output) part(cell, ".python-output").append(output);
  if (progress !== undefined) say(cell, `Running${progress && ": "}${progress}.`);
  if (undrawn && !part(pictures, "p")) {
    pictures.append(html("p", { class: "python-note" }, `${DRAWN}, and not ${undrawn}.`));
  }
  if (picture && pictures.children.length < MOST_PICTURES) {
    const holder = pictures.appendChild(html("div"));
    load<typeof draw>("pictures.js")
      .then((drawIn) => drawIn(holder, picture))
      .catch((error) => holder.append(`The picture could not be drawn (${error.message}).`));
  }
}
