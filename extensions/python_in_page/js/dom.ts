import { html, write } from "../../../src/xorcore/widgets/js/view/dom.mjs";

export { html };

/** `selector` must match. */
export const part = <T extends HTMLElement>(parent: ParentNode, selector: string) =>
  parent.querySelector(selector) as T;

export const every = <T extends HTMLElement>(selector: string) =>
  Array.from(document.querySelectorAll<T>(selector));

export const button = (parent: Element, action: string) => part(parent, `[data-action=${action}]`);

/** `state` chooses the colour. */
export function say(parent: Element, message: string, state = "") {
  write(part(parent, "[role=status]"), message);
  part(parent, "[role=status]").dataset.state = state;
}

export function download(name: string, content: BlobPart) {
  // Without this type, a browser may add .txt to the name.
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
}

/** Returns whether it worked. The newer way is not offered on plain HTTP, or in most frames. */
export function copy(text: string) {
  document.oncopy = (event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  const isCopied = document.execCommand("copy");
  document.oncopy = null;
  return isCopied;
}

export const count = (n: number, noun: string) => `${n} ${noun}${n === 1 ? "" : "s"}`;

export const listed = (items: string[]) => new Intl.ListFormat("en-GB").format(items);

/** The style that makes a wrapped line go on a little to the right of where it began. */
export const hanging = (line: string) => `--hang: ${Math.min(line.search(/\S|$/), 16) + 2}ch`;

/** `markup` has each line as the build highlighted it. */
export const linesOf = (code: string, markup?: string[]) =>
  code.split("\n").flatMap((line, i) => {
    const made = html("span", { class: "python-line" }, line);
    if (markup) made.innerHTML = markup[i];
    made.style.cssText = hanging(line);
    return i ? ["\n", made] : [made];
  });
