// Switches between the source, the two published pages, the other files and the history.

const tabs = Array.from(document.querySelectorAll("[role=tab]"));
const panelOf = (tab) => document.getElementById(tab.getAttribute("aria-controls"));

function load(frame) {
  frame.contentWindow.location.replace(frame.dataset.src);
}

function show(chosen) {
  for (const tab of tabs) {
    tab.setAttribute("aria-selected", tab === chosen);
    panelOf(tab).hidden = tab !== chosen;
  }
  if (panelOf(chosen).matches("iframe")) load(panelOf(chosen));
  panelOf(chosen).dispatchEvent(new Event("shown"));
}

for (const tab of tabs) tab.addEventListener("click", () => show(tab));

for (const frame of document.querySelectorAll("iframe")) {
  frame.addEventListener("load", () => {
    // Its links lead into the output folder, which is not served.
    frame.contentDocument.querySelector(".banner")?.remove();
    const starts = [`#task-${frame.dataset.task}`, "#tasks, .lead, #inspector"];
    if (frame.id === "ta-page") starts.map((each) => frame.contentDocument.querySelector(each)).find(Boolean)?.scrollIntoView();
    frame.contentDocument.addEventListener("keydown", ({ key }) => key === "Escape" && tabs[0].focus());
  });
}

const versionShown = () => document.getElementById("who")?.dataset.version;
let version = versionShown();

document.addEventListener("updated", () => {
  const frame = document.querySelector("iframe[role=tabpanel]:not([hidden])");
  // The replay keeps its place as long as the sources stay the same.
  if (frame && (frame.id !== "ta-page" || version !== versionShown())) load(frame);
  version = versionShown();
});
