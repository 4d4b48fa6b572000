// Usage: node embed-module.mjs PAGE MODULE OUTPUT
// Replaces {{module}} in a page with a WebAssembly module in base64.

import { readFileSync, writeFileSync } from "node:fs";

const [page, wasm, output] = process.argv.slice(2);
writeFileSync(output, readFileSync(page, "utf8").replace("{{module}}", readFileSync(wasm, "base64")));
