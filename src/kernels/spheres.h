#pragma once

// The most common queries, a small sphere in a window and the nearest items there, from a centre to
// its hits in one call.

#include "kernels/cell_block.h"

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

/// What a search in a sphere is compiled for.
struct SphereSearch {
  bool has_boxes;  ///< The formula for boxes is exact for points too.
  bool has_mask;
  bool measures;  ///< It writes the squared distances too.
};

/// Tests the first slots of a run. `kStride` of them cover nearly any run in a sparse scene, and a
/// branch on its length would cost more than the lanes that are wasted.
template <SphereSearch kHow, int D, class T>
struct SphereFilter {
  static constexpr std::uint32_t kStride = std::min<std::uint32_t>(2 * kLanes<T>, kMaxLanes);

  HWY_INLINE SphereFilter(const Columns<D, T>& arena, const Sphere<D, T>& sphere,
                          const MaskFilter& wanted, Id* out_ids, const Measures<T>* measures)
      : items{arena.reals, arena.ids, arena.length, kHow.has_boxes ? arena.to_max : 0},
        from(LaneBoxes<D, T, false>::repeat(box_at(sphere.center))),
        limit(hn::Set(Tag<T>(), kHow.measures ? measures->limit : squared_limit(sphere.radius))),
        mask(wanted),
        ids(out_ids),
        squares(kHow.measures ? measures->squares : nullptr) {}

  /// `count` is at most `kStride`.
  HWY_INLINE void operator()(std::size_t first, std::uint32_t count) {
    Bits live = (Bits{1} << count) - 1;
    NINECELL_OPAQUE(live);  // so that it masks the comparison, rather than waits for it
    for (std::size_t i = first; i < first + kStride; i += kLanes<T>, live >>= kLanes<T>) {
      const Vec<T> all = squared_distances(LaneBoxes<D, T, kHow.has_boxes>::load(items, i), from);
      Bits hits = live & bits_of(Tag<T>(), hn::Le(all, limit));
      if (kHow.has_mask) hits &= admitted<T>(items.masks() + i, mask);
      if (kHow.measures) store_chosen(Tag<T>(), all, hits, squares + found);
      append_ids<T>(items.ids + i, hits, ids + found);
      found += hwy::PopCount(hits);
    }
  }

  Columns<D, T> items;
  LaneBoxes<D, T, false> from;
  Vec<T> limit;
  MaskFilter mask;
  Id* ids;
  T* squares;
  std::size_t found = 0;
};

template <SphereSearch kHow, int D, class T>
HWY_NOINLINE std::size_t filter_rows(const CellWindow<D, T>& window, const Arenas<D, T>& arenas,
                                     const Sphere<D, T>& sphere, const MaskFilter& mask, Id* ids,
                                     const Measures<T>* measures) {
  CellBlock<D, T> block;
  if (!block.find(window.ruler, sphere.center, sphere.radius) || block.spans[0] >= kStripCells ||
      block.rows() > RunList::kRoom) [[unlikely]] {
    return kDeclined;
  }
  SphereFilter<kHow, D, T> filter(arenas.columns[0], sphere, mask, ids, measures);
  const std::size_t to_row = window.row;
  const std::uint32_t last_x = block.first[0] + block.spans[0];
  const Slot* corner = block.corner(window);
  for (std::uint32_t x = block.first[0];;) {
    const std::size_t cells = std::min(last_x, x | (kStripCells - 1)) - x + 1;
    if (arenas.is_large) block.prefetch(window, corner, filter.items);
    for (std::size_t z = 0; z <= block.spans[2]; ++z) {
      const Slot* edge = corner + z * window.layer;
      for (const Slot* last = edge + block.spans[1] * to_row;; edge += to_row) {
        std::size_t i = edge[0] % kSecondArena;
        for (std::uint32_t left = edge[cells] - edge[0];;
             left -= filter.kStride, i += filter.kStride) {
          if (filter.found > kBatchSlots) [[unlikely]]
            return kDeclined;
          filter(i, std::min(left, filter.kStride));
          if (left <= filter.kStride) break;
        }
        if (edge == last) break;
      }
    }
    x += cells;
    if (x > last_x) [[likely]]
      return filter.found;
    corner += cells + 1;
  }
}

