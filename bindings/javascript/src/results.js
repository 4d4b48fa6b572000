// Copies answers out of the module's memory, so that they outlast its growth.

/** @import * as Api from "../ninecell.js" */
/** @import { Call } from "./call.js" */
/** @typedef {(buffer: number, capacity: number) => void} Fill */

import { refuseValue } from "./errors.js";

const HIT = 16;
const ROW_WORDS = 3;
const MOST_COPIED_SINGLY = 64;

/** @implements {Api.Rows} */
class Rows {
  /**
   * @param {Uint32Array} offsets
   * @param {Uint32Array} ids
   * @param {Uint32Array} subjects
   */
  constructor(offsets, ids, subjects) {
    this.offsets = offsets;
    this.ids = ids;
    this.subjects = subjects;
  }

  get length() { return this.subjects.length; }

  /** @param {number} i */
  row(i) {
    if (this.subjects[i] === undefined) refuseValue("the row", `a whole number below ${this.length}`, i);
    return this.ids.subarray(this.offsets[i], this.offsets[i + 1]);
  }

  /** @returns {Iterator<[number, Uint32Array]>} */
  * [Symbol.iterator]() {
    for (let i = 0; i < this.length; i++) yield [this.subjects[i], this.row(i)];
  }
}

/** @type {WeakSet<object>} Only these are reused: any other may hold more than the caller passed. */
const ownBuffers = new WeakSet();

/**
 * Memory for a result. With `reuse`, that of an earlier one, or else with some to spare.
 * @type {(call: Call, bytes: number, earlier: any) => ArrayBuffer}
 */
function memoryFor({ reuse }, bytes, earlier) {
  if (ownBuffers.has(earlier?.buffer) && earlier.buffer.byteLength >= Math.max(bytes, 1)) return earlier.buffer;
  const buffer = new ArrayBuffer(reuse ? 8 * Math.ceil(bytes / 7) : bytes);
  ownBuffers.add(buffer);
  return buffer;
}

/** @type {(call: Call, count: number, earlier: any) => Uint32Array} */
const wordsFor = (call, count, earlier) => new Uint32Array(memoryFor(call, 4 * count, earlier), 0, count);

/** @type {(call: Call, fill: Fill, width?: number) => Uint32Array} With a `width` of 2, pairs. */
export function readIds(call, fill, width = 1) {
  const at = call.buffered(4 * width, fill);
  return call.heap.u32.slice(at >> 2, (at >> 2) + width * call.outcome());
}

/** @type {(call: Call, fill: Fill, ids: Uint32Array) => number} */
export function readIdsInto(call, fill, ids) {
  const first = call.buffered(4, fill) >> 2;
  const count = call.outcome();
  const { u32 } = call.heap;
  for (let i = Math.min(count, ids.length) - 1; i >= 0; i--) ids[i] = u32[first + i];
  return count;
}

/** @type {(call: Call, list: (...args: number[]) => void) => Uint32Array} Those of a tracker. */
export const readEvents = (call, list) =>
  readIds(call, (pairs, capacity) => list(call.status, call.subject, pairs, capacity, call.out), 2);

/** @type {(call: Call, at: number) => Api.Hit} */
export const readHit = (call, at) => ({ id: call.word(at), distance: call.double(at + 8) });

/** @type {(call: Call, fill: Fill) => Api.Hits} */
export function readHits(call, fill) {
  const at = call.buffered(HIT, fill);
  const count = call.outcome();
  const ids = new Uint32Array(count);
  const distances = new Float64Array(count);
  for (let i = 0; i < count; i++) {
    ids[i] = call.word(at + i * HIT);
    distances[i] = call.double(at + i * HIT + 8);
  }
  return { ids, distances };
}

/** @param {Call} call */
export function readPairs(call) {
  call.check();
  const first = call.c.ninecell_results_pairs(call.results, call.out) >> 2;
  const pairs = wordsFor(call, 2 * call.word(call.out), call.reuse);
  pairs.set(call.heap.u32.subarray(first, first + pairs.length));
  return pairs;
}

/** @type {(call: Call) => [Rows, number]} With room for the ids. Also gives the word where C's rows begin. */
function readHeaders(call) {
  call.check();
  const first = call.c.ninecell_results_rows(call.results, call.out) >> 2;
  const { u32 } = call.heap;
  const subjects = wordsFor(call, call.word(call.out), call.reuse?.subjects);
  const offsets = wordsFor(call, subjects.length + 1, call.reuse?.offsets);
  let total = (offsets[0] = 0);
  for (let i = 0; i < subjects.length; i++) {
    offsets[i + 1] = total += u32[first + i * ROW_WORDS + 1];
    subjects[i] = u32[first + i * ROW_WORDS + 2];
  }
  return [new Rows(offsets, wordsFor(call, total, call.reuse?.ids), subjects), first];
}

/** @param {Call} call */
export function readRows(call) {
  const [rows, first] = readHeaders(call);
  const { offsets, ids, length } = rows;
  const { u32 } = call.heap;
  for (let row = 0; row < length;) {
    const begin = offsets[row];
    const shift = (u32[first + row * ROW_WORDS] >> 2) - begin;
    // Rows that were written one after another are copied as one.
    do row++; while (row < length && (u32[first + row * ROW_WORDS] >> 2) - offsets[row] === shift);
    const end = offsets[row];
    if (end - begin > MOST_COPIED_SINGLY) ids.set(u32.subarray(shift + begin, shift + end), begin);
    else for (let i = begin; i < end; i++) ids[i] = u32[shift + i];
  }
  return rows;
}

/** @param {Call} call */
export function readRowsOfHits(call) {
  const [rows, first] = readHeaders(call);
  const { offsets, ids } = rows;
  const { inFloats, heap: { u32, f32, f64 } } = call;
  const distances = new Float64Array(memoryFor(call, 8 * ids.length, call.reuse?.distances), 0, ids.length);
  for (let row = 0; row < rows.length; row++) {
    let word = u32[first + row * ROW_WORDS] >> 2;
    for (let i = offsets[row]; i < offsets[row + 1]; i++, word += inFloats ? 2 : 4) {
      ids[i] = u32[word];
      distances[i] = inFloats ? f32[word + 1] : f64[word / 2 + 1];
    }
  }
  return Object.assign(rows, { distances });
}
