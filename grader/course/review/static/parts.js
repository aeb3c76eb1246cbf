// Takes the server's new page in, part by part, and leaves the cursor where it is.

import { draftOf, idOf } from "./drafts.js";

const served = new Map(partsOf(document).map((part) => [part.id, part.outerHTML]));

function partsOf(page) {
  return Array.from(page.querySelectorAll("[data-part]"));
}

function twinOf(element, part) {
  const isTwin = (other) => element.matches("a") ? other.href === element.href
    : idOf(element.form) && idOf(other.form) === idOf(element.form) && other.name === element.name
      && other.type === element.type && (element.type !== "checkbox" || other.value === element.value);
  return Array.from(part.querySelectorAll("input, textarea, select, a")).find(isTwin);
}

function replace(old, part) {
  const focused = old.contains(document.activeElement) && document.activeElement;
  for (const details of [old, ...old.querySelectorAll("details")]) {
    const twin = details.matches("details[id]") && (details === old ? part : part.querySelector(`#${details.id}`));
    if (twin) twin.open = details.open;
  }
  const { value, selectionStart, selectionEnd } = focused || {};
  old.replaceWith(part);
  const twin = focused && twinOf(focused, part);
  if (!twin) return;
  twin.focus({ preventScroll: true });
  if (selectionStart == null) return;
  if (draftOf(twin)) twin.value = value;
  if (twin.value === value) twin.setSelectionRange(selectionStart, selectionEnd);
}

/** True while parts are exchanged: a field that is taken off the page reports a change. */
export let isUpdating = false;

export function update(page) {
  isUpdating = true;
  document.dispatchEvent(new Event("updating"));
  for (const part of partsOf(page)) {
    const old = document.getElementById(part.id), html = part.outerHTML;
    if (old && served.get(part.id) !== html) replace(old, document.adoptNode(part));
    served.set(part.id, html);
  }
  document.getElementById("status").dataset.state = page.getElementById("status").dataset.state;
  document.dispatchEvent(new Event("updated"));
  isUpdating = false;
}
