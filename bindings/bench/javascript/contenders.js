// Each job returns a sum over its answers, which must be the same for every contender.

/** @import { Scene } from "./scenes.js" */
/** @typedef {Record<string, (() => number) | undefined>} Jobs */
/** @typedef {{settings: any[], make: (scene: Scene, setting: any) => Jobs}} Contender */

import { quadtree } from "d3-quadtree";
import Flatbush from "flatbush";
import KDBush from "kdbush";
import * as doubles from "ninecell";
import * as floats from "ninecell/float2";
import RBush from "rbush";
import knn from "rbush-knn";

/** @type {(places: Float32Array, ask: (x: number, y: number) => number) => number} */
function sumOver(places, ask) {
  let sum = 0;
  for (let i = 0; i < places.length; i += 2) sum += ask(places[i], places[i + 1]);
  return sum;
}

/** @type {(ids: ArrayLike<number>, count?: number) => number} */
function total(ids, count = ids.length) {
  let sum = 0;
  for (let i = 0; i < count; i++) sum += ids[i];
  return sum;
}

/** @type {(points: Float32Array, id: number, x: number, y: number) => number} */
const square = (points, id, x, y) => (points[2 * id] - x) ** 2 + (points[2 * id + 1] - y) ** 2;

/**
 * A peer answers one query at a time. Its tick rebuilds it and asks around each point, which
 * finds that point too.
 * @type {(scene: Scene, build: () => void, within: (x: number, y: number) => number,
 *   nearest: (k: number) => ((x: number, y: number) => number) | undefined) => Jobs}
 */
function jobsOfPeer({ points, places }, build, within, nearest) {
  const count = points.length / 2;
  const farthestOf = (/** @type {number} */ k) => {
    const last = nearest(k);
    return last && (() => sumOver(places, (x, y) => square(points, last(x, y), x, y)));
  };
  return {
    build: () => (build(), 0),
    radius: () => sumOver(places, within),
    "nearest 1": farthestOf(1),
    "nearest 8": farthestOf(8),
    tick: () => (build(), sumOver(points, within) - (count * (count - 1)) / 2),
  };
}

/** @param {Float32Array} points */
const objectsOf = (points) =>
  Array.from({ length: points.length / 2 }, (_, id) => {
    const [x, y] = [points[2 * id], points[2 * id + 1]];
    return { id, minX: x, minY: y, maxX: x, maxY: y };
  });

/** @type {Contender["make"]} */
function kdbush(scene, nodeSize) {
  const { points, radius } = scene;
  const found = new Uint32Array(points.length / 2);
  /** @type {any} */
  let tree;
  const build = () => {
    tree = new KDBush(points.length / 2, nodeSize, Float32Array);
    for (let i = 0; i < points.length; i += 2) tree.add(points[i], points[i + 1]);
    tree.finish();
  };
  return jobsOfPeer(scene, build, (x, y) => total(found, tree.withinInto(x, y, radius, found)), () => undefined);
}

/** @type {Contender["make"]} */
function flatbush(scene, nodeSize) {
  const { points, radius } = scene;
  /** @type {any} */
  let tree;
  const build = () => {
    tree = new Flatbush(points.length / 2, nodeSize, Float32Array);
    for (let i = 0; i < points.length; i += 2) tree.add(points[i], points[i + 1]);
    tree.finish();
  };
  const within = (/** @type {number} */ x, /** @type {number} */ y) => {
    let sum = 0;
    /** @type {(id: number, atX: number, atY: number) => boolean} */
    const add = (id, atX, atY) => ((sum += (atX - x) ** 2 + (atY - y) ** 2 <= radius * radius ? id : 0), false);
    tree.search(x - radius, y - radius, x + radius, y + radius, add);
    return sum;
  };
  return jobsOfPeer(scene, build, within, (k) => (x, y) => tree.neighbors(x, y, k)[k - 1]);
}

/** @type {Contender["make"]} */
function rbush(scene, nodeSize) {
  const { points, radius } = scene;
  const items = objectsOf(points);
  /** @type {any} */
  let tree;
  const within = (/** @type {number} */ x, /** @type {number} */ y) => {
    let sum = 0;
    for (const item of tree.search({ minX: x - radius, minY: y - radius, maxX: x + radius, maxY: y + radius })) {
      if ((item.minX - x) ** 2 + (item.minY - y) ** 2 <= radius * radius) sum += item.id;
    }
    return sum;
  };
  const build = () => void (tree = new RBush(nodeSize).load(items));
  return jobsOfPeer(scene, build, within, (k) => (x, y) => knn(tree, x, y, k)[k - 1].id);
}

