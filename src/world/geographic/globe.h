#pragma once

#include <span>

#include "ninecell/geometry.h"
#include "ninecell/status.h"

// A geographic index keeps its places in 3D, on a sphere of diameter 1. There the great-circle
// distance grows with the chord, so a radius in metres is a plain radius.

namespace ninecell::detail {

/// For a longitude and latitude in degrees.
Status check_place(const Point2d& place);
/// Puts the longitude into [-180, 180).
Point2d wrap_place(Point2d place);
Point3d to_globe(const Point2d& place);

/// The one formula: the great-circle distance in metres for a chord of the globe.
double metres_of(double chord);
/// The same for many, in place. None is above `longest`.
void turn_into_metres(std::span<double> chords, double longest);
/// The longest chord whose distance is at most `metres`. Passes on what is negative or NaN.
double chord_within(double metres);

/// A query box in longitude and latitude.
class GlobeWindow {
 public:
  static Status check(const Box2d& box);

  explicit GlobeWindow(const Box2d& box);

  /// For a wrapped place. A pole lies at every longitude.
  [[nodiscard]] bool contains(const Point2d& place) const;
  /// Holds all of the window's part of the globe.
  [[nodiscard]] Box3d bounds() const;

 private:
  [[nodiscard]] bool spans(double longitude) const;

  Box2d box_;
};

}  // namespace ninecell::detail
