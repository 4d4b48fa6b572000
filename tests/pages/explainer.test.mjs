import assert from "node:assert/strict";
import { after, before, describe, it } from "node:test";

import {
  BROWSERS, Browser, PHONE, addressWith, boxOf, dataPath, needsData, ninecell, press, slide, smallControls, textOf,
  textsOf, walkTabs,
} from "./browser.mjs";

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
    assert.match(step.question, /^Which .*\?$/);
    const [, tested] = step.caption.match(/^(?:Item )?(.*?) (?:is [\d.]+ away|touches|does not touch)/) ?? [];
    if (tested) assert.ok(step.labels.includes(tested), `${step.caption} But the map names ${step.labels}.`);
    for (const count of ["items", "visited", "candidates", "hits"]) {
      assert.ok(step[count] >= (steps[i - 1]?.[count] ?? 0));
    }
  });
}

const openLesson = async (page, number) => (await page.$$("#lessons button"))[number - 1].click();
const openTab = async (page, number) => (await page.$$("[role=tab]"))[number - 1].click();
const isDisabled = (page, selector) => page.$eval(selector, (button) => button.disabled);
const expectStep = async (page, number) => assert.match(await textOf(page, "#position"), new RegExp(`^${number} /`));

/** The pixels of the dots of one style. */
const dotsOf = (page, style) => page.$$eval(`#stage .dots.${style}`, (paths) => paths.flatMap((path) =>
  [...path.getAttribute("d").matchAll(/M([-\d.]+) ([-\d.]+)/g)].map(([, x, y]) => [Number(x), Number(y)])));

