// The marking page's form, and the run through the class.

import { every, say } from "../../python_in_page/js/dom";
import { complain, find, refresh, results } from "./results";
import { markStudent, office } from "./workers";

const LANES = Math.min(navigator.hardwareConcurrency, 4); // each may take 1.5 GB
const boxes = every<HTMLInputElement>("[name=set]");

let isOpen = false; // whether the office holds the class that the form describes
let attachments = 0;
let stop = new AbortController();
let reading = Promise.resolve();

function attach(data: File[]) {
  const folder = `/attached/${++attachments}`;
  return { folder, attached: { folder, data } };
}

async function readExport() {
  const [file] = find("#export").files ?? [];
  find("#options").hidden = true;
  if (!file) return;
  const { columns } = await office("read_export", { ...attach([file]), name: file.name });
  const options = columns.map((column: string) => new Option(column, column));
  find("#column").replaceChildren(...(options.length > 1 ? [new Option("")] : []), ...options);
  find("#options").hidden = false;
}

async function chooseColumn() {
  await office("choose_column"); // none, so that a refusal leaves no older choice
  await reading;
  if (!find("#export").files?.length) return;
  const [column, points] = [find("#column").value, find("#points").valueAsNumber];
  await office("choose_column", { column, points, replace: find("#replace").checked });
}

async function openClass() {
  const files = [...(find("#zip").files ?? []), ...(find("#folder").files ?? [])];
  const ticked = boxes.filter((box) => box.checked && box.value !== "investigation");
  if (!files.length) throw new Error("Choose the submissions first.");
  if (!boxes.some((box) => box.checked)) throw new Error("Tick what was set first.");
  await office("open", {
    ...attach(files),
    names: files.map((file) => file.webkitRelativePath.replace(/^[^/]*\//, "") || file.name),
    exercises: ticked.map(({ value, dataset }) => [value, dataset.title, dataset.name]),
    seconds: find("#seconds").valueAsNumber,
    records: find("[value=investigation]").checked,
  });
  Object.assign(results, { isUnsaved: false, chosen: -1 });
  isOpen = find("#class").hidden = true;
}

async function markClass() {
  say(document.body, "Reading the files.");
  if (!isOpen) await openClass();
  await chooseColumn();
  const { waiting, size } = await refresh();
  let done = size - waiting.length;
  function tell(ending = "") {
    Object.assign(find("progress"), { hidden: false, max: size, value: done });
    say(document.body, `Marked ${done} of ${size}.${ending}`);
  }
  async function lane() {
    while (waiting.length && !stop.signal.aborted) {
      const { list, html, line } = await markStudent(waiting.shift(), stop.signal);
      find(`#${list}`).insertAdjacentHTML("beforeend", html);
      results.isUnsaved = true;
      done += 1;
      (window as Foreign).onMarked?.(`[${done}/${size}] ${line}`); // for tools/mark.py
      tell();
    }
  }
  function halt(error: unknown) {
    if (!stop.signal.aborted) complain(error);
    stop.abort();
  }
  tell();
  find("#class").hidden = false;
  find("#go").scrollIntoView();
  await Promise.all(Array.from({ length: LANES }, () => lane().catch(halt)));
  await refresh();
  tell(done < size ? " Stopped: press Mark to go on." : "");
}

function setBusy(isBusy: boolean) {
  for (const id of ["#exercises", "#work", "#book", "#mark"]) find(id).disabled = isBusy;
  find("#stop").disabled = !isBusy;
  find("#report").hidden = isBusy || find("#class").hidden;
  // The button that was pressed is now disabled, but a lecturer may have moved on.
  if (!find("#class :focus")) find(isBusy ? "#stop" : "#mark").focus({ preventScroll: true });
}

function tick(isSet: (box: HTMLInputElement) => boolean) {
  for (const box of boxes) box.checked = isSet(box);
  isOpen = false;
}

find("form").onsubmit = async (event) => {
  event.preventDefault();
  const question = "Mark afresh, and lose the results that you have not downloaded?";
  if (!isOpen && results.isUnsaved && !confirm(question)) return;
  complain("");
  stop = new AbortController();
  setBusy(true);
  await markClass().catch((error) => {
    say(document.body, "");
    complain(error);
  });
  setBusy(false);
};
find("#stop").onclick = () => stop.abort();
find("#all").onclick = () => tick(() => true);
find("#none").onclick = () => tick(() => false);
find("#book").onchange = async ({ target }) => {
  complain("");
  if (target === find("#export")) reading = readExport();
  if (find("#class").hidden) return reading.catch(complain);
  await chooseColumn().catch(complain);
  results.isUnsaved = true;
  await refresh();
};
find("#exercises").onchange = find("#work").onchange = ({ target }) => {
  isOpen = false;
  if (target === find("#zip")) find("#folder").value = "";
  if (target === find("#folder")) find("#zip").value = "";
};

const set = new URLSearchParams(location.search).get("set")?.match(/[^,\s]+/g);
if (set) {
  tick((box) => set.includes(box.value));
  find("#exercises details").toggleAttribute("open", !!find("#exercises details :checked"));
  const unknown = set.filter((number) => !boxes.some((box) => box.value === number));
  if (unknown.length) complain(`The link sets ${unknown.join(", ")}, which this book lacks.`);
}
