// Takes the server's new page in, part by part, and leaves alone what the tutor is typing.

const served = new Map(partsOf(document).map((part) => [part.id, part.outerHTML]));

function partsOf(page) {
  return Array.from(page.querySelectorAll("[data-part]"));
}

export function isUnsaved(field) {
  if (!field.name || field.form?.method !== "post") return false;
  if (field.type === "checkbox") return field.checked !== field.defaultChecked;
  if (field.type === "select-one") return field.selectedIndex > 0 && !field.selectedOptions[0].defaultSelected;
  return ["text", "textarea"].includes(field.type) && field.value !== field.defaultValue;
}

/** A form's own `id` would be hidden by a field of that name, so the attribute is read. */
const formId = (field) => field.form?.getAttribute("id");

function twinOf(field, part) {
  const isTwin = (other) => formId(other) === formId(field) && other.name === field.name
    && other.type === field.type && (field.type !== "checkbox" || other.value === field.value);
  return formId(field) && Array.from(part.querySelectorAll("input, textarea, select")).find(isTwin);
}

function replace(old, part, wasSent) {
  const focused = old.contains(document.activeElement) && document.activeElement;
  for (const field of old.querySelectorAll("input, textarea, select")) {
    const twin = isUnsaved(field) && !wasSent(field) && twinOf(field, part);
    if (twin) Object.assign(twin, field.type === "checkbox" ? { checked: field.checked } : { value: field.value });
  }
  for (const details of [old, ...old.querySelectorAll("details")]) {
    const twin = details.matches("details[id]") && (details === old ? part : part.querySelector(`#${details.id}`));
    if (twin) twin.open = details.open;
  }
  const { value, selectionStart, selectionEnd } = focused || {};
  old.replaceWith(part);
  const twin = focused && twinOf(focused, part);
  if (!twin) return;
  twin.focus({ preventScroll: true });
  if (selectionStart != null && twin.value === value) twin.setSelectionRange(selectionStart, selectionEnd);
}

/** True while parts are exchanged: a field that is taken off the page reports a change. */
export let isUpdating = false;

/**
 * `wasSent` says of a field whether the new page is the answer to its present value.
 * Returns the parts that the server has changed.
 */
export function update(page, wasSent) {
  const changed = [];
  isUpdating = true;
  for (const part of partsOf(document)) part.classList.remove("changed");
  document.dispatchEvent(new Event("updating"));
  for (const part of partsOf(page)) {
    const old = document.getElementById(part.id), html = part.outerHTML;
    const holdsSent = old && Array.from(old.querySelectorAll("[name]")).some((f) => isUnsaved(f) && wasSent(f));
    if (old && (served.get(part.id) !== html || holdsSent)) replace(old, document.adoptNode(part), wasSent);
    if (served.get(part.id) !== html) changed.push(part);
    served.set(part.id, html);
  }
  document.dispatchEvent(new Event("updated"));
  isUpdating = false;
  return changed;
}

export function sentWith(form, data) {
  const id = form.getAttribute("id");
  // The ticks of a queue say whom a save is for. They stay as they are for the next.
  return (field) => id && formId(field) === id && field.name !== "stem" && (field.type === "checkbox"
    ? field.checked === data.getAll(field.name).includes(field.value)
    : field.value === data.get(field.name));
}
