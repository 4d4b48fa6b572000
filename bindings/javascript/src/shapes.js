// Writes shapes as the structs of ninecell/c/shapes.h, where a point is always three doubles.

/** @import { Call } from "./call.js" */
/** @typedef {(call: Call, at: number, shape: any) => void} Writer */

import { writeCoordinates, writeWords } from "./arrays.js";
import { NinecellError, refuse, refuseValue } from "./errors.js";
import { flag, list, object, real, whole } from "./values.js";

export const VEC = 24;
export const BOX = 2 * VEC;
export const SWEEP = BOX + 8 + VEC + 8;

/** @type {(call: Call, at: number, point: any, name: string) => void} */
export function writeVec(call, at, point, name) {
  const isArray = point?.length !== undefined;
  const x = isArray ? point[0] : point?.x;
  const y = isArray ? point[1] : point?.y;
  const z = call.dimensions === 2 ? 0 : isArray ? point[2] : point?.z;
  if (typeof x !== "number" || typeof y !== "number" || typeof z !== "number" ||
      (isArray && point.length !== call.dimensions)) {
    refuseValue(name, `a point of ${call.dimensions} numbers`, point);
  }
  call.setDouble(at, x);
  call.setDouble(at + 8, y);
  call.setDouble(at + 16, z);
}

/** @type {(call: Call, at: number) => number[]} */
export const readVec = (call, at) => Array.from(call.heap.f64.subarray(at >> 3, (at >> 3) + call.dimensions));

/** @type {(call: Call, at: number) => {min: number[], max: number[]}} */
export const readBox = (call, at) => ({ min: readVec(call, at), max: readVec(call, at + VEC) });

/** @type {(call: Call, at: number, values: unknown, count: number, name: string) => void} */
function writeDoubles(call, at, values, count, name) {
  const numbers = list(values, name);
  if (numbers.length !== count) refuseValue(name, `${count} numbers`, values);
  for (let i = 0; i < count; i++) call.setDouble(at + 8 * i, real(numbers[i], `each of ${name}`));
}

/** @type {Writer} */
export function writeBox(call, at, box) {
  writeVec(call, at, box?.min, "min");
  writeVec(call, at + VEC, box.max, "max");
}

/** @type {Writer} */
export function writeSphere(call, at, sphere) {
  writeVec(call, at, sphere.center, "center");
  call.setDouble(at + VEC, real(sphere.radius, "radius"));
}

/** @type {Writer} */
function writeCone(call, at, cone) {
  writeVec(call, at, cone.apex, "apex");
  writeVec(call, at + VEC, cone.direction, "direction");
  call.setDouble(at + 2 * VEC, real(cone.halfAngleDegrees, "halfAngleDegrees"));
  call.setDouble(at + 2 * VEC + 8, real(cone.range, "range"));
}

/** @type {Writer} */
function writeFrustum(call, at, { planes, matrix, zeroToOne = false }) {
  if (matrix !== undefined) {
    const elements = call.take(16 * 8);
    writeDoubles(call, elements, matrix, 16, "matrix");
    call.c.ninecell_frustum_from_matrix(call.status, elements, flag(zeroToOne, "zeroToOne"), at);
    return call.check();
  }
  if (list(planes, "planes").length > 6) refuseValue("planes", "at most 6", planes);
  call.heap.u8.fill(0, at, at + FRUSTUM.bytes);
  for (let i = 0; i < planes.length; i++) {
    writeVec(call, at + i * (VEC + 8), planes[i]?.normal, "normal");
    call.setDouble(at + i * (VEC + 8) + VEC, real(planes[i].offset, "offset"));
  }
}

/** @type {Writer} */
function writeCapsule(call, at, capsule) {
  writeVec(call, at, capsule.a, "a");
  writeVec(call, at + VEC, capsule.b, "b");
  call.setDouble(at + 2 * VEC, real(capsule.radius, "radius"));
}

/** @type {Writer} */
function writeOrientedBox(call, at, box) {
  writeVec(call, at, box.center, "center");
  writeVec(call, at + VEC, box.halfExtents, "halfExtents");
  if (call.dimensions === 2) call.setDouble(at + 2 * VEC, real(box.rotation, "rotation"));
  else writeDoubles(call, at + 2 * VEC + 8, box.rotation, 4, "rotation");
}

/** @type {Writer} */
function writeRing(call, at, ring) {
  writeVec(call, at, ring.center, "center");
  call.setDouble(at + VEC, real(ring.inner, "inner"));
  call.setDouble(at + VEC + 8, real(ring.outer, "outer"));
}

