// What every page of a hand-in does. The scripts of its tasks follow.

const byId = (id) => document.getElementById(id);

function followLink(event) {
  const link = event.target.closest("a[href^='#line-']");
  const line = link && byId(link.hash.slice(1));
  if (!line) return;
  event.preventDefault();
  visitLine(line);
}

/** Paper cannot be clicked, so the findings are printed unfolded. */
function unfoldForPrint() {
  const folded = document.querySelectorAll("details.finding:not([open])");
  for (const details of folded) details.open = true;
  addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), { once: true });
}

colourSource();
document.addEventListener("click", followLink);
addEventListener("beforeprint", unfoldForPrint);
for (const source of document.querySelectorAll(".source")) {
  scrollToLine(byId(source.dataset.suspect) ?? source.querySelector("[data-note]"));
}
