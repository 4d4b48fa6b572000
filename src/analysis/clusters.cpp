// DBSCAN in two passes over the pairs: one finds the cores, and the next unites them.

#include <algorithm>
#include <array>
#include <atomic>
#include <optional>

#include "analysis/items.h"
#include "analysis/pair_batches.h"
#include "analysis/ruler.h"
#include "base/stamp.h"
#include "ninecell/analysis.h"

namespace ninecell {
namespace detail {
namespace {

/// A union-find forest that threads share, with one word for each id. A core's word is its parent,
/// which is never a greater id. So a root is its cluster's least core, in whatever order the pairs
/// arrive. Any other item's word is `kBorder` plus its nearest core so far, or `kAlone`.
class ClusterForest {
 public:
  static constexpr Id kBorder = Id{1} << 31;
  static constexpr Id kAlone = kBorder + kMaxIdLimit;
  static constexpr Id kLeftOut = UINT32_MAX - 1;
  static constexpr Id kAbsent = UINT32_MAX;

  ClusterForest(std::span<std::atomic<Id>> words, bool is_shared)
      : words_(words), is_shared_(is_shared) {}

  // Before `plant`, a word counts the item's neighbours.

  void count_neighbor(Id id, Id enough) const {
    if (!is_shared_) {
      store(id, load(id) + 1);
    } else if (load(id) < enough) {
      words_[id].fetch_add(1, std::memory_order_relaxed);
    }
  }

  void plant(Id enough) const {
    for (Id id = 0; id < words_.size(); ++id) {
      if (load(id) < kLeftOut) store(id, load(id) >= enough ? id : kAlone);
    }
  }

  [[nodiscard]] bool is_core(Id id) const { return load(id) < kBorder; }

  void unite(Id a, Id b) const {
    if (load(a) == load(b)) return;
    for (a = root_of(a), b = root_of(b); a != b; a = root_of(a), b = root_of(b)) {
      Id greater = std::max(a, b);
      if (words_[greater].compare_exchange_weak(greater, std::min(a, b), std::memory_order_relaxed))
        return;
    }
  }

  /// Makes `core` the nearest core of `border`, unless `is_nearer_than(its present one)` is false.
  template <class IsNearer>
  void offer(Id border, Id core, const IsNearer& is_nearer_than) const {
    Id held = load(border);
    while ((held == kAlone || is_nearer_than(held - kBorder)) &&
           !words_[border].compare_exchange_weak(held, kBorder + core, std::memory_order_relaxed)) {
    }
  }

  /// Uses the forest up: each core's word becomes its cluster.
  void label(Membership* out) const {
    Id clusters = 0;
    for (Id id = 0; id < words_.size(); ++id) {
      if (is_core(id)) store(id, load(id) == id ? clusters++ : load(load(id)));
    }
    for (Id id = 0; id < words_.size(); ++id) {
      if (load(id) == kAbsent) continue;
      const Id core = is_core(id) ? id : load(id) - kBorder;
      *out++ = {id, load(id) >= kAlone ? kNoise : static_cast<std::int32_t>(load(core))};
    }
  }

 private:
  [[nodiscard]] Id load(Id id) const { return words_[id].load(std::memory_order_relaxed); }
  void store(Id id, Id word) const { words_[id].store(word, std::memory_order_relaxed); }

  /// Halves the path on its way. Any ancestor is a valid parent, so a lost race does no harm.
  [[nodiscard]] Id root_of(Id id) const {
    for (Id parent = load(id); parent != id; parent = load(id)) {
      const Id grandparent = load(parent);
      if (grandparent == parent) return parent;
      store(id, grandparent);
      id = grandparent;
    }
    return id;
  }

  std::span<std::atomic<Id>> words_;
  bool is_shared_;
};

template <class Value>
std::atomic<Value>* take_atomics(Pages& pages, std::size_t count, Value value) {
  auto* const atomics = take<std::atomic<Value>>(pages, count);
  if (atomics != nullptr) std::uninitialized_fill_n(atomics, count, value);
  return atomics;
}

/// The words of a batch lie all over memory, so they are asked for before any is needed.
void prefetch_words(const std::atomic<Id>* words, std::span<const Pair> pairs) {
  for (const auto [a, b] : pairs) {
    NINECELL_PREFETCH(words + a);
    NINECELL_PREFETCH(words + b);
  }
}

/// Gives each border item its nearest core.
template <int D, class T>
class BorderFinder {
 public:
  /// `bounds` has an infinite distance for each id.
  BorderFinder(const Index<D, T>& index, ClusterForest forest, std::span<std::atomic<T>> bounds,
               Pages& pages)
      : forest_(forest), ruler_(index, index, UINT64_MAX, pages), bounds_(bounds) {}

