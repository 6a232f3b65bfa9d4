// The two kinds of Python: the lecturer's one office, and a desk for each student.

import { html } from "../../python_in_page/js/dom";
import { load } from "../../python_in_page/js/load";
import { Fault, Python } from "../../python_in_page/js/python";

const lecturers = new Python("marking.office");
const content = "script-src data: 'wasm-unsafe-eval'";
const policy = html("meta", { "http-equiv": "Content-Security-Policy", content });

/** Call a method of office.py's `Office`. The reply's `data` lists the bytes that it gave. */
export async function office(method: string, options?: object) {
  await Promise.all(["runtime.js", "library.js", "book.js"].map(load));
  // Now that the page has its scripts, no worker may ask even this site for another.
  if (!policy.isConnected) document.head.append(policy);
  const data: Uint8Array[] = [];
  const onEvent = (event: Foreign) => data.push(event.data);
  const reply = await lecturers.ask({ do: method, ...options }, { onEvent });
  if (reply.refusal) throw new Error(reply.refusal);
  return { ...reply, data };
}

/** Carry the office's requests to a fresh desk, and its replies back. Gives the student's row. */
export async function markStudent(place: number, signal: AbortSignal) {
  const desk = new Python("marking.desk");
  let step = await office("begin", { place });
  const attached = { folder: "/attached/work", data: step.data };
  try {
    while (step.request) {
      const { seconds, ...request } = step.request;
      const reply = await desk
        .ask(desk.isReady ? request : { ...request, attached }, { signal, seconds })
        .then((reply) => (["prepare", "judge"].includes(request.do) ? tame(reply) : reply))
        .catch((why) => (why instanceof Fault ? { fault: why.message } : Promise.reject(why)));
      if (reply.exhausted) desk.end();
      step = await office("resume", { place, reply });
    }
    return step;
  } finally {
    desk.end();
  }
}

/** Once a student's code has run, the desk may be in their hands. Only short text and flags pass. */
function tame(reply: Foreign) {
  const keys = ["state", "message", "missing", "found", "error", "doubt", "exhausted"];
  const short = (part: unknown) => (typeof part === "string" ? part.slice(0, 1000) : part === true);
  return Object.fromEntries(keys.map((key) => [key, short(reply?.[key])]));
}
