#pragma once

// Vector building blocks. A file that includes this is compiled for the one instruction set that
// it has named in NINECELL_TARGET, whatever the compiler's flags.

#undef HWY_BASELINE_TARGETS
#define HWY_BASELINE_TARGETS (NINECELL_TARGET | HWY_SCALAR)
#define HWY_BROKEN_EMU128 1
#define HWY_COMPILE_ONLY_STATIC
#include <hwy/highway.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <type_traits>

#include "simd/shuffles.h"
#include "storage/columns.h"
#include "storage/mask_filter.h"

HWY_BEFORE_NAMESPACE();
namespace ninecell::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::CappedTag<T, kMaxLanes>;
template <class T>
using Vec = hn::Vec<Tag<T>>;
/// As many 32-bit lanes as a vector of `T` has.
template <class T>
using IdTag = hn::Rebind<std::uint32_t, Tag<T>>;
template <class T>
constexpr std::uint32_t kLanes = hn::MaxLanes(Tag<T>());

/// One bit for each lane.
using Bits = std::uint32_t;

template <class Lanes>
HWY_INLINE Bits bits_of(Lanes lanes, hn::Mask<Lanes> mask) {
#if HWY_TARGET == HWY_WASM
  // Highway gathers them lane by lane.
  const Bits signs =
      sizeof(hn::TFromD<Lanes>) == 4 ? wasm_i32x4_bitmask(mask.raw) : wasm_i64x2_bitmask(mask.raw);
  return signs & ((Bits{1} << hn::MaxLanes(lanes)) - 1);
#else
  std::uint8_t bytes[8] = {};
  hn::StoreMaskBits(lanes, mask, bytes);
  std::conditional_t<(hn::MaxLanes(Lanes()) > 8), std::uint16_t, std::uint8_t> bits = 0;
  std::memcpy(&bits, bytes, sizeof(bits));
  return bits;
#endif
}

/// The lanes that hold one of `count` remaining items.
template <class T, std::size_t kMost = kLanes<T>>
HWY_INLINE Bits first_lanes(std::size_t count) {
  return (Bits{1} << std::min(count, kMost)) - 1;
}

/// Towards zero, for values that fit in 32 bits.
template <class Lanes>
HWY_INLINE auto truncate(Lanes /*lanes*/, hn::Vec<Lanes> values) {
  const hn::Rebind<std::int32_t, Lanes> ints;
#if HWY_TARGET == HWY_SSE4 || HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_AVX3
  // Highway's conversion also saturates, which takes several more steps.
  if constexpr (sizeof(values) == 16 && sizeof(hn::TFromD<Lanes>) == 4) {
    return hn::Vec<decltype(ints)>{_mm_cvttps_epi32(values.raw)};
  } else if constexpr (sizeof(values) == 32 && sizeof(hn::TFromD<Lanes>) == 4) {
    return hn::Vec<decltype(ints)>{_mm256_cvttps_epi32(values.raw)};
  } else
#endif
      if constexpr (sizeof(hn::TFromD<Lanes>) == sizeof(std::int32_t)) {
    return hn::ConvertTo(ints, values);
  } else {
    return hn::DemoteTo(ints, values);
  }
}

/// The lanes whose masks pass.
template <class T>
HWY_INLINE Bits admitted(const Mask* masks, MaskFilter filter) {
  const IdTag<T> words;
  const auto bits = hn::LoadU(words, masks);
  const auto has_none = hn::Eq(hn::And(bits, hn::Set(words, filter.any)), hn::Zero(words));
  const auto as_wanted =
      hn::Eq(hn::And(bits, hn::Set(words, filter.tested)), hn::Set(words, filter.wanted));
  return bits_of(words, hn::AndNot(has_none, as_wanted));
}

template <class T>
HWY_INLINE Bits lanes_with_id(const Id* ids, Id id) {
  const IdTag<T> words;
  return bits_of(words, hn::Eq(hn::LoadU(words, ids), hn::Set(words, id)));
}

