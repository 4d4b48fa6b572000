#pragma once

#include <memory>

#include "index/editor.h"
#include "ninecell/config.h"
#include "partition/partition.h"

namespace ninecell::detail {

/// The `Index` of one structure. It checks the input, asks the structure for runs, and has the
/// kernels test them. Updates go through its `Editor`.
template <int D, class T>
class Engine final : public Index<D, T>, public Owned {
 public:
  Engine(std::unique_ptr<Partition<D, T>> partition, const Kernels<D, T>& kernels,
         const Config<D, T>& config)
      : partition_(std::move(partition)),
        store_(partition_->store()),
        kernels_(kernels),
        editor_(*partition_, kernels, config) {}

  Status insert(Id id, const Box<D, T>& box, Mask mask) override {
    return editor_.insert(id, box, mask);
  }
  Status move(Id id, const Box<D, T>& to) override {
    return is_point(to) ? editor_.move(id, to.min) : editor_.move(id, to);
  }
  Status set_mask(Id id, Mask mask) override { return editor_.set_mask(id, mask); }
  Status remove(Id id) override { return editor_.remove(id); }
  Status assign(const Shapes<D, T>& shapes, const BulkOptions& options) override {
    return editor_.assign(shapes, options);
  }
  Status move(const Shapes<D, T>& to, const BulkOptions& options) override {
    return editor_.move(to, options);
  }
  Status apply(std::span<const Change<D, T>> changes, Executor* executor) override {
    return editor_.apply(changes, executor);
  }
  void clear() override { partition_->clear(); }
  Status reserve(std::size_t count) override { return editor_.reserve(count); }
  Status set_usual_radius(T radius) override {
    const Status status = check_radius(radius);
    if (status) partition_->set_usual_radius(radius);
    return status;
  }

  [[nodiscard]] std::size_t size() const override { return store_.size(); }
  [[nodiscard]] std::optional<Item<D, T>> find(Id id) const override;
  void for_each(Visitor<Item<D, T>> visitor) const override;
  [[nodiscard]] T distance(const Box<D, T>& a, const Box<D, T>& b) const override {
    return std::sqrt(squared_distance(a, b));
  }

  Status query(Region<D, T> region, Buffer<Id>& hits,
               const QueryOptions<D, T>& options) const override;
  Status query(Region<D, T> region, Visitor<Id> visitor,
               const QueryOptions<D, T>& options) const override;
  Result<std::uint64_t> count(Region<D, T> region,
                              const QueryOptions<D, T>& options) const override;
  Status candidates(const Point<D, T>& at, std::uint32_t rings, Buffer<Id>& found,
                    const QueryOptions<D, T>& options) const override;
  Status nearest(const Point<D, T>& at, std::size_t k, Buffer<Neighbor<T>>& neighbors,
                 const NearestOptions<D, T>& options) const override;
  Status cast(const Sweep<D, T>& sweep, Callback<T(const Hit<T>&)> visitor,
              const QueryOptions<D, T>& options) const override;
  Status neighbors(T radius, Rows<Id>& lists, const PairOptions<D, T>& options) const override;

  [[nodiscard]] Stats<D, T> stats() const override;
  Status validate() const override;
  void for_each_cell(Visitor<Cell<D, T>> visitor) const override {
    partition_->for_each_cell(visitor);
  }
  [[nodiscard]] Tree<D, T>* tree() override { return partition_->tree(); }

  [[nodiscard]] Contents<D, T> contents() const { return partition_->contents(); }
  [[nodiscard]] const Kernels<D, T>& kernels() const { return kernels_; }

  /// The cells in which most items are, if there are such.
  [[nodiscard]] const CellWindow<D, T>* window() const {
    const auto parts = partition_->contents().parts;
    return parts.empty() ? nullptr : parts[0]->window();
  }

 private:
  Status move_point(Id id, const Point<D, T>& to) override { return editor_.move(id, to); }
  Status find_pairs(const Index<D, T>* other, T radius, PairSink& sink,
                    const PairOptions<D, T>& options) const override;
  [[nodiscard]] const Engine* engine() const override { return this; }

  /// Writes hits to an array that has room for them, and returns how many there are.
  using Filter = Callback<std::size_t(Id*)>;

  Status search(Region<D, T> region, const QueryOptions<D, T>& options,
                Callback<bool(Filter)> consume, std::uint64_t* enclosed = nullptr) const;
  template <class Test>
  void search(const Test& test, const Sphere<D, T>* sphere, const QueryOptions<D, T>& options,
              Callback<bool(Filter)> consume, std::uint64_t* enclosed) const;
  std::size_t search_window(Region<D, T> region, const QueryOptions<D, T>& options, Id* hits) const;
  Status store_hits(Region<D, T> region, Buffer<Id>& hits, const QueryOptions<D, T>& options) const;

  std::unique_ptr<Partition<D, T>> partition_;
  const Store<D, T>& store_;
  const Kernels<D, T>& kernels_;
  Editor<D, T> editor_;
};

}  // namespace ninecell::detail
