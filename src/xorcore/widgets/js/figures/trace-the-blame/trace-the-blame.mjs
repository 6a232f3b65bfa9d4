/** Trace the blame: one case goes forward, its blame comes back, and a nudge tests the gradient. */

import { button, choices, hint, result, results } from "../../view/controls.mjs";
import { assign, box, html, write } from "../../view/dom.mjs";
import { Frame } from "../../view/frame.mjs";
import { fixed, operand } from "../../view/numbers.mjs";
import { slider } from "../../view/slider.mjs";
import { diagram } from "./diagram.mjs";
import { bothPasses, nudgedLoss } from "./passes.mjs";
import { FIRST_BACKWARD, rounded, STAGES, stageOf, symbol, working } from "./stages.mjs";
import { REACH, tangent } from "./tangent.mjs";
import styles from "./trace-the-blame.css" with { type: "text" };

const LAST = STAGES.length - 1;

/** @param {Context} context */
export function render(context) {
  /** @type {Frame<BlameState, object>} */
  const frame = new Frame(context, "Trace the blame", styles);
  const { start } = frame.given;
  const move = (/** @type {number} */ by) =>
    frame.update({ stage: Math.min(Math.max(frame.state.stage + by, 0), LAST) });
  const pick = (/** @type {string} */ picked) => frame.update({ picked });

  const drawing = diagram(pick);
  const [next, back] = [button("Next", () => move(1), "primary"), button("Back", () => move(-1))];
  const reset = button("Reset", () => frame.update(start));
  const label = choices("Label y", [0, 1], (y) => frame.update({ y }));
  const formulas = STAGES.slice(1).map(({ formula }, i) =>
    button(
      formula,
      () => frame.update({ stage: i + 1 }),
      i + 1 < FIRST_BACKWARD ? "forward" : "backward",
    ),
  );
  /** @param {string} name @param {Node[]} steps */
  const pass = (name, steps) => box("pass", box("name", name), ...steps);
  const [formula, meaning, sums] = [box("formula"), html("p", { class: "meaning" }), box("sums")];
  const now = html("div", { class: "now-working", role: "status" }, formula, meaning, sums);

  const weight = choices("Weight", Object.keys(start.weights), pick, symbol);
  // A nudge tests the slopes, so it finishes the passes that find them.
  const nudge = slider("Nudge", { min: -REACH, max: REACH, step: 0.01 }, (by) =>
    frame.update({ nudge: by, stage: LAST }),
  );
  const [foretold, real] = [result("Foretold change", 4), result("Real change", 4)];
  const chart = tangent();

  const layout = [
    box("buttons stepping", next, back, reset, label.element),
    box(
      "picture",
      drawing.element,
      hint("Purple numbers are slopes of the loss: the blame. Sums use unrounded numbers."),
    ),
    now,
    box(
      "passes",
      pass("Forward", formulas.slice(0, FIRST_BACKWARD - 1)),
      pass("Backward", formulas.slice(FIRST_BACKWARD - 1)),
    ),
    box("stack nudging", weight.element, nudge.element, results(foretold, real)),
    chart.element,
  ];
  return frame.show(layout, (state) => {
    const { stage, picked } = state;
    const at = bothPasses(state);
    drawing.show(at, stage, picked);
    label.show(state.y);
    assign(next, { "aria-disabled": `${stage === LAST}` });
    assign(back, { "aria-disabled": `${stage === 0}` });
    for (const [i, step] of formulas.entries())
      assign(step, { "aria-current": i + 1 === stage ? "step" : "false" });
    now.classList.toggle("backward", stage >= FIRST_BACKWARD);
    write(formula, STAGES[stage].formula);
    write(meaning, STAGES[stage].meaning);
    sums.replaceChildren(
      ...working(stage, at).map(({ left, value }) => box("", left, html("b", {}, value))),
    );

    const [slope, loss] = [at[`d${picked}`], nudgedLoss(state, state.nudge)];
    weight.show(picked);
    nudge.show(state.nudge, fixed(state.nudge, 2));
    // Nothing is told here that the diagram has yet to find.
    const [slopeFound, lossFound] = [`d${picked}`, "L"].map((name) => stageOf(name) <= stage);
    const factor = slopeFound ? rounded(slope) : "?";
    foretold.show(
      slopeFound ? slope * state.nudge : null,
      `d${symbol(picked)} × nudge = ${factor} × ${operand(state.nudge)}`,
      "?",
    );
    real.show(
      lossFound ? loss - at.L : null,
      lossFound ? `from ${rounded(at.L)} to ${rounded(loss)}` : "needs the loss L",
      "?",
    );
    chart.show(state, slope, slopeFound);
  });
}