/** @type {Contender["make"]} */
function d3Quadtree(scene) {
  const { points, radius } = scene;
  const items = objectsOf(points);
  /** @type {any} */
  let tree;
  const within = (/** @type {number} */ x, /** @type {number} */ y) => {
    let sum = 0;
    tree.visit((/** @type {any} */ node, /** @type {number} */ left, /** @type {number} */ bottom,
      /** @type {number} */ right, /** @type {number} */ top) => {
      for (let leaf = node.length ? null : node; leaf; leaf = leaf.next) {
        if ((leaf.data.minX - x) ** 2 + (leaf.data.minY - y) ** 2 <= radius * radius) sum += leaf.data.id;
      }
      return left > x + radius || right < x - radius || bottom > y + radius || top < y - radius;
    });
    return sum;
  };
  const build = () =>
    void (tree = quadtree(items, (/** @type {any} */ item) => item.minX, (/** @type {any} */ item) => item.minY));
  return jobsOfPeer(scene, build, within, (k) => (k === 1 ? (x, y) => tree.find(x, y).id : undefined));
}

/** @type {Contender["make"]} A counting sort into cells, with all its arrays kept. */
function handWrittenGrid(scene, radiiPerCell) {
  const { points, radius, side } = scene;
  const perUnit = 1 / (radius * radiiPerCell);
  const columns = Math.floor(side * perUnit) + 2;
  const starts = new Int32Array(columns * columns + 1);
  const [cells, ids] = [0, 0].map(() => new Int32Array(points.length / 2));
  const sorted = new Float32Array(points.length);
  const cellOf = (/** @type {number} */ value) => Math.min(Math.max((value * perUnit) | 0, 0), columns - 1);
  const build = () => {
    starts.fill(0);
    for (let i = 0; i < ids.length; i++) starts[(cells[i] = cellOf(points[2 * i + 1]) * columns + cellOf(points[2 * i]))]++;
    for (let cell = 1; cell < starts.length; cell++) starts[cell] += starts[cell - 1];
    for (let i = 0; i < ids.length; i++) {
      const slot = --starts[cells[i]];
      ids[slot] = i;
      sorted[2 * slot] = points[2 * i];
      sorted[2 * slot + 1] = points[2 * i + 1];
    }
  };
  const within = (/** @type {number} */ x, /** @type {number} */ y) => {
    let sum = 0;
    const [first, last] = [cellOf(x - radius), cellOf(x + radius)];
    for (let row = cellOf(y - radius); row <= cellOf(y + radius); row++) {
      for (let slot = starts[row * columns + first]; slot < starts[row * columns + last + 1]; slot++) {
        sum += ids[slot] * Number(square(sorted, slot, x, y) <= radius * radius);
      }
    }
    return sum;
  };
  const tick = () => (build(), sumOver(sorted, within) - (ids.length * (ids.length - 1)) / 2);
  return { ...jobsOfPeer(scene, build, within, () => undefined), tick };
}

/** @type {(Index: typeof doubles.Index, inBatches: boolean) => Contender} */
const ninecell = (Index, inBatches) => ({
  settings: ["default"],
  make({ points, places, radius }) {
    let index = new Index({ radius });
    const found = new Uint32Array(points.length / 2);
    /** @type {doubles.Rows | undefined} */
    let reuse;
    const farthestOf = (/** @type {number} */ k) => () => {
      if (!inBatches) return sumOver(places, (x, y) => square(points, index.nearest([x, y], k).ids[k - 1], x, y));
      const { ids } = (reuse = index.nearestBatch(places, k, { reuse }));
      let last = -1;
      return sumOver(places, (x, y) => square(points, ids[(last += k)], x, y));
    };
    return {
      build() {
        index.dispose();
        index = new Index({ radius });
        index.assign(points);
        return 0;
      },
      radius: inBatches
        ? () => total((reuse = index.around(places, radius, { reuse })).ids)
        : () => sumOver(places, (x, y) => total(found, index.queryInto({ center: [x, y], radius }, found))),
      "nearest 1": farthestOf(1),
      "nearest 8": farthestOf(8),
      tick: inBatches ? () => (index.assign(points), total((reuse = index.neighbors(radius, { reuse })).ids)) : undefined,
    };
  },
});

/** @type {Record<string, Contender>} */
export const PEERS = {
  kdbush: { settings: [16, 32, 64, 128], make: kdbush },
  flatbush: { settings: [8, 16, 32], make: flatbush },
  rbush: { settings: [9, 16, 32], make: rbush },
  "d3-quadtree": { settings: ["default"], make: d3Quadtree },
  "hand-written grid": { settings: [1, 2], make: handWrittenGrid },
};

/** @type {Record<string, Contender>} */
export const OURS = {
  "float2, batch": ninecell(floats.Index, true),
  "float2, singly": ninecell(floats.Index, false),
  "double, batch": ninecell(doubles.Index, true),
  "double, singly": ninecell(doubles.Index, false),
};
