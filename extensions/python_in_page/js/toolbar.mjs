// The buttons that save, load and clear all the answers.

import * as answers from "./answers.mjs";
import * as answersFile from "./answers-file.mjs";
import { button, count, download, part, say } from "./dom.mjs";
import { receipt } from "./receipt.mjs";
import * as storage from "./storage.mjs";

/** @typedef {import("./answers.mjs").Version} Version */

// A frame, or a host's policy, can put the page in a sandbox, which drops downloads unannounced.
const mayBeSandboxed = top !== self || (origin === "null" && location.protocol !== "file:");

/** @param {HTMLElement} toolbar */
export function mountToolbar(toolbar) {
  const chooser = /** @type {HTMLInputElement} */ (part(toolbar, "input"));
  let followSaved = () => {};
  button(toolbar, "save").onclick = button(toolbar, "save-first").onclick = () => {
    followSaved = save(toolbar);
  };
  storage.watch(() => followSaved());
  button(toolbar, "load").onclick = () => chooser.click();
  chooser.onchange = async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    try {
      merge(toolbar, await answersFile.read(file));
    } catch (error) {
      const { message } = /** @type {Error} */ (error);
      say(toolbar, `Could not load ${file.name}: ${message} Nothing was changed.`, "failed");
    }
    chooser.value = ""; // or choosing the same file again would do nothing
  };
  mountClearing(toolbar);
  part(toolbar, ".python-apart").hidden = !storage.isOnlyThisPage;
  if (storage.isBlocked()) say(toolbar, storage.NOT_KEPT, "failed");
  toolbar.hidden = false;
}

/**
 * @param {HTMLElement} toolbar
 * @returns {() => void} Takes the message back if the work is no longer what was saved.
 */
function save(toolbar) {
  const file = answersFile.write();
  const { text, saved, versions } = file;
  const where = storage.isOnlyThisPage ? " from this page" : "";
  const copy = /** @type {HTMLTextAreaElement} */ (part(toolbar, "textarea"));
  const { holds, lacks } = receipt(file);
  const what = `${count(saved.length, "answer")}${where} as ${answersFile.NAME}`;
  let message = `There is nothing to save${where || " yet"}.`;
  if (saved.length || versions) {
    download(answersFile.NAME, text);
    message = `Saved ${what}.${lacks}${holds}`;
    if (mayBeSandboxed) {
      const advice = "If no file arrives, copy the text below into a file of that name.";
      const doubt = "but a frame or sandbox may block downloads";
      message = `Tried to save ${what}, ${doubt}. ${advice}${lacks}${holds}`;
      Object.assign(copy, { value: text, hidden: false }).select();
    }
  }
  say(toolbar, message, lacks && "failed");
  return () => {
    if (answersFile.write().text === text) return;
    if (part(toolbar, "[role=status]").textContent === message) say(toolbar, "");
    Object.assign(copy, { value: "", hidden: true });
  };
}

/** @param {HTMLElement} toolbar @param {Awaited<ReturnType<typeof answersFile.read>>} file */
function merge(toolbar, { found: loaded, earlier }) {
  for (const [key, versions] of Object.entries(earlier)) {
    for (const version of versions.toReversed()) answers.setAside(key, version);
  }
  const before = new Map([...loaded.keys()].map((key) => [key, answers.get(key)]));
  const replaced = [...before].filter(([key, old]) => old && old.code !== loaded.get(key)?.code);
  const others = answers.cells().filter((key) => answers.get(key) && !loaded.has(key));
  for (const [key, version] of loaded) {
    const old = before.get(key);
    if (old?.code !== version.code) continue;
    version.run ??= old.run;
    version.passed ||= old.passed;
  }
  const instead = replaced.length ? `, in place of ${replaced.length} that you had here` : "";
  const beside = others.length
    ? ` This browser also holds ${count(others.length, "other")}. ` +
      "If that is not your work, press Clear everything and load again."
    : "";
  const versions = Object.values(earlier).flat().length;
  const more = versions ? ` and ${count(versions, "earlier version")}` : "";
  put(toolbar, loaded, `Loaded ${count(loaded.size, "answer")}${more}${instead}.${beside}`);

  const undo = button(toolbar, "undo");
  undo.hidden = !replaced.length;
  undo.onclick = () => {
    button(toolbar, "load").focus();
    undo.hidden = true;
    const back = [...before].filter(([key]) => answers.get(key)?.code === loaded.get(key)?.code);
    const newer = before.size - back.length;
    const but = newer ? `, except for ${newer} that you have changed since` : "";
    put(toolbar, new Map(back), `Your earlier answers are back${but}.`);
  };
}

/**
 * @param {HTMLElement} toolbar
 * @param {Map<string, Version | null>} versions
 * @param {string} message
 */
function put(toolbar, versions, message) {
  const left = [...versions].filter(([key, version]) => !answers.replace(key, version)).length;
  storage.announce();
  if (left) say(toolbar, `${count(left, "answer")} stayed as before. ${answers.NO_ROOM}`, "failed");
  else if (storage.isKeeping()) say(toolbar, message);
  else say(toolbar, `${message} ${storage.NOT_KEPT}`, "failed");
}

/** @param {HTMLElement} toolbar */
function mountClearing(toolbar) {
  const question = part(toolbar, ".python-question");
  function close() {
    question.hidden = true;
    button(toolbar, "clear").focus();
  }
  button(toolbar, "clear").onclick = () => {
    part(question, "span").hidden = !answers.sharedKeys().length;
    question.hidden = false;
    button(toolbar, "save-first").focus();
  };
  button(toolbar, "cancel").onclick = close;
  button(toolbar, "erase").onclick = () => {
    answers.clear();
    storage.announce();
    close();
    button(toolbar, "undo").hidden = true;
    const file = `On a shared computer, delete the downloaded ${answersFile.NAME} too`;
    const what = storage.isOnlyThisPage ? "This page" : "Everything";
    say(toolbar, `${what} is cleared. ${file}, once you have your own copy.`);
  };
}
