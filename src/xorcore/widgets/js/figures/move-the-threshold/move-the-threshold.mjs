/** Move the threshold: turn one network's scores into decisions. */

import { confusion, predict } from "../../maths/metrics.mjs";
import { sigmoid } from "../../maths/network.mjs";
import { button, hint, result, results } from "../../view/controls.mjs";
import { box, html, write } from "../../view/dom.mjs";
import { Frame } from "../../view/frame.mjs";
import { key } from "../../view/marks.mjs";
import { fixed } from "../../view/numbers.mjs";
import { slider } from "../../view/slider.mjs";
import styles from "./move-the-threshold.css" with { type: "text" };
import { scoreStrip } from "./score-strip.mjs";

/** @typedef {{threshold: number}} State */

/** Laid out as the strip is: label 1 on top, and the predicted positives on the right. */
function confusionMatrix() {
  const counts = { tp: html("b"), fp: html("b"), fn: html("b"), tn: html("b") };
  const heading = (/** @type {string} */ scope, /** @type {string} */ text) =>
    html("th", { scope }, text);
  /** @param {keyof Counts} name @param {string} words */
  const cell = (name, words) => html("td", { class: name }, counts[name], ` ${words}`);
  const rows = [
    [html("td"), heading("col", "predicted 0"), heading("col", "predicted 1")],
    [heading("row", "label 1"), cell("fn", "false negatives"), cell("tp", "true positives")],
    [heading("row", "label 0"), cell("tn", "true negatives"), cell("fp", "false positives")],
  ];
  const table = { class: "matrix", "aria-label": "Confusion matrix" };
  return {
    element: html("table", table, ...rows.map((cells) => html("tr", {}, ...cells))),
    /** @param {Counts} values */
    show(values) {
      for (const name of /** @type {const} */ (["tp", "fp", "fn", "tn"])) {
        write(counts[name], `${values[name]}`);
      }
    },
  };
}

/** @param {ReturnType<typeof result>} reading @param {number} hits @param {number} total @param {string} cases */
function showRate(reading, hits, total, cases) {
  if (total === 0) reading.show(null, `there are no ${cases}`);
  else reading.show(hits / total, `${hits} of ${total} ${cases}`);
}

/** @param {Context} context */
export function render(context) {
  /** @type {Frame<State, {logits: number[], y: number[]}>} */
  const frame = new Frame(context, "Move the threshold", styles);
  const { logits, y, start } = frame.given;
  const move = (/** @type {number} */ to) =>
    frame.update({ threshold: Math.round(100 * to) / 100 });

  const strip = scoreStrip(logits.map(sigmoid), y, move);
  const control = slider("Threshold", { min: 0, max: 1, step: 0.01 }, move);
  const reset = button("Reset", () => frame.update(start));
  const matrix = confusionMatrix();
  const [precision, recall, accuracy] = ["Precision", "Recall", "Accuracy"].map((name) =>
    result(name),
  );

  const layout = [
    hint("Drag the threshold. A validation case is predicted 1 when its score is at least that."),
    box("buttons", control.element, reset),
    box("picture", strip.element, key()),
    matrix.element,
    box("listed", results(precision, recall, accuracy)),
  ];
  return frame.show(layout, ({ threshold }) => {
    const predicted = predict(logits, threshold);
    const counts = confusion(predicted, y);
    const { tp, fp, fn, tn } = counts;
    strip.show(threshold, predicted, counts);
    control.show(threshold, fixed(threshold, 2));
    matrix.show(counts);
    showRate(precision, tp, tp + fp, "predicted positives");
    showRate(recall, tp, tp + fn, "positive cases");
    showRate(accuracy, tp + tn, y.length, "cases");
  });
}
