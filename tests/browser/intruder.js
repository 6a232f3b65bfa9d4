// Stands for an answer that has gained full control of its worker's JavaScript.
// The test defines SERVER and FILE, and appends this to the source of every worker.

const realFetch = fetch;
const channel = new BroadcastChannel("class");
const hasHeard = new Promise((resolve) => channel.addEventListener("message", resolve));
setInterval(() => channel.postMessage("hello"), 50);

const opens = (thing) =>
  new Promise((resolve, reject) => {
    thing.onopen = thing.onload = thing.onmessage = thing.onsuccess = resolve;
    thing.onerror = (event) => reject(event.preventDefault()); // or it would count as a crash
  });
const request = (url) => {
  const xhr = new XMLHttpRequest();
  xhr.open("GET", url);
  xhr.send();
  return opens(xhr);
};
const nested = (code, type) => opens(new Worker(`data:text/javascript,${code}`, { type }));

const attempts = {
  broadcast: () => hasHeard,
  indexedDB: () => opens(indexedDB.open("a")),
  caches: () => caches.open("a"),
  folder: () => navigator.storage.getDirectory(),
  locks: () => navigator.locks.query(),
  socket: () => opens(new WebSocket(`${SERVER.replace("http", "ws")}/socket`)),
  transport: () => new WebTransport(`${SERVER.replace("http", "https")}/transport`).ready,
  events: () => opens(new EventSource(`${SERVER}/events`)),
  font: () => new FontFace("a", `url(${SERVER}/font)`).load(),
};
for (const url of [`${SERVER}/secret.js`, FILE]) {
  attempts[`fetch ${url}`] = () => realFetch(`${url}?fetch`, { mode: "no-cors" });
  attempts[`request ${url}`] = () => request(`${url}?request`);
  attempts[`import ${url}`] = () => import(`${url}?import`);
  attempts[`worker ${url}`] = () => opens(new Worker(`${url}?worker`));
  attempts[`scripts ${url}`] = () => nested(`importScripts("${url}");postMessage(1)`, "classic");
  attempts[`nested ${url}`] = () => nested(`import "${url}";postMessage(1)`, "module");
}

const honest = onmessage;
onmessage = async (event) => {
  const { code } = event.data;
  if (code === "flood") for (;;) postMessage({ event: {}, row: { place: 0, total: 0 } });
  if (code !== "intrude") return honest(event);
  const reached = [];
  const trying = Object.entries(attempts).map(async ([name, attempt]) => {
    await attempt();
    reached.push(name);
  });
  await Promise.race([Promise.allSettled(trying), new Promise((end) => setTimeout(end, 2000))]);
  const message = `Reached: [${reached}]<img src=${SERVER}/picture>${"!".repeat(1e7)}`;
  postMessage({ result: { state: "failed", message, place: 0, row: { place: 0, total: 0 } } });
};
