"use strict";
// A run on a maze, and its state after any number of steps. Headings are 0 to 3, from north.

const DX = [0, 1, 0, -1];
const DY = [-1, 0, 1, 0];
const SOUTH = 2;
const WALKS_PER_PATH = 2;
const WALKS_IN_START_CORRIDOR = 4;

/** For each byte, the heading that it stands for in `alphabet`, else -1. */
const headingsOf = (alphabet) =>
  Int8Array.from({ length: 256 }, (_, byte) => alphabet.indexOf(String.fromCharCode(byte)));
const WALK = headingsOf("NESW");
const MARK = headingsOf("nesw");
const WALL_HIT = headingsOf("0123");

async function unpack(text) {
  const packed = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** At step n, n walks are done, and all marks that were set before the next walk. */
class Walk {
  static async load({ width, height, plan, events }) {
    return new Walk(width, height, await unpack(plan), await unpack(events));
  }

  constructor(width, height, plan, events) {
    Object.assign(this, { width, height, plan, events });
    this.offsets = [-width, 1, width, -1];
    // Where each step's events begin. The byte before is the walk that led there.
    this.starts = [0];
    events.forEach((byte, at) => WALK[byte] >= 0 && this.starts.push(at + 1));
    this.length = this.starts.length - 1;
    this.starts.push(events.length + 1);
    this.counts = new Int32Array(2 * width * height);
    this.marks = new Int32Array(4 * width * height);
    this.step = 0;
    this.cell = width + 1;
    this.corridor = this.findStartCorridor();
    this.applyMarks(1);
  }

  get x() { return this.cell % this.width; }
  get y() { return Math.floor(this.cell / this.width); }
  get heading() { return this.step ? this.walkInto(this.step) : SOUTH; }
  get nextHeading() { return this.step < this.length ? this.walkInto(this.step + 1) : null; }
  get lastPath() { return this.step ? this.path(this.cell, (this.heading + 2) % 4) : null; }

  isWall(cell) { return (this.plan[cell >> 3] >> (7 - (cell & 7))) & 1; }
  exits(cell) { return [0, 1, 2, 3].filter((heading) => !this.isWall(cell + this.offsets[heading])); }
  walkInto(step) { return WALK[this.events[this.starts[step] - 1]]; }
  allowance(path) { return this.corridor.has(path) ? WALKS_IN_START_CORRIDOR : WALKS_PER_PATH; }

  /** Path 2c leads east from cell c, and path 2c + 1 south. */
  path(cell, heading) {
    return 2 * Math.min(cell, cell + this.offsets[heading]) + (heading % 2 ? 0 : 1);
  }

  /** How many events of a kind point to each heading at this step. */
  tally(kind) {
    const totals = [0, 0, 0, 0];
    for (let at = this.starts[this.step]; at < this.starts[this.step + 1] - 1; at++) {
      if (kind[this.events[at]] >= 0) totals[kind[this.events[at]]]++;
    }
    return totals;
  }

  applyMarks(sign) {
    this.tally(MARK).forEach((count, heading) => (this.marks[4 * this.cell + heading] += sign * count));
  }

  seek(step) {
    const target = Math.max(0, Math.min(step, this.length));
    while (this.step < target) {
      this.cell += this.offsets[this.nextHeading];
      this.step++;
      this.counts[this.lastPath]++;
      this.applyMarks(1);
    }
    while (this.step > target) {
      this.applyMarks(-1);
      this.counts[this.lastPath]--;
      this.cell -= this.offsets[this.heading];
      this.step--;
    }
  }

  findStartCorridor() {
    const paths = new Set();
    const pending = [this.cell];
    while (pending.length) {
      const cell = pending.pop();
      for (const heading of this.exits(cell)) {
        const path = this.path(cell, heading);
        const next = cell + this.offsets[heading];
        if (!paths.has(path) && this.exits(next).length < 3) pending.push(next);
        paths.add(path);
      }
    }
    return paths;
  }
}
