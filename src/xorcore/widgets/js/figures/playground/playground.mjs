/** The playground: choose the data, the model and the training, then watch one seed or count 100. */

import { button, choices } from "../../view/controls.mjs";
import { assign, box, html, write } from "../../view/dom.mjs";
import { Frame } from "../../view/frame.mjs";
import { key } from "../../view/marks.mjs";
import { grouped } from "../../view/numbers.mjs";
import { player } from "../../view/player.mjs";
import { sharing } from "../../view/sharing.mjs";
import { slider } from "../../view/slider.mjs";
import { pythonFor } from "./code.mjs";
import { playgroundLinks } from "./link.mjs";
import { manySeeds } from "./many-seeds.mjs";
import { Memory, settingsOf } from "./memory.mjs";
import { ownPoints } from "./own-points.mjs";
import { panel } from "./panel.mjs";
import styles from "./playground.css" with { type: "text" };
import { runView } from "./run-view.mjs";
import { applies, fingerprint } from "./settings.mjs";
import { Trainer } from "./trainer.mjs";
import { caveatFor, warningFor } from "./warnings.mjs";

const PROGRESS_MS = 150; // how often to redraw a run that is still on its way to the step asked for

/** @param {Context} context */
export function render(context) {
  /** @type {Frame<PlaygroundState, {experiments: Record<string, Experiment>}>} */
  const frame = new Frame(context, "Playground", styles);
  const { start, experiments } = frame.given;
  const memory = new Memory(context.site);
  const left = memory.recall("left") ?? {};
  frame.update(memory.recall("latest") ?? left[start.experiment] ?? {});
  const links = playgroundLinks(experiments, start.experiment);
  const read = (/** @type {URLSearchParams} */ query) => memory.answer(links.read(query), query);
  const python = sharing(frame.followLink({ ...links, read }), false);
  const trainer = new Trainer();
  const view = runView();
  const question = html("p", { class: "question" });
  const warning = html("p", { class: "notice warning", role: "status" });

  /** Where Play stops, once the run has been trained to its end. */
  let finish = frame.state.steps;
  /** Whether the step is to follow `finish`, so that a change of setting shows the new ending. */
  let atFinish = false;
  /** @type {number | null} */
  let checkpoint = null;
  let drawn = { what: "", at: 0, settings: "", ties: 0 };
  let [timer, request] = [0, 0];

  /** @param {number} step */
  function goTo(step) {
    atFinish = step === finish;
    frame.update({ step });
  }
  const where = () => ({ step: frame.state.step, began: 0, last: finish });
  const play = player(where, goTo, view.readings);
  /** @param {number} step */
  function pauseAt(step) {
    play.pause();
    goTo(step);
  }
  /** @param {Partial<Settings>} changes */
  function change(changes) {
    const { steps, step } = { ...frame.state, ...changes };
    atFinish ||= step === finish;
    finish = steps;
    const points = changes.data ? own.latest() : frame.state.points;
    frame.update({ points, ...changes, step: atFinish ? steps : Math.min(step, steps) });
  }
  /** @param {Settings & Partial<PlaygroundState>} state @param {number} last */
  function open(state, last = state.steps) {
    play.pause();
    [finish, atFinish] = [last, false];
    frame.update({ step: 0, ...state });
  }
  /** @param {string} experiment */
  const asGiven = (experiment) => ({ ...experiments[experiment].settings, experiment });

  const tabs = choices(
    "Experiment",
    Object.keys(experiments),
    (experiment) => open({ ...(left[experiment] ?? asGiven(experiment)), points: own.latest() }),
    (name) => experiments[name].title,
  );
  const reset = button("Reset", () => open(asGiven(frame.state.experiment)));
  reset.title = "Put this experiment's settings back. Your points and rows stay.";
  const controls = panel(change);
  const own = ownPoints(
    view.plot.field,
    () => frame.state,
    start.points,
    (points) => change({ points }),
    memory,
  );
  const scrub = slider("Step", { min: 0, max: start.steps, step: 1, scrubs: true }, pauseAt);
  const nextSeed = button("Next", () => change({ seed: (frame.state.seed + 1) % 1e15 }));
  nextSeed.ariaLabel = "Next seed";
  const toCheckpoint = button("Go to the checkpoint", () => checkpoint && pauseAt(checkpoint));
  const seeds = manySeeds(
    () => frame.state,
    (settings, { seed, step }) => {
      open({ ...settings, seed, step: 0 }, step);
      view.plot.element.scrollIntoView({ block: "nearest" });
      play.play();
    },
    memory,
  );

  /** Trains a little, and draws the run as far as it has got. */
  function work() {
    const { state } = frame;
    const { problem, fit, twin, ended, divergesAt } = trainer.advance(state);
    if (ended) {
      const stopsEarly = state.keep === "checkpoint" && applies("keep", state) && !divergesAt;
      finish = divergesAt ?? (stopsEarly ? fit.checkpoint(state.steps) : null) ?? state.steps;
      if (atFinish && state.step !== finish) return frame.update({ step: finish });
    }
    if (!ended || !twin.caughtUp) timer = setTimeout(work);
    const step = Math.min(state.step, fit.steps);
    const arrived = ended || (step === state.step && !atFinish);
    const diverged = divergesAt !== null && state.step >= divergesAt;
    const what = `${fingerprint(state)} ${step}`;
    if (what !== drawn.what && (arrived || performance.now() - drawn.at > PROGRESS_MS)) {
      const ties = view.show(fit, step, problem, state);
      // A line starts at zero, where its ties are exact and need no remark.
      drawn = { ...drawn, what, at: performance.now(), ties: step > 0 ? ties : 0 };
    }
    python.show(pythonFor(state, divergesAt, drawn.ties > 0), caveatFor(state.step, twin.partsAt));
    checkpoint = fit.checkpoint(Math.min(fit.steps, state.steps));
    toCheckpoint.disabled = !ended || checkpoint === null;
    write(warning, warningFor(fit.losses[step], diverged ? divergesAt : null, drawn.ties));
    assign(frame.figure, { "aria-busy": `${!arrived}` });
  }

  function rest() {
    clearTimeout(timer);
    cancelAnimationFrame(request);
  }

  /** @param {PlaygroundState} state */
  function drawSettings(state) {
    const experiment = experiments[state.experiment];
    tabs.show(state.experiment);
    write(question, experiment.question);
    controls.show(state, experiment.offers);
    own.show(state);
    python.show(pythonFor(state, null));
    seeds.draw();
  }

  /** @param {PlaygroundState} state */
  function draw(state) {
    const settings = settingsOf(state);
    if (settings !== drawn.settings) {
      drawn = { what: "", at: performance.now(), settings, ties: 0 };
      drawSettings(state);
    }
    if (settings !== memory.borrowed) {
      left[state.experiment] = state;
      memory.keep("left", left);
      memory.keep("latest", state);
      memory.borrowed = "";
    }
    scrub.show(state.step, grouped(state.step), state.steps);
    assign(frame.figure, { "aria-busy": "true" });
    rest();
    const workSoon = () => {
      timer = setTimeout(work);
    };
    if (play.isPlaying()) workSoon();
    else request = requestAnimationFrame(workSoon); // first let the browser paint the control
  }

  frame.rewind = () => {
    open({ ...frame.state, step: 0 });
    seeds.cover(true);
  };
  tabs.element.classList.add("tabs");
  const layout = [
    tabs.element,
    question,
    controls.element,
    box("buttons transport", play.element, reset, scrub.element),
    box("stage", view.plot.element, view.readings),
    box("stack under", key(), own.element, warning),
    box("stack curves", view.chart.element, view.columns.element),
    box("buttons reseed", controls.seedField, nextSeed, toCheckpoint),
    view.units.element,
    seeds.element,
    python.element,
  ];
  return frame.show(layout, draw, () => {
    play.pause();
    seeds.stop();
    rest();
  });
}
