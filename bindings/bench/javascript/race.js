// Usage: node race.js [COUNT...]
// Prints how many times faster Ninecell is than the best library, and than a hand-written grid.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

import { OURS, PEERS } from "./contenders.js";
import { makeScene } from "./scenes.js";

const ROUNDS = 2;
const MILLISECONDS_PER_JOB = 200;
const GRID = "hand-written grid";
const CONTENDERS = { ...PEERS, ...OURS };

/** @typedef {Record<string, {milliseconds: number, sum: number}>} Times By job. */

/** @type {(name: string, scene: string, count: number) => Times} The best of its settings. */
function timeContender(name, scene, count) {
  /** @type {Times} */
  const times = {};
  const { settings, make } = CONTENDERS[name];
  const made = makeScene(scene, count);
  for (const setting of settings) {
    for (const [job, run] of Object.entries(make(made, setting))) {
      const end = performance.now() + MILLISECONDS_PER_JOB;
      for (let runs = 0; run && (runs < 3 || performance.now() < end); runs++) {
        const start = performance.now();
        const sum = run();
        times[job] = { milliseconds: Math.min(performance.now() - start, times[job]?.milliseconds ?? Infinity), sum };
      }
    }
  }
  return times;
}

/** @type {(scene: string, count: number) => void} */
function race(scene, count) {
  /** @type {Record<string, Record<string, number>>} By job, then by contender. */
  const best = {};
  /** @type {Record<string, number>} */
  const sums = {};
  for (let round = 0; round < ROUNDS; round++) {
    for (const name of Object.keys(CONTENDERS)) {
      // A process for each, or the compiler would tune the shared loops to whichever came first.
      const command = [fileURLToPath(import.meta.url), "--time", name, scene, String(count)];
      /** @type {Times} */
      const times = JSON.parse(execFileSync(process.execPath, command, { encoding: "utf8" }));
      for (const [job, { milliseconds, sum }] of Object.entries(times)) {
        assert.equal(sum, (sums[job] ??= sum), `${name} answers "${job}" differently`);
        (best[job] ??= {})[name] = Math.min(milliseconds, best[job][name] ?? Infinity);
      }
    }
  }
  console.log(`\n${scene}, ${count} points: times faster than the best library / than the ${GRID}`);
  for (const [job, times] of Object.entries(best)) {
    const [library] = Object.keys(PEERS).filter((name) => name !== GRID && name in times)
      .sort((a, b) => times[a] - times[b]);
    const ratios = Object.keys(OURS).filter((name) => name in times).map((name) =>
      `${name} ${[library, GRID].map((peer) => (peer in times ? (times[peer] / times[name]).toFixed(1) : "-")).join("/")}`);
    console.log(`${job.padEnd(10)} ${`${library} ${times[library].toFixed(2)} ms`.padEnd(22)} ${ratios.join("   ")}`);
  }
}

const [first, ...rest] = process.argv.slice(2);
if (first === "--time") {
  console.log(JSON.stringify(timeContender(rest[0], rest[1], Number(rest[2]))));
} else {
  for (const count of first ? [first, ...rest].map(Number) : [10_000, 100_000]) {
    for (const scene of ["uniform", "clustered"]) race(scene, count);
  }
}
