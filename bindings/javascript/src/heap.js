import { Call } from "./call.js";
import { NinecellError } from "./errors.js";

// Each takes up to 100 KB of the module's stack, which is 1 MB.
const MOST_NESTED_CALLS = 8;

/** One instance of the C library, and its memory. */
export class Heap {
  /** @type {Record<string, (...args: number[]) => any>} */
  c = {};
  // Growth empties these views, so none may be held across a call or an allocation.
  u8 = new Uint8Array();
  u32 = new Uint32Array();
  f32 = new Float32Array();
  f64 = new Float64Array();
  /** @type {Call[]} A filter or visitor may make calls of its own, so there is one for each depth. */
  calls = [];
  depth = 0;

  /** @param {ArrayBuffer | Uint8Array<any>} bytes */
  static async instantiate(bytes) {
    const heap = new Heap();
    const renewViews = () => {
      const { buffer } = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
      heap.u8 = new Uint8Array(buffer);
      heap.u32 = new Uint32Array(buffer);
      heap.f32 = new Float32Array(buffer);
      heap.f64 = new Float64Array(buffer);
    };
    const env = { emscripten_notify_memory_growth: renewViews, call_back: heap.#callBack.bind(heap) };
    const instance = await WebAssembly.instantiate(await WebAssembly.compile(bytes), { env });
    heap.c = /** @type {any} */ ({ ...instance.exports });
    renewViews();
    heap.c._initialize();
    return heap;
  }

  /** @param {URL} url */
  static async download(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`Ninecell could not load ${url}: HTTP status ${response.status}`);
    return Heap.instantiate(await response.arrayBuffer());
  }

  /** @param {number} format */
  begin(format) {
    if (this.depth === MOST_NESTED_CALLS) {
      throw new NinecellError("outOfRange", `calls from filters and visitors nest at most ${MOST_NESTED_CALLS} deep`);
    }
    return (this.calls[this.depth] ??= new Call(this)).begin(format);
  }

  /** @param {number} bytes */
  allocate(bytes) {
    /** @type {number} */
    const address = bytes < 2 ** 31 ? this.c.malloc(bytes) : 0;
    if (address === 0) throw new NinecellError("outOfMemory", "out of memory");
    return address;
  }

  /**
   * An exception must not unwind through C, so it waits until the call has ended.
   * @type {(role: number, first: number, second: number) => number}
   */
  #callBack(role, first, second) {
    const call = this.calls[this.depth++];
    try {
      return call.thrown ? -1 : call.callbacks[role](first, second);
    } catch (error) {
      call.thrown = { error };
      return -1;
    } finally {
      this.depth--;
    }
  }
}
