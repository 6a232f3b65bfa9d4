/** Scales a figure's own page to fill a wide screen, and shares the book's light or dark mode. */

import { hallScreen } from "./site.mjs";

const root = document.documentElement;
const toggle = /** @type {HTMLElement} */ (document.getElementById("mode"));

function fit() {
  const height = Number(getComputedStyle(root).getPropertyValue("--stage-height"));
  root.classList.toggle("hall", hallScreen.matches);
  root.style.setProperty("--scale", `${Math.min(innerHeight, (innerWidth * 9) / 16) / height}`);
}
addEventListener("resize", fit);
fit();

/** @param {string} [chosen] It goes under the theme's own keys, so that the book follows. */
function showMode(chosen) {
  try {
    for (const key of chosen ? ["mode", "theme"] : []) localStorage[key] = chosen;
    chosen ??= localStorage.mode;
  } catch {} // a frame in another site's page may be denied storage
  const prefersDark = matchMedia("(prefers-color-scheme: dark)").matches;
  const isDark = chosen === "dark" || (chosen !== "light" && prefersDark);
  root.dataset.theme = isDark ? "dark" : "light";
  Object.assign(toggle, { textContent: isDark ? "Light mode" : "Dark mode", hidden: false });
  toggle.onclick = () => showMode(isDark ? "light" : "dark");
}
showMode();
