#pragma once

#include <limits>
#include <vector>

#include "core/model/updates.h"

namespace ninecell::test {

/// Spoils one of a list of valid items, and returns the error that it should cause.
template <int D, class T>
Code spoil(Trial<D, T>& trial, std::vector<Item<D, T>>& items, std::size_t row, bool needs_old_id) {
  Item<D, T>& item = items[row];
  const int axis = trial.draw.between(0, D - 1);
  const std::uint32_t fault = trial.draw.below(7);
  if (fault == 0 && row > 0) {
    item.id = items[trial.draw.below(row)].id;
    return Code::kDuplicateId;
  }
  if (fault == 1) {
    item.id = needs_old_id ? unused_id(trial) : Config<D, T>{}.id_limit;
    return needs_old_id ? Code::kUnknownId : Code::kOutOfRange;
  }
  if (fault == 2) {
    item.box.max[axis] = std::nextafter(kMaxCoordinate<T>, kInfinity<T>);
    return Code::kOutOfRange;
  }
  if (fault == 3) {
    item.mask = 0;
  } else if (fault == 4) {
    item.box.min[axis] = 1;
    item.box.max[axis] = std::nextafter(T{1}, T{0});
  } else if (fault == 5) {
    item.box.min[axis] = -kInfinity<T>;
  } else {
    item.box.max[axis] = std::numeric_limits<T>::quiet_NaN();
  }
  return Code::kInvalidArgument;
}

/// A bulk update with one bad row must name it. The caller checks that nothing has changed.
template <int D, class T>
void update_badly(Trial<D, T>& trial, std::uint32_t count) {
  std::vector<Item<D, T>> items = some_items(trial, count);
  if (items.empty()) return;
  for (Item<D, T>& item : items) item.box = trial.draw.shape();
  const auto operation =
      trial.draw.one_of({Operation::kAssign, Operation::kBulkMove, Operation::kApply});
  const std::uint32_t row = trial.draw.below(items.size());
  const Code expected = spoil(trial, items, row, operation != Operation::kAssign);

  constexpr std::ptrdiff_t kStride = sizeof(Item<D, T>);
  const Shapes<D, T> shapes({&items[0].box.min, items.size(), kStride},
                            {&items[0].box.max, items.size(), kStride});
  const BulkOptions options{.ids = {&items[0].id, items.size(), kStride},
                            .masks = {&items[0].mask, items.size(), kStride},
                            .executor = trial.executor()};
  Status status;
  if (operation == Operation::kAssign) {
    trial.log("bad assign", {text(items), text(row)});
    status = trial.index->assign(shapes, options);
  } else if (operation == Operation::kBulkMove) {
    trial.log("bad bulk move", {text(items), text(row)});
    status = trial.index->move(shapes, options);
  } else {
    std::vector<Change<D, T>> changes;
    changes.reserve(items.size());
    for (const Item<D, T>& item : items) changes.push_back({Action::kReplace, item});
    trial.log("bad apply", {text(changes), text(row)});
    status = trial.index->apply(changes, options.executor);
  }
  trial.ask("it returned", {status.message()});
  require(status.code() == expected, "an error has the code for its cause");
  require(status.row() == row, "an error names its row");
}

}  // namespace ninecell::test
