import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { after, before, describe, it } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";

import {
  BROWSERS, Browser, PHONE, addressWith, boxOf, countOf, press, slide, smallControls, textOf, textsOf,
} from "./browser.mjs";

const PAGE = pathToFileURL(process.env.PLAYGROUND ?? "build/playground.html").href;
const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const STRUCTURES = ["grid", "hash", "tree", "hybrid"];

const nextFrames = (page) => page.evaluate(async () => {
  for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
});
const optionsOf = (page, id) => page.$$eval(`#${id} option`, (all) => all.map((option) => option.value));

async function choose(page, id, value) {
  await page.select(`#${id}`, value);
  await nextFrames(page);
}

async function liveCount(page, name) {
  await nextFrames(page);
  return countOf(page, `#live-${name}`);
}

/** The pixel of a place in the world. */
async function pixelOf(page, x, y) {
  const map = await boxOf(page, "#map");
  return [map.left + (x * map.width) / 1000, map.bottom - (y * map.height) / 1000].map(Math.round);
}

/** Waits until the address has each number, to within a pixel or two. */
const expectNear = (page, fields) => page.waitForFunction((wanted) => {
  const address = new URLSearchParams(location.hash.slice(1));
  return Object.entries(wanted).every(([name, value]) => Math.abs(address.get(name) - value) <= 6);
}, { timeout: 20_000 }, fields);

