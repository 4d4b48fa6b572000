#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "ninecell/config.h"

// Values in words, with every digit, for the report of a failed history.
namespace ninecell::test {

std::string text(float value);
std::string text(double value);
std::string listed(std::string_view name, std::initializer_list<std::string> fields);

template <std::integral Integer>
std::string text(Integer value) {
  return std::to_string(+value);
}
inline std::string text(const char* words) { return words; }
inline std::string text(const Pair& pair) { return listed("", {text(pair.a), text(pair.b)}); }

template <class T>
std::string text(const Neighbor<T>& neighbor) {
  return listed("", {text(neighbor.id), text(neighbor.distance)});
}

template <class T>
std::string text(const Hit<T>& hit) {
  return listed("", {text(hit.id), text(hit.t)});
}

template <int D, class T>
std::string text(const Point<D, T>& point) {
  return D == 2 ? listed("", {text(point.x), text(point.y)})
                : listed("", {text(point.x), text(point.y), text(point[2])});
}

template <int D, class T>
std::string text(const Box<D, T>& box) {
  return box.min == box.max ? text(box.min) : listed("Box", {text(box.min), text(box.max)});
}

template <int D, class T>
std::string text(const Item<D, T>& item) {
  return listed("", {text(item.id), text(item.box), text(item.mask)});
}

template <int D, class T>
std::string text(const Change<D, T>& change) {
  constexpr const char* kNames[] = {"insert", "move", "replace", "remove"};
  return listed(kNames[static_cast<int>(change.action)], {text(change.item)});
}

template <int D, class T>
std::string text(const Sphere<D, T>& sphere) {
  return listed("Sphere", {text(sphere.center), text(sphere.radius)});
}

template <int D, class T>
std::string text(const Frustum<D, T>& frustum) {
  std::string planes;
  for (const auto& plane : frustum.planes) {
    planes += listed("", {text(plane.normal), text(plane.offset)});
  }
  return listed("Frustum", {planes});
}

template <int D, class T>
std::string text(const Cone<D, T>& cone) {
  return listed("Cone", {text(cone.apex), text(cone.direction), text(cone.half_angle_degrees),
                         text(cone.range)});
}

template <int D, class T>
std::string text(const Sweep<D, T>& sweep) {
  return listed("Sweep",
                {text(sweep.start), text(sweep.radius), text(sweep.direction), text(sweep.max_t)});
}

template <int D, class T>
std::string text(const Config<D, T>& config) {
  const TreeConfig<T>& tree = config.tree;
  return listed(
      "Config",
      {"bounds " + text(config.bounds), "cell_size " + text(config.cell_size.value_or(0)),
       "radius " + text(config.radius), "crowd_threshold " + text(config.crowd_threshold),
       "build " + text(static_cast<int>(tree.build)), "leaf_capacity " + text(tree.leaf_capacity),
       "max_depth " + text(tree.max_depth), "min_node_size " + text(tree.min_node_size),
       "max_node_size " + text(tree.max_node_size), "looseness " + text(tree.looseness),
       "merge " + text(tree.merge)});
}

/// The size of a list, and some of its values from `first` on.
template <class Value>
std::string text(const std::vector<Value>& values, std::size_t first = 0) {
  constexpr std::size_t kShown = 12;
  std::string words = text(values.size()) + (first > 0 ? ": [..." : ": [");
  for (std::size_t i = first; i < values.size() && i < first + kShown; ++i) {
    words.append(" ").append(text(values[i]));
  }
  return words + (values.size() > first + kShown ? " ... ]" : " ]");
}

}  // namespace ninecell::test
