// The whole public interface of "ninecell". Every result is a copy, which is yours to keep.

/// <reference lib="esnext.disposable" />

/** `[x, y]` or `[x, y, z]`, or an object with those fields. */
export type Point = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z?: number };
/** `x, y, x, y, ...` in one array, which is fastest if typed. A list of points serves too. */
export type Coordinates = ArrayLike<number> | readonly Point[];

/** It may be flat. In a query, its sides may be infinite. */
export interface Box { min: Point; max: Point }
/** A circle in 2D. */
export interface Sphere { center: Point; radius: number }
/** What lies at a distance from `inner` to `outer` of the centre. */
export interface Ring { center: Point; inner: number; outer: number }
/** What lies within `radius` of the segment from `a` to `b`. */
export interface Capsule { a: Point; b: Point; radius: number }
/** Exact for points; a box just outside the angle may be reported. */
export interface Cone { apex: Point; direction: Point; halfAngleDegrees: number; range: number }
export interface OrientedBox {
  center: Point;
  halfExtents: Point;
  /** In 2D, the degrees by which x turns towards y. In 3D, a quaternion as `[x, y, z, w]`. */
  rotation: number | ArrayLike<number>;
}
/** For 2D. The edges are inside, and so is what an odd number of outlines surround. */
export interface Polygon {
  vertices: Coordinates;
  /** Past the last vertex of each outline, if there are several. */
  ends?: ArrayLike<number>;
}
/** Up to six half-spaces where `dot(normal, p) + offset >= 0`. A box just off a corner may be reported. */
export interface Frustum { planes: readonly { normal: Point; offset: number }[] }
/** The frustum of a view-projection matrix whose translation is in elements 12 to 14. */
export interface Camera {
  matrix: ArrayLike<number>;
  /** Clip depth is from 0 to 1, as in WebGPU, rather than from -1, as in WebGL. */
  zeroToOne?: boolean;
}

/** What an item can be. */
export type Shape = Point | Box | Sphere;
/** What a query can be. Its fields say which it is. */
export type Region = Box | Sphere | Ring | Capsule | Cone | OrientedBox | Polygon | Frustum | Camera;
/** A shape that travels `t * direction`, for t from 0 to `maxT`. From a point it is a ray. */
export interface Sweep { from: Shape; direction: Point; maxT?: number }

export type Structure = "grid" | "hash" | "tree" | "hybrid" | "auto";

/** Only the first four can change an answer. Each structure ignores what it has no use for. */
export interface Config {
  /** 2 by default. */
  dimensions?: 2 | 3;
  /** "double" by default, except in "ninecell/float2". An index of floats rounds what it is given. */
  precision?: "float" | "double";
  /** The length after which each axis wraps around; 0 if it does not. */
  period?: Point;
  /** Points are (longitude, latitude) in degrees, and lengths are in metres. For doubles in 2D. */
  geographic?: boolean;
  /** "auto" by default. */
  structure?: Structure;
  /** The radius you usually ask about, if you know it. */
  radius?: number;
  /** By default it is chosen from the data and `radius`. */
  cellSize?: number;
  /** Where most items will be. Items outside are still found. */
  bounds?: Box;
  treeBuild?: "adaptive" | "complete" | "onePerLeaf";
  leafCapacity?: number;
  maxDepth?: number;
  minNodeSize?: number;
  maxNodeSize?: number;
  /** A node takes boxes that fit its bounds times this: 1 to 4. */
  looseness?: number;
  /** Whether a tree's children merge as they empty. */
  merge?: boolean;
  /** A hybrid's cell with more items grows a tree. */
  crowdThreshold?: number;
  /** Ids must be below this: 2 ** 26 by default. Each id up to the largest costs eight bytes. */
  idLimit?: number;
}

export interface ItemOptions {
  /** By default 0, 1, 2, ... */
  ids?: ArrayLike<number>;
  /** By default 1 in an assign, and no change in a move. */
  masks?: ArrayLike<number>;
  /** These make the points circles or spheres. */
  radii?: ArrayLike<number>;
  /** The coordinates are of boxes: the least corner, then the greatest. */
  boxes?: boolean;
}

