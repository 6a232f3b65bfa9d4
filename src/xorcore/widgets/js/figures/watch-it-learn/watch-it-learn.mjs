/** Watch it learn: play, scrub and interfere with a run that trains in the page. */

import { countCorrect, predict } from "../../maths/metrics.mjs";
import { deadUnits, logit } from "../../maths/network.mjs";
import { lastStep, progressOf, Run, withDrag } from "../../maths/run.mjs";
import { button, choices, hint, result, results } from "../../view/controls.mjs";
import { assign, box, html, write } from "../../view/dom.mjs";
import { Frame } from "../../view/frame.mjs";
import { circle, key, keyEntry } from "../../view/marks.mjs";
import { grouped } from "../../view/numbers.mjs";
import { player } from "../../view/player.mjs";
import { sharing } from "../../view/sharing.mjs";
import { slider } from "../../view/slider.mjs";
import { square } from "../../view/square.mjs";
import { pythonFor } from "./code.mjs";
import { learningCurve } from "./curve.mjs";
import { runLinks } from "./link.mjs";
import { vectors } from "./vectors.mjs";
import styles from "./watch-it-learn.css" with { type: "text" };

const SOLVED = 0.95;
const SLICE_MS = 8; // longer training is cut into slices, so that the controls keep answering

function keyToRun() {
  return key(
    { byPrediction: true },
    keyEntry(circle([0, 0], 5.5), "vote for-0", "output weight < 0"),
    keyEntry("M-5,-5h10v10h-10z", "vote for-1", "output weight > 0"),
  );
}

/** @param {(string | undefined)[]} outcomes */
function tally(outcomes) {
  const count = (/** @type {string} */ kind) => outcomes.filter((seen) => seen === kind).length;
  return `Run to the end: ${count("solved")} solved ✓, ${count("stuck")} stuck ✗`;
}

/** @param {Context} context */
export function render(context) {
  /** @type {Frame<RunState, RunGiven>} */
  const frame = new Frame(context, "Watch it learn", styles);
  const { given } = frame;
  const { train, start, starts, recipe } = given;
  const seeds = starts[start.width].map((_, i) => i + 1);
  const widths = Object.keys(starts).map(Number);

  /** @type {Map<string, string>} How each run ended when it was left alone, by width and seed. */
  const outcomes = new Map();
  /** @type {Run | undefined} */
  let run;
  let draws = 0;

  const plot = square(train, "The training points coloured by prediction, and the vectors");
  const curve = learningCurve();
  const accuracy = result("Training accuracy");
  const loss = result("Training loss");
  const deadCount = result("Dead units", 0);
  const readings = results(accuracy, loss, deadCount);
  const seen = html("p", { class: "hint tally" });
  const python = sharing(frame.followLink(runLinks(given)), !context.site?.hall);

  const where = () => progressOf(frame.state.step, frame.state.drags, recipe);
  const play = player(where, (step) => frame.update({ step }), readings);
  /** @param {Partial<RunState>} changes */
  function interrupt(changes) {
    play.pause();
    frame.update(changes);
  }
  /** Stays at the same step, so that a reader can compare endings. @param {Partial<RunState>} changes */
  function switchRun(changes) {
    interrupt({ ...changes, step: Math.min(frame.state.step, recipe.steps), drags: [] });
  }
  const arrows = vectors(plot, (unit, to) => {
    const { step, drags } = frame.state;
    interrupt({ drags: withDrag(drags, { step, unit, to }) });
  });
  const seedChoice = choices("Seed", seeds, (seed) => switchRun({ seed }));
  const widthChoice = choices("Width", widths, (width) => switchRun({ width }));
  const scrub = slider("Step", { min: 0, max: recipe.steps, step: 1, scrubs: true }, (step) =>
    interrupt({ step }),
  );
  const stepOnce = button("One step", () => {
    const { step, drags } = frame.state;
    interrupt({ step: Math.min(step + 1, lastStep(drags, recipe)) });
  });
  const reset = button("Reset", () => interrupt({ step: 0, drags: [] }));

  /** The run, or null if one slice of training did not reach the step. @param {RunState} state */
  function trainTowards({ seed, width, step, drags }) {
    const first = starts[width][seed - 1];
    if (run?.start !== first) run = new Run(first, train, recipe.rate);
    run.follow(drags);
    const deadline = performance.now() + SLICE_MS;
    return run.trainTo(step, () => performance.now() > deadline) ? run : null;
  }

  /** @param {Run} trained @param {RunState} state */
  function drawRun(trained, { seed, width, step, drags }) {
    const [network, losses] = [trained.networkAt(step), trained.losses()];
    const last = lastStep(drags, recipe);
    const predicted = predict(train.X.map((x) => logit(network, x)));
    const dead = deadUnits(network, train.X);
    plot.showLogit((x) => logit(network, x));
    plot.showCases(predicted, predicted);
    arrows.show(network, dead);
    curve.show(losses, step, last, drags);

    const [correct, total] = [countCorrect(predicted, train.y), train.y.length];
    const outcome = correct / total >= SOLVED ? "solved" : "stuck";
    if (step === last && drags.length === 0) outcomes.set(`${width} ${seed}`, outcome);
    const marked = dead.flatMap((isDead, unit) => (isDead ? [unit + 1] : []));
    accuracy.show(correct / total, `${correct} of ${total}${step === last ? `: ${outcome}` : ""}`);
    loss.show(losses[step], `at step ${grouped(step)}`);
    deadCount.show(marked.length, marked.length ? "drawn dashed" : "");
  }

  /** @param {RunState} state */
  function draw(state) {
    const { seed, width, step, drags } = state;
    const trained = trainTowards(state);
    const thisDraw = ++draws;
    const trainOn = () => setTimeout(() => draws === thisDraw && draw(state));
    if (trained) drawRun(trained, state);
    else if (frame.figure.ariaBusy === "true") trainOn();
    else requestAnimationFrame(trainOn); // first let the browser paint the changed control
    assign(frame.figure, { "aria-busy": `${!trained}` });

    const outcomeOf = (/** @type {number} */ other) => outcomes.get(`${width} ${other}`);
    seedChoice.show(seed, outcomeOf);
    widthChoice.show(width);
    write(seen, tally(seeds.map(outcomeOf)));
    scrub.show(step, grouped(step), lastStep(drags, recipe));
    python.show(pythonFor(state, given));
  }

  const layout = [
    box(
      "stack runs",
      ...(widths.length > 1 ? [widthChoice.element] : []),
      seedChoice.element,
      seen,
    ),
    box("buttons", play.element, stepOnce, reset, scrub.element),
    box("stage", plot.element, readings),
    curve.element,
    keyToRun(),
    hint(
      "Drag a numbered vector at any step, then press Play to train on from there. " +
        "Lengths are compressed to fit, and vectors that coincide are spaced along their line.",
    ),
    python.element,
  ];
  return frame.show(layout, draw, () => {
    play.pause();
    outcomes.clear();
    draws++; // abandons any training under way
  });
}
