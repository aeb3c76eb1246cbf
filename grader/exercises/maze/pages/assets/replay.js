// The replay's controls, and the words beneath it.

const DIRECTIONS = ["LEFT", "AHEAD", "RIGHT", "BACK"];
const MIN_CELL_PIXELS = 7;
const fill = (template, values) => template.replace(/\{(\w+)\}/g, (_, name) => values[name]);
const formatted = (number) => number.toLocaleString(document.documentElement.lang);

class Replay {
  constructor(root) {
    this.root = root;
    this.words = JSON.parse(root.dataset.words);
    this.stage = new Stage(byId("stage"));
    this.walk = null;
    this.frame = null;
    const actions = {
      first: () => this.goTo(0),
      back: () => this.goBy(-1),
      play: () => (this.frame === null ? this.play() : this.pause()),
      forward: () => this.goBy(1),
      last: () => this.goTo(Infinity),
      wrong: () => this.wrongStep !== null && this.goTo(this.wrongStep),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
    byId("scrub").addEventListener("input", (event) => this.goTo(Number(event.target.value)));
    byId("zoom").addEventListener("change", () => this.walk && this.show(this.walk.step));
    root.addEventListener("keydown", (event) => this.onKey(event, actions));
  }

  onKey(event, actions) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target.matches("select")) return;
    if (event.key === " " && event.target.matches("button, [type=checkbox]")) return;
    const stride = event.shiftKey ? 10 : 1;
    const action = {
      " ": actions.play, Home: actions.first, End: actions.last, w: actions.wrong, W: actions.wrong,
      ArrowLeft: () => this.goBy(-stride), ArrowRight: () => this.goBy(stride),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    action();
  }

  /** Opens a run at `step`, else at its first wrong step or first walk too many, else at its end. */
  async open(run, step) {
    this.pause();
    this.walk = null;
    this.run = run;
    const walk = run.plan ? await Walk.load(run).catch(() => null) : null;
    const watch = walk && await Debugger.load(run, this.words);
    if (run !== this.run) return; // Another maze was picked meanwhile.
    this.walk = walk;
    this.watch = watch;
    this.wrongStep = run.wrongStep;
    byId("watch").hidden = byId("ran").hidden = !watch;
    byId("signs").querySelector(".of-belief").hidden = !watch?.steps.some((each) => each.position || each.heading !== null);
    markLinesRun([]);
    markLineOf(run, this.words.events[run.event]);
    for (const part of this.root.querySelectorAll("#stage, .controls, .readout")) {
      part.toggleAttribute("hidden", !walk);
    }
    byId("replay-note").textContent = this.notes().join(" ");
    if (!walk) return;
    byId("scrub").max = walk.length;
    byId("wrong").hidden = this.wrongStep === null || this.wrongStep > walk.length;
    byId("zoom").parentElement.hidden = walk.width <= CLOSE_VIEW.columns && walk.height <= CLOSE_VIEW.rows;
    if (byId("stage").clientWidth < MIN_CELL_PIXELS * Math.min(walk.width, WIDE_VIEW.columns)) byId("zoom").checked = true;
    this.show(step ?? this.wrongStep ?? run.excessStep ?? walk.length);
  }

  notes() {
    const { walk, words, run } = this;
    if (!walk) return [run.plan ? words.failed : words.tooLarge];
    return [
      (walk.width > WIDE_VIEW.columns || walk.height > WIDE_VIEW.rows) && words.window,
      run.cut && fill(words.cut, { step: formatted(walk.length) }),
      this.wrongStep > walk.length && fill(words.wrongPastCut, { step: formatted(this.wrongStep) }),
    ].filter(Boolean);
  }

  goBy(steps) { if (this.walk) this.goTo(this.walk.step + steps); }

  goTo(step) {
    this.pause();
    if (this.walk) this.show(step);
  }

  play() {
    const { walk } = this;
    if (!walk) return;
    if (walk.step === walk.length) this.show(0);
    let position = walk.step;
    let before = null;
    const advance = (now) => {
      // A tab in the background gets no frames, and must not leap ahead when it comes back.
      position += (Math.min(now - (before ?? now), 250) / 1000) * Number(byId("speed").value);
      before = now;
      const stop = this.wrongStep > walk.step ? Math.min(this.wrongStep, walk.length) : walk.length;
      if (position >= stop) return this.goTo(stop);
      if (Math.floor(position) !== walk.step) this.show(Math.floor(position));
      this.frame = requestAnimationFrame(advance);
    };
    this.frame = requestAnimationFrame(advance);
    byId("play").textContent = this.words.pause;
    byId("position").setAttribute("aria-live", "off");
  }

  pause() {
    cancelAnimationFrame(this.frame);
    this.frame = null;
    byId("play").textContent = this.words.play;
    byId("position").setAttribute("aria-live", "polite");
  }

  show(step) {
    const { walk } = this;
    walk.seek(step);
    byId("scrub").value = walk.step;
    const atWrongStep = walk.step === this.wrongStep;
    this.stage.draw(walk, byId("zoom").checked, atWrongStep, this.watch?.show(walk, atWrongStep));
    this.describePosition();
    this.describeExits();
  }

  describePosition() {
    const { walk, words } = this;
    const direction = (heading) => DIRECTIONS[(heading - walk.heading + 5) % 4];
    const place = walk.exits(walk.cell).length >= 3 ? words.junction : words.place;
    const ending = this.run.cut ? "" : words.end;
    const hit = walk.tally(WALL_HIT).findIndex(Boolean);
    const count = walk.step && walk.counts[walk.lastPath];
    byId("step").textContent = fill(words.step, { step: formatted(walk.step), count: formatted(this.run.walks) });
    byId("place").textContent = [
      fill(place, { x: walk.x, y: walk.y, heading: words.headings[walk.heading] }),
      walk.nextHeading === null ? ending : fill(words.next, { direction: direction(walk.nextHeading) }),
    ].join(" ");
    byId("alert").textContent = [
      count > walk.allowance(walk.lastPath) && fill(words.excess, { count }),
      hit >= 0 && fill(words.hit, { direction: direction(hit) }),
    ].filter(Boolean).join(" ") || (walk.step === this.wrongStep ? words.wrong : "");
  }

  describeExits() {
    const { walk } = this;
    const added = walk.tally(MARK);
    Array.from(byId("exits").rows[1].cells).forEach((cell, direction) => {
      const heading = (walk.heading + direction + 3) % 4;
      const marks = walk.marks[4 * walk.cell + heading];
      const text = added[heading] ? `${marks - added[heading]} → ${marks}` : marks;
      const isWall = walk.isWall(walk.cell + walk.offsets[heading]);
      cell.textContent = !isWall ? text : marks ? `${this.words.wall}: ${text}` : this.words.wall;
      cell.className = heading === walk.nextHeading ? "taken" : isWall ? "quiet" : "";
    });
  }
}
