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

/** page.css says when the label shows. @param {HTMLElement} output Stored in the notebook. */
export function labelStored(output) {
  const what = output.querySelector("img") ? "picture" : "output";
  const label = element("p", `The book's ${what}, which your code did not make.`);
  output.prepend(Object.assign(label, { className: "python-label" }));
}
