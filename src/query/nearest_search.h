#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "kernels/kernels.h"
#include "ninecell/buffer.h"
#include "ninecell/options.h"
#include "query/filters.h"
#include "query/run_batch.h"
#include "storage/round_items.h"

namespace ninecell::detail {

enum class Catch : std::uint8_t { kEnough, kNone, kTooFew, kTooMany };

/// The best items among the runs seen so far, and the limit that a better one must be within.
///
/// It keeps a few more than k, in no order, and sorts them only once, at the end.
template <int D, class T>
class NearestSearch {
 public:
  NearestSearch(const Kernels<D, T>& kernels, const Arenas<D, T>& arenas,
                const RoundItems<D, T>& rounds, const Point<D, T>& at, std::size_t k,
                const NearestOptions<D, T>& options, Buffer<Neighbor<T>>& best)
      : kernels_(kernels),
        arenas_(arenas),
        rounds_(rounds),
        options_(options),
        masks_(MaskFilter::of(options)),
        leeway_(rounds.empty() ? 1 : 1 + 2 * slack(T{1})),
        best_(best),
        at_(at),
        k_(k),
        limit_{squared_limit(options.max_distance)},
        narrow_at_(k) {}

  [[nodiscard]] const Point<D, T>& at() const { return at_; }
  [[nodiscard]] std::size_t k() const { return k_; }
  [[nodiscard]] Observer<D, T>* observer() const { return options_.observer; }

  /// Goes on from another place, and has `measure` give each item's squared distance, or infinity
  /// to pass it over. The plain distance from there must not be greater by more than `error`.
  void look_from(const Point<D, T>& at, T error, Callback<T(Id)> measure) {
    constexpr T kShare = 1024;  // (d + e)² <= d² (1 + 1 / s) + e² (1 + s)
    at_ = at;
    error_ = error;
    leeway_ = 1 + 2 / kShare;
    padding_ = error * error * 2 * kShare;
    measure_ = measure;
  }

  /// On the squared distance to the box of a better item.
  [[nodiscard]] T limit() const { return widened(limit_.square); }
  /// The squared distance of a point.
  [[nodiscard]] T square_of(const Item<D, T>& point) const {
    return measure_ ? measure_(point.id) : squared_distance(point.box, box_at(at_));
  }
  /// Whether an item at this squared distance could be better, if its id is above `id`.
  [[nodiscard]] bool wants_after(T square, Id id) const {
    return square <= limit_.square && (square <= limit_.untied_square || id < limit_.tied_id);
  }
  /// The siblings that may hold a better item, and their squared distances.
  std::uint32_t test_nodes(const SiblingBounds<D, T>& bounds, T* squares) const {
    return kernels_.measure_nodes(bounds, at_, limit(), masks_, squares);
  }

  /// The same for boxes around items, in a store of their own: writes the ids and the squares.
  std::size_t test_boxes(const Arenas<D, T>& boxes, Run run, Id* ids, T* squares) const {
    return kernels_.measure(boxes, {&run, 1}, at_, limit(), {}, ids, squares);
  }

  /// Takes at most `kBatchSlots`, and no item twice. False if memory ran out.
  bool take(Runs runs);
  /// Takes a window's items within `radius`, if that shows that no others of its items are needed:
  /// there are k of them, or the limit is no further. Otherwise it takes none.
  [[nodiscard]] Catch take_if_enough(const CellWindow<D, T>& window, T radius);
  /// Leaves the result in order. False if memory ran out at any time.
  [[nodiscard]] bool finish();

 private:
  [[nodiscard]] T widened(T square) const { return square * leeway_ + padding_; }
  template <class Wanted>
  void keep_if(std::size_t first, const Wanted& wanted);
  void accept(std::size_t added, T square);
  void measure_again(std::size_t first, T square);
  bool narrow();
  bool spill();
  void keep_k_best();

  const Kernels<D, T>& kernels_;
  const Arenas<D, T>& arenas_;
  const RoundItems<D, T>& rounds_;
  const NearestOptions<D, T>& options_;
  MaskFilter masks_;
  T leeway_;  // rounding can put the box around a round item beyond the item itself
  // Only after `look_from`.
  T error_ = 0;
  T padding_ = 0;
  Callback<T(Id)> measure_;

  Buffer<Neighbor<T>>& best_;  // until the end, only what the arrays below had no room for
  Point<D, T> at_;
  std::size_t k_;
  NearestLimit<T> limit_;
  bool failed_ = false;
  std::size_t narrow_at_;
  std::size_t count_ = 0;
  std::array<Id, kMaxMeasured> ids_;
  std::array<T, kMaxMeasured> squares_;
};

}  // namespace ninecell::detail
