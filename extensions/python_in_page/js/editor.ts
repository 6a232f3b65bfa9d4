// CodeMirror, set up for Python. Tab indents; CodeMirror lets it move on after an Escape.

import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import * as language from "@codemirror/language";
import { EditorState } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tagHighlighter, tags } from "@lezer/highlight";
import { hanging } from "./dom";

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
  const hang = (text: string) => Decoration.line({ attributes: { style: hanging(text) } });
  return Decoration.set(lines.map(({ from, text }) => hang(text).range(from)));
});

/** Take the place of `area`, with its text, selection and focus. The result replaces the text. */
export function takeOver(box: Element, area: HTMLTextAreaElement, onEdit: (code: string) => void) {
  const hadFocus = document.activeElement === area;
  const extensions = [
    pythonLanguage,
    language.syntaxHighlighting(colours),
    language.indentUnit.of("    "),
    language.indentOnInput(),
    language.bracketMatching(),
    lineNumbers(),
    history(),
    keymap.of([...defaultKeymap, ...historyKeymap, indentWithTab]),
    EditorView.lineWrapping,
    hangingLines,
    EditorView.contentAttributes.of({
      "aria-label": area.getAttribute("aria-label") ?? "",
      "aria-describedby": area.getAttribute("aria-describedby") ?? "",
      tabindex: "0",
    }),
    EditorView.updateListener.of(({ docChanged, state }) => docChanged && onEdit(`${state.doc}`)),
  ];
  const selection = { anchor: area.selectionStart, head: area.selectionEnd };
  const view = new EditorView({ parent: box, doc: area.value, selection, extensions });
  if (hadFocus) view.focus(); // before the textarea goes, so that a phone keeps its keyboard up
  for (const child of [...box.children]) if (child !== view.dom) child.remove();
  // With a new history, or Ctrl+Z would take back what another tab typed.
  return (doc: string) => view.setState(EditorState.create({ doc, extensions }));
}

(document.currentScript as HTMLScriptElement).exports = takeOver;
