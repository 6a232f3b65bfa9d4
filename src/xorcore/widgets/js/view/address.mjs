/** The page's address, as the record of a figure's state. */

const PAUSE_MS = 500; // browsers refuse a page that changes its address many times a second

/** The query as it was before a mail program escaped its = and &. @param {URL} address */
export function mendedQuery({ search }) {
  return search
    .replace(/%(25)*3D/gi, "=")
    .replace(/%(25)*26/gi, "&")
    .replace(/&(amp(;|%3B))+/gi, "&");
}

/** Whether the reader came by a link, and not by a reload or Back. */
export function cameAfresh() {
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  return arrival?.type === "navigate";
}

/**
 * Returns the function to call after each change, so that a reload comes back to it.
 * @param {HTMLElement} figure @param {() => URLSearchParams} query
 */
export function keepInAddress(figure, query) {
  let [timer, writtenAt, changed] = [0, -Infinity, false];

  /** @param {number} wait */
  function writeAfter(wait) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const search = `?${query()}`;
      if (!changed || search === location.search) return;
      history.replaceState(history.state, "", search + location.hash);
      writtenAt = performance.now();
    }, wait);
  }
  // The end of a gesture need not wait, and Back may have brought an older address.
  for (const end of ["click", "keyup", "pointerup"]) {
    figure.addEventListener(end, () => writeAfter(0));
  }
  addEventListener("popstate", () => writeAfter(0));

  return () => {
    changed = true;
    writeAfter(writtenAt + PAUSE_MS - performance.now());
  };
}
