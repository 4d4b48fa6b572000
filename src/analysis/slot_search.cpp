#include "analysis/slot_search.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <optional>

#include "analysis/items.h"
#include "analysis/wide_loops.h"
#include "base/stamp.h"
#include "neighbors/searches.h"

namespace ninecell::detail {
namespace {

/// The items of an index, each with its slot for an id.
template <int D, class T>
class SlotView {
 public:
  static std::size_t room_for(const Index<D, T>& index) {
    return IndexAccess::engine(index)->contents().store.slot_end() + kMaxLanes;
  }

  SlotView(const Index<D, T>& index, Id* room)
      : engine_(*IndexAccess::engine(index)),
        items_(engine_.contents().store.at(0)),
        store_(engine_.contents().store, numbered(room)) {}

  [[nodiscard]] const Kernels<D, T>& kernels() const { return engine_.kernels(); }
  [[nodiscard]] Contents<D, T> contents() const { return {store_, engine_.contents().parts}; }
  /// With their own ids.
  [[nodiscard]] const Columns<D, T>& items() const { return items_; }

 private:
  Arenas<D, T> numbered(Id* slots) const {
    const Store<D, T>& store = engine_.contents().store;
    const Id* const ids = items_.ids;
    const Slot end = store.slot_end();
    for (Slot slot = 0; slot < end; ++slot) slots[slot] = ids[slot] == kHole ? kHole : slot;
    std::fill_n(slots + end, kMaxLanes, kHole);
    Arenas<D, T> arenas = store.arenas();
    for (Columns<D, T>& columns : arenas.columns) columns.ids = slots;
    return arenas;
  }

  const Engine<D, T>& engine_;
  Columns<D, T> items_;
  Store<D, T> store_;
};

/// Keeps the batches of each task in a chain on its pages, until their number is known.
class BatchChains final : public PairSink {
 public:
  struct Link {
    Link* next;
    std::size_t count;

    Pair* pairs() { return reinterpret_cast<Pair*>(this + 1); }
  };

  struct alignas(Allocator::kAlignment) Chain {
    Link* first = nullptr;
    Link** end = &first;
    std::size_t pairs = 0;
  };

  explicit BatchChains(std::span<TaskMemory> memory) : memory_(memory) {}

  bool open(std::size_t tasks) override {
    tasks_ = tasks;
    return true;
  }

  bool take(std::size_t task, const PairBatch& batch) override {
    const std::size_t bytes = sizeof(Link) + (batch.count + PairBatch::kSpare) * sizeof(Pair);
    auto* const memory = detail::take<std::byte>(memory_[task].pages, bytes);
    if (memory == nullptr) return is_whole_ = false;
    Link* const link = new (memory) Link{nullptr, static_cast<std::size_t>(batch.count)};
    batch.write(link->pairs(), false);
    *std::exchange(chains_[task].end, &link->next) = link;
    chains_[task].pairs += link->count;
    return true;
  }

  [[nodiscard]] bool is_whole() const { return is_whole_; }
  [[nodiscard]] std::span<const Chain> chains() const { return {chains_.data(), tasks_}; }

