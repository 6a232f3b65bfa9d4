// The one script that loads with the page. The editor and Python wait until they are wanted.

import * as answers from "./answers";
import { mountCell, python } from "./cell";
import { every } from "./dom";
import { labelStored, mountLesson } from "./lesson";
import { load } from "./load";
import { mountForm, mountProgress } from "./progress";
import { mountToolbar } from "./toolbar";
import { mountWritten } from "./written";

answers.takeOverShared();
for (const cell of every("[data-exercise]")) mountCell(cell, `answers/${cell.dataset.exercise}`);
for (const cell of every("[data-scratch]")) mountCell(cell, `scratch/${cell.dataset.scratch}`);
every("[data-lesson-cell]").forEach(mountLesson);
every<HTMLDetailsElement>("[data-written]").forEach(mountWritten);
every(".python-set").forEach(mountForm);
every(".python-progress").forEach(mountProgress);
every(".python-answers").forEach(mountToolbar);
every(".cell_output").forEach(labelStored);

/** Whoever has run code here before is likely to again, so spare them the wait. */
function startEarly(cells: IntersectionObserverEntry[]) {
  if (!cells.some((cell) => cell.isIntersecting)) return;
  if (answers.cells().every((key) => key.startsWith("written/"))) return;
  approach.disconnect();
  Promise.allSettled([load("editor.js"), python.start()]); // a cell reports any failure when used
}
const approach = new IntersectionObserver(startEarly, { rootMargin: "150% 0px" });
for (const cell of every(".python-cell")) approach.observe(cell);
