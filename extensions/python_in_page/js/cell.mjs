// One cell's editor: it runs the reader's code, and shows what is stored for it.

import * as answers from "./answers.mjs";
import { cellsAbove, editsAbove } from "./book.mjs";
import { button, element, part, say } from "./dom.mjs";
import { mountEarlier } from "./earlier.mjs";
import * as python from "./python.mjs";
import * as result from "./result.mjs";
import * as storage from "./storage.mjs";
import { textbox } from "./textbox.mjs";

const CHECK_SECONDS = 15; // other cells have no limit, since a sweep may take minutes
const STARTING = "Python is starting. This takes a few seconds.";
const DRAWN = "Here only plots.points, regions, curves and loss_curves draw";

// The <pre> shows the code, under a see-through <textarea>, until the real editor is wanted.
const EDITOR = `<div class="python-code highlight"><pre aria-hidden="true"><code></code></pre>
<textarea spellcheck="false" autocapitalize="off" autocomplete="off" autocorrect="off"></textarea></div>
<div class="python-buttons"><button type="button" data-action="run"></button>
<button type="button" data-action="stop" aria-disabled="true">Stop</button>
<button type="button" data-action="reset">Start over</button>
<button type="button" data-action="undo" hidden>Undo</button>
<span class="python-keys">Shift+Enter runs. Tab indents; Esc then Tab leaves.</span></div>
<p class="python-status" role="status"></p><pre class="python-output" tabindex="0"></pre>
<div class="python-pictures"></div><div class="python-files"></div>`;

/**
 * @param {HTMLElement} cell Holds the book's cell, whose code gives way to the editor.
 * @param {string} key
 */
