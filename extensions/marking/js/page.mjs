// The marking page's form, and the run through the class.

import * as results from "./results.mjs";
import { markStudent, office } from "./workers.mjs";

const { find, complain } = results;
const LANES = Math.min(navigator.hardwareConcurrency, 4); // each may take 1.5 GB
const boxes = [.../** @type {NodeListOf<HTMLInputElement>} */ (document.getElementsByName("set"))];
const ticked = () => boxes.filter((box) => box.checked && box.value !== "investigation");

let isOpen = false; // whether the office holds the class that the form describes
let count = 0; // of the coding exercises that it was opened with
let attachments = 0;
let stop = new AbortController();
/** @type {Promise<unknown>} */
let reading = Promise.resolve();

/** @param {File[]} data */
function attach(data) {
  attachments += 1;
  return { folder: `/attached/${attachments}`, attached: { name: attachments, data } };
}

async function readExport() {
  const [file] = find("#export").files ?? [];
  find("#options").hidden = true;
  if (!file) return;
  const { columns } = await office("read_export", { ...attach([file]), name: file.name });
  const options = columns.map((/** @type {string} */ column) => new Option(column, column));
  find("#column").replaceChildren(...(options.length > 1 ? [new Option("")] : []), ...options);
  find("#options").hidden = false;
}

async function chooseColumn() {
  await office("choose_column", { options: null }); // so that a refusal leaves no older choice
  await reading;
  if (!find("#export").files?.length) return;
  const [column, points] = [find("#column").value, find("#points").valueAsNumber];
  const options = { column, count, points, replace: find("#replace").checked };
  await office("choose_column", { options });
}

async function openClass() {
  const files = [...(find("#zip").files ?? []), ...(find("#folder").files ?? [])];
  if (!files.length) throw new Error("Choose the submissions first.");
  if (!boxes.some((box) => box.checked)) throw new Error("Tick what was set first.");
  await office("open", {
    ...attach(files),
    names: files.map((file) => file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name),
    exercises: ticked().map(({ value, dataset }) => [value, dataset.title, dataset.name]),
    seconds: find("#seconds").valueAsNumber,
    records: find("[value=investigation]").checked,
  });
  results.clear();
  isOpen = true;
  count = ticked().filter((box) => box.dataset.name).length;
}

async function markClass() {
  find("[role=status]").textContent = "Reading the files.";
  if (!isOpen) await openClass();
  await chooseColumn();
  /** @type {{place: number, isDone: boolean}[]} */
  const rows = (await results.refresh()).rows;
  const waiting = rows.filter((row) => !row.isDone);
  let done = rows.length - waiting.length;
  const tell = (ending = "") => {
    Object.assign(find("progress"), { hidden: false, max: rows.length, value: done });
    find("[role=status]").textContent = `Marked ${done} of ${rows.length}.${ending}`;
  };
  async function lane() {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const row = await markStudent(next.place, stop.signal);
      done += 1;
      results.addRow(row);
      results.noteChange();
      tell();
      dispatchEvent(new CustomEvent("marked", { detail: { ...row, done, of: rows.length } }));
    }
  }
  /** @param {unknown} error */
  function halt(error) {
    if (!stop.signal.aborted) complain(error);
    stop.abort();
  }
  tell();
  find("#class").hidden = false;
  find("#go").scrollIntoView();
  await Promise.all(Array.from({ length: LANES }, () => lane().catch(halt)));
  await results.refresh();
  tell(done < rows.length ? " Stopped: press Mark to go on." : "");
}

/** @param {boolean} isBusy */
function setBusy(isBusy) {
  for (const id of ["#exercises", "#work", "#book", "#mark"]) find(id).disabled = isBusy;
  find("#stop").disabled = !isBusy;
  find("#report").hidden = isBusy || find("#class").hidden;
  // The button that was pressed is now disabled, but a lecturer may have moved on.
  if (!document.activeElement?.closest("#class"))
    find(isBusy ? "#stop" : "#mark").focus({ preventScroll: true });
}

find("form").onsubmit = async (event) => {
  event.preventDefault();
  const question = "Mark afresh, and lose the results that you have not downloaded?";
  if (!isOpen && results.isUnsaved && !confirm(question)) return;
  complain("");
  stop = new AbortController();
  setBusy(true);
  await markClass().catch((error) => {
    find("[role=status]").textContent = "";
    complain(error);
  });
  setBusy(false);
};
find("#stop").onclick = () => stop.abort();

find("#book").onchange = async ({ target }) => {
  complain("");
  if (target === find("#export")) reading = readExport();
  if (find("#class").hidden) return reading.catch(complain);
  await chooseColumn().catch(complain);
  results.noteChange();
  await results.refresh();
};
find("#exercises").onchange = find("#work").onchange = ({ target }) => {
  isOpen = false;
  if (target === find("#zip")) find("#folder").value = "";
  if (target === find("#folder")) find("#zip").value = "";
};

/** @param {(box: HTMLInputElement) => boolean} isSet */
function tick(isSet) {
  for (const box of boxes) box.checked = isSet(box);
  isOpen = false;
}
find("#all").onclick = () => tick(() => true);
find("#none").onclick = () => tick(() => false);

const set = new URLSearchParams(location.search).get("set")?.match(/[^,\s]+/g);
if (set) {
  tick((box) => set.includes(box.value));
  find("#exercises details").toggleAttribute("open", !!find("#exercises details :checked"));
  const unknown = set.filter((number) => !boxes.some((box) => box.value === number));
  if (unknown.length) complain(`The link sets ${unknown.join(", ")}, which this book lacks.`);
}