/** @type {Writer} */
function writePolygon(call, at, { vertices, ends = [] }) {
  if (call.dimensions !== 2) throw new NinecellError("unsupported", "polygons need an index in 2D");
  writePoints(call, at, vertices, "vertices");
  call.setWord(at + 16, writeWords(call, ends, "ends", whole));
  call.setWord(at + 20, ends.length);
}

/**
 * Writes a `ninecell_points`, and returns their number. Of boxes, it has the least corners.
 * @type {(call: Call, at: number, coordinates: unknown, name: string, corners?: number) => number}
 */
export function writePoints(call, at, coordinates, name, corners = 1) {
  const { address, count, stride } = writeCoordinates(call, coordinates, name, corners);
  call.heap.u32.set([call.format, address, count, stride], at >> 2);
  return count;
}

/** @type {(call: Call, coordinates: unknown, name: string) => number} */
export function takePoints(call, coordinates, name) {
  const at = call.take(16);
  writePoints(call, at, coordinates, name);
  return at;
}

const BOX_REGION = { code: 1, bytes: BOX, write: writeBox };
const SPHERE = { code: 2, bytes: VEC + 8, write: writeSphere };
const CONE = { code: 3, bytes: 2 * VEC + 16, write: writeCone };
const FRUSTUM = { code: 4, bytes: 6 * (VEC + 8), write: writeFrustum };
const CAPSULE = { code: 5, bytes: 2 * VEC + 8, write: writeCapsule };
const ORIENTED_BOX = { code: 6, bytes: 2 * VEC + 40, write: writeOrientedBox };
const RING = { code: 7, bytes: VEC + 16, write: writeRing };
const POLYGON = { code: 8, bytes: 24, write: writePolygon };

/** @param {unknown} given */
function kindOf(given) {
  const region = object(given, "a region");
  if (region.radius !== undefined) return region.a === undefined ? SPHERE : CAPSULE;
  if (region.min !== undefined) return BOX_REGION;
  if (region.apex !== undefined) return CONE;
  if (region.halfExtents !== undefined) return ORIENTED_BOX;
  if (region.outer !== undefined) return RING;
  if (region.vertices !== undefined) return POLYGON;
  if (region.planes !== undefined || region.matrix !== undefined) return FRUSTUM;
  return refuseValue("a region", "a shape such as {center, radius} or {min, max}", region);
}

/** @type {(call: Call, region: unknown) => number} */
export function takeRegion(call, region) {
  const { code, bytes, write } = kindOf(region);
  const at = call.take(8 + bytes);
  call.setWord(at, code);
  call.setWord(at + 4, at + 8);
  write(call, at + 8, region);
  return at;
}

/** @type {(call: Call, rows: unknown, name: string, bytes: number, write: Writer) => number} */
export function takeRows(call, rows, name, bytes, write) {
  const all = list(rows, name);
  const first = call.take(all.length * bytes);
  let row = 0;
  try {
    for (; row < all.length; row++) write(call, first + row * bytes, all[row]);
  } catch (error) {
    throw error instanceof NinecellError ? new NinecellError(error.code, error.message, row) : error;
  }
  return first;
}

/** @type {(call: Call, regions: any) => number} */
export function takeRegions(call, regions) {
  const kind = list(regions, "regions").length === 0 ? BOX_REGION : kindOf(regions[0]);
  return call.words(kind.code, takeRows(call, regions, "regions", kind.bytes, (_, at, region) => {
    if (kindOf(region) !== kind) refuse("the regions of a batch must be of one kind");
    kind.write(call, at, region);
  }));
}

/** @type {(call: Call, at: number, shape: any, name: string) => void} As a box and a radius. */
export function writeRoundBox(call, at, shape, name) {
  const isSphere = shape?.center !== undefined;
  if (shape?.min !== undefined) {
    writeBox(call, at, shape);
  } else {
    writeVec(call, at, isSphere ? shape.center : shape, isSphere ? "center" : name);
    writeVec(call, at + VEC, isSphere ? shape.center : shape, name);
  }
  call.setDouble(at + BOX, isSphere ? real(shape.radius, "radius") : 0);
}

/** @type {Writer} */
export function writeSweep(call, at, sweep) {
  const { from, direction, maxT = Infinity } = object(sweep, "a sweep");
  writeRoundBox(call, at, from, "from");
  writeVec(call, at + BOX + 8, direction, "direction");
  call.setDouble(at + BOX + 8 + VEC, real(maxT, "maxT"));
}

/** @type {(call: Call, shape: unknown, bytes: number, write: Writer) => number} */
export function take(call, shape, bytes, write) {
  const at = call.take(bytes);
  write(call, at, shape);
  return at;
}

/** @type {(call: Call, point: unknown, name: string) => number} */
export function takeVec(call, point, name) {
  const at = call.take(VEC);
  writeVec(call, at, point, name);
  return at;
}
