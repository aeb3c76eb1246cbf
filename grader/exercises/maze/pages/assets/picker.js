// Without a script all panels show; with one, that of the picked maze.

const panels = Array.from(document.querySelectorAll(".panel"));
const runs = JSON.parse(byId("runs")?.textContent ?? "{}");
const replay = byId("replay") && new Replay(byId("replay"));

function pickPanel(picked, step) {
  for (const panel of panels) panel.hidden = panel !== picked;
  byId("pick").value = picked.id;
  replay.open(runs[picked.id], step);
}

function followMazeLink(event) {
  const link = event.target.closest("a[href^='#']");
  const target = link && byId(link.hash.slice(1));
  if (!panels.includes(target)) return;
  event.preventDefault();
  pickPanel(target, "step" in link.dataset ? Number(link.dataset.step) : undefined);
  // Where the variables stand beneath the maze, they need the toolbar's room. Beside it, they start higher.
  const isStacked = byId("replay").offsetWidth === byId("replay").parentElement.offsetWidth;
  byId(innerHeight < 900 && runs[target.id].trace && isStacked ? "stage" : "replay").scrollIntoView();
  byId("replay").focus({ preventScroll: true });
}

if (replay) {
  for (const panel of panels) {
    const { width, height } = runs[panel.id];
    const name = panel.querySelector(".name").textContent;
    const verdict = panel.querySelector(".verdict");
    const sign = verdict.classList.contains("passed") ? "✓" : "✕";
    byId("pick").add(new Option(`${sign} ${name} (${width}×${height})`, panel.id));
  }
  document.addEventListener("click", followMazeLink);
  byId("pick").addEventListener("change", (event) => pickPanel(byId(event.target.value)));
  byId("replay").hidden = byId("signs").hidden = false;
  const linked = panels.find((panel) => `#${panel.id}` === location.hash);
  pickPanel(linked ?? byId(byId("replay").dataset.featured));
}
