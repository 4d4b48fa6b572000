// Every query is set by a place and a handle, which gives its size and its direction.

/* exported SHAPES, codeFor */
"use strict";

/**
 * @typedef {object} Aim
 * @property {number} x
 * @property {number} y
 * @property {number} dx From the place to the handle.
 * @property {number} dy
 * @property {number} k
 */

/** @type {(value: number, digits?: number) => number} So that the C++ shows the very numbers used. */
const rounded = (value, digits = 1) => Number(value.toFixed(digits)) + 0;
/** @param {Aim} aim */
const reachOf = ({ dx, dy }) => rounded(Math.hypot(dx, dy));
/** @type {(numbers: number[], size: number) => string} */
const inBraces = (numbers, size) =>
  numbers.flatMap((_, i) => (i % size === 0 ? `{${numbers.slice(i, i + size).join(", ")}}` : [])).join(", ");
/** @type {(declaration: string) => string} */
const asRegion = (declaration) => `${declaration}\nBuffer<Id> hits;\nindex->query(shape, hits).check();`;

/** @param {Aim} aim */
function star({ x, y, dx, dy }) {
  return Array.from({ length: 10 }, (_, i) => {
    const [angle, reach] = [Math.atan2(dy, dx) + (i * Math.PI) / 5, Math.hypot(dx, dy) * (i % 2 === 0 ? 1 : 0.45)];
    return [rounded(x + reach * Math.cos(angle)), rounded(y + reach * Math.sin(angle))];
  }).flat();
}

/** @param {Aim} aim The near and far planes, then the sides. */
function camera({ x, y, dx, dy }) {
  const [heading, reach] = [Math.atan2(dy, dx), Math.hypot(dx, dy)];
  return [[0, -reach / 5], [Math.PI, reach], [1, 0], [-1, 0]].flatMap(([turn, offset]) => {
    const [nx, ny] = [Math.cos(heading + turn), Math.sin(heading + turn)].map((value) => rounded(value, 3));
    return [nx, ny, rounded(offset - nx * x - ny * y)];
  });
}

/** @type {Record<string, {name: string, numbers: (aim: Aim) => number[], code: (n: number[]) => string}>} */
const SHAPES = {
  circle: {
    name: "Circle",
    numbers: (aim) => [aim.x, aim.y, reachOf(aim)],
    code: ([x, y, radius]) => asRegion(`const Sphere2d shape{{${x}, ${y}}, ${radius}};`),
  },
  box: {
    name: "Box",
    numbers: ({ x, y, dx, dy }) => [x - Math.abs(dx), y - Math.abs(dy), x + Math.abs(dx), y + Math.abs(dy)],
    code: (numbers) => asRegion(`const Box2d shape{${inBraces(numbers, 2)}};`),
  },
  nearest: {
    name: "Nearest",
    numbers: ({ x, y, k }) => [x, y, k],
    code: ([x, y, k]) => `Buffer<Neighbor<double>> hits;\nindex->nearest({${x}, ${y}}, ${k}, hits).check();`,
  },
  ray: {
    name: "Ray",
    numbers: ({ x, y, dx, dy }) => [x, y, dx, dy, 1],
    code: (numbers) => `const Ray2d ray{${inBraces(numbers.slice(0, 4), 2)}, ${numbers[4]}};\n` +
      "Buffer<Hit<double>> hits;\nindex->all_hits(ray, hits).check();",
  },
  cone: {
    name: "Cone",
    numbers: (aim) => [aim.x, aim.y, aim.dx, aim.dy, 30, reachOf(aim)],
    code: (numbers) => asRegion(`const Cone2d shape{${inBraces(numbers.slice(0, 4), 2)}, ${numbers.slice(4).join(", ")}};`),
  },
  capsule: {
    name: "Capsule",
    numbers: (aim) => [aim.x, aim.y, aim.x + aim.dx, aim.y + aim.dy, rounded(reachOf(aim) / 5)],
    code: (numbers) => asRegion(`const Capsule2d shape{${inBraces(numbers.slice(0, 4), 2)}, ${numbers[4]}};`),
  },
  turned: {
    name: "Turned box",
    numbers: (aim) =>
      [aim.x, aim.y, reachOf(aim), rounded(reachOf(aim) / 3), rounded((Math.atan2(aim.dy, aim.dx) * 180) / Math.PI)],
    code: (numbers) => asRegion(`const OrientedBox2d shape{${inBraces(numbers.slice(0, 4), 2)}, ${numbers[4]}};`),
  },
  ring: {
    name: "Ring",
    numbers: (aim) => [aim.x, aim.y, rounded(0.7 * reachOf(aim)), reachOf(aim)],
    code: ([x, y, inner, outer]) => asRegion(`const Ring2d shape{{${x}, ${y}}, ${inner}, ${outer}};`),
  },
  polygon: {
    name: "Polygon",
    numbers: star,
    code: (numbers) => asRegion(`const Point2d corners[] = {${inBraces(numbers, 2)}};\nconst Polygon<double> shape{corners};`),
  },
  frustum: {
    name: "Frustum",
    numbers: camera,
    code: (numbers) => asRegion(["Frustum2d shape;", ...[0, 1, 2, 3].map((i) =>
      `shape.planes[${i}] = {{${numbers[3 * i]}, ${numbers[3 * i + 1]}}, ${numbers[3 * i + 2]}};`)].join("\n")),
  },
};

/** @param {Settings} settings */
function codeFor(settings) {
  const { structure, cell, leaf, shape } = settings;
  const config = [
    structure !== "hash" && ".bounds = {{0, 0}, {1000, 1000}}",
    structure !== "tree" && `.cell_size = ${cell}`,
    ["tree", "hybrid"].includes(structure) && `.tree = {.leaf_capacity = ${leaf}}`,
    structure === "hybrid" && `.crowd_threshold = ${leaf}`,
  ].filter(Boolean);
  return `auto index = make_${structure}<2, double>({\n    ${config.join(",\n    ")}}).value();\n` +
    `index->assign(items).check();  // every frame\n\n${SHAPES[shape].code(SHAPES[shape].numbers(settings))}`;
}
