/* global WORLD */
/* exported Painter */
"use strict";

const MOST_PIXELS_ACROSS = 1100;

/** Paints the cells and the items pixel by pixel. A canvas's own calls are too slow for so many. */
class Painter {
  #canvas;
  #context;
  #image = new ImageData(1, 1);
  #pixels = new Uint32Array(1);
  #size = 0;
  /** @type {Record<string, number>} */
  #inks = {};

  /** @param {HTMLCanvasElement} canvas */
  constructor(canvas) {
    this.#canvas = canvas;
    this.#context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  }

  /** Takes the size and the colours that the page has now. */
  fit() {
    const size = Math.max(Math.min(Math.round(this.#canvas.clientWidth * devicePixelRatio), MOST_PIXELS_ACROSS), 1);
    this.#canvas.width = this.#canvas.height = this.#size = size;
    this.#image = new ImageData(size, size);
    this.#pixels = new Uint32Array(this.#image.data.buffer);
    const style = getComputedStyle(this.#canvas);
    const channels = (/** @type {string} */ name) =>
      (style.getPropertyValue(`--${name}`).match(/\w\w/g) ?? []).map((pair) => parseInt(pair, 16));
    /** @type {(name: string, opacity?: number) => number} */
    const ink = (name, opacity = 1) => {
      const mixed = channels("card").map((under, i) => under + opacity * (channels(name)[i] - under));
      return new Uint32Array(Uint8Array.of(...mixed, 255).buffer)[0];
    };
    this.#inks = {
      card: ink("card"), cell: ink("cell", 0.55), pruned: ink("pruned", 0.12), searched: ink("visited", 0.2),
      item: ink("item", 0.65), candidate: ink("candidate"), hit: ink("hit"),
    };
  }

  /** @type {(items: Float64Array, traced: Traced) => void} */
  paint(items, { cells, searched, pruned, candidates, hits }) {
    const inks = this.#inks;
    this.#pixels.fill(inks.card);
    for (let i = 0; i < pruned.length; i += 4) this.#box(pruned, i, inks.pruned, Infinity, 0);
    for (let i = 0; i < searched.length; i += 4) this.#box(searched, i, inks.searched, Infinity, 0);
    for (let i = 0; i < cells.length; i += 4) this.#box(cells, i, inks.cell, 1, 0);
    const dot = Math.min(Math.max(Math.round(this.#size / Math.sqrt(items.length + 4) / 2), 2), 8);
    const line = Math.ceil(dot / 3);
    const mark = (/** @type {number} */ i, /** @type {number} */ ink, /** @type {number} */ width) =>
      items[i] === items[i + 2] ? this.#box(items, i, ink, Infinity, width) : this.#box(items, i, ink, line, 0);
    for (let i = 0; i < items.length; i += 4) mark(i, inks.item, dot);
    for (const id of candidates) mark(4 * id, inks.candidate, dot + 1);
    for (const id of hits) mark(4 * id, inks.hit, dot + 1);
    this.#context.putImageData(this.#image, 0, 0);
  }

  /**
   * The box at `at`, with a border so thick, and at least `width` pixels wide.
   * @type {(boxes: Float64Array, at: number, ink: number, border: number, width: number) => void}
   */
  #box(boxes, at, ink, border, width) {
    const size = this.#size;
    const scale = size / WORLD;
    const pad = Math.max(width - 1, 0) / 2;
    const left = Math.max(Math.round(boxes[at] * scale - pad), 0);
    const right = Math.min(Math.round(boxes[at + 2] * scale + pad), size - 1);
    const top = Math.max(Math.round(size - boxes[at + 3] * scale - pad), 0);
    const bottom = Math.min(Math.round(size - boxes[at + 1] * scale + pad), size - 1);
    const pixels = this.#pixels;
    for (let y = top; y <= bottom; y++) {
      const row = y * size;
      if (y - top < border || bottom - y < border || right - left < 2 * border) {
        for (let x = left; x <= right; x++) pixels[row + x] = ink;
      } else {
        for (let x = 0; x < border; x++) pixels[row + left + x] = pixels[row + right - x] = ink;
      }
    }
  }
}
