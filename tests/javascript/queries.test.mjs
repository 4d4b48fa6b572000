import assert from "node:assert/strict";
import { describe, it } from "node:test";

import * as main from "ninecell";

import { SPACES, STRUCTURES, World, at, dot, hitListsOf, hitsOf, inTwos, listsOf, minus } from "./scan.mjs";

/** A region of each kind, with its test of a point. No point lies on a slanting boundary. */
function regionsIn(world) {
  const { dimensions } = world.index;
  const [center, direction, box] = [world.point(), world.heading(), world.box(15)];
  const square = (point) => dot(minus(point, center), minus(point, center));
  const along = (point) => dot(minus(point, center), direction);
  const b = center.map((value, axis) => value + (axis === 0 ? 12 : 0));
  const halfExtents = [9.5, 2.5, 6.5].slice(0, dimensions);
  const regions = [
    [box, (point) => world.distance(at(point), box) === 0],
    [{ center, radius: 9 }, (point) => square(point) <= 81],
    [{ center, inner: 5, outer: 10 }, (point) => square(point) >= 25 && square(point) <= 100],
    [{ a: center, b, radius: 4.5 }, (point) => world.distance(at(point), { min: center, max: b }) <= 4.5],
    [{ apex: center, direction, halfAngleDegrees: 37, range: 15.5 }, (point) => square(point) <= 15.5 ** 2 &&
      along(point) >= Math.cos((37 * Math.PI) / 180) * Math.sqrt(square(point) * dot(direction, direction))],
    [{ planes: [{ normal: direction, offset: 0.5 - dot(center, direction) }] }, (point) => along(point) >= 0],
    [{ matrix: [1 / 8, 0, 0, 0, 0, 1 / 16, 0, 0, 0, 0, 1 / 32, 0, -2, -1, 0, 1], zeroToOne: true },
      ([x, y, z = 0]) => x >= 8 && x <= 24 && y <= 32 && z <= 32],
    [{ center, halfExtents, rotation: dimensions === 2 ? 90 : [0, 0, 1, 1] },
      (point) => minus(point, center).every((gap, axis) => Math.abs(gap) <= halfExtents[[1, 0, 2][axis]])],
  ];
  const holed = { vertices: [0, 0, 30, 0, 0, 30, 4.5, 4.5, 9.5, 4.5, 9.5, 9.5, 4.5, 9.5], ends: [3, 7] };
  if (dimensions === 2) regions.push([holed, ([x, y]) => x + y <= 30 && !(x > 4 && x < 10 && y > 4 && y < 10)]);
  return regions;
}

/** [id, t] by (t, id), for a box that travels along x at 2 a step. */
function sweptAlongX(world, from, maxT) {
  const path = { min: from.min, max: from.max.map((side, axis) => side + (axis === 0 ? 2 * maxT : 0)) };
  return world.where((item) => world.distance(path, item) === 0)
    .map((id) => [id, Math.max(world.items.get(id).min[0] - from.max[0], 0) / 2]).sort((a, b) => a[1] - b[1] || a[0] - b[0]);
}

