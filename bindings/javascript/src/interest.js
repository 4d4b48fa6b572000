/** @import * as Api from "../ninecell.js" */

import { writeWords } from "./arrays.js";
import { Handle } from "./handle.js";
import { INTEREST, takeOptions, takeView } from "./options.js";
import { readEvents, readIds } from "./results.js";
import { real, whole } from "./values.js";

/**
 * Even its questions count as changes, so that a filter cannot see an update half done.
 * @implements {Api.Interest}
 */
export class Interest {
  #handle;
  #index;

  /** @param {Api.Index} index */
  constructor(index) {
    const call = Handle.of(index, "Index", "the index").read();
    call.c.ninecell_interest_create(call.status, call.format, 0, call.out);
    this.#handle = new Handle(this, "Interest", call, call.outcome(), call.c.ninecell_interest_destroy);
    this.#index = index;
  }

  dispose() { this.#handle.dispose(); }
  [Symbol.dispose]() { this.dispose(); }

  /** @type {Api.Interest["watch"]} */
  watch(observer, view) {
    const call = this.#handle.change();
    call.c.ninecell_interest_watch(call.status, call.subject, whole(observer, "the observer"), takeView(call, view));
    call.check();
  }

  /** @type {Api.Interest["unwatch"]} */
  unwatch(observer) {
    const call = this.#handle.change();
    call.c.ninecell_interest_unwatch(call.status, call.subject, whole(observer, "the observer"));
    call.check();
  }

  /** @type {Api.Interest["setRange"]} */
  setRange(item, range) {
    const call = this.#handle.change();
    call.c.ninecell_interest_set_range(call.status, call.subject, whole(item, "the item"), real(range, "range"));
    call.check();
  }

  /** @type {Api.Interest["clearRange"]} */
  clearRange(item) {
    const call = this.#handle.change();
    call.c.ninecell_interest_clear_range(call.status, call.subject, whole(item, "the item"));
    call.check();
  }

  /** @type {Api.Interest["remove"]} */
  remove(item) {
    const call = this.#handle.change();
    call.c.ninecell_interest_remove(call.status, call.subject, whole(item, "the item"));
    call.check();
  }

  /** @type {Api.Interest["update"]} */
  update(options) {
    if (options?.filter === undefined) return this.#update(options);
    // C goes on to the end even if the filter throws, and the events would be lost.
    const before = new Interest(this.#index);
    try {
      before.copyFrom(this);
      try {
        return this.#update(options);
      } catch (error) {
        this.copyFrom(before);
        throw error;
      }
    } finally {
      before.dispose();
    }
  }

  /** @type {Api.Interest["update"]} */
  #update(options) {
    const call = this.#handle.change();
    const index = call.borrow(Handle.of(this.#index, "Index", "the index"));
    const removed = options?.removed ?? [];
    call.c.ninecell_interest_update(call.status, call.subject, index, writeWords(call, removed, "removed", whole),
      removed.length, takeOptions(call, options, INTEREST));
    call.check();
    return {
      leaves: readEvents(call, call.c.ninecell_interest_leaves),
      enters: readEvents(call, call.c.ninecell_interest_enters),
    };
  }

  /** @type {Api.Interest["visible"]} */
  visible(observer) {
    const call = this.#handle.change();
    return readIds(call, (ids, capacity) => call.c.ninecell_interest_visible(
      call.status, call.subject, whole(observer, "the observer"), ids, capacity, call.out));
  }

  /** @type {Api.Interest["observersOf"]} */
  observersOf(item) {
    const call = this.#handle.change();
    return readIds(call, (ids, capacity) => call.c.ninecell_interest_observers_of(
      call.status, call.subject, whole(item, "the item"), ids, capacity, call.out));
  }

  /** @type {Api.Interest["copyFrom"]} */
  copyFrom(other) {
    const source = Handle.of(other, "Interest", "the other");
    source.refuseIfInUse();
    const call = this.#handle.change();
    call.c.ninecell_interest_copy_from(call.status, call.subject, call.borrow(source));
    call.check();
  }
}
