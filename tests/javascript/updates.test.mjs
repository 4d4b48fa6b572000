import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { describe, it } from "node:test";

import { Index } from "ninecell";

import { SPACES, STRUCTURES, World, at, inTwos } from "./scan.mjs";

/** Makes some changes of every kind, to the index and to the plain map. */
function stir(world) {
  const { index, items } = world;
  const ids = () => [...items.keys()].filter(() => world.below(12) === 0);
  for (const id of ids()) {
    const shape = world.below(2) === 0 ? at(world.point()) : world.box(3);
    index.move(id, shape.min === shape.max ? shape.min : shape);
    Object.assign(items.get(id), shape);
  }
  const moved = ids();
  for (const id of moved) Object.assign(items.get(id), at(world.point()));
  index.moveBatch(moved.map((id) => items.get(id).min), { ids: moved });
  for (const id of ids()) index.setMask(id, (items.get(id).mask = 1 + world.below(7)));

  const [removed, dropped, replaced, shifted] = [...items.keys()].slice(world.below(50));
  const [added, inserted] = [1, 2].map((step) => Math.max(...items.keys()) + step);
  index.remove(removed);
  for (const id of [removed, dropped]) items.delete(id);
  for (const id of [added, inserted, replaced]) items.set(id, { ...world.box(3), mask: 2 });
  Object.assign(items.get(shifted), at(world.point()));
  index.insert(added, items.get(added), 2);
  index.apply([
    { action: "remove", id: dropped },
    { action: "insert", id: inserted, shape: items.get(inserted), mask: 2 },
    { action: "replace", id: replaced, shape: items.get(replaced), mask: 2 },
    { action: "move", id: shifted, shape: items.get(shifted).min },
  ]);
}

const lacking = (pairs, others) => pairs.filter(([a, b]) => !others.some((other) => other[0] === a && other[1] === b));

for (const space of SPACES) for (const structure of STRUCTURES) describe(`${space.name} ${structure}`, () => {
  it("updates, copies and saved bytes hold the same items", () => {
    const world = new World(space, structure).fill(200, 0);
    const { index } = world;
    const [first, firstChecksum] = [index.clone(), index.checksum()];
    for (let tick = 0; tick < 8; tick++) stir(world);
    index.validate();
    for (const copy of [index, index.clone(), space.api.Index.load(index.save()), Index.load(index.save().buffer)]) {
      assert.deepEqual([copy.size, copy.dimensions, copy.precision], [world.items.size, space.dimensions, space.precision]);
      assert.equal(copy.checksum(), index.checksum());
      for (const [id, item] of world.items) assert.deepEqual(copy.get(id), { id, ...item, radius: 0 });
    }
    assert.equal(index.get(0), undefined);
    assert.ok(first instanceof space.api.Index && index.checksum() !== firstChecksum);
    const cells = index.cells().filter((cell) => cell.items > 0);
    const { items, occupiedCells, fullestCell } = index.stats();
    assert.deepEqual([items, occupiedCells, fullestCell],
      [cells.reduce((sum, cell) => sum + cell.items, 0), cells.length, Math.max(...cells.map((cell) => cell.items))]);
    index.copyFrom(first);
    assert.equal(index.checksum(), firstChecksum);
    index.clear();
    assert.equal(index.size, 0);
  });

  it("contacts and interest report what changed", () => {
    const world = new World(space, structure, 2).fill(120, 2);
    const [contacts, interest] = [new space.api.Contacts(world.index, 3), new space.api.Interest(world.index)];
    contacts.setMeeting(1, 1, false);
    const observers = [...world.items.keys()].slice(-15);
    for (const id of observers) interest.watch(id, { radius: 9, mask: 3, maxVisible: 6 });
    let [touching, seeing] = [[], []];
    for (let tick = 0; tick < 6; tick++) {
      const mask = (id) => world.items.get(id).mask;
      const touches = world.pairs(3).filter(([a, b]) => mask(a) !== 1 || mask(b) !== 1);
      const { begins, ends } = contacts.update();
      assert.deepEqual([inTwos(begins), inTwos(ends)], [lacking(touches, touching), lacking(touching, touches)]);
      assert.deepEqual([inTwos(contacts.pairs()), contacts.size], [touches, touches.length]);

      const sees = observers.flatMap((observer) =>
        world.ranked(world.items.get(observer), (item, id) => id !== observer && item.mask & 3)
          .filter(([, distance]) => distance <= 9).slice(0, 6).map(([id]) => [observer, id]).sort((a, b) => a[1] - b[1]));
      const { enters, leaves } = interest.update();
      assert.deepEqual([inTwos(enters), inTwos(leaves)], [lacking(sees, seeing), lacking(seeing, sees)]);
      const [observer, item] = sees[0];
      assert.deepEqual([...interest.visible(observer).sort()], sees.filter(([a]) => a === observer).map(([, b]) => b));
      assert.deepEqual([...interest.observersOf(item)], sees.filter(([, b]) => b === item).map(([a]) => a));
      [touching, seeing] = [touches, sees];
      stir(world);
    }
  });
});

