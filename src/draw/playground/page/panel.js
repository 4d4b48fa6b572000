// The controls and the figures beside the map.

/* global SCENES, SHAPES, byId, codeFor, showCount, withCommas */
/* exported connectControls, showSettings, showTimes, showTraced */
"use strict";

const CHOICES = /** @type {const} */ (["structure", "scene", "shape"]);
const SLIDERS = /** @type {const} */ (["count", "cell", "leaf", "k"]);

/** @type {Record<string, string>} */
const HINTS = {
  query: "Drag the query, or its round handle. With the map in focus, arrows move it, and with Shift the handle.",
  add: "Tap to add an item. With the map in focus, arrows move the cross and Enter adds.",
  move: "Drag an item; it stays where you leave it. Or arrows move the cross, and Enter lifts and drops.",
  remove: "Tap an item to remove it. With the map in focus, arrows move the cross and Enter removes.",
};

/** @param {string} id */
const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {(changes: Partial<Settings>) => void} change */
function connectControls(change) {
  for (const [id, table] of Object.entries({ scene: SCENES, shape: SHAPES })) {
    byId(id).append(...Object.entries(table).map(([value, { name }]) => new Option(name, value)));
  }
  for (const id of CHOICES) byId(id).addEventListener("input", () => change({ [id]: inputById(id).value }));
  for (const id of SLIDERS) byId(id).addEventListener("input", () => change({ [id]: inputById(id).valueAsNumber }));
}

/** @type {(settings: Settings, tool: string) => void} */
function showSettings(settings, tool) {
  const { structure, shape, scene, pausedAt } = settings;
  for (const id of [...CHOICES, ...SLIDERS]) inputById(id).value = String(settings[id]);
  for (const id of SLIDERS) byId(`${id}-value`).textContent = withCommas(settings[id]);
  byId("cell-row").hidden = structure === "tree";
  byId("leaf-row").hidden = structure === "grid" || structure === "hash";
  byId("k-row").hidden = shape !== "nearest";
  byId("live-visited-label").textContent = structure === "tree" ? "Nodes visited" : "Cells visited";
  byId("pause").textContent = pausedAt === null ? "Pause" : "Resume";
  byId("code").textContent = codeFor(settings);
  byId("hint").textContent = tool === "query" && shape === "ray" && scene !== "boxes"
    ? "A ray has no width, so it misses points. Try the scene of boxes, or a capsule." : HINTS[tool];
}

/** @type {(traced: Traced, items: number) => void} */
function showTraced({ cellsVisited, candidates, hits }, items) {
  showCount("live-items", items, items);
  byId("live-visited").textContent = withCommas(cellsVisited[0]);
  showCount("live-candidates", candidates.length, items);
  showCount("live-hits", hits.length, items);
}

/** @type {(query: number, scan: number, rebuild: number, framesPerSecond: ?number) => void} In microseconds. */
function showTimes(query, scan, rebuild, framesPerSecond) {
  const inWords = (/** @type {number} */ time) => `${withCommas(Number(time.toPrecision(2)))} µs`;
  for (const [id, time] of Object.entries({ "query-time": query, "scan-time": scan })) {
    byId(id).textContent = inWords(time);
    byId(`${id}-bar`).style.width = `max(3px, ${(100 * time) / Math.max(query, scan)}%)`;
  }
  const verdict = `${Math.max(scan / query, query / scan).toFixed(1)}× ${query <= scan ? "faster" : "slower"} than testing every item.`;
  byId("verdict").textContent = framesPerSecond === null ? verdict :
    `${verdict} Rebuilding takes ${inWords(rebuild)} a frame, at ${Math.round(framesPerSecond)} frames a second.`;
}
