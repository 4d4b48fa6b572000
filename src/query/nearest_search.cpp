#include "query/nearest_search.h"

#include <algorithm>
#include <array>

#include "base/stamp.h"

namespace ninecell::detail {
namespace {

constexpr auto kNearer = [](const auto& a, const auto& b) {
  return a.distance < b.distance || (a.distance == b.distance && a.id < b.id);
};

}  // namespace

template <int D, class T>
bool NearestSearch<D, T>::take(Runs runs) {
  report_tested(options_.observer, columns_, runs);
  std::array<Id, kBatchSlots + kMaxLanes> ids;
  std::array<T, kBatchSlots + kMaxLanes> squares;
  std::size_t count =
      kernels_.measure(columns_, runs, bound(), options_.mask, ids.data(), squares.data());
  if (options_.filter) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < count; ++i) {
      ids[kept] = ids[i];
      squares[kept] = squares[i];
      if (options_.filter(ids[i])) ++kept;
    }
    count = kept;
  }
  if (count / 2 > k_) count = kernels_.narrow(ids.data(), squares.data(), count, k_);
  if (count > 0 && !keep(ids.data(), squares.data(), count)) failed_ = true;
  return !failed_;
}

template <int D, class T>
bool NearestSearch<D, T>::keep(Id* ids, T* squares, std::size_t count) {
  const std::size_t before = best_.size();
  if (!best_.resize(before + count)) return false;

  if (!sorted_ || count > kMaxRanked || before > kMaxRanked) {
    for (std::size_t i = 0; i < count; ++i) best_[before + i] = {ids[i], std::sqrt(squares[i])};
    sorted_ = false;
    if (best_.size() / 2 >= k_ || (before < k_ && full())) keep_k_best();
    return true;
  }

  if (before == 0) {
    kernels_.rank(ids, squares, count, best_.data());
  } else {
    std::array<Neighbor<T>, kMaxRanked> fresh;
    kernels_.rank(ids, squares, count, fresh.data());
    for (std::size_t old = before, left = count; left > 0;) {  // merge from the back, in place
      const std::size_t place = old + left - 1;
      best_[place] =
          old > 0 && kNearer(fresh[left - 1], best_[old - 1]) ? best_[--old] : fresh[--left];
    }
  }
  tighter_ = full();
  best_.set_size(std::min(best_.size(), k_));
  return true;
}

template <int D, class T>
void NearestSearch<D, T>::keep_k_best() {
  std::nth_element(best_.begin(), best_.begin() + (k_ - 1), best_.end(), kNearer);
  best_.set_size(k_);
  tighter_ = true;
}

template <int D, class T>
bool NearestSearch<D, T>::finish() {
  if (!sorted_) {
    if (best_.size() > k_) keep_k_best();
    std::sort(best_.begin(), best_.end(), kNearer);
  }
  return !failed_;
}

#define NINECELL_STAMP(D, T) template class NearestSearch<D, T>;
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell::detail
