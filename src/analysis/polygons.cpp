// Points in polygons: the index finds those in each polygon's box, and the polygon tests them.

#include <algorithm>
#include <array>

#include "analysis/items.h"
#include "analysis/prepared_polygon.h"
#include "base/stamp.h"
#include "ninecell/analysis.h"
#include "query/batch.h"
#include "query/row_writer.h"

namespace ninecell {
namespace detail {
namespace {

template <class T>
Status check_outlines(const Polygon<T>& polygon) {
  constexpr Status kTooFew = invalid("an outline has fewer than three vertices");
  if (polygon.vertices.size() > UINT32_MAX) return out_of_range("a polygon has 2^32 vertices");
  std::size_t begin = 0;
  for (const std::uint32_t end : polygon.ends) {
    if (end < begin + 3) return kTooFew;
    begin = end;
  }
  if (polygon.ends.empty() && polygon.vertices.size() < 3) return kTooFew;
  if (!polygon.ends.empty() && begin != polygon.vertices.size()) {
    return invalid("the last outline does not end with the vertices");
  }
  for (const Point<2, T>& vertex : polygon.vertices) {
    if (const Status status = check_point(vertex); !status) return status;
  }
  return {};
}

template <class T>
Box<2, T> box_around(const Polygon<T>& polygon) {
  Box<2, T> bounds = nowhere<2, T>();
  for (const Point<2, T>& vertex : polygon.vertices) enclose(bounds, box_at(vertex));
  return bounds;
}

template <class T>
class PolygonSearch {
 public:
  PolygonSearch(const Index<2, T>& index, const QueryOptions<2, T>& options)
      : index_(index), options_(options) {}

  /// Copies the points to a table by id, if the polygons will look up enough of them to repay it.
  void tabulate(std::span<const Polygon<T>> polygons, Pages& pages) {
    std::uint64_t lookups = 0;
    for (const Polygon<T>& polygon : polygons) {
      const Result<std::uint64_t> count = index_.count(window_of(box_around(polygon)), options_);
      if (count.ok()) lookups += count.value();
      if (!repays_table(index_, lookups)) continue;
      table_ = tabulate_points<Point<2, T>>(index_, pages, std::identity());
      return;
    }
  }

  Status find(const Polygon<T>& polygon, Buffer<Id>& ids, Pages& scratch) const {
    const Box<2, T> bounds = box_around(polygon);
    const Status status = index_.query(window_of(bounds), ids, options_);
    if (!status || ids.empty()) return status;
    scratch.rewind();
    PreparedPolygon<T> prepared;
    if (!prepared.prepare(polygon, bounds, ids.size(), scratch)) return kOutOfMemory;

    std::size_t kept = 0;
    std::array<Point<2, T>, 256> points;
    for (std::size_t first = 0; first < ids.size(); first += points.size()) {
      if (first > 0 && must_stop(options_.executor)) return kStopped;
      const std::span<Id> some(ids.data() + first, std::min(points.size(), ids.size() - first));
      if (!look_up(some, points.data())) {
        return {Code::kUnsupported, "only points can be tested against many polygons, not boxes"};
      }
      for (std::size_t i = 0; i < some.size(); ++i) {
        // The antimeridian is stored as -180, and belongs to the polygons on both its sides.
        const bool is_on_seam = is_geographic_ && points[i].x == -180;
        ids[kept] = some[i];
        kept += prepared.holds(points[i]) || (is_on_seam && prepared.holds({180, points[i].y}));
      }
    }
    ids.set_size(kept);
    return {};
  }

 private:
  [[nodiscard]] Box<2, T> window_of(Box<2, T> bounds) const {
    if (!is_geographic_) return bounds;
    for (T* latitude : {&bounds.min.y, &bounds.max.y})
      *latitude = std::clamp<T>(*latitude, -90, 90);
    return bounds;
  }

  /// In a loop of its own, so that the reads overlap. False if an item is no point.
  bool look_up(std::span<const Id> ids, Point<2, T>* points) const {
    if (table_ != nullptr) {
      std::ranges::transform(ids, points, [&](Id id) { return table_[id]; });
      return true;
    }
    return std::ranges::all_of(ids, [&](Id id) {
      const Item<2, T> item = *index_.find(id);
      *points++ = item.box.min;
      return is_bare_point(item);
    });
  }

  const Index<2, T>& index_;
  const QueryOptions<2, T>& options_;
  bool is_geographic_ = composition_of(layer_of(index_)) == Composition::kGeographic;
  const Point<2, T>* table_ = nullptr;
};

}  // namespace
}  // namespace detail

template <class T>
Status points_in_polygons(const Index<2, T>& index,
                          std::type_identity_t<std::span<const Polygon<T>>> polygons,
                          Rows<Id>& hits, const QueryOptions<2, T>& options) {
  using namespace detail;
  RowWriter<Id> writer(hits);
  if (composition_of(layer_of(index)) == Composition::kPeriodic) {
    return {Code::kUnsupported, "a periodic index has no points in polygons"};
  }
  if (polygons.size() >= UINT32_MAX) return out_of_range("there are more than 2^32 - 2 polygons");
  for (std::size_t row = 0; row < polygons.size(); ++row) {
    if (const Status status = check_outlines(polygons[row]); !status) return status.at_row(row);
  }
  const std::size_t tasks =
      options.observer != nullptr ? 1 : task_count(options.executor, polygons.size(), 1);
  // Each task has a second set of pages, in which it prepares one polygon after another.
  if (!writer.open(polygons.size(), 2 * tasks)) return writer.fail(kOutOfMemory);
  PolygonSearch<T> search(index, options);
  search.tabulate(polygons, writer.pages(0));
  const Status status =
      ask_each(options.executor, tasks, polygons.size(), [&](std::size_t task, std::size_t row) {
        return writer.write_answer(task, row, [&](std::size_t /*row*/, Buffer<Id>& ids) {
          return search.find(polygons[row], ids, writer.pages(tasks + task));
        });
      });
  return status ? status : writer.fail(status);
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define NINECELL_STAMP(T)                                                                        \
  template Status points_in_polygons(const Index<2, T>&, std::span<const Polygon<T>>, Rows<Id>&, \
                                     const QueryOptions<2, T>&);
// NOLINTEND(bugprone-macro-parentheses)
NINECELL_IF_2F(NINECELL_STAMP(float))
NINECELL_IF_2D(NINECELL_STAMP(double))
#undef NINECELL_STAMP

}  // namespace ninecell
