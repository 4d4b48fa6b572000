#include "ninecell/interest.h"

#include <cstddef>
#include <optional>

#include "tracker.h"

using namespace ninecell;
using namespace ninecell::c;

struct ninecell_interest : Tracker<Interest> {
  using Tracker::Tracker;
};

namespace {

constexpr ninecell_view kDefaultView = {.struct_size = sizeof(ninecell_view),
                                        .radius = 0,
                                        .leave_radius = 0,
                                        .mask = kAllMasks,
                                        .max_visible = UINT32_MAX,
                                        .all = 0,
                                        .none = 0,
                                        .swap_margin = 0};

}  // namespace

void ninecell_view_init(ninecell_view* view, size_t struct_size) {
  init_prefix(kDefaultView, view, struct_size);
}

ninecell_status ninecell_interest_create(ninecell_format format,
                                         const ninecell_allocator* allocator,
                                         ninecell_interest** interest) {
  return make_tracker(format, allocator, interest);
}

void ninecell_interest_destroy(ninecell_interest* interest) { delete interest; }

ninecell_status ninecell_interest_watch(ninecell_interest* interest, ninecell_id observer,
                                        const ninecell_view* view) {
  if (view == nullptr) return to_c(kNull);
  ninecell_view whole = kDefaultView;
  const Status status = read_prefix(view, whole, offsetof(ninecell_view, all));
  if (!status) return to_c(status);
  return with_tracker(interest, [&](auto& core, auto space) {
    return core.watch(observer, {.radius = space.from(whole.radius),
                                 .leave_radius = space.from(whole.leave_radius),
                                 .mask = whole.mask,
                                 .max_visible = whole.max_visible,
                                 .all = whole.all,
                                 .none = whole.none,
                                 .swap_margin = space.from(whole.swap_margin)});
  });
}

ninecell_status ninecell_interest_unwatch(ninecell_interest* interest, ninecell_id observer) {
  return with_tracker(interest, [&](auto& core, auto) { return core.unwatch(observer); });
}

ninecell_status ninecell_interest_set_range(ninecell_interest* interest, ninecell_id item,
                                            double range) {
  return with_tracker(
      interest, [&](auto& core, auto space) { return core.set_range(item, space.from(range)); });
}

ninecell_status ninecell_interest_clear_range(ninecell_interest* interest, ninecell_id item) {
  return with_tracker(interest,
                      [&](auto& core, auto) { return core.set_range(item, std::nullopt); });
}

ninecell_status ninecell_interest_remove(ninecell_interest* interest, ninecell_id item) {
  return with_tracker(interest, [&](auto& core, auto) { return core.remove(item); });
}

ninecell_status ninecell_interest_copy_from(ninecell_interest* interest,
                                            const ninecell_interest* other) {
  return copy_tracker(interest, other);
}

ninecell_status ninecell_interest_update(ninecell_interest* interest, const ninecell_index* index,
                                         const ninecell_id* removed, size_t removed_count,
                                         const ninecell_options* options) {
  if (removed == nullptr && removed_count > 0) return to_c(kNull);
  return update_tracker(interest, index, options,
                        [&](auto& core, const auto& world, Options& with) {
                          return core.update(world, {.removed = {removed, removed_count},
                                                     .executor = with.executor(),
                                                     .filter = with.pair_filter()});
                        });
}

ninecell_status ninecell_interest_leaves(const ninecell_interest* interest,
                                         ninecell_interest_event* events, size_t capacity,
                                         size_t* count) {
  return copy_events(interest, Output(events, capacity, count),
                     [](const auto& core) { return core.leaves(); });
}

ninecell_status ninecell_interest_enters(const ninecell_interest* interest,
                                         ninecell_interest_event* events, size_t capacity,
                                         size_t* count) {
  return copy_events(interest, Output(events, capacity, count),
                     [](const auto& core) { return core.enters(); });
}

ninecell_status ninecell_interest_visible(const ninecell_interest* interest, ninecell_id observer,
                                          ninecell_id* ids, size_t capacity, size_t* count) {
  Output output(ids, capacity, count);
  if (!output.usable()) return to_c(kNull);
  return with_tracker(interest, [&](const auto& core, auto) {
    for (const Id id : core.visible(observer)) output.put(id);
    return output.finish();
  });
}

ninecell_status ninecell_interest_observers_of(ninecell_interest* interest, ninecell_id item,
                                               ninecell_id* ids, size_t capacity, size_t* count) {
  Output output(ids, capacity, count);
  if (!output.usable()) return to_c(kNull);
  return with_tracker(interest, [&](auto& core, auto) {
    const auto observers = core.observers_of(item);
    if (!observers.ok()) return observers.status();
    for (const Id id : observers.value()) output.put(id);
    return output.finish();
  });
}
