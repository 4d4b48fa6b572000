// What takes one query for each item: visiting its neighbours, and the graph of the nearest.

#include <algorithm>
#include <array>
#include <atomic>
#include <numeric>

#include "analysis/items.h"
#include "analysis/ruler.h"
#include "base/stamp.h"
#include "index/sieve.h"
#include "ninecell/analysis.h"
#include "ninecell/layers.h"
#include "query/batch.h"
#include "query/row_writer.h"

namespace ninecell {
namespace detail {
namespace {

template <int D, class T, class Options>
std::size_t tasks_for_items(const Index<D, T>& index, const Options& options) {
  return options.observer != nullptr ? 1
                                     : task_count(options.executor, index.size(), kQueriesPerTask);
}

/// Where an item's neighbours are. Scenery has none in the scenery.
template <int D, class T>
const Index<D, T>* partners_of(const Index<D, T>& index, Id id) {
  if (composition_of(index) != Composition::kLayers) return &index;
  const auto& layers = static_cast<const Layers<D, T>&>(index);
  return layers.scenery().contains(id) ? &layers.movers() : &index;
}

template <int D, class T>
Status measure_row(const Ruler<D, T>& ruler, Id subject, Buffer<Id>& ids,
                   Buffer<Neighbor<T>>& row) {
  ids.set_size(static_cast<std::size_t>(std::remove(ids.begin(), ids.end(), subject) - ids.data()));
  row.clear();
  if (!row.resize(ids.size())) return kOutOfMemory;
  std::array<T, 256> distances;
  for (std::size_t first = 0; first < ids.size(); first += distances.size()) {
    const Row<Id> some(subject, ids.data() + first, std::min(distances.size(), ids.size() - first));
    ruler.measure({&some, 1}, nullptr, distances.data());
    for (std::size_t i = 0; i < some.size(); ++i) row[first + i] = {some[i], distances[i]};
  }
  return {};
}

/// Finds the `k` items nearest to one, leaving it out.
template <int D, class T>
class NearestOthers {
 public:
  NearestOthers(const Index<D, T>& index, std::size_t k, const NearestOptions<D, T>& options)
      : index_(index), k_(std::min(k, index.size())), options_(options) {}

  Status find(const Item<D, T>& item, Buffer<Neighbor<T>>& found, Buffer<Id>& scratch) const {
    const Status status = is_bare_point(item)
                              ? index_.nearest(item.box.min, k_ + 1, found, options_)
                              : rank_around_box(item, found, scratch);
    const auto is_itself = [&](const Neighbor<T>& other) { return other.id == item.id; };
    const auto others = std::remove_if(found.begin(), found.end(), is_itself) - found.begin();
    found.set_size(std::min(static_cast<std::size_t>(others), k_));
    return status;
  }

 private:
  /// Those nearest to the centre bound the distance of those nearest to the box.
  Status rank_around_box(const Item<D, T>& item, Buffer<Neighbor<T>>& found,
                         Buffer<Id>& ids) const {
    const auto distance_to = [&](Id id) { return index_.distance_between(item, *index_.find(id)); };
    Status status = index_.nearest(center(item.box), k_ + 1, found, options_);
    if (!status) return status;
    T bound = found.size() > k_ ? 0 : options_.max_distance;
    for (const Neighbor<T>& near : found) bound = std::max(bound, distance_to(near.id));
    auto wanted = same_filters<QueryOptions<D, T>>(options_);
    wanted.observer = options_.observer;
    status = find_near(index_, item, std::min(bound, options_.max_distance), wanted, ids);
    found.clear();
    if (!status) return status;
    for (const Id id : ids) {
      if (!found.push_back({id, distance_to(id)})) return kOutOfMemory;
    }
    std::ranges::sort(found, kNearer);
    return {};
  }

