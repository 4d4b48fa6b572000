// Only the main build has these.

/** @import * as Api from "../ninecell.js" */
/** @import { Call } from "./call.js" */

import { flatten, writeReals, writeWords } from "./arrays.js";
import { NinecellError, refuse } from "./errors.js";
import { Handle } from "./handle.js";
import { borrowIndex } from "./index.js";
import { NEAREST, PAIRING, QUERY, elsewhere, fields, takeOptions } from "./options.js";
import { readPairs, readRows, readRowsOfHits } from "./results.js";
import { takePoints, takeRows, writePoints } from "./shapes.js";
import { limit, list, object, real, whole } from "./values.js";

const PAIRING_OR_JOINING = fields({ other: elsewhere }, PAIRING);

/** @param {unknown} index */
function begin(index) {
  const call = Handle.of(index, "Index", "the index").read();
  if (!call.c.ninecell_analysis_create) {
    throw new NinecellError("unsupported", 'analysis needs an index from "ninecell", not from "ninecell/float2"');
  }
  return { call, c: call.c, analysis: call.kept(call.c.ninecell_analysis_create, call.c.ninecell_analysis_destroy) };
}

/** @type {(call: Call, analysis: number) => Float64Array} */
function readDistances(call, analysis) {
  const { c, heap, inFloats } = call;
  const at = (inFloats ? c.ninecell_analysis_distances_f : c.ninecell_analysis_distances)(analysis, call.out);
  const first = at / (inFloats ? 4 : 8);
  return new Float64Array((inFloats ? heap.f32 : heap.f64).subarray(first, first + call.word(call.out)));
}

/** @type {typeof Api.measurePairs} */
export function measurePairs(index, radius, options) {
  const { call, c, analysis } = begin(index);
  const rest = [real(radius, "radius"), takeOptions(call, options, PAIRING_OR_JOINING), call.results, analysis];
  if (options?.other === undefined) c.ninecell_measure_pairs(call.status, call.subject, ...rest);
  else c.ninecell_measure_join(call.status, call.subject, borrowIndex(call, options.other), ...rest);
  return { pairs: readPairs(call), distances: readDistances(call, analysis) };
}

/** @type {typeof Api.measureNeighbors} */
export function measureNeighbors(index, radius, options) {
  const { call, c, analysis } = begin(index);
  c.ninecell_measure_neighbors(
    call.status, call.subject, real(radius, "radius"), takeOptions(call, options, PAIRING), call.results, analysis);
  return Object.assign(readRows(call), { distances: readDistances(call, analysis) });
}

/** @type {typeof Api.measureAround} */
export function measureAround(index, centers, radius, options) {
  const { call, c, analysis } = begin(index);
  c.ninecell_measure_around(call.status, call.subject, takePoints(call, centers, "the centers"),
    real(radius, "radius"), takeOptions(call, options, QUERY), call.results, analysis);
  return Object.assign(readRows(call), { distances: readDistances(call, analysis) });
}

/** @type {typeof Api.nearestNeighbors} */
export function nearestNeighbors(index, k, options) {
  const { call, c } = begin(index);
  c.ninecell_nearest_neighbors(
    call.status, call.subject, limit(k, "k"), takeOptions(call, options, NEAREST), call.results);
  return readRowsOfHits(call);
}

/** @type {typeof Api.findClusters} */
export function findClusters(index, radius, minPoints, options) {
  const { call, c, analysis } = begin(index);
  c.ninecell_clusters(call.status, call.subject, real(radius, "radius"), limit(minPoints, "minPoints"),
    takeOptions(call, options, PAIRING), analysis);
  call.check();
  const members = c.ninecell_analysis_clusters(analysis, call.out);
  const ids = new Uint32Array(call.word(call.out)).map((_, i) => call.word(members + 8 * i));
  return { ids, clusters: new Int32Array(ids.length).map((_, i) => call.word(members + 8 * i + 4)) };
}

/** @type {typeof Api.pairHistogram} */
export function pairHistogram(index, edges, options) {
  const { call, c, analysis } = begin(index);
  const bins = list(edges, "the edges").length - 1;
  if (bins < 1) refuse("a histogram needs at least two edges");
  const counts = call.take(8 * bins);
  const other = options?.other === undefined ? 0 : borrowIndex(call, options.other);
  c.ninecell_histogram(call.status, call.subject, other, writeReals(call, edges, "the edges"), bins,
    takeOptions(call, options, PAIRING_OR_JOINING), analysis, counts);
  call.check();
  return new Float64Array(bins).map((_, i) => call.long(counts + 8 * i));
}

/** @type {typeof Api.pointsInPolygons} */
export function pointsInPolygons(index, polygons, options) {
  const { call, c } = begin(index);
  if (call.dimensions !== 2) throw new NinecellError("unsupported", "polygons need an index in 2D");
  /** @type {number[]} */
  const coordinates = [];
  /** @type {number[]} */
  const outlineEnds = [];
  const polygonEnds = takeRows(call, polygons, "the polygons", 4, (_, at, polygon) => {
    const { vertices, ends = [] } = object(polygon, "a polygon");
    const flat = typeof list(vertices, "vertices")[0] === "object" ? flatten(vertices, 2, "vertices", 1) : vertices;
    const count = flat.length / 2;
    const lastOfEach = list(ends, "ends").length > 0 ? Array.from(ends) : [count];
    if (!Number.isInteger(count)) refuse(`vertices must hold 2 numbers for each row, but holds ${flat.length}`);
    if (lastOfEach.at(-1) !== count) refuse("the last of ends must be the number of vertices");
    for (const end of lastOfEach) outlineEnds.push(coordinates.length / 2 + whole(end, "each of ends"));
    for (let i = 0; i < flat.length; i++) coordinates.push(real(flat[i], "each of vertices"));
    call.setWord(at, outlineEnds.length);
  });
  const outlines = call.words(
    0, 0, 0, 0, writeWords(call, outlineEnds, "ends", whole), outlineEnds.length, polygonEnds, polygons.length);
  writePoints(call, outlines, coordinates, "vertices");
  c.ninecell_points_in_polygons(call.status, call.subject, outlines, takeOptions(call, options, QUERY), call.results);
  return readRows(call);
}
