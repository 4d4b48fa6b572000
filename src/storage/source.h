#pragma once

#include <cstddef>
#include <span>

#include "geometry/box_math.h"
#include "ninecell/executor.h"
#include "ninecell/item.h"
#include "ninecell/status.h"

namespace ninecell::detail {

/// What a structure wants to know about some shapes before it places them.
template <int D, class T>
struct Survey {
  Box<D, T> extent = nowhere<D, T>();
  Box<D, T> centers = nowhere<D, T>();
  T longest_side = 0;

  [[nodiscard]] bool has_boxes() const { return longest_side > 0; }
};

/// Checks every shape and surveys them all. An error names the first bad row.
template <int D, class T>
Status survey_shapes(const Shapes<D, T>& shapes, Executor* executor, Survey<D, T>& survey);

/// Valid items for a bulk build, borrowed from the caller or from scratch memory.
template <int D, class T>
struct Source {
  Shapes<D, T> shapes;
  Strided<Id> ids;  ///< Empty if each id is its row.
  Strided<Mask> masks;
  Survey<D, T> survey;
  std::size_t id_end = 0;  ///< Past the greatest id.

  static Source of(std::span<const Item<D, T>> items) {
    if (items.empty()) return {};
    const auto field = [&]<class Value>(const Value& first) {
      return Strided<Value>(&first, items.size(), sizeof(Item<D, T>));
    };
    const Item<D, T>& first = items.front();
    Source source{
        {field(first.box.min), field(first.box.max)}, field(first.id), field(first.mask), {}};
    for (const Item<D, T>& item : items)
      source.id_end = std::max(source.id_end, std::size_t{item.id} + 1);
    survey_shapes(source.shapes, nullptr, source.survey).check();
    return source;
  }

  [[nodiscard]] std::size_t size() const { return shapes.size(); }
};

}  // namespace ninecell::detail
