// The lesson's cells stay the book's until Edit is pressed, and the book's outputs say whose they are.

import * as answers from "./answers.mjs";
import { mountCell } from "./cell.mjs";
import { element, part } from "./dom.mjs";
import * as storage from "./storage.mjs";

/** @param {HTMLElement} cell */
export function mountLesson(cell) {
  const key = `lessons/${cell.dataset.lessonCell}`;
  const edit = part(cell, ".python-edit");
  edit.hidden = false;
  edit.onclick = () => {
    mountCell(cell, key);
    part(cell, "textarea").focus();
  };
  storage.watch(() => {
    cell.classList.toggle("python-edited", !!answers.get(key));
    if (edit.isConnected && answers.get(key)) mountCell(cell, key);
  });
}

/** @param {HTMLElement[]} outputs Those stored in the notebook. */
export function labelStored(outputs) {
  const labels = outputs.map((output) => {
    const what = output.querySelector("img") ? "picture" : "output";
    const label = element("p", `The book's ${what}, which your code did not make.`);
    output.prepend(Object.assign(label, { className: "python-label" }));
    return label;
  });
  storage.watch(() => {
    const edited = document.querySelector("[data-lesson-cell].python-edited");
    for (const label of labels) {
      const isBelow =
        (edited?.compareDocumentPosition(label) ?? 0) & Node.DOCUMENT_POSITION_FOLLOWING;
      label.classList.toggle("python-below-edit", Boolean(isBelow));
    }
  });
}
