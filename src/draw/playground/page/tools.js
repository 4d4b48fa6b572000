/* global WORLD, byId, within */
/* exported Tools */
"use strict";

const GRAB_PIXELS = 24;
const KEY_STEP = 10;

/**
 * @typedef {object} Hands What the tools work on.
 * @property {() => Settings} settings
 * @property {(changes: Partial<Settings>) => void} change
 * @property {(edit: Edit) => void} edit
 * @property {(at: number[], reach: number) => number | undefined} pick
 */

/** What a finger, the mouse and the keys do on the map. */
class Tools {
  /** "query", "add", "move" or "remove". */
  tool = "query";
  /** Where the keys would add, pick up or remove an item. */
  cursor = [WORLD / 2, WORLD / 2];
  /** @type {number | undefined} */
  carried;
  /** @type {?(at: number[]) => void} */
  #drag = null;
  #map = byId("map");
  #hands;

  /** @param {Hands} hands */
  constructor(hands) {
    this.#hands = hands;
    this.#map.addEventListener("pointerdown", (event) => {
      if (!event.isPrimary || event.button !== 0) return;
      this.#map.setPointerCapture(event.pointerId);
      this.carried = undefined;
      this.#drag = this.#press(this.#placeOf(event));
    });
    this.#map.addEventListener("pointermove", (event) => event.isPrimary && this.#drag?.(this.#placeOf(event)));
    this.#map.addEventListener("lostpointercapture", () => {
      this.#drag = null;
      this.carried = undefined;
    });
    this.#map.addEventListener("keydown", (event) => this.#pressKey(event));
  }

  get #reach() { return (GRAB_PIXELS * WORLD) / this.#map.clientWidth; }

  /** @param {PointerEvent} event */
  #placeOf({ clientX, clientY }) {
    const { left, bottom, width } = this.#map.getBoundingClientRect();
    return [within("x", ((clientX - left) * WORLD) / width), within("y", ((bottom - clientY) * WORLD) / width)];
  }

  /** @type {(at: number[]) => ?(to: number[]) => void} Returns what dragging will then do. */
  #press(at) {
    if (this.tool !== "query") {
      this.cursor = at;
      this.#act();
      return (to) => this.#moveCursor(to);
    }
    const { x, y, dx, dy, shape } = this.#hands.settings();
    const [fromCenter, fromHandle] = [Math.hypot(at[0] - x, at[1] - y), Math.hypot(at[0] - x - dx, at[1] - y - dy)];
    if (shape !== "nearest" && fromHandle < Math.min(this.#reach, fromCenter)) {
      return (to) => this.#resize(to[0] - x, to[1] - y);
    }
    // A press near the query takes it by that spot. One farther off fetches it.
    const grip = fromCenter < Math.max(Math.hypot(dx, dy), this.#reach) && shape !== "nearest" ? [at[0] - x, at[1] - y] : [0, 0];
    const follow = (/** @type {number[]} */ to) => this.#moveQuery(to[0] - grip[0], to[1] - grip[1]);
    follow(at);
    return follow;
  }

  /** @type {(x: number, y: number) => void} */
  #moveQuery(x, y) { this.#hands.change({ x: within("x", x), y: within("y", y) }); }

  /** @type {(dx: number, dy: number) => void} */
  #resize(dx, dy) { this.#hands.change({ dx: within("dx", dx), dy: within("dy", dy) }); }

  /** @param {number[]} to */
  #moveCursor(to) {
    this.cursor = [within("x", to[0]), within("y", to[1])];
    if (this.carried !== undefined) this.#hands.edit({ action: "move", item: this.carried, at: this.cursor });
    else this.#hands.change({});
  }

  #act() {
    const { cursor } = this;
    const item = this.#hands.pick(cursor, this.#reach);
    if (this.tool === "add") this.#hands.edit({ action: "add", item: 0, at: cursor });
    if (this.tool === "remove" && item !== undefined) this.#hands.edit({ action: "remove", item, at: cursor });
    if (this.tool === "move") this.carried = this.carried === undefined ? item : undefined;
    this.#moveCursor(cursor);
  }

  /** @param {KeyboardEvent} event */
  #pressKey(event) {
    const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] }[event.key];
    if (event.altKey || event.ctrlKey || event.metaKey || !(step || event.key === "Enter")) return;
    event.preventDefault();
    if (!step) return this.#act();
    const [across, up] = step.map((sign) => sign * KEY_STEP);
    const { x, y, dx, dy } = this.#hands.settings();
    if (this.tool !== "query") this.#moveCursor([this.cursor[0] + across, this.cursor[1] + up]);
    else if (event.shiftKey) this.#resize(dx + across, dy + up);
    else this.#moveQuery(x + across, y + up);
  }
}
