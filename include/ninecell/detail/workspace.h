#pragma once

#include <cstddef>

#include "ninecell/allocator.h"
#include "ninecell/detail/export.h"

namespace ninecell::detail {

struct WorkspaceState;

/// The memory a batch works in. It belongs to the result, because a const call may not write to
/// the index.
class NINECELL_API Workspace {
 public:
  explicit Workspace(Allocator* allocator = nullptr) : allocator_(allocator) {}
  Workspace(Workspace&& other) noexcept;
  Workspace& operator=(Workspace&& other) noexcept;
  ~Workspace();

  /// Created on first use. Null if memory ran out.
  WorkspaceState* state();

 private:
  Allocator* allocator_;
  WorkspaceState* state_ = nullptr;
};

/// The library's way in to the private parts of a result.
struct ResultAccess;

}  // namespace ninecell::detail
