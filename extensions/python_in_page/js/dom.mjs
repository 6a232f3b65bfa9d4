/**
 * @param {Element} parent
 * @param {string} selector Must match.
 */
export const part = (parent, selector) =>
  /** @type {HTMLElement} */ (parent.querySelector(selector));

/** @param {Element} parent @param {string} action */
export const button = (parent, action) => part(parent, `[data-action="${action}"]`);

/**
 * @param {Element} parent
 * @param {string} message
 * @param {string} state Chooses the colour.
 */
export function say(parent, message, state = "") {
  const status = part(parent, "[role=status]");
  if (status.textContent !== message) status.textContent = message; // or it is read out again
  status.dataset.state = state;
}

/** @param {string} tag @param {(Node | string)[]} children */
export function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** @param {string} name @param {BlobPart} content */
export function download(name, content) {
  const link = document.createElement("a");
  // Without this type, a browser may add .txt to the name.
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
}

/** @param {number} n @param {string} noun */
export const count = (n, noun) => `${n} ${noun}${n === 1 ? "" : "s"}`;

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/**
 * The style that makes a wrapped line go on a little to the right of where it began.
 * @param {string} line
 */
export const hanging = (line) => `--python-hang: ${Math.min(line.search(/\S|$/), 16) + 2}ch`;

/**
 * @param {string} code
 * @param {string[]} [markup] For each line, highlighted by the build.
 */
export const linesOf = (code, markup) =>
  code.split("\n").flatMap((line, i) => {
    const made = Object.assign(element("span", line), { className: "python-line" });
    if (markup) made.innerHTML = markup[i];
    made.style.cssText = hanging(line);
    return i ? ["\n", made] : [made];
  });
