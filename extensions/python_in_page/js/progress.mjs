// The front page's list of exercises, and the guide's form that makes a link to some of them.

import * as answers from "./answers.mjs";
import { recordState, tasks, wasSet } from "./book.mjs";
import { listed, part, say } from "./dom.mjs";
import * as storage from "./storage.mjs";

/** @param {HTMLElement} list */
export function mountProgress(list) {
  const linked = new URLSearchParams(location.search).get("set")?.match(/\w+(\.\w+)?/g);
  if (linked) {
    storage.set(answers.SET, [...new Set(linked)]);
    if (!location.hash) list.parentElement?.scrollIntoView({ behavior: "instant" });
  }
  part(list, "button").onclick = () => {
    history.replaceState(null, "", location.pathname + location.hash);
    storage.set(answers.SET, null);
    storage.announce();
  };
  storage.watch(() => {
    const set = wasSet();
    for (const item of list.querySelectorAll("li")) {
      const { number = "" } = item.dataset;
      item.hidden = set.length ? !set.includes(number) : !tasks[number].startsWith("answers/");
      const [state, note] = progressOf(number);
      item.dataset.state = state;
      part(item, "span").textContent = state + note;
    }
    const done = list.querySelectorAll("li[data-state=done]:not([hidden])").length;
    const total = list.querySelectorAll("li:not([hidden])").length;
    const share = `${done} of the ${total} ${set.length ? "that were set" : "coding exercises"}`;
    const unknown = set.filter((number) => !Object.hasOwn(tasks, number));
    const lacks = unknown.length ? ` This copy of the book has no ${listed(unknown)}.` : "";
    part(list, "p").textContent = storage.isOnlyThisPage
      ? `This list knows only of answers that you load here, which do ${share}.${lacks}`
      : `You have done ${share}.${lacks}`;
    part(list, "button").hidden = !set.length;
  });
}

/** @param {string} number */
function progressOf(number) {
  const answer = answers.get(tasks[number]);
  if (number === "investigation") {
    const report = answers.get("written/report");
    if (recordState() === "current") return ["done", report ? "" : ", but no report is here"];
    return [answer || report || answers.get("written/prediction") ? "begun" : "", ""];
  }
  const isDone = tasks[number].startsWith("written/") ? answer?.code.trim() : answer?.passed;
  return [isDone ? "done" : answer ? "begun" : "", ""];
}

/** @param {HTMLElement} form */
export function mountForm(form) {
  const links = [...form.querySelectorAll("a")];
  function show() {
    const set = [...form.querySelectorAll("input")].filter((box) => box.checked);
    for (const link of links) {
      /** @type {HTMLElement} */ (link.parentElement).hidden = !set.length;
      if (!set.length) continue;
      link.href = `${link.dataset.page}?set=${set.map((box) => box.value)}`;
      link.textContent = link.href;
    }
    const local =
      "These links lead to your own disk. For a class, make them on the published site.";
    say(form, !set.length ? "Tick what you set." : location.protocol === "file:" ? local : "");
  }
  for (const link of links) {
    /** @type {HTMLElement} */ (link.nextElementSibling).onclick = async () => {
      getSelection()?.selectAllChildren(link);
      try {
        await navigator.clipboard.writeText(link.href);
        say(form, "Copied.");
      } catch {
        say(form, "The link is selected, for you to copy.");
      }
    };
  }
  form.onchange = show;
  addEventListener("pageshow", () => setTimeout(show)); // Back puts the ticks back, unannounced
}
