"use strict";
// Sorting and searching in the table of hand-ins.

const table = document.getElementById("table");
const search = document.getElementById("search");
const show = document.getElementById("show");
const shown = document.getElementById("shown");
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

// "muller" and "mueller" both find Müller.
const withoutAccents = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replaceAll("ß", "ss");
const spelledOut = (text) => withoutAccents(text.normalize("NFD").replaceAll("\u0308", "e"));

const entries = Array.from(table.tBodies[0].rows, (row) => {
  const tags = row.dataset.tags.split(" ");
  const cells = Array.from(row.cells, (cell) => cell.textContent).slice(0, -1);
  const text = [...cells, ...tags.filter((tag) => !tag.includes("-"))].join(" ").toLowerCase();
  return { row, tags, text: `${withoutAccents(text)} ${spelledOut(text)}` };
});

function filter() {
  const words = withoutAccents(search.value.toLowerCase()).split(/\s+/);
  const found = entries.filter(({ tags, text }) =>
    (!show.value || tags.includes(show.value)) && words.every((word) => text.includes(word)));
  table.tBodies[0].replaceChildren();
  for (const { row } of found) table.tBodies[0].append(row);
  shown.value = shown.dataset.words.replace("{shown}", found.length).replace("{count}", entries.length);
}

function sortBy(header) {
  const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  const numeric = "numeric" in header.dataset;
  const compare = numeric ? (a, b) => a - b : collator.compare;
  for (const entry of entries) {
    const cell = entry.row.cells[header.cellIndex];
    entry.key = numeric ? cell.dataset.value : cell.textContent.trim();
  }
  // Empty cells go last in either direction: "not graded" is not the lowest score.
  entries.sort((a, b) => (a.key && b.key ? sign * compare(a.key, b.key) : !a.key - !b.key));
  table.querySelector("[aria-sort]")?.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  filter();
}

for (const header of table.querySelectorAll("th:not([data-fixed])")) {
  const button = document.createElement("button");
  button.append(...header.childNodes);
  button.addEventListener("click", () => sortBy(header));
  header.append(button);
}
document.getElementById("all-rows").addEventListener("click", () => table.classList.remove("short"));
search.addEventListener("input", filter);
show.addEventListener("change", filter);
addEventListener("pageshow", filter); // The browser restores the filters on the way back.
document.getElementById("filters").hidden = false;