 private:
  std::span<TaskMemory> memory_;
  std::size_t tasks_ = 0;
  std::array<Chain, kMaxTasks> chains_;
  std::atomic<bool> is_whole_ = true;
};

/// The squared distances of four pairs of slots, as `squared_distance` gives them.
template <bool kBoxes, int D, class T>
NINECELL_INLINE Quad<T> squares_between(const Columns<D, T>& first, const std::array<Slot, 4>& a,
                                        const Columns<D, T>& second, const std::array<Slot, 4>& b) {
  const auto gather = [](const T* column, const std::array<Slot, 4>& slots) {
    return Quad<T>{column[slots[0]], column[slots[1]], column[slots[2]], column[slots[3]]};
  };
  Quad<T> squares{};
  for (int axis = 0; axis < D; ++axis) {
    Quad<T> gap = gather(first.min(axis), a);
    gap.subtract(gather(kBoxes ? second.max(axis) : second.min(axis), b));
    if constexpr (kBoxes) {
      Quad<T> other_way = gather(second.min(axis), b);
      other_way.subtract(gather(first.max(axis), a));
      gap.raise_to(other_way);
      gap.raise_to(Quad<T>());
    }
    squares.add_square(gap);
  }
  return squares;
}

template <bool kBoxes, int D, class T>
void name_and_measure(std::span<const Pair> slots, Columns<D, T> first, Columns<D, T> second,
                      bool lesser_first, Pair* pairs, T* distances) {
  const std::size_t whole = slots.size() / Quad<T>::kSize * Quad<T>::kSize;
  const auto measure = [&](Pair p, Pair q, Pair r, Pair s) {
    return squares_between<kBoxes>(first, {p.a, q.a, r.a, s.a}, second, {p.b, q.b, r.b, s.b});
  };
  for (std::size_t i = 0; i < whole; i += Quad<T>::kSize) {
    measure(slots[i], slots[i + 1], slots[i + 2], slots[i + 3]).store_roots(distances + i);
  }
  for (std::size_t i = whole; i < slots.size(); ++i) {
    distances[i] = std::sqrt(measure(slots[i], slots[i], slots[i], slots[i]).lanes[0]);
  }
  for (std::size_t i = 0; i < slots.size(); ++i) {
    const Id a = first.ids[slots[i].a];
    const Id b = second.ids[slots[i].b];
    // In bits, since the compiler would make a branch of it, which nothing can predict.
    const Id swap = (a ^ b) & (Id{0} - static_cast<Id>(lesser_first & (b < a)));
    pairs[i] = {a ^ swap, b ^ swap};
  }
}

/// Turns the slots of a row into ids, where they are, and writes their distances.
template <bool kBoxes, int D, class T>
void name_and_measure(Slot subject, std::span<Id> row, Columns<D, T> items, T* distances) {
  if (row.empty()) return;
  Id* const entries = row.data();
  const auto measure = [&](std::size_t i, std::size_t j, std::size_t k, std::size_t l) {
    const Slot p = entries[i], q = entries[j], r = entries[k], s = entries[l];
    const Quad<T> squares =
        squares_between<kBoxes>(items, {subject, subject, subject, subject}, items, {p, q, r, s});
    entries[i] = items.ids[p];
    entries[j] = items.ids[q];
    entries[k] = items.ids[r];
    entries[l] = items.ids[s];
    return squares;
  };
  std::size_t i = 0;
  for (; i + Quad<T>::kSize < row.size(); i += Quad<T>::kSize) {
    measure(i, i + 1, i + 2, i + 3).store_roots(distances + i);
  }
  // The last entry stands in for those that a vector lacks, so that a short row takes no branch.
  const std::size_t last = row.size() - 1;
  const std::array places{i, std::min(i + 1, last), std::min(i + 2, last), last};
  T roots[Quad<T>::kSize];
  measure(places[0], places[1], places[2], places[3]).store_roots(roots);
  for (std::size_t lane = 0; lane < places.size(); ++lane) distances[places[lane]] = roots[lane];
}

/// A row as it was found, and where its distances are to go.
struct FoundRow {
  Id* entries;
  std::uint32_t size;
  Id id;
  std::uint64_t start;
  Slot slot;
};

/// Fills `rows` in the order of `order`, or if that is empty as found. Returns their total size.
std::size_t place_rows(FoundRow* found, std::span<const std::uint32_t> order,
                       std::span<Row<Id>> rows) {
  constexpr std::size_t kAhead = 32;
  std::size_t total = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (i + kAhead < order.size()) NINECELL_PREFETCH(found + order[i + kAhead]);
    FoundRow& row = found[order.empty() ? i : order[i]];
    rows[i] = {row.id, row.entries, row.size};
    row.start = std::exchange(total, total + row.size);
  }
  return total;
}

}  // namespace

template <int D, class T>
bool can_search_by_slot(const Index<D, T>& index, const PairOptions<D, T>& options) {
  const Engine<D, T>* engine = IndexAccess::engine(index);
  return engine != nullptr && !index.empty() && engine->rounds().empty() &&
         !engine->contents().store.arenas().is_split && admits_every_pair(options) &&
         !options.sorted && options.observer == nullptr;
}

