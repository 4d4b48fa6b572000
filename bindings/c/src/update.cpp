#include "index.h"

using namespace ninecell;
using namespace ninecell::c;

namespace {

static_assert(NINECELL_MOVE == static_cast<int>(Action::kMove) &&
              NINECELL_REPLACE == static_cast<int>(Action::kReplace) &&
              NINECELL_REMOVE == static_cast<int>(Action::kRemove));

/// Calls `update(index, shapes, options)`.
template <class Update>
ninecell_status update_many(ninecell_index* handle, const ninecell_items* items,
                            const double* radii, const ninecell_options* given,
                            const Update& update) {
  if (items == nullptr) return to_c(kNull);
  const ninecell_points& min = items->points;
  const ninecell_points max{min.format, items->max, min.count, min.stride};
  const auto column = [&](const std::uint32_t* values) {
    return Strided<std::uint32_t>(values, values != nullptr ? min.count : 0);
  };
  const auto run = [&]<int D, class T>(Index<D, T>& index, Space<D, T> space, Options& options) {
    if (const Status status = space.check(min); !status) return status;
    const auto shapes = items->max != nullptr ? Shapes<D, T>(space.from(min), space.from(max))
                                              : Shapes<D, T>(space.from(min));
    const BulkOptions bulk{
        .ids = column(items->ids), .masks = column(items->masks), .executor = options.executor()};
    if (radii == nullptr) return update(index, shapes, bulk);
    const auto radius = [&](std::size_t row) { return space.from(radii[row]); };
    return with_array(handle->scratch, min.count, radius,
                      [&](auto all) { return update(index, shapes.with_radii(all), bulk); });
  };
  return with_index(handle, given, run);
}

/// `Given` is a change with or without a radius.
template <class Given>
ninecell_status apply_changes(ninecell_index* index, const Given* changes, std::size_t count,
                              const ninecell_options* options) {
  if (changes == nullptr && count > 0) return to_c(kNull);
  for (std::size_t row = 0; row < count; ++row) {
    if (changes[row].action < NINECELL_INSERT || changes[row].action > NINECELL_REMOVE) {
      return to_c(Status(Code::kInvalidArgument, "the action is unknown").at_row(row));
    }
  }
  const auto run = [&]<int D, class T>(Index<D, T>& core, Space<D, T> space, Options& with) {
    const auto change = [&](std::size_t row) {
      return Change<D, T>{static_cast<Action>(changes[row].action), space.from(changes[row].item)};
    };
    return with_array(index->scratch, count, change,
                      [&](auto all) { return core.apply(all, with.executor()); });
  };
  return with_index(index, options, run);
}

}  // namespace

ninecell_status ninecell_insert(ninecell_index* index, ninecell_id id, ninecell_vec at,
                                ninecell_mask mask) {
  return with_index(index,
                    [&](auto& core, auto space) { return core.insert(id, space.from(at), mask); });
}

ninecell_status ninecell_insert_box(ninecell_index* index, ninecell_id id, ninecell_box box,
                                    ninecell_mask mask) {
  return with_index(index,
                    [&](auto& core, auto space) { return core.insert(id, space.from(box), mask); });
}

ninecell_status ninecell_insert_sphere(ninecell_index* index, ninecell_id id,
                                       ninecell_sphere sphere, ninecell_mask mask) {
  return with_index(
      index, [&](auto& core, auto space) { return core.insert(id, space.from(sphere), mask); });
}

ninecell_status ninecell_move(ninecell_index* index, ninecell_id id, ninecell_vec to) {
  return with_index(index, [&](auto& core, auto space) { return core.move(id, space.from(to)); });
}

ninecell_status ninecell_move_box(ninecell_index* index, ninecell_id id, ninecell_box to) {
  return with_index(index, [&](auto& core, auto space) { return core.move(id, space.from(to)); });
}

ninecell_status ninecell_move_sphere(ninecell_index* index, ninecell_id id, ninecell_sphere to) {
  return with_index(index, [&](auto& core, auto space) { return core.move(id, space.from(to)); });
}

ninecell_status ninecell_set_mask(ninecell_index* index, ninecell_id id, ninecell_mask mask) {
  return with_index(index, [&](auto& core, auto) { return core.set_mask(id, mask); });
}

ninecell_status ninecell_remove(ninecell_index* index, ninecell_id id) {
  return with_index(index, [&](auto& core, auto) { return core.remove(id); });
}

ninecell_status ninecell_assign(ninecell_index* index, const ninecell_items* items,
                                const ninecell_options* options) {
  return ninecell_assign_round(index, items, nullptr, options);
}

ninecell_status ninecell_assign_round(ninecell_index* index, const ninecell_items* items,
                                      const double* radii, const ninecell_options* options) {
  return update_many(
      index, items, radii, options,
      [](auto& core, const auto& shapes, const auto& bulk) { return core.assign(shapes, bulk); });
}

ninecell_status ninecell_move_batch(ninecell_index* index, const ninecell_items* items,
                                    const ninecell_options* options) {
  return ninecell_move_batch_round(index, items, nullptr, options);
}

ninecell_status ninecell_move_batch_round(ninecell_index* index, const ninecell_items* items,
                                          const double* radii, const ninecell_options* options) {
  return update_many(
      index, items, radii, options,
      [](auto& core, const auto& shapes, const auto& bulk) { return core.move(shapes, bulk); });
}

ninecell_status ninecell_apply(ninecell_index* index, const ninecell_change* changes, size_t count,
                               const ninecell_options* options) {
  return apply_changes(index, changes, count, options);
}

ninecell_status ninecell_apply_round(ninecell_index* index, const ninecell_round_change* changes,
                                     size_t count, const ninecell_options* options) {
  return apply_changes(index, changes, count, options);
}

ninecell_status ninecell_clear(ninecell_index* index) {
  return with_index(index, [](auto& core, auto) {
    core.clear();
    return Status();
  });
}

ninecell_status ninecell_reserve(ninecell_index* index, size_t count) {
  return with_index(index, [&](auto& core, auto) { return core.reserve(count); });
}

ninecell_status ninecell_set_usual_radius(ninecell_index* index, double radius) {
  return with_index(
      index, [&](auto& core, auto space) { return core.set_usual_radius(space.from(radius)); });
}
