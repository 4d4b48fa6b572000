#pragma once

// Going through everything: in groups, by cells, and to check it.

#include <algorithm>

#include "grid/strip_grid.h"

namespace ninecell::detail {

template <int D, class T, class Directory>
void StripGrid<D, T, Directory>::for_each_group(std::size_t first_block, std::size_t last_block,
                                                Visitor<Run> visitor) const {
  // A larger group shares the cost of its pack among more items, but is wider, and so is its pack.
  constexpr std::uint32_t kWholeStrip = 32;
  constexpr std::uint32_t kSmallestPart = 12;
  for (const Strip& strip : std::span(strips_).subspan(first_block, last_block - first_block)) {
    Run rest = strip.run();
    if (rest.size() > kWholeStrip) {
      for (const Slot edge : strip.edges) {
        if (edge - rest.begin < kSmallestPart || rest.end - edge < kSmallestPart / 2) continue;
        if (!visitor({rest.begin, edge})) return;
        rest.begin = edge;
      }
    }
    if (rest.size() > 0 && !visitor(rest)) return;
  }
}

template <int D, class T, class Directory>
void StripGrid<D, T, Directory>::for_each_cell(Visitor<Cell<D, T>> visitor) const {
  for (const Strip& strip : strips_) {
    const int level = strip.key.level();
    for (int cell = 0; cell < kStripCells; ++cell) {
      const std::span<const Id> items = store_.columns().ids_of(strip.run(cell, cell));
      if (!items.empty() &&
          !visitor({layout_.box_of(strip.key.cells(cell, cell), level), -level, true, items}))
        return;
    }
  }
}

template <int D, class T, class Directory>
const char* StripGrid<D, T, Directory>::find_fault() const {
  std::size_t empty = 0;
  for (const Strip& strip : strips_) {
    if (directory_.find(strip.key) != &strip - strips_.data())
      return "the directory misplaces a strip";
    if (!std::is_sorted(strip.edges.begin(), strip.edges.end()) || !store_.owns(strip.block())) {
      return "a strip's slots are out of order";
    }
    if (strip.run().size() == 0) ++empty;
    const int level = strip.key.level();
    for (int cell = 0; cell < kStripCells; ++cell) {
      for (Slot slot = strip.edges[cell]; slot < strip.edges[cell + 1]; ++slot) {
        const Box<D, T> box = store_.columns().box(slot);
        if (Home::of(layout_, box) != Home{strip.key, cell}) return "an item is in the wrong cell";
        if ((levels_ >> level & 1) == 0 ||
            !contains(inflate(box_at(center(box)), reach_[level]), box)) {
          return "an item reaches further than its level knows";
        }
        if (tags_.misleads(store_.columns().ids[slot], center(box), level))
          return "an item has the wrong tag";
      }
    }
  }
  return empty == empty_strips_ ? nullptr : "the count of empty strips is wrong";
}

}  // namespace ninecell::detail
