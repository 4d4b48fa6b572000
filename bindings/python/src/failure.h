#pragma once

#include <utility>

#include "ninecell/status.h"

namespace ninecell::python {

/// Carries a status out to Python. Never throw it from inside a visitor.
struct Failure {
  Status status;
};

inline void check(Status status) {
  if (!status) throw Failure{status};
}

template <class Value>
Value unwrap(Result<Value> result) {
  check(result.status());
  return std::move(result).value();
}

inline void require(bool condition, const char* reason) {
  if (!condition) throw Failure{{Code::kInvalidArgument, reason}};
}

}  // namespace ninecell::python
