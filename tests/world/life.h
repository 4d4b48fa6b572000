#pragma once

// Indexes of every kind, a seeded life to give them, and all that can be seen of one afterwards.

#include <string>

#include "world/model.h"

namespace ninecell::test {

template <int D, class T>
struct Recipe {
  std::string name;
  Structure structure;
  Config<D, T> config;
  bool has_layers = false;

  [[nodiscard]] IndexPtr<D, T> make(Allocator* allocator = nullptr) const {
    Config<D, T> own = config;
    own.allocator = allocator;
    if (!has_layers) return make_index(structure, own).value();
    const bool is_tree = structure == Structure::kTree;
    return make_layers(is_tree ? Structure::kGrid : Structure::kTree, structure, own).value();
  }
};

/// A structure in each space, with and without layers. Leaves are small, so that few items split.
template <int D, class T>
std::vector<Recipe<D, T>> recipes_of(Structure structure) {
  const Config<D, T> plain{.tree = {.leaf_capacity = 6}, .crowd_threshold = 8};
  std::map<std::string, Config<D, T>> configs{{"plain", plain}};
  (configs["periodic"] = plain).period = {100, 60};
  (configs["fixed"] = plain).cell_size = 10;
  for (int axis = 0; axis < D; ++axis) configs["fixed"].bounds.max[axis] = 60;
  if (D == 2 && std::is_same_v<T, double>) (configs["geographic"] = plain).geographic = true;

  std::vector<Recipe<D, T>> recipes;
  for (const auto& [name, config] : configs) {
    const std::string title = name + " " + std::to_string(D) + (sizeof(T) == 4 ? "f" : "d");
    recipes.push_back({title, structure, config});
    recipes.push_back({title + " in layers", structure, config, true});
  }
  return recipes;
}

/// Calls `test(recipe)` for every dimension, scalar and space.
template <class Test>
void for_each_recipe(Structure structure, const Test& test) {
  const auto run = [&](const auto& recipes) {
    for (const auto& recipe : recipes) {
      SCOPED_TRACE(recipe.name);
      test(recipe);
    }
  };
  run(recipes_of<2, float>(structure));
  run(recipes_of<3, float>(structure));
  run(recipes_of<2, double>(structure));
  run(recipes_of<3, double>(structure));
}

/// Updates of every kind, in a world that swells and shrinks. A copy makes the same ones.
template <int D, class T>
class Life {
 public:
  Life(const Recipe<D, T>& recipe, unsigned seed, Id ids = 200)
      : dice_(seed),
        ids_(ids),
        is_geographic_(recipe.config.geographic),
        has_layers_(recipe.has_layers) {}

  void play(Index<D, T>& index, int steps) {
    for (int step = 0; step < steps; ++step) {
      const Id roll = dice_.below(1000);
      if (roll < 4) spread_ = dice_.between(2, 88);
      if (roll == 4) index.set_usual_radius(static_cast<T>(dice_.between(0, 20))).check();
      if (roll == 5) reassign_movers(index);
      if (roll >= 6 && roll < 10) apply_to_every(roll == 6 ? 1 : 20, index);
      if (roll >= 10) update_one(index);
    }
  }

 private:
  /// A few ids lie far beyond the rest.
  Id draw_id() { return dice_.below(100) == 0 ? 5000 + dice_.below(3) : dice_.below(ids_); }

  Item<D, T> draw(Id id) {
    const Point<D, T> at = dice_.point<D, T>(-2, spread_);
    Item<D, T> item{id, {at, at}, dice_.mask()};
    const Id shape = is_geographic_ ? 0 : dice_.below(8);
    const auto size = static_cast<T>(dice_.between(0, dice_.below(10) == 0 ? 30 : 2));
    if (shape == 6) item.box.max[static_cast<int>(dice_.below(D))] += size;
    if (shape == 7) item.radius = size;
    return item;
  }

  void update_one(Index<D, T>& index) {
    const Item<D, T> item = draw(draw_id());
    const Id roll = dice_.below(8);
    const auto with_shape = [&](const auto& shape) {
      if (index.contains(item.id)) return index.move(item.id, shape);
      if (!has_layers_ || roll < 3) return index.insert(item.id, shape, item.mask);
      return static_cast<Layers<D, T>&>(index).insert_scenery(item.id, shape, item.mask);
    };
    if (index.contains(item.id) && roll < 3) {
      (roll == 0 ? index.set_mask(item.id, item.mask) : index.remove(item.id)).check();
    } else if (item.radius > 0) {
      with_shape(Sphere<D, T>{item.box.min, item.radius}).check();
    } else {
      with_shape(item.box).check();
    }
  }

