// Shows what the program did and believed at a step of a traced run: its lines and variables.

class Debugger {
  static async load({ trace }, words) {
    return trace ? new Debugger(JSON.parse(new TextDecoder().decode(await unpack(trace))), words) : null;
  }

  constructor({ steps, names }, words) {
    Object.assign(this, { steps, names, words });
  }

  /** Returns the step's record, or nothing past the end of the trace. */
  show(walk, atWrongStep) {
    const { words, names } = this;
    const step = this.steps[walk.step];
    const cell = ([x, y]) => `x=${x}, y=${y}`;
    const [, positionRow, headingRow] = byId("beliefs").rows;
    this.compare(positionRow, step, names.position, cell([walk.x, walk.y]), step?.position && cell(step.position));
    this.compare(headingRow, step, names.heading, words.headings[walk.heading], words.headings[step?.heading]);
    byId("beliefs").hidden = positionRow.hidden && headingRow.hidden;
    const others = step?.variables.filter(([name]) => ![...names.position, ...names.heading].includes(name));
    byId("variables").replaceChildren(...(others ?? []).map((variable) => this.chip(variable, step)));
    byId("trace-ends").textContent = step ? "" : fill(words.traceEnds, { step: formatted(this.steps.length - 1) });
    markLinesRun(step?.lines ?? [], atWrongStep);
    return step;
  }

  compare(row, step, names, truth, belief) {
    const isWrong = Boolean(belief) && belief !== truth;
    const own = step?.variables.filter(([name]) => names.includes(name)) ?? [];
    row.hidden = !names.length;
    row.cells[1].textContent = truth;
    row.cells[2].replaceChildren(...own.map((variable) => this.chip(variable, step)));
    const isPlain = belief === `x=${own[0]?.[1]}, y=${own[1]?.[1]}`;
    if (isWrong && !isPlain) row.cells[2].append(element("span", "meaning", fill(this.words.means, { meaning: belief })));
  }

  chip([name, value], step) {
    const before = this.steps[this.steps.indexOf(step) - 1]?.variables.find(([other]) => other === name);
    const state = step.wrong.includes(name) ? "wrong" : before && before[1] !== value ? "changed" : "";
    return element("code", state, `${name} = ${value}`);
  }
}

const likeliestLine = () => byId(document.querySelector(".bench .source")?.dataset.suspect);

/** Nothing if the page has left the line out. */
function lineAt([file, number]) {
  const blocks = Array.from(document.querySelectorAll(`.file[data-number="${file}"] ol`));
  const block = blocks.findLast((each) => each.start <= number);
  return block?.children[number - block.start];
}

/** Marks the line where a run crashed, was stopped or hit a wall. */
function markLineOf(run, note) {
  document.querySelector(".bench [data-note]")?.removeAttribute("data-note");
  const line = run.line && byId(run.line);
  if (line) line.dataset.note = note;
  scrollToLine(line || likeliestLine());
}

/** Marks the lines of one step, and follows the last. At the wrong step it shows the suspect. */
function markLinesRun(places, atWrongStep) {
  for (const line of document.querySelectorAll(".file .ran")) line.className = "";
  const lines = places.map(lineAt);
  for (const line of lines) line?.classList.add("ran");
  lines.at(-1)?.classList.add("last");
  scrollToLine((atWrongStep && likeliestLine()) || lines.at(-1));
}
