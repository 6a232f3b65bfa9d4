// The front page's list of exercises, and the guide's form that makes a link to some of them.

import * as answers from "./answers";
import { recordState, tasks, wasSet } from "./book";
import { copy, listed, part, say } from "./dom";
import * as storage from "./storage";

export function mountProgress(list: HTMLElement) {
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
      part(item, "small").textContent = item.dataset.state = progressOf(number);
    }
    const done = list.querySelectorAll("li[data-state^=done]:not([hidden])").length;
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

function progressOf(number: string) {
  const answer = answers.get(tasks[number]);
  if (number === "investigation") {
    const report = answers.get("written/report");
    if (recordState() === "current") return report ? "done" : "done, but no report is here";
    return answer || report || answers.get("written/prediction") ? "begun" : "";
  }
  const isDone = tasks[number].startsWith("written/") ? answer?.code.trim() : answer?.passed;
  return isDone ? "done" : answer ? "begun" : "";
}

export function mountForm(form: HTMLElement) {
  const links = [...form.querySelectorAll("a")];
  function show() {
    const set = [...form.querySelectorAll("input")].filter((box) => box.checked);
    for (const link of links) {
      (link.parentElement as HTMLElement).hidden = !set.length;
      link.href = `${link.dataset.page}?set=${set.map((box) => box.value)}`;
      link.textContent = link.href;
    }
    const local = "These lead to your own disk. For a class, make them on the published site.";
    say(form, !set.length ? "Tick what you set." : location.protocol === "file:" ? local : "");
  }
  for (const link of links) {
    link.nextElementSibling?.addEventListener("click", () => {
      getSelection()?.selectAllChildren(link);
      say(form, copy(link.href) ? "Copied." : "The link is selected, for you to copy.");
    });
  }
  form.onchange = show;
  addEventListener("pageshow", () => setTimeout(show)); // Back puts the ticks back, unannounced
}
