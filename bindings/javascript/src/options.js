// Objects of settings, as the C structs that start with `struct_size`.

/** @import { Call } from "./call.js" */
/** @import { Check } from "./values.js" */
/** @typedef {(call: Call, struct: number, value: any, name: string) => void} Field */
/** @typedef {Map<string, Field>} Fields */

import { refuse } from "./errors.js";
import { writeBox, writeVec } from "./shapes.js";
import { bits, callable, flag, limit, object, oneOf, real, whole } from "./values.js";

/** @type {(offset: number, check: Check) => Field} */
const word = (offset, check) => (call, at, value, name) => call.setWord(at + offset, check(value, name));
/** @type {(offset: number) => Field} */
const byte = (offset) => (call, at, value, name) => call.setByte(at + offset, flag(value, name));
/** @type {(offset: number) => Field} */
const double = (offset) => (call, at, value, name) => call.setDouble(at + offset, real(value, name));
/** @type {Field} For what the caller reads itself. */
export const elsewhere = () => {};
/** @type {(own: Record<string, Field>, inherited?: Fields) => Fields} */
export const fields = (own, inherited) => new Map([...(inherited ?? []), ...Object.entries(own)]);

/** @type {Field} */
function itemFilter(call, at, filter, name) {
  callable(filter, name);
  call.callbacks[0] = (id) => (filter(id) ? 1 : 0);
  call.setWord(at + 64, call.c.ninecell_js_item_filter());
}

/** @type {Field} */
function pairFilter(call, at, filter, name) {
  callable(filter, name);
  call.callbacks[0] = (a, b) => (filter(a, b) ? 1 : 0);
  call.setWord(at + 68, call.c.ninecell_js_pair_filter());
}

export const FILTERS = fields({
  mask: word(4, bits), all: word(40, bits), none: word(44, bits), ignore: word(56, whole), filter: itemFilter,
});
const REUSING = fields({ reuse: (call, _at, earlier, name) => void (call.reuse = object(earlier, name)) }, FILTERS);
export const QUERY = fields({ sorted: byte(24) }, REUSING);
export const NEAREST = fields({ maxDistance: double(16) }, REUSING);
export const SWEEPING = fields({ skipStartingOverlaps: byte(60) }, REUSING);
export const PAIRING = fields({
  otherMask: word(8, bits), otherAll: word(48, bits), otherNone: word(52, bits), rowsById: byte(25), filter: pairFilter,
}, QUERY);
export const INTEREST = fields({ removed: elsewhere, filter: pairFilter });

const CONFIG = fields({
  dimensions: elsewhere,
  precision: elsewhere,
  structure: elsewhere,
  bounds: (call, at, box) => writeBox(call, at + 8, box),
  cellSize: double(56),
  radius: double(64),
  period: (call, at, period, name) => writeVec(call, at + 72, period, name),
  geographic: byte(96),
  merge: byte(97),
  treeBuild: word(100, oneOf(["adaptive", "complete", "onePerLeaf"])),
  leafCapacity: word(104, limit),
  maxDepth: word(108, whole),
  minNodeSize: double(112),
  maxNodeSize: double(120),
  looseness: double(128),
  crowdThreshold: word(136, limit),
  idLimit: word(140, whole),
});

const VIEW = fields({
  radius: double(8), leaveRadius: double(16), mask: word(24, bits), maxVisible: word(28, limit),
  all: word(32, bits), none: word(36, bits), swapMargin: double(40),
});

/** @type {(name: string, known: Iterable<string>) => never} A slip must not quietly change an answer. */
export function refuseUnknown(name, known) {
  refuse(`there is no option ${JSON.stringify(name)} here, only ${[...known].join(", ")}`);
}

/** @type {(call: Call, given: unknown, known: Fields, bytes: number, init: Function) => number} */
function takeStruct(call, given, known, bytes, init) {
  const settings = object(given, "the options");
  const at = call.take(bytes);
  init(at, bytes);
  for (const name in settings) {
    const write = known.get(name) ?? refuseUnknown(name, known.keys());
    if (settings[name] !== undefined) write(call, at, settings[name], name);
  }
  return at;
}

/** @type {(call: Call, options: unknown, known: Fields) => number} */
export const takeOptions = (call, options, known) =>
  options === undefined ? 0 : takeStruct(call, options, known, 72, call.c.ninecell_options_init);

/** @type {(call: Call, config: unknown) => number} */
export const takeConfig = (call, config) => takeStruct(call, config, CONFIG, 160, call.c.ninecell_config_init);

/** @type {(call: Call, view: unknown) => number} */
export function takeView(call, view) {
  real(object(view, "the view").radius, "radius");
  return takeStruct(call, view, VIEW, 48, call.c.ninecell_view_init);
}