  const Index<D, T>& index_;
  std::size_t k_;
  const NearestOptions<D, T>& options_;
};

/// For each id in use, how many are less. Null if memory ran out.
template <int D, class T>
const Id* rank_ids(const Index<D, T>& index, Pages& pages) {
  const std::size_t count = id_end(index);
  Id* const ranks = take<Id>(pages, count);
  if (ranks == nullptr) return nullptr;
  std::fill_n(ranks, count, 0);
  for_each_item(index, [&](const Item<D, T>& item) { ranks[item.id] = 1; });
  std::exclusive_scan(ranks, ranks + count, ranks, Id{0});
  return ranks;
}

}  // namespace
}  // namespace detail

template <int D, class T>
Status visit_neighbors(const Index<D, T>& index, std::type_identity_t<T> radius,
                       std::type_identity_t<Visitor<Row<Neighbor<T>>>> visitor,
                       Rows<Neighbor<T>>& scratch, const PairOptions<D, T>& options) {
  using namespace detail;
  RowWriter<Neighbor<T>> memory(scratch);
  if (const Status status = check_radius(radius); !status) return status;
  const std::size_t tasks = tasks_for_items(index, options);
  const Item<D, T>* items = memory.open(0, tasks) ? list_items(index, memory.pages(0)) : nullptr;
  if (items == nullptr) return kOutOfMemory;
  const Ruler<D, T> ruler(index, index, UINT64_MAX, memory.pages(0));
  QueryOptions<D, T> partners = partner_options(options);
  partners.sorted = options.sorted;
  partners.ignore = options.ignore;

  std::atomic<bool> goes_on = true;
  return ask_each(options.executor, tasks, index.size(), [&](std::size_t task, std::size_t step) {
    const Item<D, T>& item = items[step];
    if (!MaskFilter::of(options).admits(item.mask) || item.id == options.ignore || !goes_on)
      return Status();
    Buffer<Id>& ids = memory.workspace().tasks[task].template scratch<Id>();
    Buffer<Neighbor<T>>& row = memory.scratch(task);
    Status status = find_near(*partners_of(index, item.id), item, radius, partners, ids);
    const auto is_wanted = [&](Id id) { return id == item.id || options.filter(item.id, id); };
    if (options.filter) ids.set_size(sieve(ids.data(), ids.size(), is_wanted));
    if (status) status = measure_row(ruler, item.id, ids, row);
    if (!status || !visitor({item.id, row.data(), row.size()})) goes_on = false;
    return status;
  });
}

template <int D, class T>
Status nearest_neighbors(const Index<D, T>& index, std::size_t k, Rows<Neighbor<T>>& graph,
                         const NearestOptions<D, T>& options) {
  using namespace detail;
  RowWriter<Neighbor<T>> writer(graph);
  if (const Status status = check_radius(options.max_distance); !status) return status;
  const std::size_t tasks = tasks_for_items(index, options);
  if (!writer.open(index.size(), tasks)) return writer.fail(kOutOfMemory);
  const Item<D, T>* items = list_items(index, writer.pages(0));
  const Id* ranks = rank_ids(index, writer.pages(0));
  if (items == nullptr || ranks == nullptr) return writer.fail(kOutOfMemory);

  const NearestOthers<D, T> others(index, k, options);
  const Status status =
      ask_each(options.executor, tasks, index.size(), [&](std::size_t task, std::size_t step) {
        const Item<D, T>& item = items[step];
        Buffer<Neighbor<T>>& found = writer.scratch(task);
        const Status search =
            others.find(item, found, writer.workspace().tasks[task].template scratch<Id>());
        if (!search) return search;
        return writer.write(task, ranks[item.id], item.id, found) ? Status() : kOutOfMemory;
      });
  return status ? status : writer.fail(status);
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define NINECELL_STAMP(D, T)                                                             \
  template Status visit_neighbors(const Index<D, T>&, T, Visitor<Row<Neighbor<T>>>,      \
                                  Rows<Neighbor<T>>&, const PairOptions<D, T>&);         \
  template Status nearest_neighbors(const Index<D, T>&, std::size_t, Rows<Neighbor<T>>&, \
                                    const NearestOptions<D, T>&);
// NOLINTEND(bugprone-macro-parentheses)
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell
