// The buttons that save, load and clear all the answers.

import * as answers from "./answers";
import * as answersFile from "./answers-file";
import { button, count, download, part, say } from "./dom";
import { receipt } from "./receipt";
import * as storage from "./storage";

// A frame, or a host's policy, can put the page in a sandbox, which drops downloads unannounced.
const mayBeSandboxed = top !== self || (origin === "null" && location.protocol !== "file:");

export function mountToolbar(toolbar: HTMLElement) {
  const [chooser, undo] = [part<HTMLInputElement>(toolbar, "input"), button(toolbar, "undo")];
  const [copy, question] = [part(toolbar, "textarea"), part(toolbar, ".python-question")];
  let lastSaved = { text: "", message: "" };

  function save() {
    const file = answersFile.write();
    const { text, saved, versions } = file;
    const { isWhole, account } = receipt(file);
    const where = storage.isOnlyThisPage ? " from this page" : "";
    const what = `${count(saved.length, "answer")}${where} as ${answersFile.NAME}`;
    let message = `There is nothing to save${where || " yet"}.`;
    if (saved.length || versions) {
      download(answersFile.NAME, text);
      message = `Saved ${what}.${account}`;
      if (mayBeSandboxed) {
        const advice = "If no file arrives, copy the text below into a file of that name.";
        message = `Tried to save ${what}, but a frame or sandbox may block downloads. ${advice}${account}`;
        Object.assign(copy as HTMLTextAreaElement, { value: text, hidden: false }).select();
      }
    }
    say(toolbar, message, isWhole ? "" : "failed");
    lastSaved = { text, message };
  }

  /** Take the message back once the work is no longer what was saved. */
  function followSaved() {
    if (!lastSaved.text || answersFile.write().text === lastSaved.text) return;
    if (part(toolbar, "[role=status]").textContent === lastSaved.message) say(toolbar, "");
    Object.assign(copy, { value: "", hidden: true });
    lastSaved.text = ""; // or every later keystroke would write the whole file again
  }

  function merge({ found: loaded, earlier }: Awaited<ReturnType<typeof answersFile.read>>) {
    for (const [key, versions] of earlier) {
      for (const version of versions.toReversed()) answers.setAside(key, version);
    }
    const before = [...loaded.keys()].map((key) => [key, answers.get(key)] as const);
    const replaced = before.filter(([key, old]) => old && old.code !== loaded.get(key)?.code);
    const others = answers.cells().filter((key) => answers.get(key) && !loaded.has(key));
    for (const [key, version] of loaded) {
      const old = answers.get(key);
      if (old?.code !== version.code) continue;
      version.run ??= old.run;
      version.passed ||= old.passed;
    }
    const instead = replaced.length ? `, in place of ${replaced.length} that you had here` : "";
    const cure = "If that is not your work, press Clear everything and load again.";
    const beside = others.length
      ? ` This browser also holds ${count(others.length, "other")}. ${cure}`
      : "";
    const versions = earlier.flatMap(([, list]) => list).length;
    const more = versions ? ` and ${count(versions, "earlier version")}` : "";
    put([...loaded], `Loaded ${count(loaded.size, "answer")}${more}${instead}.${beside}`);

    undo.hidden = !replaced.length;
    undo.onclick = () => {
      button(toolbar, "load").focus();
      undo.hidden = true;
      const back = before.filter(([key]) => answers.get(key)?.code === loaded.get(key)?.code);
      const newer = before.length - back.length;
      const but = newer ? `, except for ${newer} that you have changed since` : "";
      put(back, `Your earlier answers are back${but}.`);
    };
  }

  function put(versions: (readonly [string, answers.Version | null])[], message: string) {
    const n = versions.filter(([key, version]) => !answers.replace(key, version)).length;
    storage.announce();
    if (n) say(toolbar, `${count(n, "answer")} stayed as before. ${answers.NO_ROOM}`, "failed");
    else if (storage.isKeeping()) say(toolbar, message);
    else say(toolbar, `${message} ${storage.NOT_KEPT}`, "failed");
  }

  function askToClear(isAsking: boolean) {
    part(question, "span").hidden = !answers.sharedKeys().length;
    question.hidden = !isAsking;
    button(toolbar, isAsking ? "save-first" : "clear").focus();
  }

  button(toolbar, "save").onclick = button(toolbar, "save-first").onclick = save;
  button(toolbar, "load").onclick = () => chooser.click();
  chooser.onchange = async () => {
    for (const file of chooser.files ?? []) {
      const refuse = ({ message }: Error) =>
        say(toolbar, `Could not load ${file.name}: ${message} Nothing was changed.`, "failed");
      await answersFile.read(file).then(merge).catch(refuse);
    }
    chooser.value = ""; // or choosing the same file again would do nothing
  };
  button(toolbar, "clear").onclick = () => askToClear(true);
  button(toolbar, "cancel").onclick = () => askToClear(false);
  button(toolbar, "erase").onclick = () => {
    answers.clear();
    askToClear(false);
    undo.hidden = true;
    const file = `On a shared computer, delete the downloaded ${answersFile.NAME} too`;
    const what = storage.isOnlyThisPage ? "This page" : "Everything";
    say(toolbar, `${what} is cleared. ${file}, once you have your own copy.`);
  };
  storage.watch(followSaved);
  part(toolbar, ".python-apart").hidden = !storage.isOnlyThisPage;
  if (storage.isBlocked()) say(toolbar, storage.NOT_KEPT, "failed");
  toolbar.hidden = false;
}