for (const name of BROWSERS) describe(`the explainer in ${name}`, () => {
  let browser;
  before(async () => (browser = await Browser.start(name)));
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
    for (const button of await page.$$("#lessons button")) {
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

    assert.deepEqual([three.Grid.end.visited, wide.Grid.end.visited, hot.Grid.end.visited], [9, 25, 1]);
    assert.match(splitting.Grid.story, /reads those cells row by row/);
    const steps = lessons.flatMap((tabs) => Object.values(tabs).flatMap((tab) => tab.steps));
    for (const step of steps.filter(({ caption }) => caption.includes("prunes"))) {
      assert.ok(step.styles.includes("item-bounds"), step.caption);
    }
    const inKey = await page.$$eval(".key path", (paths) => paths.map((path) => path.classList[0]));
    const unexplained = new Set(steps.flatMap((step) => step.styles).filter((style) => !inKey.includes(style)));
    assert.deepEqual([...unexplained].sort(), ["casing", "count", "label", "lattice", "overlay"]);
  }));

  it("buttons, keys, the slider and play all move through the steps", () => browser.open(["explain"], async (page) => {
    assert.ok(await isDisabled(page, "#previous"));
    await page.click("#next");
    await press(page, "ArrowRight");
    await expectStep(page, 3);
    await page.click("#previous");
    await expectStep(page, 2);
    await slide(page, "#slider", 5);
    await press(page, "ArrowLeft");
    await expectStep(page, 5);

    await page.evaluate(() => {
      const { setInterval } = window;
      window.setInterval = (tick) => setInterval(tick, 10);
    });
    await page.click("#play");
    await page.waitForSelector("#next:disabled");
    assert.equal(await textOf(page, "#play"), "Play");

    await openTab(page, 3);
    assert.match(await textOf(page, "[aria-selected=true]"), /^Quadtree/);
    assert.equal(await textOf(page, "#hits"), "1");
    await press(page, "Home");
    await expectStep(page, 1);
  }));

  it("space plays, whichever button was last used", () => browser.open(["explain"], async (page) => {
    await page.evaluate(() => void (window.setInterval = () => 1));
    await openLesson(page, 2);
    await press(page, "ArrowRight", 9);
    await press(page, " ");
    await expectStep(page, 11);
    assert.equal(await textOf(page, "#play"), "Pause");
    await page.click("#previous");
    await press(page, " ", 2);
    await expectStep(page, 11);
    assert.equal(await textOf(page, "#play"), "Play");
  }));

  it("the view holds every candidate while they are tested", () => browser.open(["explain"], async (page) => {
    await openLesson(page, 5);
    await press(page, "ArrowRight", 12);
    assert.match(await textOf(page, "#caption"), /^Item \d+ is .* away/);
    const dots = (await Promise.all(["candidate", "miss", "hit"].map((style) => dotsOf(page, style)))).flat();
    assert.equal(String(dots.length), await textOf(page, "#candidates"));
    assert.equal(await textOf(page, "#zoom"), "Zoom out");
  }));

  it("the list of hits and their dots point at each other", () => {
    const file = browser.file("many.csv", randomRows(2000, 2));
    return browser.open(["explain", file, "--at", "50,50", "--radius", "12"], async (page) => {
      await press(page, "End");
      const [names, dots, stage] = [await textsOf(page, "#answer li"), await dotsOf(page, "hit"), await boxOf(page, "#stage")];
      assert.ok(names.length > 80);
      assert.ok(await page.$eval("#answer", (list) => list.scrollHeight === list.clientHeight));

      await page.mouse.move(stage.x + dots[40][0], stage.y + dots[40][1]);
      assert.deepEqual(await textsOf(page, "#answer [aria-selected]"), [names[40]]);
      await page.focus("#answer");
      await press(page, "ArrowDown");
      assert.equal(await textOf(page, "#stage .overlay .label"), names[41]);
      await page.click("#answer li:nth-child(8)");
      const ring = await page.$eval(".spotlight", (one) => ["x", "y"].map((axis) => Number(one.getAttribute(axis)) + 9));
      assert.ok(Math.hypot(ring[0] - dots[7][0], ring[1] - dots[7][1]) < 0.01);
    });
  });

  it("an item with no name goes by its row", () => {
    const file = browser.file("blank.csv", "x,y,name\n1,1,a\n2,2,\n3,3,c\n");
    return browser.open(["explain", file, "--id", "name", "--at", "0,0", "-k", "3"], async (page) => {
      const row = ninecell("near", file, "--at", "2,2", "-k", "1").split(/\r?\n/)[1].split(",")[0];
      assert.deepEqual((await walkTabs(page)).Grid.answer, ["a", `Row ${row}`, "c"]);
    });
  });

  it("the first step shows the items to come, and nothing covers the query", () => {
    const file = browser.file("dense.csv", randomRows(20_000, 2));
    return browser.open(["explain", file, "--at", "50,50", "--radius", "1"], async (page) => {
      assert.equal((await dotsOf(page, "waiting")).length, 20_000);
      await page.click("#phases button:nth-child(2)");
      const styles = await page.$$eval("#stage > path", (paths) => paths.map((path) => path.classList[0]));
      assert.equal(styles.at(-1), "query");
      assert.ok(styles.includes("item"));
    });
  });

  it("on a phone the controls are large, in view and still", () => browser.open(["explain"], async (page) => {
    for (const lesson of [1, 2, 3, 4, 5]) {
      await openLesson(page, lesson);
      const places = await page.evaluate(() => {
        const next = document.getElementById("next");
        const seen = new Set();
        for (; !next.disabled; next.click()) seen.add(`${next.getBoundingClientRect().x} ${next.getBoundingClientRect().y}`);
        return seen.size;
      });
      assert.equal(places, 1);
      assert.ok((await boxOf(page, "#caption")).bottom <= PHONE.height && (await boxOf(page, "#stage")).top > 0);
      assert.deepEqual(await smallControls(page), []);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    }
  }, PHONE));

  it("a reload keeps the place, and a broken address opens the start", () => browser.open(["explain"], async (page) => {
    await openLesson(page, 4);
    await openTab(page, 4);
    await press(page, "ArrowRight", 6);
    await addressWith(page, "lesson=4&tab=hybrid&step=7");
    const caption = await textOf(page, "#caption");
    await page.reload();
    assert.deepEqual([await textOf(page, "h1"), await textOf(page, "#caption")], ["A box that straddles", caption]);
    await page.evaluate(() => void (location.hash = "lesson=99&tab=constructor&step=-1.5x"));
    await addressWith(page, "lesson=1&tab=grid&step=1");
  }));

  it("labels appear as typed, in the page and in the drawing", async () => {
    const rows = HOSTILE_LABELS.map((label, i) => `${i},${i},"${label.replaceAll('"', '""')}"\n`);
    const file = browser.file("<b>.csv", `x,y,name\n${rows.join("")}`);
    const args = [file, "--id", "name", "--at", "0,0", "-k", "4"];
    await browser.open(["explain", ...args], async (page) => {
      const { Grid } = await walkTabs(page);
      assert.deepEqual(Grid.answer, HOSTILE_LABELS);
      assert.ok(Grid.story.includes("</script><b> goes into"));
      assert.deepEqual(await textsOf(page, "#stage .label"), HOSTILE_LABELS);
      assert.equal(await textOf(page, "h1"), "<b>.csv");
      assert.equal((await page.$$("b")).length, 0);
    });
    await browser.open(["draw", ...args], async (page) => {
      assert.deepEqual(await textsOf(page, ".labels text"), HOSTILE_LABELS);
      assert.equal((await page.$$("b, script, parsererror")).length, 0);
    });
  });

  // Firefox cannot be told to emulate the theme, and the rest test what the command wrote.
  if (name !== "chromium") return;

  it("the dark theme gets a dark page", () => browser.open(["explain"], async (page) => {
    await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
    const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.ok(background.match(/\d+/g).every((channel) => channel < 60));
  }));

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
      await press(page, "End");
      assert.equal(await textOf(page, "#items"), "150,000");
      assert.match(await textOf(page, "#sampled"), /A sample of/);
      assert.equal((await textsOf(page, "#answer li")).length, Number(ninecell("near", ...args, "--count")));
    });
  });
});
