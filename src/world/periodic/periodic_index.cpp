#include "world/periodic/periodic_index.h"

#include <algorithm>
#include <cmath>
#include <type_traits>
#include <utility>

#include "base/owned.h"
#include "base/stamp.h"
#include "index/engine.h"
#include "index/index_access.h"
#include "index/make_engine.h"
#include "index/merge_nearest.h"
#include "neighbors/searches.h"
#include "world/composite/chained_sink.h"
#include "world/composite/extend_rows.h"
#include "world/composite/more_hits.h"
#include "world/periodic/image_search.h"
#include "world/periodic/input_wrapper.h"
#include "world/periodic/shape_images.h"
#include "world/periodic/torus_window.h"

namespace ninecell::detail {
namespace {

constexpr Status kNotPeriodic{Code::kUnsupported,
                              "a periodic index has no frusta, polygons or candidates"};

/// Listing so many hits across a face takes about as long as a count by the wrapped formula.
constexpr std::uint64_t kFewAcross = 16;

template <int D, class T>
class PeriodicIndex final : public Composite<D, T>, public Owned {
  using Options = QueryOptions<D, T>;
  using Images = typename ImageSearch<D, T>::Images;

 public:
  PeriodicIndex(IndexPtr<D, T> inner, const Config<D, T>& config)
      : inner_(std::move(inner)), torus_(config.period), wrapper_(torus_, config.allocator) {}

  // Updates.

  Status insert(Id id, const Box<D, T>& box, Mask mask) override {
    const Box<D, T> wrapped = torus_.wrap(box);
    return note(inner_->insert(id, wrapped, mask), torus_.overhang({id, wrapped}));
  }

  Status move(Id id, const Box<D, T>& to) override {
    const Box<D, T> wrapped = torus_.wrap(to);
    return note(inner_->move(id, wrapped), torus_.overhang({id, wrapped}));
  }

  Status assign(const Shapes<D, T>& shapes, const BulkOptions& options) override {
    typename InputWrapper<D, T>::WrappedShapes wrapped;
    if (const Status status = wrapper_.wrap(shapes, options, wrapped); !status) return status;
    const Status status = inner_->assign(wrapped.input, options);
    if (status) overhang_ = wrapped.overhang;
    return status;
  }

  Status move(const Shapes<D, T>& to, const BulkOptions& options) override {
    typename InputWrapper<D, T>::WrappedShapes wrapped;
    if (const Status status = wrapper_.wrap(to, options, wrapped); !status) return status;
    return note(inner_->move(wrapped.input, options), wrapped.overhang);
  }

  Status apply(std::span<const Change<D, T>> changes, Executor* executor) override {
    typename InputWrapper<D, T>::WrappedChanges wrapped;
    if (const Status status = wrapper_.wrap(changes, wrapped); !status) return status;
    return note(inner_->apply(wrapped.input, executor), wrapped.overhang);
  }

  void clear() override {
    inner_->clear();
    overhang_ = 0;
  }

  Status set_mask(Id id, Mask mask) override { return inner_->set_mask(id, mask); }
  Status remove(Id id) override { return inner_->remove(id); }
  Status reserve(std::size_t count) override { return inner_->reserve(count); }
  Status set_usual_radius(T radius) override { return inner_->set_usual_radius(radius); }

  // Contents.

  [[nodiscard]] Composition composition() const override { return Composition::kPeriodic; }
  [[nodiscard]] const Index<D, T>* inner() const override { return inner_.get(); }
  [[nodiscard]] std::size_t size() const override { return inner_->size(); }
  [[nodiscard]] std::optional<Item<D, T>> find(Id id) const override { return inner_->find(id); }
  void for_each(Visitor<Item<D, T>> visitor) const override { inner_->for_each(visitor); }
  void for_each_cell(Visitor<Cell<D, T>> visitor) const override { inner_->for_each_cell(visitor); }
  [[nodiscard]] Tree<D, T>* tree() override { return inner_->tree(); }

  [[nodiscard]] Stats<D, T> stats() const override {
    Stats<D, T> stats = inner_->stats();
    stats.scratch_bytes += wrapper_.bytes();
    return stats;
  }

