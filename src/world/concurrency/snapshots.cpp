#include "ninecell/snapshots.h"

#include <cassert>
#include <memory>
#include <new>

#include "base/errors.h"
#include "base/owned.h"
#include "base/stamp.h"
#include "storage/source.h"

namespace ninecell {
namespace detail {

/// Readers take no lock. They find a copy, add a hold unless its count has fallen to 0, and check
/// that it is still published. Copies are reused but never freed, so a stale pointer is harmless.
template <int D, class T>
class SnapshotRing final : public Snapshots<D, T>, public Owned {
 public:
  SnapshotRing(Structure structure, const Config<D, T>& config)
      : structure_(structure), config_(config), ring_(config.allocator), items_(config.allocator) {}

  /// Also makes the first copy, so that a bad configuration fails now.
  Status open(std::size_t history) {
    if (!ring_.resize(history)) return kOutOfMemory;
    for (Entry& each : ring_) ::new (each.memory) std::atomic<Copy*>(nullptr);
    return unused_copy().status();
  }

  Status publish(std::uint64_t tick, const Index<D, T>& source, Executor* executor) override {
    return fill_and_publish(
        tick, [&](Index<D, T>& index) { return copy_items(source, index, executor); });
  }

  Status publish(std::uint64_t tick, const Shapes<D, T>& shapes,
                 const BulkOptions& options) override {
    return fill_and_publish(tick,
                            [&](Index<D, T>& index) { return index.assign(shapes, options); });
  }

  Status restore(std::uint64_t tick, Index<D, T>& target, Executor* executor) override {
    const Snapshot<D, T> past = at(tick);
    if (!past || past.tick() != tick) return {Code::kOutOfRange, "the tick is not in the history"};
    return copy_items(*past, target, executor);
  }

  [[nodiscard]] Snapshot<D, T> latest() const override {
    while (Copy* copy = latest_.load()) {
      Snapshot<D, T> held = hold(*copy);
      if (held && latest_.load() == copy) return held;
    }
    return {};
  }

  [[nodiscard]] Snapshot<D, T> at(std::uint64_t tick) const override {
    for (;;) {
      const Match best = newest_until(tick);
      if (best.copy == nullptr) return {};
      Snapshot<D, T> held = hold(*best.copy);
      if (held && held.tick() == best.tick && entry(best.place).load() == best.copy) return held;
    }
  }

 private:
  struct Copy : Owned {
    IndexPtr<D, T> index;
    std::atomic<std::uint64_t> tick = 0;
    std::atomic<std::uint32_t> holds = 0;  // One for the ring, and one for each reader.
    std::unique_ptr<Copy> next;
  };

  struct Entry {
    // Raw memory, as a `Buffer` may not hold an atomic. `open` makes one in it.
    alignas(std::atomic<Copy*>) std::byte memory[sizeof(std::atomic<Copy*>)];
  };

  struct Match {
    Copy* copy = nullptr;
    std::uint64_t tick = 0;
    std::size_t place = 0;
  };

  [[nodiscard]] std::atomic<Copy*>& entry(std::size_t place) const {
    return *std::launder(reinterpret_cast<std::atomic<Copy*>*>(ring_[place].memory));
  }

  static Snapshot<D, T> hold(Copy& copy) {
    std::uint32_t holds = copy.holds.load();
    while (holds != 0) {
      if (copy.holds.compare_exchange_weak(holds, holds + 1)) {
        return {copy.index.get(), &copy.holds, copy.tick.load()};
      }
    }
    return {};
  }

  [[nodiscard]] Match newest_until(std::uint64_t limit) const {
    Match best;
    for (std::size_t place = 0; place < ring_.size(); ++place) {
      Copy* copy = entry(place).load();
      if (copy == nullptr) continue;
      const std::uint64_t tick = copy->tick.load();
      if (tick <= limit && (best.copy == nullptr || tick > best.tick)) best = {copy, tick, place};
    }
    return best;
  }

