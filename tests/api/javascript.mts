// Uses every released name of the npm package. CI checks its types; the package's step also runs it.

import * as ninecell from "ninecell";
import { Contacts, Index, Interest, NinecellError } from "ninecell";
import type {
  Box, Camera, Capsule, Cell, Change, Cone, Config, Coordinates, ErrorCode, Filters, Frustum, Hit, Hits,
  InterestOptions, Item, ItemOptions, Masks, MeasuredRows, NearestOptions, OrientedBox, PairOptions, Pairs,
  Point, Polygon, QueryOptions, Region, Ring, Rows, Shape, Sphere, Stats, Structure, Sweep, SweepOptions, View,
} from "ninecell/float2";
import * as float2 from "ninecell/float2";

function expectFields<Value extends object>(value: Value | undefined, ...names: (keyof Value)[]): void {
  for (const name of names) if (value?.[name] === undefined) throw new Error(`${String(name)} is gone`);
}

const at: Point = [0, 0];
const box: Box = { min: at, max: { x: 9, y: 9 } };
const sphere: Sphere = { center: at, radius: 2 };
const ring: Ring = { center: at, inner: 1, outer: 2 };
const capsule: Capsule = { a: at, b: at, radius: 1 };
const cone: Cone = { apex: at, direction: [1, 0], halfAngleDegrees: 30, range: 5 };
const turned: OrientedBox = { center: at, halfExtents: [1, 1], rotation: 45 };
const polygon: Polygon = { vertices: [0, 0, 4, 0, 0, 4], ends: [3] };
const frustum: Frustum = { planes: [{ normal: [1, 0], offset: 0 }] };
const camera: Camera = { matrix: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], zeroToOne: true };
const regions: Region[] = [box, sphere, ring, capsule, cone, turned, polygon, frustum, camera];
const shapes: Shape[] = [at, box, sphere];
const sweep: Sweep = { from: [-5, 0], direction: [1, 0], maxT: 20 };
const points: Coordinates = new Float32Array([0, 0, 1, 0]);

const masks: Masks = { mask: 1, all: 0, none: 2 };
const filters: Filters = { ...masks, ignore: 99, filter: (id) => id < 99 };
const querying: QueryOptions = { ...filters, sorted: true };
const nearing: NearestOptions = { ...filters, maxDistance: 9 };
const sweeping: SweepOptions = { ...filters, skipStartingOverlaps: true };
const pairing: PairOptions =
  { ...querying, otherMask: 1, otherAll: 0, otherNone: 2, filter: (a, b) => a !== b, rowsById: true };
const itemOptions: ItemOptions = { ids: [0, 1], masks: [1, 1], radii: [0, 0], boxes: false };

for (const structure of ["grid", "hash", "tree", "hybrid", "auto"] satisfies Structure[]) {
  for (const treeBuild of ["adaptive", "complete", "onePerLeaf"] as const) {
    const config: Config = {
      dimensions: 2, precision: "float", period: at, geographic: false, structure, radius: 1, cellSize: 1,
      bounds: box, treeBuild, leafCapacity: 8, maxDepth: 3, minNodeSize: 0, maxNodeSize: 99, looseness: 2,
      merge: true, crowdThreshold: 8, idLimit: 100,
    };
    new float2.Index(config).dispose();
  }
}
expectFields(float2, "Contacts", "Index", "Interest", "NinecellError");

const index = new Index();
index.reserve(9);
index.setUsualRadius(1);
for (const [id, shape] of shapes.entries()) {
  index.insert(id, shape, 1);
  index.move(id, shape);
}
index.setMask(0, 1);
index.remove(0);
const changes: Change[] = [
  { action: "insert", id: 0, shape: at, mask: 1 }, { action: "replace", id: 1, shape: at, mask: 1 },
  { action: "move", id: 2, shape: at },
];
index.apply(changes);
index.apply([{ action: "remove", id: 2 }]);
index.clear();
index.assign(points, itemOptions);
index.moveBatch([at, { x: 1, y: 0 }], itemOptions);
index.copyFrom(index.clone());
index.validate();
expectFields(Index.load(index.save()), "dimensions", "precision", "size", Symbol.dispose);
expectFields<Item>(index.get(0), "id", "mask", "min", "max", "radius");
expectFields<Cell>(index.cells()[0], "min", "max", "depth", "items", "isLeaf");
expectFields<Stats>(index.stats(),
  "structure", "items", "occupiedCells", "fullestCell", "depth", "bytes", "scratchBytes", "cellSize", "bounds");
index.checksum() satisfies bigint;

for (const region of regions) {
  index.query(region, querying) satisfies Uint32Array;
  index.queryInto(region, new Uint32Array(2), querying) satisfies number;
  index.count(region, filters) satisfies number;
  index.any(region, filters) satisfies boolean;
  index.countBatch([region], filters) satisfies Uint32Array;
  index.anyBatch([region], filters) satisfies Uint8Array;
}
index.candidates(at, 1, querying) satisfies Uint32Array;
expectFields<Hit>(index.firstHit(sweep, sweeping), "id", "distance");
for (const hits of [index.nearest(at, 1, nearing), index.nearest(box, 1), index.allHits(sweep, sweeping)]) {
  expectFields<Hits>(hits, "ids", "distances");
}
index.cast(sweep, (id, t) => id + t, sweeping);
index.normal(sweep, 0) satisfies number[];

for (const rows of [
  index.around(points, 1, querying), index.queryBatch([box], querying), index.neighbors(1, pairing),
  ninecell.pointsInPolygons(index, [polygon], querying),
]) expectFields<Rows>(rows, "length", "offsets", "ids", "subjects", "row", Symbol.iterator);
for (const rows of [
  index.nearestBatch(points, 1, nearing), index.nearestBatch([box], 1), index.firstHitBatch([sweep], sweeping),
  index.allHitsBatch([sweep], sweeping), ninecell.measureNeighbors(index, 1, pairing),
  ninecell.measureAround(index, points, 1, querying), ninecell.nearestNeighbors(index, 1, nearing),
]) expectFields<MeasuredRows>(rows, "ids", "distances");

[index.pairs(1, pairing), index.join(index, 1, pairing)] satisfies Pairs[];
[index.countPairs(1, pairing), index.countJoin(index, 1, pairing)] satisfies number[];
index.pairs(1, { reuse: index.pairs(1) });
index.around(points, 1, { reuse: index.neighbors(1) });
index.visitPairs(1, (a, b) => a < b, pairing);
index.visitJoin(index, 1, () => {}, pairing);
expectFields(ninecell.measurePairs(index, 1, { ...pairing, other: index }), "pairs", "distances");
expectFields(ninecell.findClusters(index, 1, 1, pairing), "ids", "clusters");
ninecell.pairHistogram(index, [0, 1], { other: index }) satisfies Float64Array;

const contacts = new Contacts(index, 1);
contacts.setMeeting(1, 2, false);
expectFields(contacts.update(), "begins", "ends");
contacts.pairs() satisfies Pairs;
contacts.copyFrom(new Contacts(index));
expectFields(contacts, "size", "dispose", Symbol.dispose);

const interest = new Interest(index);
const view: View = { ...masks, radius: 1, leaveRadius: 2, maxVisible: 3, swapMargin: 0 };
const updating: InterestOptions = { removed: [1], filter: (observer, item) => observer !== item };
interest.watch(0, view);
interest.setRange(1, 5);
interest.clearRange(1);
expectFields(interest.update(updating), "enters", "leaves");
[interest.visible(0), interest.observersOf(1)] satisfies Uint32Array[];
interest.unwatch(0);
interest.remove(1);
interest.copyFrom(new Interest(index));
expectFields(interest, "dispose", Symbol.dispose);

["invalidArgument", "outOfRange", "unknownId", "duplicateId", "outOfMemory", "unsupported"] satisfies ErrorCode[];
let failure: unknown;
try {
  index.assign([0, 0, NaN, 0]);
} catch (error) {
  failure = error;
}
expectFields(failure instanceof NinecellError ? failure : undefined, "code", "row", "message");
