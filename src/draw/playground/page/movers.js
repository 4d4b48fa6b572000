// Where an item is follows from the time alone, so an address can name any moment.

/* exported Movers, SCENES, WORLD */
"use strict";

const WORLD = 1000;

/** @typedef {(time: number, out: Float64Array, at: number) => void} Path Writes a centre. */
/** @typedef {{path: Path, half: number[]}} Mover */
/** @typedef {{action: "add" | "move" | "remove", item: number, at: number[]}} Edit */

/** @param {number} distance Folded back and forth across the world. */
const bounced = (distance) => WORLD - Math.abs(Math.abs(distance % (2 * WORLD)) - WORLD);

/** @type {(random: () => number, speed: number) => Path} */
function drifting(random, speed) {
  const [x, y, heading] = [WORLD * random(), WORLD * random(), 2 * Math.PI * random()];
  const [dx, dy] = [speed * Math.cos(heading), speed * Math.sin(heading)];
  return (time, out, at) => {
    out[at] = bounced(x + dx * time);
    out[at + 1] = bounced(y + dy * time);
  };
}

/** @type {(random: () => number, spread: number, center: Path) => Path} */
function circling(random, spread, center) {
  const radius = spread * Math.sqrt(-2 * Math.log(random()));
  const [phase, turn] = [2 * Math.PI * random(), (10 + 20 * random()) / (radius + 20)];
  return (time, out, at) => {
    center(time, out, at);
    out[at] = bounced(out[at] + radius * Math.cos(phase + turn * time));
    out[at + 1] = bounced(out[at + 1] + radius * Math.sin(phase + turn * time));
  };
}

/** @type {(place: number[]) => Path} */
const restingAt = ([x, y]) => (_time, out, at) => {
  out[at] = x;
  out[at + 1] = y;
};

/** @type {Record<string, {name: string, make: (random: () => number, i: number, leaders: Path[]) => Mover}>} */
const SCENES = {
  even: { name: "Even", make: (random) => ({ path: drifting(random, 5 + 25 * random()), half: [0, 0] }) },
  hot: {
    name: "A hot spot",
    make: (random, i) => ({
      path: i % 4 === 0 ? drifting(random, 15) : circling(random, 45, restingAt([580, 540])),
      half: [0, 0],
    }),
  },
  flocks: {
    name: "Flocks",
    make: (random, i, leaders) => ({ path: circling(random, 20 + (i % leaders.length) * 3, leaders[i % leaders.length]), half: [0, 0] }),
  },
  roads: {
    name: "Roads",
    make(random, i) {
      const [start, speed] = [2 * WORLD * random(), 20 + 30 * random()];
      const across = 100 + 200 * (i % 5) + 10 * (random() - 0.5);
      /** @type {Path} */
      const path = (time, out, at) => {
        out[at + (i % 2)] = bounced(start + speed * time);
        out[at + 1 - (i % 2)] = across;
      };
      return { path, half: [0, 0] };
    },
  },
  boxes: {
    name: "Boxes",
    make: (random, i) => ({
      path: drifting(random, 5 + 15 * random()),
      half: [0, 1].map(() => (1 + 3 * random()) * (i % 200 === 0 ? 12 : 1)),
    }),
  },
};

class Movers {
  /** @type {Mover[]} */
  #all;
  #addedHalf;
  /** Left, bottom, right and top of each. */
  boxes = new Float64Array();

  /**
   * @param {string} scene
   * @param {number} count
   */
  constructor(scene, count) {
    let state = 12345;
    const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
    const leaders = Array.from({ length: 12 }, () => drifting(random, 25));
    this.#all = Array.from({ length: count }, (_, i) => SCENES[scene].make(random, i, leaders));
    this.#addedHalf = scene === "boxes" ? [8, 8] : [0, 0];
  }

  get count() { return this.#all.length; }

  /**
   * An item stays where it is put. The last takes the id of one that is removed.
   * @param {Edit} edit
   */
  apply({ action, item, at }) {
    if (action === "add") {
      this.#all.push({ path: restingAt(at), half: this.#addedHalf });
    } else if (item < this.count) {
      this.#all[item] = action === "move" ? { ...this.#all[item], path: restingAt(at) } : this.#all[this.count - 1];
      if (action === "remove") this.#all.pop();
    }
  }

  /** @param {number} time In seconds. */
  advanceTo(time) {
    if (this.boxes.length !== 4 * this.count) this.boxes = new Float64Array(4 * this.count);
    const { boxes } = this;
    for (let i = 0; i < this.count; i++) {
      const { path, half } = this.#all[i];
      path(time, boxes, 4 * i);
      boxes[4 * i + 2] = boxes[4 * i] + half[0];
      boxes[4 * i + 3] = boxes[4 * i + 1] + half[1];
      boxes[4 * i] -= half[0];
      boxes[4 * i + 1] -= half[1];
    }
  }
}