export function mountCell(cell, key) {
  const { exercise, scratch } = cell.dataset;
  const markup = part(cell, ".cell_input pre").innerHTML;
  part(cell, "details.hide.above-input, .cell_input").remove();
  cell.classList.add("python-cell");
  cell.insertAdjacentHTML("afterbegin", EDITOR);
  button(cell, "run").textContent = exercise ? "Check" : "Run";
  part(cell, ".python-keys").id = `keys-${key}`;
  part(cell, "textarea").setAttribute("aria-describedby", `keys-${key}`);
  part(cell, "textarea").ariaLabel = `Your ${exercise ?? (scratch ? "scratch code" : "code")}`;
  const [box, output] = [part(cell, ".python-code"), part(cell, ".python-output")];
  const [status, pictures] = [part(cell, "[role=status]"), part(cell, ".python-pictures")];
  /** @type {{code: string, stopper: AbortController} | null} */
  let running = null;
  /** @type {string | null} The stored code, as this page last knew it. */
  let known = null;
  let shown = "";
  let drawnBy = ""; // pictures are not stored, so they stay only as long as their run
  /** @type {Map<string, BlobPart>} */
  let passingFiles = new Map();

  const editor = textbox(box, markup, keep, run);
  const above = () => (exercise ? 0 : editsAbove(key));

  function keep() {
    const code = editor.get() === editor.starter ? null : editor.get();
    answers.edit(key, code, known);
    known = code;
    storage.announce();
  }

  /** Follow the store, which a button, a file or another tab may have changed. */
  function show() {
    const [answer, last, earlier] = [answers.get(key), answers.lastRun(key), answers.earlier(key)];
    const isOutdated = (last?.above ?? above()) !== above();
    const stored = JSON.stringify([answer, last, earlier.length, isOutdated]);
    if (stored === shown) return;
    shown = stored;
    if (known !== null && !answer) stop(); // or its result would outlive the work that was cleared
    known = answer?.code ?? null;
    editor.set(known ?? editor.starter);
    button(cell, "undo").hidden = !!answer || !earlier.length;
    if (running) return;

    const isStale = !!last && (last.code !== editor.get() || isOutdated);
    cell.classList.toggle("python-stale", isStale);
    cell.classList.toggle("python-own", !!(answer || last));
    output.textContent = last?.output ?? "";
    if (JSON.stringify(last) !== drawnBy) pictures.replaceChildren();
    for (const name of passingFiles.keys()) {
      if (!last?.written.includes(name)) passingFiles.delete(name);
    }
    result.showFiles(cell, last, passingFiles);
    if (answer?.passed) say(cell, "You have passed this exercise.", "passed");
    else if (!last) say(cell, status.textContent === STARTING && !python.isReady() ? STARTING : "");
    else if (!isStale) say(cell, result.explain(last, !!exercise), last.state);
    else if (last.state === "passed") say(cell, "Edited since it was right. Check it again.");
    else if (last.state === "done") say(cell, "The output is from before your last edit.");
    else say(cell, `Before your last edit: ${result.explain(last, !!exercise)}`);
  }

  async function wake() {
    if (python.isReady() || running) return;
    if (!status.textContent) say(cell, STARTING);
    const isWaiting = () => !running && status.textContent === STARTING;
    try {
      await python.start();
      if (isWaiting()) say(cell, "Python is ready.");
    } catch (error) {
      if (isWaiting()) say(cell, /** @type {Error} */ (error).message, "failed");
    }
  }

  async function run() {
    const code = editor.get();
    if (running?.code === code) return;
    stop();
    const stopper = new AbortController();
    const mine = { code, stopper };
    running = mine;
    button(cell, "stop").setAttribute("aria-disabled", "false");
    cell.classList.remove("python-stale");
    cell.classList.add("python-own");
    output.textContent = "";
    pictures.replaceChildren();
    drawnBy = "";
    say(cell, python.isReady() ? "Waiting for another cell to finish." : STARTING);

    const edit = code === editor.starter && !scratch ? undefined : code;
    const cells = [...cellsAbove(key), { key, code: editor.starter, edit }];
    const editsThen = above();
    let timer = 0;
    const tooLong = new Error(`Stopped after ${CHECK_SECONDS} seconds. Does a loop never end?`);
    const outcome = await python
      .run({
        request: exercise ? { code, exercise } : { cells },
        signal: stopper.signal,
        onEvent(event) {
          if (event.output) output.append(event.output);
          if ("progress" in event) say(cell, `Running${event.progress && ": "}${event.progress}.`);
          if (event.picture) result.showPicture(pictures, event.picture);
          if (event.undrawn && !pictures.querySelector("p")) {
            pictures.append(element("p", `${DRAWN}, and not ${event.undrawn}.`));
          }
        },
        onStart() {
          say(cell, "Running.");
          if (exercise) timer = setTimeout(() => stopper.abort(tooLong), 1000 * CHECK_SECONDS);
        },
      })
      .catch((/** @type {Error} */ error) => error);
    clearTimeout(timer);
    if (running !== mine) return;
    rest();
    // A run that did not finish leaves the last one that did in the store.
    if (outcome instanceof Error) return say(cell, outcome.message, "failed");
    const { run, passing } = result.record(code, outcome, output.textContent, answers.lastRun(key));
    passingFiles = passing;
    if (!exercise) run.above = editsThen;
    drawnBy = JSON.stringify(run);
    answers.setRun(key, run);
    shown = "";
    keep();
    if (!cell.matches(".python-stale")) say(cell, result.explain(run, !!exercise), run.state);
  }

  function stop() {
    running?.stopper.abort();
    rest();
  }

  function rest() {
    running = null;
    button(cell, "stop").setAttribute("aria-disabled", "true");
  }

  /** @param {import("./answers.mjs").Version | null} version */
  function restore(version) {
    stop();
    button(cell, "reset").focus(); // the button that was pressed may be about to go
    if (!answers.replace(key, version)) return say(cell, answers.NO_ROOM, "failed");
    shown = "";
    storage.announce();
  }

  button(cell, "run").onclick = run;
  button(cell, "stop").onclick = () => {
    if (!running) return;
    stop();
    say(cell, "Stopped.", "failed");
  };
  button(cell, "reset").onclick = () => restore(null);
  button(cell, "undo").onclick = () => restore(answers.earlier(key)[0]);
  box.addEventListener("focusin", wake);
  mountEarlier(cell, key, restore);
  storage.watch(show);
}
