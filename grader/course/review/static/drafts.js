// What the tutor has entered and the disk does not have yet. Such a field is marked.

/** By form and field: `seen` is the saved value that the tutor began with. */
const drafts = new Map();

/** A form's own `id` would be hidden by a field of that name, so the attribute is read. */
export const idOf = (form) => form?.getAttribute("id") ?? "";
const keyOf = (field) => `${idOf(field.form)}\n${field.name}`;
const valueOf = (field) => (field.type === "checkbox" ? field.checked : field.value);

function savedValueOf(field) {
  if (field.type === "checkbox") return field.defaultChecked;
  if (field.type !== "select-one") return field.defaultValue;
  return Array.from(field.options).find((option) => option.defaultSelected)?.value ?? "";
}

function show(field, value) {
  if (field.type === "checkbox") field.checked = value;
  else if (field.value !== value) field.value = value;
  if (field.selectedIndex < 0) field.selectedIndex = 0;
}

/** The ticks of a queue say whom a save is for, and are not saved themselves. */
function isKept(field) {
  return field.name && field.name !== "stem" && idOf(field.form) && field.form.method === "post"
    && ["text", "textarea", "checkbox", "select-one"].includes(field.type);
}

export const fieldsOf = (form) => Array.from(form.elements).filter(isKept);
export const allDrafts = () => Array.from(drafts.values());
export const draftsIn = (form) => allDrafts().filter(({ formId }) => formId === idOf(form));
export const draftOf = (field) => drafts.get(keyOf(field));
export const seenIn = (field) => draftOf(field)?.seen ?? savedValueOf(field);
export const fieldOf = ({ formId, name }) => document.getElementById(formId)?.elements[name];

export function note(field) {
  if (!isKept(field)) return;
  const draft = draftOf(field) ?? { formId: idOf(field.form), name: field.name, seen: savedValueOf(field), underWay: 0 };
  draft.value = valueOf(field);
  // While a save is under way, going back to the old value is a change too.
  if (draft.value === draft.seen && !draft.underWay && !draft.mayBeSaved) drafts.delete(keyOf(field));
  else drafts.set(keyOf(field), draft);
  document.dispatchEvent(new Event("drafted"));
}

/** The field shows what is saved again. */
export function drop(draft) {
  drafts.delete(`${draft.formId}\n${draft.name}`);
  const field = fieldOf(draft);
  if (field) show(field, savedValueOf(field));
}

export function discard(form) {
  draftsIn(form).forEach(drop);
  form.dispatchEvent(new Event("settled", { bubbles: true }));
  document.dispatchEvent(new Event("drafted"));
}

/** Puts the drafts into their fields, which may have been exchanged, and marks those. */
export function showDrafts(isRefused) {
  for (const field of document.querySelectorAll(".unsaved")) {
    field.classList.remove("unsaved");
    field.removeAttribute("aria-invalid");
  }
  for (const draft of drafts.values()) {
    const field = fieldOf(draft);
    if (!field) continue;
    show(field, draft.value);
    field.classList.add("unsaved");
    if (isRefused(draft)) field.setAttribute("aria-invalid", "true");
  }
}

document.addEventListener("input", ({ target }) => note(target));
