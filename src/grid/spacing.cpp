#include "grid/spacing.h"

#include <algorithm>
#include <array>
#include <cstdint>

#include "base/stamp.h"
#include "geometry/checks.h"

namespace ninecell::detail {
namespace {

constexpr std::size_t kScouts = 17;
// How the distance grows from the near rank to the far one tells the dimension.
constexpr std::size_t kNearRank = 3;
constexpr std::size_t kFarRank = 24;

/// One row from the `part`th of `parts` even stretches; a fixed stride could beat with a lattice.
std::size_t pick_row(std::size_t part, std::size_t parts, std::size_t rows) {
  const std::size_t begin = part * rows / parts;
  const std::uint64_t noise = (part + 1) * 0x9E3779B97F4A7C15ULL;
  return begin + ((noise * (noise >> 32 | 1) >> 32) * ((part + 1) * rows / parts - begin) >> 32);
}

/// A sampled item and the least distances, along the furthest axis, from it to other positions.
template <int D, class T>
struct Scout {
  Point<D, T> at;
  std::array<T, kFarRank> nearest;
  std::size_t met = 0;

  template <std::size_t kRoom>
  void meet(const std::array<Point<D, T>, kRoom>& others, std::size_t count) {
    std::array<T, kRoom> distances;
    for (std::size_t i = 0; i < count; ++i) {
      T distance = 0;
      for (int axis = 0; axis < D; ++axis)
        distance = std::max(distance, std::abs(others[i][axis] - at[axis]));
      distances[i] = distance;
    }
    for (std::size_t i = 0; i < count; ++i) note(distances[i]);
  }

  void note(T distance) {
    if ((met == kFarRank && distance >= nearest.back()) || distance == 0) return;
    met = std::min(met + 1, kFarRank);
    std::size_t place = met - 1;
    for (; place > 0 && nearest[place - 1] > distance; --place) nearest[place] = nearest[place - 1];
    nearest[place] = distance;
  }
};

template <class Scouts, class Measure>
auto sorted_by(const Scouts& scouts, const Measure& measure) {
  std::array<decltype(measure(scouts[0])), kScouts> values;
  std::transform(scouts.begin(), scouts.end(), values.begin(), measure);
  std::sort(values.begin(), values.end());
  return values;
}

}  // namespace

template <int D, class T>
Spacing<D, T> estimate_spacing(const Shapes<D, T>& shapes) {
  const std::size_t rows = shapes.size();
  const std::size_t samples =
      std::min(rows, static_cast<std::size_t>(16 * std::sqrt(static_cast<double>(rows))));
  const auto pick = [&](std::size_t part, std::size_t parts) {
    const Box<D, T> box = shapes[pick_row(part, parts, rows)];
    return check_box(box) ? box : Box<D, T>();
  };
  std::array<Box<D, T>, kScouts> boxes;
  std::array<Scout<D, T>, kScouts> scouts;
  for (std::size_t i = 0; i < kScouts; ++i) {
    boxes[i] = pick(i, kScouts);
    scouts[i].at = center(boxes[i]);
  }
  std::array<Point<D, T>, 64> others;  // read in a loop of their own, so that the misses overlap
  for (std::size_t first = 0; first < samples; first += others.size()) {
    const std::size_t count = std::min(others.size(), samples - first);
    for (std::size_t i = 0; i < count; ++i) others[i] = center(pick(first + i, samples));
    for (Scout<D, T>& scout : scouts) scout.meet(others, count);
  }

  Spacing<D, T> spacing;
  spacing.box_side = sorted_by(boxes, longest_side<D, T>)[kScouts * 3 / 4];
  for (int axis = 0; axis < D; ++axis) {
    const auto places = sorted_by(scouts, [&](const auto& scout) { return scout.at[axis]; });
    const T width = places[kScouts - 2] - places[1];
    spacing.heartland.min[axis] = places[1] - width;
    spacing.heartland.max[axis] = places[kScouts - 2] + width;
  }

  const std::size_t met = sorted_by(scouts, [](const auto& scout) { return scout.met; })[0];
  if (met == 0) return spacing;
  if (met == kFarRank) {
    const double growth = sorted_by(scouts, [](const auto& scout) {
      return double{scout.nearest[kFarRank - 1]} / scout.nearest[kNearRank - 1];
    })[kScouts / 2];
    // Eight times the items lie 8, 2.8 or 2 times as far off, in one, two or three dimensions.
    spacing.dimension = std::min(growth > 5 ? 1 : growth > 2.45 ? 2 : 3, D);
  }
  const std::size_t rank = std::min(met, 2 * kNearRank);
  const double reach =
      sorted_by(scouts, [&](const auto& scout) { return scout.nearest[rank - 1]; })[kScouts / 2];
  const double crowd = static_cast<double>(rank * rows) / static_cast<double>(samples);
  spacing.side = 2 * reach / std::pow(crowd, 1.0 / spacing.dimension);
  return spacing;
}

#define NINECELL_STAMP(D, T) template Spacing<D, T> estimate_spacing(const Shapes<D, T>&);
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell::detail
