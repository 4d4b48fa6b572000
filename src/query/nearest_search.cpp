#include "query/nearest_search.h"

#include <algorithm>

#include "base/stamp.h"
#include "query/traversal.h"

namespace ninecell::detail {

template <int D, class T>
bool NearestSearch<D, T>::take(Runs runs) {
  report_tested(options_.observer, arenas_, runs);
  arenas_.prefetch(runs);
  accept(kernels_.measure(arenas_, runs, at_, limit(), masks_, &ids_[count_], &squares_[count_]),
         limit_.square);
  return narrow();
}

template <int D, class T>
Catch NearestSearch<D, T>::take_if_enough(const CellWindow<D, T>& window, T radius) {
  const bool is_all = radius * radius >= limit_.square;
  const T square = is_all ? limit_.square : radius * radius;
  const Sphere<D, T> ball{at_, margin_for(is_all ? std::sqrt(square) : radius) + error_};
  const std::size_t before = count_;
  const std::size_t added = kernels_.measure_window(window, arenas_, ball, masks_, &ids_[count_],
                                                    {widened(square), &squares_[count_]});
  if (added == kDeclined) return Catch::kTooMany;
  if (options_.observer != nullptr) [[unlikely]] {
    report_rows(*options_.observer, window, &arenas_,
                inflate(inflate(box_at(at_), ball.radius), window.half_extent));
  }
  accept(added, square);
  if (count_ - before < k_ && !is_all) {
    count_ = before;
    return added == 0 ? Catch::kNone : Catch::kTooFew;
  }
  limit_.square = square;
  if (count_ > std::min(2 * k_ + 12, kMaxRanked)) narrow();  // a few more are cheaper to rank
  return Catch::kEnough;
}

/// Keeps those of the entries that a kernel has just added that are wanted, and within `square`.
template <int D, class T>
NINECELL_INLINE void NearestSearch<D, T>::accept(std::size_t added, T square) {
  const std::size_t before = std::exchange(count_, count_ + added);
  if (measure_ || !rounds_.empty()) measure_again(before, square);
  if (limit_.tied_id != kNoId) [[unlikely]]
    keep_if(before, [&](Id id, T found) { return wants_after(found, id); });
  if (names_ids(options_)) [[unlikely]]
    keep_if(before, [&](Id id, T /*square*/) { return is_wanted_id(options_, id); });
}

/// The root of a rounded square is the distance itself.
template <int D, class T>
void NearestSearch<D, T>::measure_again(std::size_t first, T square) {
  for (std::size_t i = first; i < count_; ++i) {
    if (measure_) {
      squares_[i] = measure_(ids_[i]);
    } else if (const Sphere<D, T>* sphere = rounds_.find(ids_[i])) {
      const T distance = distance_between(box_at(at_), *sphere);
      squares_[i] = distance * distance;
    }
  }
  keep_if(first, [square](Id /*id*/, T found) { return found <= square; });
}

template <int D, class T>
NINECELL_INLINE bool NearestSearch<D, T>::narrow() {
  if (count_ >= narrow_at_) {
    count_ = kernels_.narrow(ids_.data(), squares_.data(), count_, k_, limit_);
    narrow_at_ = count_ + k_ / 2 + 1;  // fewer newcomers would hardly tighten the limit
  }
  return count_ <= kMaxRanked || spill();
}

template <int D, class T>
template <class Wanted>
void NearestSearch<D, T>::keep_if(std::size_t first, const Wanted& wanted) {
  std::size_t kept = first;
  for (std::size_t i = first, end = count_; i < end; ++i) {
    const Id id = ids_[kept] = ids_[i];
    const T square = squares_[kept] = squares_[i];
    kept += wanted(id, square) ? 1 : 0;
  }
  count_ = kept;
}

/// For a large k, or a crowd at one distance.
template <int D, class T>
bool NearestSearch<D, T>::spill() {
  const std::size_t before = best_.size();
  const std::size_t count = std::exchange(count_, 0);
  narrow_at_ = k_;
  if (!best_.resize(before + count)) {
    failed_ = true;
    return false;
  }
  for (std::size_t i = 0; i < count; ++i) best_[before + i] = {ids_[i], std::sqrt(squares_[i])};
  if (best_.size() / 2 >= k_ || (before < k_ && best_.size() >= k_)) keep_k_best();
  return true;
}

template <int D, class T>
void NearestSearch<D, T>::keep_k_best() {
  std::nth_element(best_.begin(), best_.begin() + (k_ - 1), best_.end(), kNearer);
  best_.set_size(k_);
  const T distance = best_[k_ - 1].distance;
  limit_ = {std::min(limit_.square, squared_limit(distance)),
            distance > 0 ? squared_limit(std::nextafter(distance, T{0})) : -1, best_[k_ - 1].id};
}

template <int D, class T>
bool NearestSearch<D, T>::finish() {
  if (failed_) return false;
  if (best_.empty()) {
    if (!best_.reserve(count_)) return false;
    if (count_ > 0) kernels_.rank(ids_.data(), squares_.data(), count_, k_, best_.data());
    best_.set_size(std::min(count_, k_));
    return true;
  }
  if (!spill()) return false;
  if (best_.size() > k_) keep_k_best();
  std::sort(best_.begin(), best_.end(), kNearer);
  return true;
}

NINECELL_STAMP_CLASS(NearestSearch)

}  // namespace ninecell::detail
