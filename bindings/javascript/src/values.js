// WebAssembly would turn "5" into 5, null into 0 and 1.5 into 1. These refuse them instead.

import { refuseValue } from "./errors.js";

/** @typedef {(value: any, name: string, row?: number) => number} Check */

/** @type {Check} */
export const real = (value, name, row) =>
  typeof value === "number" ? value : refuseValue(name, "a number", value, row);

/** @type {Check} */
export const whole = (value, name, row) =>
  typeof value === "number" && value >>> 0 === value
    ? value : refuseValue(name, "a whole number from 0 to 2 ** 32 - 1", value, row);

/** @type {Check} A count that may be more than there can be. */
export const limit = (value, name) => (real(value, name) >= 2 ** 32 ? 2 ** 32 - 1 : whole(value, name));

/** @type {Check} It may be negative, as `~1` and `1 << 31` are. */
export const bits = (value, name, row) =>
  typeof value === "number" && (value >>> 0 === value || (value | 0) === value)
    ? value >>> 0 : refuseValue(name, "a mask of 32 bits", value, row);

/** @type {Check} */
export const flag = (value, name) =>
  typeof value === "boolean" ? Number(value) : refuseValue(name, "true or false", value);

/** @type {(names: readonly string[]) => Check} Gives the position of the name. */
export const oneOf = (names) => (value, name) =>
  names.includes(value) ? names.indexOf(value) : refuseValue(name, `one of ${names.join(", ")}`, value);

/** @type {(value: unknown, name: string) => any} */
export const object = (value, name) =>
  typeof value === "object" && value !== null ? value : refuseValue(name, "an object", value);

/** @type {(value: any, name: string) => ArrayLike<any>} */
export const list = (value, name) =>
  typeof value === "object" && Number.isInteger(value?.length) ? value : refuseValue(name, "an array", value);

/** @type {<F>(value: F, name: string) => F} */
export const callable = (value, name) =>
  typeof value === "function" ? value : refuseValue(name, "a function", value);
