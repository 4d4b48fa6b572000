// Serves the folder that it is run in, where the package is installed, to each browser.

import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { it } from "node:test";

import { BROWSERS, Browser } from "./browser.mjs";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".mjs": "text/javascript" };

for (const name of BROWSERS) it(`the main job and the golden hash, in ${name}`, async () => {
  const server = http.createServer(({ url }, response) => {
    const file = path.join(".", path.normalize(url));
    response.writeHead(fs.existsSync(file) ? 200 : 404, { "Content-Type": TYPES[path.extname(file)] ?? "text/plain" });
    response.end(fs.existsSync(file) ? fs.readFileSync(file) : "");
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const browser = await Browser.start(name);
  try {
    await browser.visit(`http://127.0.0.1:${server.address().port}/programs/airports.html`, async (page) => {
      await page.waitForSelector("output:not(:empty)");
      assert.equal(await page.$eval("output", (output) => output.textContent), process.env.AIRPORTS);
      const hashes = await page.evaluate(async () => {
        const [main, small, { goldenHash }] =
          await Promise.all([import("ninecell"), import("ninecell/float2"), import("/tests/golden_hash.mjs")]);
        return [goldenHash(main.Index, main.Index, "grid"), goldenHash(main.Index, small.Index, "tree")];
      });
      assert.deepEqual(hashes, [process.env.GOLDEN_HASH, process.env.GOLDEN_HASH]);
    });
  } finally {
    await browser.stop();
    server.close();
  }
});
