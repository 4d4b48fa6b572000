#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "base/errors.h"
#include "ninecell/index.h"

namespace ninecell::detail {

inline constexpr Status kInOtherLayer{Code::kDuplicateId, "the id is in use in the other layer"};

/// Divides a list of changes between the two layers. Scenery that moves is inserted among the
/// movers, so all that is left for the scenery is to remove items and set masks.
template <int D, class T>
class ChangeSplitter {
 public:
  struct SceneryRow {
    Id id;
    std::uint32_t row;
    friend auto operator<=>(const SceneryRow&, const SceneryRow&) = default;
  };

  explicit ChangeSplitter(Allocator* allocator)
      : for_movers_(allocator), mover_rows_(allocator), scenery_rows_(allocator) {}

  /// Checks the changes that name scenery. The rest are for the movers to check.
  Status split(std::span<const Change<D, T>> changes, const Index<D, T>& scenery) {
    for_movers_.clear();
    mover_rows_.clear();
    scenery_rows_.clear();
    for (std::uint32_t row = 0; row < changes.size(); ++row) {
      Change<D, T> change = changes[row];
      if (const std::optional<Item<D, T>> fixed = scenery.find(change.item.id)) {
        if (change.action == Action::kInsert) return kInOtherLayer.at_row(row);
        if (!scenery_rows_.push_back({fixed->id, row})) return kOutOfMemory;
        const bool only_masks = change.action == Action::kReplace &&
                                change.item.box == fixed->box &&
                                change.item.radius == fixed->radius && change.item.mask != 0;
        if (only_masks || change.action == Action::kRemove) continue;
        if (change.action == Action::kMove) change.item.mask = fixed->mask;
        change.action = Action::kInsert;
      }
      if (!for_movers_.push_back(change) || !mover_rows_.push_back(row)) return kOutOfMemory;
    }
    std::ranges::sort(scenery_rows_);
    const SceneryRow* repeat = std::ranges::adjacent_find(scenery_rows_, {}, &SceneryRow::id);
    if (repeat == scenery_rows_.end()) return {};
    return Status(Code::kDuplicateId, "an id appears twice").at_row(repeat[1].row);
  }

  [[nodiscard]] std::span<const Change<D, T>> for_movers() const { return for_movers_; }
  /// The row of the input behind each of `for_movers`.
  [[nodiscard]] std::span<const std::uint32_t> mover_rows() const { return mover_rows_; }
  [[nodiscard]] std::span<const SceneryRow> scenery_rows() const { return scenery_rows_; }

 private:
  Buffer<Change<D, T>> for_movers_;
  Buffer<std::uint32_t> mover_rows_;
  Buffer<SceneryRow> scenery_rows_;
};

}  // namespace ninecell::detail
