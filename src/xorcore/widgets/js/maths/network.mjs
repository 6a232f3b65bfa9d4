/** The forward pass, as in `xorcore.network`. */

import { unknown } from "./known.mjs";

/** @param {Pick<Network, "vectors" | "b">} layer @param {number} unit @param {Point} x */
export function unitInput({ vectors, b }, unit, x) {
  let sum = 0;
  for (let k = 0; k < x.length; k++) sum += x[k] * vectors[unit][k]; // later features count as 0
  return sum + (b ? b[unit] : 0);
}

/** Quicker than `Math.tanh`, and within 1e-15 of it. @param {number} a */
export function tanh(a) {
  return 1 - 2 / (Math.exp(2 * a) + 1);
}

/** @param {Network} network @param {number} unit @param {Point} x */
export function unitOutput(network, unit, x) {
  const input = unitInput(network, unit, x);
  // With a table of functions, a map takes four times as long to draw.
  const { activation = "relu" } = network;
  if (activation === "relu") return Math.max(input, 0);
  if (activation === "tanh") return tanh(input);
  if (activation === "none") return input;
  throw unknown("activation", activation);
}

/** @param {Network} network @param {number} unit @param {Point} x */
export function unitTerm(network, unit, x) {
  return network.v[unit] * unitOutput(network, unit, x);
}

/** @param {Network} network @param {Point} x */
export function logit(network, x) {
  let sum = 0;
  for (let unit = 0; unit < network.v.length; unit++) sum += unitTerm(network, unit, x);
  return sum + network.c;
}

/** Here an overflow is silent and gives the right answer, 0. @param {number} z */
export function sigmoid(z) {
  return 1 / (1 + Math.exp(-z));
}

/** Whether each unit outputs 0 on every point. @param {Network} network @param {Point[]} X */
export function deadUnits(network, X) {
  return network.v.map((_, unit) => X.every((x) => unitInput(network, unit, x) <= 0));
}

/** @param {Rule} rule @param {Point} x */
export function trueLabel(rule, [x1, x2]) {
  return Number(rule === "same_sign" ? Math.sign(x1) * Math.sign(x2) >= 0 : x1 > 0 !== x2 > 0);
}
