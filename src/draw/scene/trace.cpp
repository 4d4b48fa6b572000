#include "draw/scene/trace.h"

#include <utility>

namespace ninecell::draw {
namespace {

template <int D, class T>
class Recorder : public Observer<D, T> {
 public:
  Recorder(const Index<D, T>& index, Mask mask, const Projection& project)
      : index_(index), mask_(mask), project_(project) {
    index.for_each_cell([&](const Cell<D, T>& cell) {
      if (!cell.is_leaf) complete_ &= parents_.push_back(key_of(cell.bounds));
      return complete_;
    });
    std::ranges::sort(parents_);
  }

  void entered(const Box<D, T>& cells) override {
    const bool has_children = std::ranges::binary_search(parents_, key_of(cells));
    note(has_children ? Event::Kind::kOpened : Event::Kind::kSearched, project_(cells));
  }
  void pruned(const Box<D, T>& cells) override { note(Event::Kind::kPruned, project_(cells)); }
  void tested(std::span<const Id> candidates) override {
    complete_ &= trace_.candidates.append(candidates);
    if (!candidates.empty()) note(Event::Kind::kTested, kNowhere);
  }

  Result<Trace> run(const DrawnQuery<D, T>& query) {
    const Status status = std::visit([&](const auto& shape) { return ask(shape); }, query);
    if (!status.ok()) return status;
    if (!complete_) return Status(Code::kOutOfMemory, "out of memory");
    return std::move(trace_);
  }

 private:
  using Key = std::array<double, 6>;

  static Key key_of(const Box<D, T>& box) {
    return {box.min.x, box.min.y, box.min[D - 1], box.max.x, box.max.y, box.max[D - 1]};
  }

  void note(Event::Kind kind, const Box2d& cells) {
    complete_ &= trace_.events.push_back({kind, cells, trace_.candidates.size()});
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
  const Projection& project_;
  Buffer<Key> parents_;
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
Result<Trace> trace_query(const Index<D, T>& index, const DrawnQuery<D, T>& query, Mask mask,
                          const Projection& project) {
  return Recorder<D, T>(index, mask, project).run(query);
}

template Result<Trace> trace_query(const Index2f&, const DrawnQuery<2, float>&, Mask,
                                   const Projection&);
template Result<Trace> trace_query(const Index3f&, const DrawnQuery<3, float>&, Mask,
                                   const Projection&);
template Result<Trace> trace_query(const Index2d&, const DrawnQuery<2, double>&, Mask,
                                   const Projection&);
template Result<Trace> trace_query(const Index3d&, const DrawnQuery<3, double>&, Mask,
                                   const Projection&);

}  // namespace ninecell::draw
