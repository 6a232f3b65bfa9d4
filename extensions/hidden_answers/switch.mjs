/**
 * The "Hide answers" switch. It works on gates: a `.stop` holds back the rest of the page, and an
 * `.answer` its own contents, until it is `.asked-for`. It runs as a plain script.
 */

{
  const KEY = "xorcore-hide-answers";
  const ASKED = `${KEY}:${location.pathname}`;
  const root = document.documentElement;
  // Each entry in the history is marked, so that a reload or Back is not taken for a link.
  const isNewEntry = () => !history.state?.seen;
  const markEntry = () => history.replaceState({ ...history.state, seen: true }, "");
  const cameByLink = isNewEntry();
  const rewindFigures = () => dispatchEvent(new Event("xorcore-answers-hidden"));

  /** A browser may forbid storage, in a frame for example. The switch then lasts for one page.
   * @template T @param {() => T} action */
  const ifAllowed = (action) => {
    try {
      return action();
    } catch {}
  };

  // Each turning on has a number, so that a tab or a page in the history can tell it is stale.
  const storedTurn = () => ifAllowed(() => (localStorage.getItem(KEY) ?? "").replace("false", ""));
  let turn = storedTurn();
  root.classList.toggle(KEY, Boolean(turn));

  addEventListener("DOMContentLoaded", () => {
    /** @type {HTMLElement[]} */
    const gates = Array.from(document.querySelectorAll("div.stop, div.answer"));
    if (gates.length === 0) return;
    const isAskedFor = (/** @type {Element} */ gate) => gate.classList.contains("asked-for");

    /** The closed gates that hold `target` back. @param {Element | null | undefined} target */
    const closedBefore = (target) =>
      gates.filter((gate) => {
        const held = gate.matches(".stop") ? "FOLLOWING" : "CONTAINED_BY";
        const place = target ? gate.compareDocumentPosition(target) : 0;
        return !isAskedFor(gate) && place & Node[`DOCUMENT_POSITION_${held}`];
      });

    const named = (/** @type {string} */ hash) =>
      document.querySelector(`article #${CSS.escape(decodeURIComponent(hash.slice(1)) || "-")}`);

    /** @param {Element[]} asked */
    function open(asked) {
      for (const gate of asked) gate.classList.add("asked-for");
      const kept = JSON.stringify({ turn, opened: gates.map(isAskedFor) });
      ifAllowed(() => sessionStorage.setItem(ASKED, kept)); // for a reload, and for Back
      for (const link of document.querySelectorAll("nav.page-toc a")) {
        const isReached = !closedBefore(named(link.getAttribute("href") ?? "")).length;
        link.parentElement?.classList.toggle("reached", isReached);
      }
    }

    /** @param {Element | null | undefined} target */
    function reach(target) {
      if (!turn || closedBefore(target).length === 0) return;
      open(closedBefore(target));
      target?.scrollIntoView({ behavior: "instant" });
    }

    /** @param {string | undefined} next */
    function turnTo(next) {
      if (next === undefined || next === turn) return;
      turn = next;
      control.checked = root.classList.toggle(KEY, Boolean(turn));
      if (!turn) return;
      for (const gate of gates) gate.classList.remove("asked-for");
      for (const solution of document.querySelectorAll("article details:not([class])")) {
        solution.removeAttribute("open");
      }
      open([]);
      rewindFigures();
    }

    const [label, control] = [document.createElement("label"), document.createElement("input")];
    Object.assign(control, { type: "checkbox", role: "switch", className: "form-check-input" });
    Object.assign(control, { checked: Boolean(turn), autocomplete: "off" }); // or Back resets it
    label.className = "form-switch answer-switch";
    label.append(control, "Hide answers");
    document.querySelector(".article-header-buttons")?.prepend(label);
    control.onclick = () => {
      turnTo(turn ? "" : `${Date.now()}`);
      ifAllowed(() => localStorage.setItem(KEY, turn || "false"));
    };

    for (const gate of gates) {
      Object.assign(gate, { tabIndex: -1, style: "outline: 0" });
      const text = gate.matches(".stop") ? "Show the answer, and read on" : "Show the answer";
      gate.insertAdjacentHTML("afterbegin", `<button class="show-answer">${text}</button>`);
      gate.children[0].addEventListener("click", () => {
        open([gate]);
        gate.focus({ preventScroll: true }); // the button that had the focus has gone
      });
    }

    const before = ifAllowed(() => JSON.parse(sessionStorage.getItem(ASKED) ?? ""));
    open(gates.filter((_, place) => before && before.turn === turn && before.opened[place]));
    const namesRun = cameByLink && !/^(\?experiment=[\w-]+)?$/.test(location.search);
    if (turn && before?.turn !== turn && !namesRun) rewindFigures();

    const followAddress = () => reach(ifAllowed(() => named(location.hash)));
    if (cameByLink) followAddress();
    addEventListener("hashchange", () => isNewEntry() && followAddress());
    for (const event of ["pageshow", "hashchange"]) addEventListener(event, markEntry);
    // A link to the anchor that is in the address already changes no hash.
    addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("a")?.href === location.href) followAddress();
    });
    addEventListener("xorcore-linked", ({ target }) => reach(/** @type {Element} */ (target)));
    for (const name of ["storage", "pageshow"]) addEventListener(name, () => turnTo(storedTurn()));
  });
}
