import { readFile } from "node:fs/promises";

import { Heap } from "../heap.js";
import { AnyIndex } from "../index.js";

export { Contacts } from "../contacts.js";
export { NinecellError } from "../errors.js";
export { Interest } from "../interest.js";

const heap = await Heap.instantiate(await readFile(new URL("../../float2.wasm", import.meta.url)));

export class Index extends AnyIndex {
  static _build = { heap, precision: "float" };
}
