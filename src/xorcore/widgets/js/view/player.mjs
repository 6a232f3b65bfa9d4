/** The Play button and its clock. */

import { button } from "./controls.mjs";
import { write } from "./dom.mjs";

// Most of a run's change comes early, so play starts slowly and gathers speed.
const USUAL_PACE = { stepsPerSecond: 40, speedUpPerStep: 0.5 };

/**
 * @param {() => {step: number, began: number, last: number}} where `began` starts the current fit.
 * @param {(step: number) => void} goTo
 * @param {Element} readings Not announced while it plays.
 */
export function player(where, goTo, readings, pace = USUAL_PACE) {
  let request = 0;
  const element = button("Play", () => (request ? pause() : play()), "primary");

  function pause() {
    cancelAnimationFrame(request);
    request = 0;
    write(element, "Play");
    readings.ariaLive = "polite";
  }

  function play() {
    cancelAnimationFrame(request);
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return goTo(where().last);
    if (where().step >= where().last) goTo(where().began);
    let position = where().step;
    let before = performance.now();
    write(element, "Pause");
    readings.ariaLive = "off";
    request = requestAnimationFrame(function tick() {
      const { began, last } = where();
      const now = performance.now();
      const seconds = Math.min(now - before, 100) / 1000; // no leap after a spell in a hidden tab
      before = now;
      const gained = pace.speedUpPerStep * Math.max(position - began, 0);
      position += seconds * (pace.stepsPerSecond + gained);
      request = requestAnimationFrame(tick);
      if (position >= last) pause();
      const step = Math.min(Math.floor(position), last);
      if (step !== where().step) goTo(step);
    });
  }

  return { element, play, pause, isPlaying: () => request !== 0 };
}
