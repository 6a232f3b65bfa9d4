/** "Run 100 seeds": the button, the last few results, and the gallery of the chosen one. */

import { button, hint } from "../../view/controls.mjs";
import { box, write } from "../../view/dom.mjs";
import { comparison } from "./comparison.mjs";
import { gallery } from "./gallery.mjs";
import { passMark } from "./judge.mjs";
import { fingerprint } from "./settings.mjs";
import { SEEDS, Survey } from "./survey.mjs";

const KEPT = 4;
const REDRAW_MS = 100;

/** @param {Settings} settings */
function meaning(settings) {
  const mark = passMark(settings);
  const solved = mark === 1 ? "every case is right" : `the true accuracy is at least ${mark}`;
  const alike = settings.width
    ? ""
    : " Without hidden units, every seed starts at zero and ends alike.";
  return `A seed is solved if ${solved}.${alike}`;
}

/**
 * @param {() => Settings} current @param {(settings: Settings, outcome: Outcome) => void} replay
 * @param {import("./memory.mjs").Memory} memory
 */
export function manySeeds(current, replay, memory) {
  let surveys = (memory.recall("rows") ?? []).map(
    (row) => new Survey(row.settings, row.pointSet, row.outcomes),
  );
  let chosen = surveys.at(-1);
  let timer = 0;
  /** The rows as they were when the run under way began. */
  let before = surveys;

  const running = () => surveys.find((survey) => survey.running);
  const start = button(
    "",
    ({ detail: clicks }) => {
      if (clicks > 1) return; // a double click would stop what it began
      if (running()) stop();
      else begin();
    },
    "primary survey",
  );
  const clear = button("Clear", () => {
    running()?.stop();
    [surveys, before, chosen] = [[], [], undefined];
    start.focus();
    cover(false);
    finish();
  });
  clear.ariaLabel = "Clear the rows";
  const [note, advice] = [hint(""), hint("")];
  const maps = gallery((outcome) => chosen && replay(chosen.settings, outcome));
  const findings = comparison((survey) => {
    chosen = survey;
    draw();
  });

  /** @param {Settings} settings */
  const isCurrent = (settings) => fingerprint(settings, "seed") === fingerprint(current(), "seed");

  /** The number of these points' set, which is new unless a row has them already. */
  function pointSet() {
    const own = surveys.filter(({ settings }) => settings.data === "own");
    const same = own.find(({ settings }) => `${settings.points}` === `${current().points}`);
    return same?.pointSet ?? 1 + Math.max(0, ...own.map((survey) => survey.pointSet));
  }

  function begin() {
    [before, chosen] = [surveys, new Survey(current(), pointSet())];
    cover(false);
    surveys = [...surveys.filter((old) => !isCurrent(old.settings)), chosen].slice(-KEPT);
    chosen.run(() => {
      if (running()) timer ||= setTimeout(draw, REDRAW_MS);
      else finish();
    });
    draw();
  }

  function stop() {
    running()?.stop();
    finish();
  }

  function finish() {
    // A run that was stopped may not push out a row that has more seeds.
    const done = surveys.at(-1)?.outcomes.size ?? 0;
    const lost = before.some((old) => !surveys.includes(old) && old.outcomes.size > done);
    if (lost || done === 0) surveys = before;
    before = surveys;
    if (chosen && !surveys.includes(chosen) && !chosen.failed) chosen = surveys.at(-1);
    memory.keep(
      "rows",
      surveys.map((survey) => survey.toRow()),
    );
    draw();
  }

  function draw() {
    clearTimeout(timer);
    timer = 0;
    write(start, running() ? "Stop" : `Run ${SEEDS} seeds`);
    write(note, meaning(chosen?.settings ?? current()));
    write(advice, adviceNow());
    clear.hidden = surveys.length === 0;
    findings.show(surveys, chosen);
    showMaps();
  }

  function adviceNow() {
    if (!chosen) return "";
    if (chosen.failed) return "This browser could not train in the background. Reload the page.";
    const next = isCurrent(chosen.settings) ? "Change a setting" : "Run again";
    return `Press a map to replay it; ✗ is unsolved. ${next} to compare.`;
  }

  function showMaps() {
    maps.show(chosen, chosen && isCurrent(chosen.settings) ? current().seed : null);
  }

  const uncover = button("Show the earlier rows", () => cover(false), "uncover");
  const heading = box("heading", start, note, clear);
  const element = box("stack seeds", heading, uncover, maps.element, advice, findings.element);
  /** @param {boolean} covered */
  function cover(covered) {
    element.classList.toggle("covered", covered && surveys.length > 0);
  }
  return {
    element,
    cover,
    draw,
    stop,
  };
}
