/** @import * as Api from "../ninecell.js" */

import { Handle } from "./handle.js";
import { readEvents } from "./results.js";
import { bits, flag, real } from "./values.js";

/** @implements {Api.Contacts} */
export class Contacts {
  #handle;
  #index;

  /** @param {Api.Index} index */
  constructor(index, radius = 0) {
    const call = Handle.of(index, "Index", "the index").read();
    call.c.ninecell_contacts_create(call.status, call.format, real(radius, "radius"), 0, call.out);
    this.#handle = new Handle(this, "Contacts", call, call.outcome(), call.c.ninecell_contacts_destroy);
    this.#index = index;
  }

  dispose() { this.#handle.dispose(); }
  [Symbol.dispose]() { this.dispose(); }

  /** @returns {number} */
  get size() { return this.#handle.heap.c.ninecell_contacts_size(this.#handle.address); }

  /** @type {Api.Contacts["setMeeting"]} */
  setMeeting(a, b, meet) {
    const call = this.#handle.change();
    call.c.ninecell_contacts_set_meeting(call.status, call.subject, bits(a, "a"), bits(b, "b"), flag(meet, "meet"));
    call.check();
  }

  update() {
    const call = this.#handle.change();
    const index = call.borrow(Handle.of(this.#index, "Index", "the index"));
    call.c.ninecell_contacts_update(call.status, call.subject, index, 0);
    call.check();
    return {
      ends: readEvents(call, call.c.ninecell_contacts_ends),
      begins: readEvents(call, call.c.ninecell_contacts_begins),
    };
  }

  pairs() {
    const call = this.#handle.read();
    return readEvents(call, call.c.ninecell_contacts_pairs);
  }

  /** @type {Api.Contacts["copyFrom"]} */
  copyFrom(other) {
    const call = this.#handle.change();
    call.c.ninecell_contacts_copy_from(call.status, call.subject, call.borrow(Handle.of(other, "Contacts", "the other")));
    call.check();
  }
}