for (const name of BROWSERS) describe(`the playground in ${name}`, () => {
  let browser;
  before(async () => (browser = await Browser.start(name)));
  after(() => browser.stop());

  const open = (address, use, viewport) => browser.visit(`${PAGE}#${address}`, async (page) => {
    await page.waitForFunction(() => document.getElementById("scan-time").textContent !== "");
    await use(page);
    assert.equal(await textOf(page, "#problem"), "");
  }, viewport);

  it("the movers move until it is paused", () => open("count=20000", async (page) => {
    const picture = () => page.$eval("#crowd", (canvas) => canvas.toDataURL());
    const first = await picture();
    await page.waitForFunction(() => document.getElementById("verdict").textContent.includes("frames a second"));
    assert.notEqual(await picture(), first);
    assert.equal(await liveCount(page, "items"), 20_000);
    await page.click("#pause");
    await addressWith(page, "pausedAt");
    await nextFrames(page);
    const paused = await picture();
    await nextFrames(page);
    assert.equal(await picture(), paused);

    await page.reload();
    await page.waitForFunction(() => document.getElementById("scan-time").textContent !== "");
    assert.equal(await picture(), paused);
  }));

  it("a circle finds what a plain loop finds, in every scene", () => open("pausedAt=4321&dx=120&dy=160", async (page) => {
    for (const scene of await optionsOf(page, "scene")) {
      await choose(page, "scene", scene);
      const expected = await page.evaluate(`(() => {
        const movers = new Movers("${scene}", 5000);
        movers.advanceTo(4.321);
        const gap = (i, at) => Math.max(movers.boxes[i] - at, 0, at - movers.boxes[i + 2]);
        return movers.boxes.filter((_, i) => i % 4 === 0 && Math.hypot(gap(i, 470), gap(i + 1, 480)) <= 200).length;
      })()`);
      assert.ok(expected > 0);
      for (const structure of STRUCTURES) {
        await choose(page, "structure", structure);
        assert.equal(await liveCount(page, "hits"), expected, `${scene} in a ${structure}`);
        assert.ok(await liveCount(page, "candidates") > expected && await liveCount(page, "visited") > 0);
      }
      await page.waitForFunction((hits) => document.getElementById("scan-time").title.includes(` ${hits} `), {}, expected);
    }
  }));

  it("its C++ compiles, and gives the hits that it shows", () => open("scene=boxes&count=2000&pausedAt=0&dx=300&dy=-150", async (page) => {
    const boxes = await page.evaluate("((movers) => (movers.advanceTo(0), [...movers.boxes]))(new Movers('boxes', 2000))");
    const [blocks, shown] = [[], []];
    for (const shape of await optionsOf(page, "shape")) {
      await choose(page, "shape", shape);
      for (const structure of STRUCTURES) {
        await choose(page, "structure", structure);
        blocks.push(`{\n${await textOf(page, "#code")}\nstd::printf("%zu ", hits.size());\n}`);
        shown.push(await liveCount(page, "hits"));
      }
    }
    assert.ok(shown.length === 40 && shown.every((hits) => hits > 0));
    const source = browser.file("shown.cpp", `#include <cstdio>
      #include <vector>
      #include <ninecell/ninecell.h>
      using namespace ninecell;
      const double sides[] = {${boxes}};
      int main() {
        std::vector<Box2d> items;
        for (const double* s = sides; s != std::end(sides); s += 4) items.push_back({{s[0], s[1]}, {s[2], s[3]}});
        ${blocks.join("\n")}
      }`);
    const program = path.join(browser.folder, "shown");
    execFileSync("g++", ["-std=c++20", "-I", `${ROOT}/include`, source, `${ROOT}/build/src/libninecell.a`, "-o", program]);
    assert.deepEqual(execFileSync(program, { encoding: "utf8" }).trim().split(" ").map(Number), shown);
  }));

  it("smaller cells mean more cells and fewer candidates", () => open("pausedAt=0&cell=100", async (page) => {
    const counts = async () => [await liveCount(page, "visited"), await liveCount(page, "candidates"), await liveCount(page, "hits")];
    const coarse = await counts();
    await slide(page, "#cell", 10);
    const fine = await counts();
    assert.ok(fine[0] > coarse[0] && fine[1] < coarse[1] && fine[2] === coarse[2], `${coarse} then ${fine}`);
  }));

  it("the mouse drags and resizes the query", () => open("pausedAt=0&x=500&y=500&dx=100&dy=0", async (page) => {
    const drag = async (from, to) => {
      await page.mouse.move(...await pixelOf(page, ...from));
      await page.mouse.down();
      await page.mouse.move(...await pixelOf(page, ...to), { steps: 3 });
      await page.mouse.up();
    };
    await drag([600, 500], [700, 550]);
    await expectNear(page, { x: 500, y: 500, dx: 200, dy: 50 });
    await drag([450, 500], [250, 300]);
    await expectNear(page, { x: 300, y: 300, dx: 200, dy: 50 });
  }));

  it("a finger drags the query, and adds, moves and removes items", () => open("count=0&x=500&y=500&dx=150&dy=0", async (page) => {
    const drag = async (from, to) => {
      const finger = await page.touchscreen.touchStart(...await pixelOf(page, ...from));
      await finger.move(...await pixelOf(page, ...to));
      // Lifted at speed, it would be a fling, and the next tap would only stop that.
      await setTimeout(300);
      await finger.end();
    };
    const tap = async (x, y) => page.touchscreen.tap(...await pixelOf(page, x, y));
    await drag([500, 500], [200, 800]);
    await expectNear(page, { x: 200, y: 800 });
    await page.tap("[value=add]");
    await tap(210, 790);
    await tap(800, 200);
    assert.deepEqual([await liveCount(page, "items"), await liveCount(page, "hits")], [2, 1]);
    await page.tap("[value=move]");
    await drag([800, 200], [120, 820]);
    assert.equal(await liveCount(page, "hits"), 2);
    await page.tap("[value=remove]");
    await tap(210, 790);
    assert.deepEqual([await liveCount(page, "items"), await liveCount(page, "hits")], [1, 1]);

    await addressWith(page, "remove");
    await page.reload();
    await page.waitForFunction(() => document.getElementById("live-hits").textContent === "1");
    assert.deepEqual(await smallControls(page), []);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  }, PHONE));

  it("the keys do the same", () => open("count=0&x=500&y=500&dx=30&dy=0", async (page) => {
    const nextTool = async () => {
      await page.focus("#tools :checked");
      await press(page, "ArrowRight");
      await page.focus("#map");
    };
    await press(page, "Tab");
    await press(page, "ArrowUp", 5);
    await page.keyboard.down("Shift");
    await press(page, "ArrowRight");
    await page.keyboard.up("Shift");
    await press(page, " ");
    await addressWith(page, "x=500&y=550&dx=40&dy=0&k=40&pausedAt");
    await nextTool();
    await press(page, "Enter");
    assert.deepEqual([await liveCount(page, "items"), await liveCount(page, "hits")], [1, 0]);
    await nextTool();
    for (const key of ["Enter", "ArrowUp", "ArrowUp", "Enter"]) await press(page, key);
    assert.equal(await liveCount(page, "hits"), 1);
    await nextTool();
    await press(page, "Enter");
    assert.equal(await liveCount(page, "items"), 0);
  }));

  it("steps through any query, and a reload keeps the step", () => open("scene=boxes&count=1000&structure=tree", async (page) => {
    for (const shape of await optionsOf(page, "shape")) {
      await choose(page, "shape", shape);
      await page.click("#explain");
      assert.match(await textOf(page, "[aria-selected=true]"), /^Quadtree/);
      assert.equal(await textOf(page, "#phases [aria-current=true]"), "Narrow");
      await press(page, "End");
      const hits = (await textsOf(page, "#answer li")).length;
      assert.ok(await page.$("#stage .query"));
      await press(page, "Escape");
      assert.equal(await liveCount(page, "hits"), hits, shape);
      assert.equal(await textOf(page, "#pause"), "Resume");
    }
    await page.click("#explain");
    await press(page, "ArrowRight", 3);
    const [caption, position] = [await textOf(page, "#caption"), await textOf(page, "#position")];
    await addressWith(page, `tab=tree&step=${parseInt(position)}`);
    await page.reload();
    await page.waitForFunction((text) => document.getElementById("caption").textContent === text, {}, caption);
  }));

  it("survives an empty world, a query of no size, and nonsense in the address", async () => {
    await open("count=0&dx=0&dy=0", async (page) => {
      for (const shape of await optionsOf(page, "shape")) {
        await choose(page, "shape", shape);
        await page.click("#explain");
        await press(page, "End");
        assert.match(await textOf(page, "#caption"), /^0 hits/);
        await page.click("#back");
        assert.equal(await textOf(page, "#problem"), "", shape);
      }
    });
    await open("structure=__proto__&shape=constructor&scene=<b>&count=999999999&cell=-4&x=NaN&edits=remove-999999-1-1.x", async (page) => {
      await addressWith(page, "structure=grid&scene=even&count=50000&cell=5&leaf=24&shape=circle&x=470");
      assert.equal(await liveCount(page, "items"), 50_000);
    });
  });
});
