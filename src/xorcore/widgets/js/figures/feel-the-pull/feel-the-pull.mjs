/** Feel the pull: drop small units round the circle, and watch them train. */

import { sampleGrid } from "../../maths/grid.mjs";
import { countCorrect, predict, withoutRounding } from "../../maths/metrics.mjs";
import { logit, sigmoid } from "../../maths/network.mjs";
import { lastStep, progressOf, Run } from "../../maths/run.mjs";
import { button, hint } from "../../view/controls.mjs";
import { assign, box, html, svg, write } from "../../view/dom.mjs";
import { Frame } from "../../view/frame.mjs";
import { onPress } from "../../view/handle.mjs";
import { marker } from "../../view/marks.mjs";
import { grouped } from "../../view/numbers.mjs";
import { player } from "../../view/player.mjs";
import { slider } from "../../view/slider.mjs";
import { axes, contour, plane, toSvg } from "../../view/square.mjs";
import styles from "./feel-the-pull.css" with { type: "text" };
import { angleOf, heading, pullPictures } from "./pull.mjs";

const [SMALL, MOST_UNITS, SOLVED] = [0.1, 12, 0.95];
const CROWDED = [15, 35, 70, 200]; // all in the two blue petals
const PACE = { stepsPerSecond: 5, speedUpPerStep: 0.7 };
const EMPTY = { vectors: [], v: [], c: 0 };

/** @param {number} share The share of cases that are right. @param {number} pull As a share of the first. */
function ending(share, pull) {
  if (share >= SOLVED) return "Solved. The error is used up, and the petals with it.";
  const cause = pull > 0.05 ? "Petals remain, but each unit" : "Each unit";
  return `Stuck. ${cause} sits where the pull is zero, and no turn helps it. Drop a small one.`;
}

/** @param {Context} context */
export function render(context) {
  /** @type {Frame<{drops: Drag[], step: number}, {train: Points, recipe: Recipe}>} */
  const frame = new Frame(context, "Feel the pull", styles);
  const { train, recipe } = frame.given;
  const { X, y } = train;
  /** @type {Run | undefined} */
  let run;

  const firstErrors = y.map((label) => label - 0.5);
  const pull = pullPictures(X, firstErrors);
  const cases = [0, 1].map((label) => svg("path", { class: `faint label-${label}` }));
  const edge = svg("path", { class: "event" });
  const layers = [axes(), ...cases, edge, ...pull.layers];
  const plot = plane("The petals of the pull, the units, and each point's error", layers);
  const [score, news] = [html("b"), html("span")];
  const status = html("p", { class: "status", role: "status" }, score, " ", news);

  const where = () => progressOf(frame.state.step, frame.state.drops, recipe);
  const play = player(where, (step) => frame.update({ step }), status, PACE);
  /** Adds units at the step on show, in place of any that came later. @param {number[]} angles */
  function drop(...angles) {
    const { step } = frame.state;
    const drops = frame.state.drops.filter((earlier) => earlier.step <= step);
    for (const at of angles) drops.push({ step, unit: drops.length, to: heading(at, SMALL) });
    if (drops.length > MOST_UNITS) return write(news, `There is room for ${MOST_UNITS} units.`);
    frame.update({ drops });
    play.play();
  }
  /** @param {number[]} angles */
  function startWith(angles) {
    play.pause();
    frame.update({ drops: [], step: 0 });
    if (angles.length) drop(...angles);
  }
  for (let degrees = 0; degrees < 360; degrees += 30) {
    const [slot, [x1, x2]] = [button("+", () => drop(degrees), "slot"), heading(degrees, 0.96)];
    const style = `left: ${50 + 50 * x1}%; top: ${50 - 50 * x2}%`;
    assign(slot, { "aria-label": `Drop a unit at ${degrees}°`, style });
    plot.field.append(slot);
  }
  onPress(plot.field, (place) => drop(angleOf(place)));
  const scrub = slider("Step", { min: 0, max: recipe.steps, step: 1, scrubs: true }, (step) => {
    play.pause();
    if (frame.state.drops.length) frame.update({ step });
    else scrub.show(0, "0");
  });

  /** @param {Drag[]} drops @param {number} step @returns {Network} */
  function networkAt(drops, step) {
    if (drops.length === 0) return EMPTY;
    const [{ to }, ...later] = drops;
    if (`${run?.start.vectors}` !== `${to}`) run = undefined;
    run ??= new Run({ vectors: [to], v: [0], c: 0 }, train, recipe.rate);
    run.follow(later);
    run.trainTo(step, () => false);
    return run.networkAt(step);
  }

  const presets = [
    button("Four at random", () => startWith(CROWDED.map(() => 360 * Math.random()))),
    button("Four in the blue", () => startWith(CROWDED)),
    button("Reset", () => startWith([])),
  ];
  const layout = [
    html("p", { class: "question" }, "Where does a small unit go?"),
    box("buttons", ...presets),
    box("on-left", plot.element, hint("A point shrinks with its error. Dashed: boundary.")),
    pull.chart,
    status,
    box("buttons", play.element, scrub.element),
  ];
  /** @param {typeof frame.state} state */
  function draw({ drops, step }) {
    const [network, last] = [networkAt(drops, step), lastStep(drops, recipe)];
    const logits = X.map((x) => logit(network, x));
    const errors = logits.map((z, i) => y[i] - sigmoid(z));
    const strongest = pull.show(network, errors);
    const shapes = X.map((x, i) => marker(toSvg(x), y[i], 0.35 + 1.1 * Math.abs(errors[i])));
    for (const [label, path] of cases.entries()) {
      assign(path, { d: shapes.filter((_, i) => y[i] === label).join("") });
    }
    assign(edge, { d: contour(sampleGrid((x) => withoutRounding(logit(network, x)), 49)) });
    const correct = countCorrect(predict(logits), y);
    write(score, drops.length ? `${correct} of ${y.length} right.` : "");
    const meanwhile = drops.length
      ? ""
      : "Press + to drop a small unit. It takes its petal's colour.";
    write(news, step === last ? ending(correct / y.length, strongest) : meanwhile);
    play.element.disabled = drops.length === 0;
    scrub.show(step, grouped(step), last);
  }
  return frame.show(layout, draw, play.pause);
}
