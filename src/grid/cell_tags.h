#pragma once

#include <algorithm>
#include <cstdint>

#include "base/hints.h"
#include "grid/layout.h"
#include "ninecell/buffer.h"
#include "ninecell/item.h"

namespace ninecell::detail {

/// The cell of each point, by id. Most moves stay in their cell, and this tells them so with no
/// read of the grid, which would miss the cache. An id without a tag just goes the long way.
template <int D, class T>
class CellTags {
 public:
  explicit CellTags(Allocator* allocator) : tags_(allocator) {}

  [[nodiscard]] bool is_open() const { return is_open_; }

  /// Starts with no id tagged. Only positions in `space` can be. False if none can.
  bool open(const Layout<D, T>& layout, const Box<D, T>& space, std::size_t id_end) {
    is_open_ = true;
    const CellRange cells = layout.range_of(space);
    if (cells.count() >= kNone || !tags_.resize(id_end)) return false;
    std::fill(tags_.begin(), tags_.end(), kNone);
    layout_ = layout;
    space_ = space;
    row_ = static_cast<std::uint32_t>(cells.width(0));
    layer_ = static_cast<std::uint32_t>(cells.width(0) * cells.width(1));
    base_ = 0;
    base_ -= tag_of(space.min);
    return true;
  }

  void close() {
    tags_.clear();
    is_open_ = false;
  }

  [[nodiscard]] std::size_t id_end() const { return tags_.size(); }
  std::uint32_t operator[](Id id) const { return tags_[id]; }

  /// Whether `box` is a valid point in the cell that `tag` names.
  [[nodiscard]] NINECELL_INLINE bool matches(std::uint32_t tag, const Box<D, T>& box) const {
    return covers(box) && tag == tag_of(box.min);
  }

  void set(Id id, const Box<D, T>& box) {
    if (id < tags_.size()) tags_[id] = covers(box) ? tag_of(box.min) : kNone;
  }
  void forget(Id id) {
    if (id < tags_.size()) tags_[id] = kNone;
  }

  [[nodiscard]] bool misleads(Id id, const Point<D, T>& center, int level) const {
    return id < tags_.size() && tags_[id] != kNone && (level != 0 || tags_[id] != tag_of(center));
  }

  [[nodiscard]] std::size_t bytes() const { return tags_.capacity() * sizeof(std::uint32_t); }

 private:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  [[nodiscard]] NINECELL_INLINE bool covers(const Box<D, T>& box) const {
    for (int axis = 0; axis < D; ++axis) {
      if (!(space_.min[axis] <= box.min[axis] && box.min[axis] <= space_.max[axis])) return false;
    }
    return is_point(box);
  }

  /// The sum may wrap, and `base_` wraps it back.
  [[nodiscard]] NINECELL_INLINE std::uint32_t tag_of(const Point<D, T>& at) const {
    const CellAt cell = layout_.cell_of(at);
    return base_ + cell[0] + row_ * cell[1] + layer_ * cell[2];
  }

  Buffer<std::uint32_t> tags_;
  Layout<D, T> layout_;
  Box<D, T> space_;
  std::uint32_t base_ = 0;
  std::uint32_t row_ = 0;
  std::uint32_t layer_ = 0;
  bool is_open_ = false;
};

}  // namespace ninecell::detail
