#include <algorithm>
#include <utility>

#include "base/owned.h"
#include "base/stamp.h"
#include "index/editor.h"
#include "index/index_access.h"
#include "index/merge_nearest.h"
#include "index/sieve.h"
#include "ninecell/layers.h"
#include "world/composite/chained_sink.h"
#include "world/composite/extend_rows.h"
#include "world/composite/more_hits.h"
#include "world/layers/change_splitter.h"
#include "world/layers/former_scenery.h"

namespace ninecell {
namespace detail {
namespace {

/// Two indexes with no id in common. A query asks both. An update that touches both changes the
/// movers first, since what is then left for the scenery cannot fail.
///
/// It remembers where each mover stood that was once scenery, so that a snapshot of the
/// movers from before that can put it back. It keeps a journal of its own, to which a
/// change of layer is no birth.
template <int D, class T>
class LayeredIndex final : public Layers<D, T>, public Owned {
  using Options = QueryOptions<D, T>;

 public:
  LayeredIndex(IndexPtr<D, T> scenery, IndexPtr<D, T> movers, Allocator* allocator)
      : scenery_(std::move(scenery)),
        movers_(std::move(movers)),
        former_scenery_(allocator),
        journal_(allocator),
        listed_(allocator),
        splitter_(allocator) {}

  // Updates.

  Status insert(Id id, const Box<D, T>& box, Mask mask) override {
    return add(*movers_, {id, box, mask});
  }
  Status insert_scenery(Id id, const Box<D, T>& box, Mask mask) override {
    return add(*scenery_, {id, box, mask});
  }
  Status assign(const Shapes<D, T>& shapes, const BulkOptions& options) override {
    return replace_layer(*movers_, shapes, options);
  }
  Status assign_scenery(const Shapes<D, T>& shapes, const BulkOptions& options) override {
    return replace_layer(*scenery_, shapes, options);
  }

  Status move(Id id, const Box<D, T>& to) override {
    return scenery_->contains(id) ? set_in_motion({id, to}) : noted(movers_->move(id, to), id);
  }
  Status set_mask(Id id, Mask mask) override { return noted(layer_of(id).set_mask(id, mask), id); }
  Status remove(Id id) override {
    const Status status = noted(layer_of(id).remove(id), id);
    if (status) former_scenery_.forget(id);
    return status;
  }

  Status move(const Shapes<D, T>& to, const BulkOptions& options) override {
    if (first_row_in(*scenery_, to, options) == to.size()) {
      const Status status = movers_->move(to, options);
      for (std::size_t row = 0; status && journal_.is_awake() && row < to.size(); ++row)
        journal_.note(id_at(options, row), size());
      return status;
    }
    listed_.clear();
    if (!listed_.resize(to.size())) return kOutOfMemory;
    for (std::size_t row = 0; row < to.size(); ++row) listed_[row] = move_at(to, options, row);
    return apply(listed_, options.executor);
  }

  Status apply(std::span<const Change<D, T>> changes, Executor* executor) override {
    if (const Status status = splitter_.split(changes, *scenery_); !status) return status;
    for (const auto& [action, item] : changes) {
      if (action == Action::kInsert && !reserve_birth(item.id)) return kOutOfMemory;
    }
    for (const auto& [id, row] : splitter_.scenery_rows()) {
      if (changes[row].action != Action::kRemove && !former_scenery_.reserve(id))
        return kOutOfMemory;
    }
    if (const Status status = movers_->apply(splitter_.for_movers(), executor); !status) {
      return status.row() ? status.at_row(splitter_.mover_rows()[*status.row()]) : status;
    }
    for (const auto& [id, row] : splitter_.scenery_rows()) {
      if (movers_->contains(id)) former_scenery_.remember(*scenery_->find(id));
      const bool stays = changes[row].action != Action::kRemove && !movers_->contains(id);
      (stays ? scenery_->set_mask(id, changes[row].item.mask) : scenery_->remove(id)).check();
    }
    for (const auto& [action, item] : changes) {
      if (action == Action::kInsert) journal_.note_birth(item.id);
      if (action == Action::kRemove) former_scenery_.forget(item.id);
      if (journal_.is_awake()) journal_.note(item.id, size());
    }
    return {};
  }

  void clear() override {
    scenery_->clear();
    movers_->clear();
    note_everything();
  }
  Status reserve(std::size_t count) override { return movers_->reserve(count); }

  Status set_usual_radius(T radius) override {
    const Status status = movers_->set_usual_radius(radius);
    return status ? scenery_->set_usual_radius(radius) : status;
  }

  // Contents.

