// The lesson's cells stay the book's until Edit is pressed, and the book's outputs say whose they are.

import * as answers from "./answers";
import { mountCell } from "./cell";
import { html, part } from "./dom";
import * as storage from "./storage";

export function mountLesson(cell: HTMLElement) {
  const [key, edit] = [`lessons/${cell.dataset.lessonCell}`, part(cell, ".python-edit")];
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

/** page.css says when the label of this stored `output` shows. */
export function labelStored(output: HTMLElement) {
  const text = `The book's ${part(output, "img") ? "picture" : "output"}, which your code did not make.`;
  output.prepend(html("p", { class: "python-note python-label" }, text));
}