it("the files of format 1 load, and save as they were", () => {
  const names = readdirSync("format_1");
  assert.ok(names.length >= 4);
  for (const name of names) {
    const bytes = readFileSync(`format_1/${name}`);
    assert.deepEqual(Index.load(bytes).save(), new Uint8Array(bytes), name);
  }
});

it("round items are tested as circles, with their normals", () => {
  const index = new Index();
  index.assign([{ x: 0, y: 0 }, { x: 9, y: 0 }], { radii: [5, 0] });
  index.insert(2, { center: [20, 0], radius: 1 });
  index.move(2, { center: { x: 30, y: 0 }, radius: 2 });
  assert.deepEqual(index.get(2), { id: 2, mask: 1, min: [30, 0], max: [30, 0], radius: 2 });
  assert.deepEqual([index.any({ center: [4, 4], radius: 0 }), index.any({ center: [3, 4], radius: 0 })], [false, true]);
  const sweep = { from: { center: [1, 0], radius: 1 }, direction: [1, 0] };
  assert.deepEqual(index.firstHit(sweep, { skipStartingOverlaps: true }), { id: 1, distance: 7 });
  assert.deepEqual(index.normal(sweep, 2).map((part) => part + 0), [-1, 0]);
  const seen = [];
  index.cast(sweep, (id) => (seen.push(id), -1));
  assert.equal(seen.length, 1);
});

it("every setting reaches the index", () => {
  const row = Array.from({ length: 64 }, (_, i) => [i + 0.5, 0.5]);
  const statsWith = (config) => {
    const index = new Index({ structure: "tree", bounds: { min: [0, 0], max: [64, 64] }, ...config });
    index.assign(row);
    return index.stats();
  };
  assert.deepEqual(statsWith({}).bounds, { min: [0.5, 0.5], max: [63.5, 0.5] });
  const depths = [{ leafCapacity: 8 }, { leafCapacity: 1, maxDepth: 2 }, { leafCapacity: 1, minNodeSize: 4 },
    { maxNodeSize: 32 }, { treeBuild: "onePerLeaf" }].map((config) => statsWith(config).depth);
  assert.deepEqual(depths, [3, 2, 4, 1, 6]);
  const hybrid = statsWith({ structure: "hybrid", cellSize: 16, crowdThreshold: 4, leafCapacity: 4 });
  assert.deepEqual([hybrid.structure, hybrid.cellSize, hybrid.fullestCell], ["hybrid", 16, 4]);
  assert.ok(statsWith({ structure: "grid", radius: 30 }).cellSize > statsWith({ structure: "grid", radius: 2 }).cellSize);
  assert.throws(() => statsWith({ looseness: 9 }), /looseness/);
  assert.throws(() => statsWith({ idLimit: 10 }), { code: "outOfRange" });
  const cellsOnceEmptied = (merge) => {
    const index = new Index({ structure: "tree", leafCapacity: 8, merge });
    index.assign(row);
    for (let id = 1; id < 64; id++) index.remove(id);
    return index.cells().length;
  };
  assert.ok(cellsOnceEmptied(false) > cellsOnceEmptied(true));

  const torus = new Index({ period: [64, 0] });
  torus.reserve(64);
  torus.setUsualRadius(1);
  torus.assign(row);
  assert.equal(torus.countPairs(1), 64);
  const globe = new Index({ geographic: true });
  globe.insert(0, [179.5, 0]);
  assert.equal(Math.round(globe.nearest([-179.5, 0], 1).distances[0]), Math.round((6371008.8 * Math.PI) / 180));
});

it("views have margins and ranges, and trackers roll back", () => {
  const { Contacts, Interest } = SPACES[1].api;
  const index = new Index();
  index.assign([0, 0, 4, 0, 50, 0, 5, 0], { masks: [1, 3, 3, 7] });
  const [interest, saved] = [new Interest(index), new Interest(index)];
  const update = (options) => Object.values(interest.update(options)).map((events) => [...events]);
  interest.watch(0, { radius: 5, leaveRadius: 8, all: 2, none: 4 });
  interest.setRange(2, Infinity);
  assert.deepEqual(update(), [[], [0, 1, 0, 2]]);
  saved.copyFrom(interest);
  index.move(1, [8, 0]);
  interest.clearRange(2);
  assert.deepEqual(update(), [[0, 2], []]);
  index.move(1, [4, 0]);
  interest.copyFrom(saved);
  assert.deepEqual(update({ removed: [1], filter: (_, item) => item !== 2 }), [[0, 1, 0, 2], [0, 1]]);
  interest.remove(1);
  interest.watch(0, { radius: 9, maxVisible: 1, swapMargin: 2 });
  assert.deepEqual(update(), [[0, 1], [0, 1]]);
  index.move(1, [6, 0]);
  assert.deepEqual(update(), [[], []]);
  interest.unwatch(0);
  assert.deepEqual(update(), [[0, 1], []]);

  const [contacts, copy] = [new Contacts(index, 1), new Contacts(index)];
  contacts.update();
  copy.copyFrom(contacts);
  assert.deepEqual([[...copy.pairs()], copy.update().begins.length], [[1, 3], 0]);
});
