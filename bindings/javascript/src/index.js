// ninecell.d.ts says what each method does.

/** @import * as Api from "../ninecell.js" */
/** @import { Call } from "./call.js" */
/** @import { Heap } from "./heap.js" */

import { refuseValue } from "./errors.js";
import { Handle } from "./handle.js";
import { CHANGE, ITEM, takeItems, writeChange } from "./items.js";
import { FILTERS, NEAREST, PAIRING, QUERY, SWEEPING, takeConfig, takeOptions } from "./options.js";
import { readHit, readHits, readIds, readIdsInto, readPairs, readRows, readRowsOfHits } from "./results.js";
import {
  BOX, SWEEP, VEC, readBox, readVec, take, takePoints, takeRegion, takeRegions, takeRows, takeVec, writeBox,
  writeSphere, writeSweep,
} from "./shapes.js";
import { bits, callable, limit, object, oneOf, real, whole } from "./values.js";

/** @type {Api.Structure[]} */
const STRUCTURES = ["grid", "hash", "tree", "hybrid", "auto"];
const UNKNOWN_ID = 3;
const CELL = BOX + 16;
const STATS = 56 + BOX;

/** The argument of a constructor that takes over an index which C has made. */
class Made {
  /** @param {Call} call */
  constructor(call) {
    this.address = call.outcome();
  }
}

/** @type {(call: Call, visitor: (a: number, b: number) => unknown) => number} */
function takePairVisitor(call, visitor) {
  callable(visitor, "the visitor");
  call.callbacks[1] = (a, b) => (visitor(a, b) === false ? 0 : 1);
  return call.c.ninecell_js_pair_visitor();
}

/** @type {(call: Call, region: unknown, options: unknown) => (ids: number, capacity: number) => void} */
function prepareQuery(call, region, options) {
  const shape = takeRegion(call, region);
  const settings = takeOptions(call, options, QUERY);
  return (ids, capacity) => call.c.ninecell_query(call.status, call.subject, shape, settings, ids, capacity, call.out);
}

/** @type {(call: Call, other: unknown) => number} */
export const borrowIndex = (call, other) => call.borrow(Handle.of(other, "Index", "the other index"));

/** @implements {Api.Index} */
export class AnyIndex {
  /** @type {{heap: Heap, precision: string}} Each entry point of the package has its own. */
  static _build;
  #handle;

  /** @param {Api.Config | Made} config */
  constructor(config = {}) {
    const { heap } = new.target._build;
    const { address } = config instanceof Made ? config : AnyIndex.#create(new.target._build, config);
    const format = heap.c.ninecell_get_format(address);
    this.#handle = new Handle(this, "Index", { heap, format }, address, heap.c.ninecell_destroy);
  }

