#include "world/geographic/geographic_index.h"

#include <algorithm>
#include <cmath>
#include <type_traits>
#include <utility>

#include "base/owned.h"
#include "index/editor.h"
#include "index/index_access.h"
#include "index/make_engine.h"
#include "index/merge_nearest.h"
#include "query/workspace_state.h"
#include "world/composite/more_hits.h"
#include "world/geographic/globe.h"

#if !defined(NINECELL_WITHOUT_2D) && !defined(NINECELL_WITHOUT_3D)

namespace ninecell::detail {
namespace {

constexpr Status kNotGeographic{
    Code::kUnsupported,
    "a geographic index has no rays, sweeps or candidates, and no shape but box, sphere and ring"};
constexpr Status kNotObservable{Code::kUnsupported, "a geographic index cannot be observed"};

using detail::on_globe;

QueryOptions<3, double> on_globe(const QueryOptions<2, double>& options) {
  auto same = same_filters<QueryOptions<3, double>>(options);
  same.sorted = options.sorted;
  return same;
}

/// The shortest chord whose distance is at least `metres`.
double chord_from(double metres) {
  if (metres == 0) return 0;
  return std::nextafter(chord_within(std::nextafter(metres, 0)), kInfinity<double>);
}

class GeographicIndex final : public Composite<2, double>, public Owned {
  using GlobeRegion = ninecell::Region<3, double>;

 public:
  GeographicIndex(IndexPtr<3, double> globe, Structure structure, const Config<2, double>& config)
      : globe_(std::move(globe)),
        settings_{structure, config},
        places_(config.allocator),
        points_(config.allocator),
        changes_(config.allocator) {}

  // Updates.

  Status insert(Id id, const Box& box, Mask mask) override {
    if (const Status status = check_and_reserve({id, box}); !status) return status;
    return note(globe_->insert(id, to_globe(box.min), mask), id, box);
  }

  Status move(Id id, const Box& to) override {
    if (const Status status = check({id, to}); !status) return status;
    return note(globe_->move(id, to_globe(to.min)), id, to);
  }

  Status set_mask(Id id, Mask mask) override { return globe_->set_mask(id, mask); }
  Status remove(Id id) override { return globe_->remove(id); }
  void clear() override { globe_->clear(); }

  Status assign(const Shapes<2, double>& shapes, const BulkOptions& options) override {
    return update_all(shapes, options, [&] { return globe_->assign(points_, options); });
  }

  Status move(const Shapes<2, double>& to, const BulkOptions& options) override {
    return update_all(to, options, [&] { return globe_->move(points_, options); });
  }

  Status apply(std::span<const Change<2, double>> changes, Executor* executor) override {
    changes_.clear();
    if (!changes_.resize(changes.size())) return kOutOfMemory;
    for (std::size_t row = 0; row < changes.size(); ++row) {
      const auto& [action, item] = changes[row];
      changes_[row] = {action, {item.id, {}, item.mask}};
      if (action == Action::kRemove) continue;
      if (const Status status = check_and_reserve(item); !status) return with_row(status, row);
      changes_[row].item.box = box_at(to_globe(item.box.min));
    }
    if (const Status status = globe_->apply(changes_, executor); !status) return status;
    for (const auto& [action, item] : changes) {
      if (action != Action::kRemove) places_[item.id] = wrap_place(item.box.min);
    }
    return {};
  }

  Status set_usual_radius(double radius) override {
    const Status status = globe_->set_usual_radius(radius / (2 * kEarthRadius));
    if (status) settings_.config.radius = radius;
    return status;
  }

  Status reserve(std::size_t count) override {
    if (const Status status = globe_->reserve(count); !status) return status;
    return places_.reserve(count) && points_.reserve(count) ? Status() : kOutOfMemory;
  }

  // Contents.

  [[nodiscard]] const Index3d& globe() const { return *globe_; }
  [[nodiscard]] Composition composition() const override { return Composition::kGeographic; }
  [[nodiscard]] std::size_t size() const override { return globe_->size(); }

  [[nodiscard]] std::optional<Item> find(Id id) const override {
    const auto item = globe_->find(id);
    return item ? std::optional(Item{id, box_at(places_[id]), item->mask}) : std::nullopt;
  }

