// What every page of a hand-in does. The scripts of its tasks follow.

const byId = (id) => document.getElementById(id);

function followLink(event) {
  const link = event.target.closest("a[href^='#']");
  const target = link && byId(link.hash.slice(1));
  if (target?.matches("details")) target.open = true;
  if (!target?.closest(".source")) return;
  event.preventDefault();
  visitLine(target);
}

/** Paper cannot be clicked, so findings and tests are printed unfolded. */
function unfoldForPrint() {
  const folded = document.querySelectorAll("details:is(.finding, .test):not([open])");
  for (const details of folded) details.open = true;
  addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), { once: true });
}

colourSource();
document.addEventListener("click", followLink);
addEventListener("beforeprint", unfoldForPrint);
for (const source of document.querySelectorAll(".source")) {
  scrollToLine(byId(source.dataset.suspect) ?? source.querySelector("[data-note]"));
}
