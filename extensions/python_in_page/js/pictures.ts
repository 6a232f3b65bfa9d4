// Draws what page_plots.py describes, with the live figures' marks and styles.

import { box, caption, html, svg } from "../../../src/xorcore/widgets/js/view/dom.mjs";
import { Frame } from "../../../src/xorcore/widgets/js/view/frame.mjs";
import { key, keyEntry } from "../../../src/xorcore/widgets/js/view/marks.mjs";
import { square } from "../../../src/xorcore/widgets/js/view/square.mjs";

const [LEFT, RIGHT, TOP, BOTTOM] = [48, 316, 26, 196];
const STYLES = `.figure { border: 0; grid-template-columns: repeat(auto-fit, minmax(13rem, 1fr)) }
  .figure > * { grid-column: auto; text-align: center; white-space: pre-line }
  .line-0 { stroke: var(--good); stroke-dasharray: 5 4 }
  .line-1 { stroke: var(--accent); stroke-dasharray: 1 4 }
  .line-2 { stroke: var(--label-0); stroke-dasharray: 9 4 1 4 }
  .dot { stroke-width: 8 }`;

type Line = { name: string; x: number[]; y: number[] };

export function draw(el: HTMLElement, panels: Foreign[]) {
  const { figure } = new Frame({ el, model: new Map() } as Foreign, "What your code drew", STYLES);
  for (const panel of panels) {
    figure.append(box("", html("div", {}, panel.title), ...(panel.lines ? chart : plane)(panel)));
  }
}

function plane({ title, reach, X, y, logits, predicted, tips }: Foreign) {
  const view = square({ X, y }, title || "The cases in the square");
  view.showCases(predicted ?? y);
  const last = Math.sqrt(logits?.length) - 1;
  const step = (x: number) => Math.round((last * (1 + x)) / 2);
  if (logits) view.showLogit(([x1, x2]) => logits[step(-x2) * (last + 1) + step(x1)]);
  view.showArrows(tips ?? []);
  for (const tick of view.element.querySelectorAll("text")) {
    tick.textContent = tick.textContent.replace(/^(−?)1$/, (_, sign) => sign + reach);
  }
  return y.length ? [view.element, key({ ringed: !!predicted })] : [view.element];
}

function chart({ xlabel, ylabel, lines }: { xlabel: string; ylabel: string; lines: Line[] }) {
  const all = (axis: "x" | "y") => lines.flatMap((line) => line[axis]);
  const [across, up] = [scale(all("x"), LEFT, RIGHT), scale([0, ...all("y")], BOTTOM, TOP)];
  const picture = svg(
    "svg",
    { viewBox: "0 0 330 236", role: "img", "aria-label": `${ylabel || "Curves"} by ${xlabel}` },
    ...up.ticks.flatMap((y) => [
      svg("path", { class: y ? "grid" : "axis", d: `M${LEFT},${up.at(y)}H${RIGHT}` }),
      caption(LEFT - 6, up.at(y) + 4, label(y), "end"),
    ]),
    ...across.ticks.map((x) => caption(across.at(x), BOTTOM + 17, label(x))),
    caption(4, 13, ylabel, "start"),
    caption((LEFT + RIGHT) / 2, BOTTOM + 34, xlabel),
  );
  const entries = lines.map(({ name, x, y }, i) => {
    const places = x.map((at, k) => (y[k] === null ? "" : `${across.at(at)},${up.at(y[k])}`));
    const d = places.map((place, k) => place && (places[k - 1] ? `L${place}` : `M${place}h0`));
    const isLastCurve = i === lines.findLastIndex((line) => line.x.length > 1);
    const style = `curve ${x.length < 2 ? "dot" : isLastCurve ? "" : `line-${i % 3}`}`;
    picture.append(svg("path", { class: style, d: d.join("") }));
    return keyEntry(x.length < 2 ? "M0,0h0" : "M-7,0h14", style, name);
  });
  return [box("plot chart", picture), box("key", ...entries)];
}

/** An axis that holds `values`, with ticks at round numbers. */
function scale(values: (number | null)[], from: number, to: number) {
  const sorted = values.filter((value) => value !== null).sort((a, b) => a - b);
  const [low, span] = [sorted[0], sorted[sorted.length - 1] - sorted[0] || 1];
  const unit = 10 ** Math.floor(Math.log10(span / 5));
  const step = unit * ([1, 2, 5].find((times) => span <= 5 * times * unit) ?? 10);
  const ticks = Array.from({ length: 6 }, (_, i) => (Math.ceil(low / step) + i) * step);
  const at = (value: number) => from + ((to - from) * (value - low)) / span;
  return { at, ticks: ticks.filter((tick) => tick <= low + 1.001 * span) };
}

function label(tick: number) {
  const text = `${Number(tick.toPrecision(6))}`;
  return (text.length > 6 ? tick.toExponential(1) : text).replace("-", "−");
}

(document.currentScript as HTMLScriptElement).exports = draw;
