#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "base/owned.h"
#include "ninecell/tree.h"
#include "query/traversal.h"

namespace ninecell::detail {

/// How a structure takes updates. It gets only valid input. Single updates come after
/// `Store::reserve` and cannot fail: whatever more a structure would like memory for affects speed
/// alone, and is given up quietly. None does work in proportion to the size of the index.
template <int D, class T>
class Placement : public BlockOwner {
 public:
  /// Replaces all items, once the store has reserved for them. False if memory ran out, and then
  /// nothing has changed.
  [[nodiscard]] virtual bool build(const Source<D, T>& source, Executor* executor) = 0;
  virtual void clear() = 0;
  /// Gets ahead of time the memory that `count` items will probably need.
  [[nodiscard]] virtual bool prepare(std::size_t count) = 0;
  virtual void set_usual_radius(T /*radius*/) {}

  virtual void insert(const Item<D, T>& item, Observer<D, T>* observer) = 0;
  virtual void move(Id id, const Box<D, T>& to, Observer<D, T>* observer) = 0;
  /// For an item in the main window whose centre stays in its cell: whether it may take this box
  /// with no more than a change of its coordinates.
  [[nodiscard]] virtual bool covers(const Box<D, T>& /*box*/) const { return false; }
  virtual void erase(Id id, Observer<D, T>* observer) = 0;
  virtual void set_mask(Id id, Mask mask) = 0;
  /// Follows single updates, and does their share of whatever work is spread over many.
  virtual void maintain(std::size_t /*updates*/) {}

 protected:
  ~Placement() = default;
};

/// How a structure shows itself to people and tests.
template <int D, class T>
class Inspection {
 public:
  /// The space of the cells within `rings` of the one at `at`.
  [[nodiscard]] virtual Box<D, T> ring_bounds(const Point<D, T>& at, std::uint32_t rings) const = 0;
  /// Yields the items of those cells. `probe` is for their space.
  virtual void collect_rings(const Point<D, T>& at, std::uint32_t rings, const Probe<D, T>& probe,
                             RunBatch& batch) const = 0;
  virtual void for_each_cell(Visitor<Cell<D, T>> visitor) const = 0;
  /// Sets the structure and cell size, and adds its own bytes.
  virtual void describe(Stats<D, T>& stats) const = 0;
  /// The name of the first invariant of the structure that is broken; null if none is.
  [[nodiscard]] virtual const char* find_fault() const = 0;
  [[nodiscard]] virtual Tree<D, T>* tree() { return nullptr; }

 protected:
  ~Inspection() = default;
};

/// A structure: it decides where in its store each item lives, and offers queries the parts that
/// hold any.
template <int D, class T>
class Partition : public Placement<D, T>, public Inspection<D, T>, public Owned {
 public:
  explicit Partition(Allocator* allocator) : store_(allocator) { store_.set_owner(*this); }
  virtual ~Partition() = default;

  [[nodiscard]] Store<D, T>& store() { return store_; }
  [[nodiscard]] Contents<D, T> contents() const { return {store_, {parts_.data(), part_count_}}; }
  /// The window in whose `interior` a point may move without the structure's knowing. Never null.
  [[nodiscard]] const CellWindow<D, T>& main_window() const { return *main_window_; }
  /// The window of its only part. Null if it has none, or several parts.
  [[nodiscard]] const CellWindow<D, T>* sole_window() const { return sole_window_; }

  /// Becomes an exact copy of a structure of its own kind and settings.
  virtual void copy(const Partition& from, Copier& copier) = 0;

  /// Copies the items that `keep` admits to `Store::staged`, with room for `added` more.
  template <class Keep>
  [[nodiscard]] bool stage(const Keep& keep, std::size_t added) {
    Buffer<Item<D, T>>& items = store_.staged();
    items.clear();
    if (!items.reserve(store_.size() + added)) return false;
    contents().for_each_item([&](Slot /*slot*/, const Item<D, T>& item) {
      return !keep(item.id) || items.push_back(item);
    });
    return true;
  }

 protected:
  static constexpr std::size_t kMaxParts = 16;
  static constexpr CellWindow<D, T> kNoWindow{};

  Store<D, T> store_;
  std::array<const Traversal<D, T>*, kMaxParts> parts_{};
  std::size_t part_count_ = 0;
  const CellWindow<D, T>* main_window_ = &kNoWindow;
  const CellWindow<D, T>* sole_window_ = nullptr;
};

}  // namespace ninecell::detail
