// Sends forms one after the other. One that fails holds up no other, but keeps the tutor here.

import { allDrafts, discard, draftOf, draftsIn, drop, fieldOf, fieldsOf, idOf, seenIn, showDrafts } from "./drafts.js";
import { isUpdating, update } from "./parts.js";
import { forgetPassing, report, showTroubles, troubles } from "./troubles.js";

const CONFLICT = 409;
const LOOK_EVERY_MS = 3000;
const NO_ANSWER = "`grade review` does not answer. Is it still running?";
const byId = (id) => document.getElementById(id);
const parsed = (html) => new DOMParser().parseFromString(html, "text/html");
const waiting = [];
/** By form: the id of the comment or deduction that it is about to make. */
const newIds = new Map();
/** The sources that the tutor knows of. A change in the background does not move it on. */
let version = byId("who")?.dataset.version;
let status = "";
let answered = 0;
let isLeaving = false;
let afterwards = null;

function showState() {
  showTroubles();
  showDrafts(({ formId }) => troubles.has(formId));
  const unsaved = troubles.size ? "Not saved" : allDrafts().length ? "Not saved yet" : "";
  byId("status").textContent = waiting[0]?.busy ?? (unsaved || status);
  byId("status").classList.toggle("failed", !waiting.length && troubles.size > 0);
}

function submit(form, button) {
  const data = new FormData(form, button), text = JSON.stringify([...data]);
  const key = idOf(form) || text;
  // Enter in a field reports both a change and a submit.
  const isRepeated = waiting.findLast((save) => save.key === key)?.text === text && !form.matches("[data-latest]");
  if (isLeaving || isRepeated) return;
  const fields = fieldsOf(form).map((field) => ({ name: field.name, seen: seenIn(field), draft: draftOf(field) }));
  const sent = new Map(draftsIn(form).map((draft) => [draft, draft.value]));
  for (const [draft, value] of sent) draft.tried = value;
  enqueue({ form, button, data, text, key, fields, sent, busy: button?.dataset.busy ?? "Saving…" });
}

async function enqueue(save) {
  for (const draft of save.sent.keys()) draft.underWay += 1;
  if (waiting.push(save) > 1) return;
  while (waiting.length) {
    showState();
    await send(waiting[0]);
    waiting.shift();
    answered += 1;
  }
  showState();
  const go = afterwards;
  afterwards = null;
  if (go && !troubles.size) go();
}

/** Filled in only now, since the answers to earlier saves count. */
function bodyOf({ form, data, key, fields }) {
  const body = form.matches("[data-latest]") ? new FormData(byId(key)) : data;
  for (const { name, seen, draft } of fields) body.set(`seen.${name}`, draft?.seen ?? seen);
  if (!newIds.has(key)) newIds.set(key, crypto.randomUUID().slice(0, 8));
  body.set("new_id", newIds.get(key));
  if (version) body.set("version", version);
  return body;
}

async function send(save) {
  if (save.data.has("next") && !mayLeave()) return;
  const upload = save.form.querySelector("[data-max-bytes]");
  const bytes = Array.from(upload?.files ?? []).reduce((sum, file) => sum + file.size, 0);
  if (bytes > Number(upload?.dataset.maxBytes)) return refuse(save, upload.dataset.tooLarge);
  let response, text;
  try {
    response = await fetch(location.href, { method: "POST", body: bodyOf(save) });
    text = await response.text();
  } catch {
    for (const draft of save.sent.keys()) draft.mayBeSaved = true;
    return refuse(save, NO_ANSWER);
  } finally {
    for (const draft of save.sent.keys()) draft.underWay -= 1;
  }
  if (response.ok) return accept(save, response, text);
  if (response.status === CONFLICT) ask(save, JSON.parse(text).rivals);
  else refuse(save, (parsed(text).querySelector("#problem, p") ?? parsed(text).body).textContent);
  await refresh();
}

function accept({ form, key, sent }, response, text) {
  troubles.delete(key);
  forgetPassing();
  for (const [draft, value] of sent) {
    if (draft.value === value && !draft.underWay) drop(draft);
    else draft.seen = value;
  }
  if (response.headers.has("Location")) {
    isLeaving = true;
    waiting.length = 1; // What was pressed since was meant for the next hand-in.
    afterwards = () => location.assign(response.headers.get("Location"));
    return;
  }
  if (!draftsIn(form).length) {
    newIds.delete(key);
    if (form.contains(document.activeElement) || byId(key)?.contains(document.activeElement)) leave(key);
    form.dispatchEvent(new Event("settled", { bubbles: true }));
  }
  const page = parsed(text), outcome = page.getElementById("status").dataset.saved;
  update(page);
  version = byId("who")?.dataset.version;
  status = "Saved";
  Object.assign(byId("outcome"), { textContent: outcome, hidden: outcome === status });
}

/** After a form with a button, the keys work again. A field that saves by itself keeps the cursor. */
function leave(key) {
  if (!byId(key)?.matches("[data-at-once]")) document.activeElement.blur();
}

function again(save) {
  const form = byId(idOf(save.form));
  const button = save.button?.name && form?.querySelector(`button[value="${save.button.value}"]`);
  if (form && draftsIn(form).length) submit(form, button || null);
  else enqueue({ ...save, sent: new Map() });
}

