#include "world/geographic/globe.h"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <numbers>

#include "ninecell/config.h"
#include "shapes/box.h"

namespace ninecell::detail {
namespace {

constexpr double kRadiansPerDegree = std::numbers::pi / 180;
constexpr Status kBadLatitude = out_of_range("a latitude is beyond 90 degrees north or south");

/// About 400 km.
constexpr double kShortChord = 1.0 / 32;

/// Taylor's series, which for a short chord is right to the last bit or so, and takes vectors.
constexpr double short_arcsine(double chord) {
  const double square = chord * chord;
  const double rest =
      1.0 / 6 +
      square * (3.0 / 40 + square * (5.0 / 112 + square * (35.0 / 1152 + square * (63.0 / 2816))));
  return chord + chord * square * rest;
}

}  // namespace

Status check_place(const Point2d& place) {
  if (const Status status = check_point(place); !status) return status;
  return std::abs(place.y) <= 90 ? Status() : kBadLatitude;
}

Point2d wrap_place(Point2d place) {
  if (std::abs(place.x) > 180) place.x = std::remainder(place.x, 360);
  if (place.x == 180) place.x = -180;
  return place;
}

Point3d to_globe(const Point2d& place) {
  const double longitude = wrap_place(place).x * kRadiansPerDegree;
  const double latitude = place.y * kRadiansPerDegree;
  // The cosine of a rounded right angle is not 0, but all longitudes must meet at a pole.
  const double from_axis = std::abs(place.y) == 90 ? 0 : std::cos(latitude) / 2;
  return {from_axis * std::cos(longitude), from_axis * std::sin(longitude), std::sin(latitude) / 2};
}

double metres_of(double chord) {
  if (chord <= kShortChord) return 2 * kEarthRadius * short_arcsine(chord);
  // A longer chord must never be a shorter way.
  return 2 * kEarthRadius * std::max(std::asin(std::min(chord, 1.0)), short_arcsine(kShortChord));
}

void turn_into_metres(std::span<double> chords, double longest) {
  if (longest <= kShortChord) {
    for (double& chord : chords) chord = 2 * kEarthRadius * short_arcsine(chord);
  } else {
    for (double& chord : chords) chord = metres_of(chord);
  }
}

double chord_within(double metres) {
  if (!(metres >= 0)) return metres;
  if (metres >= metres_of(1)) return kInfinity<double>;
  // No chord is this short but 0: it is the root of a square. Stepping would meet denormals, and
  // never end in a program that flushes them.
  if (metres < 1e-200) return 0;
  // The inverse is right to a rounding or two. Stepping from it makes the answer exact.
  double chord = std::sin(metres / (2 * kEarthRadius));
  while (metres_of(chord) > metres) chord = std::nextafter(chord, 0);
  while (metres_of(std::nextafter(chord, 2)) <= metres) chord = std::nextafter(chord, 2);
  return chord;
}

Status GlobeWindow::check(const Box2d& box) {
  const Box2d in_any_order({std::min(box.min.x, box.max.x), box.min.y},
                           {std::max(box.max.x, box.min.x), box.max.y});
  if (const Status status = check_query(in_any_order); !status) return status;
  for (const double latitude : {box.min.y, box.max.y}) {
    if (std::isfinite(latitude) && std::abs(latitude) > 90) return kBadLatitude;
  }
  return {};
}

GlobeWindow::GlobeWindow(const Box2d& box) : box_(wrap_place(box.min), wrap_place(box.max)) {
  assert(check(box).ok());
  if (std::isinf(box.min.x) || std::isinf(box.max.x) || box.max.x - box.min.x >= 360) {
    box_.min.x = -180;
    box_.max.x = 180;
  }
}

bool GlobeWindow::spans(double longitude) const {
  const bool is_east_of_start = longitude >= box_.min.x;
  const bool is_west_of_end = longitude <= box_.max.x;
  return box_.min.x <= box_.max.x ? is_east_of_start && is_west_of_end
                                  : is_east_of_start || is_west_of_end;
}

bool GlobeWindow::contains(const Point2d& place) const {
  return place.y >= box_.min.y && place.y <= box_.max.y &&
         (spans(place.x) || std::abs(place.y) == 90);
}

// Each coordinate is greatest and least on an edge of the window, on the equator, or on one of
// the four meridians that lie along an axis.
Box3d GlobeWindow::bounds() const {
  const double south = std::clamp(box_.min.y, -90.0, 90.0);
  const double north = std::clamp(box_.max.y, -90.0, 90.0);
  Box3d bounds = nowhere<3, double>();
  for (const double longitude : {box_.min.x, box_.max.x, -180.0, -90.0, 0.0, 90.0}) {
    if (!spans(longitude)) continue;
    for (const double latitude : {south, north, std::clamp(0.0, south, north)}) {
      enclose(bounds, box_at(to_globe({longitude, latitude})));
    }
  }
  return inflate(bounds, slack(1.0));
}

}  // namespace ninecell::detail
