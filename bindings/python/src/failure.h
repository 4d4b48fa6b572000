#pragma once

#include <utility>

#include "ninecell/status.h"
#include "released_gil.h"

namespace ninecell::python {

/// Carries a status out to Python. Never throw it from inside a visitor.
struct Failure {
  Status status;
};

/// The answer of a query that was stopped means nothing, whatever its status.
inline void check(Status status) {
  const ReleasedGil* call = ReleasedGil::current();
  if (call != nullptr && call->is_interrupted()) throw Interrupted();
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
