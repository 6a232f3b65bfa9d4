/** Walk downhill: one vector learns, on a map of the loss, beside the boundary that it makes. */

import { Batch, flatten } from "../../maths/batch.mjs";
import { Fit } from "../../maths/fit.mjs";
import { clamp } from "../../maths/geometry.mjs";
import { sampleGrid } from "../../maths/grid.mjs";
import { predict } from "../../maths/metrics.mjs";
import { logit } from "../../maths/network.mjs";
import { button, result, results } from "../../view/controls.mjs";
import { assign, box, caption, html, svg } from "../../view/dom.mjs";
import { Frame } from "../../view/frame.mjs";
import { handle, onPress } from "../../view/handle.mjs";
import { arrow, circle } from "../../view/marks.mjs";
import { pair, snap } from "../../view/numbers.mjs";
import { player } from "../../view/player.mjs";
import { slider } from "../../view/slider.mjs";
import { contour, square, toSvg } from "../../view/square.mjs";
import { placeOf, surface, vectorAt } from "./surface.mjs";
import styles from "./walk-downhill.css" with { type: "text" };

/** @typedef {{from: Point, rate: number, step: number, withAdam: boolean}} Walk */

const RATES = [0.01, 0.02, 0.03, 0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3, 5, 8, 10, 12, 15, 20];
const PACE = { stepsPerSecond: 4, speedUpPerStep: 0.6 };

/** How a walk ends. @param {Fit} fit @param {number} least The lowest loss on the map. */
function ending({ losses, snapshots, descent: { gradient } }, least) {
  const late = losses.slice(-11);
  if (late.slice(-3).every((loss) => loss < least + 0.01)) return "at the bottom";
  if (late.some((loss, i) => loss > late[i - 1] + 0.002)) return "overshooting";
  const level = Math.hypot(gradient[0], gradient[1]) < 0.02;
  if (level && late[0] > least + 0.1) return "stuck in a hollow";
  const [before, after] = snapshots.slice(-2);
  return Math.hypot(after[0] - before[0], after[1] - before[1]) < 0.03 ? "crawling" : "on its way";
}

/** Where a vector's arrow ends on the square, shortened to stay inside. @param {Point} w */
function tipOf(w) {
  return toSvg(w.map((x) => (0.9 * x) / Math.max(2, ...w.map(Math.abs))));
}

/** One optimiser's path, its vector and its result. @param {"sgd" | "adam"} optimizer @param {string} name */
function walker(optimizer, name) {
  const [line, dots] = ["trail", "dots"].map((style) => svg("path", { class: style }));
  const [label, onSquare] = [caption(0, 0, name, "haloed"), svg("g", { class: optimizer })];
  const reading = result(`Loss, ${name}`);
  reading.element.classList.add(optimizer);
  return {
    ...{ optimizer, onSquare, element: reading.element },
    onMap: svg("g", { class: optimizer }, svg("g", { class: "on-map" }, line, dots), label),
    /** @param {Fit} fit @param {number} step @param {number} least @param {number} aside */
    show(fit, step, least, aside) {
      const places = fit.snapshots.slice(0, step + 1).map(([w1, w2]) => placeOf([w1, w2]));
      const spots = places.map(toSvg);
      assign(line, { d: `M${spots.join("L")}` });
      assign(dots, { d: spots.map((spot, i) => circle(spot, i === step ? 5 : 1.8)).join("") });
      const [x, y] = toSvg(places[step].map((at) => clamp(at, -0.75, 0.75)));
      assign(label, { x: x + aside, y: y + 4 });
      const network = fit.networkAt(step);
      const tip = tipOf(network.vectors[0]);
      const edge = optimizer === "adam" ? contour(sampleGrid((x) => logit(network, x), 65)) : "";
      onSquare.replaceChildren(
        svg("path", { class: "trail", "stroke-width": 2, d: edge }),
        arrow(toSvg([0, 0]), tip, 0),
        caption(tip[0] + 11, tip[1], "w", "haloed variable"),
      );
      reading.show(fit.losses[step], step === fit.steps ? ending(fit, least) : `step ${step}`);
    },
  };
}

