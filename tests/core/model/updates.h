#pragma once

#include <algorithm>
#include <vector>

#include "core/model/trial.h"

namespace ninecell::test {

template <int D, class T>
Id unused_id(Trial<D, T>& trial) {
  Id id = trial.draw.below(trial.draw.one_in(200) ? 50'000 : 2 * trial.scan.items().size() + 4);
  while (trial.scan.find(id)) ++id;
  return id;
}

/// Up to `count` different items, in random order.
template <int D, class T>
std::vector<Item<D, T>> some_items(Trial<D, T>& trial, std::size_t count) {
  std::vector<Item<D, T>> items = trial.scan.items();
  count = std::min(count, items.size());
  for (std::size_t i = 0; i < count; ++i) {
    std::swap(items[i], items[i + trial.draw.below(items.size() - i)]);
  }
  items.resize(count);
  return items;
}

template <int D, class T>
Box<D, T> destination(Trial<D, T>& trial, const Box<D, T>& from) {
  // Repeated shifts would carry items off, and make a dense grid vast.
  const bool is_home =
      encloses(trial.draw.cube(trial.draw.low(), trial.draw.low() + trial.draw.size()), from);
  return is_home && trial.draw.one_in(2) ? trial.draw.shifted(from) : trial.draw.shape();
}

template <int D, class T>
void update_one(Trial<D, T>& trial, Operation operation) {
  Index<D, T>& index = *trial.index;
  if (operation != Operation::kInsert && index.empty()) return;
  Item<D, T> item = operation == Operation::kInsert
                        ? Item<D, T>{unused_id(trial), trial.draw.shape(), trial.draw.item_mask()}
                        : trial.some_item();
  if (operation == Operation::kRemove) {
    trial.log("remove", {text(item.id)});
    require_ok(index.remove(item.id));  // even when refused memory
    return trial.scan.remove(item.id);
  }
  if (operation == Operation::kInsert) {
    trial.log("insert", {text(item)});
    trial.call([&] { return index.insert(item.id, item.box, item.mask); });
  } else if (operation == Operation::kMove) {
    item.box = destination(trial, item.box);
    trial.log("move", {text(item.id), text(item.box)});
    trial.call([&] { return index.move(item.id, item.box); });
  } else {
    item.mask = trial.draw.item_mask();
    trial.log("set_mask", {text(item.id), text(item.mask)});
    require_ok(index.set_mask(item.id, item.mask));
  }
  trial.scan.put(item);
}

/// Calls `assign` or the bulk `move`, with the input in any of the forms that they take.
template <int D, class T>
void update_in_bulk(Trial<D, T>& trial, Operation operation, const std::vector<Item<D, T>>& items,
                    bool with_masks) {
  std::vector<Point<D, T>> points;
  bool ids_are_rows = true;
  for (std::size_t row = 0; row < items.size(); ++row) {
    if (items[row].box.min == items[row].box.max) points.push_back(items[row].box.min);
    ids_are_rows = ids_are_rows && items[row].id == row;
  }
  Shapes<D, T> shapes;
  BulkOptions options{.executor = trial.executor()};
  if (!items.empty()) {
    constexpr std::ptrdiff_t kStride = sizeof(Item<D, T>);
    const Strided<Point<D, T>> min(&items[0].box.min, items.size(), kStride);
    shapes = {min, {&items[0].box.max, items.size(), kStride}};
    if (points.size() == items.size()) {
      shapes = trial.draw.template one_of<Shapes<D, T>>({points, points, min, shapes});
    }
    if (!ids_are_rows) options.ids = {&items[0].id, items.size(), kStride};
    if (with_masks) options.masks = {&items[0].mask, items.size(), kStride};
  }

  const bool assigns = operation == Operation::kAssign;
  trial.log(assigns ? "assign" : "bulk move",
            {text(items), shapes.are_boxes() ? "as boxes" : "as points",
             with_masks ? "with masks" : "without masks"});
  Index<D, T>& index = *trial.index;
  trial.call([&] { return assigns ? index.assign(shapes, options) : index.move(shapes, options); });
  if (assigns) trial.scan.clear();
  for (const Item<D, T>& item : items) trial.scan.put(item);
}

template <int D, class T>
void assign(Trial<D, T>& trial, std::uint32_t count) {
  const bool with_masks = trial.draw.one_in(2);
  const Id spacing = trial.draw.one_of({1, 1, 3});
  std::vector<Item<D, T>> items(count);
  for (Id row = 0; row < count; ++row) {
    items[row] = {row * spacing, trial.draw.shape(),
                  with_masks ? trial.draw.item_mask() : kDefaultMask};
  }
  if (spacing > 1 && count < 5000) std::reverse(items.begin(), items.end());
  update_in_bulk(trial, Operation::kAssign, items, with_masks);
}

template <int D, class T>
void move_in_bulk(Trial<D, T>& trial, std::uint32_t count) {
  const bool with_masks = trial.draw.one_in(3);
  std::vector<Item<D, T>> items =
      trial.draw.one_in(3) ? trial.scan.items() : some_items(trial, count);
  for (Item<D, T>& item : items) {
    item.box = destination(trial, item.box);
    if (with_masks) item.mask = trial.draw.item_mask();
  }
  update_in_bulk(trial, Operation::kBulkMove, items, with_masks);
}

template <int D, class T>
void apply_changes(Trial<D, T>& trial, std::uint32_t count) {
  std::vector<Item<D, T>> present = some_items(trial, count);
  Id new_id = trial.scan.items().empty() ? 0 : trial.scan.items().back().id + 1;
  std::vector<Change<D, T>> changes(count);
  for (Change<D, T>& change : changes) {
    change.action = present.empty() ? Action::kInsert : static_cast<Action>(trial.draw.below(4));
    change.item = {new_id++, trial.draw.shape(), trial.draw.item_mask()};
    if (change.action == Action::kInsert) continue;
    change.item.id = present.back().id;
    change.item.box = destination(trial, present.back().box);
    present.pop_back();
  }

  trial.log("apply", {text(changes)});
  Executor* executor = trial.executor();
  trial.call([&] { return trial.index->apply(changes, executor); });
  for (auto [action, item] : changes) {
    if (action == Action::kMove) item.mask = trial.scan.find(item.id)->mask;
    action == Action::kRemove ? trial.scan.remove(item.id) : trial.scan.put(item);
  }
}

template <int D, class T>
void keep_up(Trial<D, T>& trial, std::uint32_t count) {
  Tree<D, T>* tree = trial.index->tree();
  const std::uint32_t choice = trial.draw.below(tree != nullptr ? 7 : 3);
  if (choice == 0) {
    trial.log("clear", {});
    trial.index->clear();
    trial.scan.clear();
  } else if (choice == 1) {
    const T radius = trial.draw.length();
    trial.log("set_usual_radius", {text(radius)});
    trial.call([&] { return trial.index->set_usual_radius(radius); });
  } else if (choice == 2) {
    trial.log("reserve", {text(4 * count)});
    trial.call([&] { return trial.index->reserve(4 * count); });
  } else if (choice < 5) {
    trial.log("prune", {});
    tree->prune();
  } else {
    trial.log("rebuild", {});
    trial.call([&] { return tree->rebuild(); });
  }
}

}  // namespace ninecell::test
