#pragma once

#include <algorithm>
#include <type_traits>

#include "base/paged_array.h"
#include "ninecell/buffer.h"

namespace ninecell::detail {

/// Makes an exact copy whole or not at all, in memory that the target already has where it can.
///
/// A class lists its state once, in `copy(from, copier)`, which is called twice. The first pass
/// gets the memory, may fail, and changes nothing else. The second writes.
class Copier {
 public:
  /// False if memory ran out.
  template <class Pass>
  [[nodiscard]] static bool run(const Pass& pass) {
    Copier copier;
    pass(copier);
    if (!copier.has_memory_) return false;
    copier.writes_ = true;
    pass(copier);
    return true;
  }

  [[nodiscard]] bool writes() const { return writes_; }
  /// Passes on whether some memory could be had.
  bool require(bool has_memory) {
    has_memory_ &= has_memory;
    return has_memory;
  }

  template <class Self, class... Members>
  void members(Self& to, const Self& from, Members... members) {
    (copy(to.*members, from.*members), ...);
  }

  template <class Value>
  void copy(Value& to, const Value& from) {
    if constexpr (requires { to.copy(from, *this); }) {
      to.copy(from, *this);
    } else {
      static_assert(std::is_trivially_copyable_v<Value>);
      if (writes_) to = from;
    }
  }

  template <class Value>
  void copy(Buffer<Value>& to, const Buffer<Value>& from) {
    if (!require(to.reserve(from.size())) || !writes_) return;
    to.clear();
    static_cast<void>(to.append(from));  // reserved
  }

  template <class Value>
  void copy(PagedArray<Value>& to, const PagedArray<Value>& from) {
    if (!writes_) {
      from.for_each_span(0, from.end(), [&](std::size_t first, std::span<Value> values) {
        require(to.reserve(first, first + values.size()));
      });
      return;
    }
    to.for_each_span(0, to.end(), [&](std::size_t first, std::span<Value> values) {
      const Value* source = from.find(first);
      const std::size_t count = source == nullptr ? 0 : std::min(values.size(), from.end() - first);
      std::fill(std::copy_n(source, count, values.begin()), values.end(), Value{});
    });
  }

 private:
  bool writes_ = false;
  bool has_memory_ = true;
};

}  // namespace ninecell::detail