function refuse(save, problem) {
  // A tick has no room for a mark, so it shows what is saved.
  const ticks = draftsIn(save.form).filter(({ value, underWay }) => typeof value === "boolean" && !underWay);
  ticks.forEach(drop);
  const isTyped = draftsIn(save.form).length > 0;
  if (save.data.has("next")) return report(save.key, { lines: [["Not saved.", problem]], choices: { Dismiss() {} } });
  const what = ticks.map((draft) => `${fieldOf(draft)?.closest("label").querySelector("span").textContent}: `).join("");
  report(save.key, {
    lines: [["Not saved.", what + problem]],
    choices: { "Try again": () => again(save), Discard: () => giveUp(save.form) },
    isOpen: isTyped ? () => draftsIn(save.form).length > 0 : save.form.matches("[data-latest]") ? null : () => true,
  });
}

function giveUp(form) {
  newIds.delete(idOf(form));
  discard(byId(idOf(form)) ?? form);
}

function ask(save, rivals) {
  if (!rivals.length) {
    const lines = [["Not saved.", "The sources have changed since you opened this hand-in. The page now shows the new ones."]];
    const knowing = (then) => () => {
      version = byId("who").dataset.version;
      then();
    };
    const choices = { "Save it for these": knowing(() => again(save)), Discard: knowing(() => giveUp(save.form)) };
    return report(save.key, { lines, choices, isOpen: () => true });
  }
  const mine = ({ name }) => save.data.get(name) ?? "";
  const lines = rivals.flatMap((rival) => [
    ["Not saved.", `${rival.by || "Somebody"} has changed “${rival.label}” meanwhile.`],
    ...(rival.shown ? [["Yours would change theirs like this:", `\n${rival.shown}`]]
      : [["Theirs:", rival.theirs || "(none)"], ["Yours:", mine(rival) || "(none)"]]),
  ]);
  const settle = (choose) => () => {
    for (const rival of rivals) {
      const draft = draftsIn(save.form).find(({ name }) => name === rival.name);
      save.fields = save.fields.filter(({ name }) => name !== rival.name);
      save.data.set(`seen.${rival.name}`, rival.theirs);
      if (draft) choose(Object.assign(draft, { seen: rival.theirs }), rival);
    }
    showState();
    if (choose !== drop || draftsIn(save.form).length) again(save);
    else giveUp(save.form);
  };
  const choices = { "Keep mine": settle(() => {}), "Keep theirs": settle(drop) };
  if (rivals.every((rival) => rival.can_join)) {
    choices["Keep both"] = settle((draft, { theirs }) => { draft.value = `${theirs}\n\n${draft.value}`; });
  }
  report(save.key, { lines, choices, isOpen: save.sent.size ? () => draftsIn(save.form).length > 0 : () => true });
}

/** "Reviewed, next" waits until everything that was entered is saved or discarded. */
function mayLeave() {
  forgetPassing();
  for (const draft of allDrafts().filter(({ formId }) => !troubles.has(formId))) {
    const form = byId(draft.formId), mates = () => allDrafts().filter(({ formId }) => formId === draft.formId);
    fieldOf(draft)?.closest("details")?.setAttribute("open", "");
    report(draft.formId, {
      lines: [["Not saved yet:", draft.name === "source" ? "your correction of the source" : String(draft.value) || "an emptied field"]],
      choices: {
        ...(form && { Save: () => form.requestSubmit(form.querySelector("[data-main]")) }),
        Discard: () => (form ? giveUp(form) : mates().forEach(drop)),
      },
      isOpen: () => mates().length > 0,
    });
  }
  return !troubles.size;
}

/** Takes in what others have saved. An answer that a save has overtaken is out of date. */
async function refresh() {
  const before = answered;
  const text = await fetch(location.href).then((response) => response.ok && response.text()).catch(() => null);
  if (text && before === answered && !isLeaving) update(parsed(text));
  showState();
}

async function watch() {
  const { dataset } = byId("status");
  // An update would take an open list or a chosen file from under the tutor.
  const isBusy = () => waiting.length || document.hidden || document.querySelector("select:focus, [type=file]:valid");
  const state = !isBusy() && await fetch(dataset.stateAt).then((response) => response.ok && response.text()).catch(() => null);
  if (state && state !== dataset.state && !isBusy()) await refresh();
  setTimeout(watch, LOOK_EVERY_MS);
}

setTimeout(watch, LOOK_EVERY_MS);
document.addEventListener("drafted", showState);

document.addEventListener("submit", (event) => {
  const form = event.target;
  if ((event.submitter?.formMethod || form.method) !== "post") return;
  event.preventDefault();
  if (!form.matches("[data-at-once]")) return submit(form, event.submitter);
  if (draftsIn(form).length) submit(form);
  const next = form.closest("#criteria") && form.nextElementSibling?.querySelector(".number:enabled");
  if (next) next.select();
  else document.activeElement.blur();
});

// A field that was typed in before its part was exchanged reports no change when it is left.
for (const type of ["change", "focusout"]) {
  document.addEventListener(type, ({ target }) => {
    const draft = !isUpdating && target.form?.matches("[data-at-once]") && draftOf(target);
    if (draft && draft.value !== draft.tried) submit(target.form);
  });
}

document.addEventListener("click", (event) => {
  // By the second half of a double click, another button may have moved under the mouse.
  if (event.detail > 1 && event.target.closest("button")) {
    event.preventDefault();
    event.stopPropagation();
  }
  const link = event.target.closest("a[href]");
  if (!link || !waiting.length) return;
  event.preventDefault();
  afterwards = () => location.assign(link.href);
}, true);

addEventListener("beforeunload", (event) => {
  const isOpen = Array.from(troubles.values()).some((trouble) => trouble.isOpen);
  if (!(waiting.length || isOpen || allDrafts().length)) return;
  event.preventDefault();
  isLeaving = false;
});

// Back must not show decisions as they once were.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
