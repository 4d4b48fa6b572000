/** @import { ErrorCode } from "../ninecell.js" */

export class NinecellError extends Error {
  name = "NinecellError";

  /**
   * @param {ErrorCode} code
   * @param {string} cause
   * @param {number} [row]
   */
  constructor(code, cause, row) {
    super(row === undefined ? cause : `row ${row}: ${cause}`);
    this.code = code;
    this.row = row;
  }
}

/** @type {(cause: string, row?: number) => never} */
export function refuse(cause, row) {
  throw new NinecellError("invalidArgument", cause, row);
}

/** @type {(name: string, wanted: string, given: unknown, row?: number) => never} */
export function refuseValue(name, wanted, given, row) {
  refuse(`${name} must be ${wanted}, not ${describe(given)}`, row);
}

/** @param {any} value */
function describe(value) {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value === "bigint") return `${value}n`;
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return String(value);
  if (typeof value.length === "number") return `an array of ${value.length}`;
  return `an object with {${Object.keys(value).slice(0, 6).join(", ")}}`;
}
