/* exported Library, STRUCTURES */
"use strict";

/** In the order of `ninecell::Structure`. */
const STRUCTURES = ["grid", "hash", "tree", "hybrid"];
const PARTS = /** @type {const} */ (
  ["cells", "searched", "pruned", "candidates", "hits", "cellsVisited", "circle", "polygon"]);

/** @typedef {Record<typeof PARTS[number], Float64Array>} Traced Valid until the library is next used. */

/** The real library, through ../exports.cpp. */
class Library {
  #exports;
  #memory;

  /** @param {WebAssembly.Instance} instance */
  constructor({ exports }) {
    this.#exports = /** @type {Record<string, (...args: number[]) => number>} */ (exports);
    this.#memory = /** @type {WebAssembly.Memory} */ (exports.memory);
    this.#exports._initialize();
  }

  /** @param {string} base64 */
  static async load(base64) {
    const response = fetch(`data:application/wasm;base64,${base64}`);
    const imports = { env: { emscripten_notify_memory_growth() {} } };
    return new Library((await WebAssembly.instantiateStreaming(response, imports)).instance);
  }

  /** @type {(structure: string, cellSize: number, leafCapacity: number) => void} */
  configure(structure, cellSize, leafCapacity) {
    this.#check(this.#exports.playground_configure(STRUCTURES.indexOf(structure), cellSize, leafCapacity));
  }

  /** @param {Float64Array} boxes */
  place(boxes) {
    this.#doubles(this.#exports.playground_items(boxes.length / 4), boxes.length).set(boxes);
    this.#check(this.#exports.playground_place());
  }

  /** @type {(shape: number, numbers: number[]) => Traced} */
  trace(shape, numbers) {
    const c = this.#exports;
    this.#doubles(c.playground_numbers(numbers.length), numbers.length).set(numbers);
    c.playground_choose(shape);
    this.#check(c.playground_trace());
    const parts = PARTS.map((name, part) => [name, this.#doubles(c.playground_part(part), c.playground_part_size(part))]);
    return Object.fromEntries(parts);
  }

  /**
   * Repeats the last query for long enough that a browser's coarse clock can tell.
   * @type {(byScan: boolean, milliseconds: number) => {microseconds: number, hits: number}}
   */
  time(byScan, milliseconds) {
    if (byScan) this.#check(this.#exports.playground_prepare_scan());
    this.#exports.playground_ask(Number(byScan), 1);
    // From the edge of one tick of the clock, to just past another.
    const before = performance.now();
    let start = before;
    while (start === before) start = performance.now();
    for (let runs = 0, batch = 1; ; batch = Math.ceil(runs / 8)) {
      const hits = this.#exports.playground_ask(Number(byScan), batch);
      runs += batch;
      const elapsed = performance.now() - start;
      if (elapsed >= milliseconds) return { microseconds: (1000 * elapsed) / runs, hits };
    }
  }

  /** @type {(at: number[], reach: number) => number | undefined} */
  pick([x, y], reach) {
    const id = this.#exports.playground_pick(x, y, reach);
    return id < 0 ? undefined : id;
  }

  /** The JSON of the last query's story. */
  story() {
    const text = this.#text(this.#exports.playground_story());
    if (!text.startsWith("[")) throw new Error(text);
    return text;
  }

  /** @type {(address: number, count: number) => Float64Array} */
  #doubles(address, count) { return new Float64Array(this.#memory.buffer, address, count); }

  /** @param {number} address */
  #text(address) {
    const bytes = new Uint8Array(this.#memory.buffer, address);
    return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
  }

  /** @param {number} cause */
  #check(cause) {
    if (cause !== 0) throw new Error(this.#text(cause));
  }
}