  Status validate() const override {
    bool all_wrapped = true;
    for_each([&](const Item<D, T>& item) {
      all_wrapped = torus_.wrap(item.box) == item.box && torus_.overhang(item) <= overhang_;
      return all_wrapped;
    });
    return all_wrapped ? inner_->validate() : invalid("an item lies outside the period");
  }

  // Queries.

  [[nodiscard]] T distance(const Box<D, T>& a, const Box<D, T>& b) const override {
    return std::sqrt(torus_.separation(torus_.wrap(a), torus_.wrap(b)).squared);
  }

  Status query(Region<D, T> region, Buffer<Id>& hits, const Options& options) const override {
    hits.clear();
    return split(region, options, [&](Region<D, T> first, MoreHits more) {
      return append_hits(kernels(), inner_->query(first, hits, options), hits, options.sorted,
                         more);
    });
  }

  Status query(Region<D, T> region, Visitor<Id> visitor, const Options& options) const override {
    return split(region, options, [&](Region<D, T> first, MoreHits more) {
      const auto direct = [&](Visitor<Id> visit) { return inner_->query(first, visit, options); };
      return visit_hits(visitor, direct, more);
    });
  }

  Result<std::uint64_t> count(Region<D, T> region, const Options& options) const override {
    if (const Sphere<D, T>* sphere = as_sphere(region);
        sphere != nullptr && plain().rounds().empty() && !names_ids(options)) {
      if (const Status status = check_query(*sphere); !status) return status;
      return count_in({torus_.wrap(sphere->center), sphere->radius}, options);
    }
    Result<std::uint64_t> count = std::uint64_t{0};
    const Status status = split(region, options, [&](Region<D, T> first, MoreHits more) {
      count = count_hits(inner_->count(first, options), more);
      return count.status();
    });
    return status ? count : status;
  }

  Status for_each_near(const Item<D, T>& from, T radius, const Options& options,
                       Visitor<Id> visitor) const override {
    const Item<D, T> wrapped{.box = torus_.wrap(from.box), .radius = from.radius};
    return visit_hits(
        visitor,
        [&](Visitor<Id> visit) { return visit_near(*inner_, wrapped, radius, options, visit); },
        [&](Visitor<Id> visit) {
          return ids_across(image_search(radius), wrapped, options, visit);
        });
  }

  Status nearest(const Point<D, T>& at, std::size_t k, Buffer<Neighbor<T>>& found,
                 const NearestOptions<D, T>& options) const override {
    const Point<D, T> home = torus_.wrap(at);
    Status status = inner_->nearest(home, k, found, options);
    if (!status || k == 0 || size() == 0) return status;
    NearestOptions<D, T> bounded = options;
    T& bound = bounded.max_distance;
    bound = kth_distance(found, k, bound);
    const ImageSearch<D, T> faces = image_search(bound);
    if (!faces.is_near(box_at(home))) return {};

    // So loose a bound would have several images measure the same items.
    if (faces.is_clipped()) {
      faces.for_each_image(box_at(home), [&](const auto& shift) {
        status = inner_->nearest(torus_.image(box_at(home), shift).min, k, found, bounded);
        bound = std::min(bound, torus_.widen(kth_distance(found, k, bound)));
        return status.ok();
      });
    }
    found.clear();
    return status ? nearest_in_images(home, k, found, bounded) : status;
  }

  Status find_neighbors(T radius, Rows<Id>& lists,
                        const PairOptions<D, T>& options) const override {
    if (const Status status = IndexAccess::find_neighbors(*inner_, radius, lists, options); !status)
      return status;
    const ImageSearch<D, T> faces = image_search(radius);
    const Options partners = partner_options(options);
    return extend_rows(kernels(), lists, options, [&](Id subject, Visitor<Id> add) {
      return ids_across(faces, *inner_->find(subject), partners, add);
    });
  }

  Status candidates(const Point<D, T>& /*at*/, std::uint32_t /*rings*/, Buffer<Id>& found,
                    const Options& /*options*/) const override {
    found.clear();
    return kNotPeriodic;
  }