for (const space of SPACES) for (const structure of STRUCTURES) describe(`${space.name} ${structure}`, () => {
  it("regions", () => {
    const world = new World(space, structure).fill(900, 0);
    const { index } = world;
    const options = { mask: 3, none: 4, ignore: 4, filter: (id) => id % 5 !== 0 };
    const passes = (item, id) => (item.mask & 3) !== 0 && (item.mask & 4) === 0 && id !== 4 && id % 5 !== 0;
    for (let round = 0; round < 6; round++) {
      for (const [region, holds] of regionsIn(world)) {
        const all = world.where((item) => holds(item.min));
        const some = world.where((item, id) => holds(item.min) && passes(item, id));
        assert.deepEqual([...index.query(region).sort()], all, JSON.stringify(region));
        assert.deepEqual([...index.query(region, { ...options, sorted: true })], some);
        assert.deepEqual([index.count(region, options), index.any(region, options)], [some.length, some.length > 0]);
        assert.deepEqual(listsOf(index.queryBatch([region, region], { sorted: true })), [all, all]);
        assert.deepEqual([...index.countBatch([region, region], options)], [some.length, some.length]);
        assert.deepEqual([...index.anyBatch([region], options)], [Number(some.length > 0)]);
        const few = new Uint32Array(5);
        assert.equal(index.queryInto(region, few, { sorted: true }), all.length);
        assert.deepEqual([...few].slice(0, all.length), all.slice(0, 5));
      }
    }
    const centers = Array.from({ length: 300 }, () => world.point());
    const around = centers.map((center) => world.where((item) => (item.mask & 5) === 5 && world.distance(at(center), item) <= 6));
    assert.deepEqual(listsOf(index.around(Float32Array.from(centers.flat()), 6, { all: 5, sorted: true })), around);
    assert.ok(index.candidates(world.items.get(7).min, 1).includes(7));
  });

  it("nearest and sweeps", () => {
    const world = new World(space, structure, 2).fill(500, 4);
    const { index } = world;
    const [points, boxes] = [0, 5].map((longest) => Array.from({ length: 20 }, () => world.box(longest)));
    for (const [places, asked] of [[points, points.map((point) => point.min)], [boxes, boxes]]) {
      const near = places.map((place) => world.ranked(place, (item) => item.mask & 2).filter(([, gap]) => gap <= 4).slice(0, 7));
      assert.deepEqual(asked.map((place) => hitsOf(index.nearest(place, 7, { mask: 2, maxDistance: 4 }))), near);
      assert.deepEqual(hitListsOf(index.nearestBatch(asked, 7, { mask: 2, maxDistance: 4 })), near);
      assert.deepEqual(hitsOf(index.nearest(asked[0], Infinity)), world.ranked(places[0]));

      const direction = [2, 0, 0].slice(0, space.dimensions);
      const sweeps = asked.map((from) => ({ from, direction, maxT: 9 }));
      const swept = places.map((place) => sweptAlongX(world, place, 9));
      assert.deepEqual(sweeps.map((sweep) => hitsOf(index.allHits(sweep))), swept);
      assert.deepEqual(hitListsOf(index.allHitsBatch(sweeps)), swept);
      assert.deepEqual(hitListsOf(index.firstHitBatch(sweeps)), swept.map((hits) => hits.slice(0, 1)));
      sweeps.forEach((sweep, i) => {
        const [first] = swept[i];
        assert.deepEqual(index.firstHit(sweep), first && { id: first[0], distance: first[1] });
        const visited = [];
        index.cast(sweep, (id, t) => void visited.push([id, t]));
        assert.deepEqual(visited.sort((a, b) => a[1] - b[1] || a[0] - b[0]), swept[i]);
      });
    }
  });

  it("neighbours, pairs and joins", () => {
    const [world, other] = [3, 4].map((seed) => new World(space, structure, seed).fill(300, seed - 3));
    const { index } = world;
    const [pairs, joined] = [world.pairs(4), world.pairs(2, other)];
    assert.ok(pairs.length > 100 && joined.length > 30);
    assert.deepEqual(inTwos(index.pairs(4, { sorted: true })), pairs);
    assert.deepEqual(inTwos(index.join(other.index, 2, { sorted: true })), joined);
    assert.deepEqual([index.countPairs(4), index.countJoin(other.index, 2)], [pairs.length, joined.length]);
    const visited = [];
    index.visitPairs(4, (a, b) => void visited.push([a, b]));
    assert.deepEqual(visited.sort((a, b) => a[0] - b[0] || a[1] - b[1]), pairs);
    let visits = 0;
    index.visitJoin(other.index, 2, () => ++visits < 3);
    assert.equal(visits, 3);

    const [isFirst, isSecond] = [(id) => world.items.get(id).mask & 1, (id) => other.items.get(id).mask === 6];
    const options = { mask: 1, otherMask: 2, otherAll: 4, otherNone: 1, filter: (a, b) => a % 2 === b % 2, sorted: true };
    assert.deepEqual(inTwos(index.join(other.index, 5, options)),
      world.pairs(5, other).filter(([a, b]) => isFirst(a) && isSecond(b) && a % 2 === b % 2));

    const lists = [...world.items].map(([id, own]) => [id, world.where((item, b) => b !== id && world.distance(own, item) <= 4)]);
    const ordered = (rows) => [...rows].map(([id, ids]) => [id, [...ids.sort()]]).sort((a, b) => a[0] - b[0]);
    assert.deepEqual(ordered(index.neighbors(4)), lists);
    assert.deepEqual(listsOf(index.neighbors(4, { rowsById: true, sorted: true })), lists.map(([, ids]) => ids));
  });

  if (space.api === main) it("analysis", () => {
    const [world, other] = [5, 6].map((seed) => new World(space, structure, seed).fill(200, 0));
    const { index, items } = world;
    for (const second of [world, other]) {
      const options = second === other ? { other: other.index } : {};
      const pairs = world.pairs(6, second);
      const distances = pairs.map(([a, b]) => world.distance(items.get(a), second.items.get(b)));
      const measured = main.measurePairs(index, 6, { ...options, sorted: true });
      assert.deepEqual([inTwos(measured.pairs), [...measured.distances]], [pairs, distances]);
      const nearer = distances.filter((distance) => distance < 4).length;
      assert.deepEqual([...main.pairHistogram(index, [0, 4, 6], options)], [nearer, pairs.length - nearer]);
    }
    const others = [...items].map(([id, own]) => world.ranked(own, (_, b) => b !== id));
    const inRange = (hits) => hits.filter(([, distance]) => distance <= 5).sort((a, b) => a[0] - b[0]);
    assert.deepEqual(hitListsOf(main.nearestNeighbors(index, 3)), others.map((hits) => hits.slice(0, 3)));
    assert.deepEqual(hitListsOf(main.measureNeighbors(index, 5, { sorted: true, rowsById: true })), others.map(inRange));
    const center = world.point();
    assert.deepEqual(hitListsOf(main.measureAround(index, center, 5, { sorted: true })), [inRange(world.ranked(at(center)))]);

    const leaders = new Map([...items.keys()].map((id) => [id, id]));
    for (const [a, b] of world.pairs(2)) {
      const ends = [leaders.get(a), leaders.get(b)];
      for (const [id, leader] of leaders) if (ends.includes(leader)) leaders.set(id, Math.min(...ends));
    }
    const numbers = [...new Set(leaders.values())];
    const { ids, clusters } = main.findClusters(index, 2, 1);
    assert.deepEqual([[...ids], [...clusters]], [[...items.keys()], [...leaders.values()].map((id) => numbers.indexOf(id))]);
    assert.ok(main.findClusters(index, 2, 200).clusters.every((cluster) => cluster === -1));

    if (space.dimensions === 3) return;
    const [holed, holds] = regionsIn(world).at(-1);
    assert.deepEqual(listsOf(main.pointsInPolygons(index, [{ vertices: [[0, 0], [9, 0], [0, 9]] }, holed], { sorted: true })),
      [world.where(({ min: [x, y] }) => x + y <= 9), world.where((item) => holds(item.min))]);
  });
});
