/** One run at one step: its regions, its units, its curves and its accuracies. */

import { Batch } from "../../maths/batch.mjs";
import { predict, withoutRounding } from "../../maths/metrics.mjs";
import { logit } from "../../maths/network.mjs";
import { result, results } from "../../view/controls.mjs";
import { fixed } from "../../view/numbers.mjs";
import { square } from "../../view/square.mjs";
import { lossChart } from "./loss-chart.mjs";
import { featuresOf } from "./problem.mjs";
import { columnBars, unitStrip } from "./unit-strip.mjs";

export function runView() {
  const plot = square({ X: [], y: [] }, "The training cases, over the network's predictions");
  const [chart, units, columns] = [lossChart(), unitStrip(), columnBars()];
  const [truth, training, validation] = ["True", "Training", "Validation"].map((name) =>
    result(`${name} accuracy`),
  );
  /** @type {{problem: Problem, shape: string, batches: (Batch | null)[]} | undefined} */
  let scoring;

  /** @param {Problem} problem @param {Network} like */
  function batchesFor(problem, like) {
    const shape = `${like.v.length} ${like.activation}`;
    if (scoring?.problem !== problem) plot.replaceCases(problem.train);
    if (scoring?.problem !== problem || scoring.shape !== shape) {
      const sets = [problem.train, problem.validation, problem.truth];
      scoring = { problem, shape, batches: sets.map((set) => set && new Batch(set, like)) };
    }
    return scoring.batches;
  }

  return {
    plot,
    chart,
    units,
    columns,
    readings: results(truth, training, validation),
    /**
     * Returns how many training cases are tied.
     * @param {import("../../maths/fit.mjs").Fit} fit @param {number} step @param {Problem} problem @param {Settings} settings
     */
    show(fit, step, problem, settings) {
      const network = fit.networkAt(step);
      const [onTrain, onValidation, onTruth] = batchesFor(problem, network).map((batch) =>
        batch?.forward(fit.snapshots[step]),
      );
      plot.showLogit((x) => logit(network, featuresOf(settings, x)));
      const logits = Array.from(onTrain?.z ?? [], withoutRounding);
      plot.showCases(predict(logits));
      chart.show(fit, step, settings.steps);
      units.show(network, settings, problem.train);
      columns.show(network, settings);

      const loss = (/** @type {number} */ value) =>
        `loss ${value < 1e5 ? fixed(value, 3) : value.toExponential(1)}`;
      const listed = onTruth ? "on all four" : "no rule is known";
      const where = onValidation ? "against the rule" : listed;
      truth.show(onTruth?.accuracy() ?? null, where, "–");
      training.show(onTrain?.accuracy() ?? null, loss(fit.losses[step]));
      const detail = onValidation ? loss(fit.validationLosses[step]) : "no such cases";
      validation.show(onValidation?.accuracy() ?? null, detail, "–");
      return logits.filter((z) => z === 0).length;
    },
  };
}
