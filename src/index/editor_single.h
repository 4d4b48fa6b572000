#pragma once

#include "index/editor.h"

namespace ninecell::detail {

template <int D, class T>
Status Editor<D, T>::check_change(const Change<D, T>& change) const {
  const Item<D, T>& item = change.item;
  const bool present = store_.slot_of(item.id) != kNoSlot;
  if (change.action > Action::kRemove) return invalid("no such action");
  if (change.action != Action::kInsert && !present) return kUnknownId;
  if (change.action == Action::kRemove) return {};
  if (change.action == Action::kInsert && present)
    return {Code::kDuplicateId, "an item has this id already"};
  if (item.id >= id_limit_) return kIdTooLarge;
  if (change.action != Action::kMove && item.mask == 0) return kZeroMask;
  return check_box(item.box);
}

template <int D, class T>
Status Editor<D, T>::insert(const Item<D, T>& item) {
  store_.thaw();
  if (Status status = check_change({Action::kInsert, item}); !status) return status;
  if (!store_.admit_ids(std::size_t{item.id} + 1) || !store_.admit(item.box) ||
      !partition_.add(item)) {
    return kOutOfMemory;
  }
  if (observer_ != nullptr) observer_->placed(item.id, partition_.cell_for(item.box));
  partition_.settle();
  return {};
}

template <int D, class T>
Status Editor<D, T>::move(Id id, const Box<D, T>& to) {
  store_.thaw();
  const Slot slot = store_.slot_of(id);
  if (slot == kNoSlot) return kUnknownId;
  store_.columns().prefetch(slot);
  if (Status status = check_box(to); !status) return status;
  if (!store_.admit(to)) return kOutOfMemory;
  if (partition_.overwrite(slot, to)) return {};
  if (!partition_.relocate(id, to)) return kOutOfMemory;
  if (observer_ != nullptr) observer_->placed(id, partition_.cell_for(to));
  partition_.settle();
  return {};
}

template <int D, class T>
Status Editor<D, T>::set_mask(Id id, Mask mask) {
  if (store_.slot_of(id) == kNoSlot) return kUnknownId;
  if (mask == 0) return kZeroMask;
  partition_.set_mask(store_.slot_of(id), mask);
  return {};
}

template <int D, class T>
Status Editor<D, T>::remove(Id id) {
  store_.thaw();
  const Slot slot = store_.slot_of(id);
  if (slot == kNoSlot) return kUnknownId;
  store_.columns().prefetch(slot);
  partition_.erase(slot);
  partition_.settle();
  return {};
}

template <int D, class T>
void Editor<D, T>::clear() {
  // The index was born by an empty build and has freed nothing since, so this needs no memory.
  (partition_.build({}, false, nullptr) ? Status() : kOutOfMemory).check();
}

template <int D, class T>
Status Editor<D, T>::reserve(std::size_t count) {
  if (count > id_limit_) return kIdTooLarge;
  store_.thaw();
  return store_.reserve(count, count, store_.columns().boxes) ? Status() : kOutOfMemory;
}

}  // namespace ninecell::detail