  [[nodiscard]] const Index<D, T>& scenery() const override { return *scenery_; }
  [[nodiscard]] const Index<D, T>& movers() const override { return *movers_; }
  [[nodiscard]] Composition composition() const override { return Composition::kLayers; }
  [[nodiscard]] std::size_t size() const override { return movers().size() + scenery().size(); }

  [[nodiscard]] std::optional<Item<D, T>> find(Id id) const override {
    const std::optional<Item<D, T>> mover = movers().find(id);
    return mover ? mover : scenery().find(id);
  }

  void for_each(Visitor<Item<D, T>> visitor) const override {
    bool goes_on = true;
    movers().for_each([&](const Item<D, T>& item) { return goes_on = visitor(item); });
    if (goes_on) scenery().for_each(visitor);
  }

  void for_each_cell(Visitor<Cell<D, T>> visitor) const override {
    bool goes_on = true;
    movers().for_each_cell([&](const Cell<D, T>& cell) { return goes_on = visitor(cell); });
    if (goes_on) scenery().for_each_cell(visitor);
  }

  /// The structure and the cell size are those of the movers.
  [[nodiscard]] Stats<D, T> stats() const override {
    Stats<D, T> both = movers().stats();
    const Stats<D, T> fixed = scenery().stats();
    if (both.items == 0) both.bounds = fixed.bounds;
    if (fixed.items > 0) enclose(both.bounds, fixed.bounds);
    both.items += fixed.items;
    both.occupied_cells += fixed.occupied_cells;
    both.fullest_cell = std::max(both.fullest_cell, fixed.fullest_cell);
    both.bytes += fixed.bytes + former_scenery_.bytes() + journal_.bytes();
    both.scratch_bytes += fixed.scratch_bytes;
    both.depth = std::max(both.depth, fixed.depth);
    return both;
  }

  Status validate() const override {
    bool are_apart = true;
    movers().for_each(
        [&](const Item<D, T>& item) { return are_apart = !scenery().contains(item.id); });
    if (!are_apart) return invalid("an id is in both layers");
    const Status status = movers().validate();
    return status ? scenery().validate() : status;
  }

  // Queries.

  [[nodiscard]] T distance(const Box<D, T>& a, const Box<D, T>& b) const override {
    return movers().distance(a, b);
  }

  Status query(Region<D, T> region, Buffer<Id>& hits, const Options& options) const override {
    return append_hits(kernels(), movers().query(region, hits, options), hits, options.sorted,
                       [&](Visitor<Id> add) { return scenery().query(region, add, options); });
  }

  Status query(Region<D, T> region, Visitor<Id> visitor, const Options& options) const override {
    return visit_hits(
        visitor, [&](Visitor<Id> visit) { return movers().query(region, visit, options); },
        [&](Visitor<Id> visit) { return scenery().query(region, visit, options); });
  }

  Result<std::uint64_t> count(Region<D, T> region, const Options& options) const override {
    const Result<std::uint64_t> moving = movers().count(region, options);
    if (!moving.ok()) return moving;
    const Result<std::uint64_t> fixed = scenery().count(region, options);
    return fixed.ok() ? moving.value() + fixed.value() : fixed;
  }

  Status for_each_near(const Item<D, T>& from, T radius, const Options& options,
                       Visitor<Id> visitor) const override {
    return visit_hits(
        visitor,
        [&](Visitor<Id> visit) { return visit_near(movers(), from, radius, options, visit); },
        [&](Visitor<Id> visit) { return visit_near(scenery(), from, radius, options, visit); });
  }

  Status candidates(const Point<D, T>& at, std::uint32_t rings, Buffer<Id>& found,
                    const Options& options) const override {
    Buffer<Id> fixed(found.allocator());
    return append_hits(kernels(), movers().candidates(at, rings, found, options), found,
                       options.sorted, [&](Visitor<Id> add) {
                         const Status status = scenery().candidates(at, rings, fixed, options);
                         static_cast<void>(std::ranges::all_of(fixed, add));
                         return status;
                       });
  }

  Status nearest(const Point<D, T>& at, std::size_t k, Buffer<Neighbor<T>>& found,
                 const NearestOptions<D, T>& options) const override {
    NearestOptions<D, T> bounded = options;
    for (const Index<D, T>* layer : {&scenery(), &movers()}) {
      if (const Status status = layer->nearest(at, k, found, bounded); !status) return status;
      bounded.max_distance = kth_distance(found, k, bounded.max_distance);
    }
    return k == 0 ? Status() : merge_nearest(scenery(), box_at(at), k, found, bounded);
  }

