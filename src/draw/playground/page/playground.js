/* global Canvas, Library, MOST_EDITS, Movers, Painter, Player, SHAPES, Tools, WORLD, byId, connectControls,
          fieldsOf, readAddress, readStories, settingsFrom, showSettings, showTimes, showTraced, writeAddress */
"use strict";

const MILLISECONDS_BETWEEN_TIMINGS = 700;
const MILLISECONDS_PER_TIMING = 1;
// The first may come before the browser has optimised the code.
const TIMINGS_AT_REST = 3;

/** Ties the settings, the movers, the library and the two views together. */
class Playground {
  #library;
  #settings = settingsFrom(readAddress());
  #movers = new Movers("even", 0);
  #painter = new Painter(/** @type {HTMLCanvasElement} */ (byId("crowd")));
  #tools;
  /** @type {Player | undefined} */
  #player;
  /** In milliseconds of movement. */
  #time = 0;
  #lastFrame = performance.now();
  #isStale = true;
  /** Since the last timing. */
  #tally = { since: -Infinity, frames: 0, rebuilding: 0 };
  #timingsLeft = 0;

  /** @param {Library} library */
  constructor(library) {
    this.#library = library;
    this.#tools = new Tools({
      settings: () => this.#settings,
      change: (changes) => this.#change(changes),
      edit: (edit) => this.#edit(edit),
      pick: (at, reach) => library.pick(at, reach),
    });
    connectControls((changes) => this.#change(changes));
    byId("tools").addEventListener("input", ({ target }) => {
      this.#tools.tool = /** @type {HTMLInputElement} */ (target).value;
      this.#tools.carried = undefined;
      this.#change({});
    });
    byId("pause").addEventListener("click", () => this.#pauseOrResume());
    byId("map").addEventListener("keydown", (event) => {
      if (event.key !== " ") return;
      event.preventDefault();
      this.#pauseOrResume();
    });
    byId("explain").addEventListener("click", () => this.#explain(null, "narrow"));
    byId("back").addEventListener("click", () => this.#closeExplainer());
    document.addEventListener("keydown", ({ key }) => key === "Escape" && this.#isExplaining && this.#closeExplainer());
    window.addEventListener("resize", () => this.#fit());
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => this.#fit());
    window.addEventListener("hashchange", () => this.#openAddress());

    if (location.hash === "" && matchMedia("(prefers-reduced-motion: reduce)").matches) this.#settings.pausedAt = 0;
    this.#openAddress(this.#settings);
    requestAnimationFrame((now) => this.#frame(now));
  }

  get #isExplaining() { return !byId("explainer").hidden; }

  #openAddress(settings = settingsFrom(readAddress())) {
    const address = readAddress();
    this.#showView(false);
    this.#change(settings);
    if (address.has("step")) this.#explain(address.get("tab"), Number(address.get("step")) - 1);
  }

  /** @param {Partial<Settings>} changes */
  #change(changes) {
    const isNewCrowd = "scene" in changes || "count" in changes;
    const settings = (this.#settings = { ...this.#settings, ...(isNewCrowd && { edits: [] }), ...changes });
    // A cone needs a direction.
    if (settings.dx === 0 && settings.dy === 0) settings.dx = 1;
    if (isNewCrowd) {
      this.#tools.carried = undefined;
      this.#movers = new Movers(settings.scene, settings.count);
      for (const edit of settings.edits) this.#movers.apply(edit);
    }
    if (["structure", "cell", "leaf"].some((name) => name in changes)) {
      this.#library.configure(settings.structure, settings.cell, settings.leaf);
    }
    this.#time = settings.pausedAt ?? this.#time;
    this.#isStale = true;
    showSettings(settings, this.#tools.tool);
    writeAddress(fieldsOf(settings));
  }

  /** @param {Edit} edit */
  #edit(edit) {
    const { edits } = this.#settings;
    const last = edits.at(-1);
    if (edit.action === "move" && last?.action === "move" && last.item === edit.item) edits.pop();
    if (edits.length === MOST_EDITS) {
      byId("problem").textContent = `An address holds ${MOST_EDITS} edits. Choose a scene to start afresh.`;
      return;
    }
    edits.push(edit);
    this.#movers.apply(edit);
    this.#change({});
    // At once, as the next key may pick an item before the next frame.
    this.#place();
  }

  #pauseOrResume() {
    this.#change({ pausedAt: this.#settings.pausedAt === null ? Math.round(this.#time) : null });
  }

  #fit() {
    this.#painter.fit();
    this.#isStale = true;
  }

  /** @param {boolean} isExplainer */
  #showView(isExplainer) {
    this.#player?.pause();
    byId("live").hidden = isExplainer;
    byId("explainer").hidden = byId("back").hidden = !isExplainer;
    this.#fit();
  }

  /** @type {(tab: ?string, position: number | "narrow") => void} */
  #explain(tab, position) {
    this.#change({ pausedAt: Math.round(this.#time) });
    this.#reportingProblems(() => {
      this.#place();
      this.#trace();
      const [story] = readStories(this.#library.story());
      const player = (this.#player ??= new Player(story, () => {
        writeAddress({ ...fieldsOf(this.#settings), tab: player.tab.structure, step: player.position + 1 });
      }));
      this.#showView(true);
      player.open(story, tab, position);
      window.scrollTo(0, 0);
      byId("play").focus();
    });
  }

  #closeExplainer() {
    this.#showView(false);
    this.#change({});
    byId("explain").focus();
  }

  /** @param {() => void} work */
  #reportingProblems(work) {
    try {
      work();
      if (this.#settings.edits.length < MOST_EDITS) byId("problem").textContent = "";
    } catch (error) {
      byId("problem").textContent = `The library refused this: ${error instanceof Error ? error.message : error}.`;
    }
  }

  #place() {
    this.#movers.advanceTo(this.#time / 1000);
    const start = performance.now();
    this.#library.place(this.#movers.boxes);
    return performance.now() - start;
  }

  #trace() {
    const { shape } = this.#settings;
    return this.#library.trace(Object.keys(SHAPES).indexOf(shape), SHAPES[shape].numbers(this.#settings));
  }

  /** @param {number} now */
  #frame(now) {
    requestAnimationFrame((next) => this.#frame(next));
    const isMoving = this.#settings.pausedAt === null;
    // After a hidden tab or a stall, the movers go on from where they were.
    if (isMoving) this.#time += Math.min(Math.max(now - this.#lastFrame, 0), 100);
    this.#lastFrame = now;
    if (this.#isExplaining) return;
    if (isMoving || this.#isStale) this.#reportingProblems(() => this.#draw());
    this.#isStale = false;
    if (this.#timingsLeft > 0 && now - this.#tally.since > MILLISECONDS_BETWEEN_TIMINGS) this.#takeTimes(now, isMoving);
  }

  #draw() {
    this.#tally.rebuilding += this.#place();
    this.#tally.frames++;
    this.#timingsLeft = TIMINGS_AT_REST;
    const traced = this.#trace();
    this.#painter.paint(this.#movers.boxes, traced);
    showTraced(traced, this.#movers.count);

    const { x, y, dx, dy, shape } = this.#settings;
    const canvas = new Canvas(byId("overlay"), [0, 0, WORLD, WORLD]);
    const [radius, innerRadius] = traced.circle;
    canvas.outline({ origin: [x, y], innerRadius, polygons: traced.polygon.length > 0 ? [[...traced.polygon]] : [] }, radius);
    if (this.#tools.tool !== "query") {
      const [atX, atY] = canvas.pixels(this.#tools.cursor);
      canvas.path("spotlight", [`M${atX - 14} ${atY}h9m10 0h9m-14-14v9m0 10v9`]);
    } else if (shape !== "nearest") {
      const [cx, cy] = canvas.pixels([x + dx, y + dy]);
      canvas.add("circle", { class: "query handle", cx, cy, r: 9 });
    }
  }

  /** @type {(now: number, isMoving: boolean) => void} */
  #takeTimes(now, isMoving) {
    const { since, frames, rebuilding } = this.#tally;
    const [query, scan] = [false, true].map((byScan) => this.#library.time(byScan, MILLISECONDS_PER_TIMING));
    const hasRate = isMoving && frames > 1 && now - since < 2 * MILLISECONDS_BETWEEN_TIMINGS;
    showTimes(query.microseconds, scan.microseconds, (1000 * rebuilding) / frames, hasRate ? (1000 * frames) / (now - since) : null);
    byId("scan-time").title = `The scan finds ${scan.hits} hits`;
    this.#tally = { since: now, frames: 0, rebuilding: 0 };
    this.#timingsLeft--;
  }
}

Library.load(byId("module").textContent ?? "").then((library) => new Playground(library), (error) => {
  byId("problem").textContent = `This browser cannot run the library, which needs WebAssembly with SIMD. ${error}`;
});
