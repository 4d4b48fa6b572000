/** @import { Heap } from "./heap.js" */

import { refuse, refuseValue } from "./errors.js";

/** @type {WeakMap<object, Handle>} */
const handles = new WeakMap();
/** @type {FinalizationRegistry<Handle>} */
const forgotten = new FinalizationRegistry((handle) => handle.dispose());

/** An object of C's. It is freed when its owner is disposed, or else collected. */
export class Handle {
  #address;
  #destroy;

  /**
   * @param {object} owner
   * @param {string} kind
   * @param {{heap: Heap, format: number}} space
   * @param {number} address
   * @param {(address: number) => void} destroy
   */
  constructor(owner, kind, { heap, format }, address, destroy) {
    this.kind = kind;
    this.heap = heap;
    this.format = format;
    this.#address = address;
    this.#destroy = destroy;
    handles.set(owner, this);
    forgotten.register(owner, this);
  }

  /** @type {(owner: any, kind: string, name: string) => Handle} */
  static of(owner, kind, name) {
    const handle = handles.get(owner);
    return handle?.kind === kind ? handle : refuseValue(name, `Ninecell's ${kind}`, owner);
  }

  get address() {
    return this.#address || refuse(`the ${this.kind} has been disposed`);
  }

  /** Begins a call that only reads the object. */
  read() {
    const call = this.heap.begin(this.format);
    call.subject = this.address;
    return call;
  }

  /** Begins a call that may change it. */
  change() {
    this.refuseIfInUse();
    return this.read();
  }

  dispose() {
    if (this.#address === 0) return;
    this.refuseIfInUse();
    this.#destroy(this.#address);
    this.#address = 0;
  }

  refuseIfInUse() {
    for (let depth = 0; depth < this.heap.depth; depth++) {
      const { subject, other } = this.heap.calls[depth];
      if (this.address === subject || this.address === other) {
        refuse(`the ${this.kind} is in use by the call that this filter or visitor serves`);
      }
    }
  }
}
