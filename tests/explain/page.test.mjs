import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";

import { Browser, dataPath, needsData, ninecell, walkTabs } from "./browser.mjs";

const HOSTILE_LABELS = ["</script><b>", "<!--<script>", "&amp; \"a\\b\" 'é'", "{{stories}}$&"];

function randomRows(count, dimensions) {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 21474836.47;
  const row = () => Array.from({ length: dimensions }, () => random().toFixed(4)).join();
  return `${["x", "y", "z"].slice(0, dimensions)}\n${Array.from({ length: count }, row).join("\n")}\n`;
}

function checkSteps({ steps }) {
  assert.ok(steps.length <= 50, `${steps.length} steps`);
  steps.forEach((step, i) => {
    assert.match(step.caption, /^.{10,140}$/);
    assert.ok(step.hits <= step.candidates && step.candidates <= step.items, step.caption);
    for (const count of ["items", "candidates", "hits"]) {
      assert.ok(step[count] >= (steps[i - 1]?.[count] ?? 0));
    }
  });
}

describe("in a browser", () => {
  let browser;
  before(async () => (browser = await Browser.start()));
  after(() => browser.stop());

  /** Every tab must end on the rows that the query command prints. */
  async function expectSameAs(command, args) {
    const rows = ninecell(command, ...args).trim().split(/\r?\n/).slice(1);
    const expected = rows.map((row) => row.split(",")[0]).sort();
    await browser.open(["explain", ...args], async (page) => {
      const tabs = Object.values(await walkTabs(page));
      assert.equal(tabs.length, 4);
      for (const tab of tabs) {
        checkSteps(tab);
        assert.deepEqual(tab.answer.sort(), expected);
        assert.equal(tab.end.hits, expected.length);
      }
    });
    return expected.length;
  }

  it("each lesson shows what it is meant to teach", () => browser.open(["explain"], async (page) => {
    const lessons = [];
    for (const button of await page.locator("#lessons button").all()) {
      await button.click();
      const tabs = await walkTabs(page);
      assert.deepEqual(Object.keys(tabs), ["Grid", "Hash", "Quadtree", "Hybrid"]);
      for (const tab of Object.values(tabs)) {
        checkSteps(tab);
        assert.deepEqual(tab.answer, tabs.Grid.answer);
      }
      lessons.push(tabs);
    }
    assert.equal(lessons.length, 5);
    const [three, wide, splitting, straddling, hot] = lessons;
    assert.equal(three.Grid.story.match(/3 cells in a row/g).length, 3);
    assert.match(three.Grid.story, /B is 16.28 away, beyond 10: a miss.\nA is 7.81 away, within 10: a hit/);
    assert.deepEqual([three.Grid.end.items, three.Grid.end.candidates, three.Grid.answer], [3, 2, ["A"]]);
    assert.equal(wide.Grid.story.match(/5 cells in a row/g).length, 5);
    assert.match(splitting.Quadtree.story, /already full.\nThe leaf splits in four[^]*prunes/);
    assert.deepEqual(splitting.Quadtree.answer, ["E", "G"]);
    assert.match(straddling.Quadtree.story, /D fits wholly in no child[^]*D does not touch/);
    assert.ok(hot.Grid.end.candidates >= 250);
    assert.ok(Math.max(hot.Quadtree.end.candidates, hot.Hybrid.end.candidates) < 50);
  }));

  it("buttons, keys, the slider and play all move through the steps", () => browser.open(["explain"], async (page) => {
    const expectStep = async (number) =>
      assert.match(await page.textContent("#position"), new RegExp(`^${number} /`));
    assert.ok(await page.isDisabled("#previous"));
    await page.click("#next");
    await page.keyboard.press("ArrowRight");
    await expectStep(3);
    await page.click("#previous");
    await expectStep(2);
    await page.locator("#slider").fill("5");
    await page.keyboard.press("ArrowLeft");
    await expectStep(5);

    await page.clock.install();
    await page.click("#play");
    await page.clock.runFor(60_000);
    assert.ok(await page.isDisabled("#next"));
    assert.equal(await page.textContent("#play"), "Play");

    await page.getByRole("tab", { name: "Quadtree" }).click();
    assert.match(await page.textContent("[aria-selected=true]"), /^Quadtree/);
    assert.equal(await page.textContent("#hits"), "1");
    await page.keyboard.press("Home");
    await expectStep(1);
  }));

  it("a phone in the dark gets a dark page that fits", () => browser.open(["explain"], async (page) => {
    await page.keyboard.press("End");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.ok(background.match(/\d+/g).every((channel) => channel < 60));
  }, { viewport: { width: 360, height: 740 }, colorScheme: "dark" }));

  it("the hits are those of near and within", async () => {
    const plane = browser.file("plane.csv", randomRows(400, 2));
    const space = browser.file("space.csv", randomRows(400, 3));
    const alike = browser.file("alike.csv", `x,y\n${"5,5\n".repeat(20)}`);
    assert.ok(await expectSameAs("near", [plane, "--at", "30,60", "--radius", "15"]) > 10);
    assert.equal(await expectSameAs("near", [space, "--at", "50,50,50", "-k", "7"]), 7);
    assert.ok(await expectSameAs("within", [plane, "--box", "10,20,inf,30"]) > 10);
    assert.equal(await expectSameAs("near", [plane, "--at", "900,900", "--radius", "1"]), 0);
    assert.equal(await expectSameAs("near", [alike, "--at", "5,5", "--radius", "0"]), 20);
  });

  it("real files give the known hits", needsData, async () => {
    const paris = [dataPath("points/airports.csv"), "--at", "2.35,48.85", "--id", "icao"];
    assert.equal(await expectSameAs("near", [...paris, "--radius", "1"]), 38);
    assert.equal(await expectSameAs("within", [dataPath("boxes/world_boxes.csv"), "--box", "5,45,15,55"]), 145);
  });

  it("a large file is sampled, but keeps its counts and hits", () => {
    const args = [browser.file("large.csv", randomRows(150_000, 2)), "--at", "50,50", "--radius", "1"];
    return browser.open(["explain", ...args], async (page, bytes) => {
      assert.ok(bytes < 3e6);
      await page.keyboard.press("End");
      assert.equal(await page.textContent("#items"), "150,000");
      assert.match(await page.textContent("#sampled"), /A sample of/);
      assert.equal(await page.locator("#answer li").count(), Number(ninecell("near", ...args, "--count")));
    });
  });

  it("labels appear as typed, in the page and in the drawing", async () => {
    const rows = HOSTILE_LABELS.map((label, i) => `${i},${i},"${label.replaceAll('"', '""')}"\n`);
    const file = browser.file("<b>.csv", `x,y,name\n${rows.join("")}`);
    const args = [file, "--id", "name", "--at", "0,0", "-k", "4"];
    await browser.open(["explain", ...args], async (page) => {
      const { Grid } = await walkTabs(page);
      assert.deepEqual(Grid.answer, HOSTILE_LABELS);
      assert.ok(Grid.story.includes("</script><b> goes into"));
      assert.deepEqual(await page.locator("#stage .label").allTextContents(), HOSTILE_LABELS);
      assert.equal(await page.textContent("h1"), "<b>.csv");
      assert.equal(await page.locator("b").count(), 0);
    });
    await browser.open(["draw", ...args], async (page) => {
      assert.deepEqual(await page.locator(".labels text").allTextContents(), HOSTILE_LABELS);
      assert.equal(await page.locator("b, script, parsererror").count(), 0);
    });
  });
});
