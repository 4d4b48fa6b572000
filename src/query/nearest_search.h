#pragma once

#include <array>
#include <cstddef>

#include "ninecell/buffer.h"
#include "ninecell/options.h"
#include "query/run_batch.h"
#include "storage/store.h"

namespace ninecell::detail {

/// The best items among the runs seen so far, and the limit that a better one must be within.
///
/// It keeps a few more than k, in no order, and sorts them only once, at the end.
template <int D, class T>
class NearestSearch {
 public:
  NearestSearch(const Kernels<D, T>& kernels, const Store<D, T>& store, const Point<D, T>& at,
                std::size_t k, const NearestOptions<D, T>& options, Buffer<Neighbor<T>>& best)
      : kernels_(kernels),
        store_(store),
        options_(options),
        best_(best),
        at_(at),
        k_(k),
        limit_(squared_limit(options.max_distance)),
        narrow_at_(k) {}

  [[nodiscard]] const Point<D, T>& at() const { return at_; }
  [[nodiscard]] std::size_t k() const { return k_; }
  [[nodiscard]] const NearestOptions<D, T>& options() const { return options_; }

  /// On the squared distance.
  [[nodiscard]] T limit() const { return limit_; }
  /// How far along one axis a better item can be.
  [[nodiscard]] T reach() const { return reach_of(std::sqrt(limit_)); }
  [[nodiscard]] bool may_touch(const Box<D, T>& items) const {
    return squared_distance(items, box_at(at_)) <= limit_;
  }
  /// The siblings that may hold a better item, and their squared distances.
  std::uint32_t sift(const Family<D, T>& family, T* squares) const {
    return kernels_.sift_by_distance(family, at_, limit_, options_.mask, squares);
  }

  /// Takes at most `kBatchSlots`, and no item twice. False if memory ran out.
  bool take(Runs runs);
  /// Leaves the result in order. False if memory ran out at any time.
  [[nodiscard]] bool finish();

 private:
  static constexpr std::size_t kRoom = kMaxRanked + kBatchSlots + kMaxLanes;

  template <class Wanted>
  void keep_if(std::size_t first, const Wanted& wanted);
  bool spill();
  void keep_k_best();

  const Kernels<D, T>& kernels_;
  const Store<D, T>& store_;
  const NearestOptions<D, T>& options_;
  Buffer<Neighbor<T>>& best_;  // until the end, only what the arrays below had no room for
  Point<D, T> at_;
  std::size_t k_;
  T limit_;
  T nearer_limit_ = 0;  // on the squares that beat the k-th of `best_` whatever their ids
  bool failed_ = false;
  std::size_t narrow_at_;
  std::size_t count_ = 0;
  std::array<Id, kRoom> ids_;
  std::array<T, kRoom> squares_;
};

}  // namespace ninecell::detail
