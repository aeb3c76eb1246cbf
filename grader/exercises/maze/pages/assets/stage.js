// Draws a Walk into the replay's SVG. Of a large maze it shows the part around the agent.

const WIDE_VIEW = { columns: 81, rows: 61 };
const CLOSE_VIEW = { columns: 15, rows: 11 };
const MAX_MARK_STROKES = 3;
const MAX_COLUMNS_WITH_COUNTS = 25;

function svgElement(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
}

/** Where the view starts on one axis. It stays put until the agent comes near its edge. */
function follow(start, position, length, whole) {
  const margin = Math.floor(length / 6) + 1;
  const inside = position >= start + margin && position < start + length - margin;
  return Math.max(0, Math.min(inside ? start : position - (length >> 1), whole - length));
}

/** A stroke across the exit of the cell at (x, y), `distance` away from its middle. */
function strokeAcross(x, y, heading, distance) {
  const [dx, dy] = [DX[heading], DY[heading]];
  return `M${x + 0.5 + dx * distance - dy * 0.25} ${y + 0.5 + dy * distance - dx * 0.25}l${dy * 0.5} ${dx * 0.5}`;
}

class Stage {
  constructor(svg) {
    this.svg = svg;
    this.view = { left: 0, top: 0, columns: 0, rows: 0 };
  }

  part(name) { return this.svg.querySelector(`.${name}`); }

  /** `traced` is the step's record in the trace, if there is one. */
  draw(walk, zoomed, atWrongStep, traced) {
    const limit = zoomed ? CLOSE_VIEW : WIDE_VIEW;
    const columns = Math.min(walk.width, limit.columns);
    const rows = Math.min(walk.height, limit.rows);
    const left = follow(this.view.left, walk.x, columns, walk.width);
    const top = follow(this.view.top, walk.y, rows, walk.height);
    this.view = { left, top, columns, rows };
    this.drawFrame();
    this.drawCells(walk);
    this.drawAgent(walk, atWrongStep);
    this.drawBelief(walk, traced ?? { position: null, heading: null });
  }

  drawFrame() {
    const { left, top, columns, rows } = this.view;
    const longest = Math.max(columns, rows);
    const size = Math.max(0.3, columns / 42, rows / 30);
    const margin = 2.2 * size;
    const every = longest <= 17 ? 1 : longest <= 45 ? 5 : 10;
    const ticks = (start, length) =>
      Array.from({ length }, (_, i) => start + i).filter((n) => n % every === 0);
    this.svg.setAttribute("viewBox", [left - margin, top - margin, columns + margin, rows + margin].join(" "));
    for (const name of ["ground", "cells"]) {
      setAttributes(this.part(name), { x: left, y: top, width: columns, height: rows });
    }
    setAttributes(this.part("ruler"), { "font-size": size, transform: `translate(0 ${0.35 * size})` });
    this.part("ruler").replaceChildren(
      ...ticks(left, columns).map((x) => svgElement("text", { x: x + 0.5, y: top - 0.8 * size }, x)),
      ...ticks(top, rows).map((y) => svgElement("text", { x: left - 1.1 * size, y: y + 0.5 }, y)),
    );
  }

  drawCells(walk) {
    const { left, top, columns, rows } = this.view;
    const data = { walls: "", corridor: "", once: "", twice: "", excess: "", marks: "" };
    const labels = [];
    const countsInCorridor = new Set(); // One label for each number is enough there.
    for (let y = top; y < top + rows; y++) {
      for (let x = left; x < left + columns; x++) {
        const cell = y * walk.width + x;
        if (walk.isWall(cell)) {
          data.walls += `M${x} ${y + 0.5}h1`;
          continue;
        }
        for (const southward of [0, 1]) {
          if (southward ? y + 1 === top + rows : x + 1 === left + columns) continue;
          const path = 2 * cell + southward;
          const count = walk.counts[path];
          const tooOften = count > walk.allowance(path);
          const line = `M${x + 0.5} ${y + 0.5}${southward ? "v" : "h"}1`;
          if (walk.corridor.has(path)) data.corridor += line;
          if (count) data[tooOften ? "excess" : count > 1 ? "twice" : "once"] += line;
          const isNews = tooOften || !countsInCorridor.has(count);
          if (count > WALKS_PER_PATH && isNews && columns <= MAX_COLUMNS_WITH_COUNTS) {
            if (!tooOften) countsInCorridor.add(count);
            const place = southward ? `${x - 0.05} ${y + 1}` : `${x + 1} ${y - 0.05}`;
            const attributes = { class: tooOften ? "count too-often" : "count", transform: `translate(${place})` };
            labels.push(svgElement("g", attributes, svgElement("circle", { r: 0.29 }), svgElement("text", { y: 0.13 }, count)));
          }
        }
        for (let heading = 0; heading < 4; heading++) {
          const strokes = Math.min(walk.marks[4 * cell + heading], MAX_MARK_STROKES);
          for (let i = 0; i < strokes; i++) data.marks += strokeAcross(x, y, heading, 0.4 - 0.1 * i);
        }
      }
    }
    for (const [name, d] of Object.entries(data)) this.part(name).setAttribute("d", d);
    this.part("counts").replaceChildren(...labels);
  }

  /** A cell beyond the picture is drawn just outside its edge. */
  drawBelief(walk, { position, heading }) {
    const { left, top, columns, rows } = this.view;
    const [x, y] = position ?? [walk.x, walk.y];
    const within = (value, start, length) => Math.max(start - 1, Math.min(value, start + length)) + 0.5;
    const belief = this.part("belief");
    belief.toggleAttribute("hidden", position === null && heading === null);
    belief.classList.toggle("differs", x !== walk.x || y !== walk.y || (heading ?? walk.heading) !== walk.heading);
    belief.lastChild.toggleAttribute("hidden", heading === null);
    belief.setAttribute("transform", `translate(${within(x, left, columns)} ${within(y, top, rows)}) rotate(${90 * heading})`);
  }

  drawAgent(walk, atWrongStep) {
    const [x, y] = [walk.x + 0.5, walk.y + 0.5];
    const scale = Math.max(1, this.view.columns / 24, this.view.rows / 16);
    const hits = walk.tally(WALL_HIT).map((count, heading) =>
      count ? `M${x + 1.2 * DX[heading] - 0.2} ${y + 1.2 * DY[heading] - 0.2}l.4 .4m0-.4l-.4 .4` : "");
    this.part("hits").setAttribute("d", hits.join(""));
    setAttributes(this.part("spotlight"), { cx: x, cy: y, r: atWrongStep ? 0.62 * scale : 0 });
    const facing = (heading) => `translate(${x} ${y}) rotate(${90 * heading}) scale(${scale})`;
    const hit = walk.tally(WALL_HIT).findIndex(Boolean);
    const next = walk.nextHeading ?? hit;
    this.part("agent").setAttribute("transform", facing(walk.heading));
    setAttributes(this.part("arrow"), { transform: facing(next), opacity: next < 0 ? 0 : 1 });
  }
}
