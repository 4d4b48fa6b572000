#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>

#include "ninecell/detail/export.h"

namespace ninecell {

enum class Code : std::uint8_t {
  kOk,
  kInvalidArgument,  ///< NaN, min > max, a negative radius, a zero direction, mask 0, ...
  kOutOfRange,       ///< A coordinate, id or size beyond a stated limit.
  kUnknownId,
  kDuplicateId,
  kOutOfMemory,
  kUnsupported,  ///< A valid request that this kind of index cannot answer.
};

/// The outcome of a call. A call that fails changes nothing in the index.
class [[nodiscard]] Status {
 public:
  constexpr Status() = default;
  /// `reason` must outlive the status; a string literal does.
  constexpr Status(Code code, const char* reason) : reason_(reason), code_(code) {}

  [[nodiscard]] constexpr bool ok() const { return code_ == Code::kOk; }
  constexpr explicit operator bool() const { return ok(); }
  [[nodiscard]] constexpr Code code() const { return code_; }

  /// The cause without the row. It stays valid for good.
  [[nodiscard]] constexpr const char* reason() const { return reason_; }

  /// The 0-based row of a batch that was at fault, if one was.
  [[nodiscard]] constexpr std::optional<std::uint32_t> row() const {
    return row_ == kNoRow ? std::nullopt : std::optional(row_);
  }

  /// The same failure, blamed on one row of a batch.
  constexpr Status at_row(std::size_t row) const {
    Status blamed = *this;
    blamed.row_ = static_cast<std::uint32_t>(row);
    return blamed;
  }

  /// The cause in words, such as "row 1: a coordinate is NaN or infinite".
  [[nodiscard]] std::string message() const {
    return row_ == kNoRow ? reason_ : "row " + std::to_string(row_) + ": " + reason_;
  }

  /// Prints the message and aborts on failure. For callers to whom a failure is a bug.
  void check() const {
    if (!ok()) abort_with_message();
  }

 private:
  static constexpr std::uint32_t kNoRow = UINT32_MAX;

  [[noreturn]] NINECELL_API void abort_with_message() const;

  const char* reason_ = "ok";
  std::uint32_t row_ = kNoRow;
  Code code_ = Code::kOk;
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