  Status cast(const Sweep<D, T>& sweep, Callback<T(const Hit<T>&)> visitor,
              const Options& options) const override {
    Sweep<D, T> rest = sweep;
    const auto shorten = [&](const Hit<T>& hit) {
      const T wanted = visitor(hit);
      rest.max_t = std::min(rest.max_t, wanted);
      return wanted;
    };
    // Scenery first, since a wall usually ends the ray.
    const Status status = scenery().cast(sweep, shorten, options);
    return status && rest.max_t >= 0 ? movers().cast(rest, visitor, options) : status;
  }

  Result<Point<D, T>> normal(const Sweep<D, T>& sweep, Id id) const override {
    return (scenery().contains(id) ? scenery() : movers()).normal(sweep, id);
  }

  Status find_neighbors(T radius, Rows<Id>& lists,
                        const PairOptions<D, T>& options) const override {
    if (const Status status = IndexAccess::find_neighbors(movers(), radius, lists, options);
        !status)
      return status;
    if (const Status status = add_empty_rows(lists, scenery(), options); !status) return status;
    const Options partners = partner_options(options);
    return extend_rows(kernels(), lists, options, [&](Id subject, Visitor<Id> add) {
      const std::optional<Item<D, T>> mover = movers().find(subject);
      return mover ? visit_near(scenery(), *mover, radius, partners, add)
                   : visit_near(movers(), *scenery().find(subject), radius, partners, add);
    });
  }

 private:
  [[nodiscard]] Settings<D, T> settings() const override {
    Settings<D, T> settings = IndexAccess::settings(movers());
    settings.scenery = IndexAccess::settings(scenery()).structure;
    return settings;
  }
  [[nodiscard]] Journal& journal() override { return journal_; }
  [[nodiscard]] const Kernels<D, T>& kernels() const override {
    return IndexAccess::kernels(movers());
  }

  void copy(const Index<D, T>& from, Copier& copier) override {
    const auto& other = static_cast<const LayeredIndex&>(from);
    IndexAccess::copy(*scenery_, other.scenery(), copier);
    IndexAccess::copy(*movers_, other.movers(), copier);
    copier.members(*this, other, &LayeredIndex::former_scenery_, &LayeredIndex::journal_);
  }

  Status update(const Change<D, T>& change) override {
    const auto& [action, item] = change;
    assert(action == Action::kInsert || action == Action::kMove);
    if (action == Action::kInsert) return add(*movers_, item);
    if (scenery_->contains(item.id)) return set_in_motion(item);
    return noted(IndexAccess::update(*movers_, change), item.id);
  }
  Status add_scenery(const Item<D, T>& item) override { return add(*scenery_, item); }

  Status restore_movers(const Index<D, T>& past, Callback<Status(Index<D, T>&)> fill) override {
    bool are_apart = true;
    past.for_each([&](const Item<D, T>& item) {
      return are_apart = !scenery().contains(item.id) || former_scenery_.contains(item.id);
    });
    if (!are_apart) return kInOtherLayer;
    listed_.clear();
    bool has_room = true;
    former_scenery_.for_each([&](const Item<D, T>& item) {
      if (movers().contains(item.id) && !past.contains(item.id))
        has_room &= listed_.push_back({Action::kInsert, item});
    });
    if (!has_room) return kOutOfMemory;
    if (const Status status = listed_.empty() ? Status() : scenery_->apply(listed_); !status)
      return status;
    const Status status = fill(*movers_);
    if (!status) {
      for (const Change<D, T>& change : listed_) scenery_->remove(change.item.id).check();
      return status;
    }
    former_scenery_.for_each([&](const Item<D, T>& item) {  // put back before, and moving again
      if (past.contains(item.id) && scenery().contains(item.id)) scenery_->remove(item.id).check();
    });
    note_everything();
    return {};
  }

  Status add(Index<D, T>& layer, const Item<D, T>& item) {
    if (other_than(layer).contains(item.id)) return kInOtherLayer;
    if (!reserve_birth(item.id)) return kOutOfMemory;
    const Status status = noted(IndexAccess::update(layer, {Action::kInsert, item}), item.id);
    if (status) journal_.note_birth(item.id);
    return status;
  }

  Status replace_layer(Index<D, T>& layer, const Shapes<D, T>& shapes, const BulkOptions& options) {
    const std::size_t row = first_row_in(other_than(layer), shapes, options);
    const Status status =
        row < shapes.size() ? kInOtherLayer.at_row(row) : layer.assign(shapes, options);
    if (status) note_everything();
    return status;
  }

