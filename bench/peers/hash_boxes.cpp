#include <algorithm>

#include "peers/box_peer.h"
#include "peers/hash_cells.h"
#include "peers/peers.h"

namespace ninecell::bench {
namespace {

/// A box is listed in every cell that it touches. An overlap is reported only from the cell that
/// holds its lowest corner, and so only once.
template <int D>
class BoxHash {
 public:
  static constexpr float kRayPiece = 8;  // Measured best of 4, 8 and 16.

  // Measured best of 3, 5, 8 and 12.
  explicit BoxHash(const Setup& setup) : cell_width_(setup.peer_setting.value_or(8)) {}

  void place(std::span<const BoxF<D>> boxes) {
    if (cells_.map().empty()) cells_ = HashCells<D, Entry>(cell_width_ * mean_side(boxes));
    cells_.clear();
    for (Id id = 0; id < boxes.size(); ++id) {
      cells_.for_each_key(boxes[id],
                          [&](Key key) { cells_.map()[key].push_back({boxes[id], id}); });
    }
  }

  void find_pairs(IdPairs& pairs) {
    for (const auto& [key, entries] : cells_.map()) {
      for (auto a = entries.begin(); a != entries.end(); ++a) {
        for (auto b = entries.begin(); b != a; ++b) {
          if (meet_in(key, a->box, b->box)) pairs.emplace_back(a->id, b->id);
        }
      }
    }
  }

  template <class Visit>
  void touching(const BoxF<D>& box, Visit visit) const {
    cells_.for_each_cell(box, [&](Key key, const auto& entries) {
      for (const Entry& entry : entries) {
        if (meet_in(key, entry.box, box)) visit(entry.id, entry.box);
      }
    });
  }

  template <class Visit>
  void along(const RayF<D>& ray, float from, float to, Visit visit) const {
    const BoxF<D> bounds = segment_bounds(ray, from, to);
    cells_.for_each_cell(bounds, [&](Key /*key*/, const auto& entries) {
      for (const Entry& entry : entries) {
        if (overlap(entry.box, bounds)) visit(entry.id, entry.box);
      }
    });
  }

 private:
  struct Entry {
    BoxF<D> box;
    Id id;
  };
  using Key = typename HashCells<D, Entry>::Key;

  static float mean_side(std::span<const BoxF<D>> boxes) {
    double sum = 0;
    for (const BoxF<D>& box : boxes) sum += box.max.x - box.min.x;
    return static_cast<float>(sum / static_cast<double>(boxes.size()));
  }

  [[nodiscard]] bool meet_in(Key key, const BoxF<D>& a, const BoxF<D>& b) const {
    if (!overlap(a, b)) return false;
    PointF<D> corner;
    for (int axis = 0; axis < D; ++axis) corner[axis] = std::max(a.min[axis], b.min[axis]);
    return cells_.key_of(corner) == key;
  }

  float cell_width_;  ///< In mean box sides.
  HashCells<D, Entry> cells_;
};

}  // namespace

template <int D>
std::unique_ptr<BoxIndex<D>> make_hash_boxes(const Setup& setup) {
  return std::make_unique<BoxPeer<D, BoxHash<D>>>(setup);
}

template std::unique_ptr<BoxIndex<2>> make_hash_boxes(const Setup&);
template std::unique_ptr<BoxIndex<3>> make_hash_boxes(const Setup&);

}  // namespace ninecell::bench
