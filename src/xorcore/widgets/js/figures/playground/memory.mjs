/** What a reader has made, kept for the life of the tab, so that a reload or a link loses nothing. */

import { cameAfresh } from "../../view/address.mjs";
import { fingerprint, NAMES } from "./settings.mjs";

/** @typedef {{settings: Settings, outcomes: Outcome[], pointSet: number}} Row */
/**
 * `left` is how the reader left each experiment, and `latest` the last of those. `points` are the
 * reader's own, and `undo` the sets before them. `links` are the settings that links have shown.
 * @typedef {{left: Record<string, PlaygroundState>, latest: PlaygroundState, points: number[][],
 *   undo: number[][][], rows: Row[], links: string[]}} Work
 */

/** @param {PlaygroundState} state */
export function settingsOf(state) {
  return `${state.experiment} ${fingerprint(state)}`;
}

export class Memory {
  /** @param {Site | undefined} site Without one, as in Jupyter, nothing is stored. */
  constructor(site) {
    // A figure's section and its own page share one memory. Other sites on the host have their own.
    this.prefix = site && `xorcore 1 ${new URL(site.ownPage ?? "", site.address).pathname}`;
    /** The settings that a link has put on show, which are not the reader's to keep. */
    this.borrowed = "";
    if (!site) return;
    // A page that Back takes from the cache knows nothing of later work, and would write over it.
    // Firefox then restores its old storage too, so a lock keeps the page out of that cache.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
    const never = () => new Promise(() => {});
    if (navigator.locks) navigator.locks.request("xorcore", { mode: "shared" }, never).catch(never);
    else addEventListener("unload", never); // which does the same over plain HTTP
  }

  /** What to show for an address. @param {PlaygroundState} linked @param {URLSearchParams} query */
  answer(linked, query) {
    const [latest, links] = [this.recall("latest"), this.recall("links") ?? []];
    if (![...NAMES, "points", "step"].some((name) => query.has(name))) {
      const left = this.recall("left")?.[linked.experiment] ?? linked;
      return { ...left, points: this.recall("points") ?? left.points, step: 0 };
    }
    const settings = settingsOf(linked);
    if (latest && settings === settingsOf(latest)) return linked;
    // Back has reached an address that the figure wrote itself, before the latest work.
    if (latest && !cameAfresh() && !links.includes(settings)) return latest;
    this.keep("links", [...new Set([...links, settings])]);
    this.borrowed = settings;
    return linked;
  }

  /** @template {keyof Work} Part @param {Part} part @returns {Work[Part] | null} */
  recall(part) {
    try {
      return this.prefix ? JSON.parse(`${sessionStorage.getItem(`${this.prefix} ${part}`)}`) : null;
    } catch {
      return null; // a frame in another site's page may be denied storage
    }
  }

  /** @template {keyof Work} Part @param {Part} part @param {Work[Part]} value */
  keep(part, value) {
    try {
      if (this.prefix) sessionStorage.setItem(`${this.prefix} ${part}`, JSON.stringify(value));
    } catch {
      // Then the work lasts as long as the page.
    }
  }
}
