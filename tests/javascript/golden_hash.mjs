// tests/core/golden_hash.cpp, call for call, for Node and for browsers.

class Random {
  constructor(seed) { this.state = BigInt(seed); }

  next() {
    let bits = (this.state = BigInt.asUintN(64, this.state + 0x9e3779b97f4a7c15n));
    bits = BigInt.asUintN(64, (bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
    bits = BigInt.asUintN(64, (bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
    return bits ^ (bits >> 31n);
  }

  below(limit) { return Number(this.next() % BigInt(limit)); }
}

class Hash {
  value = 0n;

  add(bits) { this.value = new Random(this.value ^ BigInt(bits)).next(); }

  addRows({ length, offsets, ids, subjects, distances }) {
    const measures = distances && new BigUint64Array(distances.map((distance) => distance + 0).buffer);
    this.add(length);
    for (let row = 0; row < length; row++) {
      this.add(subjects[row]);
      this.add(offsets[row + 1] - offsets[row]);
      for (let i = offsets[row]; i < offsets[row + 1]; i++) {
        this.add(ids[i]);
        if (measures) this.add(measures[i]);
      }
    }
  }

  addPairs(pairs) {
    this.add(pairs.length / 2);
    for (let i = 0; i < pairs.length; i += 2) this.add((BigInt(pairs[i]) << 32n) | BigInt(pairs[i + 1]));
  }
}

const rounding = (index) => (index.precision === "float" ? Math.fround : Number);
const randomPoint = (index, random, low, high) =>
  Array.from({ length: index.dimensions }, () => rounding(index)((low * 997 + random.below((high - low) * 997 + 1)) / 997));

function askEverything(index, hash) {
  const random = new Random(2);
  const [points, spheres, boxes, cones, frusta, sweeps] = [[], [], [], [], [], []];
  for (let i = 0; i < 600; i++) {
    const [at, direction] = [randomPoint(index, random, 0, 100), randomPoint(index, random, -1, 1)];
    points.push(at);
    spheres.push({ center: at, radius: 3 });
    if (i % 30 !== 0) continue;
    boxes.push({ min: randomPoint(index, random, 0, 9), max: randomPoint(index, random, 9, 30) });
    cones.push({ apex: at, direction, halfAngleDegrees: i % 180, range: 9 });
    frusta.push({ planes: [{ normal: direction, offset: -at[0] }] });
    sweeps.push({ from: at, direction }, { from: { center: at, radius: 1 }, direction, maxT: 20 },
      { from: boxes.at(-1), direction, maxT: 1 });
  }
  for (const regions of [spheres, boxes, cones, frusta]) hash.addRows(index.queryBatch(regions, { mask: 3, sorted: true }));
  const radius = index.dimensions === 2 ? 0.5 : 2;
  hash.addRows(index.neighbors(radius, { sorted: true, rowsById: true }));
  hash.addPairs(index.pairs(radius, { sorted: true }));
  hash.addRows(index.nearestBatch(points, 6));
  hash.addRows(index.allHitsBatch(sweeps, { mask: 3 }));
}

function liveAndAsk(index, count, hash) {
  const random = new Random(1);
  const points = Array.from({ length: count }, () => randomPoint(index, random, 0, random.below(40) === 0 ? 4 : 100));
  index.assign(points);
  askEverything(index, hash);
  for (let id = 0; id < 600; id += 3) {
    const max = randomPoint(index, random, 0, id % 100 === 0 ? 50 : 2).map((side, axis) => side + points[id][axis]);
    index.insert(count + id, { min: points[id], max }, 1 + (id % 4));
    index.move(id + 1, randomPoint(index, random, -10, 110));
    index.remove(id + 2);
  }
  askEverything(index, hash);
  index.dispose();
}

/** `FlatIndex` serves for floats in 2D. */
export function goldenHash(Index, FlatIndex, structure) {
  const hash = new Hash();
  liveAndAsk(new FlatIndex({ structure, precision: "float" }), 34_000, hash);
  for (const [dimensions, precision] of [[3, "float"], [2, "double"], [3, "double"]]) {
    liveAndAsk(new Index({ structure, dimensions, precision }), 3000, hash);
  }
  return hash.value.toString(16);
}
