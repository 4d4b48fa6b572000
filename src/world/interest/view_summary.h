#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "world/interest/watcher_table.h"

namespace ninecell::detail {

/// What all views together ask of a search.
template <int D, class T>
struct ViewSummary {
  std::size_t observers = 0;
  T least_radius = kInfinity<T>;
  T greatest_radius = 0;
  T least_leave_radius = kInfinity<T>;
  T greatest_leave_radius = 0;
  T greatest_margin = 0;  ///< Of a leave radius over its radius.
  double volume = 0;      ///< The sum of the radii to the power of `D`.
  double leave_volume = 0;
  Mask mask = 0;
  Mask shared_mask = kAllMasks;
  bool has_caps = false;
  bool has_picky = false;

  ViewSummary() = default;
  explicit ViewSummary(std::span<const Watcher<T>> watchers) {
    for (const Watcher<T>& watcher : watchers) add(watcher);
  }

  /// Adding a watcher again leaves the bounds true, and the means near enough.
  void add(const Watcher<T>& watcher) {
    if (!watcher.watching) return;
    const BasicView<T>& view = watcher.view;
    ++observers;
    least_radius = std::min(least_radius, view.radius);
    greatest_radius = std::max(greatest_radius, view.radius);
    least_leave_radius = std::min(least_leave_radius, view.leave_radius);
    greatest_leave_radius = std::max(greatest_leave_radius, view.leave_radius);
    if (view.leave_radius > view.radius)
      greatest_margin = std::max(greatest_margin, view.leave_radius - view.radius);
    volume += volume_of(view.radius);
    leave_volume += volume_of(view.leave_radius);
    mask |= view.mask;
    shared_mask &= view.mask;
    has_caps |= view.is_capped();
    has_picky |= watcher.is_picky;
  }

  [[nodiscard]] bool has_one_radius() const { return least_radius == greatest_radius; }

  [[nodiscard]] bool are_alike() const {
    return has_one_radius() && least_leave_radius == greatest_leave_radius && !has_caps;
  }

  [[nodiscard]] bool most_watch(std::size_t items) const {
    return observers * kItemsPerObserver >= items;
  }

  /// Whether the views are so alike that it pays to list neighbours at the greatest radius, and
  /// filter them. The test of the least radius bounds the waste where small views are in a crowd.
  [[nodiscard]] bool radii_are_close(std::size_t items) const {
    return 3 * least_radius > greatest_radius &&
           volume * kItemsPerObserver >= volume_of(greatest_radius) * static_cast<double>(items);
  }

  /// How many times as much the widest view holds as the mean one.
  [[nodiscard]] double spread() const {
    const double widest = volume_of(greatest_leave_radius) * static_cast<double>(observers);
    return widest > leave_volume ? widest / leave_volume : 1;
  }

 private:
  // A row of neighbour lists costs about a third of a sphere in a batch.
  static constexpr std::size_t kItemsPerObserver = 3;

  static double volume_of(double radius) {
    const double finite = std::min(radius, 1e90);
    return finite * finite * (D == 3 ? finite : 1);
  }
};

}  // namespace ninecell::detail
