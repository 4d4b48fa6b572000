#pragma once

#include <cstdint>

#include "ninecell/index.h"

namespace ninecell::detail {

enum class Composition : std::uint8_t { kSingle, kPeriodic, kGeographic, kLayers };

/// An index that is made of others. Every index without an `engine()` is one.
template <int D, class T>
class NINECELL_API Composite : public Index<D, T> {
 public:
  [[nodiscard]] virtual Composition composition() const = 0;
  /// The plain index that holds the very items that `for_each` visits, if there is one.
  [[nodiscard]] virtual const Index<D, T>* inner() const { return nullptr; }
};

}  // namespace ninecell::detail
