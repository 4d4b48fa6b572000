#pragma once

#include "index/engine.h"
#include "index/index_access.h"

namespace ninecell::detail {

/// Reads items by id. From a single structure it reads the store itself, so that a loop can ask for
/// memory ahead.
template <int D, class T>
class ItemReader {
 public:
  explicit ItemReader(const Index<D, T>& index) : index_(index) {
    if (const Engine<D, T>* engine = IndexAccess::engine(index)) {
      store_ = &engine->contents().store;
      rounds_ = &engine->rounds();
    }
  }

  NINECELL_INLINE void prefetch_entry(Id id) const {
    if (store_ != nullptr) NINECELL_PREFETCH(store_->entry(id));
  }
  NINECELL_INLINE void prefetch_item(Id id) const {
    if (store_ != nullptr && store_->contains(id))
      store_->at(store_->entry(id)->slot).prefetch_item();
  }

  /// The mask is 0 if there is no such item.
  [[nodiscard]] NINECELL_INLINE Item<D, T> operator[](Id id) const {
    if (store_ == nullptr) return index_.find(id).value_or(Item<D, T>{id, {}, 0});
    if (!store_->contains(id)) return {id, {}, 0};
    const Columns<D, T> stored = store_->at(store_->locate(id).slot);
    return rounds_->true_shape({id, stored.box(0), *stored.masks()});
  }

 private:
  const Index<D, T>& index_;
  const Store<D, T>* store_ = nullptr;
  const RoundItems<D, T>* rounds_ = nullptr;
};

}  // namespace ninecell::detail
