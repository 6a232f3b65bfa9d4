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
    } catch {
      return undefined;
    }
  };

  // Each turning on has a number, so that a tab or a page in the history can tell it is stale.
  const storedTurn = () =>
    ifAllowed(() =>
      localStorage.getItem(KEY) === "true" ? (localStorage.getItem(`${KEY}-turn`) ?? "0") : null,
    );
  let turn = storedTurn();
  root.classList.toggle(KEY, Boolean(turn));

  /** @param {string} text @param {string} style @param {() => void} press */
  const button = (text, style, press) => {
    const element = Object.assign(document.createElement("button"), { type: "button" });
    element.append(text);
    element.className = style;
    element.addEventListener("click", press);
    return element;
  };

  addEventListener("DOMContentLoaded", () => {
    /** @type {HTMLElement[]} */
    const gates = Array.from(document.querySelectorAll("div.stop, div.answer"));
    if (gates.length === 0) return;
    const isAskedFor = (/** @type {Element} */ gate) => gate.classList.contains("asked-for");

    /** @param {Element} gate @param {Element} target */
    const holdsBack = (gate, target) =>
      gate.matches(".stop")
        ? Boolean(gate.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING)
        : gate.contains(target);

    /** @param {Element} target */
    const closedBefore = (target) =>
      gates.filter((gate) => !isAskedFor(gate) && holdsBack(gate, target));

    /** @param {string} hash */
    const named = (hash) =>
      document.querySelector(`article #${CSS.escape(decodeURIComponent(hash.slice(1)) || "-")}`);

    function listWhatIsReached() {
      for (const link of document.querySelectorAll("nav.page-toc a")) {
        const heading = named(link.getAttribute("href") ?? "");
        link.parentElement?.classList.toggle("reached", !heading || !closedBefore(heading).length);
      }
    }

    /** @param {Element[]} asked */
    function open(asked) {
      for (const gate of asked) gate.classList.add("asked-for");
      const kept = JSON.stringify({ turn, opened: gates.map(isAskedFor) });
      ifAllowed(() => sessionStorage.setItem(ASKED, kept)); // for a reload, and for Back
      listWhatIsReached();
    }

    /** @param {Element | null} target */
    function reach(target) {
      if (!turn || !target || closedBefore(target).length === 0) return;
      open(closedBefore(target));
      target.scrollIntoView({ behavior: "instant" });
    }

    /** @param {string | null | undefined} next */
    function turnTo(next) {
      if (next === undefined || next === turn) return;
      turn = next;
      root.classList.toggle(KEY, Boolean(turn));
      control.ariaChecked = `${Boolean(turn)}`;
      if (!turn) return;
      for (const gate of gates) gate.classList.remove("asked-for");
      for (const solution of document.querySelectorAll("article details:not([class])")) {
        solution.removeAttribute("open");
      }
      open([]);
      rewindFigures();
    }

    const control = button("Hide answers", "answer-switch", () => {
      turnTo(turn ? null : `${Date.now()}`);
      ifAllowed(() => {
        if (turn) localStorage.setItem(`${KEY}-turn`, turn);
        localStorage.setItem(KEY, `${Boolean(turn)}`);
      });
    });
    control.role = "switch";
    control.ariaChecked = `${Boolean(turn)}`;
    document.querySelector(".article-header-buttons")?.prepend(control);

    for (const gate of gates) {
      gate.tabIndex = -1;
      const text = gate.matches(".stop") ? "Show the answer, and read on" : "Show the answer";
      const show = () => {
        open([gate]);
        gate.focus({ preventScroll: true }); // the button that had the focus has gone
      };
      gate.prepend(button(text, "show-answer", show));
    }

    const before = ifAllowed(() => JSON.parse(sessionStorage.getItem(ASKED) ?? ""));
    open(gates.filter((_, place) => before && before.turn === turn && before.opened[place]));
    const namesRun = cameByLink && !/^(\?experiment=[\w-]+)?$/.test(location.search);
    if (turn && before?.turn !== turn && !namesRun) rewindFigures();

    const followAddress = () => reach(ifAllowed(() => named(location.hash)) ?? null);
    if (cameByLink) followAddress();
    addEventListener("hashchange", () => isNewEntry() && followAddress());
    for (const event of ["pageshow", "hashchange"]) addEventListener(event, markEntry);
    // A link to the anchor that is in the address already changes no hash.
    addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("a")?.href === location.href) followAddress();
    });
    addEventListener("xorcore-linked", ({ target }) => reach(/** @type {Element} */ (target)));
    for (const event of ["storage", "pageshow"])
      addEventListener(event, () => turnTo(storedTurn()));
  });
}
