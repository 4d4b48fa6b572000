#pragma once

// Applying a shape's exact test to runs of items.

#include "kernels/kernels.h"
#include "simd/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

template <class T, class Test>
struct FilterStep {
  static constexpr bool kTestsDistance = TestsDistance<Test>;

  Test test;
  Id* out;

  template <class Items>
  HWY_INLINE void operator()(Slot /*slot*/, const Id* ids, const Items& items, Bits live) {
    if constexpr (requires { passes(test, items, live); }) {
      out = append_ids<T>(ids, passes(test, items, live), out);
    } else {
      out = append_ids<T>(ids, live & passes(test, items), out);
    }
  }
};

template <int D, class T, class Test>
std::size_t filter(const Arenas<D, T>& arenas, Runs runs, const Test& test, MaskFilter mask,
                   Id* ids) {
  FilterStep<T, Test> step{test, ids};
  scan(arenas, runs, mask, step);
  return static_cast<std::size_t>(step.out - ids);
}

template <int D, class T>
struct SweepStep {
  static constexpr bool kTestsDistance = false;

  SweepTest<D, T> test;
  Stretch<T> within;
  Slot* out;

  template <class Items>
  HWY_INLINE void operator()(Slot slot, const Id* /*ids*/, const Items& items, Bits live) {
    Vec<T> enter;
    const Bits hits = live & may_hit(test, items, within, enter);
    store_chosen(IdTag<T>(), hn::Add(hn::Iota(IdTag<T>(), 0), hn::Set(IdTag<T>(), slot)), hits,
                 out);
    out += hwy::PopCount(hits);
  }
};

template <int D, class T>
std::size_t sweep(const Arenas<D, T>& arenas, Runs runs, const SweepTest<D, T>& test,
                  Stretch<T> within, MaskFilter mask, Slot* slots) {
  SweepStep<D, T> step{test, within, slots};
  scan(arenas, runs, mask, step);
  return static_cast<std::size_t>(step.out - slots);
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
