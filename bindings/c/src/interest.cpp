#include "ninecell/interest.h"

#include <memory>
#include <new>
#include <variant>

#include "index.h"

using namespace ninecell;
using namespace ninecell::c;

struct ninecell_interest {
  explicit ninecell_interest(const ninecell_allocator* given) : allocator(given) {}

  AllocatorAdapter allocator;
  std::variant<Interest<2, float>, Interest<3, float>, Interest<2, double>, Interest<3, double>>
      core;
};

namespace {

constexpr ninecell_view kDefaultView = {.struct_size = sizeof(ninecell_view),
                                        .radius = 0,
                                        .leave_radius = 0,
                                        .mask = kAllMasks,
                                        .max_visible = UINT32_MAX};

/// Calls `function(interest, space)` with what a handle holds.
template <class Function>
ninecell_status with_interest(const ninecell_interest* handle, const Function& function) {
  if (handle == nullptr) return to_c(kNull);
  const auto call = [&]<int D, class T>(Interest<D, T>& interest) -> Status {
    return function(interest, Space<D, T>{});
  };
  return to_c(std::visit(call, const_cast<ninecell_interest*>(handle)->core));
}

Status copy_events(std::span<const InterestEvent> events, Output<ninecell_interest_event>& output) {
  if (!output.usable()) return kNull;
  for (const auto [observer, item] : events) output.put({observer, item});
  return output.finish();
}

}  // namespace

void ninecell_view_init(ninecell_view* view, size_t struct_size) {
  init_prefix(kDefaultView, view, struct_size);
}

ninecell_status ninecell_interest_create(ninecell_format format,
                                         const ninecell_allocator* allocator,
                                         ninecell_interest** interest) {
  if (interest == nullptr) return to_c(kNull);
  *interest = nullptr;
  if (const Status status = AllocatorAdapter::check(allocator); !status) return to_c(status);
  return to_c(with_format(format, [&]<int D, class T>(Space<D, T>) {
    auto* handle = new (std::nothrow) ninecell_interest(allocator);
    if (handle == nullptr) return kNoMemory;
    handle->core.emplace<Interest<D, T>>(handle->allocator.get());
    *interest = handle;
    return Status();
  }));
}

void ninecell_interest_destroy(ninecell_interest* interest) { delete interest; }

ninecell_status ninecell_interest_watch(ninecell_interest* interest, ninecell_id observer,
                                        const ninecell_view* view) {
  if (view == nullptr) return to_c(kNull);
  ninecell_view whole = kDefaultView;
  if (const Status status = read_prefix(view, whole); !status) return to_c(status);
  return with_interest(interest, [&](auto& core, auto space) {
    return core.watch(observer, {.radius = space.from(whole.radius),
                                 .leave_radius = space.from(whole.leave_radius),
                                 .mask = whole.mask,
                                 .max_visible = whole.max_visible});
  });
}

ninecell_status ninecell_interest_unwatch(ninecell_interest* interest, ninecell_id observer) {
  return with_interest(interest, [&](auto& core, auto) { return core.unwatch(observer); });
}

ninecell_status ninecell_interest_update(ninecell_interest* interest, const ninecell_index* index,
                                         const ninecell_id* removed, size_t removed_count,
                                         const ninecell_options* options) {
  if (removed == nullptr && removed_count > 0) return to_c(kNull);
  Options with;
  if (const Status status = with.read(options); !status) return to_c(status);
  return with_interest(interest, [&](auto& core, auto space) {
    return with_index_in(space, index, [&](const auto& world) {
      return core.update(world, {.removed = {removed, removed_count}, .executor = with.executor()});
    });
  });
}

ninecell_status ninecell_interest_leaves(const ninecell_interest* interest,
                                         ninecell_interest_event* events, size_t capacity,
                                         size_t* count) {
  Output output(events, capacity, count);
  return with_interest(interest,
                       [&](const auto& core, auto) { return copy_events(core.leaves(), output); });
}

ninecell_status ninecell_interest_enters(const ninecell_interest* interest,
                                         ninecell_interest_event* events, size_t capacity,
                                         size_t* count) {
  Output output(events, capacity, count);
  return with_interest(interest,
                       [&](const auto& core, auto) { return copy_events(core.enters(), output); });
}

ninecell_status ninecell_interest_visible(const ninecell_interest* interest, ninecell_id observer,
                                          ninecell_id* ids, size_t capacity, size_t* count) {
  Output output(ids, capacity, count);
  if (!output.usable()) return to_c(kNull);
  return with_interest(interest, [&](const auto& core, auto) {
    for (const Id id : core.visible(observer)) output.put(id);
    return output.finish();
  });
}
