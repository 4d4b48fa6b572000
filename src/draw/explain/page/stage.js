// Draws one moment of a story.

/* global Canvas, Phase */
/* exported drawSpotlight, drawStage, hitNear, viewFollowing */
"use strict";

const MOST_NAMED_ITEMS = 30;
const MOST_NAMED_HITS = 8;
const FINGER_PIXELS = 18;

/**
 * The empty cells of a dense grid, which the library does not list.
 * @param {Canvas} canvas
 * @param {Story} story
 * @param {Tab} tab
 */
function drawLattice(canvas, story, tab) {
  const side = tab.cellSize * canvas.scale;
  if (!["grid", "hybrid"].includes(tab.structure) || side < 5) return;
  const [left, top, right, bottom] = canvas.pixels(story.bounds);
  const isOneCell = (/** @type {Box} */ box) => Math.abs((box[2] - box[0]) / tab.cellSize - 1) < 0.1;
  const known = tab.steps.flatMap((step) => step.cells ?? []).filter(isOneCell).at(-1);
  const [knownX, , , knownY] = canvas.pixels(known ?? story.bounds);

  /** @type {(from: number, to: number, through: number) => number[]} */
  const lines = (from, to, through) => {
    const first = Math.floor((Math.max(from, -side) - through) / side + 0.01);
    const last = Math.ceil((Math.min(to, canvas.size + side) - through) / side - 0.01);
    return Array.from({ length: last - first + 1 }, (_, i) => through + (first + i) * side);
  };
  const columns = lines(left, right, knownX);
  const rows = lines(top, bottom, knownY);
  if (columns.length === 0 || rows.length === 0) return;
  canvas.path("lattice", [
    ...columns.map((x) => `M${x} ${rows[0]}V${rows.at(-1)}`),
    ...rows.map((y) => `M${columns[0]} ${y}H${columns.at(-1)}`),
  ]);
}

/**
 * @param {Canvas} canvas
 * @param {Moment} moment
 */
function drawCells(canvas, moment) {
  const cells = moment.cells.filter((cell) => (cell[2] - cell[0]) * canvas.scale >= 2);
  const inserting = moment.step.phase === Phase.insert;
  if (inserting) {
    const shadeOf = (/** @type {Box} */ cell) => Math.min(Math.ceil(Math.log2(cell[4] + 1)), 8);
    for (let shade = 1; shade <= 8; shade++) {
      const alike = cells.filter((cell) => shadeOf(cell) === shade);
      canvas.areas("crowding", alike, { "fill-opacity": 0.02 + 0.04 * shade });
    }
  }
  canvas.areas("cells", cells, { "stroke-width": cells.length > 400 ? 0.5 : 1 });
  if (!inserting) return;
  for (const cell of cells) {
    const [left, , right, bottom] = canvas.pixels(cell);
    if (cell[4] === 0 || right - left < 44) continue;
    canvas.text("count", cell[4].toLocaleString("en"), left + 5, bottom - 5);
  }
}

/**
 * @param {Canvas} canvas
 * @param {Moment} moment
 */
function drawSearch(canvas, { step, opened, searched, pruned, itemBounds }) {
  const hatch = canvas.add("pattern", {
    id: "hatch", width: 8, height: 8, patternUnits: "userSpaceOnUse", patternTransform: "rotate(45)",
  });
  hatch.append(canvas.add("path", { class: "hatch", d: "M4 0v8" }));
  canvas.areas("pruned", pruned);
  canvas.areas("opened", opened);
  canvas.areas("searched", searched);
  canvas.areas("pruned-now", step.pruned);
  // With a margin, or those of a single point would lie under it.
  const margin = 7 / canvas.scale;
  canvas.areas("item-bounds", itemBounds.map((box) => box.map((side, i) => side + (i < 2 ? -margin : margin))));
  canvas.areas("split", step.split, step.split.length > 12 ? { style: "stroke-width: 1" } : {});
  const current = [...step.placed, ...step.opened, ...step.searched];
  canvas.areas("now", current, current.length > 12 ? { style: "stroke-width: 1.5" } : {});
}

/**
 * @param {Canvas} canvas
 * @param {Story} story
 * @param {Step} step
 */
function drawQuery(canvas, story, step) {
  const { origin, polygons } = story.shape;
  const tested = [...step.hits, ...step.misses].map((item) => story.items[item]);
  if (origin && polygons.length === 0 && tested.length === 1 && tested[0].length === 2) {
    canvas.path("ruler", [`M${canvas.pixels(origin).slice(0, 2)}L${canvas.pixels(tested[0]).slice(0, 2)}`]);
  }
  canvas.outline(story.shape, step.radius);
}