  Status copy_items(const Index<D, T>& from, Index<D, T>& to, Executor* executor) {
    items_.clear();
    if (!items_.resize(from.size())) return kOutOfMemory;
    Item<D, T>* next = items_.data();
    from.for_each([&](const Item<D, T>& item) {
      *next++ = item;
      return true;
    });
    assert(next == items_.end());
    const auto source = Source<D, T>::of(items_);
    const Shapes<D, T> shapes = source.survey.has_boxes() ? source.shapes : source.shapes.min();
    return to.assign(shapes, {.ids = source.ids, .masks = source.masks, .executor = executor});
  }

  Result<Copy*> unused_copy() {
    for (Copy* copy = copies_.get(); copy != nullptr; copy = copy->next.get()) {
      if (copy->holds.load() == 0) return copy;
    }
    Result<IndexPtr<D, T>> index = make_index(structure_, config_);
    if (!index.ok()) return index.status();
    std::unique_ptr<Copy> copy = make_owned<Copy>(config_.allocator);
    if (!copy) return kOutOfMemory;
    copy->index = std::move(index).value();
    copy->next = std::move(copies_);
    copies_ = std::move(copy);
    return copies_.get();
  }

  Status fill_and_publish(std::uint64_t tick, Callback<Status(Index<D, T>&)> fill) {
    const Result<Copy*> unused = unused_copy();
    if (!unused.ok()) return unused.status();
    Copy* copy = unused.value();
    if (const Status status = fill(*copy->index); !status) return status;
    copy->tick.store(tick);
    copy->holds.store(1);

    // The new copy goes in before any other comes out, so that a reader never finds a gap.
    const std::size_t home = place_for(tick);
    Copy* replaced = entry(home).exchange(copy);
    latest_.store(copy);
    if (replaced != nullptr) replaced->holds.fetch_sub(1);
    for (std::size_t place = 0; place < ring_.size(); ++place) {
      const Copy* other = entry(place).load();
      if (place != home && other != nullptr && other->tick.load() >= tick) {
        entry(place).exchange(nullptr)->holds.fetch_sub(1);
      }
    }
    return {};
  }

  // A place that is free or rolled back, or else the oldest.
  [[nodiscard]] std::size_t place_for(std::uint64_t tick) const {
    std::size_t oldest = 0;
    for (std::size_t place = 0; place < ring_.size(); ++place) {
      const Copy* copy = entry(place).load();
      if (copy == nullptr || copy->tick.load() >= tick) return place;
      if (copy->tick.load() < entry(oldest).load()->tick.load()) oldest = place;
    }
    return oldest;
  }

  Structure structure_;
  Config<D, T> config_;
  std::unique_ptr<Copy> copies_;
  mutable Buffer<Entry> ring_;  // Touched only through `entry`, which needs it writable.
  std::atomic<Copy*> latest_ = nullptr;
  Buffer<Item<D, T>> items_;
};

}  // namespace detail

template <int D, class T>
Result<std::unique_ptr<Snapshots<D, T>>> make_snapshots(std::size_t history, Structure structure,
                                                        const Config<D, T>& config) {
  if (history == 0 || history > kMaxHistory) {
    return Status(Code::kOutOfRange, "the history must be from 1 to 4096 ticks");
  }
  auto ring = detail::make_owned<detail::SnapshotRing<D, T>>(config.allocator, structure, config);
  if (!ring) return detail::kOutOfMemory;
  if (const Status status = ring->open(history); !status) return status;
  return std::unique_ptr<Snapshots<D, T>>(std::move(ring));
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define NINECELL_STAMP(D, T)                                                               \
  template Result<std::unique_ptr<Snapshots<D, T>>> make_snapshots(std::size_t, Structure, \
                                                                   const Config<D, T>&);
// NOLINTEND(bugprone-macro-parentheses)
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell
