// The arguments of updates, as the structs of ninecell/c/index.h.

/** @import { Call } from "./call.js" */
/** @import { Writer } from "./shapes.js" */

import { writeReals, writeWords } from "./arrays.js";
import { refuse } from "./errors.js";
import { refuseUnknown } from "./options.js";
import { BOX, writePoints, writeRoundBox } from "./shapes.js";
import { bits, flag, list, object, oneOf, whole } from "./values.js";

export const ITEM = 8 + BOX + 8;
export const CHANGE = 8 + ITEM;

const actionCode = oneOf(["insert", "move", "replace", "remove"]);

/** @type {(call: Call, coordinates: unknown, options: unknown) => {items: number, radii: number}} */
export function takeItems(call, coordinates, options = {}) {
  const { ids, masks, radii, boxes = false, ...unknown } = object(options, "the options");
  for (const name in unknown) refuseUnknown(name, ["ids", "masks", "radii", "boxes"]);
  const items = call.words(0, 0, 0, 0, 0, 0, 0);
  const count = writePoints(call, items, coordinates, "the coordinates", 1 + flag(boxes, "boxes"));
  for (const [name, values] of Object.entries({ ids, masks, radii })) {
    if (values !== undefined && list(values, name).length !== count) {
      refuse(`there are ${values.length} ${name} for ${count} items`);
    }
  }
  if (boxes) call.setWord(items + 16, call.word(items + 4) + call.word(items + 12) / 2);
  if (ids) call.setWord(items + 20, writeWords(call, ids, "ids", whole));
  if (masks) call.setWord(items + 24, writeWords(call, masks, "masks", bits));
  return { items, radii: radii ? writeReals(call, radii, "radii") : 0 };
}

/** @type {Writer} */
export function writeChange(call, at, change) {
  const { action, id, shape, mask = 1 } = object(change, "a change");
  call.heap.u8.fill(0, at, at + CHANGE);
  call.setWord(at, actionCode(action, "action"));
  call.setWord(at + 8, whole(id, "id"));
  call.setWord(at + 12, bits(mask, "mask"));
  if (action !== "remove") writeRoundBox(call, at + 16, shape, "shape");
}
