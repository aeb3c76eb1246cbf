"use strict";
// Sorting and searching in the table of hand-ins.

const [table, search, show, tutor, shown] =
  ["table", "search", "show", "tutor", "shown"].map((id) => document.getElementById(id));
const headers = Array.from(table.querySelectorAll("th:not([data-fixed])"));
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

// Letters that Unicode does not take apart into a plain one and an accent.
const PLAIN = { ß: "ss", ł: "l", ø: "o", đ: "d", ð: "d", ħ: "h", ı: "i", æ: "ae", œ: "oe", þ: "th" };
const plain = (text) =>
  text.toLowerCase().normalize("NFKD").replace(/[\p{M}'’]/gu, "").replace(/[^\0-~]/g, (letter) => PLAIN[letter] ?? letter);
// So that "mueller" finds Müller, as "muller" does.
const spelledOut = (text) => plain(text.normalize("NFD").replaceAll("\u0308", "e"));

const entries = Array.from(table.tBodies[0].rows, (row) => {
  const tags = row.dataset.tags.split(" ");
  const cells = Array.from(row.cells, (cell) => cell.textContent).slice(0, -1);
  const text = [...cells, ...tags.filter((tag) => !tag.includes("-"))].join(" ");
  return { row, tags, text: `${plain(text)} ${spelledOut(text)}` };
});

function filter() {
  const wanted = [show.value, tutor.value].filter(Boolean);
  const words = search.value.split(/[\s,;]+/).map((word) => [plain(word), spelledOut(word)]);
  const found = entries.filter(({ tags, text }) =>
    wanted.every((tag) => tags.includes(tag)) && words.every((forms) => forms.some((form) => text.includes(form))));
  table.tBodies[0].replaceChildren();
  for (const { row } of found) table.tBodies[0].append(row);
  shown.value = shown.dataset.words.replace("{shown}", found.length).replace("{count}", entries.length);
}

/** Column and direction of each sorting so far. An earlier one breaks the ties of a later one. */
let sortings = [];

function sortBy(column, sign) {
  const header = headers[column];
  const numeric = "numeric" in header.dataset;
  const compare = numeric ? (a, b) => a - b : collator.compare;
  for (const entry of entries) {
    const cell = entry.row.cells[column];
    entry.key = numeric ? cell.dataset.value : cell.textContent.trim();
  }
  // Empty cells go last in either direction: "not graded" is not the lowest score.
  entries.sort((a, b) => (a.key && b.key ? sign * compare(a.key, b.key) : !a.key - !b.key));
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  sortings = [...sortings.filter(([other]) => other !== column), [column, sign]];
}

/** The view is kept in the browser's history, so that Back and a reload bring it back. */
function remember() {
  history.replaceState({ sortings, filters: [search.value, show.value, tutor.value], classes: table.className }, "");
}

function restore({ sortings, filters, classes }) {
  for (const [column, sign] of sortings) if (headers[column]) sortBy(column, sign);
  [search.value, show.value, tutor.value] = filters;
  table.className = classes;
}

headers.forEach((header, column) => {
  const button = document.createElement("button");
  button.append(...header.childNodes);
  button.addEventListener("click", () => {
    sortBy(column, header.getAttribute("aria-sort") === "ascending" ? -1 : 1);
    filter();
  });
  header.append(button);
});
for (const link of document.querySelectorAll("[data-tutor]")) {
  link.addEventListener("click", () => {
    tutor.value = `tutor-${link.dataset.tutor}`;
    filter();
  });
}
document.getElementById("all-rows").addEventListener("click", () => table.classList.remove("short"));
document.getElementById("filters").addEventListener("input", filter);
for (const event of ["click", "change", "hashchange"]) addEventListener(event, remember);
if (history.state) restore(history.state);
filter();
document.getElementById("filters").hidden = false;
