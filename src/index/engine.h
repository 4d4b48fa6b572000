#pragma once

#include <memory>

#include "index/editor.h"
#include "index/settings.h"
#include "partition/partition.h"

namespace ninecell::detail {

/// The `Index` of one structure. It checks the input, asks the structure for runs, and has the
/// kernels test them. Updates go through its `Editor`.
template <int D, class T>
class Engine final : public Index<D, T>, public Owned {
 public:
  Engine(std::unique_ptr<Partition<D, T>> partition, const Kernels<D, T>& kernels,
         const Settings<D, T>& settings)
      : partition_(std::move(partition)),
        store_(partition_->store()),
        kernels_(kernels),
        editor_(*partition_, kernels, settings.config),
        settings_(settings) {}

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
  void clear() override { editor_.clear(); }
  Status reserve(std::size_t count) override { return editor_.reserve(count); }
  Status set_usual_radius(T radius) override {
    if (const Status status = check_radius(radius); !status) return status;
    partition_->set_usual_radius(settings_.config.radius = radius);
    return {};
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
  Result<Point<D, T>> normal(const Sweep<D, T>& sweep, Id id) const override;
  /// For an index of wrapped items, none of them round.
  [[nodiscard]] std::uint64_t count(const WrappedTest<D, T>& test,
                                    const QueryOptions<D, T>& options) const;
  /// Whether a query of a valid region would find an item that is present.
  [[nodiscard]] bool touches(Region<D, T> region, Id id) const;

  [[nodiscard]] Stats<D, T> stats() const override;
  Status validate() const override;
  void for_each_cell(Visitor<Cell<D, T>> visitor) const override {
    partition_->for_each_cell(visitor);
  }
  [[nodiscard]] Tree<D, T>* tree() override { return partition_->tree(); }

  [[nodiscard]] Contents<D, T> contents() const { return partition_->contents(); }
  [[nodiscard]] const Kernels<D, T>& kernels() const override { return kernels_; }
  [[nodiscard]] const RoundItems<D, T>& rounds() const { return editor_.rounds(); }

  /// The shape of an item that is present.
  [[nodiscard]] NINECELL_INLINE Item<D, T> shape_of(Id id) const {
    const Sphere<D, T>* sphere = rounds().find(id);
    return sphere != nullptr ? Item<D, T>::round(id, *sphere) : store_.item(store_.locate(id).slot);
  }

  /// The cells in which most items are, if there are such.
  [[nodiscard]] const CellWindow<D, T>* window() const {
    const auto parts = partition_->contents().parts;
    return parts.empty() ? nullptr : parts[0]->window();
  }

 private:
  Status move_point(Id id, const Point<D, T>& to) override { return editor_.move(id, to); }
  Status update(const Change<D, T>& change) override { return editor_.update(change); }
  void copy(const Index<D, T>& from, Copier& copier) override;
  Status for_each_near(const Item<D, T>& from, T radius, const QueryOptions<D, T>& options,
                       Visitor<Id> visitor) const override;
  Status find_neighbors(T radius, Rows<Id>& lists, const PairOptions<D, T>& options) const override;
  Status find_pairs(const Index<D, T>* other, T radius, PairSink& sink,
                    const PairOptions<D, T>& options) const override;
  [[nodiscard]] Settings<D, T> settings() const override { return settings_; }
  [[nodiscard]] Journal& journal() override { return editor_.journal(); }
  [[nodiscard]] const Engine* engine() const override { return this; }

  /// Writes hits to an array that has room for them, and returns how many there are.
  using Filter = Callback<std::size_t(Id*)>;
  /// Keeps some of so many hits at the front of their array, and returns how many.
  using Sieve = Callback<std::size_t(Id*, std::size_t)>;

  /// Where a search sends its hits.
  struct Output {
    Callback<bool(Filter)> consume;  ///< Gets each batch of runs, until it returns false.
    /// If there is one, nodes and strips that lie wholly inside may be only added to this.
    std::uint64_t* enclosed = nullptr;
  };

  [[nodiscard]] bool is_beyond(const Box<D, T>& box, T radius,
                               const QueryOptions<D, T>& options) const;
  Status search(Region<D, T> region, const QueryOptions<D, T>& options, Output output) const;
  void search_near(const Item<D, T>& from, T radius, const QueryOptions<D, T>& options,
                   Output output) const;
  template <class Test>
  void search(const Test& test, const Sphere<D, T>* sphere, Sieve exact,
              const QueryOptions<D, T>& options, Output output) const;
  std::size_t search_window(Region<D, T> region, const QueryOptions<D, T>& options, Id* hits) const;
  Status store_hits(Region<D, T> region, Buffer<Id>& hits, const QueryOptions<D, T>& options) const;
  Status finish(Status status, bool stored, bool sorted, Buffer<Id>& ids) const;

  std::unique_ptr<Partition<D, T>> partition_;
  const Store<D, T>& store_;
  const Kernels<D, T>& kernels_;
  Editor<D, T> editor_;
  Settings<D, T> settings_;
};

}  // namespace ninecell::detail
