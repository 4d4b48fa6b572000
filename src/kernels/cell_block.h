#pragma once

#include "kernels/kernels.h"
#include "simd/lanes.h"

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

/// The cells of a window that hold all that is near a point or a box.
template <int D, class T>
struct CellBlock {
  std::uint32_t first[3];
  std::uint32_t spans[3];  ///< From the first cell to the last.

  /// False if the shape is invalid, or if the window may not hold all that is near.
  template <class Shape>
  HWY_INLINE bool find(const CellRuler<T>& ruler, const Shape& shape, T radius) {
    const hn::CappedTag<T, D == 2 ? 4 : 8> lanes;
    const hn::Rebind<std::int32_t, decltype(lanes)> ints;
    std::int32_t cells[8];
    for (std::size_t i = 0; i < 2 * D; i += hn::MaxLanes(lanes)) {
      // Not fused, since a search that one processor declined would come out in another order.
      const auto extra =
          hn::Add(hn::Mul(hn::Set(lanes, radius), hn::LoadU(lanes, &ruler.stretch[i])),
                  hn::LoadU(lanes, &ruler.pad[i]));
      const auto from_origin = hn::Sub(ends(lanes, shape, i), hn::LoadU(lanes, &ruler.origin[i]));
      const auto along = hn::Sub(hn::Mul(from_origin, hn::LoadU(lanes, &ruler.scale[i])), extra);
      const Bits complete = bits_of(lanes, hn::Gt(along, hn::LoadU(lanes, &ruler.complete[i])));
      if (complete != (Bits{1} << hn::MaxLanes(lanes)) - 1) return false;
      const auto within = hn::Min(hn::Max(along, hn::LoadU(lanes, &ruler.least[i])),
                                  hn::LoadU(lanes, &ruler.most[i]));
      hn::StoreU(truncate(lanes, within), ints, cells + i);
    }
    for (int axis = 0; axis < 3; ++axis) {
      first[axis] = axis < D ? cells[2 * axis] : 0;
      spans[axis] = axis < D ? -cells[2 * axis + 1] - cells[2 * axis] : 0;
    }
    return true;
  }

  [[nodiscard]] HWY_INLINE std::uint64_t rows() const {
    return (spans[1] + 1ULL) * (D == 3 ? spans[2] + 1 : 1);
  }

  [[nodiscard]] HWY_INLINE const Slot* corner(const CellWindow<D, T>& window) const {
    return window.edges + (window.column(first[0]) + first[1] * window.row +
                           (D == 3 ? first[2] * window.layer : 0));
  }

  /// Asks for the start of every row at once, where `corner` is the first edge in some strip.
  HWY_INLINE void prefetch(const CellWindow<D, T>& window, const Slot* corner,
                           const Columns<D, T>& items) const {
    for (std::size_t z = 0; z <= spans[2]; ++z) {
      for (std::size_t y = 0; y <= spans[1]; ++y) {
        const std::size_t start = corner[y * window.row + z * window.layer] % kSecondArena;
        items.prefetch(start);
        items.prefetch(start + kMaxLanes - 1);
      }
    }
  }

 private:
  /// The ruler's lanes from `lane`: for each axis, the least coordinate and then the greatest.
  template <class Lanes>
  static HWY_INLINE hn::Vec<Lanes> ends(Lanes lanes, const Point<D, T>& point, std::size_t lane) {
    auto all = hn::Set(lanes, point[lane / 2]);
    for (std::size_t axis = lane / 2 + 1; axis < D && 2 * axis < lane + hn::MaxLanes(lanes); ++axis)
      all = hn::IfThenElse(hn::FirstN(lanes, 2 * axis - lane), all, hn::Set(lanes, point[axis]));
    return all;
  }
  template <class Lanes>
  static HWY_INLINE hn::Vec<Lanes> ends(Lanes lanes, const Box<D, T>& box, std::size_t lane) {
    if (lane % 2 == 1) return ends(lanes, box.max, lane);
    return hn::OddEven(ends(lanes, box.max, lane), ends(lanes, box.min, lane));
  }
};

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
