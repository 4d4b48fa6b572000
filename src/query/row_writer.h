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

  /// Where to write up to `count` values of the task's next row. Null if memory ran out.
  [[nodiscard]] Value* room(std::size_t task, std::size_t count) {
    return pages(task).template room<Value>(count + 1).data();
  }

  /// Makes a row of the values at the start of the last `room`.
  void commit(std::size_t task, std::size_t row, Id subject, std::span<Value> values) {
    pages(task).use_until(values.data() + values.size());
    rows_[row] = Row<Value>(subject, values.data(), values.size());
  }

  /// Copies `values` in as a row. False if memory ran out.
  [[nodiscard]] bool write(std::size_t task, std::size_t row, Id subject,
                           std::span<const Value> values) {
    Value* first = room(task, values.size());
    if (first == nullptr) return false;
    commit(task, row, subject, {first, std::copy(values.begin(), values.end(), first)});
    return true;
  }

  /// Copies in what the single query `ask(row, buffer)` finds.
  template <class Ask>
  Status write_answer(std::size_t task, std::size_t row, const Ask& ask) {
    Buffer<Value>& found = scratch(task);
    if (Status status = ask(row, found); !status) return status.at_row(row);
    return write(task, row, static_cast<Id>(row), found) ? Status() : kOutOfMemory;
  }

  // For kernels that write in place.
  Pages& pages(std::size_t task) { return workspace_->tasks[task].pages; }
  std::span<Row<Value>> rows() { return rows_; }
  WorkspaceState& workspace() { return *workspace_; }

 private:
  Rows<Value>& result_;
  Buffer<Row<Value>>& rows_;
  WorkspaceState* workspace_ = nullptr;
};

}  // namespace ninecell::detail
