/** Something to drag by mouse, finger or arrow keys. */

import { clamp } from "../maths/geometry.mjs";
import { assign, html } from "./dom.mjs";
import { onDrag } from "./drag.mjs";

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const KEY_STEP = 0.05;
const REACH = 22; // pixels from its centre within which a finger holds a handle

/** Where in the square a pointer is. @param {HTMLElement} field @param {MouseEvent} event */
export function pointAt(field, { clientX, clientY }) {
  const { left, top, width, height } = field.getBoundingClientRect();
  return [(2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height];
}

/** @param {Point} point */
export function inSquare(point) {
  return point.map((x) => clamp(x, -1, 1));
}

/** Hears a press on the square, but not on its handles. @param {HTMLElement} field @param {(at: Point) => void} press */
export function onPress(field, press) {
  field.classList.add("placing");
  field.onclick = (event) => event.target === field && press(inSquare(pointAt(field, event)));
}

/**
 * @param {HTMLElement} field The element that covers the square exactly.
 * @param {string} name @param {string} face @param {(to: Point) => void} move
 */
export function handle(field, name, face, move) {
  let at = [0, 0];
  let place = at;
  const role = { role: "slider", "aria-roledescription": "2D slider", "aria-label": name };
  const element = html(
    "div",
    { ...role, tabindex: 0, "aria-valuemin": -1, "aria-valuemax": 1 },
    face,
  );
  field.append(element);

  /** A browser also sends a handle the touches that only come near it. @param {Touch | PointerEvent} press */
  function holds({ clientX, clientY }) {
    const { x, y, width } = element.getBoundingClientRect();
    const gap = Math.hypot(clientX - x - width / 2, clientY - y - width / 2);
    return gap <= Math.max(REACH, width);
  }
  // In place of `touch-action`, which would keep those touches from scrolling.
  element.addEventListener(
    "touchstart",
    (event) => holds(event.changedTouches[0]) && event.preventDefault(),
    { passive: false },
  );
  onDrag(element, (press) => {
    if (!holds(press)) return null;
    const grip = pointAt(field, press).map((x, k) => x - place[k]);
    return (event) => move(inSquare(pointAt(field, event).map((x, k) => x - grip[k])));
  });
  element.addEventListener("keydown", (event) => {
    const direction = ARROWS[event.key];
    if (!direction || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    move(inSquare(at.map((x, k) => x + KEY_STEP * direction[k])));
  });

  return {
    element,
    /** @param {Point} point @param {string} description @param {Point} aside Where to draw it. */
    show(point, description, style = "", aside = point) {
      [at, place] = [inSquare(point), inSquare(aside)];
      element.style.left = `${50 + 50 * place[0]}%`;
      element.style.top = `${50 - 50 * place[1]}%`;
      const value = { "aria-valuenow": at[0].toFixed(2), "aria-valuetext": description };
      assign(element, { class: `handle ${style}`, ...value });
    },
  };
}
