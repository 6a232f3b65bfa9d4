/** Build the logit: aim and weigh four ReLU units by hand. */

import { accuracyByArea } from "../../maths/geometry.mjs";
import { countCorrect, meanLoss, predict, withoutRounding } from "../../maths/metrics.mjs";
import { logit } from "../../maths/network.mjs";
import { button, hint, result, results } from "../../view/controls.mjs";
import { box, write } from "../../view/dom.mjs";
import { Frame } from "../../view/frame.mjs";
import { handle, onPress } from "../../view/handle.mjs";
import { key } from "../../view/marks.mjs";
import { brief, pair, snap } from "../../view/numbers.mjs";
import { slider } from "../../view/slider.mjs";
import { spread } from "../../view/spread.mjs";
import { square, voteStyle } from "../../view/square.mjs";
import styles from "./build-the-logit.css" with { type: "text" };
import { forwardPass } from "./forward-pass.mjs";
import { unitMap } from "./unit-map.mjs";

/** @typedef {Network & {point: Point}} State */

const PARTS = 20; // positions snap to 0.05, so that the forward pass can be checked by hand

/** @param {Context} context */
export function render(context) {
  /** @type {Frame<State, {train: Points, rule: Rule, weightLimit: number}>} */
  const frame = new Frame(context, "Build the logit", styles);
  const { train, start, rule, weightLimit } = frame.given;
  const range = { min: -weightLimit, max: weightLimit, step: 0.1 };

  const plot = square(train, "The training points, the four vectors and the sum of the units");
  let held = -1;
  const units = start.v.map((_, unit) => {
    const number = unit + 1;
    const tip = handle(plot.field, `Vector ${number}`, `${number}`, (to) => {
      held = unit;
      frame.update({ vectors: frame.state.vectors.with(unit, snap(to, PARTS)) });
    });
    const weight = slider(
      `v${"₁₂₃₄"[unit]} =`,
      { ...range, name: `Output weight ${number}` },
      (v) => frame.update({ v: frame.state.v.with(unit, v) }),
    );
    const [title, map] = [box("title"), unitMap(unit)];
    return { tip, weight, title, map, element: box("unit", title, map.element, weight.element) };
  });
  const pick = (/** @type {Point} */ to) => frame.update({ point: snap(to, PARTS) });
  const probe = handle(plot.field, "Point x", "x", pick);
  onPress(plot.field, pick);
  const bias = slider("Output bias c", range, (c) => frame.update({ c }));
  const accuracy = result("Training accuracy");
  const byArea = result("Whole-square accuracy");
  const loss = result("Training loss");
  const pass = forwardPass(rule);
  const reset = button("Reset", () => frame.update(start));

  const layout = [
    hint(
      "The square shows the logit z: the four units added up, plus c. Drag the numbered vectors " +
        "and slide their output weights. Click the square to move x.",
    ),
    box("stage", plot.element, results(accuracy, byArea, loss)),
    key(),
    box("units", ...units.map((unit) => unit.element)),
    box("buttons", bias.element, reset),
    pass.element,
  ];
  return frame.show(layout, (state) => {
    const { vectors, v, c, point } = state;
    const logits = train.X.map((x) => withoutRounding(logit(state, x)));
    const predicted = predict(logits);
    plot.showLogit((x) => logit(state, x));
    plot.showCases(predicted);
    plot.showArrows(vectors);
    const places = spread(vectors, held);
    for (const [unit, { tip, weight, title, map }] of units.entries()) {
      tip.show(vectors[unit], pair(vectors[unit]), voteStyle(v[unit]), places[unit]);
      weight.show(v[unit], brief(v[unit]));
      write(title, `w${"₁₂₃₄"[unit]} = ${pair(vectors[unit])}`);
      map.show(state, point);
    }
    probe.show(point, pair(point), "probe");
    bias.show(c, brief(c));
    const correct = countCorrect(predicted, train.y);
    accuracy.show(correct / train.y.length, `${correct} of ${train.y.length}`);
    byArea.show(accuracyByArea(rule, { v: [0, 0], c }, vectors, v), "by area");
    loss.show(meanLoss(logits, train.y), "cross-entropy");
    pass.show(state, point);
  });
}
