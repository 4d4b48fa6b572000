#pragma once

// The most common query, a small sphere in a window, from its centre to its hits in one call.

#include "kernels/cell_block.h"

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

/// Tests the first slots of a run. `kStride` of them cover nearly any run in a sparse scene, and a
/// branch on its length would cost more than the lanes that are wasted.
template <bool kBoxes, bool kMasked, int D, class T>
struct SphereFilter {
  static constexpr std::uint32_t kStride = std::min<std::uint32_t>(2 * kLanes<T>, kMaxLanes);

  HWY_INLINE SphereFilter(const Columns<D, T>& arena, const Sphere<D, T>& sphere, MaskFilter wanted)
      : items{arena.reals, arena.ids, arena.length, kBoxes ? arena.to_max : 0},
        from(LaneBoxes<D, T, false>::repeat(box_at(sphere.center))),
        limit(hn::Set(Tag<T>(), squared_limit(sphere.radius))),
        mask(wanted) {}

  /// `count` is at most `kStride`.
  HWY_INLINE Id* operator()(std::size_t first, std::uint32_t count, Id* out) const {
    Bits live = (Bits{1} << count) - 1;
    NINECELL_OPAQUE(live);  // so that it masks the comparison, rather than waits for it
    for (std::size_t lane = 0; lane < kStride; lane += kLanes<T>) {
      Bits hits = live >> lane & lanes_near<kBoxes>(items, first + lane, from, limit);
      if (kMasked) hits &= admitted<T>(items.masks() + first + lane, mask);
      out = append_ids<T>(items.ids + first + lane, hits, out);
    }
    return out;
  }

  Columns<D, T> items;
  LaneBoxes<D, T, false> from;
  Vec<T> limit;
  MaskFilter mask;
};

template <bool kBoxes, bool kMasked, int D, class T>
HWY_NOINLINE std::size_t filter_rows(const CellWindow<D, T>& window, const Arenas<D, T>& arenas,
                                     const Sphere<D, T>& sphere, const MaskFilter& mask, Id* ids) {
  CellBlock<D, T> block;
  if (!block.find(window.ruler, sphere.center, sphere.radius) || block.spans[0] >= kStripCells ||
      block.rows() > RunList::kRoom) [[unlikely]] {
    return kDeclined;
  }
  const SphereFilter<kBoxes, kMasked, D, T> filter(arenas.columns[0], sphere, mask);
  const std::size_t to_row = window.row;
  const std::uint32_t last_x = block.first[0] + block.spans[0];
  const Slot* corner = block.corner(window);
  Id* out = ids;
  const Id* const last_start = ids + kBatchSlots;
  for (std::uint32_t x = block.first[0];;) {
    const std::size_t cells = std::min(last_x, x | (kStripCells - 1)) - x + 1;
    for (std::size_t z = 0; z <= block.spans[2]; ++z) {
      const Slot* edge = corner + z * window.layer;
      for (const Slot* last = edge + block.spans[1] * to_row;; edge += to_row) {
        std::size_t i = edge[0] % kSecondArena;
        for (std::uint32_t left = edge[cells] - edge[0];;
             left -= filter.kStride, i += filter.kStride) {
          if (out > last_start) [[unlikely]]
            return kDeclined;
          out = filter(i, std::min(left, filter.kStride), out);
          if (left <= filter.kStride) break;
        }
        if (edge == last) break;
      }
    }
    x += cells;
    if (x > last_x) [[likely]]
      return static_cast<std::size_t>(out - ids);
    corner += cells + 1;
  }
}

/// `filter_rows`, unrolled for the short runs and two rows to an axis that a sparse grid is
/// planned for.
template <bool kBoxes, bool kMasked, int D, class T>
HWY_INLINE std::size_t filter_two_rows(const CellWindow<D, T>& window, const Arenas<D, T>& arenas,
                                       const Sphere<D, T>& sphere, const MaskFilter& mask,
                                       Id* ids) {
  constexpr std::size_t kRuns = D == 2 ? 2 : 4;
  using Filter = SphereFilter<kBoxes, kMasked, D, T>;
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
      longest |= counts[run];
    }
    if (longest < Filter::kStride) [[likely]] {
      const Filter filter(arenas.columns[0], sphere, mask);
      Id* out = ids;
      for (std::size_t run = 0; run < kRuns; ++run) out = filter(firsts[run], counts[run], out);
      return static_cast<std::size_t>(out - ids);
    }
  }
  return filter_rows<kBoxes, kMasked>(window, arenas, sphere, mask, ids);
}

template <int D, class T>
std::size_t filter_window(const CellWindow<D, T>& window, const Arenas<D, T>& arenas,
                          const Sphere<D, T>& sphere, const MaskFilter& mask, Id* ids) {
  if (!(sphere.radius >= 0 && sphere.radius <= kMaxCoordinate<T>) || arenas.is_split) [[unlikely]]
    return kDeclined;
  if (!mask.admits_all()) {
    return arenas.has_boxes ? filter_rows<true, true>(window, arenas, sphere, mask, ids)
                            : filter_rows<false, true>(window, arenas, sphere, mask, ids);
  }
  if (arenas.has_boxes) return filter_two_rows<true, false>(window, arenas, sphere, mask, ids);
  return filter_two_rows<false, false>(window, arenas, sphere, mask, ids);
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