/** A move keeps the item's mask, and a replacement sets it. */
export type Change =
  | { action: "insert" | "replace"; id: number; shape: Shape; mask?: number }
  | { action: "move"; id: number; shape: Shape }
  | { action: "remove"; id: number };

/** An item counts if it passes every filter. Filters apply before `k` and before "first". */
export interface Masks {
  /** An item must have one of these bits. */
  mask?: number;
  /** An item must have every one of these bits. */
  all?: number;
  /** An item must have none of these bits. */
  none?: number;
}
export interface Filters extends Masks {
  /** This item counts as absent. */
  ignore?: number;
  /** Asked last, and perhaps twice. It may read the index, but not change it. */
  filter?: (id: number) => boolean;
}
interface Reusing {
  /**
   * For batches, lists and pairs: an earlier result that you have done with. Its memory is used
   * again, so that a frame makes no garbage.
   */
  reuse?: Rows | Pairs;
}
export interface QueryOptions extends Filters, Reusing {
  /** Put ids in ascending order. */
  sorted?: boolean;
}
export interface NearestOptions extends Filters, Reusing { maxDistance?: number }
export interface SweepOptions extends Filters, Reusing {
  /** Skip an item that the shape starts in or on, unless it moves deeper. */
  skipStartingOverlaps?: boolean;
}
/** One item of a pair must pass the masks, and the other the `other` masks. */
export interface PairOptions extends Masks, Reusing {
  otherMask?: number;
  otherAll?: number;
  otherNone?: number;
  ignore?: number;
  filter?: (a: number, b: number) => boolean;
  /** Put pairs in order of (a, b), and each list of neighbours in ascending order. */
  sorted?: boolean;
  /** Order lists of neighbours by subject, rather than by place. */
  rowsById?: boolean;
}

/** For a sweep, the distance is the t at which it first touches the item. */
export interface Hit { id: number; distance: number }
/** By (distance, id). */
export interface Hits { ids: Uint32Array; distances: Float64Array }
/** `a, b, a, b, ...` Within one index, `a < b`. In a join, `b` is in the other index. */
export type Pairs = Uint32Array;

/** Lists of ids, end to end. Iterating gives each as `[subject, ids]`. */
export interface Rows extends Iterable<[number, Uint32Array]> {
  /** How many rows there are. */
  readonly length: number;
  /** Row i is from `offsets[i]` up to `offsets[i + 1]`. */
  readonly offsets: Uint32Array;
  readonly ids: Uint32Array;
  /** For each row, the position of its query, or the id of the item whose neighbours it lists. */
  readonly subjects: Uint32Array;
  /** A view into `ids`. */
  row(i: number): Uint32Array;
}
export interface MeasuredRows extends Rows {
  /** One for each of `ids`. */
  readonly distances: Float64Array;
}

/** For a point or the centre of a sphere, `min` equals `max`. */
export interface Item { id: number; mask: number; min: number[]; max: number[]; radius: number }
/** A cell of a grid or a node of a tree, with the number of items that it holds itself. */
export interface Cell { min: number[]; max: number[]; depth: number; items: number; isLeaf: boolean }
export interface Stats {
  /** For "auto", what it chose. */
  structure: Structure;
  items: number;
  occupiedCells: number;
  fullestCell: number;
  depth: number;
  bytes: number;
  scratchBytes: number;
  cellSize: number;
  /** Around the items. */
  bounds: { min: number[]; max: number[] };
}

export type ErrorCode =
  | "invalidArgument" | "outOfRange" | "unknownId" | "duplicateId" | "outOfMemory" | "unsupported";

/** What every call throws for bad input. A call that throws has changed nothing. */
export class NinecellError extends Error {
  private constructor();
  readonly code: ErrorCode;
  /** The row of a batch that was at fault. */
  readonly row: number | undefined;
}

/** Points, boxes and spheres under ids of your choice. */
export class Index implements Disposable {
  constructor(config?: Config);
  /** Reads what `save` wrote, in any language. */
  static load(bytes: ArrayBuffer | ArrayBufferView): Index;
  /** The settings and the items. */
  save(): Uint8Array;
  /** Frees the memory now, rather than whenever the index is collected as garbage. */
  dispose(): void;
  [Symbol.dispose](): void;

