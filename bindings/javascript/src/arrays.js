// Copies users' arrays into the module's memory.

/** @import { Call } from "./call.js" */
/** @import { Check } from "./values.js" */

import { refuse, refuseValue } from "./errors.js";
import { list, real } from "./values.js";

/** @type {(call: Call, values: unknown, name: string, check: Check) => number} */
export function writeWords(call, values, name, check) {
  const words = list(values, name);
  const at = call.take(4 * words.length);
  if (words instanceof Uint32Array) {
    call.heap.u32.set(words, at >> 2);
  } else {
    const each = `each of ${name}`;
    for (let i = 0; i < words.length; i++) call.setWord(at + 4 * i, check(words[i], each, i));
  }
  return at;
}

/** @type {(call: Call, values: unknown, name: string, inFloats?: boolean, perRow?: number) => number} */
export function writeReals(call, values, name, inFloats = false, perRow = 1) {
  const reals = list(values, name);
  const checked = ArrayBuffer.isView(reals) ? Math.min(reals.length, 1) : reals.length;
  const each = `each of ${name}`;
  for (let i = 0; i < checked; i++) real(reals[i], each, Math.floor(i / perRow));
  const at = call.take((inFloats ? 4 : 8) * reals.length);
  if (inFloats) call.heap.f32.set(reals, at >> 2);
  else call.heap.f64.set(reals, at >> 3);
  return at;
}

/** @type {(points: ArrayLike<any>, dimensions: number, name: string, corners: number) => Float64Array} */
export function flatten(points, dimensions, name, corners) {
  const flat = new Float64Array(points.length * dimensions);
  for (let i = 0; i < points.length; i++) {
    const point = points[i];
    const isArray = point?.length !== undefined;
    for (let axis = 0; axis < dimensions; axis++) {
      const value = point?.[isArray ? axis : "xyz"[axis]];
      if (typeof value !== "number" || (isArray && point.length !== dimensions)) {
        refuseValue(`each of ${name}`, `a point of ${dimensions} numbers`, point, Math.floor(i / corners));
      }
      flat[i * dimensions + axis] = value;
    }
  }
  return flat;
}

/**
 * In the index's own precision. Each row has so many `corners`.
 * @param {Call} call
 * @param {unknown} coordinates
 * @param {string} name
 * @param {number} corners
 */
export function writeCoordinates(call, coordinates, name, corners) {
  let flat = list(coordinates, name);
  if (typeof flat[0] === "object") flat = flatten(flat, call.dimensions, name, corners);
  const perRow = corners * call.dimensions;
  if (flat.length % perRow !== 0) refuse(`${name} must hold ${perRow} numbers for each row, but holds ${flat.length}`);
  const address = writeReals(call, flat, name, call.inFloats, perRow);
  return { address, count: flat.length / perRow, stride: perRow * (call.inFloats ? 4 : 8) };
}
