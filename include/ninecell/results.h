#pragma once

#include <cstddef>
#include <cstdint>

#include "ninecell/buffer.h"
#include "ninecell/detail/workspace.h"
#include "ninecell/item.h"

namespace ninecell {

template <class T>
struct Neighbor {
  Id id = 0;
  T distance = 0;

  friend constexpr bool operator==(const Neighbor&, const Neighbor&) = default;
};

/// Where a ray or sweep first touches an item: 0 if it starts inside.
template <class T>
struct Hit {
  Id id = 0;
  T t = 0;

  friend constexpr bool operator==(const Hit&, const Hit&) = default;
};

/// From `pairs`, `a < b`. From `join`, `a` is in this index and `b` in the other.
struct Pair {
  Id a = 0;
  Id b = 0;

  friend constexpr bool operator==(const Pair&, const Pair&) = default;
};

/// The answers for one query of a batch, or the neighbours of one item.
template <class Value>
class Row {
 public:
  using value_type = Value;
  using const_iterator = const Value*;

  Row() = default;
  Row(Id subject, const Value* values, std::size_t count)
      : values_(values), count_(static_cast<std::uint32_t>(count)), subject_(subject) {}

  /// The query's position in its batch, or the id of the item whose neighbours these are.
  [[nodiscard]] Id subject() const { return subject_; }
  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] bool empty() const { return count_ == 0; }
  [[nodiscard]] const Value* data() const { return values_; }
  [[nodiscard]] const Value* begin() const { return values_; }
  [[nodiscard]] const Value* end() const { return values_ + count_; }
  const Value& operator[](std::size_t i) const { return values_[i]; }

 private:
  const Value* values_ = nullptr;
  std::uint32_t count_ = 0;
  Id subject_ = 0;
};

namespace detail {
/// An array that a batch fills, and the memory it works in.
template <class Element>
class BatchResult {
 public:
  using value_type = Element;
  using const_iterator = const Element*;

  BatchResult() = default;
  explicit BatchResult(Allocator* allocator) : elements_(allocator), workspace_(allocator) {}

  [[nodiscard]] std::size_t size() const { return elements_.size(); }
  [[nodiscard]] bool empty() const { return elements_.empty(); }
  [[nodiscard]] const Element* data() const { return elements_.data(); }
  [[nodiscard]] const Element* begin() const { return elements_.begin(); }
  [[nodiscard]] const Element* end() const { return elements_.end(); }
  const Element& operator[](std::size_t i) const { return elements_[i]; }

 private:
  friend struct ResultAccess;

  Buffer<Element> elements_;
  Workspace workspace_;
};
}  // namespace detail

/// The result of a batch: an array of `Row`s, and the values they point at. Threads write the
/// values straight into pages of their own, so no step gathers them. Keep one and reuse it; the
/// next call that fills it ends the life of its rows.
template <class Value>
class Rows : public detail::BatchResult<Row<Value>> {
 public:
  using detail::BatchResult<Row<Value>>::BatchResult;

  /// The number of values in all rows.
  [[nodiscard]] std::uint64_t total() const {
    std::uint64_t sum = 0;
    for (const Row<Value>& row : *this) sum += row.size();
    return sum;
  }
};

/// An array of `Pair`s. Keep one and reuse it.
class Pairs : public detail::BatchResult<Pair> {
 public:
  using BatchResult::BatchResult;
};

}  // namespace ninecell
