/** A run with a reader's drags in it. Each moves or adds a vector, and starts a new fit from there. */

import { Fit } from "./fit.mjs";

/** @param {Drag[]} drags @param {Recipe} recipe */
export function lastStep(drags, recipe) {
  return (drags.at(-1)?.step ?? 0) + recipe.steps;
}

/** @param {number} step @param {Drag[]} drags @param {Recipe} recipe */
export function progressOf(step, drags, recipe) {
  return { step, began: drags.at(-1)?.step ?? 0, last: lastStep(drags, recipe) };
}

/** `drags` with one more, which replaces whatever came later. @param {Drag[]} drags @param {Drag} drag */
export function withDrag(drags, drag) {
  const stays = (/** @type {Drag} */ { step, unit }) =>
    step < drag.step || (step === drag.step && unit !== drag.unit);
  return [...drags.filter(stays), drag];
}

export class Run {
  /** @param {Network} start @param {Points} train @param {number} rate */
  constructor(start, train, rate) {
    this.start = start;
    this.newFit = (/** @type {Network} */ network) => new Fit(network, train, { rate });
    /** @type {Drag[]} */
    this.drags = [];
    /** The fits begun so far: the first, and then one for each drag. */
    this.legs = [{ began: 0, fit: this.newFit(start) }];
  }

  /** Keeps the training that `drags` leaves valid. @param {Drag[]} drags */
  follow(drags) {
    let shared = 0;
    const agree = (/** @type {number} */ i) =>
      JSON.stringify(drags[i]) === JSON.stringify(this.drags[i]);
    while (shared < drags.length && agree(shared)) shared++;
    this.legs = this.legs.slice(0, shared + 1);
    this.drags = drags;
  }

  /**
   * Trains until step `target` or until `outOfTime`, and says whether it got there.
   * @param {number} target @param {() => boolean} outOfTime
   */
  trainTo(target, outOfTime) {
    for (;;) {
      const { began, fit } = this.legs[this.legs.length - 1];
      const drag = this.drags[this.legs.length - 1];
      const reached = began + fit.steps;
      if (drag && drag.step <= reached) {
        const network = fit.networkAt(drag.step - began);
        network.vectors[drag.unit] = drag.to;
        network.v[drag.unit] ??= 0; // a new unit has no say yet
        this.legs.push({ began: drag.step, fit: this.newFit(network) });
      } else if (reached >= target || outOfTime()) {
        return reached >= target;
      } else {
        fit.step();
      }
    }
  }

  /** @param {number} step */
  networkAt(step) {
    const { began, fit } = this.legs.findLast((leg) => leg.began <= step) ?? this.legs[0];
    return fit.networkAt(step - began);
  }

  /** The loss at each step trained so far. */
  losses() {
    return this.legs.flatMap(({ began, fit }, i) =>
      fit.losses.slice(0, (this.legs[i + 1]?.began ?? Infinity) - began),
    );
  }
}
