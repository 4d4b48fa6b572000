import assert from "node:assert/strict";
import { it } from "node:test";

import * as main from "ninecell";
import * as small from "ninecell/float2";

import { goldenHash } from "./golden_hash.mjs";
import { STRUCTURES } from "./scan.mjs";

for (const structure of STRUCTURES) it(`a ${structure} gives the answers of C++, bit for bit`, () => {
  for (const { Index } of [main, small]) assert.equal(goldenHash(main.Index, Index, structure), process.env.GOLDEN_HASH);
});
