#pragma once

#include <stdexcept>

namespace ninecell::io {

/// A file cannot be read, understood or written. The program exits with 1.
struct DataError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The options are wrong, or do not suit the file. The program exits with 2.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Whoever reads our output has seen enough. The program exits with 0 and says nothing.
struct ClosedPipe : std::exception {};

}  // namespace ninecell::io
