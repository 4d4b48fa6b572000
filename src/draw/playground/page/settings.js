// All that the reader has chosen, and how it is written in the address.

/* global SCENES, SHAPES, STRUCTURES, WORLD */
/* exported MOST_EDITS, fieldsOf, settingsFrom, within */
"use strict";

const MOST_EDITS = 500;

/** Of each number: the least, the greatest, and that at first. */
const RANGES = {
  count: [0, 50_000, 5000],
  cell: [5, 250, 40],
  leaf: [1, 256, 24],
  x: [0, WORLD, 470],
  y: [0, WORLD, 480],
  dx: [-WORLD, WORLD, 110],
  dy: [-WORLD, WORLD, 70],
  k: [1, 500, 40],
};

/**
 * @typedef {Record<keyof typeof RANGES, number> & {
 *   structure: string, scene: string, shape: string, edits: Edit[], pausedAt: ?number,
 * }} Settings `pausedAt` is in milliseconds.
 */

/** @type {(name: keyof typeof RANGES, value: number) => number} */
const within = (name, value) => Math.round(Math.min(Math.max(value, RANGES[name][0]), RANGES[name][1]));

/** @type {(text: ?string) => number | undefined} */
const wholeFrom = (text) => (/^-?\d{1,12}$/.test(text ?? "") ? Number(text) : undefined);

/** @type {(text: string) => Edit[]} */
function editsFrom(text) {
  return [...text.matchAll(/(add|move|remove)-(\d{1,6})-(\d{1,4})-(\d{1,4})/g)].slice(0, MOST_EDITS).map((match) => ({
    action: /** @type {Edit["action"]} */ (match[1]),
    item: Number(match[2]),
    at: [within("x", Number(match[3])), within("y", Number(match[4]))],
  }));
}

/**
 * What is missing or makes no sense gets its default.
 * @param {URLSearchParams} address
 * @returns {Settings}
 */
function settingsFrom(address) {
  /** @type {(name: string, choices: string[]) => string} */
  const choice = (name, choices) => choices.find((one) => one === address.get(name)) ?? choices[0];
  const number = (/** @type {keyof typeof RANGES} */ name) => within(name, wholeFrom(address.get(name)) ?? RANGES[name][2]);
  return {
    structure: choice("structure", STRUCTURES), scene: choice("scene", Object.keys(SCENES)),
    count: number("count"), cell: number("cell"), leaf: number("leaf"),
    shape: choice("shape", Object.keys(SHAPES)),
    x: number("x"), y: number("y"), dx: number("dx"), dy: number("dy"), k: number("k"),
    edits: editsFrom(address.get("edits") ?? ""),
    pausedAt: wholeFrom(address.get("pausedAt")) ?? null,
  };
}

/** @type {(settings: Settings) => Record<string, string | number>} */
function fieldsOf({ edits, pausedAt, ...plain }) {
  return {
    ...plain,
    ...(pausedAt === null ? {} : { pausedAt }),
    ...(edits.length === 0 ? {} : { edits: edits.map(({ action, item, at }) => [action, item, ...at].join("-")).join(".") }),
  };
}