  /// Each item is hit once, by the image that reaches it first.
  Status cast(const Sweep<D, T>& sweep, Callback<T(const Hit<T>&)> visitor,
              const Options& options) const override {
    const Result<ShapeImages<D, T>> images = images_of(sweep);
    if (!images.ok()) return images.status();
    Sweep<D, T> rest = sweep;
    Status status;
    for (int image = 0; status && rest.max_t >= 0 && image < images.value().size(); ++image) {
      const auto if_first = [&](const Hit<T>& hit) {
        const Item<D, T> item = *inner_->find(hit.id);
        if (first_image(sweep, images.value(), item, options.skip_starting_overlaps) == image)
          rest.max_t = std::min(rest.max_t, visitor(hit));
        return rest.max_t;
      };
      status = inner_->cast(shifted(rest, images.value().offset(image)), if_first, options);
    }
    return status;
  }

  Result<Point<D, T>> normal(const Sweep<D, T>& sweep, Id id) const override {
    const Result<ShapeImages<D, T>> images = images_of(sweep);
    if (!images.ok()) return images.status();
    const std::optional<Item<D, T>> item = find(id);
    if (!item) return kUnknownId;
    const int image = first_image(sweep, images.value(), *item, false);
    return inner_->normal(shifted(sweep, images.value().offset(image)), id);
  }

 private:
  [[nodiscard]] Settings<D, T> settings() const override {
    Settings<D, T> settings = IndexAccess::settings(*inner_);
    settings.config.period = torus_.periods();
    return settings;
  }
  [[nodiscard]] Journal& journal() override { return IndexAccess::journal(*inner_); }
  [[nodiscard]] const Kernels<D, T>& kernels() const override {
    return IndexAccess::kernels(*inner_);
  }

  void copy(const Index<D, T>& from, Copier& copier) override {
    const auto& other = static_cast<const PeriodicIndex&>(from);
    IndexAccess::copy(*inner_, *other.inner_, copier);
    copier.copy(overhang_, other.overhang_);
  }

  Status update(const Change<D, T>& change) override {
    Change<D, T> wrapped = change;
    wrapped.item.box = torus_.wrap(change.item.box);
    return note(IndexAccess::update(*inner_, wrapped), torus_.overhang(wrapped.item));
  }

  [[nodiscard]] const Engine<D, T>& plain() const { return *IndexAccess::engine(*inner_); }

  Status note(Status update, T overhang) {
    if (update) overhang_ = std::max(overhang_, overhang);
    return update;
  }

  [[nodiscard]] ImageSearch<D, T> image_search(T radius) const {
    return {torus_, *inner_, overhang_, radius};
  }

  static Status ids_across(const ImageSearch<D, T>& faces, const Item<D, T>& from,
                           const Options& options, Visitor<Id> visitor) {
    return faces.visit_across(from, Images::kAll, options,
                              [&](const Item<D, T>& item) { return visitor(item.id); });
  }

  /// One search goes round the images, and takes each item from the image that is nearest to it.
  Status nearest_in_images(const Point<D, T>& home, std::size_t k, Buffer<Neighbor<T>>& found,
                           const NearestOptions<D, T>& options) const {
    const NoTraps no_traps;
    const Contents<D, T> contents = plain().contents();
    NearestSearch<D, T> best(kernels(), contents.store.arenas(), plain().rounds(), home, k, options,
                             found);
    const auto look_from = [&](const typename Torus<D, T>::Shift& shift) {
      const auto measure = [&](Id id) {
        const Item<D, T> item = plain().shape_of(id);
        const auto apart = torus_.separation(box_at(home), item.box);
        if (apart.shift != shift) return kInfinity<T>;
        const T distance = item.radius > 0 ? less_radii(std::sqrt(apart.squared), item.radius) : 0;
        return item.radius > 0 ? distance * distance : apart.squared;
      };
      best.look_from(torus_.image(box_at(home), shift).min, torus_.widen(0), measure);
      for (const Traversal<D, T>* part : contents.parts) part->seek(best);
      return true;
    };
    look_from({});
    image_search(options.max_distance).for_each_image(box_at(home), look_from);
    if (best.finish()) return {};
    found.clear();
    return kOutOfMemory;
  }

