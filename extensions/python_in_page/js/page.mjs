// The one script that loads with the page. The editor and Python wait until they are wanted.

import * as answers from "./answers.mjs";
import { mountCell } from "./cell.mjs";
import { labelStored, mountLesson } from "./lesson.mjs";
import { load } from "./load.mjs";
import { mountForm, mountProgress } from "./progress.mjs";
import * as python from "./python.mjs";
import { mountToolbar } from "./toolbar.mjs";
import { mountWritten } from "./written.mjs";

/** @param {string} selector */
const every = (selector) =>
  /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));

answers.takeOverShared();
for (const cell of every("[data-exercise]")) mountCell(cell, `answers/${cell.dataset.exercise}`);
for (const cell of every("[data-scratch]")) mountCell(cell, `scratch/${cell.dataset.scratch}`);
every("[data-lesson-cell]").forEach(mountLesson);
every("[data-written]").forEach(mountWritten);
every(".python-set").forEach(mountForm);
every(".python-progress").forEach(mountProgress);
every(".python-answers").forEach(mountToolbar);
every(".cell_output").forEach(labelStored);

// Whoever has worked here before is likely to again, so spare them the wait.
const approach = new IntersectionObserver(
  (cells) => {
    if (!cells.some((cell) => cell.isIntersecting) || !answers.hasWorkedHere()) return;
    approach.disconnect();
    Promise.allSettled([load("editor.js"), python.start()]); // a cell reports any failure when used
  },
  { rootMargin: "150% 0px" },
);
for (const cell of every(".python-cell")) approach.observe(cell);
