// One cell's editor: it runs the reader's code, and shows what is stored for it.

import * as answers from "./answers";
import { cellsAbove, editsAbove } from "./book";
import { button, part, say } from "./dom";
import { mountEarlier } from "./earlier";
import { Fault, Python } from "./python";
import * as result from "./result";
import * as storage from "./storage";
import { textbox } from "./textbox";

const CHECK_SECONDS = 15; // other cells have no limit, since a sweep may take minutes
const STARTING = "Python is starting. This takes a few seconds.";

export const python = new Python("python_in_page.page_runner");
const reason = (error: Error) =>
  error.message + (error instanceof Fault ? "" : ", or run the notebook in Jupyter.");

/** `cell` holds the book's cell, whose code gives way to the editor. */
export function mountCell(cell: HTMLElement, key: string) {
  const { exercise, scratch } = cell.dataset;
  const markup = part(cell, ".cell_input pre").innerHTML;
  part(cell, "details.hide.above-input, .cell_input").remove();
  cell.classList.add("python-cell");
  cell.insertAdjacentHTML("afterbegin", editorHtml(key, exercise, scratch));
  const [box, output] = [part(cell, ".python-code"), part(cell, ".python-output")];
  const [status, pictures] = [part(cell, "[role=status]"), part(cell, ".python-pictures")];
  let running: { code: string; stopper: AbortController } | null = null;
  let known: string | null = null; // the stored code, as this page last knew it
  let shown = "";
  // Pictures, and files that are large or binary, are not stored, and last as long as their run.
  let passing = { run: "", files: new Map<string, BlobPart>() };

  const editor = textbox(box, markup, keep, run);
  const above = () => (exercise ? 0 : editsAbove(key));

  function keep() {
    const before = known;
    known = editor.get() === editor.starter ? null : editor.get();
    answers.edit(key, known, before);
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
    const isOwnRun = JSON.stringify(last) === passing.run;
    cell.classList.toggle("python-stale", isStale);
    cell.classList.toggle("python-own", !!(answer || last));
    output.textContent = last?.output ?? "";
    if (!isOwnRun) pictures.replaceChildren();
    result.showFiles(cell, last, isOwnRun ? passing.files : new Map());
    if (answer?.passed) say(cell, "You have passed this exercise.", "passed");
    else if (!last) say(cell, status.textContent === STARTING && !python.isReady ? STARTING : "");
    else if (!isStale) say(cell, result.explain(last, !!exercise), last.state);
    else if (last.state === "passed") say(cell, "Edited since it was right. Check it again.");
    else if (last.state === "done") say(cell, "The output is from before your last edit.");
    else say(cell, `Before your last edit: ${result.explain(last, !!exercise)}`);
  }

  async function wake() {
    if (python.isReady || running) return;
    if (!status.textContent) say(cell, STARTING);
    const failure = await python.start().then(() => "", reason);
    if (running || status.textContent !== STARTING) return;
    say(cell, failure || "Python is ready.", failure && "failed");
  }

  async function run() {
    const [code, stopper, editsThen] = [editor.get(), new AbortController(), above()];
    if (running?.code === code) return;
    stop();
    setRunning({ code, stopper });
    cell.classList.remove("python-stale");
    cell.classList.add("python-own");
    for (const place of [output, pictures]) place.replaceChildren();
    say(cell, python.isReady ? "Waiting for another cell to finish." : STARTING);

    const edit = code === editor.starter && !scratch ? undefined : code;
    const cells = [...cellsAbove(key), { key, code: editor.starter, edit }];
    const outcome = await python
      .ask(exercise ? { code, exercise } : { cells }, {
        signal: stopper.signal,
        seconds: exercise ? CHECK_SECONDS : undefined,
        onStart: () => say(cell, "Running."),
        onEvent: (event) => result.showEvent(cell, event),
      })
      .catch((error) => error);
    if (outcome instanceof Fault || stopper.signal.aborted) python.start().catch(() => {});
    if (stopper.signal.aborted) return;
    setRunning(null);
    // A run that did not finish leaves the last one that did in the store.
    if (outcome instanceof Error) return say(cell, reason(outcome), "failed");
    const { run, files } = result.record(code, outcome, output.textContent, answers.lastRun(key));
    if (!exercise) run.above = editsThen;
    passing = { run: JSON.stringify(run), files };
    answers.setRun(key, run);
    shown = "";
    keep();
    if (!cell.matches(".python-stale")) say(cell, result.explain(run, !!exercise), run.state);
  }

  function setRunning(now: typeof running) {
    running = now;
    button(cell, "stop").ariaDisabled = `${!now}`;
  }

  function stop() {
    running?.stopper.abort();
    setRunning(null);
  }

  function restore(version: answers.Version | null) {
    stop();
    button(cell, "reset").focus(); // the button that was pressed may be about to go
    if (!answers.replace(key, version)) return say(cell, answers.NO_ROOM, "failed");
    shown = "";
    storage.announce();
  }

  button(cell, "run").onclick = run;
  button(cell, "stop").onclick = () => {
    if (running) say(cell, "Stopped.", "failed");
    stop();
  };
  button(cell, "reset").onclick = () => restore(null);
  button(cell, "undo").onclick = () => restore(answers.earlier(key)[0]);
  box.addEventListener("focusin", wake);
  mountEarlier(cell, key, restore);
  storage.watch(show);
}

// The <pre> shows the code, under a see-through <textarea>, until the real editor is wanted.
const editorHtml = (key: string, exercise?: string, scratch?: string) => `
<div class="python-code highlight"><pre aria-hidden="true"><code></code></pre>
<textarea aria-label="Your ${exercise ?? (scratch ? "scratch code" : "code")}" spellcheck="false"
 aria-describedby="keys-${key}" autocapitalize="off" autocomplete="off" autocorrect="off"></textarea></div>
<div class="python-buttons"><button data-action="run">${exercise ? "Check" : "Run"}</button>
<button data-action="stop" aria-disabled="true">Stop</button>
<button data-action="reset">Start over</button> <button data-action="undo" hidden>Undo</button>
<small class="d-none d-md-inline" id="keys-${key}">Shift+Enter runs. Tab indents; Esc then Tab leaves.</small></div>
<p class="python-status" role="status"></p><pre class="python-output" tabindex="0"></pre>
<div class="python-pictures"></div><div class="python-files"></div>`;