  readonly dimensions: 2 | 3;
  readonly precision: "float" | "double";
  readonly size: number;

  /** Replaces all items. The fastest way to move everything. */
  assign(coordinates: Coordinates, options?: ItemOptions): void;
  /** Moves items that are present, and leaves the rest. */
  moveBatch(coordinates: Coordinates, options?: ItemOptions): void;
  /** A mask is up to 32 categories, and never 0. It is 1 by default. */
  insert(id: number, shape: Shape, mask?: number): void;
  move(id: number, shape: Shape): void;
  setMask(id: number, mask: number): void;
  remove(id: number): void;
  /** Makes all the changes or none. No id may appear twice. */
  apply(changes: readonly Change[]): void;
  /** Removes all items and keeps the memory. */
  clear(): void;
  /** Allocates ahead for `count` items with ids below `count`. */
  reserve(count: number): void;
  /** Changes `Config.radius`, from the next rebuild on. */
  setUsualRadius(radius: number): void;

  /** The items that touch a region. */
  query(region: Region, options?: QueryOptions): Uint32Array;
  /** The same without allocating. Returns the number of items, and writes as many as fit. */
  queryInto(region: Region, ids: Uint32Array, options?: QueryOptions): number;
  count(region: Region, options?: Filters): number;
  any(region: Region, options?: Filters): boolean;
  /** The items in the cell at `at` and in `rings` rings around it. This depends on the structure. */
  candidates(at: Point, rings: number, options?: QueryOptions): Uint32Array;
  /** `k` may be `Infinity`. */
  nearest(to: Point | Box, k: number, options?: NearestOptions): Hits;
  firstHit(sweep: Sweep, options?: SweepOptions): Hit | undefined;
  allHits(sweep: Sweep, options?: SweepOptions): Hits;
  /**
   * Visits hits roughly from near to far. The visitor may return the largest t that it still wants,
   * which stops the sweep if it is negative.
   */
  cast(sweep: Sweep, visitor: (id: number, t: number) => number | void, options?: SweepOptions): void;
  /** The unit vector that points out of an item where a sweep first touches it. */
  normal(sweep: Sweep, id: number): number[];

  /** Many spheres of one radius. In this and every batch, row i answers query i. */
  around(centers: Coordinates, radius: number, options?: QueryOptions): Rows;
  /** The regions of a batch must be of one kind. */
  queryBatch(regions: readonly Region[], options?: QueryOptions): Rows;
  countBatch(regions: readonly Region[], options?: Filters): Uint32Array;
  /** 1 or 0 for each region. */
  anyBatch(regions: readonly Region[], options?: Filters): Uint8Array;
  nearestBatch(to: Coordinates | readonly Box[], k: number, options?: NearestOptions): MeasuredRows;
  /** Each row is empty or holds one hit. */
  firstHitBatch(sweeps: readonly Sweep[], options?: SweepOptions): MeasuredRows;
  allHitsBatch(sweeps: readonly Sweep[], options?: SweepOptions): MeasuredRows;

  /** For every item, a row of the other items within `radius`. */
  neighbors(radius: number, options?: PairOptions): Rows;
  /** Each pair of items within `radius` of each other, once. At 0, those that touch. */
  pairs(radius: number, options?: PairOptions): Pairs;
  countPairs(radius: number, options?: PairOptions): number;
  /** The same pairs in bounded memory. The visitor may return false to stop. */
  visitPairs(radius: number, visitor: (a: number, b: number) => boolean | void, options?: PairOptions): void;
  /** Each item with each item of `other` within `radius`. */
  join(other: Index, radius: number, options?: PairOptions): Pairs;
  countJoin(other: Index, radius: number, options?: PairOptions): number;
  visitJoin(other: Index, radius: number, visitor: (a: number, b: number) => boolean | void,
    options?: PairOptions): void;

  /** An exact copy, which behaves as this would, down to the order of its answers. */
  clone(): Index;
  /** Becomes an exact copy of an index with the same config, in the memory it has. */
  copyFrom(other: Index): void;
  /** The same for the same items, whatever the structure, history, language or machine. */
  checksum(): bigint;
  get(id: number): Item | undefined;
  /** A grid's occupied cells, or a tree's nodes with parents first, for debug drawing. */
  cells(): Cell[];
  stats(): Stats;
  /** Checks every invariant, and throws for the first that is broken. */
  validate(): void;
}