/// Writes the lanes named by `bits` to `out`, in order, followed by junk to the end of a vector.
/// Below AVX-512, a shuffle from a static table is several times faster than `CompressStore`.
template <class Lanes>
HWY_INLINE void store_chosen(Lanes lanes, hn::Vec<Lanes> values, [[maybe_unused]] std::size_t bits,
                             hn::TFromD<Lanes>* out) {
#if HWY_TARGET == HWY_SCALAR
  hn::StoreU(values, lanes, out);
#elif HWY_TARGET <= HWY_AVX3
  const auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof(bits)>>(bits);
  const auto chosen = hn::LoadMaskBits(lanes, bytes.data());
  if constexpr (std::is_same_v<hn::TFromD<Lanes>, double>) {
    // For these, Highway 1.0 copies a table of 2 KB at every call.
    _mm512_storeu_pd(out, _mm512_maskz_compress_pd(chosen.raw, values.raw));
  } else {
    hn::StoreU(hn::Compress(values, chosen), lanes, out);
  }
#else
  constexpr std::size_t kCount = hn::MaxLanes(Lanes());
  constexpr std::size_t kSize = sizeof(hn::TFromD<Lanes>);
  using Unit = std::conditional_t<kCount * kSize == 32, std::int32_t, std::uint8_t>;
  const hn::Repartition<Unit, Lanes> units;
  const auto order = hn::Load(units, kShuffles<Unit, kCount, kSize / sizeof(Unit)>[bits].data());
  if constexpr (sizeof(Unit) == 4) {
    const auto moved =
        hn::TableLookupLanes(hn::BitCast(units, values), hn::IndicesFromVec(units, order));
    hn::StoreU(hn::BitCast(lanes, moved), lanes, out);
  } else {
    hn::StoreU(hn::BitCast(lanes, hn::TableLookupBytes(hn::BitCast(units, values), order)), lanes,
               out);
  }
#endif
}

/// Appends the chosen ids of a vector to `out`, and returns its new end.
template <class T>
HWY_INLINE Id* append_ids(const Id* ids, Bits chosen, Id* out) {
  store_chosen(IdTag<T>(), hn::LoadU(IdTag<T>(), ids), chosen, out);
  return out + hwy::PopCount(chosen);
}

/// One box in each lane. If `kBoxes` is false they are points, and `max` repeats `min`.
template <int D, class T, bool kBoxes, class Lanes = Tag<T>>
struct LaneBoxes {
  hn::Vec<Lanes> min[D];
  hn::Vec<Lanes> max[D];

  // An implicit constructor would not get this instruction set, which NEON's vectors need.
  HWY_INLINE LaneBoxes() {}

  static HWY_INLINE LaneBoxes load(const Columns<D, T>& columns, std::size_t i) {
    LaneBoxes boxes;
    for (int axis = 0; axis < D; ++axis) {
      boxes.min[axis] = hn::LoadU(Lanes(), columns.min(axis) + i);
      boxes.max[axis] = kBoxes ? hn::LoadU(Lanes(), columns.max(axis) + i) : boxes.min[axis];
    }
    return boxes;
  }

  static HWY_INLINE LaneBoxes repeat(const Box<D, T>& box) {
    LaneBoxes boxes;
    for (int axis = 0; axis < D; ++axis) {
      boxes.min[axis] = hn::Set(Lanes(), box.min[axis]);
      boxes.max[axis] = kBoxes ? hn::Set(Lanes(), box.max[axis]) : boxes.min[axis];
    }
    return boxes;
  }
};

