#include "ninecell/snapshots.h"

#include <cassert>
#include <memory>
#include <new>

#include "base/errors.h"
#include "base/owned.h"
#include "base/stamp.h"
#include "index/index_access.h"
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

  /// Also makes the first index, so that a bad configuration fails now.
  Status open(std::size_t history) {
    if (!ring_.resize(history)) return kOutOfMemory;
    for (Entry& each : ring_) ::new (each.memory) std::atomic<Copy*>(nullptr);
    const Result<Copy*> first = unused_copy();
    return first.ok() ? make_built(*first.value()) : first.status();
  }

  Status publish(std::uint64_t tick, const Index<D, T>& source, Executor* executor) override {
    return fill_and_publish(tick, [&](Copy& copy) {
      const Settings<D, T> settings = IndexAccess::settings(source);
      const bool serves_readers =
          !settings.scenery && settings.has_space_of(config_) &&
          (structure_ == Structure::kAuto || structure_ == settings.structure);
      Status status = copy_exactly(source, copy.exact);
      if (status && !serves_readers) status = make_built(copy);
      if (status && !serves_readers) status = copy_items(source, *copy.built, executor);
      copy.for_readers = serves_readers ? copy.exact.get() : copy.built.get();
      copy.for_restoring = copy.exact.get();
      return status;
    });
  }

  Status publish(std::uint64_t tick, const Shapes<D, T>& shapes,
                 const BulkOptions& options) override {
    return fill_and_publish(tick, [&](Copy& copy) {
      const Status status = make_built(copy);
      copy.for_readers = copy.for_restoring = copy.built.get();
      return status ? copy.built->assign(shapes, options) : status;
    });
  }

  Status restore(std::uint64_t tick, Index<D, T>& target, Executor* executor) override {
    const Match match = newest_until(tick);
    if (match.copy == nullptr || match.tick != tick)
      return {Code::kOutOfRange, "the tick is not in the history"};
    return restore(*match.copy->for_restoring, target, executor);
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
    IndexPtr<D, T> exact;  // of the index that was published
    IndexPtr<D, T> built;  // from the ring's own settings, where that does not serve
    const Index<D, T>* for_readers = nullptr;
    const Index<D, T>* for_restoring = nullptr;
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
        return {copy.for_readers, &copy.holds, copy.tick.load()};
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

  static bool are_alike(const Index<D, T>& a, const Index<D, T>& b) {
    return IndexAccess::settings(a).is_like(IndexAccess::settings(b));
  }

  Status make_built(Copy& copy) {
    if (copy.built) return {};
    Result<IndexPtr<D, T>> index = make_index(structure_, config_);
    if (!index.ok()) return index.status();
    copy.built = std::move(index).value();
    return {};
  }

  Status copy_exactly(const Index<D, T>& from, IndexPtr<D, T>& to) {
    if (!to || !are_alike(from, *to)) {
      Settings<D, T> settings = IndexAccess::settings(from);
      settings.config.allocator = config_.allocator;
      settings.config.observer = nullptr;
      Result<IndexPtr<D, T>> index = make_like(settings);
      if (!index.ok()) return index.status();
      to = std::move(index).value();
    }
    return to->copy_from(from);
  }

  Status restore(const Index<D, T>& past, Index<D, T>& target, Executor* executor) {
    if (are_alike(past, target)) return target.copy_from(past);
    if (composition_of(target) != Composition::kLayers) return copy_items(past, target, executor);
    auto& layers = static_cast<Layers<D, T>&>(target);
    if (composition_of(past) != Composition::kLayers) {
      return IndexAccess::restore_movers(
          layers, past, [&](Index<D, T>& movers) { return restore(past, movers, executor); });
    }

    // Other layers take two updates, so those go to a twin, which is copied if both succeed.
    const auto& both = static_cast<const Layers<D, T>&>(past);
    const Result<std::unique_ptr<Layers<D, T>>> twin = layers.clone();
    if (!twin.ok()) return twin.status();
    Layers<D, T>& filled = *twin.value();
    filled.clear();
    Status status = copy_items(both.movers(), filled, executor);
    if (status) {
      status = list_items(both.scenery(), executor, [&](const auto& shapes, const auto& options) {
        return filled.assign_scenery(shapes, options);
      });
    }
    return status ? target.copy_from(filled) : status;
  }

  Status copy_items(const Index<D, T>& from, Index<D, T>& to, Executor* executor) {
    return list_items(from, executor, [&](const auto& shapes, const auto& options) {
      return to.assign(shapes, options);
    });
  }

  Status list_items(const Index<D, T>& from, Executor* executor,
                    Callback<Status(const Shapes<D, T>&, const BulkOptions&)> assign) {
    items_.clear();
    if (!items_.resize(from.size())) return kOutOfMemory;
    Item<D, T>* next = items_.data();
    from.for_each([&](const Item<D, T>& item) {
      *next++ = item;
      return true;
    });
    assert(next == items_.end());
    const auto source = Source<D, T>::of(items_);
    Shapes<D, T> shapes = source.survey.has_boxes() ? source.shapes : source.shapes.min();
    if (std::ranges::any_of(items_, [](const Item<D, T>& item) { return item.radius > 0; }))
      shapes = shapes.with_radii({&items_[0].radius, items_.size(), sizeof(Item<D, T>)});
    return assign(shapes, {.ids = source.ids, .masks = source.masks, .executor = executor});
  }

  Result<Copy*> unused_copy() {
    for (Copy* copy = copies_.get(); copy != nullptr; copy = copy->next.get()) {
      if (copy->holds.load() == 0) return copy;
    }
    std::unique_ptr<Copy> copy = make_owned<Copy>(config_.allocator);
    if (!copy) return kOutOfMemory;
    copy->next = std::move(copies_);
    copies_ = std::move(copy);
    return copies_.get();
  }

  Status fill_and_publish(std::uint64_t tick, Callback<Status(Copy&)> fill) {
    const Result<Copy*> unused = unused_copy();
    if (!unused.ok()) return unused.status();
    Copy* copy = unused.value();
    if (const Status status = fill(*copy); !status) return status;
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
