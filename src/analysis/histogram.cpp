#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "analysis/pair_batches.h"
#include "analysis/ruler.h"
#include "analysis/scratch.h"
#include "base/stamp.h"
#include "geometry/checks.h"
#include "ninecell/analysis.h"

namespace ninecell {
namespace detail {
namespace {

/// Ranks a distance among the starts of the bins. A table over equal steps of distance has the
/// answer, unless a start lies within the step.
template <class T>
class BinFinder {
 public:
  static constexpr std::size_t kSteps = 4096;

  /// For distances up to `reach`.
  BinFinder(std::span<const T> starts, T reach) : starts_(starts) {
    if (reach > std::numeric_limits<T>::min() * kSteps) steps_per_unit_ = (kSteps - 1) / reach;
    for (const T start : starts) ++before_[step_of(start) + 1];
    std::partial_sum(before_.begin(), before_.end(), before_.begin());
  }

  /// How many bins start at or below the distance.
  [[nodiscard]] std::size_t rank(T distance) const {
    const std::size_t step = step_of(distance);
    const T* first = starts_.data() + before_[step];
    const T* last = starts_.data() + before_[step + 1];
    return static_cast<std::size_t>(std::upper_bound(first, last, distance) - starts_.data());
  }

 private:
  [[nodiscard]] std::size_t step_of(T distance) const {
    return static_cast<std::size_t>(static_cast<std::int32_t>(distance * steps_per_unit_));
  }

  std::span<const T> starts_;
  T steps_per_unit_ = 0;
  std::array<std::uint32_t, kSteps + 1> before_{};
};

template <int D, class T>
class HistogramSearch {
 public:
  HistogramSearch(const Index<D, T>& index, const Index<D, T>* other,
                  const PairOptions<D, T>& options)
      : index_(index), other_(other), options_(options) {}

  /// Counting the pairs within a radius costs a fraction of measuring them, and far less where they
  /// are very many. So an outer bin that holds a good share of them is the difference of two
  /// counts.
  Status fill(std::span<const T> edges, std::uint64_t* counts, Pages& pages) const {
    std::size_t bins = edges.size() - 1;
    const auto is_last_wide = [&] { return edges[bins - 1] <= T{0.8} * edges[bins]; };
    T reach = edges.back();
    Result<std::uint64_t> within = is_last_wide() ? count(reach) : std::uint64_t{0};
    while (within.ok() && bins > 0 && is_last_wide()) {
      counts[--bins] = within.value();
      if (edges[bins] == 0) return {};
      reach = std::nextafter(edges[bins], T{0});
      within = count(reach);
      if (within.ok()) counts[bins] -= within.value();
    }
    if (!within.ok() || bins == 0) return within.status();
    return measure(edges.first(bins), reach, counts, pages);
  }

 private:
  Result<std::uint64_t> count(T radius) const {
    return other_ != nullptr ? index_.count_join(*other_, radius, options_)
                             : index_.count_pairs(radius, options_);
  }

  Status measure(std::span<const T> starts, T reach, std::uint64_t* counts, Pages& pages) const {
    // Each task has its own counts, by rank, a cache line away from the next one's.
    const std::size_t stride = starts.size() + 1 + Allocator::kAlignment / sizeof(std::uint64_t);
    const std::size_t tasks = task_count(options_.executor, SIZE_MAX, 1);
    auto* const by_task = take<std::uint64_t>(pages, tasks * stride);
    if (by_task == nullptr) return kOutOfMemory;
    std::fill_n(by_task, tasks * stride, 0);

    const BinFinder<T> finder(starts, reach);
    const Ruler<D, T> ruler(index_, other_ != nullptr ? *other_ : index_, UINT64_MAX, pages);
    const auto add = [&](std::size_t task, std::span<const Pair> pairs) {
      std::array<T, PairBatch::kMaxCount> distances;
      ruler.measure(pairs, distances.data());
      std::uint64_t* const by_rank = by_task + task * stride;
      for (const T distance : std::span(distances).first(pairs.size())) {
        ++by_rank[finder.rank(distance)];
      }
    };
    const Status status = PairBatches::stream(index_, other_, reach, options_, add);
    for (std::size_t task = 0; task < tasks; ++task) {
      const std::uint64_t* by_bin = by_task + task * stride + 1;
      std::transform(counts, counts + starts.size(), by_bin, counts, std::plus());
    }
    return status;
  }

  const Index<D, T>& index_;
  const Index<D, T>* other_;
  const PairOptions<D, T>& options_;
};

template <int D, class T>
Status fill_histogram(const HistogramSearch<D, T>& search, std::span<const T> edges,
                      Histogram& histogram) {
  Buffer<std::uint64_t>& counts = ResultAccess::elements(histogram);
  counts.clear();
  if (edges.size() < 2) return invalid("a histogram needs at least two edges");
  if (edges.size() > UINT32_MAX) return out_of_range("a histogram has 2^32 edges or more");
  for (std::size_t row = 0; row < edges.size(); ++row) {
    if (const Status status = check_radius(edges[row]); !status) return status.at_row(row);
    if (row > 0 && edges[row] < edges[row - 1]) {
      return invalid("an edge is less than the one before").at_row(row);
    }
  }
  Pages* pages = fresh_pages(histogram);
  if (pages == nullptr || !counts.resize(edges.size() - 1)) return kOutOfMemory;
  std::ranges::fill(counts, 0);
  const Status status = search.fill(edges, counts.data(), *pages);
  if (!status) counts.clear();
  return status;
}

}  // namespace
}  // namespace detail

template <int D, class T>
Status pair_histogram(const Index<D, T>& index, std::type_identity_t<std::span<const T>> edges,
                      Histogram& counts, const PairOptions<D, T>& options) {
  return detail::fill_histogram<D, T>({index, nullptr, options}, edges, counts);
}

template <int D, class T>
Status join_histogram(const Index<D, T>& index, const Index<D, T>& other,
                      std::type_identity_t<std::span<const T>> edges, Histogram& counts,
                      const PairOptions<D, T>& options) {
  return detail::fill_histogram<D, T>({index, &other, options}, edges, counts);
}

#define NINECELL_STAMP(D, T)                                                                 \
  template Status pair_histogram(const Index<D, T>&, std::span<const T>, Histogram&,         \
                                 const PairOptions<D, T>&);                                  \
  template Status join_histogram(const Index<D, T>&, const Index<D, T>&, std::span<const T>, \
                                 Histogram&, const PairOptions<D, T>&);
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell
