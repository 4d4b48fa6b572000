#pragma once

#include "ninecell/status.h"

namespace ninecell::detail {

inline constexpr Status kOutOfMemory{Code::kOutOfMemory, "out of memory"};
inline constexpr Status kStopped{Code::kUnsupported, "the executor stopped the query"};
inline constexpr Status kUnknownId{Code::kUnknownId, "no item has this id"};
inline constexpr Status kDuplicateId{Code::kDuplicateId, "an item has this id already"};
inline constexpr Status kMissesItem{Code::kInvalidArgument, "the ray or sweep misses the item"};

constexpr Status invalid(const char* reason) { return {Code::kInvalidArgument, reason}; }
constexpr Status out_of_range(const char* reason) { return {Code::kOutOfRange, reason}; }

}  // namespace ninecell::detail
