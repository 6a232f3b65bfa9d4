// Under an answer: whether it is being kept, and the versions that it replaced, to bring back.

import * as answers from "./answers.mjs";
import { element, linesOf } from "./dom.mjs";
import * as storage from "./storage.mjs";

/**
 * @param {HTMLElement} parent
 * @param {string} key
 * @param {(version: import("./answers.mjs").Version) => void} restore
 */
export function mountEarlier(parent, key, restore) {
  const [warning, summary, list] = ["p", "summary", "ol"].map((tag) => element(tag));
  const details = element("details", summary, list);
  Object.assign(warning, { className: "python-unsaved", ariaLive: "polite" });
  details.className = "python-earlier";
  parent.append(warning, details);
  let shown = "";
  storage.watch(() => {
    warning.textContent = storage.isKeeping(key) ? "" : storage.NOT_KEPT;
    const versions = answers.earlier(key);
    if (shown === JSON.stringify(versions)) return;
    shown = JSON.stringify(versions);
    const items = versions.map((version) => {
      const bring = element("button", "Restore");
      bring.onclick = () => restore(version);
      const files = Object.keys(version.run?.files ?? {}).map((name) => `with ${name}`);
      const note = element("span", [...(version.passed ? ["passed"] : []), ...files].join(", "));
      return element("li", element("pre", ...linesOf(version.code)), element("div", bring, note));
    });
    details.hidden = !versions.length;
    summary.textContent = `Earlier versions (${versions.length})`;
    list.replaceChildren(...items);
  });
}
