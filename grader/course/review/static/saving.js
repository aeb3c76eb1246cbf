// Sends forms one after the other, and says plainly when one was not saved.

import { isUnsaved, isUpdating, sentWith, update } from "./parts.js";

const CONFLICT = 409;
const byId = (id) => document.getElementById(id);
const waiting = [];
const held = [];
let isSending = false;
let isLeaving = false;
let afterwards = null;

function submit(form, button) {
  const data = new FormData(form, button);
  const text = JSON.stringify([...data]);
  // Enter in a field reports both a change and a submit; a double click must not add twice.
  if (isLeaving || waiting.at(-1)?.text === text) return;
  waiting.push({ form, data, text, busy: button?.dataset.busy ?? "Saving…" });
  sendAll();
}

async function sendAll() {
  if (isSending) return;
  isSending = true;
  while (waiting.length) {
    byId("status").textContent = waiting[0].busy;
    const trouble = await send(waiting[0]);
    if (trouble) showTrouble(trouble, waiting.splice(0));
    else waiting.shift();
  }
  isSending = false;
  const go = afterwards;
  afterwards = null;
  go?.();
}

async function send({ form, data }) {
  if (byId("who")) data.set("version", byId("who").dataset.version);
  let response, page;
  try {
    response = await fetch(location.href, { method: "POST", body: data });
    page = new DOMParser().parseFromString(await response.text(), "text/html");
  } catch {
    return { text: "`grade review` does not answer. Is it still running?", again: "Try again" };
  }
  if (response.status === CONFLICT) {
    for (const part of update(page, sentWith(form, data))) {
      if (!part.matches("#who, #steps")) part.classList.add("changed");
      if (part.matches("details")) part.open = true;
    }
    const who = byId("who")?.dataset.savedBy;
    const text = `This has changed since you opened it${who ? `, and ${who} saved it last` : ""}. What is new has a dashed frame.`;
    // Comments are counted, and sources edited, from what stood there before.
    const canRepeat = !data.get("index") && data.get("action") !== "edit";
    return { text, again: canRepeat && "Save mine as well" };
  }
  if (!response.ok) return { text: (page.getElementById("problem") ?? page.querySelector("p") ?? page.body).textContent };
  if (response.headers.has("Location")) {
    isLeaving = true;
    waiting.length = 1; // What was pressed since was meant for the next hand-in.
    afterwards = () => location.assign(response.headers.get("Location"));
    return null;
  }
  form.dispatchEvent(new Event("saved", { bubbles: true }));
  update(page, sentWith(form, data));
  byId("status").textContent = page.getElementById("status").dataset.saved;
  if (!held.length) byId("trouble").hidden = true;
  return null;
}

function typedIn({ form, data }) {
  const names = Array.from(form.querySelectorAll("input:not([type]), textarea:not([name=source])"), (field) => field.name);
  return names.filter((name) => data.get(name)).map((name) => `${name.replace("criteria.", "")}: ${data.get(name)}`);
}

function showTrouble({ text, again }, saves) {
  // Without "reviewed, next", so that the tutor sees the outcome before moving on.
  const repeatable = saves.filter(({ data }) => !data.has("next"));
  if (again) held.push(...repeatable);
  afterwards = null;
  const yours = (again === undefined ? saves.slice(1) : saves).flatMap(typedIn).join("; ");
  byId("trouble").querySelector("p").textContent = `Not saved. ${text}${yours ? ` Yours was ${yours}` : ""}`;
  Object.assign(byId("again"), { textContent: again || byId("again").textContent, hidden: !held.length });
  (document.querySelector("dialog[open]") ?? document.body).append(byId("trouble"));
  byId("trouble").hidden = false;
  byId("status").textContent = "Not saved";
}

function closeTrouble() {
  byId("trouble").hidden = true;
  return held.splice(0);
}

/** Runs `go` once everything is saved, and not at all if something could not be. */
function whenSaved(go) {
  if (isSending) afterwards = go;
  else go();
}

byId("dismiss").addEventListener("click", closeTrouble);
byId("again").addEventListener("click", () => {
  for (const save of closeTrouble()) {
    const version = byId(save.form.getAttribute("id"))?.elements.version;
    if (version) save.data.set("version", version.value);
    waiting.push(save);
  }
  sendAll();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if ((event.submitter?.formMethod || form.method) !== "post") return;
  event.preventDefault();
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  if (!form.matches("[data-at-once]")) return submit(form, event.submitter);
  if (Array.from(form.elements).some(isUnsaved)) submit(form);
  const next = form.closest("#criteria") && form.nextElementSibling?.querySelector(".number:enabled");
  if (next) next.select();
  else document.activeElement.blur();
});

document.addEventListener("change", ({ target }) => {
  if (!isUpdating && target.form?.matches("[data-at-once]")) submit(target.form);
});

// A field that was typed in before its part was exchanged reports no change when it is left.
document.addEventListener("focusout", ({ target }) => {
  if (!isUpdating && target.form?.matches("[data-at-once]") && isUnsaved(target)) submit(target.form);
});

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || !isSending) return;
  event.preventDefault();
  whenSaved(() => location.assign(link.href));
});

addEventListener("beforeunload", (event) => {
  const fields = document.querySelectorAll("input:not([type]), textarea");
  if (!(isSending || held.length || Array.from(fields).some(isUnsaved))) return;
  event.preventDefault();
  isLeaving = false;
});

// Back must not show decisions as they once were.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
