#include "grid/table_search.h"

#include <bit>
#include <numbers>

#include "base/stamp.h"
#include "grid/range_walk.h"
#include "tree/descent.h"

namespace ninecell::detail {
namespace {

/// The radius, in spacings, that holds k items in all but a few cases in a hundred, if they fall at
/// random.
float spacings_holding(std::size_t k, int dimension) {
  const auto items = static_cast<float>(static_cast<std::int64_t>(k));
  const float volume = items + 2 * std::sqrt(items) + 0.5F;
  if (dimension == 1) return volume / 2;
  if (dimension == 2) return std::sqrt(volume / std::numbers::pi_v<float>);
  // Thirding the exponent gives a cube root to within a few percent.
  return std::bit_cast<float>(
      std::bit_cast<std::uint32_t>(volume * 0.75F / std::numbers::pi_v<float>) / 3 + 0x2A510554U);
}

/// Hands on the items of a strip that may touch a stretch along x.
template <int D, class T, class Taker>
bool take_along(const CellTable<D, T>& table, const Strip<D, T>& strip, T low, T high,
                Taker& taker) {
  const Lattice<D, T>& lattice = table.plan().lattice;
  const T half_extent = table.window().half_extent.x;
  const CellRange all = table.cells_of(strip);
  CellRange cells = all;
  cells.min[0] =
      std::max(all.min[0] + strip.state->first_used, lattice.cell_along(0, low - half_extent));
  cells.max[0] =
      std::min(all.min[0] + strip.state->last_used, lattice.cell_along(0, high + half_extent));
  if (cells.empty()) return true;
  if (taker.observer() != nullptr) taker.observer()->entered(lattice.box_of(cells));
  return take_now(taker, strip.run(cells.min[0] - all.min[0], cells.max[0] - all.min[0]));
}

template <int D, class T>
struct SeekStrips : NearestGuide<D, T> {
  const CellTable<D, T>& table;

  /// The nearest strip first, so that it may rule out the others.
  bool take(const TreeNode<D, T>& leaf) {
    constexpr std::uint32_t kAtOnce = 32;
    std::array<Id, kAtOnce + kMaxLanes> strips;
    std::array<T, kAtOnce + kMaxLanes> squares;
    for (Slot first = leaf.block.begin; first < leaf.block.end; first += kAtOnce) {
      std::size_t count = this->search.test_boxes(
          table.summary().store().arenas(), {first, std::min(first + kAtOnce, leaf.block.end)},
          strips.data(), squares.data());
      while (count > 0) {
        const std::size_t nearest =
            std::min_element(squares.data(), squares.data() + count) - squares.data();
        if (!this->still_wants(squares[nearest])) break;
        if (!take(table.strip(strips[nearest]))) return false;
        strips[nearest] = strips[--count];
        squares[nearest] = squares[count];
      }
    }
    return true;
  }

  /// Only the chord that the limit cuts from its row.
  bool take(const Strip<D, T>& strip) {
    const T limit = this->search.limit();
    const Box<D, T> at = box_at(this->search.at());
    Box<D, T> row = strip.state->bounds;
    row.min.x = row.max.x = at.min.x;
    const T half_chord = margin_for(std::sqrt(limit - squared_distance(row, at) + slack(limit)));
    return take_along(table, strip, at.min.x - half_chord, at.min.x + half_chord, this->search);
  }
};

template <int D, class T>
struct CastAtStrips : RayGuide<D, T> {
  const CellTable<D, T>& table;

