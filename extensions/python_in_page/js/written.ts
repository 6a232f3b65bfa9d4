// A box for an answer in words. It is kept as code is, and never checked.

import * as answers from "./answers";
import { html, part } from "./dom";
import { mountEarlier } from "./earlier";
import * as storage from "./storage";

export function mountWritten(details: HTMLDetailsElement) {
  const [key, textarea] = [`written/${details.dataset.written}`, html("textarea")];
  let known: string | null = null;
  textarea.ariaLabel = part(details, "summary").textContent;
  textarea.placeholder = "Plain text. It is saved with your other answers, for a person to read.";
  textarea.oninput = () => answers.edit(key, textarea.value || null, known);
  details.append(textarea);
  mountEarlier(details, key, (version) => {
    textarea.focus();
    answers.replace(key, version);
    storage.announce();
  });
  storage.watch(() => {
    const text = answers.get(key)?.code ?? null;
    details.open ||= !!text && !known;
    known = text;
    if (textarea.value !== (text ?? "")) textarea.value = text ?? "";
  });
  details.hidden = false;
}