/** @param {Context} context */
export function render(context) {
  /** @type {Frame<Walk, {train: Points, held: Network}>} */
  const frame = new Frame(context, "Walk downhill", styles);
  const { train, held, start } = frame.given;
  const last = start.step;
  const networkOf = (/** @type {Point} */ w) => ({ ...held, vectors: [w, ...held.vectors] });
  /** @type {Map<string, Fit>} */
  const fits = new Map();
  const batch = new Batch(train, held);

  const walkers = [walker("sgd", "plain"), walker("adam", "Adam")];
  const map = surface(
    (w) => batch.forward(flatten(networkOf(w))).loss(),
    ...walkers.map(({ onMap }) => onMap),
  );
  const plot = square(
    train,
    "The training points, the four vectors and the boundary",
    ...held.vectors.map((w) => arrow(toSvg([0, 0]), tipOf(w), 0, "held")),
    ...walkers.map(({ onSquare }) => onSquare),
  );
  const readings = results(...walkers);
  const where = () => ({ step: frame.state.step, began: 0, last });
  const play = player(where, (step) => frame.update({ step }), readings, PACE);
  /** Shows the whole walk, unless `changes` names a step. @param {Partial<Walk>} changes */
  function change(changes) {
    play.pause();
    frame.update({ step: last, ...changes });
  }
  const moveTo = (/** @type {Point} */ place) => change({ from: snap(vectorAt(place), 100) });
  const from = handle(map.field, "Start", "S", moveTo);
  onPress(map.field, (place) => {
    moveTo(place);
    play.play();
  });
  const rate = slider("Learning rate", { min: 0, max: RATES.length - 1, step: 1 }, (stop) =>
    change({ rate: RATES[stop] }),
  );
  const scrub = slider("Step", { min: 0, max: last, step: 1, scrubs: true }, (step) =>
    change({ step }),
  );
  const adam = button("Adam too", () => change({ withAdam: !frame.state.withAdam }));
  const reset = button("Reset", () => change(start));

  /** @param {"sgd" | "adam"} optimizer @param {Walk} state */
  function fitOf(optimizer, { from, rate }) {
    const old = fits.get(optimizer);
    if (old?.descent.rate === rate && old.start.vectors[0] === from) return old;
    const fit = new Fit(networkOf(from), train, { rate, optimizer });
    fit.descent.learns.fill(0, 2); // all but the first vector
    for (let step = 0; step < last; step++) fit.step();
    fits.set(optimizer, fit);
    return fit;
  }

  const layout = [
    html("p", { class: "question" }, "Which rate reaches the bottom in 50 steps?"),
    box("map", box("title", "The loss for each w. Press to drop a start."), map.element),
    box("rate", rate.element),
    box("buttons", play.element, scrub.element, adam, reset),
    readings,
    box("model", box("title", "w and three fixed vectors. Rings mark mistakes."), plot.element),
  ];
  /** @param {typeof frame.state} state */
  function draw(state) {
    const [plain, other] = walkers.map(({ optimizer }) => fitOf(optimizer, state));
    const adamIsRight = other.snapshots[state.step][0] > plain.snapshots[state.step][0];
    for (const { optimizer, onMap, onSquare, element, show } of walkers) {
      const absent = optimizer === "adam" && !state.withAdam;
      for (const part of [onMap, onSquare, element]) part.toggleAttribute("hidden", absent);
      // Each name goes on the side away from the other walker.
      const toRight = state.withAdam && (optimizer === "adam") === adamIsRight;
      show(fitOf(optimizer, state), state.step, map.least, toRight ? 26 : -26);
    }
    const network = plain.networkAt(state.step);
    plot.showLogit((x) => logit(network, x));
    plot.showCases(predict(train.X.map((x) => logit(network, x))));
    from.show(placeOf(state.from), pair(state.from));
    rate.show(RATES.indexOf(state.rate), `${state.rate}`);
    scrub.show(state.step, `${state.step}`);
    assign(adam, { "aria-pressed": `${state.withAdam}` });
  }
  return frame.show(layout, draw, play.pause);
}
