#pragma once

#include "base/tasks.h"
#include "tree/forest.h"
#include "tree/path_keys.h"

namespace ninecell::detail {

template <int D, class T>
Box<D, T> root_cell(const Box<D, T>& declared, const Box<D, T>& centers, bool growing) {
  if (!overlaps(centers, centers)) return declared;
  if (declared == Box<D, T>()) {
    const T side = longest_side(centers);
    Box<D, T> cube = centers;
    for (int axis = 0; axis < D; ++axis)
      cube.max[axis] = std::max(cube.max[axis], cube.min[axis] + side);
    return growing ? inflate(cube, side / 2) : cube;
  }
  Box<D, T> cell = declared;
  for (T least = std::max(longest_side(cell), 1 / kMaxCoordinate<T>); !contains(cell, centers);
       least *= 2) {
    for (int axis = 0; axis < D; ++axis) {
      const T width = cell.max[axis] - cell.min[axis];
      const T step =
          width > least / 1024 ? width : least;  // a flat side would never grow by doubling
      if (centers.min[axis] < cell.min[axis]) {
        cell.min[axis] -= step;
      } else {
        cell.max[axis] += step;
      }
    }
  }
  return cell;
}

template <int D, class T>
bool Forest<D, T>::reserve_keys(std::size_t items, bool boxes, Executor* executor) {
  const std::size_t keys = PathKeys<D, T>::count(PathKeys<D, T>::levels_for(items));
  return store_.reserve_keys(items, boxes) && store_.sorter().reserve_keys(keys, executor);
}

template <int D, class T>
void Forest<D, T>::reset(std::size_t count) {
  families_.set_size((count + kChildren<D> - 1) / kChildren<D>);
  nodes_.set_size(families_.size() * kChildren<D>);
  for (auto unused = static_cast<NodeIndex>(count); unused < nodes_.size(); ++unused)
    clear_node(unused);
  free_children_ = 0;
  unsettled_.clear();
}

template <int D, class T>
void Forest<D, T>::clear_node(NodeIndex index) {
  nodes_[index] = {};
  set_reach(index, nowhere<D, T>(), 0);
}

template <int D, class T>
void Forest<D, T>::plant(NodeIndex root, const Box<D, T>& cell, const Source<D, T>& source,
                         Executor* executor) {
  plant(root, cell, {0, 0});
  if (source.size() > 0) grow(root, source, 0, executor);
  split_crowded(root);
}

template <int D, class T>
void Forest<D, T>::plant(NodeIndex root, const Box<D, T>& cell, Run items) {
  Node& node = nodes_[root] = {};
  node.cell = cell;
  node.total = items.size();
  measure(root, items);
}

/// Makes `items` the node's own, and all that it reaches.
template <int D, class T>
void Forest<D, T>::measure(NodeIndex index, Run items) {
  nodes_[index].block = {items.begin, items.end, items.end};
  Mask categories = 0;
  const Box<D, T> around = store_.bounds_of(items, categories);
  set_reach(index, around, categories);
}

/// Sorts `source` into the slots from `first`, and hangs as many levels below the leaf as one
/// sort can tell apart.
template <int D, class T>
void Forest<D, T>::grow(NodeIndex index, const Source<D, T>& source, Slot first,
                        Executor* executor) {
  const int levels = PathKeys<D, T>::levels_for(source.size());
  const PathKeys<D, T> paths(nodes_[index].cell, levels, rules_.config.looseness);
  KeySorter& sorter = store_.sorter();
  for_each_share(
      executor, task_count(executor, source.size(), kBuildGrain), source.size(), [&](Share rows) {
        const Shapes<D, T> shapes = source.shapes;
        std::uint32_t* keys = sorter.keys();
        if (source.survey.has_boxes()) {
          for (std::size_t row = rows.begin; row < rows.end; ++row)
            keys[row] = paths.key_of(shapes[row]);
        } else {
          for_each_chunk<false>(shapes, rows,
                                [&](const Chunk<D, T>& points) { paths.write_keys(points, keys); });
        }
      });
  store_.fill(source, first, executor);
  hang(index, sorter.starts(), levels, first);
}

/// `starts` begins at this node's key.
template <int D, class T>
void Forest<D, T>::hang(NodeIndex index, const std::uint32_t* starts, int levels, Slot first) {
  const Run all{first + starts[0], first + starts[PathKeys<D, T>::count(levels)]};
  nodes_[index].total = all.size();
  if (levels == 0 || !rules_.wants_split(nodes_[index], nowhere<D, T>()) || !add_children(index))
    return measure(index, all);

  measure(index, {all.begin, first + starts[1]});
  const NodeIndex children = nodes_[index].children;
  for (std::uint32_t child = 0; child < kChildren<D>; ++child) {
    hang(children + child, starts + 1 + child * PathKeys<D, T>::count(levels - 1), levels - 1,
         first);
    include(index, reach(children + child), mask(children + child));
  }
  if (!wants_split(index)) {  // they all turned out to share one position
    drop_children(index);
    nodes_[index].block = {all.begin, all.end, all.end};
  }
}

template <int D, class T>
void Forest<D, T>::split_crowded(NodeIndex index) {
  if (nodes_[index].is_leaf() && wants_split(index)) {
    const Run run = nodes_[index].block.run();
    Buffer<Item<D, T>>& items = store_.staged();
    items.clear();
    store_.thaw();
    if (run.size() == 0) {
      add_children(index);
    } else if (items.resize(run.size()) &&
               reserve_keys(run.size(), store_.columns().boxes, nullptr)) {
      for (Slot slot = run.begin; slot < run.end; ++slot)
        items[slot - run.begin] = store_.columns().item(slot);
      grow(index, Source<D, T>::of(items), run.begin, nullptr);
    }
  }
  if (nodes_[index].is_leaf()) return;
  for (std::uint32_t child = 0; child < kChildren<D>; ++child)
    split_crowded(nodes_[index].children + child);
}

template <int D, class T>
bool Forest<D, T>::add_children(NodeIndex index) {
  NodeIndex children = free_children_;
  if (children != 0) {
    free_children_ = nodes_[children].children;
  } else {
    children = static_cast<NodeIndex>(nodes_.size());
    if (children > UINT32_MAX - kChildren<D> || !reserve_nodes(children + kChildren<D>))
      return false;
    nodes_.set_size(children + kChildren<D>);
    families_.set_size(families_.size() + 1);
  }
  Node& parent = nodes_[index];
  parent.children = children;
  for (std::uint32_t child = 0; child < kChildren<D>; ++child) {
    clear_node(children + child);
    Node& node = nodes_[children + child];
    node.cell = parent.cell_of(child);
    node.depth = static_cast<std::uint8_t>(parent.depth + 1);
  }
  return true;
}

/// Their items must have been moved out or taken over.
template <int D, class T>
void Forest<D, T>::drop_children(NodeIndex index) {
  const NodeIndex children = std::exchange(nodes_[index].children, 0);
  if (children == 0) return;
  for (std::uint32_t child = 0; child < kChildren<D>; ++child) {
    drop_children(children + child);
    nodes_[children + child].block = {};
  }
  nodes_[children].children = std::exchange(free_children_, children);
}

}  // namespace ninecell::detail
