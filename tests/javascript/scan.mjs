// The right answers, from plain loops. Coordinates are small whole numbers, so every sum is exact.

import * as main from "ninecell";
import * as small from "ninecell/float2";

export const SPACES = [
  { name: "float2", api: small, dimensions: 2, precision: "float" },
  ...[2, 3].flatMap((dimensions) => ["float", "double"].map((precision) =>
    ({ name: `${precision} ${dimensions}D`, api: main, dimensions, precision }))),
];
export const STRUCTURES = ["grid", "hash", "tree", "hybrid", "auto"];

export class World {
  /** By id: {min, max, mask}. */
  items = new Map();

  constructor({ api, dimensions, precision }, structure, seed = 1) {
    this.index = new api.Index({ dimensions, precision, structure, leafCapacity: 8, crowdThreshold: 8 });
    this.state = seed;
  }

  below(limit) { return (this.state = (this.state * 48271) % 2147483647) % limit; }
  point(limit = 40) { return Array.from({ length: this.index.dimensions }, () => this.below(limit)); }
  heading() { return this.point(7).map((value, axis) => (axis === 0 ? value + 1 : value - 3)); }

  box(longest) {
    const min = this.point();
    return { min, max: min.map((side) => side + this.below(longest + 1)) };
  }

  /** With boxes no longer than `longest`, under ids that leave gaps. */
  fill(count, longest) {
    for (let i = 0; i < count; i++) this.items.set(3 * i + 1, { ...this.box(longest), mask: 1 + this.below(7) });
    const all = [...this.items.values()];
    this.index.assign(Float64Array.from(all.flatMap(({ min, max }) => (longest > 0 ? [...min, ...max] : min))),
      { boxes: longest > 0, ids: [...this.items.keys()], masks: Uint32Array.from(all, (item) => item.mask) });
    return this;
  }

  where(test) { return [...this.items].filter(([id, item]) => test(item, id)).map(([id]) => id).sort((a, b) => a - b); }

  distance(a, b) {
    const gaps = a.min.map((_, axis) => Math.max(a.min[axis] - b.max[axis], 0, b.min[axis] - a.max[axis]));
    return (this.index.precision === "float" ? Math.fround : Number)(Math.sqrt(dot(gaps, gaps)));
  }

  /** [id, distance] by (distance, id). */
  ranked(box, test = () => true) {
    return this.where(test).map((id) => [id, this.distance(box, this.items.get(id))]).sort((a, b) => a[1] - b[1] || a[0] - b[0]);
  }

  pairs(radius, other = this) {
    return this.where(() => true).flatMap((a) =>
      other.where((item, b) => (other !== this || a < b) && this.distance(this.items.get(a), item) <= radius).map((b) => [a, b]));
  }
}

export const at = (point) => ({ min: point, max: point });
export const dot = (a, b) => a.reduce((sum, value, axis) => sum + value * b[axis], 0);
export const minus = (a, b) => a.map((value, axis) => value - b[axis]);
export const inTwos = (flat) => Array.from({ length: flat.length / 2 }, (_, i) => [flat[2 * i], flat[2 * i + 1]]);
export const listsOf = (rows) => [...rows].map(([, ids]) => [...ids]);
export const hitsOf = ({ ids, distances }) => Array.from(ids, (id, i) => [id, distances[i]]);
export const hitListsOf = (rows) =>
  Array.from(rows.subjects, (_, row) => hitsOf(rows).slice(rows.offsets[row], rows.offsets[row + 1]));
