#pragma once

#include <new>
#include <variant>

#include "index.h"

namespace ninecell::c {

/// What the handles of `Interest` and `Contacts` hold: one of them, in any format.
template <template <int, class> class Core>
struct Tracker {
  template <int D, class T>
  using In = Core<D, T>;

  explicit Tracker(const ninecell_allocator* given) : allocator(given) {}

  AllocatorAdapter allocator;
  InAnySpace<Core> core;
};

/// `settings` are the lengths that come before the allocator in the core's constructor.
template <class Handle, class... Lengths>
ninecell_status make_tracker(ninecell_format format, const ninecell_allocator* allocator,
                             Handle** made, Lengths... settings) {
  if (made == nullptr) return to_c(kNull);
  *made = nullptr;
  if (const Status status = AllocatorAdapter::check(allocator); !status) return to_c(status);
  return to_c(with_format(format, [&]<int D, class T>(Space<D, T>) {
    auto* handle = new (std::nothrow) Handle(allocator);
    if (handle == nullptr) return kNoMemory;
    using Core = typename Handle::template In<D, T>;
    handle->core.template emplace<Core>(Space<D, T>::from(settings)..., handle->allocator.get());
    *made = handle;
    return Status();
  }));
}

/// Calls `function(tracker, space)` with what a handle holds.
template <template <int, class> class Core, class Function>
ninecell_status with_tracker(const Tracker<Core>* handle, const Function& function) {
  if (handle == nullptr) return to_c(kNull);
  const auto call = [&]<int D, class T>(Core<D, T>& tracker) -> Status {
    return function(tracker, Space<D, T>{});
  };
  return to_c(std::visit(call, const_cast<Tracker<Core>*>(handle)->core));
}

/// Calls `update(tracker, index, options)`.
template <class Handle, class Update>
ninecell_status update_tracker(Handle* handle, const ninecell_index* index,
                               const ninecell_options* given, const Update& update) {
  Options options;
  if (const Status status = options.read(given); !status) return to_c(status);
  return with_tracker(handle, [&](auto& tracker, auto space) {
    return with_index_in(space, index,
                         [&](const auto& world) { return update(tracker, world, options); });
  });
}

template <class Handle>
ninecell_status copy_tracker(Handle* handle, const Handle* other) {
  if (other == nullptr) return to_c(kNull);
  return with_tracker(handle, [&]<class Core>(Core& tracker, auto) {
    const Core* source = std::get_if<Core>(&other->core);
    if (source != nullptr) return tracker.copy_from(*source);
    return Status(Code::kInvalidArgument, "the two differ in their dimensions or their precision");
  });
}

/// Copies the events or pairs that `select(tracker)` gives to a caller's buffer.
template <class Handle, class Event, class Select>
ninecell_status copy_events(const Handle* handle, Output<Event> output, const Select& select) {
  if (!output.usable()) return to_c(kNull);
  return with_tracker(handle, [&](const auto& tracker, auto) {
    for (const auto [first, second] : select(tracker)) output.put({first, second});
    return output.finish();
  });
}

}  // namespace ninecell::c
