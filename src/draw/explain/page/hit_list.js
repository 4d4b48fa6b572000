/* global byId, elementWith */
/* exported HitList */
"use strict";

/** The names of the hits so far. One may be chosen, here or on the map. */
class HitList {
  /** @type {number[]} */
  items = [];
  /** @type {number | undefined} */
  chosen;
  #element = byId("answer");

  /** @param {(item: number | undefined) => void} onChoice */
  constructor(onChoice) {
    const choose = (/** @type {number | undefined} */ item) => {
      this.choose(item);
      onChoice(item);
    };
    const chooseTarget = (/** @type {Event} */ { target }) => {
      const row = [...this.#element.children].indexOf(/** @type {Element} */ (target));
      if (row >= 0) choose(this.items[row]);
    };
    // Not on "pointerover", which would also fire as the list scrolls under a resting mouse.
    this.#element.addEventListener("pointermove", (event) => event.pointerType === "mouse" && chooseTarget(event));
    this.#element.addEventListener("click", (event) => {
      chooseTarget(event);
      byId("stage").scrollIntoView({ block: "nearest" });
    });
    this.#element.addEventListener("keydown", (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      choose(this.items[this.items.indexOf(this.chosen ?? -1) + step] ?? this.chosen);
    });
  }

  /**
   * @param {number[]} items
   * @param {Map<number, string>} labels
   */
  show(items, labels) {
    this.items = items;
    this.#element.replaceChildren(...items.map((item) => {
      const chip = elementWith("li", labels.get(item) ?? "");
      chip.id = `hit-${item}`;
      chip.setAttribute("role", "option");
      return chip;
    }));
    this.choose(items.find((item) => item === this.chosen));
  }

  /** @param {number | undefined} item */
  choose(item) {
    const list = this.#element;
    list.querySelector("[aria-selected]")?.removeAttribute("aria-selected");
    list.removeAttribute("aria-activedescendant");
    this.chosen = item;
    if (item === undefined) return;
    const chip = byId(`hit-${item}`);
    chip.setAttribute("aria-selected", "true");
    list.setAttribute("aria-activedescendant", chip.id);
    // Only the list scrolls, so that the map stays under the pointer.
    const lowest = chip.offsetTop + chip.offsetHeight - list.clientHeight;
    list.scrollTop = Math.min(Math.max(list.scrollTop, lowest), chip.offsetTop);
  }
}
