// Shapes in the story's coordinates, drawn as SVG in pixels. Like things share one path, so that
// tens of thousands stay quick.

/* exported Canvas */
"use strict";

class Canvas {
  /**
   * Clears the element and fits the view into it.
   * @param {Element} element
   * @param {Box} view
   */
  constructor(element, view) {
    const [left, bottom, right, top] = view;
    this.element = element;
    this.size = element.clientWidth;
    this.scale = this.size / Math.max(right - left, top - bottom);
    this.center = [(left + right) / 2, (bottom + top) / 2];
    /** @type {Box[]} */
    this.labelled = [];
    /** @type {Element | undefined} */
    this.overlay = undefined;

    element.replaceChildren();
  }

  /** What is drawn from now on can be cleared, by calling this again, without the rest. */
  startOverlay() {
    this.overlay?.remove();
    this.overlay = undefined;
    this.overlay = this.add("g", { class: "overlay" });
    this.labelled = [];
  }

  /**
   * @param {string} tag
   * @param {Record<string, string | number>} attributes
   */
  add(tag, attributes) {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
    (this.overlay ?? this.element).append(node);
    return node;
  }

  /**
   * @param {string} style
   * @param {string[]} parts
   * @param {Record<string, string | number>} [attributes]
   */
  path(style, parts, attributes = {}) {
    if (parts.length > 0) this.add("path", { class: style, d: parts.join(""), ...attributes });
  }

  /**
   * [left, top, right, bottom] in pixels.
   * @param {Box} box
   */
  pixels([left, bottom, right = left, top = bottom]) {
    const across = (/** @type {number} */ x) => this.size / 2 + (x - this.center[0]) * this.scale;
    const down = (/** @type {number} */ y) => this.size / 2 - (y - this.center[1]) * this.scale;
    return [across(left), down(top), across(right), down(bottom)];
  }

  /** @param {Box} box */
  shows(box) {
    const [left, top, right, bottom] = this.pixels(box);
    return right >= 0 && bottom >= 0 && left <= this.size && top <= this.size;
  }

  /**
   * Like `pixels`, but cut off just outside the picture, and rounded.
   * @param {Box} box
   */
  clipped(box) {
    return this.pixels(box).map((at) => Math.round(10 * Math.min(Math.max(at, -8), this.size + 8)) / 10);
  }

  /**
   * @param {string} style
   * @param {Box[]} boxes
   * @param {Record<string, string | number>} [attributes]
   */
  areas(style, boxes, attributes) {
    const parts = boxes.filter((box) => this.shows(box)).map((box) => {
      const [left, top, right, bottom] = this.clipped(box);
      return `M${left} ${top}H${right}V${bottom}H${left}z`;
    });
    this.path(style, parts, attributes);
  }

  /**
   * Points, and boxes too small to see, are dots of the given width.
   * @param {string} style
   * @param {Box[]} items
   * @param {number} width
   */
  marks(style, items, width) {
    const dots = [];
    const boxes = [];
    for (const item of items.filter((box) => this.shows(box))) {
      const [left, top, right, bottom] = this.clipped(item);
      if (right - left < 2 && bottom - top < 2) dots.push(`M${left} ${top}h0`);
      else boxes.push(item);
    }
    if (style !== "hollow") this.areas(`${style} boxes`, boxes, { "stroke-width": width / 5 });
    // Small dots look the same square, and a browser draws them far faster.
    this.path(`${style} dots`, dots, { "stroke-width": width, "stroke-linecap": width < 3 ? "square" : "round" });
  }

  /**
   * @param {Outline} shape
   * @param {?number} radius
   */
  outline({ origin, innerRadius, polygons }, radius) {
    this.path("query", polygons.map((corners) => {
      const pixels = corners.map((_, i) => this.pixels(corners.slice(i - (i % 2), i - (i % 2) + 2))[i % 2]);
      return `M${pixels.join(" ")}z`;
    }));
    if (!origin) return;
    const [x, y] = this.pixels(origin);
    for (const r of [radius, innerRadius]) {
      if (r) this.add("circle", { class: "query", cx: x, cy: y, r: r * this.scale });
    }
    for (const style of ["casing", "query"]) this.path(style, [`M${x - 6} ${y}h12m-6-6v12`]);
  }

  /**
   * @param {string} style
   * @param {string} words
   * @param {number} x
   * @param {number} y
   */
  text(style, words, x, y) {
    const node = /** @type {SVGTextElement} */ (this.add("text", { class: style, x, y }));
    node.textContent = words;
    return node;
  }

  /**
   * Names an item, if there is room beside it.
   * @param {string} words
   * @param {Box} item
   */
  label(words, item) {
    const [left, top, right] = this.pixels(item);
    const baseline = Math.min(Math.max(top - 5, 14), this.size - 4);
    const node = this.text("label", words, 0, baseline);
    const width = node.getComputedTextLength();
    const beside = left === right ? left + 6 : left;
    const x = Math.max(2, beside + width < this.size ? beside : left - 6 - width);
    const room = [x, baseline - 12, x + width, baseline + 2];
    const covered = this.labelled.some(
      (other) => other[0] < room[2] && room[0] < other[2] && other[1] < room[3] && room[1] < other[3]);
    if (covered) return node.remove();
    node.setAttribute("x", String(x));
    this.labelled.push(room);
  }
}
