// Makes the download button save a page's source. Opened from files, a browser ignores a link's
// `download` attribute and forbids `fetch`, but it will run a script, so each source has one as a twin.

const sourceLink = document.querySelector("a.btn-download-source-button");

sourceLink?.addEventListener("click", (event) => {
  event.preventDefault();
  const address = sourceLink.getAttribute("href") ?? "";
  const download = decodeURIComponent(address.replace(/.*\//, ""));
  const twin = Object.assign(document.createElement("script"), { src: `${address}.js` });
  document.head.appendChild(twin).onload = () => {
    const href = URL.createObjectURL(new Blob([twin.text], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download }).click();
  };
});
