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
};

}  // namespace ninecell::detail
