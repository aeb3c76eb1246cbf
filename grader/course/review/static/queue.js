// Moves through the queue's rows by keyboard, and ticks them all.

import { isShortcut } from "./keys.js";

const STEPS = { j: 1, ArrowDown: 1, k: -1, ArrowUp: -1 };

document.addEventListener("keydown", (event) => {
  const links = Array.from(document.querySelectorAll("#rows a.open"));
  if (!links.length || !(event.key in STEPS) || !isShortcut(event)) return;
  event.preventDefault();
  const at = links.indexOf(document.activeElement.closest("tr")?.querySelector("a.open"));
  links[Math.max(0, Math.min(at + STEPS[event.key], links.length - 1))].focus();
});

document.addEventListener("change", ({ target }) => {
  if (target.id !== "tick-all") return;
  for (const box of document.querySelectorAll("[name=stem]")) box.checked = target.checked;
});

// Enter on a tick would press the form's first button, for everybody.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.ctrlKey || event.metaKey || !event.target.matches("#rows [type=checkbox]")) return;
  event.preventDefault();
  event.target.click();
});

// Ticks outlive an update. Whoever joins the list meanwhile is not ticked.
document.addEventListener("updating", () => {
  const boxes = () => Array.from(document.querySelectorAll("#rows [type=checkbox]"));
  const ticked = new Set(boxes().filter((box) => box.checked).map((box) => box.id || box.value));
  document.addEventListener("updated", () => {
    for (const box of boxes()) box.checked = ticked.has(box.id || box.value);
  }, { once: true });
});
