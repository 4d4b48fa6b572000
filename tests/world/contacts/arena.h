#pragma once

#include <cmath>
#include <iterator>
#include <numbers>
#include <set>

#include "world/model.h"

namespace ninecell::test {

enum class Bodies : std::uint8_t { kPoints, kBoxes, kMixed };

template <int D, class T>
struct ArenaSetup {
  Config<D, T> config{};
  Bodies bodies = Bodies::kMixed;
  T radius = 0;
  T side = D == 2 ? 32 : 14;  ///< Items stay in a cube that starts at `corner`.
  T corner = 0;
  T grain =
      T{1} / 16;  ///< Every length is a multiple, so that many pairs are exactly at the limit.
  bool has_layers = false;
};

/// An index under random updates, and the contacts that a loop over all pairs finds in it.
template <int D, class T>
class Arena {
 public:
  static constexpr Id kIds = 150;

  Arena(Structure structure, const ArenaSetup<D, T>& setup, unsigned seed)
      : setup_(setup), dice_(seed) {
    if (setup.has_layers) {
      auto layers = make_layers(Structure::kTree, structure, setup.config).value();
      layers_ = layers.get();
      index_ = std::move(layers);
    } else {
      index_ = make_index(structure, setup.config).value();
    }
    for (Id number = 0; number < kIds; ++number) insert(id_of(number));
  }

  [[nodiscard]] Index<D, T>& index() { return *index_; }

  /// Mostly a few small steps, in runs long enough for the tracker to settle.
  void tick() {
    const Id roll = dice_.below(40);
    if (roll == 0) return assign();
    if (roll == 1) return commit();
    for (Id left = roll == 2 ? kIds : dice_.below(14); left > 0; --left) {
      change(id_of(dice_.below(dice_.below(4) == 0 ? kIds : kIds / 5)));
    }
  }

  /// Changes whether some bits meet, here and in `contacts`.
  void change_meeting(Contacts<D, T>& contacts) {
    const Mask a = dice_.mask();
    const Mask b = dice_.mask();
    const bool meet = dice_.below(2) == 0;
    contacts.set_meeting(a, b, meet);
    for_each_bits(a, b, [&](int i, int j) { avoids_[i][j] = avoids_[j][i] = !meet; });
  }

  /// Works out what the next update must report.
  void expect_update() {
    const IdPairs before = std::exchange(pairs_, {});
    for (auto a = items_.begin(); a != items_.end(); ++a) {
      for (auto b = std::next(a); b != items_.end(); ++b) {
        if (are_in_contact(a->second, b->second)) pairs_.emplace_back(a->first, b->first);
      }
    }
    ends_ = missing_from(pairs_, before);
    begins_ = missing_from(before, pairs_);
    inserted_.clear();
    events_ += ends_.size() + begins_.size();
  }

  void check(const Contacts<D, T>& contacts) const {
    IdPairs kept;
    contacts.for_each([&](const Pair& pair) { return kept.emplace_back(pair.a, pair.b), true; });
    ASSERT_EQ(as_id_pairs(contacts.ends()), ends_);
    ASSERT_EQ(as_id_pairs(contacts.begins()), begins_);
    ASSERT_EQ(kept, pairs_);
    ASSERT_EQ(contacts.size(), pairs_.size());
  }

  [[nodiscard]] std::size_t events() const { return events_; }

 private:
  // A few ids lie far from the rest.
  static Id id_of(Id number) { return number % 16 == 5 ? 40 * number + kIds : number; }

  template <class Visit>
  static void for_each_bits(Mask a, Mask b, const Visit& visit) {
    for (int i = 0; i < 3; ++i) {
      for (int j = 0; j < 3; ++j) {
        if ((a >> i & b >> j & 1) != 0) visit(i, j);
      }
    }
  }

  T grains(int least, int most) {
    return setup_.grain * static_cast<T>(least + static_cast<int>(dice_.below(most - least + 1)));
  }

  Item<D, T> draw(Id id) {
    Item<D, T> item{id, {}, dice_.mask()};
    const Id kind =
        setup_.bodies == Bodies::kMixed ? dice_.below(3) : static_cast<Id>(setup_.bodies);
    const int largest = dice_.below(30) == 0 ? 200 : 40;
    if (kind == 2) item.radius = grains(1, largest / 2);
    for (int axis = 0; axis < D; ++axis) {
      item.box.min[axis] =
          setup_.corner + grains(0, static_cast<int>(setup_.side / setup_.grain) - 1);
      item.box.max[axis] = item.box.min[axis] + (kind == 1 ? grains(0, largest) : 0);
    }
    return item;
  }

  /// Each id drifts its own way. At one wall it comes back in at the other.
  Item<D, T> stepped(Item<D, T> item) {
    for (int axis = 0; axis < D; ++axis) {
      const T width = item.box.max[axis] - item.box.min[axis];
      T& low = item.box.min[axis];
      low += (item.id >> axis & 1) != 0 ? grains(-1, 4) : grains(-4, 1);
      if (low < setup_.corner) low += setup_.side;
      if (low >= setup_.corner + setup_.side) low -= setup_.side;
      item.box.max[axis] = low + width;
    }
    return item;
  }