  /// Lists the hits across the faces, unless they prove many.
  [[nodiscard]] Result<std::uint64_t> count_in(const Sphere<D, T>& ball,
                                               const Options& options) const {
    std::uint64_t across = 0;
    const auto add = [&](Id /*id*/) { return ++across <= kFewAcross; };
    const Status status =
        ids_across(image_search(ball.radius), {0, box_at(ball.center)}, options, add);
    if (!status) return status;
    if (across <= kFewAcross) return across + inner_->count(ball, options).value();
    return plain().count(WrappedTest<D, T>(SphereTest(ball), torus_.periods()), options);
  }

  // Calls `answer` with a plain region for the index inside, and a way to visit the other hits.
  Status split(Region<D, T> region, const Options& options,
               Callback<Status(Region<D, T>, MoreHits)> answer) const {
    return visit_shape(region, [&]<class Shape>(const Shape& shape) -> Status {
      if constexpr (std::is_same_v<Shape, Sphere<D, T>>) {
        const Sphere<D, T> home{torus_.wrap(shape.center), shape.radius};
        return answer(home, [&](Visitor<Id> visitor) {
          return ids_across(image_search(home.radius), {0, box_at(home.center)}, options, visitor);
        });
      } else if constexpr (std::is_same_v<Shape, Box<D, T>>) {
        const TorusWindow<D, T> window(torus_, shape, overhang_ > 0);
        return answer(window.first_piece(), [&](Visitor<Id> visitor) {
          return window.visit_the_rest(*inner_, options, visitor);
        });
      } else if constexpr (requires { shifted(shape, Point<D, T>{}); }) {
        const Result<ShapeImages<D, T>> images = images_of(shape);
        if (!images.ok()) return images.status();
        return answer(shifted(shape, images.value().offset(0)), [&](Visitor<Id> visitor) {
          return visit_later_images(shape, images.value(), options, visitor);
        });
      } else {
        return kNotPeriodic;
      }
    });
  }

  template <class Shape>
  static Box<D, T> bounds_of(const Shape& shape) {
    return test_for(shape, true).bounds();
  }
  static Box<D, T> bounds_of(const Sweep<D, T>& sweep) {
    const SweepTest<D, T> test(sweep);
    Box<D, T> bounds = test.hull;
    for (int axis = 0; axis < D; ++axis) {  // an endless ray may run along an open axis
      const T speed = sweep.direction[axis];
      if (speed > 0) bounds.max[axis] += margin_for(speed * sweep.max_t);
      if (speed < 0) bounds.min[axis] -= margin_for(-speed * sweep.max_t);
    }
    return bounds;
  }

  template <class Shape>
  Result<ShapeImages<D, T>> images_of(const Shape& shape) const {
    if (const Status status = check_query(shape); !status) return status;
    const NoTraps no_traps;
    const ShapeImages<D, T> images(torus_, bounds_of(shape), overhang_);
    if (images.size() > images.kMost) return images.kTooMany;
    return images;
  }

  /// Visits, once each, the items that touch an image of a shape but not the first.
  template <class Shape>
  Status visit_later_images(const Shape& shape, const ShapeImages<D, T>& images,
                            const Options& options, Visitor<Id> visitor) const {
    Status status;
    bool goes_on = true;
    for (int image = 1; status && goes_on && image < images.size(); ++image) {
      const auto if_new = [&](Id id) {
        for (int earlier = 0; earlier < image; ++earlier) {
          if (plain().touches(shifted(shape, images.offset(earlier)), id)) return true;
        }
        return goes_on = visitor(id);
      };
      status = inner_->query(shifted(shape, images.offset(image)), if_new, options);
    }
    return status;
  }

  static int first_image(const Sweep<D, T>& sweep, const ShapeImages<D, T>& images,
                         const Item<D, T>& item, bool skips_starting_overlaps) {
    const NoTraps no_traps;
    std::pair first(kInfinity<T>, 0);
    for (int image = 0; images.size() > 1 && image < images.size(); ++image) {
      const SweepTest<D, T> test(shifted(sweep, images.offset(image)));
      first = std::min(first, {counted_hit(test, item, skips_starting_overlaps), image});
    }
    return first.second;
  }

