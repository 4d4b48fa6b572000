// The story that the library wrote into the page. Nothing here searches or measures: the page only
// adds up the steps so far and draws them.

/* exported Phase, momentAt, readStories */
"use strict";

/** @typedef {number[]} Box [left, bottom, right, top]. An item that is a point has just [x, y]. */

/**
 * @typedef {object} Step What happens in one step. An item is a position in `Story.items`.
 * @property {number} phase
 * @property {string} caption
 * @property {number} total How many items have been inserted.
 * @property {number} drawn How many of those are in `Story.items`.
 * @property {?Box[]} cells Each followed by its number of items. Null if they are unchanged.
 * @property {Box[]} placed
 * @property {Box[]} split
 * @property {Box[]} opened
 * @property {Box[]} searched
 * @property {Box[]} pruned
 * @property {Box[]} itemBounds Around the items in each of `pruned`.
 * @property {?number} radius
 * @property {number[]} candidates
 * @property {number[]} hits
 * @property {number[]} misses
 * @property {number} cellCount How many cells or nodes it visits.
 * @property {number} candidateCount Drawn or not.
 * @property {number} hitCount Drawn or not.
 */

/**
 * @typedef {object} Tab
 * @property {string} name
 * @property {"grid" | "hash" | "tree" | "hybrid"} structure
 * @property {number} cellSize
 * @property {Step[]} steps
 */

/**
 * @typedef {object} Outline Of a query.
 * @property {?number[]} origin
 * @property {number} innerRadius
 * @property {number[][]} polygons Each as x, y, x, y, ...
 */

/**
 * @typedef {object} Story
 * @property {string} title
 * @property {string} summary
 * @property {string} question
 * @property {number} total
 * @property {Box[]} items In order of insertion. A sample, if there are very many.
 * @property {Map<number, string>} labels
 * @property {number[]} answer
 * @property {Box} bounds Those given to the structures.
 * @property {Box} whole
 * @property {?Box} close A view of the query, if it is small.
 * @property {Outline} shape
 * @property {number} firstTab
 * @property {Tab[]} tabs
 */

/** @typedef {ReturnType<typeof momentAt>} Moment */

const Phase = Object.freeze({ insert: 0, narrow: 1, test: 2, answer: 3 });

/**
 * @param {string} json
 * @returns {Story[]}
 */
function readStories(json) {
  /** @type {(Omit<Story, "labels"> & {labels: [number, string][]})[]} */
  const stories = JSON.parse(json);
  return stories.map((story) => ({ ...story, labels: new Map(story.labels) }));
}

/**
 * How things stand after a step.
 * @param {Tab} tab
 * @param {number} position
 */
function momentAt(tab, position) {
  const steps = tab.steps.slice(0, position + 1);
  return {
    step: tab.steps[position],
    drawnBefore: position === 0 ? 0 : tab.steps[position - 1].drawn,
    cells: steps.filter((step) => step.cells).at(-1)?.cells ?? [],
    opened: steps.flatMap((step) => step.opened),
    searched: steps.flatMap((step) => step.searched),
    pruned: steps.flatMap((step) => step.pruned),
    itemBounds: steps.flatMap((step) => step.itemBounds),
    candidates: new Set(steps.flatMap((step) => step.candidates)),
    hits: new Set(steps.flatMap((step) => step.hits)),
    misses: new Set(steps.flatMap((step) => step.misses)),
    cellCount: steps.reduce((sum, step) => sum + step.cellCount, 0),
    candidateCount: steps.reduce((sum, step) => sum + step.candidateCount, 0),
    hitCount: steps.reduce((sum, step) => sum + step.hitCount, 0),
  };
}
