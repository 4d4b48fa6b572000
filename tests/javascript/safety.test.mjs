import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

import * as main from "ninecell";
import * as small from "ninecell/float2";

const EVERYWHERE = { min: [-Infinity, -Infinity], max: [Infinity, Infinity] };

function inARow(Index, count) {
  const index = new Index();
  index.assign(new Float32Array(2 * count).map((_, i) => (i % 2 === 0 ? i / 2 : 0)));
  return index;
}

for (const [name, api] of Object.entries({ main, small })) describe(`the ${name} build`, () => {
  const { Contacts, Index, Interest, NinecellError } = api;

  it("bad input names its cause and changes nothing", () => {
    const index = inARow(Index, 5);
    const before = index.checksum();
    const circle = { center: [0, 0], radius: 1 };
    const cases = [
      [() => index.insert(1, [0, 0]), "duplicateId", /id/],
      [() => index.remove(9), "unknownId", /id/],
      [() => index.insert(2 ** 31, [0, 0]), "outOfRange", /id/],
      [() => index.insert(1.5, [0, 0]), "invalidArgument", /id must be a whole number.* not 1.5/],
      [() => index.move("1", [0, 0]), "invalidArgument", /not "1"/],
      [() => index.move(-1, [0, 0]), "invalidArgument", /not -1/],
      [() => index.move(1n, [0, 0]), "invalidArgument", /not 1n/],
      [() => index.move(1, 2, 3), "invalidArgument", /a point of 2 numbers, not 2/],
      [() => index.move(1, [0, 0, 0]), "invalidArgument", /a point of 2 numbers, not an array of 3/],
      [() => index.move(1, [0, NaN]), "invalidArgument", /NaN/],
      [() => index.move(1, { min: [0, 0] }), "invalidArgument", /max must be a point/],
      [() => index.setMask(1, 0), "invalidArgument", /mask/],
      [() => index.assign([1, 2, 3]), "invalidArgument", /2 numbers for each row, but holds 3/],
      [() => index.assign([1, 2, 3, null]), "invalidArgument", /^row 1: .* not null/],
      [() => index.assign([[1, 2], [3]]), "invalidArgument", /^row 1: /],
      [() => index.assign(new BigInt64Array(2)), "invalidArgument", /not 0n/],
      [() => index.assign(new ArrayBuffer(8)), "invalidArgument", /must be an array/],
      [() => index.assign(Float32Array.of(1, 2, 3, NaN)), "invalidArgument", /^row 1: .*NaN/],
      [() => index.assign([1, 2], { ids: [1, 2] }), "invalidArgument", /2 ids for 1 items/],
      [() => index.assign([1, 2], { ids: Int32Array.of(-1) }), "invalidArgument", /^row 0: .* not -1/],
      [() => index.assign([1, 2], { id: [1] }), "invalidArgument", /no option "id"/],
      [() => index.apply([{ action: "remove", id: 1 }, { action: "jump", id: 2 }]), "invalidArgument", /^row 1: action/],
      [() => index.apply([{ action: "remove", id: 1 }, { action: "remove", id: 8 }]), "unknownId", /^row 1: /],
      [() => index.query({ x: 1, y: 2, r: 3 }), "invalidArgument", /a region must be .* not an object with \{x, y, r\}/],
      [() => index.query({ center: [0, 0], radius: -1 }), "invalidArgument", /radius/],
      [() => index.query(circle, { maxDistance: 1 }), "invalidArgument", /no option "maxDistance" here, only mask/],
      [() => index.query(circle, { sorted: 1 }), "invalidArgument", /true or false/],
      [() => index.query(circle, { filter: true }), "invalidArgument", /a function/],
      [() => index.queryInto(circle, []), "invalidArgument", /Uint32Array/],
      [() => index.queryBatch([circle, EVERYWHERE]), "invalidArgument", /^row 1: .* one kind/],
      [() => index.queryBatch(circle), "invalidArgument", /must be an array/],
      [() => index.around([0, 0], 1).row(1), "invalidArgument", /below 1/],
      [() => index.nearest([0, 0]), "invalidArgument", /k must be a number, not undefined/],
      [() => index.pairs(), "invalidArgument", /radius must be a number/],
      [() => index.join({}, 1), "invalidArgument", /the other index must be/],
      [() => index.join(new (api === main ? small : main).Index(), 1), "invalidArgument", /cannot be mixed/],
      [() => index.cast({ from: [0, 0], direction: [1, 0] }, () => true), "invalidArgument", /visitor returns/],
      [() => new Index({ structure: "kd" }), "invalidArgument", /one of grid, hash/],
      [() => new Index({ dimensions: 4 }), "invalidArgument", /2 or 3/],
      [() => new Index({ cell_size: 4 }), "invalidArgument", /no option "cell_size".* cellSize/],
      [() => new Interest(index).watch(0, {}), "invalidArgument", /radius/],
      [() => new Contacts(5), "invalidArgument", /the index must be/],
      [() => Index.load("index.bin"), "invalidArgument", /must be bytes/],
      [() => Index.load(index.save().subarray(0, 150)), "invalidArgument", /./],
    ];
    for (const [call, code, message] of cases) {
      assert.throws(call, (error) => error instanceof NinecellError, String(call));
      assert.throws(call, { code, message }, String(call));
    }
    assert.throws(() => index.moveBatch([0, 0, 1, 1], { ids: [0, 7] }), { row: 1 });
    assert.equal(index.checksum(), before);
  });

  it("empty input and masks from JavaScript's signed operators are fine", () => {
    const index = new Index();
    index.assign([]);
    assert.deepEqual([index.queryBatch([]).length, index.around([], 1).length, index.neighbors(1).length], [0, 0, 0]);
    index.insert(0, [0, 0], 1 << 31);
    assert.deepEqual([index.get(0).mask, index.count(EVERYWHERE, { mask: ~1, ignore: undefined })], [2 ** 31, 1]);
  });

  it("results outlast the growth of the memory, even within a call", () => {
    const index = inARow(Index, 100);
    const results = () => [index.query(EVERYWHERE), index.nearest([0, 0], 9), index.neighbors(1), index.pairs(1), index.save()];
    const [kept, copied] = [results(), structuredClone(results())];
    let large;
    const grow = () => Boolean((large ??= inARow(Index, 3_000_000)));
    assert.equal(index.query(EVERYWHERE, { filter: grow }).length, 100);
    assert.deepEqual(structuredClone(kept), copied);
    assert.ok(large.query(EVERYWHERE, { sorted: true }).every((id, i) => id === i));
    assert.equal(large.pairs(1).length, 2 * 2_999_999);
    large.dispose();
  });

  it("a result takes the memory of an earlier one only if asked, and never that of a stranger", () => {
    const index = inARow(Index, 100);
    let [rows, hits, pairs] = [];
    for (const radius of [1, 3, 0, 2, 3]) {
      const earlier = rows?.ids.buffer;
      rows = index.neighbors(radius, { reuse: rows });
      hits = index.nearestBatch([0, 0, 9, 0], 1 + radius, { reuse: hits });
      pairs = index.pairs(radius, { reuse: pairs });
      assert.deepEqual([rows, hits, pairs], [index.neighbors(radius), index.nearestBatch([0, 0, 9, 0], 1 + radius), index.pairs(radius)]);
      if (radius % 2 === 0) assert.equal(rows.ids.buffer, earlier);
    }
    const stranger = new Uint32Array(1000);
    index.pairs(1, { reuse: stranger.subarray(500) });
    assert.ok(stranger.every((word) => word === 0));
  });

  it("callbacks may read, may not change what is in use, and may throw", () => {
    const [index, other] = [inARow(Index, 50), new Index()];
    const hasTwoNeighbors = (id) => index.around(index.get(id).min, 1).ids.length === 3;
    assert.equal(index.queryBatch([EVERYWHERE], { filter: hasTwoNeighbors }).ids.length, 48);
    index.visitPairs(1, (a) => other.insert(a, [a, 0]));
    assert.equal(other.size, 49);
    assert.throws(() => index.visitPairs(1, (a) => index.remove(a)), /in use/);
    assert.throws(() => index.visitJoin(other, 1, () => other.dispose()), /in use/);
    const nest = () => index.any(EVERYWHERE, { filter: nest });
    assert.throws(nest, /nest at most/);

    const interest = new Interest(index);
    interest.watch(0, { radius: 2 });
    interest.update();
    for (let i = 0; i < 2000; i++) {
      assert.throws(() => index.pairs(1, { filter: () => assert.fail("mine") }), /mine/);
    }
    assert.throws(() => interest.update({ filter: () => assert.fail("mine") }), /mine/);
    assert.throws(() => interest.update({ filter: () => interest.visible(0) }), /in use/);
    assert.deepEqual([[...interest.visible(0).sort()], index.countPairs(1)], [[1, 2], 49]);
  });

  it("running out of memory is an error, and all goes on", () => {
    const index = new Index({ idLimit: 2 ** 30 });
    index.assign(new Float32Array(2 * 40_000));
    assert.throws(() => index.reserve(2 ** 30), { code: "outOfMemory" });
    assert.throws(() => index.neighbors(1), { code: "outOfMemory" });
    index.validate();
    assert.equal(index.around([0, 0], 1).ids.length, 40_000);
    index.dispose();
  });

  it("what is disposed says so, and gives its memory back", () => {
    const index = inARow(Index, 3);
    const [contacts, interest] = [new Contacts(index), new Interest(index)];
    index[Symbol.dispose]();
    index.dispose();
    for (const use of [() => index.size, () => index.pairs(1), () => contacts.update(), () => interest.update()]) {
      assert.throws(use, /the Index has been disposed/);
    }
    contacts.dispose();
    interest.dispose();
    assert.throws(() => contacts.pairs(), /the Contacts has been disposed/);
    assert.throws(() => interest.unwatch(0), /the Interest has been disposed/);
    // Together these are more than the module can hold.
    for (let i = 0; i < 40; i++) {
      const large = new Index();
      large.reserve(3_000_000);
      assert.ok(large.stats().bytes + large.stats().scratchBytes > 2 ** 31 / 40);
      large.dispose();
    }
  });

  it("what is forgotten gives it back too", async () => {
    setFlagsFromString("--expose-gc");
    for (let i = 0; i < 40; i++) {
      assert.doesNotThrow(() => new Index().reserve(3_000_000));
      runInNewContext("gc")();
      await setTimeout();
    }
  });
});

it("the small build says what it leaves out", () => {
  assert.throws(() => new small.Index({ dimensions: 3 }), { code: "unsupported", message: /leaves out/ });
  assert.throws(() => small.Index.load(new main.Index().save()), { code: "unsupported" });
  assert.throws(() => main.findClusters(new small.Index(), 1, 1), { code: "unsupported" });
});
