// The controls, and the words and numbers beside the stage.

/* global Phase, drawStage, momentAt, readStories, viewFollowing */
"use strict";

const STEP_MILLISECONDS = 1600;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {number} count */
const withCommas = (count) => count.toLocaleString("en");

const stories = readStories(byId("stories").textContent ?? "");
const slider = /** @type {HTMLInputElement} */ (byId("slider"));

let story = stories[0];
let tab = story.tabs[0];
let position = 0;
/** @type {?boolean} The reader's choice of view, which lasts until the phase of insertion ends or starts. */
let closeUpChosen = null;
/** @type {?number} */
let timer = null;

const inserting = () => tab.steps[position].phase === Phase.insert;
const atEnd = () => position === tab.steps.length - 1;
// The question is put on the whole view, to show where it is asked.
const closeUp = () => closeUpChosen ?? position > startOf(Phase.narrow);

/**
 * @param {string} tag
 * @param {string} text
 */
function elementWith(tag, text) {
  const element = document.createElement(tag);
  element.textContent = text;
  return element;
}

/**
 * @param {string} id
 * @param {string} attribute
 * @param {number} chosen
 */
function markChoice(id, attribute, chosen) {
  [...byId(id).children].forEach((button, i) => button.setAttribute(attribute, String(i === chosen)));
}

/**
 * @param {string} id
 * @param {number} count
 */
function showCount(id, count) {
  byId(id).textContent = withCommas(count);
  byId(`${id}-bar`).style.width = count === 0 ? "0" : `max(3px, ${(100 * count) / story.total}%)`;
}

function render() {
  const moment = momentAt(tab, position);
  const followed = closeUpChosen === null && closeUp() ? viewFollowing(story, moment.step) : null;
  const view = followed ?? ((closeUp() && story.close) || story.whole);
  drawStage(byId("stage"), view, story, tab, moment);
  byId("zoom").hidden = !story.close;
  byId("zoom").textContent = view === story.whole ? "Zoom to the query" : "Show everything";
  byId("zoom").onclick = () => {
    closeUpChosen = view === story.whole;
    render();
  };
  for (const note of byId("notes").children) note.toggleAttribute("hidden", note.className !== tab.structure);

  markChoice("lessons", "aria-current", stories.indexOf(story));
  markChoice("tabs", "aria-selected", story.tabs.indexOf(tab));
  markChoice("phases", "aria-current", moment.step.phase);
  byId("caption").textContent = moment.step.caption;
  byId("position").textContent = `${position + 1} / ${tab.steps.length}`;
  byId("play").textContent = timer === null ? "Play" : "Pause";
  byId("previous").toggleAttribute("disabled", position === 0);
  byId("next").toggleAttribute("disabled", atEnd());
  slider.max = String(tab.steps.length - 1);
  slider.value = String(position);

  showCount("items", moment.step.total);
  showCount("candidates", moment.candidateCount);
  showCount("hits", moment.hitCount);
  const named = story.answer.filter((item) => moment.hits.has(item));
  byId("answer").replaceChildren(...named.map((item) => elementWith("li", story.labels.get(item) ?? "")));
  byId("sampled").textContent = story.items.length === story.total ? "" :
    `A sample of ${withCommas(story.items.length)} items is shown. The counts cover all of them.`;
}

/** @param {number} target */
function show(target) {
  const wasInserting = tab.steps[position]?.phase === Phase.insert;
  position = Math.min(Math.max(target, 0), tab.steps.length - 1);
  if (inserting() !== wasInserting) closeUpChosen = null;
  if (atEnd()) pause();
  render();
}

function pause() {
  if (timer !== null) window.clearInterval(timer);
  timer = null;
}

/** @param {number} target */
function goTo(target) {
  pause();
  show(target);
}

function playOrPause() {
  if (timer !== null) return goTo(position);
  timer = window.setInterval(() => show(position + 1), STEP_MILLISECONDS);
  show(atEnd() ? 0 : position + 1);
}

/** @param {number} phase */
const startOf = (phase) => tab.steps.findIndex((step) => step.phase === phase);

/**
 * Stays in the same phase, so that the structures can be compared.
 * @param {Tab} chosen
 */
function openTab(chosen) {
  if (chosen === tab) return;
  const { phase } = tab.steps[position];
  tab = chosen;
  position = startOf(phase);
  goTo(position);
}

/** @param {Story} chosen */
function openStory(chosen) {
  story = chosen;
  tab = story.tabs[story.firstTab];
  closeUpChosen = null;
  document.title = `${story.title} - Ninecell`;
  byId("title").textContent = story.title;
  byId("summary").textContent = story.summary;
  byId("tabs").replaceChildren(...story.tabs.map((one) => {
    const candidates = one.steps.reduce((sum, step) => sum + step.candidateCount, 0);
    const button = elementWith("button", one.name);
    button.append(elementWith("small", `${withCommas(candidates)} to test`));
    button.setAttribute("role", "tab");
    button.addEventListener("click", () => openTab(one));
    return button;
  }));
  goTo(0);
}

/** @param {KeyboardEvent} event */
function pressKey(event) {
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    ArrowLeft: () => goTo(position - 1),
    ArrowRight: () => goTo(position + 1),
    Home: () => goTo(0),
    End: () => goTo(Infinity),
    // On a button, space presses that button.
    " ": event.target instanceof HTMLButtonElement ? undefined : playOrPause,
  };
  const action = actions[event.key];
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
}

byId("lessons").hidden = stories.length === 1;
byId("lessons").append(...stories.map((one) => {
  const button = elementWith("button", one.title);
  button.addEventListener("click", () => openStory(one));
  return button;
}));
[...byId("phases").children].forEach((button, phase) => {
  button.addEventListener("click", () => goTo(startOf(phase)));
});
byId("previous").addEventListener("click", () => goTo(position - 1));
byId("next").addEventListener("click", () => goTo(position + 1));
byId("play").addEventListener("click", playOrPause);
slider.addEventListener("input", () => goTo(slider.valueAsNumber));
document.addEventListener("keydown", pressKey);
window.addEventListener("resize", render);
openStory(story);
