/**
 * Strokes as an image like the data's, which were drawn thickly, fitted to 32×32 dots and counted
 * in blocks of 4×4. The strokes are fitted first, so that the pen is as thick at any size.
 */

import { clamp } from "../../maths/geometry.mjs";

const [DOTS, PEN, WIDEST] = [32, 5, 20];
const LEAST_HEIGHT = 0.5; // of the pad's 2, so that the start of a stroke is not blown up

/** @param {Point[][]} strokes Within the square from −1 to 1. */
function fitted(strokes) {
  const [[left, right], [low, high]] = [0, 1].map((k) => {
    const values = strokes.flat().map((point) => point[k]);
    return [Math.min(...values), Math.max(...values)];
  });
  const down = (DOTS - PEN) / Math.max(high - low, LEAST_HEIGHT);
  const across = Math.min(down, WIDEST / (right - left));
  return strokes.map((stroke) =>
    stroke.map(([x1, x2]) => [
      DOTS / 2 + across * (x1 - (left + right) / 2),
      DOTS / 2 - down * (x2 - (low + high) / 2),
    ]),
  );
}

/** 64 pixels from 0 to 16, row by row. @param {Point[][]} strokes */
export function pixelsOf(strokes) {
  const inked = new Set();
  for (const stroke of fitted(strokes)) {
    for (const [i, [x, y]] of stroke.entries()) {
      const [dx, dy] = (stroke[i + 1] ?? [x, y]).map((to, k) => to - stroke[i][k]);
      for (let dot = 0; dot < DOTS * DOTS; dot++) {
        const [gapX, gapY] = [(dot % DOTS) + 0.5 - x, Math.floor(dot / DOTS) + 0.5 - y];
        const along = clamp((gapX * dx + gapY * dy) / (dx * dx + dy * dy) || 0, 0, 1);
        if ((gapX - along * dx) ** 2 + (gapY - along * dy) ** 2 <= (PEN / 2) ** 2) inked.add(dot);
      }
    }
  }
  const pixels = new Array(64).fill(0);
  for (const dot of inked) pixels[8 * Math.floor(dot / (4 * DOTS)) + ((dot % DOTS) >> 2)]++;
  return pixels;
}
