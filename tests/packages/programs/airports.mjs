import { Index } from "ninecell";

/** The pairs within 0.1001 degrees, and the five airports nearest to Paris. */
export function report(csv) {
  // Names hold commas, so the fields are counted from the ends.
  const rows = csv.trim().split(/\r?\n/).slice(1).map((line) => line.split(","));
  const index = new Index();
  index.assign(Float64Array.from(rows.flatMap((row) => [row.at(-3), row.at(-4)])));
  const nearest = Array.from(index.nearest([2.35, 48.85], 5).ids, (id) => JSON.parse(rows[id][0]));
  return [index.pairs(0.1001).length / 2, ...nearest].join(" ");
}
