// The small build: floats in 2D, without the functions for analysis.

export { Contacts, Index, Interest, NinecellError } from "./ninecell.js";
export type {
  Box, Camera, Capsule, Cell, Change, Cone, Config, Coordinates, ErrorCode, Filters, Frustum, Hit, Hits,
  InterestOptions, Item, ItemOptions, Masks, MeasuredRows, NearestOptions, OrientedBox, PairOptions, Pairs,
  Point, Polygon, QueryOptions, Region, Ring, Rows, Shape, Sphere, Stats, Structure, Sweep, SweepOptions, View,
} from "./ninecell.js";
