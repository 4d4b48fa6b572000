#include "base/stamp.h"
#include "index/make_engine.h"

namespace ninecell {

const char* name_of(Structure structure) {
  constexpr const char* kNames[] = {"grid", "hash", "tree", "hybrid", "auto"};
  return kNames[static_cast<std::size_t>(structure)];
}

template <int D, class T>
Result<IndexPtr<D, T>> make_index(Structure structure, const Config<D, T>& config) {
  return detail::make_engine(structure, config);
}

#define NINECELL_STAMP(D, T) \
  template Result<IndexPtr<D, T>> make_index(Structure, const Config<D, T>&);
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell
