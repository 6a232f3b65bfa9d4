/** Runs a figure in the built site, where a plain object stands in for the kernel's model. */

/** The screens that a figure's own page fills without scrolling. */
export const hallScreen = matchMedia("(width>=700px) and (height>=420px) and (aspect-ratio>=6/5)");

/**
 * @param {string} module @param {(context: Context) => unknown} render
 * @param {Record<string, unknown>} values
 * @param {string | null} ownPage The address of the figure's own page, unless this is it.
 */
export function mount(module, render, values, ownPage) {
  // Module scripts run in page order, so the first unclaimed place is this script's own.
  const el = document.querySelector(`.xorcore-figure[data-module="${module}"]:not([data-claimed])`);
  if (!(el instanceof HTMLElement)) throw new Error(`The page has no place for ${module}.`);
  el.dataset.claimed = "";

  const changes = new EventTarget();
  /** @type {Model} */
  const model = {
    get: (name) => values[name],
    set(name, value) {
      values[name] = value;
      changes.dispatchEvent(new Event(`change:${name}`));
    },
    save_changes() {},
    on: (event, listener) => changes.addEventListener(event, listener),
    off: (event, listener) => changes.removeEventListener(event, listener),
  };
  const address = new URL(location.href);
  render({ model, el, site: ownPage ? { address, ownPage } : { address, hall: hallScreen } });
  el.dataset.live = ""; // only now, so that a figure that fails leaves its still on show
}
