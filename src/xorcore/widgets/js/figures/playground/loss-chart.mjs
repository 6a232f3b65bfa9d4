/** The training and validation losses, with the checkpoint. Steps are on a logarithmic scale. */

import { assign, box, caption, svg } from "../../view/dom.mjs";
import { brief, grouped } from "../../view/numbers.mjs";

const [LEFT, RIGHT, TOP, BOTTOM] = [32, 316, 26, 168];
const CEILINGS = [0.8, 1.2, 1.6, 2];

export function lossChart() {
  const [training, validation] = ["training", "validation"].map((name) =>
    svg("path", { class: `curve ${name}` }),
  );
  const [axes, marks] = [svg("g"), svg("g")];
  const legend = ["training", "validation"].map((name, i) =>
    svg(
      "g",
      { transform: `translate(${LEFT + 60 + 104 * i} 10)` },
      svg("path", { class: `sample ${name}`, d: "M0,0h18" }),
      caption(23, 4, name, "start"),
    ),
  );
  const picture = svg(
    "svg",
    { viewBox: "0 0 330 204", role: "img", "aria-label": "The losses at each step" },
    caption(6, 14, "loss", "start"),
    caption((LEFT + RIGHT) / 2, BOTTOM + 32, "step, on a logarithmic scale"),
    ...legend,
    axes,
    training,
    validation,
    marks,
  );

  return {
    element: box("plot chart", picture),
    /** @param {import("../../maths/fit.mjs").Fit} fit @param {number} step @param {number} last */
    show(fit, step, last) {
      const curves = [fit.losses, fit.validationLosses].map((all) => all.slice(0, step + 1));
      const highest = Math.max(...curves[0], ...curves[1]);
      const ceiling = CEILINGS.find((loss) => loss >= highest) ?? 2;
      const xOf = (/** @type {number} */ at) =>
        LEFT + ((RIGHT - LEFT) * Math.log1p(at)) / Math.log1p(last);
      const yOf = (/** @type {number} */ loss) =>
        BOTTOM - (BOTTOM - TOP) * Math.min(loss / ceiling, 1.03);

      /** Through the least and greatest loss at each pixel across. @param {number[]} losses */
      function path(losses) {
        const places = [];
        for (let from = 0, to = 1; from < losses.length; from = to++) {
          while (to < losses.length && xOf(to) < xOf(from) + 1) to++;
          const some = losses.slice(from, to);
          for (const loss of new Set([Math.max(...some), Math.min(...some)])) {
            places.push(`${xOf(from).toFixed(1)},${yOf(loss).toFixed(1)}`);
          }
        }
        return places.length ? `M${places.join("L")}` : "";
      }
      assign(training, { d: path(curves[0]) });
      assign(validation, { d: path(curves[1]) });
      assign(legend[1], { visibility: fit.validation ? "visible" : "hidden" });

      axes.replaceChildren(
        ...[0, 0.25, 0.5, 0.75, 1].flatMap((share) => [
          svg("path", {
            class: share ? "grid" : "axis",
            d: `M${LEFT},${yOf(share * ceiling)}H${RIGHT}`,
          }),
          caption(LEFT - 6, yOf(share * ceiling) + 4, brief(share * ceiling), "end"),
        ]),
        ...[0, 10, 100, 1000]
          .filter((at) => at <= last)
          .map((at) => caption(Math.min(xOf(at), RIGHT - 4), BOTTOM + 16, grouped(at))),
      );
      marks.replaceChildren(
        svg("circle", { class: "now", r: 3.5, cx: xOf(step), cy: yOf(curves[0][step]) }),
      );
      const best = fit.checkpoint(step);
      if (best === null) return;
      const [x, y] = [xOf(best), yOf(curves[1][best])];
      const [gap, anchor] = x > (LEFT + RIGHT) / 2 ? [-5, "end"] : [5, "start"];
      marks.append(
        svg("path", { class: "event", d: `M${x},${TOP}V${BOTTOM}` }),
        svg("circle", { class: "checkpoint", r: 4.5, cx: x, cy: y }),
        caption(x + gap, TOP + 13, `checkpoint: ${grouped(best)}`, `haloed ${anchor}`),
      );
    },
  };
}
