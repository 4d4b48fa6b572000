#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

#include "ninecell/index.h"
#include "ninecell/shapes.h"
#include "query/filters.h"
#include "world/periodic/torus.h"

namespace ninecell::detail {

/// Finds what is within a radius only by way of a face of a periodic space. Whatever is in range
/// directly is in range on the torus too, so the index inside finds all the rest at full speed.
template <int D, class T>
class ImageSearch {
 public:
  using Shift = typename Torus<D, T>::Shift;

  enum class Images : std::uint8_t {
    kAll,
    kForward,  ///< One of each two opposite shifts, which finds each pair from one side only.
  };

  /// `inner` holds wrapped items, which stick out of the period by at most `overhang`.
  ImageSearch(const Torus<D, T>& torus, const Index<D, T>& inner, T overhang, T radius)
      : torus_(torus), inner_(inner), radius_(radius), wide_radius_(torus.widen(radius)) {
    for (int axis = 0; axis < D; ++axis) {
      // No gap on the torus is more than half a period.
      const T half = torus.wraps(axis) ? torus.widen(torus.period(axis) / 2) : kInfinity<T>;
      half_extent_[axis] = std::min(wide_radius_, half);
      is_clipped_ |= half < wide_radius_;
      const T depth = half_extent_[axis] + overhang + slack(overhang);
      interior_.min[axis] = torus.wraps(axis) ? depth : -kInfinity<T>;
      interior_.max[axis] = torus.wraps(axis) ? torus.period(axis) - depth : kInfinity<T>;
    }
  }

  /// False if nothing can be in range of the box across a face.
  [[nodiscard]] bool is_near(const Box<D, T>& box) const { return !contains(interior_, box); }

  /// Whether the radius is over half a period, so that two images can find the same item.
  [[nodiscard]] bool is_clipped() const { return is_clipped_; }

  /// Calls `visit(shift)` for each moved image of the box that could find something, until it
  /// returns false.
  template <class Visit>
  void for_each_image(const Box<D, T>& box, const Visit& visit) const {
    std::array<std::array<int, 3>, D> shifts{};
    std::array<int, D> counts{};
    for (int axis = 0; axis < D; ++axis) {
      counts[axis] = 1;
      if (box.min[axis] < interior_.min[axis]) shifts[axis][counts[axis]++] = 1;
      if (box.max[axis] > interior_.max[axis]) shifts[axis][counts[axis]++] = -1;
    }
    for_each_combination(counts, [&](Shift picks) {
      for (int axis = 0; axis < D; ++axis) picks[axis] = shifts[axis][picks[axis]];
      return picks == Shift{} || visit(picks);
    });
  }

  /// Visits the items that are in range of a wrapped one across a face, but not directly.
  Status visit_across(const Item<D, T>& from, Images images, const QueryOptions<D, T>& options,
                      Visitor<Item<D, T>> visitor) const {
    const Box<D, T> hull = hull_of(from);
    if (!is_near(hull)) return {};
    Status status;
    bool goes_on = true;
    for_each_image(hull, [&](const Shift& shift) {
      if (images == Images::kForward && shift < Shift{}) return true;
      const auto if_across = [&](Id id) {
        const Item<D, T> item = *inner_.find(id);
        return !is_across(from, item, shift) || !is_wanted_id(options, id) ||
               (goes_on = visitor(item));
      };
      const Box<D, T> image = torus_.image(hull, shift);
      const QueryOptions<D, T> masks = by_masks_alone(options);
      status = is_point(hull) && !is_clipped_
                   ? inner_.query(Sphere<D, T>{image.min, wide_radius_}, if_across, masks)
                   : inner_.query(inflate(image, half_extent_), if_across, masks);
      return status.ok() && goes_on;
    });
    return status;
  }

  /// Visits, once each, the wrapped items of `index` that could find something through `images`.
  Status visit_near_faces(const Index<D, T>& index, Images images, Mask mask,
                          Visitor<Item<D, T>> visitor) const {
    std::array<Box<D, T>, 2 * std::size_t{D}> slabs;
    std::size_t count = 0;
    for (int axis = 0; axis < D; ++axis) {
      if (!torus_.wraps(axis)) continue;
      slabs[count] = everywhere<D, T>();
      slabs[count++].max[axis] = interior_.min[axis];
      if (images == Images::kForward) continue;
      slabs[count] = everywhere<D, T>();
      slabs[count++].min[axis] = interior_.max[axis];
    }

    bool goes_on = true;
    for (std::size_t slab = 0; slab < count && goes_on; ++slab) {
      const auto if_new = [&](Id id) {
        const Item<D, T> item = *index.find(id);
        const auto holds_it = [&](const Box<D, T>& other) { return touches(other, item); };
        return std::any_of(slabs.begin(), slabs.begin() + slab, holds_it) ||
               (goes_on = visitor(item));
      };
      if (const Status status = index.query(slabs[slab], if_new, {.mask = mask}); !status) {
        return status;
      }
    }
    return {};
  }

 private:
  [[nodiscard]] bool is_across(const Item<D, T>& from, const Item<D, T>& item,
                               const Shift& shift) const {
    const auto apart = torus_.separation(from.box, item.box);
    return apart.shift == shift && distance_between(from, item) > radius_ &&
           less_radii(std::sqrt(apart.squared), from.radius + item.radius) <= radius_;
  }

  const Torus<D, T>& torus_;
  const Index<D, T>& inner_;
  T radius_;
  T wide_radius_;
  Point<D, T> half_extent_;
  Box<D, T> interior_;  // Too far from every face to see across it.
  bool is_clipped_ = false;
};

}  // namespace ninecell::detail