  void insert(Id id, const Item<D, T>& item) {
    if (layers_ != nullptr && item.radius == 0 && dice_.below(2) == 0) {
      layers_->insert_scenery(id, item.box, item.mask).check();
      scenery_.insert(id);
    } else if (item.radius == 0) {
      index_->insert(id, item.box, item.mask).check();
    } else {
      index_->insert(id, Sphere<D, T>{item.box.min, item.radius}, item.mask).check();
    }
    items_[id] = item;
    inserted_.insert(id);
  }
  void insert(Id id) { insert(id, draw(id)); }

  void move(Item<D, T> to) {
    to.mask = items_[to.id].mask;
    const Change<D, T> change{Action::kMove, to};
    if (dice_.below(8) == 0) {
      index_->apply({&change, 1}).check();
    } else if (to.radius == 0) {
      index_->move(to.id, to.box).check();
    } else {
      index_->move(to.id, Sphere<D, T>{to.box.min, to.radius}).check();
    }
    items_[to.id] = to;
    scenery_.erase(to.id);
  }

  void change(Id id) {
    if (!items_.contains(id)) return insert(id);
    Item<D, T> item = items_[id];
    const Id roll = dice_.below(30);
    if (roll < 2) {
      index_->remove(id).check();
      items_.erase(id);
      scenery_.erase(id);
      if (roll == 0) insert(id, item);
    } else if (roll == 2) {
      index_->set_mask(id, items_[id].mask = dice_.mask()).check();
    } else if (roll == 3) {
      move(draw(id));
    } else if (roll == 4) {
      item.box.max = item.box.min;  // It shrinks within its fat box, or stays as it was.
      move(item);
    } else {
      move(stepped(item));
    }
  }

  void commit() {
    Deferred<D, T> changes;
    for (Id id = dice_.below(4); id < 16; id += 4) {
      if (!items_.contains(id) || items_[id].radius != 0 || scenery_.contains(id)) continue;
      changes.lane(0).remove(id);
      changes.lane(1).insert(id, items_[id].box, items_[id].mask);
      inserted_.insert(id);
    }
    changes.commit(*index_).check();
  }

  void assign() {
    Ids ids;
    std::vector<Box<D, T>> boxes;
    std::vector<Mask> masks;
    std::vector<T> radii;
    std::erase_if(items_, [&](const auto& entry) {
      return !scenery_.contains(entry.first) && dice_.below(20) == 0;
    });
    for (auto& [id, item] : items_) {
      if (scenery_.contains(id)) continue;
      item = stepped(item);
      ids.push_back(id);
      boxes.push_back(item.box);
      masks.push_back(item.mask);
      radii.push_back(item.radius);
    }
    index_->assign(Shapes<D, T>(boxes).with_radii(radii), {.ids = ids, .masks = masks}).check();
  }

  [[nodiscard]] T distance(const Box<D, T>& a, const Box<D, T>& b) const {
    if (setup_.config.geographic) {
      constexpr double kRadian = std::numbers::pi / 180;
      const auto haversine = [](double angle) { return (1 - std::cos(angle * kRadian)) / 2; };
      const double scale = std::cos(a.min.y * kRadian) * std::cos(b.min.y * kRadian);
      const double sum = haversine(a.min.y - b.min.y) + scale * haversine(a.min.x - b.min.x);
      return static_cast<T>(2 * kEarthRadius * std::asin(std::sqrt(sum)));
    }
    T sum = 0;
    for (int axis = 0; axis < D; ++axis) {
      const T period = setup_.config.period[axis];
      T gap = kInfinity<T>;
      for (const T shift : {-period, T{0}, period}) {
        gap = std::min(gap, std::max({a.min[axis] + shift - b.max[axis],
                                      b.min[axis] - shift - a.max[axis], T{0}}));
      }
      sum += gap * gap;
    }
    return std::sqrt(sum);
  }

  [[nodiscard]] bool are_in_contact(const Item<D, T>& a, const Item<D, T>& b) const {
    if (distance(a.box, b.box) - (a.radius + b.radius) > setup_.radius) return false;
    bool meet = false;
    for_each_bits(a.mask, b.mask, [&](int i, int j) { meet = meet || !avoids_[i][j]; });
    return meet && !(scenery_.contains(a.id) && scenery_.contains(b.id));
  }

  [[nodiscard]] IdPairs missing_from(const IdPairs& others, IdPairs pairs) const {
    std::erase_if(pairs, [&](const auto& pair) {
      return !inserted_.contains(pair.first) && !inserted_.contains(pair.second) &&
             std::ranges::binary_search(others, pair);
    });
    return pairs;
  }

  ArenaSetup<D, T> setup_;
  Dice dice_;
  IndexPtr<D, T> index_;
  Layers<D, T>* layers_ = nullptr;
  std::map<Id, Item<D, T>> items_;
  std::set<Id> scenery_;
  std::set<Id> inserted_;  // since the last update
  std::array<std::array<bool, 3>, 3> avoids_{};
  IdPairs pairs_;
  IdPairs ends_;
  IdPairs begins_;
  std::size_t events_ = 0;
};

}  // namespace ninecell::test