  void apply_to_every(Id stride, Index<D, T>& index) {
    std::vector<Change<D, T>> changes;
    for (Id id = dice_.below(stride); id < ids_; id += stride) {
      const Action if_present = dice_.below(4) == 0 ? Action::kRemove : Action::kReplace;
      changes.push_back({index.contains(id) ? if_present : Action::kInsert, draw(id)});
    }
    index.apply(changes).check();
  }

  void reassign_movers(Index<D, T>& index) {
    Ids ids;
    for (Id id = 0; id < ids_; ++id) {
      if (!has_layers_ || !static_cast<Layers<D, T>&>(index).scenery().contains(id)) {
        ids.push_back(id);
      }
    }
    index.assign(dice_.points<D, T>(ids.size(), 0, spread_), {.ids = ids}).check();
  }

  Dice dice_;
  Id ids_;
  bool is_geographic_;
  bool has_layers_;
  double spread_ = 50;
};

/// The items, with their radii, by id.
template <int D, class T>
std::map<Id, std::tuple<Box<D, T>, Mask, T>> items_of(const Index<D, T>& index) {
  std::map<Id, std::tuple<Box<D, T>, Mask, T>> items;
  index.for_each([&](const Item<D, T>& item) {
    return items.try_emplace(item.id, item.box, item.mask, item.radius).second;
  });
  return items;
}

/// The ids that walks and unsorted queries give, in the order that they come.
template <int D, class T>
Ids answers_of(const Index<D, T>& index, const Recipe<D, T>& recipe) {
  Ids answers;
  const auto note = [&](Id id) {
    answers.push_back(id);
    return true;
  };
  index.for_each([&](const Item<D, T>& item) { return note(item.id); });
  index.for_each_cell(
      [&](const Cell<D, T>& cell) { return std::ranges::all_of(cell.items, note) && note(kNoId); });

  const T unit = recipe.config.geographic ? 100'000 : 1;
  Buffer<Id> hits;
  for (const Point<D, T>& at : Dice(1).points<D, T>(3, 0, 40)) {
    index.query(Sphere<D, T>{at, 25 * unit}, hits).check();
    answers.insert(answers.end(), hits.begin(), hits.end());
    index.query(Box<D, T>({}, at), note, {.mask = 3}).check();
    const auto note_hit = [&](const Hit<T>& hit) { return note(hit.id), kInfinity<T>; };
    if (!recipe.config.geographic) index.cast({Sphere<D, T>{{}, 4}, at, 2}, note_hit).check();
  }
  index.pairs(unit / 2, [&](const Pair& pair) { return note(pair.a) && note(pair.b); }).check();
  return answers;
}

template <int D, class T>
void expect_alike(const Index<D, T>& copy, const Index<D, T>& original,
                  const Recipe<D, T>& recipe) {
  EXPECT_STREQ(copy.validate().reason(), "ok");
  EXPECT_TRUE(items_of(copy) == items_of(original));
  EXPECT_EQ(answers_of(copy, recipe), answers_of(original, recipe));
}

/// Gives both the same further life, and compares them as it goes.
template <int D, class T>
void expect_same_future(Index<D, T>& copy, Index<D, T>& original, const Recipe<D, T>& recipe,
                        int steps) {
  Life<D, T> life(recipe, 99);
  Life<D, T> same_life = life;
  expect_alike(copy, original, recipe);
  for (const int stretch : {steps / 10, steps / 3, steps - steps / 10 - steps / 3}) {
    life.play(original, stretch);
    same_life.play(copy, stretch);
    expect_alike(copy, original, recipe);
  }
}

template <int D, class T>
IndexPtr<D, T> lived_in(const Recipe<D, T>& recipe, unsigned seed, Id ids = 200,
                        Allocator* allocator = nullptr) {
  IndexPtr<D, T> index = recipe.make(allocator);
  Life<D, T>(recipe, seed, ids).play(*index, static_cast<int>(3 * ids));
  return index;
}

}  // namespace ninecell::test