  /// Makes a mover of some scenery, with its mask and this shape.
  Status set_in_motion(Item<D, T> item) {
    const Item<D, T> fixed = *scenery_->find(item.id);
    item.mask = fixed.mask;
    if (!former_scenery_.reserve(item.id)) return kOutOfMemory;
    if (const Status status = IndexAccess::update(*movers_, {Action::kInsert, item}); !status)
      return status;
    former_scenery_.remember(fixed);
    return noted(scenery_->remove(item.id), item.id);
  }

  Status noted(Status update, Id id) {
    if (update && journal_.is_awake()) journal_.note(id, size());
    return update;
  }
  void note_everything() {
    journal_.note_everything();
    former_scenery_.keep_if([&](Id id) { return this->contains(id); });
  }
  /// An id beyond every limit is for a layer to refuse.
  [[nodiscard]] bool reserve_birth(Id id) {
    return id >= kMaxIdLimit || journal_.reserve_birth(id);
  }

  Index<D, T>& other_than(const Index<D, T>& layer) {
    return &layer == movers_.get() ? *scenery_ : *movers_;
  }
  Index<D, T>& layer_of(Id id) { return scenery_->contains(id) ? *scenery_ : *movers_; }

  // The number of shapes if there is none, or if the arrays are for a layer to refuse.
  static std::size_t first_row_in(const Index<D, T>& layer, const Shapes<D, T>& shapes,
                                  const BulkOptions& options) {
    const std::size_t count = shapes.size();
    if (layer.empty() || count > kMaxIdLimit || !check_lengths(shapes, options)) return count;
    std::size_t row = 0;
    while (row < count && !layer.contains(id_at(options, row))) ++row;
    return row;
  }

  Status find_pairs(const Index<D, T>* other, T radius, PairSink& sink,
                    const PairOptions<D, T>& options) const override {
    ChainedSink chain(sink);
    PairOptions<D, T> next = options;
    Status status;
    const auto search = [&](const Index<D, T>& a, const Index<D, T>* b) {
      if (!status || chain.stopped()) return;
      status = IndexAccess::find_pairs(a, b, radius, chain, next);
      next.executor = nullptr;
    };

    if (other != nullptr) {
      const bool has_layers = composition_of(*other) == Composition::kLayers;
      const auto* layers = has_layers ? static_cast<const Layers<D, T>*>(other) : nullptr;
      for (const Index<D, T>* layer : {&movers(), &scenery()}) {
        search(*layer, has_layers ? &layers->movers() : other);
        if (has_layers) search(*layer, &layers->scenery());
      }
      return status;
    }

    search(movers(), nullptr);
    search(movers(), &scenery());
    const MaskFilter one = MaskFilter::of(options);
    const MaskFilter another = MaskFilter::of_others(options);
    if (one == another || !status || chain.stopped()) return status;
    // A join gives each side one mask, but in a pair either item may match either.
    const auto is_new = [&](Pair pair) {
      return !one.admits(movers().find(pair.a)->mask) ||
             !another.admits(scenery().find(pair.b)->mask);
    };
    SievedSink sieved(chain, is_new);
    std::swap(next.mask, next.other_mask);
    std::swap(next.all, next.other_all);
    std::swap(next.none, next.other_none);
    return IndexAccess::find_pairs(movers(), &scenery(), radius, sieved, next);
  }

  IndexPtr<D, T> scenery_;
  IndexPtr<D, T> movers_;
  FormerScenery<D, T> former_scenery_;
  Journal journal_;
  Buffer<Change<D, T>> listed_;  // scratch
  ChangeSplitter<D, T> splitter_;
};

}  // namespace
}  // namespace detail

template <int D, class T>
Result<std::unique_ptr<Layers<D, T>>> make_layers(Structure scenery, Structure movers,
                                                  const Config<D, T>& config) {
  Config<D, T> for_scenery = config;
  for_scenery.cell_size.reset();
  Result<IndexPtr<D, T>> fixed = make_index(scenery, for_scenery);
  if (!fixed.ok()) return fixed.status();
  Result<IndexPtr<D, T>> moving = make_index(movers, config);
  if (!moving.ok()) return moving.status();
  std::unique_ptr<Layers<D, T>> layers = detail::make_owned<detail::LayeredIndex<D, T>>(
      config.allocator, std::move(fixed).value(), std::move(moving).value(), config.allocator);
  if (!layers) return detail::kOutOfMemory;
  return layers;
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define NINECELL_STAMP(D, T)                                                       \
  template Result<std::unique_ptr<Layers<D, T>>> make_layers(Structure, Structure, \
                                                             const Config<D, T>&);
// NOLINTEND(bugprone-macro-parentheses)
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell
