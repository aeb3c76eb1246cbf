// An element with data-key is pressed or focused by that key, unless the tutor is typing.

const TYPED_IN = "input:not([type=checkbox]), textarea, select";

export function isShortcut(event) {
  const isBusy = event.target.matches(`:is(${TYPED_IN}):not(dialog *)`) || document.querySelector("dialog[open]");
  return !(isBusy || event.ctrlKey || event.metaKey || event.altKey);
}

function press(element) {
  if (!element.matches("summary")) element.closest("details")?.setAttribute("open", "");
  if (element.matches(`${TYPED_IN}, summary`)) element.focus();
  if (element.matches("input:not([type=checkbox])")) element.select();
  else if (!element.matches(TYPED_IN)) element.click();
  element.closest(".fields details")?.scrollIntoView({ block: "nearest" });
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (key === "Enter" && (event.ctrlKey || event.metaKey) && target.form) {
    event.preventDefault();
    return target.form.requestSubmit(target.form.querySelector("[data-main]"));
  }
  if (key === "Escape" && target.matches(TYPED_IN) && !target.closest("dialog")) return target.blur();
  // A key that is held down must not review one hand-in after the other.
  if (!isShortcut(event) || event.repeat) return;
  const element = document.querySelector(`[data-key="${CSS.escape(key)}"]:not(:disabled)`);
  if (!element) return;
  event.preventDefault();
  press(element);
});
