/** Fold the square: one slider folds the paper, cuts it and opens it. */

import { assign, box, html } from "../../view/dom.mjs";
import { Frame } from "../../view/frame.mjs";
import { key } from "../../view/marks.mjs";
import { player } from "../../view/player.mjs";
import { slider } from "../../view/slider.mjs";
import { axes, plane } from "../../view/square.mjs";
import styles from "./fold-the-square.css" with { type: "text" };
import { paper } from "./paper.mjs";
import { foldAndCut, openOut } from "./stories.mjs";

const TICKS = 1000; // of the player's clock, to a stage
const PACE = { stepsPerSecond: TICKS / 3, speedUpPerStep: 0 };

/** @param {Context} context */
export function render(context) {
  /** @type {Frame<{progress: number}, {train: Points | null, folds: number}>} */
  const frame = new Frame(context, "Fold the square", styles);
  const { train, folds } = frame.given;
  const story = train ? foldAndCut(train) : openOut(folds);
  const last = story.stages.length - 1;

  const sheet = paper();
  const [before, after] = [axes(), axes(["|x₁ + x₂|", "|x₁ − x₂|"], [0, 2])];
  const plot = plane("The square as a sheet of paper", [before, after, sheet.element]);
  const stages = story.stages.map(([name, finding]) =>
    html("li", {}, html("b", {}, name), html("span", {}, finding)),
  );
  const list = html("ol", {}, ...stages);
  const where = () => ({ step: frame.state.progress * TICKS, began: 0, last: last * TICKS });
  const play = player(where, (step) => frame.update({ progress: step / TICKS }), list, PACE);
  const range = { min: 0, max: last, step: 0.02, scrubs: true };
  const fold = slider(train ? "Fold" : "Open", range, (progress) => {
    play.pause();
    frame.update({ progress });
  });

  const layout = [
    html("p", { class: "question" }, story.question),
    box("on-left", plot.element, ...(train ? [key({ ringed: false })] : [])),
    box("buttons", play.element, fold.element),
    list,
  ];
  /** @param {typeof frame.state} state */
  function draw({ progress }) {
    const pose = story.pose(progress);
    sheet.show(pose);
    assign(plot.element, { style: `--tint: ${pose.tint.toFixed(1)}%` });
    assign(before, { opacity: Math.max(1 - 2 * pose.turned, 0) });
    assign(after, { opacity: Math.max(2 * pose.turned - 1, 0) });
    const [now, reached] = [Math.ceil(progress - 0.1), Math.floor(progress + 0.2)];
    for (const [i, stage] of stages.entries()) {
      assign(stage, { "aria-current": `${i === now}`, class: i <= reached ? "reached" : "" });
    }
    fold.show(progress, story.stages[now].slice(0, now > reached ? 1 : 2).join(". "));
  }
  return frame.show(layout, draw, play.pause);
}
