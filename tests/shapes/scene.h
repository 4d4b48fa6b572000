#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "core/fixtures.h"
#include "ninecell/deferred.h"
#include "ninecell/layers.h"
#include "shapes/wide.h"
#include "support/thread_executor.h"

namespace ninecell::test {

enum class Space : std::uint8_t { kPlain, kPeriodic, kGeographic };
enum class Kinds : std::uint8_t { kPoints, kBoxes, kRound, kMixed };
enum class Way : std::uint8_t { kSingle, kApply, kDeferred, kBulk };

struct Setting {
  Space space = Space::kPlain;
  Kinds kinds = Kinds::kMixed;
  bool is_lattice = false;  ///< All coordinates and sizes are small whole numbers.
  std::uint64_t seed = 1;
};

/// The five filters of a query.
struct Sieve {
  Mask mask = kAllMasks;
  Mask all = 0;
  Mask none = 0;
  Id ignore = kNoId;
  Id divisor = 0;  ///< If not 0, a callback refuses its multiples.

  static Sieve draw(Random& random, Id ids) {
    Sieve sieve;
    if (random.one_in(3)) sieve.mask = random.one_of<Mask>({0, 1, 3, 6, 12, 0x80000001});
    if (random.one_in(3)) sieve.all = random.one_of<Mask>({1, 2, 5, 0x80000000});
    if (random.one_in(3)) sieve.none = random.one_of<Mask>({1, 8, 10, 0x80000000});
    if (random.one_in(2)) sieve.ignore = random.below(ids + 1);
    if (random.one_in(3)) sieve.divisor = random.between(2, 4);
    return sieve;
  }

  bool operator()(Id id) const { return divisor == 0 || id % divisor != 0; }
  [[nodiscard]] bool takes(Mask bits) const {
    return (bits & mask) != 0 && (bits & all) == all && (bits & none) == 0;
  }
  [[nodiscard]] bool takes(Id id, Mask bits) const {
    return takes(bits) && id != ignore && (*this)(id);
  }

  template <class Options>
  [[nodiscard]] Options options() const {
    Options filled{.mask = mask, .all = all, .none = none, .ignore = ignore};
    if (divisor != 0) filled.filter = *this;
    return filled;
  }
};

/// The same random items in every structure with every instruction set, and in `Layers`.
template <int D, class T>
class Scene {
 public:
  static constexpr int kSide = 16;

  const Setting setting;
  Random random;
  Config<D, T> config;
  std::vector<Item<D, T>> items;  ///< By ascending id.
  std::vector<IndexPtr<D, T>> indexes;

  Scene(const Setting& from, Id count) : setting(from), random(from.seed), ids_(count) {
    if (setting.space == Space::kPlain && !setting.is_lattice && random.one_in(2)) origin_ = 1000;
    if (setting.space == Space::kPeriodic) config.period.x = config.period[D - 1] = kSide;
    if (setting.space == Space::kPeriodic && setting.seed % 2 == 0) config.period.y = kSide;
    config.geographic = setting.space == Space::kGeographic;
    config.tree.leaf_capacity = 8;
    config.crowd_threshold = 8;
    for (const InstructionSet set : instruction_sets()) {
      config.instruction_set = set;
      for (const Structure structure : kStructures) {
        config.cell_size.reset();
        if (random.one_in(2)) config.cell_size = unit() * random.one_of<T>({1, 2, 5});
        indexes.push_back(checked(make_index(structure, config)));
      }
    }
    indexes.push_back(checked(make_auto(config)));

    std::vector<Change<D, T>> changes;
    changes.reserve(count);
    for (Id id = 0; id < count; ++id) changes.push_back({Action::kInsert, item(id)});
    play(changes);
    add_layers();
  }

  // Random values.

