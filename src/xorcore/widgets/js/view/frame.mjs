/** What surrounds every figure: its styles, its state in the model, and its links. */

import { cameAfresh, keepInAddress, mendedQuery } from "./address.mjs";
import { assign, box, html } from "./dom.mjs";
import { shareKeys } from "./keys.mjs";
import controlStyles from "./styles/controls.css" with { type: "text" };
import layoutStyles from "./styles/layout.css" with { type: "text" };
import pictureStyles from "./styles/pictures.css" with { type: "text" };
import resultStyles from "./styles/results.css" with { type: "text" };

/** @template State @template Given */
export class Frame {
  /** @param {Context} context @param {string} title @param {string} ownStyles */
  constructor({ model, el, site }, title, ownStyles) {
    this.model = model;
    this.site = site;
    this.given = /** @type {Given & {start: State}} */ (model.get("_given"));
    this.figure = html("div", { class: "figure", role: "group", "aria-label": title });
    const layOut = () => this.figure.classList.toggle("hall", Boolean(site?.hall?.matches));
    site?.hall?.addEventListener("change", layOut);
    layOut();
    this.notices = box("notices");
    /** @type {((state: State) => URLSearchParams) | undefined} */
    this.queryOf = undefined;
    const host = html("div", { class: "xorcore-live" });
    const styles = [layoutStyles, controlStyles, resultStyles, pictureStyles, ownStyles].join("");
    // A shadow root keeps the site's and JupyterLab's styles out, and ours in.
    host.attachShadow({ mode: "open" }).append(html("style", {}, styles), this.figure);
    el.append(host);
  }

  /** Goes back to before any answer was on show. */
  rewind() {
    const { start } = this.given;
    if (JSON.stringify(start) !== JSON.stringify(this.state)) this.update(start);
  }

  get state() {
    return /** @type {State} */ (this.model.get("_state"));
  }

  /** @param {Partial<State>} changes */
  update(changes) {
    this.notices.replaceChildren();
    this.model.set("_state", { ...this.state, ...changes });
    this.model.save_changes();
  }

  /**
   * Opens at the state that the page's address names, or says why not, and keeps the address true.
   * Returns the way to make a link to the state on show, except in Jupyter, which has no address.
   * @param {Linking<State>} linking
   */
  followLink({ names, read, write }) {
    if (!this.site) return undefined;
    const { address } = this.site;
    this.queryOf = write;
    const search = mendedQuery(address);
    const query = new URLSearchParams(search);
    const given = [...query.keys()];
    const tail = /[?&](\w+)$/.exec(search)?.[1];
    const cutShort = tail && names.some((name) => name.startsWith(tail));
    if (given.some((key) => names.includes(key)) || cutShort) {
      try {
        if (cutShort) throw new RangeError(`it breaks off at “${tail}”`);
        this.update(read(query));
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        const text = `This link is damaged: ${error.message}. What you see is not its run.`;
        this.notices.append(html("p", { class: "notice", role: "alert" }, text));
      }
      const reveal = () => {
        // "Hide answers" listens, and opens the page as far as the figure.
        this.figure.dispatchEvent(new Event("xorcore-linked", { bubbles: true, composed: true }));
        requestAnimationFrame(() => this.figure.scrollIntoView({ behavior: "instant" }));
      };
      if (this.site.ownPage && !address.hash && cameAfresh()) {
        addEventListener("load", reveal, { once: true });
      }
    }
    this.model.on(
      "change:_state",
      keepInAddress(this.figure, () => write(this.state)),
    );
    return () => new URL(`?${write(this.state)}`, address).href;
  }

  /**
   * Shows `parts`, and calls `draw` now and after each change. Returns the way to stop.
   * @param {Node[]} parts @param {(state: State) => void} draw
   * @param {() => void} halt Ends whatever the figure has under way.
   */
  show(parts, draw, halt = () => {}) {
    const ownPage = this.site?.ownPage;
    const link = html("a", { class: "own-page" }, "Open this figure on its own page");
    const redraw = () => {
      draw(this.state);
      const query = this.queryOf ? `?${this.queryOf(this.state)}` : "";
      if (ownPage) assign(link, { href: ownPage + query });
    };
    this.figure.append(this.notices, ...parts, ...(ownPage ? [link] : []));
    this.model.on("change:_state", redraw);
    redraw();
    const shown = new AbortController();
    if (!this.site) shareKeys(shown.signal);
    for (const action of this.site ? [halt, () => this.rewind(), redraw] : []) {
      addEventListener("xorcore-answers-hidden", action);
    }
    return () => {
      halt();
      shown.abort();
      this.model.off("change:_state", redraw);
    };
  }
}
