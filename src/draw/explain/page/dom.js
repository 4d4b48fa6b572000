// What the explainer and the playground both need of the page and its address.

/* exported byId, elementWith, markChoice, readAddress, showCount, withCommas, writeAddress */
"use strict";

// Browsers refuse a page that changes its address more often.
const ADDRESS_MILLISECONDS = 350;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {number} count */
const withCommas = (count) => count.toLocaleString("en");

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
 * @param {number} count
 * @param {number} total What would fill its bar.
 */
function showCount(id, count, total) {
  byId(id).textContent = withCommas(count);
  byId(`${id}-bar`).style.width = count === 0 ? "0" : `max(3px, ${(100 * count) / total}%)`;
}

/**
 * @param {string} id
 * @param {string} attribute
 * @param {number} chosen
 */
function markChoice(id, attribute, chosen) {
  [...byId(id).children].forEach((button, i) => button.setAttribute(attribute, String(i === chosen)));
}

const readAddress = () => new URLSearchParams(location.hash.slice(1));

/** @type {{written: number, timer?: number}} */
const addressClock = { written: -Infinity };

/** @param {Record<string, string | number>} fields */
function writeAddress(fields) {
  const write = () => {
    addressClock.written = performance.now();
    const pairs = Object.entries(fields).map(([name, value]) => [name, String(value)]);
    history.replaceState(null, "", `#${new URLSearchParams(pairs)}`);
  };
  const wait = addressClock.written + ADDRESS_MILLISECONDS - performance.now();
  window.clearTimeout(addressClock.timer);
  if (wait > 0) addressClock.timer = window.setTimeout(write, wait);
  else write();
}