/// `filter_rows`, unrolled for the short runs and two rows to an axis that a sparse grid is
/// planned for.
template <SphereSearch kHow, int D, class T>
HWY_INLINE std::size_t filter_two_rows(const CellWindow<D, T>& window, const Arenas<D, T>& arenas,
                                       const Sphere<D, T>& sphere, const MaskFilter& mask, Id* ids,
                                       const Measures<T>* measures) {
  constexpr std::size_t kRuns = D == 2 ? 2 : 4;
  using Filter = SphereFilter<kHow, D, T>;
  CellBlock<D, T> block;
  if (block.find(window.ruler, sphere.center, sphere.radius) &&
      (block.spans[1] | block.spans[2]) <= 1 &&
      block.first[0] % kStripCells + block.spans[0] < kStripCells) [[likely]] {
    const Slot* const corner = block.corner(window);
    Slot firsts[kRuns];
    std::uint32_t counts[kRuns];
    std::uint32_t longest = 0;
    for (std::size_t run = 0; run < kRuns; ++run) {
      // Where the block has one row, the second is empty.
      const std::uint32_t y = run % 2 == 0 ? 0 : -block.spans[1];
      const std::uint32_t z = run / 2 == 0 ? 0 : -block.spans[2];
      const Slot* edge = corner + (y & window.row) + (z & window.layer);
      firsts[run] = edge[0] % kSecondArena;
      counts[run] = (edge[block.spans[0] + std::size_t{1}] - edge[0]) & (run % 2 == 0 ? ~0U : y) &
                    (run / 2 == 0 ? ~0U : z);
      longest = std::max(longest, counts[run]);
    }
    if (longest <= Filter::kStride) [[likely]] {
      Filter filter(arenas.columns[0], sphere, mask, ids, measures);
      for (std::size_t run = 0; run < kRuns; ++run) filter(firsts[run], counts[run]);
      return filter.found;
    }
  }
  return filter_rows<kHow>(window, arenas, sphere, mask, ids, measures);
}

/// Within these limits no lane can spring a floating-point trap.
template <int D, class T>
HWY_INLINE bool suits_window(const Arenas<D, T>& arenas, const Sphere<D, T>& sphere) {
  return sphere.radius >= 0 && sphere.radius <= kMaxCoordinate<T> && !arenas.is_split;
}

template <int D, class T>
std::size_t filter_window(const CellWindow<D, T>& window, const Arenas<D, T>& arenas,
                          const Sphere<D, T>& sphere, const MaskFilter& mask, Id* ids) {
  constexpr const Measures<T>* kNone = nullptr;
  if (!suits_window(arenas, sphere)) [[unlikely]]
    return kDeclined;
  if (!mask.admits_all()) {
    if (arenas.has_boxes)
      return filter_rows<SphereSearch{true, true, false}>(window, arenas, sphere, mask, ids, kNone);
    return filter_rows<SphereSearch{false, true, false}>(window, arenas, sphere, mask, ids, kNone);
  }
  if (arenas.has_boxes)
    return filter_two_rows<SphereSearch{true, false, false}>(window, arenas, sphere, mask, ids,
                                                             kNone);
  return filter_two_rows<SphereSearch{false, false, false}>(window, arenas, sphere, mask, ids,
                                                            kNone);
}

template <int D, class T>
std::size_t measure_window(const CellWindow<D, T>& window, const Arenas<D, T>& arenas,
                           const Sphere<D, T>& sphere, const MaskFilter& mask, Id* ids,
                           const Measures<T>& measures) {
  if (!suits_window(arenas, sphere)) [[unlikely]]
    return kDeclined;
  if (arenas.has_boxes || !mask.admits_all())
    return filter_rows<SphereSearch{true, true, true}>(window, arenas, sphere, mask, ids,
                                                       &measures);
  return filter_two_rows<SphereSearch{false, false, true}>(window, arenas, sphere, mask, ids,
                                                           &measures);
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