  [[nodiscard]] T unit() const { return config.geographic ? 100'000 : 1; }
  T number(int low, int high) {
    return setting.is_lattice ? random.between(low, high) : low + (high - low) * random.unit<T>();
  }
  Point<D, T> offset(int low, int high) {
    Point<D, T> drawn;
    for (int axis = 0; axis < D; ++axis) drawn[axis] = number(low, high);
    return drawn;
  }
  static Point<D, T> sum(Point<D, T> a, const Point<D, T>& b) {
    for (int axis = 0; axis < D; ++axis) a[axis] += b[axis];
    return a;
  }
  /// On the globe, it is near the antimeridian.
  Point<D, T> point() {
    Point<D, T> drawn = offset(origin_, origin_ + kSide - (setting.is_lattice ? 1 : 0));
    if (config.geographic) drawn.x += drawn.x < 8 ? 172 : -188;
    return drawn;
  }
  /// At times so far off that distances from it are rounded by about as much as a radius.
  Point<D, T> viewpoint() {
    Point<D, T> drawn = point();
    if (setting.space == Space::kPlain && !setting.is_lattice && random.one_in(2))
      drawn[random.below(D)] = (random.unit<T>() - T{0.5}) / std::numeric_limits<T>::epsilon();
    return drawn;
  }
  Box<D, T> box() {
    const Point<D, T> low = point();
    return {low, sum(low, offset(0, random.one_in(10) ? 9 : 3))};
  }
  Item<D, T> item(Id id) {
    const Mask mask = random.between(1, 15) | (random.one_in(2) ? 0x80000000 : 0);
    const Kinds kind = setting.kinds == Kinds::kMixed ? Kinds(random.below(3)) : setting.kinds;
    if (kind == Kinds::kBoxes) return {id, box(), mask};
    const T radius = kind == Kinds::kRound ? number(1, random.one_in(10) ? 6 : 2) : 0;
    return Item<D, T>::round(id, {point(), radius}, mask);
  }
  const Item<D, T>& some_item() { return items[random.below(items.size())]; }
  Sieve sieve() { return Sieve::draw(random, ids_); }
  Executor* executor() { return random.one_in(8) ? &threads_ : nullptr; }

  // The right answers.

  /// A few roundings of the largest length in play.
  [[nodiscard]] wide::Real band() const {
    return 4 * wide::Real{std::numeric_limits<T>::epsilon()} * (origin_ + 2 * kSide);
  }

  /// The formula in the manual.
  [[nodiscard]] T distance(const Item<D, T>& a, const Item<D, T>& b) const {
    if (config.geographic) return indexes[0]->distance(a.box, b.box);
    T square = 0;
    for (int axis = 0; axis < D; ++axis) {
      const T low = std::min(a.box.min[axis], b.box.min[axis]);
      const T high = std::max(a.box.max[axis], b.box.max[axis]);
      T gap = std::max(a.box.min[axis] - b.box.max[axis], b.box.min[axis] - a.box.max[axis]);
      if (config.period[axis] > 0) gap = std::min(gap, config.period[axis] - (high - low));
      square += gap > 0 ? gap * gap : 0;
    }
    return std::max(std::sqrt(square) - (a.radius + b.radius), T{0});
  }

  [[nodiscard]] bool is_scenery(const Index<D, T>& index, Id id) const {
    return &index == layers_ && layers_->scenery().contains(id);
  }

  /// Runs a check on each index, and says which one failed it.
  void on_each(Callback<void(const Index<D, T>&)> check) const {
    for (std::size_t number = 0; number < indexes.size(); ++number) {
      try {
        check(*indexes[number]);
      } catch (const std::runtime_error& error) {
        throw std::runtime_error("index " + text(number) + ": " + error.what());
      }
    }
  }

  // Updates.

  /// Inserts, moves, replaces or removes about one in `odds` of the ids.
  std::vector<Change<D, T>> draw_changes(int odds) {
    std::vector<Change<D, T>> changes;
    for (Id id = 0; id < ids_; ++id) {
      if (!random.one_in(odds)) continue;
      const bool is_present = std::ranges::binary_search(items, id, {}, &Item<D, T>::id);
      const Action action =
          random.one_of({Action::kMove, Action::kMove, Action::kReplace, Action::kRemove});
      changes.push_back({is_present ? action : Action::kInsert, item(id)});
    }
    return changes;
  }

  /// Changes the items, and each index in one of the ways that there are.
  void play(const std::vector<Change<D, T>>& changes) {
    for (auto [action, changed] : changes) {
      const auto at = std::ranges::lower_bound(items, changed.id, {}, &Item<D, T>::id);
      if (action == Action::kMove) changed.mask = at->mask;
      const auto next = action == Action::kInsert ? at : items.erase(at);
      if (action != Action::kRemove) items.insert(next, changed);
    }
    for (const IndexPtr<D, T>& index : indexes) {
      const auto way = static_cast<Way>(random.below(4));
      if (way == Way::kSingle) play_singly(*index, changes);
      if (way == Way::kApply) require_ok(index->apply(changes, executor()));
      if (way == Way::kBulk) play_in_bulk(*index, changes);
      if (way != Way::kDeferred) continue;
      play_singly(deferred_.lane(), changes);
      require_ok(deferred_.commit(*index));
    }
    on_each([&](const Index<D, T>& index) { check_contents(index); });
  }

  void check_contents(const Index<D, T>& index) const {
    require_ok(index.validate());
    const auto is_same = [](const Item<D, T>& a, const Item<D, T>& b) {
      return a.id == b.id && a.box == b.box && a.mask == b.mask && a.radius == b.radius;
    };
    for (const Item<D, T>& one : items)
      require(is_same(index.find(one.id).value(), one), "find gives an item as it was given");
    std::size_t visited = 0;
    index.for_each([&](const Item<D, T>& one) {
      visited += is_same(*index.find(one.id), one);
      return true;
    });
    require(visited == items.size() && index.size() == visited, "for_each gives every item");
  }

  /// A bulk update's columns.
  struct Table {
    std::vector<Box<D, T>> boxes;
    std::vector<T> radii;
    std::vector<Id> ids;
    std::vector<Mask> masks;

    void add(const Item<D, T>& one) {
      boxes.push_back(one.box);
      radii.push_back(one.radius);
      ids.push_back(one.id);
      masks.push_back(one.mask);
    }
    [[nodiscard]] Shapes<D, T> shapes() const { return Shapes<D, T>(boxes).with_radii(radii); }
  };

 private:
  /// For an index or a lane. A failure shows in the contents.
  template <class Target>
  static void play_singly(Target& target, const std::vector<Change<D, T>>& changes) {
    for (const auto& [action, one] : changes) {
      const Sphere<D, T> sphere{one.box.min, one.radius};
      if (action == Action::kRemove) {
        static_cast<void>(target.remove(one.id));
      } else if (action == Action::kInsert) {
        static_cast<void>(one.radius > 0 ? target.insert(one.id, sphere, one.mask)
                                         : target.insert(one.id, one.box, one.mask));
      } else {
        static_cast<void>(one.radius > 0               ? target.move(one.id, sphere)
                          : one.box.min == one.box.max ? target.move(one.id, one.box.min)
                                                       : target.move(one.id, one.box));
        if (action == Action::kReplace) static_cast<void>(target.set_mask(one.id, one.mask));
      }
    }
  }

  void play_in_bulk(Index<D, T>& index, const std::vector<Change<D, T>>& changes) {
    Table table;
    if (&index != layers_ && random.one_in(2)) {
      for (const Item<D, T>& one : items) table.add(one);
      require_ok(index.assign(table.shapes(), {table.ids, table.masks, executor()}));
      return;
    }
    std::vector<Change<D, T>> rest;
    for (const Change<D, T>& change : changes)
      change.action == Action::kMove ? table.add(change.item) : rest.push_back(change);
    require_ok(index.move(table.shapes(), {.ids = table.ids}));
    play_singly(index, rest);
  }

  void add_layers() {
    auto layers = checked(make_layers(config));
    Table scenery;
    Table movers;
    for (const Item<D, T>& one : items) {
      if (one.id % 3 != 0 || one.radius == 0) (one.id % 3 == 2 ? movers : scenery).add(one);
    }
    require_ok(layers->assign(movers.shapes(), {movers.ids, movers.masks}));
    require_ok(layers->assign_scenery(scenery.shapes(), {scenery.ids, scenery.masks}));
    for (const Item<D, T>& one : items) {
      if (layers->contains(one.id)) continue;
      require_ok(layers->insert_scenery(one.id, Sphere<D, T>{one.box.min, one.radius}, one.mask));
    }
    layers_ = layers.get();
    indexes.push_back(std::move(layers));
  }

  Id ids_;
  int origin_ = 0;
  const Layers<D, T>* layers_ = nullptr;
  Deferred<D, T> deferred_;
  ThreadExecutor threads_{2};
};

}  // namespace ninecell::test