template <int D, class T>
Status measure_pairs_by_slot(const Index<D, T>& index, const Index<D, T>* other, T radius,
                             Pairs& found, Buffer<T>& distances, const PairOptions<D, T>& options) {
  using View = SlotView<D, T>;
  WorkspaceState* workspace = ResultAccess::workspace(found);
  if (workspace == nullptr || !workspace->open_tasks(task_count(options.executor, SIZE_MAX, 1)))
    return kOutOfMemory;
  const std::size_t own_room = View::room_for(index);
  Id* const room = take<Id>(workspace->tasks[0].pages,
                            own_room + (other != nullptr ? View::room_for(*other) : 0));
  if (room == nullptr) return kOutOfMemory;
  const View first(index, room);
  std::optional<View> joined;
  const View& second = other != nullptr ? joined.emplace(*other, room + own_room) : first;

  BatchChains sink(workspace->tasks);
  const Status status = find_pairs<D, T>(
      {first.kernels(), first.contents(), second.contents(), other != nullptr, radius, options},
      sink);
  if (!status) return status;
  const auto chains = sink.chains();
  std::array<std::size_t, kMaxTasks + 1> starts{};
  for (std::size_t i = 0; i < chains.size(); ++i) starts[i + 1] = starts[i] + chains[i].pairs;
  Buffer<Pair>& pairs = ResultAccess::elements(found);
  const std::size_t total = starts[chains.size()];
  if (!sink.is_whole() || !pairs.resize(total) || !distances.resize(total)) return kOutOfMemory;

  for_each_share(options.executor, chains.size(), chains.size(), [&](Share share) {
    std::size_t next = starts[share.task];
    for (auto* link = chains[share.task].first; link != nullptr && !must_stop(options.executor);
         next += link->count, link = link->next) {
      run_wide(first.items().has_boxes() || second.items().has_boxes(), [&](auto has_boxes) {
        name_and_measure<has_boxes>({link->pairs(), link->count}, first.items(), second.items(),
                                    other == nullptr, pairs.data() + next, distances.data() + next);
      });
    }
  });
  return {};
}

// Rows are measured in the order in which they were found, whichever order they are to end in.
template <int D, class T>
Status measure_neighbors_by_slot(const Index<D, T>& index, T radius, Rows<Id>& lists,
                                 Buffer<T>& distances, const PairOptions<D, T>& options) {
  constexpr std::size_t kRowsAtOnce = 1024;
  constexpr std::size_t kAhead = 16;
  Executor* const executor = options.executor;
  WorkspaceState* workspace = ResultAccess::workspace(lists);
  // The search rewinds the pages, and leaves `order` alone unless it orders the rows.
  if (workspace == nullptr || !workspace->order.resize(SlotView<D, T>::room_for(index)))
    return kOutOfMemory;
  const SlotView<D, T> view(index, workspace->order.data());
  const Columns<D, T> items = view.items();
  PairOptions<D, T> by_place = options;
  by_place.rows_by_id = false;
  const Status status = find_neighbors<D, T>(
      {view.kernels(), view.contents(), view.contents(), false, radius, by_place}, lists);
  if (!status) return status;

  const std::span<Row<Id>> rows = ResultAccess::elements(lists);
  auto* const found = take<FoundRow>(workspace->tasks[0].pages, rows.size());
  workspace->order.clear();
  if (found == nullptr ||
      (options.rows_by_id && !workspace->reserve_sort(rows.size(), id_end(index), executor)))
    return kOutOfMemory;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Row<Id> row = rows[i];
    found[i] = {const_cast<Id*>(row.data()), static_cast<std::uint32_t>(row.size()),
                items.ids[row.subject()], 0, row.subject()};
    if (options.rows_by_id) workspace->sorter.keys()[i] = found[i].id;
  }
  if (options.rows_by_id) workspace->sorter.sort(workspace->order.data(), executor);
  if (!distances.resize(place_rows(found, workspace->order, rows))) return kOutOfMemory;

  const std::size_t tasks = task_count(executor, rows.size(), kRowsAtOnce);
  for_each_share(executor, tasks, rows.size(), [&](Share share) {
    for_each_piece(executor, share, kRowsAtOnce, [&](std::size_t begin, std::size_t end) {
      run_wide(items.has_boxes(), [&](auto has_boxes) {
        for (std::size_t i = begin; i < end; ++i) {
          const FoundRow& ahead = found[std::min(i + kAhead, rows.size() - 1)];
          prefetch_all(std::span(distances.data() + ahead.start, ahead.size));
          const FoundRow& row = found[i];
          name_and_measure<has_boxes>(row.slot, {row.entries, row.size}, items,
                                      distances.data() + row.start);
        }
      });
    });
  });
  return {};
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define NINECELL_STAMP(D, T)                                                               \
  template bool can_search_by_slot(const Index<D, T>&, const PairOptions<D, T>&);          \
  template Status measure_pairs_by_slot(const Index<D, T>&, const Index<D, T>*, T, Pairs&, \
                                        Buffer<T>&, const PairOptions<D, T>&);             \
  template Status measure_neighbors_by_slot(const Index<D, T>&, T, Rows<Id>&, Buffer<T>&,  \
                                            const PairOptions<D, T>&);
// NOLINTEND(bugprone-macro-parentheses)
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell::detail
