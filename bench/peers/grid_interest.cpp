#include "peers/grid_interest.h"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "peers/bounded_cells.h"
#include "peers/point_peer.h"

namespace ninecell::bench {
namespace {

// One scan around each mover compares its old and new distance to every neighbour. A set is
// touched only where one of the two has crossed an edge of the other's view.
class EdgeCrossings final : public GridInterest {
 public:
  EdgeCrossings(std::span<const ninecell::View<float>> views, std::span<const PointF<2>> points,
                float cell_size)
      : layout_(bounds_around(points), cell_size, cell_size),
        cells_(layout_.size()),
        places_(points.begin(), points.end()),
        before_(places_),
        has_moved_(points.size()),
        seen_(points.size()) {
    for (Id id = 0; id < points.size(); ++id) {
      const Reach leave(std::max(views[id].radius, views[id].leave_radius));
      edges_.push_back({Reach(views[id].radius).squared, leave.squared});
      reach_ = std::max(reach_, leave.outer);
      cells_[layout_.cell_of(points[id])].push_back({points[id], edges_[id], id});
    }
    for (Id id = 0; id < points.size(); ++id) {
      for_each_near(points[id], reach_, [&](const Entry& other) {
        if (other.id != id && squared_distance(other.place, points[id]) <= edges_[id].enter)
          seen_[id].push_back(other.id);
      });
    }
  }

  void update(std::span<const Id> movers, std::span<const PointF<2>> points) override {
    leaves_.clear();
    enters_.clear();
    float longest = 0;
    for (const Id id : movers) {
      longest = std::max(longest, squared_distance(places_[id], points[id]));
      move(id, points[id]);
    }
    // Both of a pair may have moved.
    const float reach = (reach_ + 2 * std::sqrt(longest)) * kCellSlack;
    for (const Id id : movers) look_around(id, reach);
    for (const Id id : movers) {
      before_[id] = places_[id];
      has_moved_[id] = 0;
    }
  }

  [[nodiscard]] std::span<const InterestEvent> leaves() const override { return leaves_; }
  [[nodiscard]] std::span<const InterestEvent> enters() const override { return enters_; }

 private:
  struct Edges {
    float enter;
    float leave;

    [[nodiscard]] bool are_crossed(float before, float now) const {
      return ((before > enter) & (now <= enter)) | ((before <= leave) & (now > leave));
    }
  };

  struct Entry {
    PointF<2> place;
    Edges edges;
    Id id;
  };

  static BoxF<3> bounds_around(std::span<const PointF<2>> points) {
    const auto [left, right] = std::ranges::minmax(points, {}, &PointF<2>::x);
    const auto [low, high] = std::ranges::minmax(points, {}, &PointF<2>::y);
    return {{left.x, low.y, 0}, {right.x, high.y, 0}};
  }

  template <class Visit>
  void for_each_near(const PointF<2>& place, float reach, Visit visit) const {
    layout_.for_each_row(grown(BoxF<2>(place, place), reach), [&](int first, int last) {
      for (int cell = first; cell <= last; ++cell) {
        for (const Entry& entry : cells_[cell]) visit(entry);
      }
    });
  }

  void move(Id id, const PointF<2>& to) {
    std::vector<Entry>& source = cells_[layout_.cell_of(places_[id])];
    std::vector<Entry>& target = cells_[layout_.cell_of(to)];
    Entry& entry = *std::ranges::find(source, id, &Entry::id);
    entry.place = places_[id] = to;
    has_moved_[id] = 1;
    if (&source == &target) return;
    target.push_back(entry);
    entry = source.back();
    source.pop_back();
  }

  void look_around(Id id, float reach) {
    const PointF<2> from = before_[id];
    const PointF<2> to = places_[id];
    const Edges own = edges_[id];
    for_each_near(to, reach, [&](const Entry& other) {
      const bool both_moved = has_moved_[other.id] != 0;
      const float before = squared_distance(both_moved ? before_[other.id] : other.place, from);
      const float now = squared_distance(other.place, to);
      if (own.are_crossed(before, now)) cross(id, other.id, now <= own.enter);
      if (other.edges.are_crossed(before, now) && !both_moved)
        cross(other.id, id, now <= other.edges.enter);
    });
  }

  void cross(Id observer, Id item, bool inwards) {
    std::vector<Id>& seen = seen_[observer];
    const auto place = std::ranges::find(seen, item);
    if (inwards && place == seen.end()) {
      seen.push_back(item);
      enters_.push_back({observer, item});
    } else if (!inwards && place != seen.end()) {
      *place = seen.back();
      seen.pop_back();
      leaves_.push_back({observer, item});
    }
  }

  BoundedCells<2> layout_;
  std::vector<std::vector<Entry>> cells_;
  std::vector<PointF<2>> places_;
  std::vector<PointF<2>> before_;
  std::vector<std::uint8_t> has_moved_;
  std::vector<Edges> edges_;
  std::vector<std::vector<Id>> seen_;
  float reach_ = 0;
  std::vector<InterestEvent> leaves_;
  std::vector<InterestEvent> enters_;
};

}  // namespace

std::unique_ptr<GridInterest> make_grid_interest(std::span<const ninecell::View<float>> views,
                                                 std::span<const PointF<2>> points,
                                                 float cell_size) {
  return std::make_unique<EdgeCrossings>(views, points, cell_size);
}

}  // namespace ninecell::bench
