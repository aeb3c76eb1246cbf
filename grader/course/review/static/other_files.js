// Shows a hand-in's other files. They come as blobs, so that a PDF never learns the app's address.

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const note = (textContent) => make("p", { textContent, className: "quiet" });

async function viewOf({ src, name }) {
  const response = await fetch(src).catch(() => null);
  if (!response) return note("`grade review` does not answer. Is it still running?");
  if (!response.ok) {
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    return note((page.getElementById("problem") ?? page.body).textContent);
  }
  if (response.status === 204) return note("This file cannot be shown here. Download it.");
  const blob = await response.blob();
  if (blob.type === "application/pdf") return make("iframe", { src: URL.createObjectURL(blob), title: name });
  if (blob.type.startsWith("image/")) return make("img", { src: URL.createObjectURL(blob), alt: name });
  return make("pre", { textContent: await blob.text(), tabIndex: 0 });
}

document.addEventListener("toggle", async ({ target }) => {
  const view = target.open && target.matches(".other-file") && target.querySelector(".view:empty");
  if (view) view.replaceChildren(await viewOf(target.dataset));
}, true);

document.getElementById("other-files")?.addEventListener("shown", ({ target }) => {
  if (!target.querySelector("[open]")) target.querySelector("details")?.setAttribute("open", "");
});
