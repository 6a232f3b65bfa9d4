/** Beat the line: drag a straight boundary over the data. */

import { accuracyByArea, height, planeOf } from "../../maths/geometry.mjs";
import { countCorrect, meanLoss, predict } from "../../maths/metrics.mjs";
import { button, hint, result, results } from "../../view/controls.mjs";
import { box, write } from "../../view/dom.mjs";
import { Frame } from "../../view/frame.mjs";
import { handle } from "../../view/handle.mjs";
import { key } from "../../view/marks.mjs";
import { fixed, pair, snap } from "../../view/numbers.mjs";
import { slider } from "../../view/slider.mjs";
import { square } from "../../view/square.mjs";
import styles from "./beat-the-line.css" with { type: "text" };

const LEAST_GAP = 0.01; // two handles in one place would define no line

/** @param {Line} line @param {Points} train */
function assess(line, { X, y }) {
  const plane = planeOf(line);
  const logits = X.map((x) => height(plane, x));
  const predicted = predict(logits);
  const correct = countCorrect(predicted, y);
  const byArea = accuracyByArea("opposite_sign", plane);
  return { plane, predicted, correct, byArea, loss: meanLoss(logits, y) };
}

/** @param {Plane} plane */
function formula({ v, c }) {
  const terms = [`${fixed(v[0], 2)} x₁`, `${fixed(v[1], 2)} x₂`, fixed(c, 2)];
  return `z = ${terms.join(" + ").replaceAll("+ −", "− ")}`;
}

/** @param {Context} context */
export function render(context) {
  /** @type {Frame<Line, {train: Points, fitted: Line, twoThirds: Line}>} */
  const frame = new Frame(context, "Beat the line", styles);
  const { train, start, fitted, twoThirds } = frame.given;
  const toBeat = assess(fitted, train);
  const total = train.y.length;

  const plot = square(train, "The training points, with the line and its two sides");
  const handles = ["A", "B"].map((name, end) =>
    handle(plot.field, `Handle ${name}`, name, (to) => {
      const ends = frame.state.ends.with(end, snap(to, 100));
      const [[x1, x2], [y1, y2]] = ends;
      if (Math.hypot(x1 - y1, x2 - y2) >= LEAST_GAP) frame.update({ ends });
    }),
  );
  const steepness = slider("Steepness", { min: 0, max: 5, step: 0.01 }, (value) =>
    frame.update({ steepness: value }),
  );
  const logit = box("formula");
  const accuracy = result("Training accuracy");
  const byArea = result("Whole-square accuracy");
  const loss = result("Training loss");
  const best = button("2/3 line", () => frame.update(twoThirds));
  best.part.add("answer"); // for "Hide answers"
  context.el.dataset.holdsAnswer = "";
  const buttons = [
    button("Fitted line", () => frame.update(fitted)),
    best,
    button("Swap sides", () => frame.update({ ends: frame.state.ends.toReversed() })),
    button("Reset", () => frame.update(start)),
  ];

  const layout = [
    hint("Drag A and B to move the line, or focus one and use the arrow keys."),
    box("on-left", plot.element, key()),
    steepness.element,
    box("buttons", ...buttons),
    box("listed", results(accuracy, byArea, loss)),
    logit,
  ];
  return frame.show(layout, (line) => {
    const now = assess(line, train);
    plot.showLogit((x) => height(now.plane, x));
    plot.showCases(now.predicted);
    for (const [end, at] of line.ends.entries()) handles[end].show(at, pair(snap(at, 100)));
    steepness.show(line.steepness, fixed(line.steepness, 2));
    write(logit, formula(now.plane));
    const rival = (/** @type {number} */ value) => `the fitted line has ${fixed(value, 3)}`;
    accuracy.show(
      now.correct / total,
      `${now.correct} of ${total}; ${rival(toBeat.correct / total)}`,
    );
    byArea.show(now.byArea, `by area; ${rival(toBeat.byArea)}`);
    loss.show(now.loss, `lower is better; ${rival(toBeat.loss)}`);
  });
}