  /// Deals with the pairs that have one core, and returns those that have two.
  [[nodiscard]] std::span<Pair> take_from(std::span<Pair> pairs) const {
    constexpr std::size_t kAtOnce = 512;
    std::array<Id, 2 * kAtOnce> memory;
    auto* const mixed = reinterpret_cast<Pair*>(memory.data());
    std::size_t of_cores = 0;
    for (std::size_t first = 0; first < pairs.size(); first += kAtOnce) {
      std::size_t count = 0;
      for (const Pair pair : pairs.subspan(first, std::min(kAtOnce, pairs.size() - first))) {
        const bool a_is_core = forest_.is_core(pair.a);
        const bool b_is_core = forest_.is_core(pair.b);
        pairs[of_cores] = mixed[count] = pair;
        of_cores += a_is_core & b_is_core;
        count += a_is_core ^ b_is_core;
      }
      std::array<T, kAtOnce> distances;
      ruler_.measure({mixed, count}, distances.data());
      for (std::size_t i = 0; i < count; ++i) {
        const Id border = forest_.is_core(mixed[i].a) ? mixed[i].b : mixed[i].a;
        offer(border, {mixed[i].a ^ mixed[i].b ^ border, distances[i]});
      }
    }
    return pairs.first(of_cores);
  }

 private:
  void offer(Id border, Neighbor<T> core) const {
    // The distance of some core. A race may leave a greater one, which only lets more through.
    std::atomic<T>& bound = bounds_[border];
    if (core.distance > bound.load(std::memory_order_relaxed)) return;
    bound.store(core.distance, std::memory_order_relaxed);
    forest_.offer(border, core.id, [&](Id held) {
      Neighbor<T> rival{held};
      ruler_.measure(std::array{Pair{border, held}}, &rival.distance);
      return kNearer(core, rival);
    });
  }

  ClusterForest forest_;
  Ruler<D, T> ruler_;
  std::span<std::atomic<T>> bounds_;
};

template <int D, class T>
Status label_clusters(const Index<D, T>& index, T radius, std::size_t min_points,
                      const PairOptions<D, T>& options, Pages& pages, Membership* out) {
  const std::size_t ids = id_end(index);
  std::atomic<Id>* const words = take_atomics(pages, ids, ClusterForest::kAbsent);
  if (words == nullptr) return kOutOfMemory;
  for_each_item(index, [&](const Item<D, T>& item) {
    const bool takes_part =
        item.id != options.ignore && (MaskFilter::of(options).admits(item.mask) ||
                                      MaskFilter::of_others(options).admits(item.mask));
    words[item.id].store(takes_part ? 0 : ClusterForest::kLeftOut, std::memory_order_relaxed);
  });

  const ClusterForest forest({words, ids}, task_count(options.executor, SIZE_MAX, 1) > 1);
  const auto enough = static_cast<Id>(std::min(min_points - 1, index.size()));
  const auto count = [&](std::size_t /*task*/, std::span<const Pair> pairs) {
    prefetch_words(words, pairs);
    for (const auto [a, b] : pairs) {
      forest.count_neighbor(a, enough);
      forest.count_neighbor(b, enough);
    }
  };
  if (enough > 0) {
    const Status status = PairBatches::stream(index, nullptr, radius, options, count);
    if (!status) return status;
  }
  forest.plant(enough);

  // With up to one neighbour wanted, every item that is in a pair is a core.
  std::optional<BorderFinder<D, T>> borders;
  if (enough > 1) {
    std::atomic<T>* const bounds = take_atomics(pages, ids, kInfinity<T>);
    if (bounds == nullptr) return kOutOfMemory;
    borders.emplace(index, forest, std::span(bounds, ids), pages);
  }
  const auto link = [&](std::size_t /*task*/, std::span<Pair> pairs) {
    prefetch_words(words, pairs);
    if (borders) pairs = borders->take_from(pairs);
    for (const auto [a, b] : pairs) forest.unite(a, b);
  };
  const Status status = PairBatches::stream(index, nullptr, radius, options, link);
  forest.label(out);
  return status;
}

}  // namespace
}  // namespace detail

template <int D, class T>
Status find_clusters(const Index<D, T>& index, std::type_identity_t<T> radius,
                     std::size_t min_points, Clusters& clusters, const PairOptions<D, T>& options) {
  using namespace detail;
  Buffer<Membership>& members = ResultAccess::elements(clusters);
  members.clear();
  if (min_points == 0) return invalid("min_points must be at least 1");
  Pages* pages = fresh_pages(clusters);
  if (pages == nullptr || !members.resize(index.size())) return kOutOfMemory;
  const Status status = label_clusters(index, radius, min_points, options, *pages, members.data());
  if (!status) members.clear();
  return status;
}

#define NINECELL_STAMP(D, T)                                                   \
  template Status find_clusters(const Index<D, T>&, T, std::size_t, Clusters&, \
                                const PairOptions<D, T>&);
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell
