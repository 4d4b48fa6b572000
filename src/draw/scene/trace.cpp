#include "draw/scene/trace.h"

#include <map>
#include <utility>

namespace ninecell::draw {
namespace {

constexpr Status kNoMemory(Code::kOutOfMemory, "out of memory");

template <int D, class T>
class Recorder : public Observer<D, T> {
 public:
  Recorder(const Index<D, T>& index, TraceOptions options)
      : index_(index), mask_(options.mask), with_item_bounds_(options.with_item_bounds) {}

  void entered(const Box<D, T>& cells) override { complete_ &= visits_.push_back({cells, false}); }
  void pruned(const Box<D, T>& cells) override { complete_ &= visits_.push_back({cells, true}); }
  void tested(std::span<const Id> candidates) override {
    for (const Id id : candidates) complete_ &= tests_.push_back({id, visits_.size(), {}});
  }

  Result<Trace> run(const Request<D, T>& query, const Projection& project) {
    const Status status = std::visit([&](const auto& shape) { return this->ask(shape); }, query);
    if (!status.ok()) return status;
    if (!complete_) return kNoMemory;
    list_events(project);
    find_homes();
    credit_candidates();
    if (with_item_bounds_ && !bound_pruned_items(project)) return kNoMemory;
    return std::move(trace_);
  }

 private:
  struct Visit {
    Box<D, T> cells;
    bool pruned = false;
  };

  struct Test {
    Id id = 0;
    std::size_t visits_before = 0;
    Box<D, T> home;
  };

  void list_events(const Projection& project) {
    enum class Listed : std::uint8_t { kNo, kAsLeaf, kAsParent };
    std::map<std::array<T, 6>, Listed> listed;
    const auto key_of = [](const Box<D, T>& box) {
      return std::array{box.min.x, box.min.y, box.min[D - 1], box.max.x, box.max.y, box.max[D - 1]};
    };
    for (const Visit& visit : visits_) listed[key_of(visit.cells)] = Listed::kNo;
    index_.for_each_cell([&](const Cell<D, T>& cell) {
      if (const auto visited = listed.find(key_of(cell.bounds)); visited != listed.end()) {
        visited->second =
            std::max(visited->second, cell.is_leaf ? Listed::kAsLeaf : Listed::kAsParent);
      }
      return true;
    });
    const bool is_hybrid = index_.stats().structure == Structure::kHybrid;
    for (const Visit& visit : visits_) {
      using enum Event::Kind;
      const Listed as = listed[key_of(visit.cells)];
      // A hybrid does not list the nodes above its cells.
      const bool is_above = is_hybrid && as == Listed::kNo && &visit + 1 != visits_.end() &&
                            holds(visit.cells, (&visit + 1)->cells);
      const auto kind = visit.pruned                          ? kPruned
                        : as == Listed::kAsParent || is_above ? kOpened
                                                              : kSearched;
      const std::size_t count = visit.pruned        ? 0
                                : as == Listed::kNo ? cells_in_row(visit.cells)
                                                    : 1;
      trace_.events.push_back({.kind = kind, .cells = project(visit.cells), .cell_count = count});
    }
  }

  /// A cell at the edge of a grid has no end, and counts as one.
  static std::size_t cells_in_row(const Box<D, T>& row) {
    const double cells = (double{row.max.x} - row.min.x) / (double{row.max.y} - row.min.y);
    return cells > 1 && cells < UINT32_MAX ? static_cast<std::size_t>(std::llround(cells)) : 1;
  }

  /// A tree prunes by these bounds, rather than by a node's share of space.
  bool bound_pruned_items(const Projection& project) {
    Buffer<Box<D, T>> homes;
    bool has_room = true;
    index_.for_each_cell([&](const Cell<D, T>& cell) {
      for (const Id id : cell.items) {
        has_room = has_room && (id < homes.size() || homes.resize(std::size_t{id} + 1));
        if (has_room) homes[id] = cell.bounds;
      }
      return has_room;
    });
    for (std::size_t visit = 0; has_room && visit < visits_.size(); ++visit) {
      if (!visits_[visit].pruned) continue;
      Box2d& bounds = trace_.events[visit].item_bounds;
      const auto enclose = [&](Id id) {
        const auto item = index_.find(id);
        if (item && holds(visits_[visit].cells, homes[id]))
          bounds = enclosing(bounds, project(*item).box);
        return true;
      };
      has_room = index_.query(visits_[visit].cells, enclose).ok();
    }
    return has_room;
  }

  /// Also drops repeats: a search that widens, or a ray that marches, may come to an item again.
  void find_homes() {
    constexpr Id kUntested = UINT32_MAX;
    std::vector<Id> test_of;
    Id kept = 0;
    for (const Test& test : tests_) {
      if (test.id >= test_of.size()) test_of.resize(std::size_t{test.id} + 1, kUntested);
      if (test_of[test.id] != kUntested) continue;
      test_of[test.id] = kept;
      tests_[kept++] = test;
    }
    tests_.set_size(kept);
    index_.for_each_cell([&](const Cell<D, T>& cell) {
      for (const Id id : cell.items) {
        if (id < test_of.size() && test_of[id] != kUntested) tests_[test_of[id]].home = cell.bounds;
      }
      return true;
    });
  }

  /// An index tests the items of several cells at once, in the order it entered them. This gives
  /// each candidate back to the visit that found it.
  void credit_candidates() {
    std::size_t visit = 0;
    for (const Test& test : tests_) {
      while (visit + 1 < test.visits_before && !yields(visit, test.home)) ++visit;
      if (visit < trace_.events.size()) ++trace_.events[visit].candidates;
      trace_.candidates.push_back(test.id);
    }
  }

  [[nodiscard]] bool yields(std::size_t visit, const Box<D, T>& home) const {
    const Box<D, T>& cells = visits_[visit].cells;
    if (trace_.events[visit].kind == Event::Kind::kOpened) return cells == home;
    return !visits_[visit].pruned && holds(cells, home);
  }

  static bool holds(const Box<D, T>& outer, const Box<D, T>& inner) {
    bool inside = true;
    for (int axis = 0; axis < D; ++axis) {
      inside &= outer.min[axis] <= inner.min[axis] && inner.max[axis] <= outer.max[axis];
    }
    return inside;
  }

  static Status ask(std::monostate /*none*/) { return {}; }

  Status ask(Region<D, T> region) {
    Buffer<Id> hits;
    const Status status =
        index_.query(region, hits, {.mask = mask_, .sorted = true, .observer = this});
    trace_.hits.assign(hits.begin(), hits.end());
    return status;
  }

  Status ask(const NearestQuery<D, T>& query) {
    Buffer<Neighbor<T>> neighbors;
    const Status status =
        index_.nearest(query.at, query.k, neighbors, {.mask = mask_, .observer = this});
    for (const Neighbor<T>& neighbor : neighbors) {
      trace_.hits.push_back(neighbor.id);
      trace_.farthest = neighbor.distance;
    }
    return status;
  }

  Status ask(const Ray<D, T>& ray) {
    Buffer<Hit<T>> hits;
    const Status status = index_.all_hits(ray, hits, {.mask = mask_, .observer = this});
    for (const Hit<T>& hit : hits) trace_.hits.push_back(hit.id);
    return status;
  }

  const Index<D, T>& index_;
  Mask mask_;
  bool with_item_bounds_;
  Buffer<Visit> visits_;
  Buffer<Test> tests_;
  Trace trace_;
  bool complete_ = true;  // An observer must not throw, so it notes a failed allocation here.
};

}  // namespace

std::vector<Box2d> Trace::cells(Event::Kind kind) const {
  std::vector<Box2d> found;
  for (const Event& event : events) {
    if (event.kind == kind) found.push_back(event.cells);
  }
  return found;
}

Box2d Trace::searched_bounds() const {
  Box2d around = kNowhere;
  for (const Box2d& searched : cells(Event::Kind::kSearched)) around = enclosing(around, searched);
  return around;
}

template <int D, class T>
Result<Trace> trace_query(const Index<D, T>& index, const Request<D, T>& query,
                          const Projection& project, TraceOptions options) {
  return Recorder<D, T>(index, options).run(query, project);
}

template Result<Trace> trace_query(const Index2f&, const Request<2, float>&, const Projection&,
                                   TraceOptions);
template Result<Trace> trace_query(const Index3f&, const Request<3, float>&, const Projection&,
                                   TraceOptions);
template Result<Trace> trace_query(const Index2d&, const Request<2, double>&, const Projection&,
                                   TraceOptions);
template Result<Trace> trace_query(const Index3d&, const Request<3, double>&, const Projection&,
                                   TraceOptions);

}  // namespace ninecell::draw
