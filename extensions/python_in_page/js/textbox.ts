// A cell's code: a plain textarea at first, and CodeMirror once it has been touched.

import { linesOf, part } from "./dom";
import type { takeOver } from "./editor";
import { load } from "./load";

/** `markup` is the cell's first code, highlighted. `onEdit` hears only of the reader's changes. */
export function textbox(box: HTMLElement, markup: string, onEdit: () => void, onRun: () => void) {
  const [textarea, shown] = [part<HTMLTextAreaElement>(box, "textarea"), part(box, "code")];
  shown.innerHTML = markup;
  const starter = shown.textContent.replace(/\n$/, "");
  let code = starter;

  let display = (text: string) => {
    if (textarea.value !== text) textarea.value = text;
    shown.replaceChildren(...linesOf(text, text === starter ? markup.split("\n") : undefined));
  };

  function edited(text: string) {
    if (text === code) return;
    code = text;
    onEdit();
  }

  function set(text: string) {
    const plain = text.replace(/\r\n?/g, "\n"); // as either editor would make it
    if (plain === code) return;
    code = plain;
    display(code);
  }

  function runOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter" || !(event.shiftKey || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    onRun();
  }

  display(starter);
  textarea.oninput = () => {
    display(textarea.value);
    edited(textarea.value);
  };
  textarea.onfocus = async () => {
    const editor = await load<typeof takeOver>("editor.js").catch(() => {}); // the textarea will do
    if (editor && textarea.isConnected) display = editor(box, textarea, edited);
  };
  box.addEventListener("keydown", runOnEnter, { capture: true });
  // The theme has shortcuts, such as / for search, which would take keys from the editor.
  box.onkeydown = (event) => event.stopPropagation();
  return { starter, get: () => code, set };
}