/// Those of some lanes whose boxes `test.touches`, asked one by one.
template <class Test, int D, class T, bool kBoxes>
HWY_INLINE Bits ask_each(const Test& test, const LaneBoxes<D, T, kBoxes>& items, Bits asked) {
  if (asked == 0) return 0;
  T min[D][kLanes<T>];
  T max[D][kLanes<T>];
  for (int axis = 0; axis < D; ++axis) {
    hn::StoreU(items.min[axis], Tag<T>(), min[axis]);
    hn::StoreU(items.max[axis], Tag<T>(), max[axis]);
  }
  Bits touched = 0;
  for (; asked != 0; asked &= asked - 1) {
    const int lane = std::countr_zero(asked);
    Box<D, T> box;
    for (int axis = 0; axis < D; ++axis) {
      box.min[axis] = min[axis][lane];
      box.max[axis] = max[axis][lane];
    }
    touched |= Bits{test.touches(box)} << lane;
  }
  return touched;
}

/// Bit for bit what the scalar `squared_distance` gives.
template <int D, class T, bool kA, bool kB, class Lanes>
HWY_INLINE hn::Vec<Lanes> squared_distances(const LaneBoxes<D, T, kA, Lanes>& a,
                                            const LaneBoxes<D, T, kB, Lanes>& b) {
  auto sum = hn::Zero(Lanes());
  for (int axis = 0; axis < D; ++axis) {
    auto gap = hn::Sub(b.min[axis], a.max[axis]);
    if constexpr (kA && kB) {
      gap = hn::Max(hn::Max(gap, hn::Sub(a.min[axis], b.max[axis])), hn::Zero(Lanes()));
    } else if constexpr (kA) {  // from a point to where it is clamped: the same but for the sign
      gap = hn::Sub(b.min[axis], hn::Min(hn::Max(b.min[axis], a.min[axis]), a.max[axis]));
    } else if constexpr (kB) {
      gap = hn::Sub(a.min[axis], hn::Min(hn::Max(a.min[axis], b.min[axis]), b.max[axis]));
    }
    sum = axis == 0 ? hn::Mul(gap, gap) : hn::Add(sum, hn::Mul(gap, gap));
  }
  return sum;
}

/// The lanes of the vector at `i` that are within a squared distance of `from`. No hole is.
template <bool kBoxes, int D, class T, bool kFromBox>
HWY_INLINE Bits lanes_near(const Columns<D, T>& items, std::size_t i,
                           const LaneBoxes<D, T, kFromBox>& from, Vec<T> limit) {
  const Vec<T> squares = squared_distances(LaneBoxes<D, T, kBoxes>::load(items, i), from);
  return bits_of(Tag<T>(), hn::Le(squares, limit));
}

/// Shows `step` each vector of the runs: its first slot, its ids, its boxes, and the lanes that
/// `mask` admits. Those may be holes if `Step::kTestsDistance`, since none will pass. `step` is an
/// object, because a lambda would not get this instruction set.
template <bool kBoxes, int D, class T, class Step>
HWY_INLINE void scan_as(const Arenas<D, T>& arenas, Runs runs, MaskFilter mask, Step& step) {
  for (const Run run : runs) {
    const Columns<D, T> items = arenas.at(run.begin);
    const std::size_t size = run.size();
    // One vector even of an empty run: a branch on that would cost more.
    std::size_t i = 0;
    do {
      Bits live = first_lanes<T>(size - i);
      if (!Step::kTestsDistance) live &= ~lanes_with_id<T>(items.ids + i, kHole);
      if (!mask.admits_all()) live &= admitted<T>(items.masks() + i, mask);
      step(static_cast<Slot>(run.begin + i), items.ids + i, LaneBoxes<D, T, kBoxes>::load(items, i),
           live);
      i += kLanes<T>;
    } while (i < size);
  }
}

template <int D, class T, class Step>
HWY_INLINE void scan(const Arenas<D, T>& arenas, Runs runs, MaskFilter mask, Step& step) {
  if (arenas.has_boxes) return scan_as<true>(arenas, runs, mask, step);
  scan_as<false>(arenas, runs, mask, step);
}

}  // namespace ninecell::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