/**
 * @param {Canvas} canvas
 * @param {Story} story
 * @param {Moment} moment
 */
function drawItems(canvas, story, { step, drawnBefore, candidates, hits, misses }) {
  const visible = [...story.items.keys()].filter((i) => i < step.drawn && canvas.shows(story.items[i]));
  const eventually = story.items.filter((item) => canvas.shows(item)).length;
  const width = Math.min(Math.max(canvas.size / Math.sqrt(eventually + 1) / 6, 1.5), 11);
  /** @type {(style: string, width: number, test: (item: number) => boolean) => void} */
  const mark = (style, size, test) => canvas.marks(style, visible.filter(test).map((i) => story.items[i]), size);

  canvas.marks("waiting", story.items.slice(step.drawn), 0.7 * width);
  const spokenOf = step.placed.length > 0 ? [step.drawn - 1] : [...step.hits, ...step.misses];
  if (spokenOf.length === 1) mark("halo", width + 14, (i) => i === spokenOf[0]);
  mark(step.phase < Phase.test ? "item" : "spared", width, (i) => i < drawnBefore && !candidates.has(i));
  mark("fresh", width, (i) => i >= drawnBefore);
  mark("candidate", width + 1, (i) => candidates.has(i) && !hits.has(i) && !misses.has(i));
  mark("miss", width + 1, (i) => misses.has(i));
  mark("hollow", 0.6 * width, (i) => misses.has(i));
  mark("hit", width + 2, (i) => hits.has(i));

  drawQuery(canvas, story, step);

  const few = (/** @type {number[]} */ items) => (items.length <= MOST_NAMED_HITS ? items : []);
  const named = [
    ...(spokenOf.length === 1 ? spokenOf : []),
    ...few(visible.filter((i) => hits.has(i))),
    ...(eventually <= MOST_NAMED_ITEMS ? visible : []),
  ];
  for (const item of new Set(named)) {
    const label = story.labels.get(item);
    if (label && canvas.shows(story.items[item])) canvas.label(label, story.items[item]);
  }
}

/**
 * The close view, widened to hold all that the caption speaks of. So the picture zooms in as a
 * search goes down a tree.
 * @param {Story} story
 * @param {Moment} moment
 * @returns {Box}
 */
function viewFollowing({ whole, close, items }, { step, candidates }) {
  if (!close) return whole;
  const spokenOf = [...(step.phase === Phase.narrow ? step.candidates : candidates)].map((item) => items[item]);
  let [left, bottom, right, top] = close;
  for (const box of [...step.opened, ...step.pruned, ...step.searched, ...spokenOf]) {
    [left, bottom] = [Math.min(left, box[0]), Math.min(bottom, box[1])];
    [right, top] = [Math.max(right, box[2] ?? box[0]), Math.max(top, box[3] ?? box[1])];
  }
  const side = Math.max(right - left, top - bottom);
  if (side > 0.6 * Math.max(whole[2], whole[3])) return whole;
  return [left - side / 25, bottom - side / 25, right + side / 25, top + side / 25];
}

/**
 * @param {Element} element
 * @param {Box} view
 * @param {Story} story
 * @param {Tab} tab
 * @param {Moment} moment
 */
function drawStage(element, view, story, tab, moment) {
  const canvas = new Canvas(element, view);
  drawLattice(canvas, story, tab);
  drawCells(canvas, moment);
  drawSearch(canvas, moment);
  drawItems(canvas, story, moment);
  return canvas;
}

/**
 * Rings and names one item, or none.
 * @param {Canvas} canvas
 * @param {Story} story
 * @param {number | undefined} item
 */
function drawSpotlight(canvas, story, item) {
  canvas.startOverlay();
  if (item === undefined) return;
  const [left, top, right, bottom] = canvas.clipped(story.items[item]);
  canvas.add("rect", {
    class: "spotlight", x: left - 9, y: top - 9, width: right - left + 18, height: bottom - top + 18, rx: 9,
  });
  canvas.label(story.labels.get(item) ?? "", story.items[item].map((side, i) => side + (i % 2) * 8 / canvas.scale));
}

/**
 * The hit that a finger at a pixel would mean. Among boxes that hold it, the smallest.
 * @param {Canvas} canvas
 * @param {Story} story
 * @param {number[]} hits
 * @param {number[]} pixel
 */
function hitNear(canvas, story, hits, [x, y]) {
  let nearest;
  let least = Infinity;
  for (const item of hits) {
    const [left, top, right, bottom] = canvas.pixels(story.items[item]);
    const gap = Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
    const score = gap + (right - left + bottom - top) / canvas.size;
    if (gap <= FINGER_PIXELS && score < least) [nearest, least] = [item, score];
  }
  return nearest;
}