  bool take(const TreeNode<D, T>& leaf) {
    const SweepTest<D, T>& test = this->caster.test();
    const Columns<D, T> strips = table.summary().store().at(leaf.block.begin);
    for (std::size_t i = 0; i < leaf.block.size(); ++i) {
      const Stretch<T> part = test.clip(strips.box(i), this->caster.wanted());
      if (part.enter > part.exit) continue;
      const Box<D, T> swept = test.bounds(part);
      if (!take_along(table, table.strip(strips.ids[i]), swept.min.x, swept.max.x, this->caster))
        return false;
    }
    return true;
  }
};

}  // namespace

template <int D, class T>
void TableSearch<D, T>::collect(const Probe<D, T>& probe, RunBatch& batch) const {
  const Box<D, T> extent = this->extent();
  if (!overlaps(probe.bounds, extent) ||
      (probe.take_whole && probe.take_whole(extent, table_.size())))
    return;
  const CellWindow<D, T>& window = table_.window();
  const Box<D, T> centers = intersection(probe.centers(extent, window.half_extent), extent);
  if (!overlaps(centers, centers)) return;
  const bool in_window = this->window_ != nullptr && contains(window.complete, centers);
  RangeWalk<D, T>(table_, probe, batch, in_window)
      .run(in_window ? window.range_of(centers) : window.lattice.range_of(centers));
}

template <int D, class T>
void TableSearch<D, T>::collect(const CellRange& range, const Probe<D, T>& probe,
                                RunBatch& batch) const {
  const CellRange occupied = table_.plan().lattice.range_of(table_.summary().bounds(kRoot));
  RangeWalk<D, T>(table_, probe, batch, false).run(range.within(occupied));
}

template <int D, class T>
void TableSearch<D, T>::seek(NearestSearch<D, T>& search) const {
  if (this->window_ != nullptr && seek_in_window(search)) return;
  SeekStrips<D, T> guide{{search, nullptr}, table_};
  descend(table_.summary(), guide);
}

/// Looks in a ball that should hold k items, and failing that in a few of other sizes.
template <int D, class T>
NINECELL_INLINE bool TableSearch<D, T>::seek_in_window(NearestSearch<D, T>& search) const {
  constexpr int kTries = 4;
  if (search.k() > kBatchSlots / 4) return false;
  const GridPlan<D, T>& plan = table_.plan();
  T radius = static_cast<T>(plan.spacing * spacings_holding(search.k(), plan.dimension));
  for (int tries = 0; tries < kTries; ++tries) {
    const Catch found = search.take_if_enough(table_.window(), radius);
    if (found == Catch::kEnough) return true;
    if (found == Catch::kNone && !contains(extent(), search.at())) break;
    radius *= found == Catch::kTooMany ? T{0.4} : tries == 0 ? T{1.6} : T{2.2};
  }
  return false;
}

template <int D, class T>
void TableSearch<D, T>::cast(Caster<D, T>& caster) const {
  if (this->window_ == nullptr || !march(caster)) {
    CastAtStrips<D, T> guide{{caster, nullptr}, table_};
    descend(table_.summary(), guide);
  }
  caster.set_stretch();
}

/// Cuts the ray into steps, and looks in the cells around each for as long as they hold items.
/// False if it leaves some of the ray, which is then the caster's stretch.
template <int D, class T>
bool TableSearch<D, T>::march(Caster<D, T>& caster) const {
  constexpr T kCellsPerStep = D == 2 ? 5 : 3;
  constexpr int kMostEmptySteps = 3;
  const CellWindow<D, T>& window = table_.window();
  const SweepTest<D, T>& test = caster.test();
  T speed = 0;
  for (int axis = 0; axis < D; ++axis)
    speed = std::max(speed, std::abs(test.sweep.direction[axis]));
  if (speed == 0) return false;
  const T full_step =
      std::max(kCellsPerStep * table_.plan().cell_size(), longest_side(test.hull)) / speed;
  T step = full_step / 3;  // most rays hit something early
  Stretch<T> left = test.clip(table_.summary().bounds(kRoot), caster.wanted());
  T after = -1;
  for (int empty_steps = 0; left.enter <= left.exit && after < left.exit;) {
    const T until = std::min(left.enter + step, left.exit);
    const Box<D, T> centers = inflate(test.bounds({left.enter, until}), window.half_extent);
    RunList list;
    if (empty_steps == kMostEmptySteps || until <= after || !window.list_runs(centers, list) ||
        list.slots > kBatchSlots) {
      return false;
    }
    if (caster.observer() != nullptr)
      report_rows<D, T>(*caster.observer(), window, nullptr, centers);
    caster.set_stretch(after, until);
    table_.store().arenas().prefetch(list);
    caster.take(list);
    after = until;
    caster.set_stretch(after);
    left = {until, std::min(left.exit, caster.wanted().exit)};
    step = std::min(2 * step, full_step);
    empty_steps = list.slots == 0 ? empty_steps + 1 : 0;
  }
  return true;
}

NINECELL_STAMP_CLASS(TableSearch)

}  // namespace ninecell::detail