  void for_each(Visitor<Item> visitor) const override {
    globe_->for_each([&](const ninecell::Item<3, double>& item) {
      return visitor({item.id, box_at(places_[item.id]), item.mask});
    });
  }

  [[nodiscard]] Stats<2, double> stats() const override {
    const Stats<3, double> inner = globe_->stats();
    Box bounds = empty() ? Box() : nowhere<2, double>();
    for_each([&](const Item& item) {
      enclose(bounds, item.box);
      return true;
    });
    return {.structure = inner.structure,
            .instruction_set = inner.instruction_set,
            .items = inner.items,
            .occupied_cells = inner.occupied_cells,
            .fullest_cell = inner.fullest_cell,
            .bytes = inner.bytes + places_.capacity() * sizeof(Point),
            .scratch_bytes = inner.scratch_bytes + points_.capacity() * sizeof(Point3d) +
                             changes_.capacity() * sizeof(Change<3, double>),
            .depth = inner.depth,
            .cell_size = inner.cell_size * 2 * kEarthRadius,
            .bounds = bounds};
  }

  Status validate() const override {
    bool agree = true;
    globe_->for_each([&](const ninecell::Item<3, double>& item) {
      return agree = item.id < places_.size() && box_at(to_globe(places_[item.id])) == item.box;
    });
    return agree ? globe_->validate() : invalid("a place differs from its point on the globe");
  }

  /// The cells are cubes, so each is shown as the box around its own items.
  void for_each_cell(Visitor<Cell<2, double>> visitor) const override {
    globe_->for_each_cell([&](const Cell<3, double>& cell) {
      Box bounds = nowhere<2, double>();
      for (const Id id : cell.items) enclose(bounds, box_at(places_[id]));
      return cell.items.empty() || visitor({bounds, cell.depth, cell.is_leaf, cell.items});
    });
  }

  // Queries.

  [[nodiscard]] double distance(const Box& a, const Box& b) const override {
    return metres_of(globe_->distance(box_at(to_globe(a.min)), box_at(to_globe(b.min))));
  }

  Status query(Region region, Buffer<Id>& hits, const QueryOptions& options) const override {
    hits.clear();
    return route(
        region, options,
        [&](GlobeRegion ball) { return globe_->query(ball, hits, on_globe(options)); },
        [&](MoreHits window) { return append_hits(kernels(), {}, hits, options.sorted, window); });
  }

  Status query(Region region, Visitor<Id> visitor, const QueryOptions& options) const override {
    return route(
        region, options,
        [&](GlobeRegion ball) { return globe_->query(ball, visitor, on_globe(options)); },
        [&](MoreHits window) { return window(visitor); });
  }

  Result<std::uint64_t> count(Region region, const QueryOptions& options) const override {
    Result<std::uint64_t> count = std::uint64_t{0};
    const auto keep = [&](const Result<std::uint64_t>& result) {
      return (count = result).status();
    };
    const Status status = route(
        region, options,
        [&](GlobeRegion ball) { return keep(globe_->count(ball, on_globe(options))); },
        [&](MoreHits window) { return keep(count_hits(count, window)); });
    return status ? count : status;
  }

  Status for_each_near(const Item& from, double radius, const QueryOptions& options,
                       Visitor<Id> visitor) const override {
    if (!is_bare_point(from))
      return {Code::kUnsupported, "a geographic index measures from points"};
    return query(Sphere2d{from.box.min, radius}, visitor, options);
  }

  Status nearest(const Point& at, std::size_t k, Buffer<Neighbor<double>>& found,
                 const NearestOptions& options) const override {
    found.clear();
    if (options.observer != nullptr) return kNotObservable;
    if (const Status status = check_place(at); !status) return status;
    auto wanted = same_filters<ninecell::NearestOptions<3, double>>(options);
    wanted.max_distance = chord_within(options.max_distance);
    // One more than is wanted shows whether the last place is a tie.
    const Point3d from = to_globe(at);
    const Status status = globe_->nearest(from, std::max(k, k + 1), found, wanted);
    if (!status) return status;
    const bool ids_decide = k > 0 && found.size() > k && is_tie_of_chords(from, found, options);
    for (Neighbor<double>& neighbor : found) neighbor.distance = metres_of(neighbor.distance);

    if (ids_decide) {
      NearestOptions bounded = options;
      bounded.max_distance = found[k].distance;
      found.clear();
      return merge_nearest<2, double>(*this, box_at(at), k, found, bounded);
    }
    found.set_size(std::min(found.size(), k));
    if (!std::ranges::is_sorted(found, kNearer)) std::ranges::sort(found, kNearer);
    return {};
  }

  Status find_neighbors(double radius, Rows<Id>& lists, const PairOptions& options) const override {
    if (options.observer == nullptr) {
      return IndexAccess::find_neighbors(*globe_, chord_within(radius), lists, on_globe(options));
    }
    ResultAccess::elements(lists).clear();
    return kNotObservable;
  }

  Status candidates(const Point& /*at*/, std::uint32_t /*rings*/, Buffer<Id>& found,
                    const QueryOptions& /*options*/) const override {
    found.clear();
    return kNotGeographic;
  }

  Status cast(const Sweep& /*sweep*/, Callback<double(const Hit<double>&)> /*visitor*/,
              const QueryOptions& /*options*/) const override {
    return kNotGeographic;
  }

  Result<Point> normal(const Sweep& /*sweep*/, Id /*id*/) const override { return kNotGeographic; }

 private:
  [[nodiscard]] Settings<2, double> settings() const override { return settings_; }
  [[nodiscard]] Journal& journal() override { return IndexAccess::journal(*globe_); }
  [[nodiscard]] const Kernels<2, double>& kernels() const override {
    const InstructionSet set = IndexAccess::kernels(*globe_).instruction_set;
    return *std::get<const Kernels<2, double>*>(*find_kernels(set));
  }

  void copy(const Index2d& from, Copier& copier) override {
    const auto& other = static_cast<const GeographicIndex&>(from);
    IndexAccess::copy(*globe_, *other.globe_, copier);
    copier.copy(places_, other.places_);
    copier.copy(settings_.config.radius, other.settings_.config.radius);
  }

  /// Whether the last two of some chords round to one distance, and so do unlike chords. The globe
  /// has then put chords before ids, where the ids should decide.
  [[nodiscard]] bool is_tie_of_chords(const Point3d& from, std::span<const Neighbor<double>> chords,
                                      const NearestOptions& options) const {
    const double last = chords.back().distance;
    const double metres = metres_of(last);
    if (metres_of(chords[chords.size() - 2].distance) != metres) return false;
    const auto equal = std::ranges::find(chords, last, &Neighbor<double>::distance);
    if (equal != chords.begin() && metres_of(equal[-1].distance) == metres) return true;
    const Ring3d beyond{from, std::nextafter(last, 2), chord_within(metres)};
    return beyond.inner <= beyond.outer &&
           globe_->any(beyond, same_filters<ninecell::QueryOptions<3, double>>(options)).value();
  }

  static constexpr Status kNotAPoint{Code::kUnsupported,
                                     "a geographic index holds points, not boxes or circles"};

  static Status check(const Item& item) {
    if (const Status status = check_shape(item); !status) return status;
    return is_bare_point(item) ? check_place(item.box.min) : kNotAPoint;
  }

  static Status with_row(Status status, std::size_t row) {
    return status.code() == Code::kOutOfMemory ? status : status.at_row(row);
  }

  // An id beyond the limit is for the globe to refuse.
  Status check_and_reserve(const Item& item) {
    if (const Status status = check(item); !status) return status;
    const Id id = item.id;
    const bool fits = id < places_.size() || id >= settings_.config.id_limit ||
                      places_.resize(std::size_t{id} + 1);
    return fits ? Status() : kOutOfMemory;
  }

  Status note(Status update, Id id, const Box& box) {
    if (update) places_[id] = wrap_place(box.min);
    return update;
  }

  Status update_all(const Shapes<2, double>& shapes, const BulkOptions& options,
                    Callback<Status()> update) {
    if (shapes.size() > settings_.config.id_limit)
      return out_of_range("there are more items than the id limit");
    if (const Status status = check_lengths(shapes, options); !status) return status;
    points_.clear();
    if (!points_.resize(shapes.size())) return kOutOfMemory;
    for (std::size_t row = 0; row < shapes.size(); ++row) {
      if (const Status status = check_and_reserve(move_at(shapes, options, row).item); !status)
        return with_row(status, row);
      points_[row] = to_globe(shapes.min()[row]);
    }
    if (const Status status = update(); !status) return status;
    for (std::size_t row = 0; row < shapes.size(); ++row) {
      places_[id_at(options, row)] = wrap_place(shapes.min()[row]);
    }
    return {};
  }

  // Checks a region, then hands on the ball or shell that a disc or ring is, or a way to visit a
  // box's hits.
  Status route(Region region, const QueryOptions& options, Callback<Status(GlobeRegion)> on_ball,
               Callback<Status(MoreHits)> on_window) const {
    if (options.observer != nullptr) return kNotObservable;
    return visit_shape(region, [&]<class Shape>(const Shape& shape) -> Status {
      if constexpr (std::is_same_v<Shape, Sphere2d>) {
        if (const Status status = check_place(shape.center); !status) return status;
        return on_ball(Sphere3d{to_globe(shape.center), chord_within(shape.radius)});
      } else if constexpr (std::is_same_v<Shape, Ring2d>) {
        if (const Status status = check_query(shape); !status) return status;
        if (const Status status = check_place(shape.center); !status) return status;
        const Ring3d shell{to_globe(shape.center), chord_from(shape.inner),
                           chord_within(shape.outer)};
        if (shell.inner <= shell.outer) return on_ball(shell);
        return on_window([](Visitor<Id>) { return Status(); });
      } else if constexpr (std::is_same_v<Shape, Box2d>) {
        if (const Status status = GlobeWindow::check(shape); !status) return status;
        const GlobeWindow window(shape);
        return on_window([&](Visitor<Id> visitor) {
          const auto if_inside = [&](Id id) {
            return !window.contains(places_[id]) || !is_wanted_id(options, id) || visitor(id);
          };
          return globe_->query(window.bounds(), if_inside, on_globe(by_masks_alone(options)));
        });
      } else {
        return kNotGeographic;
      }
    });
  }

  Status find_pairs(const Index2d* other, double radius, PairSink& sink,
                    const PairOptions& options) const override {
    if (options.observer != nullptr) return kNotObservable;
    const Index3d* other_globe = other == nullptr ? nullptr : globe_of(*other);
    if (other != nullptr && other_globe == nullptr) return kDifferentSpaces;
    return IndexAccess::find_pairs(*globe_, other_globe, chord_within(radius), sink,
                                   on_globe(options));
  }

  IndexPtr<3, double> globe_;
  Settings<2, double> settings_;
  Buffer<Point> places_;  // by id; unwritten for ids that were never used
  Buffer<Point3d> points_;
  Buffer<Change<3, double>> changes_;
};

}  // namespace

const Index3d* globe_of(const Index2d& index) {
  if (composition_of(index) != Composition::kGeographic) return nullptr;
  return &static_cast<const GeographicIndex&>(index).globe();
}

PairOptions<3, double> on_globe(const PairOptions<2, double>& options) {
  auto same = same_filters<PairOptions<3, double>>(options);
  same.other_mask = options.other_mask;
  same.other_all = options.other_all;
  same.other_none = options.other_none;
  same.sorted = options.sorted;
  same.rows_by_id = options.rows_by_id;
  same.executor = options.executor;
  return same;
}

Result<IndexPtr<2, double>> make_geographic_index(Structure structure,
                                                  const Config<2, double>& config) {
  if (config.observer != nullptr) return kNotObservable;
  constexpr double kDiameter = 2 * kEarthRadius;
  Config<3, double> scaled{.radius = config.radius / kDiameter,
                           .tree = config.tree,
                           .crowd_threshold = config.crowd_threshold,
                           .id_limit = config.id_limit,
                           .instruction_set = config.instruction_set,
                           .allocator = config.allocator};
  if (config.cell_size) scaled.cell_size = *config.cell_size / kDiameter;
  scaled.tree.min_node_size /= kDiameter;
  scaled.tree.max_node_size /= kDiameter;

  Result<IndexPtr<3, double>> globe = make_engine(structure, scaled);
  if (!globe.ok()) return globe.status();
  return as_index<2, double>(
      make_owned<GeographicIndex>(config.allocator, std::move(globe).value(), structure, config));
}

}  // namespace ninecell::detail

#endif
