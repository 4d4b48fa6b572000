#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>

#include "base/tasks.h"
#include "query/workspace_state.h"

namespace ninecell::detail {

/// Unwritten room for `count` values, until the pages are rewound. Null if memory ran out.
template <class Value>
Value* take(Pages& pages, std::size_t count) {
  // Whole cache lines, so that whatever follows is aligned too.
  constexpr std::size_t kLine = Allocator::kAlignment;
  const std::size_t bytes = (count * sizeof(Value) + kLine - 1) / kLine * kLine;
  const std::span<std::byte> room = pages.room<std::byte>(bytes + kLine);
  void* first = room.data();
  std::size_t size = room.size();
  if (room.empty() || std::align(kLine, bytes, first, size) == nullptr) return nullptr;
  pages.use_until(static_cast<std::byte*>(first) + bytes);
  return static_cast<Value*>(first);
}

/// The rewound pages of a result whose elements do not point into them. Null if memory ran out.
template <class Element>
Pages* fresh_pages(BatchResult<Element>& result) {
  WorkspaceState* workspace = ResultAccess::workspace(result);
  return workspace != nullptr && workspace->open_tasks(1) ? &workspace->tasks[0].pages : nullptr;
}

/// Calls `work(begin, end)` for pieces of a share that take a moment each, unless told to stop.
template <class Work>
void for_each_piece(Executor* executor, Share share, std::size_t size, const Work& work) {
  for (std::size_t begin = share.begin; begin < share.end && !must_stop(executor); begin += size) {
    work(begin, std::min(begin + size, share.end));
  }
}

}  // namespace ninecell::detail
