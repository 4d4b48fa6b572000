#pragma once

#include <cstdio>
#include <new>
#include <string_view>
#include <utility>

#include "io/errors.h"
#include "ninecell/status.h"

namespace ninecell::cli {

/// Prints one message on standard error.
inline void notify(std::string_view message) {
  (void)std::fprintf(stderr, "ninecell: %.*s\n", static_cast<int>(message.size()), message.data());
}

/// Throws if a call into the library failed. Data is checked as it is read, so what the library
/// refuses is an option: a `UsageError`.
inline void require(const Status& status) {
  if (status.code() == Code::kOutOfMemory) throw std::bad_alloc();
  if (!status.ok()) throw io::UsageError(status.message());
}

template <class Value>
Value require(Result<Value> result) {
  require(result.status());
  return std::move(result).value();
}

}  // namespace ninecell::cli
