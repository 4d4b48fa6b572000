/**
 * @typedef {object} Scene
 * @property {string} name
 * @property {Float32Array} points
 * @property {Float32Array} places Where to ask: near some of the points, in no order.
 * @property {number} radius
 * @property {number} side
 */

const QUERIES = 10_000;
const RADIUS = 4;

/**
 * Coordinates are sixteenths, so that floats and doubles agree on what is in range.
 * @type {(name: string, count: number) => Scene}
 */
export function makeScene(name, count) {
  let state = 1;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const normal = () => Math.sqrt(-2 * Math.log(random())) * Math.cos(2 * Math.PI * random());
  // Uniform points have about ten neighbours.
  const side = RADIUS * Math.sqrt((Math.PI * count) / 10) * (name === "uniform" ? 1 : 3);
  const centers = Array.from({ length: 2 * Math.ceil(count / 500) }, () => side * random());
  const draw = (/** @type {number} */ i) =>
    name === "uniform" ? side * random() : centers[i % centers.length] + 2.5 * RADIUS * normal();
  const snap = (/** @type {number} */ value) => Math.round(16 * Math.min(Math.max(value, 0), side)) / 16;
  const points = Float32Array.from({ length: 2 * count }, (_, i) => snap(draw(i)));
  const places = new Float32Array(2 * QUERIES);
  for (let i = 0; i < QUERIES; i++) {
    const item = Math.floor(count * random());
    for (const axis of [0, 1]) places[2 * i + axis] = snap(points[2 * item + axis] + normal());
  }
  return { name, points, places, radius: RADIUS, side };
}
