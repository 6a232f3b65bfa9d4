// Under an answer: whether it is being kept, and the versions that it replaced, to bring back.

import { earlier, type Version } from "./answers";
import { html, linesOf } from "./dom";
import * as storage from "./storage";

export function mountEarlier(parent: Element, key: string, restore: (version: Version) => void) {
  const warning = html("p", { class: "python-warning", "aria-live": "polite" });
  const details = html("details", { class: "python-earlier" });
  parent.append(warning, details);
  let shown = "";
  storage.watch(() => {
    warning.textContent = storage.isKeeping(key) ? "" : storage.NOT_KEPT;
    const versions = earlier(key);
    if (shown === JSON.stringify(versions)) return;
    shown = JSON.stringify(versions);
    details.hidden = !versions.length;
    details.replaceChildren(html("summary", {}, `Earlier versions (${versions.length})`));
    for (const version of versions) {
      const bring = html("button", {}, "Restore");
      bring.onclick = () => restore(version);
      const files = Object.keys(version.run?.files ?? {}).map((name) => `with ${name}`);
      const note = html("small", {}, [...(version.passed ? ["passed"] : []), ...files].join(", "));
      details.append(html("pre", {}, ...linesOf(version.code)));
      details.append(html("div", { class: "python-buttons" }, bring, note));
    }
  });
}
