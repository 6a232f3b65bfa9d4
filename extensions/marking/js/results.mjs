// The class's list, the chosen student's view, and the files to download.

import { download, element, part } from "../../python_in_page/js/dom.mjs";
import { office } from "./workers.mjs";

/** @param {string} selector */
export const find = (selector) =>
  /** @type {HTMLInputElement} */ (part(document.documentElement, selector));
/** @param {unknown} error */
export const complain = (error) => {
  find("[role=alert]").textContent = error instanceof Error ? error.message : `${error}`;
};

export let isUnsaved = false;
let chosen = { place: -1, feedback: "" };
addEventListener("beforeunload", (event) => isUnsaved && event.preventDefault());

/** @param {{place: number, name: string, marks: (number | null)[], total: number | null, problems: string}} row */
export function addRow({ place, name, marks, total, problems }) {
  const bars = marks.map((mark) => {
    const bar = element("i");
    bar.dataset.mark = `${mark ?? "None"}`;
    return bar;
  });
  const cells = [element("span", name), element("span", ...bars), element("b", `${total ?? "?"}`)];
  const button = element("button", ...cells, element("small", problems));
  button.id = `student-${place}`;
  button.ariaCurrent = place === chosen.place ? "true" : null;
  button.onclick = () => choose(place).catch(complain);
  find(problems ? "#open" : "#done").append(element("li", button));
}

export function noteChange() {
  isUnsaved = true;
}

export function clear() {
  for (const part of ["#open", "#done"]) find(part).replaceChildren();
  find("#view").textContent = "Choose a student to see their work. Escape leads back to the list.";
  for (const part of ["#class", "#report", "#copy"]) find(part).hidden = true;
  chosen = { place: -1, feedback: "" };
  isUnsaved = false;
}

/** Show the class as the office now has it. */
export async function refresh() {
  const report = await office("report");
  for (const list of ["#open", "#done"]) find(list).replaceChildren();
  for (const row of report.rows) if (row.isDone) addRow(row);
  find("#notes").hidden = !report.notes.length;
  find("#notes ul").replaceChildren(
    ...report.notes.map((/** @type {string} */ note) => element("li", note)),
  );
  find("#downloads").replaceChildren(...report.files.map(saveButton));
  find("#summary").textContent = report.summary;
  if (report.faults.length) complain(report.faults.join("\n"));
  if (chosen.place >= 0) await show(chosen.place);
  return report;
}

/** @param {string} file */
function saveButton(file) {
  const button = element("button", `Download ${file}`);
  button.onclick = () =>
    office("save", { file, style: find("#view-style").textContent }).then(({ data }) => {
      download(file, data[0]);
      if (file === "marks.csv" || file === "marks-gradebook.csv") isUnsaved = false;
    }, complain);
  return button;
}

/** @param {number} place */
async function show(place) {
  const { html, feedback } = await office("show", { place });
  chosen = { place, feedback };
  find("#view").innerHTML = html; // view.py has escaped the student's text
  Object.assign(find("#copy"), { hidden: false, textContent: "Copy feedback" });
}

/** @param {number} place */
async function choose(place) {
  await show(place);
  for (const row of document.querySelectorAll("nav button")) {
    row.ariaCurrent = row.id === `student-${place}` ? "true" : null;
  }
  find("#student").focus({ preventScroll: true });
  find("#student").scrollIntoView();
}

/** @param {HTMLButtonElement} button */
async function settle(button) {
  const { name } = /** @type {HTMLElement} */ (button.closest("section")).dataset;
  const above = button.getBoundingClientRect().top;
  await office("settle", { place: chosen.place, name, mark: Number(button.value) });
  noteChange();
  await refresh();
  const again = find(`[data-name=${name}] [value="${button.value}"]`);
  again.focus({ preventScroll: true });
  scrollBy(0, again.getBoundingClientRect().top - above); // a problem above it may have gone
}

find("#view").onclick = ({ target }) => {
  if (target instanceof HTMLButtonElement) settle(target).catch(complain);
};
find("#student").onkeydown = ({ key }) => {
  if (key === "Escape") find(`#student-${chosen.place}`).focus();
};
find("#copy").onclick = () => {
  // The newer way is not offered on plain HTTP.
  document.addEventListener(
    "copy",
    (event) => {
      event.clipboardData?.setData("text/plain", chosen.feedback);
      event.preventDefault();
      find("#copy").textContent = "Feedback copied";
    },
    { once: true },
  );
  document.execCommand("copy");
};
