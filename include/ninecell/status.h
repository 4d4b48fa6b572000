#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "ninecell/detail/export.h"

// After the other headers.
#include "ninecell/detail/hide_macros.h"

namespace ninecell {

enum class Code : std::uint8_t {
  kOk,
  kInvalidArgument,  ///< NaN, min > max, a negative radius, mask 0, a damaged file, ...
  kOutOfRange,       ///< A coordinate, id or size beyond a stated limit.
  kUnknownId,
  kDuplicateId,
  kOutOfMemory,
  kUnsupported,  ///< A valid request that this kind of index cannot answer.
  kFileError,    ///< A file could not be read or written.
};

/// The outcome of a call. A call that fails changes nothing in the index.
class [[nodiscard]] Status {
 public:
  constexpr Status() = default;
  /// `reason` must outlive the status; a string literal does.
  constexpr Status(Code code, const char* reason)
      : reason_(reason), code_and_row_(static_cast<std::uint64_t>(code)) {}

  [[nodiscard]] constexpr bool ok() const { return code() == Code::kOk; }
  constexpr explicit operator bool() const { return ok(); }
  [[nodiscard]] constexpr Code code() const { return static_cast<Code>(code_and_row_); }

  /// The cause without the row. It stays valid for good.
  [[nodiscard]] constexpr const char* reason() const { return reason_; }

  /// The 0-based row of a batch that was at fault, if one was.
  [[nodiscard]] constexpr std::optional<std::uint32_t> row() const {
    const auto past_row = static_cast<std::uint32_t>(code_and_row_ >> 32);
    return past_row == 0 ? std::nullopt : std::optional(past_row - 1);
  }

  /// The same failure, blamed on one row of a batch.
  constexpr Status at_row(std::size_t row) const {
    Status blamed(code(), reason_);
    blamed.code_and_row_ |= (std::uint64_t{row} + 1) << 32;
    return blamed;
  }

  /// The cause in words, such as "row 1: a coordinate is NaN or infinite".
  [[nodiscard]] std::string message() const {
    const std::optional<std::uint32_t> blamed = row();
    return blamed ? "row " + std::to_string(*blamed) + ": " + reason_ : reason_;
  }

  /// Prints the message and aborts on failure. For callers to whom a failure is a bug.
  void check() const {
    if (!ok()) abort_with_message();
  }
  /// The same, for where `check` is a macro, as in Unreal.
  void or_abort() const { check(); }

 private:
  [[noreturn]] NINECELL_API void abort_with_message() const;

  const char* reason_ = "ok";
  // One word, since compilers take two fields apart and pack them again at each return.
  std::uint64_t code_and_row_ = 0;
};

/// A value, or the reason there is none.
template <class Value>
class [[nodiscard]] Result {
 public:
  Result(Value value) : value_(std::move(value)) {}
  Result(Status failure) : status_(failure) {}

  [[nodiscard]] bool ok() const { return status_.ok(); }
  Status status() const { return status_; }

  /// Aborts with the message if the call failed.
  [[nodiscard]] const Value& value() const& {
    status_.check();
    return *value_;
  }
  [[nodiscard]] Value value() && {
    status_.check();
    return std::move(*value_);
  }

 private:
  std::optional<Value> value_;
  Status status_;
};

}  // namespace ninecell

#include "ninecell/detail/restore_macros.h"
