#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include "base/errors.h"
#include "base/tasks.h"
#include "query/workspace_state.h"

namespace ninecell::detail {

/// Fills `Rows` from several tasks at once. Each row must be written by exactly one task.
template <class Value>
class RowWriter {
 public:
  /// Empties `rows`.
  explicit RowWriter(Rows<Value>& rows) : result_(rows), rows_(ResultAccess::elements(rows)) {
    rows_.clear();
  }

  /// False if memory ran out.
  [[nodiscard]] bool open(std::size_t rows, std::size_t tasks) {
    workspace_ = ResultAccess::workspace(result_);
    return workspace_ != nullptr && workspace_->open_tasks(tasks) && rows_.resize(rows);
  }

  /// Empties the rows and passes on the reason.
  Status fail(Status reason) {
    rows_.clear();
    return reason;
  }

  /// A buffer for one task to gather a row in, kept from batch to batch.
  Buffer<Value>& scratch(std::size_t task) {
    return workspace_->tasks[task].template scratch<Value>();
  }

  /// Copies `values` in as a row. False if memory ran out.
  [[nodiscard]] bool write(std::size_t task, std::size_t row, Id subject,
                           std::span<const Value> values) {
    const std::span<Value> room = pages(task).template room<Value>(values.size() + 1);
    if (room.empty()) return false;
    pages(task).use_until(std::copy(values.begin(), values.end(), room.data()));
    rows_[row] = Row<Value>(subject, room.data(), values.size());
    return true;
  }

  // For kernels that write in place.
  Pages& pages(std::size_t task) { return workspace_->tasks[task].pages; }
  std::span<Row<Value>> rows() { return rows_; }
  KeySorter& sorter() { return workspace_->sorter; }

 private:
  Rows<Value>& result_;
  Buffer<Row<Value>>& rows_;
  WorkspaceState* workspace_ = nullptr;
};

}  // namespace ninecell::detail
