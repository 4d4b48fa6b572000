#pragma once

#include <memory>
#include <new>
#include <span>
#include <utility>
#include <variant>

#include "adapters.h"
#include "ninecell/config.h"
#include "shapes.h"

struct ninecell_index {
  explicit ninecell_index(std::shared_ptr<ninecell::c::AllocatorAdapter> shared)
      : allocator(std::move(shared)) {}

  /// Clones point at it too, and may outlive this index.
  std::shared_ptr<ninecell::c::AllocatorAdapter> allocator;
  ninecell::c::InAnySpace<ninecell::IndexPtr> core;
  ninecell::Buffer<std::byte> scratch{allocator->get()};
};

namespace ninecell::c {

/// Hands out a new handle if `fill(handle)` gives it an index, and otherwise null.
template <class Fill>
ninecell_status make_handle(const ninecell_allocator* allocator, ninecell_index** index,
                            const Fill& fill) {
  if (index == nullptr) return to_c(kNull);
  *index = nullptr;
  if (const Status status = AllocatorAdapter::check(allocator); !status) return to_c(status);
  try {
    auto handle = std::make_unique<ninecell_index>(std::make_shared<AllocatorAdapter>(allocator));
    const Status status = fill(*handle);
    if (status) *index = handle.release();
    return to_c(status);
  } catch (const std::bad_alloc&) {
    return to_c(kNoMemory);
  }
}

template <int D, class T>
Status adopt(Result<IndexPtr<D, T>> made, ninecell_index& handle) {
  if (!made.ok()) return made.status();
  handle.core = std::move(made).value();
  return {};
}

/// Calls `function(index, space)` with the index that a handle holds.
template <class Function>
ninecell_status with_index(const ninecell_index* handle, const Function& function) {
  if (handle == nullptr) return to_c(kNull);
  const auto call = [&]<int D, class T>(const IndexPtr<D, T>& index) -> Status {
    return function(*index, Space<D, T>{});
  };
  return to_c(std::visit(call, handle->core));
}

/// Calls `function(index, space, options)`.
template <class Function>
ninecell_status with_index(const ninecell_index* handle, const ninecell_options* given,
                           const Function& function) {
  Options options;
  if (const Status status = options.read(given); !status) return to_c(status);
  return with_index(handle,
                    [&](auto& index, auto space) { return function(index, space, options); });
}

/// Calls `function(index)` with what a second handle holds, if it is in the same space.
template <int D, class T, class Function>
Status with_index_in(Space<D, T> /*space*/, const ninecell_index* handle,
                     const Function& function) {
  if (handle == nullptr) return kNull;
  const auto* index = std::get_if<IndexPtr<D, T>>(&handle->core);
  return index != nullptr ? function(**index) : kOtherFormat;
}

/// Builds `make(0)` to `make(count - 1)` in `scratch`, and calls `function` with them.
template <class Make, class Function>
Status with_array(Buffer<std::byte>& scratch, std::size_t count, const Make& make,
                  const Function& function) {
  using Value = decltype(make(count));
  if (count > UINT32_MAX) return {Code::kOutOfRange, "a batch holds fewer than 2^32 rows"};
  if (count > SIZE_MAX / sizeof(Value) || !scratch.reserve(count * sizeof(Value))) return kNoMemory;
  auto* values = reinterpret_cast<Value*>(scratch.data());
  for (std::size_t i = 0; i < count; ++i) std::construct_at(values + i, make(i));
  return function(std::span<const Value>(values, count));
}

}  // namespace ninecell::c
