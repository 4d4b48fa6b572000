// In wasm32, C takes a struct by its address, and returns one through a first argument.

/** @import { ErrorCode } from "../ninecell.js" */
/** @import { Handle } from "./handle.js" */
/** @import { Heap } from "./heap.js" */

import { NinecellError } from "./errors.js";

/** @type {ErrorCode[]} From status 1 on. */
const CODES = ["invalidArgument", "outOfRange", "unknownId", "duplicateId", "outOfMemory", "unsupported"];
const BUFFER_TOO_SMALL = 100;
const NO_ROW = 2 ** 32 - 1;
const FIRST_BLOCK = 1 << 16;

/** One call of the C library: memory for its arguments and answers, and what it calls back. */
export class Call {
  format = 0;
  dimensions = 2;
  inFloats = false;
  /** @type {((first: number, second: number) => number)[]} The filter, then the visitor. */
  callbacks = [];
  /** @type {?{error: unknown}} */
  thrown = null;
  /** The addresses of the handles in use, which a callback must leave alone. */
  subject = 0;
  other = 0;
  /** @type {any} An earlier result, whose memory the next may take. */
  reuse;

  #block = 0;
  #next = 0;
  #end = 0;
  /** @type {number[]} */
  #outgrown = [];
  /** @type {Map<Function, number>} */
  #kept = new Map();

  /** @param {Heap} heap */
  constructor(heap) {
    this.heap = heap;
    this.c = heap.c;
    this.status = heap.allocate(24);
    /** For a count or a handle that C hands out. */
    this.out = this.status + 16;
  }

  /** @param {number} format */
  begin(format) {
    while (this.#outgrown.length > 0) this.c.free(this.#outgrown.pop() ?? 0);
    this.#next = this.#block;
    this.other = 0;
    this.reuse = undefined;
    this.format = format;
    this.dimensions = 3 - (format & 1);
    this.inFloats = format < 3;
    return this;
  }

  /** @param {number} bytes */
  take(bytes) {
    if (bytes >= this.#end - this.#next) this.#grow(bytes);
    const address = this.#next;
    this.#next += (bytes + 7) & ~7;
    return address;
  }

  /** @param {number} bytes */
  #grow(bytes) {
    // With room for what came before, so that the same call fits next time.
    const size = 8 * Math.ceil((this.#next - this.#block + 1.125 * bytes + FIRST_BLOCK) / 8);
    const block = this.heap.allocate(size);
    this.#outgrown.push(this.#block);
    this.#block = this.#next = block;
    this.#end = block + size;
  }

  /** @type {(...words: number[]) => number} A struct of 32-bit fields. */
  words(...words) {
    const address = this.take(4 * words.length);
    for (let i = 0; i < words.length; i++) this.setWord(address + 4 * i, words[i]);
    return address;
  }

  /** @type {(address: number) => number} */
  word(address) { return this.heap.u32[address >> 2]; }
  /** @type {(address: number) => number} */
  long(address) { return this.word(address) + this.word(address + 4) * 2 ** 32; }
  /** @type {(address: number) => number} */
  double(address) { return this.heap.f64[address >> 3]; }
  /** @type {(address: number, value: number) => void} */
  setByte(address, value) { this.heap.u8[address] = value; }
  /** @type {(address: number, value: number) => void} */
  setWord(address, value) { this.heap.u32[address >> 2] = value; }
  /** @type {(address: number, value: number) => void} */
  setDouble(address, value) { this.heap.f64[address >> 3] = value; }

  /** @param {number} address */
  text(address) {
    const { u8 } = this.heap;
    return new TextDecoder().decode(u8.subarray(address, u8.indexOf(0, address)));
  }

  /** Throws if the call failed. */
  check() {
    const code = this.word(this.status);
    if (this.thrown) {
      const { error } = this.thrown;
      this.thrown = null;
      throw error;
    }
    if (code === 0) return;
    if (CODES[code - 1] === "outOfMemory") {
      this.#kept.forEach((address, destroy) => destroy(address));
      this.#kept.clear();
    }
    const row = this.word(this.status + 4);
    throw new NinecellError(CODES[code - 1], this.text(this.word(this.status + 8)), row === NO_ROW ? undefined : row);
  }

  /** The count or handle from a call that succeeded. */
  outcome() {
    this.check();
    return this.word(this.out);
  }

  /**
   * Gives `fill` a buffer, and a larger one if that is too small. Returns its address.
   * @type {(stride: number, fill: (buffer: number, capacity: number) => void) => number}
   */
  buffered(stride, fill) {
    fill(this.#next, Math.floor((this.#end - this.#next) / stride));
    if (this.word(this.status) !== BUFFER_TOO_SMALL || this.thrown) return this.#next;
    // Twice the need, as a filter may pass more when it is asked again.
    this.#grow(2 * stride * this.word(this.out));
    return this.buffered(stride, fill);
  }

  /**
   * A working object of C's, kept with its memory for later calls until memory runs out.
   * @type {(create: Function, destroy: Function) => number}
   */
  kept(create, destroy) {
    if (!this.#kept.has(destroy)) {
      create(this.status, 0, this.out);
      this.#kept.set(destroy, this.outcome());
    }
    return this.#kept.get(destroy) ?? 0;
  }

  get results() { return this.kept(this.c.ninecell_results_create, this.c.ninecell_results_destroy); }

  /** @type {(handle: Handle) => number} The address of a second handle. */
  borrow(handle) {
    if (handle.heap !== this.heap) {
      throw new NinecellError("invalidArgument", '"ninecell" and "ninecell/float2" cannot be mixed in one call');
    }
    return (this.other = handle.address);
  }
}
