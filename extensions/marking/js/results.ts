// The class's list, the chosen student's view, and the files to download.
// Their markup comes from view.py, which has escaped the students' text.

import { copy, download, every, part } from "../../python_in_page/js/dom";
import { office } from "./workers";

export const find = (selector: string) => part<HTMLInputElement>(document, selector);

export function complain(error: unknown) {
  find("[role=alert]").textContent = error instanceof Error ? error.message : `${error}`;
}

export const results = { isUnsaved: false, chosen: -1 };
addEventListener("beforeunload", (event) => results.isUnsaved && event.preventDefault());

/** Show the class as the office now has it. */
export async function refresh() {
  const report = await office("report");
  for (const id of ["open", "done", "report"]) find(`#${id}`).innerHTML = report[id];
  if (report.faults.length) complain(report.faults.join("\n"));
  await show(results.chosen);
  return report;
}

async function show(place: number) {
  const { html, feedback } = await office("show", { place });
  results.chosen = place;
  find("#view").innerHTML = html;
  Object.assign(find("#copy"), { hidden: !feedback, value: feedback, innerText: "Copy feedback" });
  for (const row of every("nav button")) row.ariaCurrent = `${row.id === `student-${place}`}`;
}

function onPress(selector: string, action: (button: HTMLButtonElement) => Promise<void>) {
  find(selector).addEventListener("click", ({ target }) => {
    const button = (target as Element).closest("button");
    if (button) action(button).catch(complain);
  });
}

onPress("#report", async ({ value: file }) => {
  const { data } = await office("save", { file, style: find("#view-style").textContent });
  download(file, data[0]);
  if (file === "marks.csv" || file === "marks-gradebook.csv") results.isUnsaved = false;
});
onPress("nav", async ({ value }) => {
  await show(Number(value));
  find("#student").focus({ preventScroll: true });
  find("#student").scrollIntoView();
});
onPress("#view", async (button) => {
  const [{ name, value }, above] = [button, button.getBoundingClientRect().top];
  await office("settle", { place: results.chosen, name, mark: Number(value) });
  results.isUnsaved = true;
  await refresh();
  const again = find(`#view [name=${name}][value="${value}"]`);
  again.focus({ preventScroll: true });
  scrollBy(0, again.getBoundingClientRect().top - above); // a problem above it may have gone
});
onPress("#copy", async (button) => {
  if (copy(button.value)) button.textContent = "Feedback copied";
});
find("#student").onkeydown = ({ key }) => {
  if (key === "Escape") find(`#student-${results.chosen}`).focus();
};
