/** The share solved in each of the last few surveys, with its interval, on a common scale. */

import { assign, box, html, write } from "../../view/dom.mjs";
import { fixed } from "../../view/numbers.mjs";
import { applies, NAMES, SETTINGS } from "./settings.mjs";

/** @typedef {import("./survey.mjs").Survey} Survey */

const COMPARED = [...NAMES.filter((name) => name !== "seed"), /** @type {const} */ ("points")];

/**
 * Names a survey by what sets it apart from `all`. What parts it from the one most like it comes
 * first, since a long name is cut short. @param {Survey} survey @param {Settings[]} all
 */
function describe({ settings, pointSet }, all) {
  /** @param {Settings} other */
  const differences = (other) =>
    COMPARED.filter((name) => applies(name, settings) && applies(name, other)).filter(
      (name) => `${settings[name]}` !== `${other[name]}`,
    );
  const nearestFirst = all.map(differences).sort((one, other) => one.length - other.length);
  const apart = new Set(nearestFirst.flat());
  if (apart.size === 0) apart.add("data").add("width");
  if (settings.data === "own") apart.add("points");
  const parts = [...apart].map((name) => {
    if (name === "points") return `set ${pointSet} (${settings.points.length} points)`;
    const { label, words } = SETTINGS[name];
    return `${name === "data" ? "" : label.toLowerCase()} ${words(settings[name])}`.trim();
  });
  return parts.join(", ");
}

/** @param {Survey} survey @param {(survey: Survey) => void} choose */
function row(survey, choose) {
  const [name, share, more] = ["which", "share", "more"].map((part) =>
    html("span", { class: part }),
  );
  const [span, dot] = ["span", "dot"].map((part) => html("span", { class: part }));
  const scale = html("span", { class: "scale" }, span, dot);
  const element = html("button", { type: "button", class: "finding" }, name, share, more, scale);
  element.addEventListener("click", () => choose(survey));
  return {
    element,
    /** @param {string} description @param {boolean} chosen */
    show(description, chosen) {
      const { done, solved, diverged, interval, meanAccuracy } = survey.tally();
      const [low, high] = interval;
      const details = [
        `interval ${fixed(low, 2)} to ${fixed(high, 2)}`,
        ...(done > diverged ? [`mean accuracy ${fixed(meanAccuracy, 2)}`] : []),
        ...(diverged ? [`${diverged} diverged`] : []),
      ];
      write(name, description);
      assign(name, { title: description });
      write(share, done ? `${solved} of ${done} solved` : "starting");
      write(more, done ? details.join(", ") : "");
      assign(span, { style: `left: ${100 * low}%; right: ${100 - 100 * high}%` });
      assign(dot, { style: done ? `left: ${(100 * solved) / done}%` : "display: none" });
      assign(element, { "aria-pressed": `${chosen}` });
    },
  };
}

/** @param {(survey: Survey) => void} choose */
export function comparison(choose) {
  /** @type {WeakMap<Survey, ReturnType<typeof row>>} */
  const rows = new WeakMap();
  const list = html("div", { class: "findings", role: "status" });
  const ticks = ["0", "share solved", "1"].map((text) => html("span", {}, text));
  const element = box("comparison", list, box("ticks", ...ticks));
  return {
    element,
    /** @param {Survey[]} surveys @param {Survey | undefined} chosen */
    show(surveys, chosen) {
      const all = surveys.map((survey) => survey.settings);
      const elements = surveys.map((survey) => {
        const shown = rows.get(survey) ?? row(survey, choose);
        rows.set(survey, shown);
        shown.show(describe(survey, all), survey === chosen);
        return shown.element;
      });
      if (elements.some((one, i) => list.children[i] !== one)) list.replaceChildren(...elements);
      list.ariaBusy = `${surveys.some((survey) => survey.running)}`;
      element.hidden = surveys.length === 0;
    },
  };
}
