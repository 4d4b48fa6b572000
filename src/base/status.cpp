#include "ninecell/status.h"

#include <cstdio>
#include <cstdlib>

namespace ninecell {

void Status::abort_with_message() const {
  std::fprintf(stderr, "ninecell: %s\n", message().c_str());
  std::abort();
}

}  // namespace ninecell
