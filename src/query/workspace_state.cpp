#include "query/workspace_state.h"

#include <algorithm>
#include <memory>
#include <new>

namespace ninecell::detail {

Pages::~Pages() {
  while (first_ != nullptr) {
    Page* page = std::exchange(first_, first_->next);
    deallocate(allocator_, page, page->bytes);
  }
}

bool Pages::turn_page(std::size_t bytes) {
  constexpr std::size_t kFirstPage = 4096;
  constexpr std::size_t kLargestPage = std::size_t{16} << 20;
  const std::size_t needed = sizeof(Page) + bytes;
  Page** link = current_ == nullptr ? &first_ : &current_->next;
  while (*link != nullptr && (*link)->bytes < needed) link = &(*link)->next;
  if (*link == nullptr) {
    const std::size_t doubled = current_ == nullptr ? kFirstPage : 2 * current_->bytes;
    const std::size_t size = std::max(needed + needed / 2, std::min(doubled, kLargestPage));
    void* memory = allocate(allocator_, size);
    if (memory == nullptr) return false;
    *link = new (memory) Page{nullptr, size};
  }
  current_ = *link;
  next_ = reinterpret_cast<std::byte*>(current_ + 1);
  end_ = reinterpret_cast<std::byte*>(current_) + current_->bytes;
  return true;
}

bool WorkspaceState::open_tasks(std::size_t count) {
  if (count > tasks.size()) {
    release_tasks();
    void* memory = allocate(allocator, count * sizeof(TaskMemory));
    if (memory == nullptr) return false;
    tasks = {static_cast<TaskMemory*>(memory), count};
    for (TaskMemory& task : tasks) new (&task) TaskMemory(allocator);
  }
  for (TaskMemory& task : tasks) task.pages.rewind();
  return true;
}

void WorkspaceState::release_tasks() {
  std::destroy(tasks.begin(), tasks.end());
  deallocate(allocator, tasks.data(), tasks.size_bytes());
  tasks = {};
}

Workspace::Workspace(Workspace&& other) noexcept
    : allocator_(other.allocator_), state_(std::exchange(other.state_, nullptr)) {}

Workspace& Workspace::operator=(Workspace&& other) noexcept {
  std::swap(allocator_, other.allocator_);
  std::swap(state_, other.state_);
  return *this;
}

Workspace::~Workspace() {
  if (state_ != nullptr) std::destroy_at(state_);
  deallocate(allocator_, state_, sizeof(WorkspaceState));
}

WorkspaceState* Workspace::state() {
  if (state_ != nullptr) return state_;
  void* memory = allocate(allocator_, sizeof(WorkspaceState));
  if (memory != nullptr) state_ = new (memory) WorkspaceState(allocator_);
  return state_;
}

}  // namespace ninecell::detail
