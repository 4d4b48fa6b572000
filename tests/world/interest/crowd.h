#pragma once

#include <cmath>

#include "world/interest/view_model.h"

namespace ninecell::test {

struct Crowd {
  Id items = 70;
  Id one_observer_in = 1;
  bool varied_views = false;
  bool has_boxes = false;
  std::uint32_t max_visible = UINT32_MAX;
  double unit = 1;  ///< Of distance, for each unit of coordinates.
  /// Unless the views are varied, their radii run from this up to `radius + radius_spread`.
  Id radius = 4;
  Id radius_spread = 0;
  Id leave_margin = 1;
};

// Items walk on whole numbers, so that many are at exactly a radius, or tie for the last place.
template <int D, class T>
void play_crowd(Index<D, T>& index, const Crowd& crowd, Executor* executor = nullptr) {
  Dice dice(crowd.items);
  Interest<D, T> interest;
  Deferred<D, T> deferred;
  ViewModel<D, T> expected;
  const auto draw_view = [&] {
    const auto length = [&](Id units) { return static_cast<T>(units * crowd.unit); };
    if (!crowd.varied_views) {
      const Id near =
          crowd.radius + (crowd.radius_spread > 0 ? dice.below(crowd.radius_spread + 1) : 0);
      const Mask mask = crowd.radius_spread > 0 && dice.below(3) == 0 ? dice.mask() : kAllMasks;
      return View<T>{length(near), length(near + crowd.leave_margin), mask, crowd.max_visible};
    }
    const Id radius = dice.below(7);
    return View<T>{length(radius), length(dice.below(2) * (radius + 2)), dice.mask(),
                   dice.below(3) == 0 ? dice.below(5) : UINT32_MAX};
  };
  const auto side = static_cast<Id>(2 * std::pow(crowd.items, 1.0 / D));

  for (int tick = 0; tick < 8; ++tick) {
    SCOPED_TRACE(testing::Message() << "tick " << tick);
    for (Id id = 0; id < crowd.items; ++id) {
      const auto item = index.find(id);
      const bool dies = item && dice.below(15) == 0;
      Box<D, T> box;
      for (int axis = 0; axis < D; ++axis) {
        box.min[axis] = item ? item->box.min[axis] + static_cast<T>(dice.below(3)) - 1
                             : static_cast<T>(dice.below(side));
        box.max[axis] = box.min[axis] + static_cast<T>(crowd.has_boxes ? id % 3 : 0);
      }
      if (dies) deferred.lane().remove(id);
      if (item && !dies) deferred.lane().move(id, box);
      if (item && dice.below(10) == 0) deferred.lane().set_mask(id, dice.mask());
      if ((!item || dies) && dice.below(3) != 0) deferred.lane().insert(id, box, dice.mask());
    }
    for (Id step = 0; step < crowd.items; step += crowd.one_observer_in) {
      const Id id = tick == 0 ? crowd.items - 1 - step : dice.below(crowd.items);
      if (tick > 0 && dice.below(4) != 0) continue;
      if (dice.below(2) == 0 && expected.views.erase(id) > 0) {
        interest.unwatch(id).check();
      } else {
        interest.watch(id, expected.views[id] = draw_view()).check();
      }
    }
    deferred.commit(index).check();
    interest.update(index, {.removed = deferred.removed(), .executor = executor}).check();
    expected.check(interest, index, sorted(deferred.removed()));
    if (testing::Test::HasFatalFailure()) return;
  }
  EXPECT_FALSE(expected.seen.empty());
}

}  // namespace ninecell::test
