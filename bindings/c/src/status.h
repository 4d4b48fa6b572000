#pragma once

#include <algorithm>
#include <cstring>
#include <span>

#include "ninecell.h"
#include "ninecell/status.h"

namespace ninecell::c {

inline constexpr Status kNull{Code::kInvalidArgument, "a required pointer is null"};
inline constexpr Status kNoMemory{Code::kOutOfMemory, "out of memory"};
inline constexpr Status kOtherFormat{
    Code::kInvalidArgument, "the dimensions or the precision differ from those of the index"};
inline constexpr Status kUnknownFormat{Code::kInvalidArgument, "the format is unknown"};
inline constexpr Status kOmittedFormat{
    Code::kUnsupported, "this build of Ninecell leaves out those dimensions or that precision"};
inline constexpr Status kTooSmall{static_cast<Code>(NINECELL_BUFFER_TOO_SMALL),
                                  "the buffer is too small"};

static_assert(NINECELL_INVALID_ARGUMENT == static_cast<int>(Code::kInvalidArgument) &&
              NINECELL_OUT_OF_RANGE == static_cast<int>(Code::kOutOfRange) &&
              NINECELL_UNKNOWN_ID == static_cast<int>(Code::kUnknownId) &&
              NINECELL_DUPLICATE_ID == static_cast<int>(Code::kDuplicateId) &&
              NINECELL_OUT_OF_MEMORY == static_cast<int>(Code::kOutOfMemory) &&
              NINECELL_UNSUPPORTED == static_cast<int>(Code::kUnsupported) &&
              NINECELL_FILE_ERROR == static_cast<int>(Code::kFileError));

inline ninecell_status to_c(Status status) {
  return {static_cast<std::int32_t>(status.code()), status.row().value_or(NINECELL_NO_ROW),
          status.reason()};
}

template <class Value>
Status deliver(const Result<Value>& result, Value* out) {
  if (out == nullptr) return kNull;
  *out = result.ok() ? result.value() : Value{};
  return result.status();
}

/// A caller's buffer. It counts all that is put in it, and stores what fits.
template <class Value>
class Output {
 public:
  Output(Value* values, std::size_t capacity, std::size_t* count)
      : values_(values), capacity_(capacity), reported_(count) {
    if (count != nullptr) *count = 0;
  }

  [[nodiscard]] bool usable() const {
    return reported_ != nullptr && (values_ != nullptr || capacity_ == 0);
  }

  void put(const Value& value) {
    if (count_ < capacity_) values_[count_] = value;
    ++count_;
  }

  void put_all(std::span<const Value> values) {
    if (count_ + values.size() <= capacity_) std::ranges::copy(values, values_ + count_);
    count_ += values.size();
  }

  Status finish(Status status = {}) {
    if (!status) return status;
    *reported_ = count_;
    return count_ <= capacity_ ? Status() : kTooSmall;
  }

 private:
  Value* values_;
  std::size_t capacity_;
  std::size_t* reported_;
  std::size_t count_ = 0;
};

/// Gives a caller as much of a growable struct as its own header knows of.
template <class Struct>
void write_prefix(const Struct& whole, Struct* out, std::size_t struct_size) {
  std::memset(out, 0, struct_size);
  std::memcpy(out, &whole, std::min(struct_size, sizeof whole));
}

template <class Struct>
void init_prefix(Struct defaults, Struct* out, std::size_t struct_size) {
  defaults.struct_size = struct_size;
  if (out != nullptr) write_prefix(defaults, out, struct_size);
}

/// Lays a caller's growable struct, if there is one, over the defaults in `whole`. No header gave
/// it a size between `earlier_size`, which it had before it grew, and today's.
template <class Struct>
Status read_prefix(const Struct* given, Struct& whole, std::size_t earlier_size = sizeof(Struct)) {
  if (given == nullptr) return {};
  if (given->struct_size == sizeof whole) {
    whole = *given;
    return {};
  }
  if (given->struct_size > earlier_size) {
    return {Code::kUnsupported, "struct_size is that of a version this library does not know"};
  }
  if (given->struct_size < sizeof given->struct_size) {
    return {Code::kInvalidArgument, "struct_size is not set: start from ninecell_default_..."};
  }
  std::memcpy(&whole, given, given->struct_size);
  return {};
}

}  // namespace ninecell::c