/** Keeps the pairs of an index, at a cost in proportion to what has changed in it. */
export class Contacts implements Disposable {
  /** Items are in contact at `radius` or less, so by default when they touch. */
  constructor(index: Index, radius?: number);
  dispose(): void;
  [Symbol.dispose](): void;

  /** How many pairs are in contact. */
  readonly size: number;
  /** Says whether each bit of `a` meets each bit of `b`, from the next update on. At first all do. */
  setMeeting(a: number, b: number, meet: boolean): void;
  /** What has changed since the last update, by (a, b). Play the ends first. */
  update(): { ends: Pairs; begins: Pairs };
  pairs(): Pairs;
  /** Takes the settings and the pairs of another, for rollback. It keeps its own index. */
  copyFrom(other: Contacts): void;
}

/** What one observer can see. */
export interface View extends Masks {
  /** An item enters at this distance or less. */
  radius: number;
  /** It stays until it is farther than this. */
  leaveRadius?: number;
  /** Only this many are seen: the least by (distance, id). */
  maxVisible?: number;
  /** Under `maxVisible`, an item in view counts as so much nearer. */
  swapMargin?: number;
}
export interface InterestOptions {
  /** Ids that were removed and are in use again. Each leaves every view, then enters as new. */
  removed?: ArrayLike<number>;
  filter?: (observer: number, item: number) => boolean;
}

/** Who sees what from tick to tick. An observer is an item of the index, and never sees itself. */
export class Interest implements Disposable {
  constructor(index: Index);
  dispose(): void;
  [Symbol.dispose](): void;

  /** Makes an item an observer, or changes its view, from the next update on. */
  watch(observer: number, view: View): void;
  /** What the observer saw leaves at the next update. */
  unwatch(observer: number): void;
  /** Lets an item be seen from `range`, in place of each view's radius. */
  setRange(item: number, range: number): void;
  clearRange(item: number): void;
  /** Says that an item has gone for good: its watch and its range end, and it leaves every view. */
  remove(item: number): void;
  /** What has changed since the last update, as `observer, item, ...` in order. Play the leaves first. */
  update(options?: InterestOptions): { leaves: Uint32Array; enters: Uint32Array };
  /** What an observer sees, in no set order. */
  visible(observer: number): Uint32Array;
  /** Who sees an item, in ascending order. */
  observersOf(item: number): Uint32Array;
  /** Takes the views of another and what they see, for rollback. It keeps its own index. */
  copyFrom(other: Interest): void;
}

export {};

// "ninecell/float2" leaves out the rest.

/** As `Index.pairs`, or with `other` as `Index.join`, and the distance of each pair. */
export function measurePairs(index: Index, radius: number, options?: PairOptions & { other?: Index }):
  { pairs: Pairs; distances: Float64Array };
/** As `Index.neighbors`, with distances. */
export function measureNeighbors(index: Index, radius: number, options?: PairOptions): MeasuredRows;
/** As `Index.around`, with distances. */
export function measureAround(index: Index, centers: Coordinates, radius: number, options?: QueryOptions):
  MeasuredRows;
/** For every item, by ascending id, the `k` others nearest to it. */
export function nearestNeighbors(index: Index, k: number, options?: NearestOptions): MeasuredRows;
/**
 * DBSCAN: a core has `minPoints` items within `radius`, itself included. Gives the ids in ascending
 * order, and for each its cluster, or -1 for noise.
 */
export function findClusters(index: Index, radius: number, minPoints: number, options?: PairOptions):
  { ids: Uint32Array; clusters: Int32Array };
/** Counts pairs by distance. Bin i is from `edges[i]` up to `edges[i + 1]`, which only the last includes. */
export function pairHistogram(index: Index, edges: ArrayLike<number>, options?: PairOptions & { other?: Index }):
  Float64Array;
/** For each polygon, a row of the points that it holds. Far faster than `queryBatch` for many vertices. */
export function pointsInPolygons(index: Index, polygons: readonly Polygon[], options?: QueryOptions): Rows;
