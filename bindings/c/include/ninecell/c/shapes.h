// Shapes are in three doubles whatever the index: one in 2D ignores z, and one in floats rounds
// each number to float. Arrays of points are in the index's own format and are read in place.
#ifndef NINECELL_C_SHAPES_H
#define NINECELL_C_SHAPES_H

#include "ninecell/c/base.h"

/// The dimensions and the precision of an index, or of an array of points.
typedef int32_t ninecell_format;
enum { NINECELL_FLOAT2 = 1, NINECELL_FLOAT3, NINECELL_DOUBLE2, NINECELL_DOUBLE3 };

/// A borrowed array, such as one field of an array of structs.
typedef struct ninecell_points {
  ninecell_format format;  ///< Must be the index's.
  const void* data;
  size_t count;
  ptrdiff_t stride;  ///< Bytes from one point to the next, of either sign; 0 means packed.
} ninecell_points;

typedef struct ninecell_vec {
  double x, y, z;
} ninecell_vec;

/// It may be flat. In a query, its sides may be infinite.
typedef struct ninecell_box {
  ninecell_vec min, max;
} ninecell_box;

typedef struct ninecell_sphere {
  ninecell_vec center;
  double radius;
} ninecell_sphere;

/// Exact for points; a box just outside the angle may be reported.
typedef struct ninecell_cone {
  ninecell_vec apex, direction;
  double half_angle_degrees;  ///< From 0 to 180.
  double range;
} ninecell_cone;

/// The half-space where `dot(normal, p) + offset >= 0`. All zeros admit everything.
typedef struct ninecell_plane {
  ninecell_vec normal;
  double offset;
} ninecell_plane;

/// Exact for points; a box just off a corner may be reported.
typedef struct ninecell_frustum {
  ninecell_plane planes[6];
} ninecell_frustum;

/// The planes of a view-projection matrix whose translation is in elements 12 to 14. Clip depth
/// is from -1 to 1, as in OpenGL, unless `zero_to_one`.
NINECELL_C_API ninecell_status ninecell_frustum_from_matrix(const double matrix[16],
                                                            bool zero_to_one,
                                                            ninecell_frustum* frustum);

/// What lies within `radius` of the segment from `a` to `b`, which may have no length.
typedef struct ninecell_capsule {
  ninecell_vec a, b;
  double radius;
} ninecell_capsule;

/// A rotation in 3D, of any length but 0. {0, 0, 0, 1} turns nothing.
typedef struct ninecell_quaternion {
  double x, y, z, w;
} ninecell_quaternion;

/// A box that is turned about its centre.
typedef struct ninecell_oriented_box {
  ninecell_vec center, half_extents;
  double degrees;                ///< For an index in 2D: how far x turns towards y.
  ninecell_quaternion rotation;  ///< For an index in 3D.
} ninecell_oriented_box;

/// What lies at a distance from `inner` to `outer` of the centre. `outer` may be infinite.
typedef struct ninecell_ring {
  ninecell_vec center;
  double inner, outer;
} ninecell_ring;

/// For an index in 2D. It may be concave, have holes, or have several parts: the edges are inside,
/// and so is what an odd number of outlines surround.
typedef struct ninecell_polygon {
  ninecell_points vertices;  ///< Of one outline after another, each of three or more.
  const uint32_t* ends;      ///< Past the last vertex of each outline.
  size_t end_count;          ///< May be 0 if there is just one outline.
} ninecell_polygon;

/// A shape that travels `t * direction` for t in [0, max_t]: a ray if `start` is a point and
/// `radius` is 0. With a zero direction it finds what it overlaps, at t = 0.
typedef struct ninecell_sweep {
  ninecell_box start;
  double radius;  ///< How far the shape reaches beyond `start`.
  ninecell_vec direction;
  double max_t;
} ninecell_sweep;

static inline ninecell_sweep ninecell_ray(ninecell_vec origin, ninecell_vec direction,
                                          double max_t) {
  const ninecell_sweep ray = {{origin, origin}, 0, direction, max_t};
  return ray;
}

enum {
  NINECELL_BOX = 1,
  NINECELL_SPHERE,
  NINECELL_CONE,
  NINECELL_FRUSTUM,
  NINECELL_CAPSULE,
  NINECELL_ORIENTED_BOX,
  NINECELL_RING,
  NINECELL_POLYGON
};

/// A borrowed shape or, in a batch, the first of an array. The functions below make one.
typedef struct ninecell_region {
  int32_t kind;
  const void* shape;
} ninecell_region;

static inline ninecell_region ninecell_in_box(const ninecell_box* box) {
  const ninecell_region region = {NINECELL_BOX, box};
  return region;
}

static inline ninecell_region ninecell_in_sphere(const ninecell_sphere* sphere) {
  const ninecell_region region = {NINECELL_SPHERE, sphere};
  return region;
}

static inline ninecell_region ninecell_in_cone(const ninecell_cone* cone) {
  const ninecell_region region = {NINECELL_CONE, cone};
  return region;
}

static inline ninecell_region ninecell_in_frustum(const ninecell_frustum* frustum) {
  const ninecell_region region = {NINECELL_FRUSTUM, frustum};
  return region;
}

static inline ninecell_region ninecell_in_capsule(const ninecell_capsule* capsule) {
  const ninecell_region region = {NINECELL_CAPSULE, capsule};
  return region;
}

static inline ninecell_region ninecell_in_oriented_box(const ninecell_oriented_box* box) {
  const ninecell_region region = {NINECELL_ORIENTED_BOX, box};
  return region;
}

static inline ninecell_region ninecell_in_ring(const ninecell_ring* ring) {
  const ninecell_region region = {NINECELL_RING, ring};
  return region;
}

static inline ninecell_region ninecell_in_polygon(const ninecell_polygon* polygon) {
  const ninecell_region region = {NINECELL_POLYGON, polygon};
  return region;
}

#endif