  Status find_pairs(const Index<D, T>* other, T radius, PairSink& sink,
                    const PairOptions<D, T>& options) const override {
    const bool is_join = other != nullptr;
    if (is_join && composition_of(*other) != Composition::kPeriodic) return kDifferentSpaces;
    const PeriodicIndex& partner = is_join ? static_cast<const PeriodicIndex&>(*other) : *this;
    if (partner.torus_.periods() != torus_.periods()) return kDifferentSpaces;

    if (const Status status = check_radius(radius); !status) return status;
    const Index<D, T>* others = is_join ? partner.inner_.get() : nullptr;
    ChainedSink chain(sink);
    if (!sink.only_counts() || !has_roles(is_join, options) || !plain().rounds().empty() ||
        !partner.plain().rounds().empty()) {
      const Status status = IndexAccess::find_pairs(*inner_, others, radius, chain, options);
      if (!status || !chain.open(1)) return status;
      return pair_across(partner, is_join, radius, options,
                         [&](Id a, Id b) { return chain.take_one(a, b); });
    }

    // A count lists the pairs across the faces too, unless they prove many for each item.
    std::uint64_t count = 0;
    std::uint64_t most = 8 * kFewAcross;
    Id last = kNoId;
    Status status = pair_across(partner, is_join, radius, options, [&](Id a, Id /*b*/) {
      most += std::exchange(last, a) != a ? kFewAcross : 0;
      return ++count <= most;
    });
    if (status && count <= most)
      status = IndexAccess::find_pairs(*inner_, others, radius, chain, options);
    if (!status || !chain.open(1)) return status;
    if (count > most) {
      count = count_in_bulk<D, T>(
          {kernels(), plain().contents(), partner.plain().contents(), is_join, radius, options},
          torus_.periods());
    }
    static_cast<void>(chain.take(0, {count, {}}));
    return {};
  }

  /// Whether one mask picks the first item of each pair, and the other mask the second.
  static bool has_roles(bool is_join, const PairOptions<D, T>& options) {
    return is_join || MaskFilter::of(options) == MaskFilter::of_others(options);
  }

  /// Hands `take` the pairs that are in range only across a face, until it returns false.
  Status pair_across(const PeriodicIndex& partner, bool is_join, T radius,
                     const PairOptions<D, T>& options, Callback<bool(Id, Id)> take) const {
    const ImageSearch<D, T> faces = partner.image_search(radius);
    const Images images = is_join ? Images::kAll : Images::kForward;
    const Mask either = options.mask | options.other_mask;
    const Options partners =
        is_join ? partner_options(options) : Options{.mask = either, .observer = options.observer};
    Status status;
    bool goes_on = true;
    const auto pair_with = [&](const Item<D, T>& a) {
      if (has_roles(is_join, options) && !MaskFilter::of(options).admits(a.mask)) return true;
      status = faces.visit_across(a, images, partners, [&](const Item<D, T>& b) {
        return !(is_join || masks_pair(a.mask, b.mask, options)) || (goes_on = take(a.id, b.id));
      });
      return status.ok() && goes_on && !must_stop(options.executor);
    };
    const Status walk =
        faces.visit_near_faces(*inner_, images, is_join ? options.mask : either, pair_with);
    return walk ? status : walk;
  }

  IndexPtr<D, T> inner_;
  Torus<D, T> torus_;
  InputWrapper<D, T> wrapper_;
  T overhang_ = 0;
};

}  // namespace

template <int D, class T>
Result<IndexPtr<D, T>> make_periodic_index(Structure structure, const Config<D, T>& config) {
  for (int axis = 0; axis < D; ++axis) {
    if (!(config.period[axis] >= 0)) return invalid("a period is negative or NaN");
    if (config.period[axis] > kMaxCoordinate<T> / 4) {
      return out_of_range("a period is more than a quarter of the largest coordinate");
    }
  }
  Config<D, T> plain = config;
  plain.period = {};
  Result<IndexPtr<D, T>> inner = make_engine(structure, plain);
  if (!inner.ok()) return inner;
  return as_index<D, T>(
      make_owned<PeriodicIndex<D, T>>(config.allocator, std::move(inner).value(), config));
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define NINECELL_STAMP(D, T) \
  template Result<IndexPtr<D, T>> make_periodic_index(Structure, const Config<D, T>&);
// NOLINTEND(bugprone-macro-parentheses)
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell::detail
