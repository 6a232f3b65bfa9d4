// CodeMirror, set up for Python. Tab indents; CodeMirror lets it move on after an Escape.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";
import { hanging } from "./dom.mjs";

// Pygments' class names, so that the theme colours this code as it does the rest, light or dark.
const colours = tagHighlighter([
  { tag: tags.keyword, class: "k" },
  { tag: [tags.bool, tags.null], class: "kc" },
  { tag: tags.comment, class: "c1" },
  { tag: tags.string, class: "s2" },
  { tag: tags.number, class: "mi" },
  { tag: tags.operator, class: "o" },
  { tag: tags.function(tags.definition(tags.variableName)), class: "nf" },
]);

const hangingLines = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const lines = Array.from({ length: doc.lines }, (_, i) => doc.line(i + 1));
  const hang = (/** @type {string} */ text) =>
    Decoration.line({ attributes: { style: hanging(text) } });
  return Decoration.set(lines.map(({ from, text }) => hang(text).range(from)));
});

/**
 * Take the place of `textarea`, with its text, its selection and its focus.
 * @param {HTMLElement} box
 * @param {HTMLTextAreaElement} textarea
 * @param {(code: string) => void} onChange
 * @returns {(code: string) => void} Replaces the text.
 */
export function takeOver(box, textarea, onChange) {
  const hadFocus = document.activeElement === textarea;
  const extensions = [
    pythonLanguage,
    syntaxHighlighting(colours),
    indentUnit.of("    "),
    indentOnInput(),
    bracketMatching(),
    lineNumbers(),
    history(),
    keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
    EditorView.lineWrapping,
    hangingLines,
    EditorView.contentAttributes.of({
      "aria-label": textarea.getAttribute("aria-label") ?? "",
      "aria-describedby": textarea.getAttribute("aria-describedby") ?? "",
      tabindex: "0",
    }),
    EditorView.updateListener.of((update) => {
      if (update.docChanged) onChange(update.state.doc.toString());
    }),
  ];
  const selection = { anchor: textarea.selectionStart, head: textarea.selectionEnd };
  const view = new EditorView({ parent: box, doc: textarea.value, selection, extensions });
  if (hadFocus) view.focus(); // before the textarea goes, so that a phone keeps its keyboard up
  for (const child of [...box.children]) if (child !== view.dom) child.remove();
  // With a new history, or Ctrl+Z would take back what another tab typed.
  return (doc) => view.setState(EditorState.create({ doc, extensions }));
}

/** @type {HTMLScriptElement} */ (document.currentScript).exports = takeOver;
