// A box for an answer in words. It is kept as code is, and never checked.

import * as answers from "./answers.mjs";
import { element, part } from "./dom.mjs";
import { mountEarlier } from "./earlier.mjs";
import * as storage from "./storage.mjs";

/** @param {HTMLElement} details */
export function mountWritten(details) {
  const key = `written/${details.dataset.written}`;
  const textarea = /** @type {HTMLTextAreaElement} */ (element("textarea"));
  /** @type {string | null} */
  let known = null;
  textarea.ariaLabel = part(details, "summary").textContent;
  textarea.placeholder = "Plain text. It is saved with your other answers, for a person to read.";
  textarea.oninput = () => {
    answers.edit(key, textarea.value || null, known);
    storage.announce();
  };
  details.append(textarea);
  mountEarlier(details, key, (version) => {
    textarea.focus();
    answers.replace(key, version);
    storage.announce();
  });
  storage.watch(() => {
    const text = answers.get(key)?.code ?? null;
    if (text && !known) details.setAttribute("open", "");
    known = text;
    if (textarea.value !== (text ?? "")) textarea.value = text ?? "";
  });
  details.hidden = false;
}
