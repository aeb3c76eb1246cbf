// Steps through a traced run, line by line, with the values of its variables.

class Stepper {
  constructor(root) {
    const part = (selector) => root.querySelector(selector);
    this.steps = JSON.parse(part("script").textContent);
    this.words = JSON.parse(root.dataset.words);
    this.lines = root.querySelectorAll(".file li");
    Object.assign(this, { slider: part("input"), moment: part(".moment"), values: part(".values") });
    this.slider.max = this.steps.length - 1;
    this.suspects = [...this.steps.keys()].filter((at) => this.lines[this.steps[at][0]].matches("[data-suspect]"));
    part("[name=suspect]").hidden = !this.suspects.length;
    this.slider.addEventListener("input", () => this.show(this.slider.valueAsNumber));
    part(".buttons").addEventListener("click", ({ target }) => target.name && this.show(this.after(target.name)));
    root.hidden = false;
    this.show(0);
  }

  after(button) {
    const { at, suspects } = this;
    const suspect = suspects.find((each) => each > at) ?? suspects[0];
    return { first: 0, back: at - 1, forward: at + 1, last: Infinity, suspect }[button];
  }

  show(wanted) {
    const { steps, words } = this;
    const at = (this.at = this.slider.value = Math.max(0, Math.min(wanted, steps.length - 1)));
    const [row, functions, variables] = steps[at];
    const isLast = at === steps.length - 1;
    for (const line of this.lines) line.className = "";
    this.lines[row].className = isLast && words.isWhole ? "ran" : "ran last";
    scrollToLine(this.lines[row]);
    const count = words.step.replace("{step}", at + 1).replace("{count}", steps.length);
    const where = functions && words.within.replace("{functions}", () => functions);
    this.moment.replaceChildren(element("b", "", count), ` ${isLast ? words.last : where}`);
    const before = new Map(steps.slice(0, at).findLast((step) => step[1] === functions)?.[2]);
    const chip = ([name, value]) => element("code", at && before.get(name) !== value ? "changed" : "", `${name} = ${value}`);
    this.values.replaceChildren(...variables.map(chip));
  }
}

for (const root of document.querySelectorAll(".stepper")) new Stepper(root);