  /** @type {(build: typeof AnyIndex._build, config: Api.Config) => Made} */
  static #create(build, config) {
    const { dimensions = 2, precision = build.precision, structure = "auto" } = object(config, "the config");
    if (dimensions !== 2 && dimensions !== 3) refuseValue("dimensions", "2 or 3", dimensions);
    const call = build.heap.begin(dimensions - 1 + 2 * oneOf(["float", "double"])(precision, "precision"));
    call.c.ninecell_create(
      call.status, call.format, oneOf(STRUCTURES)(structure, "structure"), takeConfig(call, config), call.out);
    return new Made(call);
  }

  /** @type {typeof Api.Index.load} */
  static load(bytes) {
    const isView = ArrayBuffer.isView(bytes);
    if (!isView && !(bytes instanceof ArrayBuffer)) refuseValue("a saved index", "bytes", bytes);
    const call = this._build.heap.begin(0);
    const at = call.take(bytes.byteLength);
    call.heap.u8.set(isView ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength) : new Uint8Array(bytes), at);
    call.c.ninecell_load(call.status, at, bytes.byteLength, 0, call.out);
    return Reflect.construct(AnyIndex, [new Made(call)], this);
  }

  save() {
    const call = this.#handle.read();
    const at = call.buffered(1, (bytes, capacity) =>
      call.c.ninecell_save(call.status, call.subject, bytes, capacity, call.out));
    return call.heap.u8.slice(at, at + call.outcome());
  }

  dispose() { this.#handle.dispose(); }
  [Symbol.dispose]() { this.dispose(); }

  get dimensions() { return this.#handle.format % 2 === 1 ? 2 : 3; }
  get precision() { return this.#handle.format < 3 ? "float" : "double"; }
  /** @returns {number} */
  get size() { return this.#handle.heap.c.ninecell_size(this.#handle.address); }

  /** @type {Api.Index["assign"]} */
  assign(coordinates, options) {
    const call = this.#handle.change();
    const { items, radii } = takeItems(call, coordinates, options);
    call.c.ninecell_assign_round(call.status, call.subject, items, radii, 0);
    call.check();
  }

  /** @type {Api.Index["moveBatch"]} */
  moveBatch(coordinates, options) {
    const call = this.#handle.change();
    const { items, radii } = takeItems(call, coordinates, options);
    call.c.ninecell_move_batch_round(call.status, call.subject, items, radii, 0);
    call.check();
  }

  /** @type {(id: number, shape: any, mask?: number) => void} */
  insert(id, shape, mask = 1) {
    const call = this.#handle.change();
    const { c, status, subject } = call;
    whole(id, "id");
    bits(mask, "mask");
    if (shape?.min !== undefined) {
      c.ninecell_insert_box(status, subject, id, take(call, shape, BOX, writeBox), mask);
    } else if (shape?.center !== undefined) {
      c.ninecell_insert_sphere(status, subject, id, take(call, shape, VEC + 8, writeSphere), mask);
    } else {
      c.ninecell_insert(status, subject, id, takeVec(call, shape, "the shape"), mask);
    }
    call.check();
  }

  /** @type {(id: number, shape: any) => void} */
  move(id, shape) {
    const call = this.#handle.change();
    const { c, status, subject } = call;
    whole(id, "id");
    if (shape?.min !== undefined) {
      c.ninecell_move_box(status, subject, id, take(call, shape, BOX, writeBox));
    } else if (shape?.center !== undefined) {
      c.ninecell_move_sphere(status, subject, id, take(call, shape, VEC + 8, writeSphere));
    } else {
      c.ninecell_move(status, subject, id, takeVec(call, shape, "the shape"));
    }
    call.check();
  }

  /** @type {Api.Index["setMask"]} */
  setMask(id, mask) {
    const call = this.#handle.change();
    call.c.ninecell_set_mask(call.status, call.subject, whole(id, "id"), bits(mask, "mask"));
    call.check();
  }

  /** @type {Api.Index["remove"]} */
  remove(id) {
    const call = this.#handle.change();
    call.c.ninecell_remove(call.status, call.subject, whole(id, "id"));
    call.check();
  }

  /** @type {Api.Index["apply"]} */
  apply(changes) {
    const call = this.#handle.change();
    const rows = takeRows(call, changes, "the changes", CHANGE, writeChange);
    call.c.ninecell_apply_round(call.status, call.subject, rows, changes.length, 0);
    call.check();
  }

  clear() {
    const call = this.#handle.change();
    call.c.ninecell_clear(call.status, call.subject);
    call.check();
  }

  /** @type {Api.Index["reserve"]} */
  reserve(count) {
    const call = this.#handle.change();
    call.c.ninecell_reserve(call.status, call.subject, whole(count, "count"));
    call.check();
  }

  /** @type {Api.Index["setUsualRadius"]} */
  setUsualRadius(radius) {
    const call = this.#handle.change();
    call.c.ninecell_set_usual_radius(call.status, call.subject, real(radius, "radius"));
    call.check();
  }

  /** @type {Api.Index["query"]} */
  query(region, options) {
    const call = this.#handle.read();
    return readIds(call, prepareQuery(call, region, options));
  }

  /** @type {Api.Index["queryInto"]} */
  queryInto(region, ids, options) {
    const call = this.#handle.read();
    if (!(ids instanceof Uint32Array)) refuseValue("ids", "a Uint32Array", ids);
    return readIdsInto(call, prepareQuery(call, region, options), ids);
  }

  /** @type {Api.Index["count"]} */
  count(region, options) {
    const call = this.#handle.read();
    call.c.ninecell_count(
      call.status, call.subject, takeRegion(call, region), takeOptions(call, options, FILTERS), call.out);
    return call.outcome();
  }

  /** @type {Api.Index["any"]} */
  any(region, options) {
    const call = this.#handle.read();
    call.c.ninecell_any(
      call.status, call.subject, takeRegion(call, region), takeOptions(call, options, FILTERS), call.out);
    return (call.outcome() & 0xff) !== 0;
  }

  /** @type {Api.Index["candidates"]} */
  candidates(at, rings, options) {
    const call = this.#handle.read();
    const point = takeVec(call, at, "at");
    const settings = takeOptions(call, options, QUERY);
    return readIds(call, (ids, capacity) => call.c.ninecell_candidates(
      call.status, call.subject, point, whole(rings, "rings"), settings, ids, capacity, call.out));
  }

  /** @type {(to: any, k: number, options?: Api.NearestOptions) => Api.Hits} */
  nearest(to, k, options) {
    const call = this.#handle.read();
    const isBox = to?.min !== undefined;
    const search = isBox ? call.c.ninecell_nearest_to_box : call.c.ninecell_nearest;
    const shape = isBox ? take(call, to, BOX, writeBox) : takeVec(call, to, "the place");
    const settings = takeOptions(call, options, NEAREST);
    return readHits(call, (hits, capacity) =>
      search(call.status, call.subject, shape, limit(k, "k"), settings, hits, capacity, call.out));
  }

  /** @type {Api.Index["firstHit"]} */
  firstHit(sweep, options) {
    const call = this.#handle.read();
    const hit = call.take(16);
    call.c.ninecell_first_hit(call.status, call.subject, take(call, sweep, SWEEP, writeSweep),
      takeOptions(call, options, SWEEPING), hit, call.out);
    return (call.outcome() & 0xff) === 0 ? undefined : readHit(call, hit);
  }

  /** @type {Api.Index["allHits"]} */
  allHits(sweep, options) {
    const call = this.#handle.read();
    const shape = take(call, sweep, SWEEP, writeSweep);
    const settings = takeOptions(call, options, SWEEPING);
    return readHits(call, (hits, capacity) =>
      call.c.ninecell_all_hits(call.status, call.subject, shape, settings, hits, capacity, call.out));
  }

  /** @type {Api.Index["cast"]} */
  cast(sweep, visitor, options) {
    const call = this.#handle.read();
    callable(visitor, "the visitor");
    call.callbacks[1] = (id, t) => real(visitor(id, t) ?? Infinity, "what the visitor returns");
    call.c.ninecell_cast(call.status, call.subject, take(call, sweep, SWEEP, writeSweep),
      takeOptions(call, options, SWEEPING), call.c.ninecell_js_hit_visitor(), 0);
    call.check();
  }

  /** @type {Api.Index["normal"]} */
  normal(sweep, id) {
    const call = this.#handle.read();
    const normal = call.take(VEC);
    call.c.ninecell_normal(call.status, call.subject, take(call, sweep, SWEEP, writeSweep), whole(id, "id"), normal);
    call.check();
    return readVec(call, normal);
  }

  /** @type {Api.Index["around"]} */
  around(centers, radius, options) {
    const call = this.#handle.read();
    call.c.ninecell_query_around(call.status, call.subject, takePoints(call, centers, "the centers"),
      real(radius, "radius"), takeOptions(call, options, QUERY), call.results);
    return readRows(call);
  }

  /** @type {Api.Index["queryBatch"]} */
  queryBatch(regions, options) {
    const call = this.#handle.read();
    call.c.ninecell_query_batch(call.status, call.subject, takeRegions(call, regions), regions.length,
      takeOptions(call, options, QUERY), call.results);
    return readRows(call);
  }

  /** @type {Api.Index["countBatch"]} */
  countBatch(regions, options) {
    const call = this.#handle.read();
    const shapes = takeRegions(call, regions);
    const counts = call.take(8 * regions.length);
    call.c.ninecell_count_batch(
      call.status, call.subject, shapes, regions.length, takeOptions(call, options, FILTERS), call.results, counts);
    call.check();
    return new Uint32Array(regions.length).map((_, i) => call.long(counts + 8 * i));
  }

  /** @type {Api.Index["anyBatch"]} */
  anyBatch(regions, options) {
    const call = this.#handle.read();
    const shapes = takeRegions(call, regions);
    const found = call.take(regions.length);
    call.c.ninecell_any_batch(
      call.status, call.subject, shapes, regions.length, takeOptions(call, options, FILTERS), call.results, found);
    call.check();
    return call.heap.u8.slice(found, found + regions.length);
  }

  /** @type {(to: any, k: number, options?: Api.NearestOptions) => Api.MeasuredRows} */
  nearestBatch(to, k, options) {
    const call = this.#handle.read();
    const { c, status, subject, results } = call;
    const settings = takeOptions(call, options, NEAREST);
    if (to?.[0]?.min === undefined) {
      c.ninecell_nearest_batch(status, subject, takePoints(call, to, "the places"), limit(k, "k"), settings, results);
    } else {
      const boxes = takeRows(call, to, "the boxes", BOX, writeBox);
      c.ninecell_nearest_to_box_batch(status, subject, boxes, to.length, limit(k, "k"), settings, results);
    }
    return readRowsOfHits(call);
  }

  /** @type {Api.Index["firstHitBatch"]} */
  firstHitBatch(sweeps, options) {
    const call = this.#handle.read();
    call.c.ninecell_first_hit_batch(call.status, call.subject, takeRows(call, sweeps, "the sweeps", SWEEP, writeSweep),
      sweeps.length, takeOptions(call, options, SWEEPING), call.results);
    return readRowsOfHits(call);
  }

  /** @type {Api.Index["allHitsBatch"]} */
  allHitsBatch(sweeps, options) {
    const call = this.#handle.read();
    call.c.ninecell_all_hits_batch(call.status, call.subject, takeRows(call, sweeps, "the sweeps", SWEEP, writeSweep),
      sweeps.length, takeOptions(call, options, SWEEPING), call.results);
    return readRowsOfHits(call);
  }

  /** @type {Api.Index["neighbors"]} */
  neighbors(radius, options) {
    const call = this.#handle.read();
    call.c.ninecell_neighbors(
      call.status, call.subject, real(radius, "radius"), takeOptions(call, options, PAIRING), call.results);
    return readRows(call);
  }

  /** @type {Api.Index["pairs"]} */
  pairs(radius, options) {
    const call = this.#handle.read();
    call.c.ninecell_pairs(
      call.status, call.subject, real(radius, "radius"), takeOptions(call, options, PAIRING), call.results);
    return readPairs(call);
  }

  /** @type {Api.Index["countPairs"]} */
  countPairs(radius, options) {
    const call = this.#handle.read();
    call.c.ninecell_count_pairs(
      call.status, call.subject, real(radius, "radius"), takeOptions(call, options, PAIRING), call.out);
    call.check();
    return call.long(call.out);
  }

  /** @type {Api.Index["visitPairs"]} */
  visitPairs(radius, visitor, options) {
    const call = this.#handle.read();
    call.c.ninecell_visit_pairs(call.status, call.subject, real(radius, "radius"),
      takeOptions(call, options, PAIRING), takePairVisitor(call, visitor), 0);
    call.check();
  }

  /** @type {Api.Index["join"]} */
  join(other, radius, options) {
    const call = this.#handle.read();
    call.c.ninecell_join(call.status, call.subject, borrowIndex(call, other), real(radius, "radius"),
      takeOptions(call, options, PAIRING), call.results);
    return readPairs(call);
  }

  /** @type {Api.Index["countJoin"]} */
  countJoin(other, radius, options) {
    const call = this.#handle.read();
    call.c.ninecell_count_join(call.status, call.subject, borrowIndex(call, other), real(radius, "radius"),
      takeOptions(call, options, PAIRING), call.out);
    call.check();
    return call.long(call.out);
  }

  /** @type {Api.Index["visitJoin"]} */
  visitJoin(other, radius, visitor, options) {
    const call = this.#handle.read();
    call.c.ninecell_visit_join(call.status, call.subject, borrowIndex(call, other), real(radius, "radius"),
      takeOptions(call, options, PAIRING), takePairVisitor(call, visitor), 0);
    call.check();
  }

  /** @returns {Api.Index} */
  clone() {
    const call = this.#handle.read();
    call.c.ninecell_clone(call.status, call.subject, call.out);
    return Reflect.construct(AnyIndex, [new Made(call)], this.constructor);
  }

  /** @type {Api.Index["copyFrom"]} */
  copyFrom(other) {
    const call = this.#handle.change();
    call.c.ninecell_copy_from(call.status, call.subject, borrowIndex(call, other));
    call.check();
  }

  checksum() { return BigInt.asUintN(64, this.#handle.heap.c.ninecell_checksum(this.#handle.address)); }

  /** @type {Api.Index["get"]} */
  get(id) {
    const call = this.#handle.read();
    const item = call.take(ITEM);
    call.c.ninecell_find_round(call.status, call.subject, whole(id, "id"), item);
    if (call.word(call.status) === UNKNOWN_ID) return undefined;
    call.check();
    return { id, mask: call.word(item + 4), ...readBox(call, item + 8), radius: call.double(item + 8 + BOX) };
  }

  cells() {
    const call = this.#handle.read();
    const first = call.buffered(CELL, (cells, capacity) =>
      call.c.ninecell_cells(call.status, call.subject, cells, capacity, call.out));
    return Array.from({ length: call.outcome() }, (_, i) => {
      const at = first + i * CELL;
      const isLeaf = call.heap.u8[at + BOX + 8] !== 0;
      return { ...readBox(call, at), depth: call.word(at + BOX) | 0, items: call.word(at + BOX + 4), isLeaf };
    });
  }

  stats() {
    const call = this.#handle.read();
    const at = call.take(STATS);
    call.c.ninecell_get_stats(call.status, call.subject, at, STATS);
    call.check();
    const [items, occupiedCells, fullestCell, bytes, scratchBytes] = [8, 16, 24, 32, 40].map((i) => call.long(at + i));
    return {
      structure: STRUCTURES[call.word(at)], items, occupiedCells, fullestCell, depth: call.word(at + 4), bytes,
      scratchBytes, cellSize: call.double(at + 48), bounds: readBox(call, at + 56),
    };
  }

  validate() {
    const call = this.#handle.read();
    call.c.ninecell_validate(call.status, call.subject);
    call.check();
  }
}
