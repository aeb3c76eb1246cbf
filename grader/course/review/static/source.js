// The source: a cursor on its lines, the form for a comment, and the editor for a correction.

import { colourLines, lexer } from "../colours.js";
import { discard, draftsIn } from "./drafts.js";
import { isShortcut } from "./keys.js";

const STEPS = { ArrowDown: 1, ArrowUp: -1, PageDown: 20, PageUp: -20 };
const byId = (id) => document.getElementById(id);
const visibleLines = () => Array.from(document.querySelectorAll(".listing[open] li"));
const cursor = () => document.querySelector(".listing .cursor");
const pathOf = (line) => line.closest(".listing").dataset.path;
const numberOf = (line) => Array.prototype.indexOf.call(line.parentNode.children, line) + 1;
const firstLine = () => cursor() ?? document.querySelector(".listing[open] .suspect") ?? visibleLines()[0];

function colour() {
  for (const listing of document.querySelectorAll(".listing[data-syntax]")) {
    const syntax = JSON.parse(listing.dataset.syntax);
    if (syntax.keywords) colourLines(Array.from(listing.querySelectorAll("code")), lexer(syntax));
    delete listing.dataset.syntax;
  }
}

function moveTo(line, block = "nearest") {
  cursor()?.classList.remove("cursor");
  line?.classList.add("cursor");
  if (block) line?.scrollIntoView({ block });
}

function write(line, remark) {
  const begun = byId("writing");
  if (begun && draftsIn(begun).length) return begun.elements.text.focus();
  begun?.remove();
  const form = byId("comment-form").content.firstElementChild.cloneNode(true);
  form.elements.path.value = pathOf(line);
  form.elements.line.value = numberOf(line);
  form.elements.code.value = line.querySelector("code").textContent;
  form.elements.comment.value = remark?.elements.comment.value ?? "";
  form.elements.text.defaultValue = remark?.querySelector("p").textContent ?? "";
  moveTo(line);
  line.append(form);
  form.elements.text.focus();
}

async function edit(listing) {
  if (!listing?.dataset.source) return;
  const response = await fetch(listing.dataset.source);
  if (!response.ok) return location.reload();
  const text = await response.text(), { path, source } = byId("edit").elements;
  // An edit that was closed without saving is offered again, until it is saved or discarded.
  if (!draftsIn(byId("edit")).some(({ name }) => name === "source")) {
    source.value = source.defaultValue = text;
    path.value = byId("edit").elements.file.value = listing.dataset.path;
  }
  const above = listing.contains(firstLine()) ? numberOf(firstLine()) - 1 : 0;
  const start = text.split("\n").slice(0, above + 1).join("\n").length;
  byId("editor").showModal();
  source.focus();
  source.setSelectionRange(start, start);
  source.scrollTop = above * parseFloat(getComputedStyle(source).lineHeight) - source.clientHeight / 2;
}

function onKey(event) {
  if (event.key === "Escape" && event.target.closest("#writing")) {
    if (event.target.value === event.target.defaultValue) byId("writing").remove();
    return;
  }
  if (!isShortcut(event) || byId("source").hidden) return;
  const lines = visibleLines();
  if (event.key in STEPS && cursor()) {
    moveTo(lines[Math.max(0, Math.min(lines.indexOf(cursor()) + STEPS[event.key], lines.length - 1))]);
  } else if (event.key === "Enter" && cursor() && !event.target.closest("a, button, summary")) {
    write(cursor(), cursor().querySelector(".remark:has([data-change])"));
  } else if (event.key === "e") {
    edit(firstLine()?.closest(".listing"));
  } else {
    return;
  }
  event.preventDefault();
}

function onClick({ target }) {
  const line = target.closest(".listing li");
  if (target.closest("[data-edit]")) edit(target.closest(".listing"));
  else if (target.closest("[data-cancel]")) discard(byId("writing"));
  else if (target.closest("[data-change]")) write(line, target.closest(".remark"));
  else if (line && !target.closest(".remark") && getSelection().isCollapsed) write(line);
}

/** The cursor, and a comment that is half written, outlive the exchange of the listing. */
function keepPlace() {
  const addressOf = (line) => line && { path: pathOf(line), number: numberOf(line) };
  const lineAt = (at) => at && visibleLines().filter((line) => pathOf(line) === at.path)[at.number - 1];
  const form = byId("writing"), hadFocus = form?.contains(document.activeElement);
  const [at, formAt] = [cursor(), form?.closest("li")].map(addressOf);
  document.addEventListener("updated", () => {
    moveTo(lineAt(at), null);
    if (!form || form.isConnected) return;
    (lineAt(formAt) ?? byId("files")).append(form);
    if (hadFocus) form.elements.text.focus();
  }, { once: true });
}

if (byId("source")) {
  colour();
  document.addEventListener("updated", colour);
  document.addEventListener("keydown", onKey);
  document.addEventListener("updating", keepPlace);
  byId("source").addEventListener("click", onClick);
  byId("source").addEventListener("shown", () => {
    document.activeElement.blur();
    moveTo(firstLine(), "center");
  });
  byId("source").addEventListener("change", ({ target }) => {
    if (!target.matches("[data-reuse]") || !target.value) return;
    const { text } = target.form.elements;
    text.value = [text.value.trimEnd(), target.value].filter(Boolean).join("\n");
    target.value = "";
    text.dispatchEvent(new Event("input", { bubbles: true }));
    text.focus();
  });
  document.addEventListener("selectionchange", () => {
    const { source, line } = byId("edit").elements;
    line.value = `line ${source.value.slice(0, source.selectionStart).split("\n").length}`;
  });
  document.addEventListener("settled", ({ target }) => {
    if (target === byId("writing")) target.remove();
    if (target === byId("edit")) byId("editor").close();
  });
}
