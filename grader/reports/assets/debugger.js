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
