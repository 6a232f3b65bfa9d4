// A cell's code: a plain textarea at first, and CodeMirror once it has been touched.

import { linesOf, part } from "./dom.mjs";
import { load } from "./load.mjs";

/**
 * @param {HTMLElement} box
 * @param {string} markup The code that the cell begins with, highlighted.
 * @param {() => void} onEdit Called for the reader's changes only.
 * @param {() => void} onRun
 */
export function textbox(box, markup, onEdit, onRun) {
  const textarea = /** @type {HTMLTextAreaElement} */ (part(box, "textarea"));
  const shown = part(box, "code");
  shown.innerHTML = markup;
  const starter = shown.textContent.replace(/\n$/, "");
  let code = starter;

  /** @param {string} text */
  let display = (text) => {
    if (textarea.value !== text) textarea.value = text;
    const highlighted = text === starter ? markup.split("\n") : undefined;
    shown.replaceChildren(...linesOf(text, highlighted));
  };

  /** @param {string} text */
  function edited(text) {
    if (text === code) return;
    code = text;
    onEdit();
  }

  display(starter);
  textarea.addEventListener("input", () => {
    display(textarea.value);
    edited(textarea.value);
  });
  textarea.addEventListener("focus", async () => {
    const loaded = await load("editor.js").catch(() => null); // the textarea will do without it
    const takeOver = /** @type {typeof import("./editor.mjs").takeOver | null} */ (loaded);
    if (takeOver && textarea.isConnected) display = takeOver(box, textarea, edited);
  });
  box.addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      event.stopPropagation();
      onRun();
    },
    { capture: true },
  );
  // The theme has shortcuts, such as / for search, which would take keys from the editor.
  box.addEventListener("keydown", (event) => event.stopPropagation());

  return {
    starter,
    get: () => code,
    /** @param {string} text */
    set(text) {
      const plain = text.replace(/\r\n?/g, "\n"); // as either editor would make it
      if (plain === code) return;
      code = plain;
      display(code);
    },
  };
}
