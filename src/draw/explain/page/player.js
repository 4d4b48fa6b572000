/* global HitList, Phase, byId, drawSpotlight, drawStage, elementWith, hitNear, markChoice, momentAt,
          showCount, viewFollowing, withCommas */
/* exported Player */
"use strict";

const STEP_MILLISECONDS = 1600;

/** Steps through a story in player.html. */
class Player {
  /** @type {Story} */
  story;
  /** @type {Tab} */
  tab;
  position = 0;
  /** @type {?boolean} The reader's choice of view, which lasts until the phase of insertion ends or starts. */
  #closeUpChosen = null;
  /** @type {?number} */
  #timer = null;
  /** @type {Canvas | undefined} */
  #canvas;
  #slider = /** @type {HTMLInputElement} */ (byId("slider"));
  #hits = new HitList((item) => this.#spotlight(item));
  #onMove;

  /**
   * Shows nothing until `open`.
   * @param {Story} story
   * @param {() => void} onMove
   */
  constructor(story, onMove) {
    this.story = story;
    this.tab = story.tabs[0];
    this.#onMove = onMove;
    [...byId("phases").children].forEach((button, phase) => {
      button.addEventListener("click", () => this.#goTo(this.#startOf(phase)));
    });
    byId("previous").addEventListener("click", () => this.#goTo(this.position - 1));
    byId("next").addEventListener("click", () => this.#goTo(this.position + 1));
    byId("play").addEventListener("click", () => this.#playOrPause());
    this.#slider.addEventListener("input", () => this.#goTo(this.#slider.valueAsNumber));
    byId("stage").addEventListener("pointermove", (event) => this.#pointAt(event));
    byId("stage").addEventListener("pointerdown", (event) => this.#pointAt(event));
    document.addEventListener("keydown", (event) => this.#pressKey(event));
    window.addEventListener("resize", () => this.#isShown && this.#render());
  }

  /**
   * @param {Story} story
   * @param {?string} structure If it names no tab, the story's first.
   * @param {number | "narrow"} position
   */
  open(story, structure, position) {
    this.story = story;
    this.tab = story.tabs.find((tab) => tab.structure === structure) ?? story.tabs[story.firstTab];
    this.#closeUpChosen = null;
    this.#hits.choose(undefined);
    byId("title").textContent = story.title;
    byId("summary").textContent = story.summary;
    byId("question").textContent = story.question;
    byId("tabs").replaceChildren(...story.tabs.map((tab) => {
      const candidates = tab.steps.reduce((sum, step) => sum + step.candidateCount, 0);
      const button = elementWith("button", tab.name);
      button.append(elementWith("small", `${withCommas(candidates)} to test`));
      button.setAttribute("role", "tab");
      button.addEventListener("click", () => this.#openTab(tab));
      return button;
    }));
    this.#goTo(position === "narrow" ? this.#startOf(Phase.narrow) : Math.trunc(position) || 0);
  }

  pause() {
    if (this.#timer !== null) window.clearInterval(this.#timer);
    this.#timer = null;
  }

  get #isShown() { return !byId("explainer").hidden; }
  get #isInserting() { return this.tab.steps[this.position]?.phase === Phase.insert; }
  get #isAtEnd() { return this.position === this.tab.steps.length - 1; }

  /** @param {number} phase */
  #startOf(phase) { return this.tab.steps.findIndex((step) => step.phase === phase); }

  /** @param {Moment} moment */
  #viewOf(moment) {
    const { whole, close } = this.story;
    if (this.#closeUpChosen !== null) return (this.#closeUpChosen && close) || whole;
    // The search opens on the whole view, to show where it is asked.
    return this.position > this.#startOf(Phase.narrow) ? viewFollowing(this.story, moment) : whole;
  }

  #render() {
    const { story, tab, position } = this;
    const moment = momentAt(tab, position);
    const view = this.#viewOf(moment);
    this.#canvas = drawStage(byId("stage"), view, story, tab, moment);
    byId("zoom").hidden = !story.close;
    byId("zoom").textContent = view === story.whole ? "Zoom in" : "Zoom out";
    byId("zoom").onclick = () => {
      this.#closeUpChosen = view === story.whole;
      this.#render();
    };
    for (const note of byId("notes").children) note.toggleAttribute("hidden", note.className !== tab.structure);

    markChoice("tabs", "aria-selected", story.tabs.indexOf(tab));
    markChoice("phases", "aria-current", moment.step.phase);
    byId("caption").textContent = moment.step.caption;
    byId("position").textContent = `${position + 1} / ${tab.steps.length}`;
    byId("play").textContent = this.#timer === null ? "Play" : "Pause";
    byId("previous").toggleAttribute("disabled", position === 0);
    byId("next").toggleAttribute("disabled", this.#isAtEnd);
    this.#slider.max = String(tab.steps.length - 1);
    this.#slider.value = String(position);

    showCount("items", moment.step.total, story.total);
    byId("visited-label").textContent = tab.structure === "tree" ? "Nodes visited" : "Cells visited";
    byId("visited").textContent = withCommas(moment.cellCount);
    showCount("candidates", moment.candidateCount, story.total);
    showCount("hits", moment.hitCount, story.total);
    this.#hits.show(story.answer.filter((item) => moment.hits.has(item)), story.labels);
    this.#spotlight(this.#hits.chosen);
    byId("sampled").textContent = story.items.length === story.total ? "" :
      `A sample of ${withCommas(story.items.length)} items is shown. The counts cover all of them.`;
  }

  /** @param {number | undefined} item */
  #spotlight(item) {
    if (this.#canvas) drawSpotlight(this.#canvas, this.story, item);
  }

  /** @param {PointerEvent} event */
  #pointAt({ type, clientX, clientY }) {
    const { left, top } = byId("stage").getBoundingClientRect();
    const item = this.#canvas && hitNear(this.#canvas, this.story, this.#hits.items, [clientX - left, clientY - top]);
    // The choice stays while the pointer travels to the list.
    if (item === undefined && type === "pointermove") return;
    this.#hits.choose(item);
    this.#spotlight(item);
  }

  /** @param {number} target */
  #show(target) {
    const wasInserting = this.#isInserting;
    this.position = Math.min(Math.max(target, 0), this.tab.steps.length - 1);
    if (this.#isInserting !== wasInserting) this.#closeUpChosen = null;
    if (this.#isAtEnd) this.pause();
    this.#render();
    this.#onMove();
  }

  /** @param {number} target */
  #goTo(target) {
    this.pause();
    this.#show(target);
  }

  #playOrPause() {
    if (this.#timer !== null) return this.#goTo(this.position);
    this.#timer = window.setInterval(() => this.#show(this.position + 1), STEP_MILLISECONDS);
    this.#show(this.#isAtEnd ? 0 : this.position + 1);
  }

  /**
   * Stays in the same phase, so that the structures can be compared.
   * @param {Tab} tab
   */
  #openTab(tab) {
    if (tab === this.tab) return;
    const { phase } = this.tab.steps[this.position];
    this.tab = tab;
    this.position = this.#startOf(phase);
    this.#goTo(this.position);
  }

  /** @param {KeyboardEvent} event */
  #pressKey(event) {
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowLeft: () => this.#goTo(this.position - 1),
      ArrowRight: () => this.#goTo(this.position + 1),
      Home: () => this.#goTo(0),
      End: () => this.#goTo(Infinity),
      // Whichever button has the focus: Enter presses that.
      " ": () => this.#playOrPause(),
    };
    const action = actions[event.key];
    if (!this.#isShown || !action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action();
  }
}
