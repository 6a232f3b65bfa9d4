/** Placing and removing the reader's own points, by pointer or by keyboard. */

import { button, choices, hint } from "../../view/controls.mjs";
import { assign, box, write } from "../../view/dom.mjs";
import { handle, inSquare, pointAt } from "../../view/handle.mjs";
import { pair, snap } from "../../view/numbers.mjs";
import { MOST_POINTS } from "./settings.mjs";

/** How near a press must come to a point to remove it, in pixels. */
const REACH = { finger: 20, mouse: 10 };
const PEN_REACH = 0.04; // less than one move of the pen, in the square's units
const UNDOS = 200;
const BORROWED = "These are not your latest points. Undo brings yours back.";
const HOW = "Press the square to place a point, or a point to remove it.";

/**
 * @param {HTMLElement} field @param {() => Settings} current @param {number[][]} first
 * @param {(points: number[][]) => void} show
 * @param {import("./memory.mjs").Memory} memory
 */
export function ownPoints(field, current, first, show, memory) {
  /** Each set of points that the reader has made, the latest last. A link's are not among them. */
  const sets = [...(memory.recall("undo") ?? []), memory.recall("points") ?? current().points];
  const isLatest = () => `${current().points}` === `${sets.at(-1)}`;
  /** @param {number[][]} [points] A new set, unless it is back to an old one. */
  function set(points) {
    if (points) sets.push(points);
    memory.keep("undo", sets.slice(-UNDOS, -1));
    memory.keep("points", sets[sets.length - 1]);
    show(sets[sets.length - 1]);
  }
  let byFinger = false;
  let label = 1;
  let at = [0, 0];
  const note = hint(HOW);
  note.role = "status";
  const labels = choices(
    "Place",
    [0, 1],
    (chosen) => {
      label = chosen;
    },
    (value) => `label ${value}`,
  );
  labels.show(label);

  /** @param {Point} x @param {number} reach */
  function toggle(x, reach) {
    const { points } = current();
    const gaps = points.map(([x1, x2]) => Math.hypot(x1 - x[0], x2 - x[1]));
    const nearest = gaps.indexOf(Math.min(...gaps));
    const changed =
      gaps[nearest] < reach ? points.toSpliced(nearest, 1) : [...points, [...x, label]];
    const fits = changed.length >= 1 && changed.length <= MOST_POINTS;
    write(note, fits ? HOW : `There must be from 1 to ${MOST_POINTS} points.`);
    if (fits) set(changed);
  }
  field.addEventListener("pointerdown", ({ pointerType }) => {
    byFinger = pointerType === "touch";
  });
  field.addEventListener("click", (event) => {
    const reach = (2 * REACH[byFinger ? "finger" : "mouse"]) / field.getBoundingClientRect().width;
    if (current().data === "own") toggle(snap(inSquare(pointAt(field, event)), 100), reach);
  });

  /** @param {Point} to */
  function movePen(to) {
    at = snap(to, 100);
    pen.show(at, pair(at), "pen");
  }
  const pen = handle(field, "Pen: Enter places or removes a point", "+", movePen);
  pen.element.addEventListener("keydown", ({ key }) => key === "Enter" && toggle(at, PEN_REACH));
  movePen(at);

  const undo = button("Undo", () => {
    if (isLatest() && sets.length > 1) sets.pop();
    set();
  });
  const element = box(
    "buttons own",
    labels.element,
    undo,
    button("Start again", () => set(first)),
    note,
  );
  return {
    element,
    /** The reader's latest points, which outlast a change of pattern or of experiment. */
    latest: () => sets[sets.length - 1],
    /** @param {Settings} settings */
    show({ data }) {
      const inUse = data === "own";
      write(note, isLatest() ? HOW : BORROWED);
      assign(undo, { "aria-disabled": `${isLatest() && sets.length < 2}` });
      element.hidden = pen.element.hidden = !inUse;
      field.classList.toggle("placing", inUse);
    },
  };
}
