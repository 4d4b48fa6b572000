#include <algorithm>
#include <utility>

#include "base/stamp.h"
#include "index/make_engine.h"
#include "world/advisor.h"
#include "world/composites.h"
#include "world/forwarding_index.h"
#include "world/item_copy.h"

namespace ninecell::detail {
namespace {

/// One of the four structures, which it swaps for another when the advisor says so. That changes
/// only speed, so a swap that finds no memory is given up without a word.
template <int D, class T>
class AutoIndex final : public ForwardingIndex<D, T> {
  using Base = ForwardingIndex<D, T>;
  using Options = QueryOptions<D, T>;
  using Base::inner;

 public:
  using Base::move;

  AutoIndex(IndexPtr<D, T> engine, Structure structure, const Config<D, T>& config)
      : Base(std::move(engine)),
        config_(config),
        structure_(structure),
        advisor_(config.allocator),
        copy_(config.allocator) {}

  Status assign(const Shapes<D, T>& shapes, const BulkOptions& options) override {
    changes_ = 0;
    return retune(shapes, options) ? Status() : inner().assign(shapes, options);
  }

  Status move(const Shapes<D, T>& to, const BulkOptions& options) override {
    const Status status = inner().move(to, options);
    if (status) note_changes(to.size(), options.executor);
    return status;
  }

  Status apply(std::span<const Change<D, T>> changes, Executor* executor) override {
    const Status status = inner().apply(changes, executor);
    if (status) note_changes(changes.size(), executor);
    return status;
  }

  Status insert(Id id, const Box<D, T>& box, Mask mask) override {
    const Status status = inner().insert(id, box, mask);
    // Only growth counts, so that single updates stay O(1) on average and free of regular pauses.
    if (status && inner().size() > 2 * reviewed_size_) {
      ItemCopy<D, T> short_lived(config_.allocator);
      review_contents(short_lived, nullptr);
    }
    return status;
  }

  Status reserve(std::size_t count) override {
    const Status status = inner().reserve(count);
    if (status) reserved_ = std::max(reserved_, count);
    return status;
  }

  Status set_usual_radius(T radius) override {
    if (const Status status = inner().set_usual_radius(radius); !status) return status;
    radius_changed_ |= radius != config_.radius;
    config_.radius = radius;
    return {};
  }

  [[nodiscard]] Stats<D, T> stats() const override {
    Stats<D, T> stats = Base::stats();
    stats.scratch_bytes += advisor_.bytes() + copy_.bytes();
    return stats;
  }

  // Queries go straight through.

  [[nodiscard]] Composition composition() const override { return Composition::kSingle; }
  [[nodiscard]] T distance(const Box<D, T>& a, const Box<D, T>& b) const override {
    return inner().distance(a, b);
  }
  Status query(Region<D, T> region, Buffer<Id>& hits, const Options& options) const override {
    return inner().query(region, hits, options);
  }
  Status query(Region<D, T> region, Visitor<Id> visitor, const Options& options) const override {
    return inner().query(region, visitor, options);
  }
  Result<std::uint64_t> count(Region<D, T> region, const Options& options) const override {
    return inner().count(region, options);
  }
  Status for_each_near(const Box<D, T>& box, T radius, const Options& options,
                       Visitor<Id> visitor) const override {
    return visit_near(inner(), box, radius, options, visitor);
  }
  Status candidates(const Point<D, T>& at, std::uint32_t rings, Buffer<Id>& found,
                    const Options& options) const override {
    return inner().candidates(at, rings, found, options);
  }
  Status nearest(const Point<D, T>& at, std::size_t k, Buffer<Neighbor<T>>& found,
                 const NearestOptions<D, T>& options) const override {
    return inner().nearest(at, k, found, options);
  }
  Status cast(const Sweep<D, T>& sweep, Callback<T(const Hit<T>&)> visitor,
              const Options& options) const override {
    return inner().cast(sweep, visitor, options);
  }
  Status neighbors(T radius, Rows<Id>& lists, const PairOptions<D, T>& options) const override {
    return inner().neighbors(radius, lists, options);
  }

 private:
  Status find_pairs(const Index<D, T>* other, T radius, PairSink& sink,
                    const PairOptions<D, T>& options) const override {
    return IndexAccess::find_pairs(inner(), other, radius, sink, options);
  }
  [[nodiscard]] const Engine<D, T>* engine() const override { return IndexAccess::engine(inner()); }

  // A review reads every item, so it waits until as many have changed.
  void note_changes(std::size_t count, Executor* executor) {
    changes_ += count;
    if (radius_changed_ || changes_ >= std::min(reviewed_size_, inner().size())) {
      review_contents(copy_, executor);
    }
  }

  void review_contents(ItemCopy<D, T>& copy, Executor* executor) {
    changes_ = 0;
    if (copy.read(inner())) retune(copy.shapes(), copy.options(executor));
  }

  // True if a new structure now holds the shapes.
  bool retune(const Shapes<D, T>& shapes, const BulkOptions& options) {
    reviewed_size_ = std::max(shapes.size(), Advisor<D, T>::kFewItems);
    radius_changed_ = false;
    const auto advice = advisor_.review(shapes, config_, basis_);
    if (!advice) return false;
    const bool has_cells = structure_ != Structure::kTree && !config_.cell_size;
    if (advice->structure == structure_ && !(has_cells && advice->needs_new_cells)) {
      basis_ = advice->basis;
      return false;
    }

    Result<IndexPtr<D, T>> made = make_engine(advice->structure, config_);
    if (!made.ok() || !made.value()->reserve(reserved_) || !made.value()->assign(shapes, options)) {
      return false;
    }
    this->replace_inner(std::move(made).value());
    structure_ = advice->structure;
    basis_ = advice->basis;
    return true;
  }

  Config<D, T> config_;
  Structure structure_;
  Advisor<D, T> advisor_;
  typename Advisor<D, T>::Basis basis_;
  ItemCopy<D, T> copy_;
  std::size_t reserved_ = 0;
  std::size_t reviewed_size_ = Advisor<D, T>::kFewItems;
  std::size_t changes_ = 0;
  bool radius_changed_ = false;
};

}  // namespace

template <int D, class T>
Result<IndexPtr<D, T>> make_auto_index(const Config<D, T>& config) {
  // A grid of the caller's own bounds and cell size may be vast, so it must wait for the data.
  const Structure first = config.cell_size ? Structure::kHash : Structure::kGrid;
  Result<IndexPtr<D, T>> engine = make_engine(first, config);
  if (!engine.ok()) return engine;
  return as_index<D, T>(
      make_owned<AutoIndex<D, T>>(config.allocator, std::move(engine).value(), first, config));
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define NINECELL_STAMP(D, T) template Result<IndexPtr<D, T>> make_auto_index(const Config<D, T>&);
// NOLINTEND(bugprone-macro-parentheses)
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell::detail
