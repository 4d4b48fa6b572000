#include "peers/hash_interest.h"

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

#include "peers/hash_cells.h"
#include "peers/point_peer.h"

namespace ninecell::bench {
namespace {

class SetDifferences final : public HashInterest {
 public:
  SetDifferences(std::span<const ninecell::View<float>> views, float cell_size)
      : cells_(cell_size) {
    for (const ninecell::View<float>& view : views) {
      observers_.push_back({Reach(view.radius), Reach(std::max(view.radius, view.leave_radius))});
    }
  }

  void update(std::span<const PointF<2>> points) override {
    cells_.clear();
    for (Id id = 0; id < points.size(); ++id) {
      cells_.map()[cells_.key_of(points[id])].push_back({points[id], id});
    }
    in_order_.clear();
    for (const auto& [key, entries] : cells_.map()) in_order_.emplace_back(key, entries);
    std::ranges::sort(in_order_, {}, [](const auto& cell) { return cell.first; });

    leaves_.clear();
    enters_.clear();
    for (const auto& [key, entries] : in_order_) {
      for (const Entry& entry : entries) look_around(entry);
    }
  }

  [[nodiscard]] std::span<const InterestEvent> leaves() const override { return leaves_; }
  [[nodiscard]] std::span<const InterestEvent> enters() const override { return enters_; }

 private:
  struct Entry {
    PointF<2> point;
    Id id;
  };

  struct Observer {
    Reach enter;
    Reach leave;
    std::vector<Id> seen{};
  };

  void look_around(const Entry& self) {
    Observer& observer = observers_[self.id];
    // Each is an id times two, plus one if it is near enough to enter.
    near_.clear();
    cells_.for_each_cell(observer.leave.around(self.point), [&](auto /*key*/, const auto& entries) {
      for (const Entry& entry : entries) {
        const float squared = squared_distance(entry.point, self.point);
        if (squared > observer.leave.squared || entry.id == self.id) continue;
        near_.push_back(2 * entry.id + (squared <= observer.enter.squared ? 1 : 0));
      }
    });
    std::ranges::sort(near_);

    now_.clear();
    auto before = observer.seen.begin();
    const auto end = observer.seen.end();
    for (const std::uint32_t code : near_) {
      const Id id = code / 2;
      while (before != end && *before < id) leaves_.push_back({self.id, *before++});
      if (before != end && *before == id) {
        now_.push_back(*before++);
      } else if (code % 2 == 1) {
        now_.push_back(id);
        enters_.push_back({self.id, id});
      }
    }
    while (before != end) leaves_.push_back({self.id, *before++});
    observer.seen = now_;
  }

  HashCells<2, Entry> cells_;
  std::vector<std::pair<std::uint64_t, std::span<const Entry>>> in_order_;
  std::vector<Observer> observers_;
  std::vector<std::uint32_t> near_;
  std::vector<Id> now_;
  std::vector<InterestEvent> leaves_;
  std::vector<InterestEvent> enters_;
};

}  // namespace

std::unique_ptr<HashInterest> make_hash_interest(std::span<const ninecell::View<float>> views,
                                                 float cell_size) {
  return std::make_unique<SetDifferences>(views, cell_size);
}

}  // namespace ninecell::bench
