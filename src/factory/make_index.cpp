#include <type_traits>

#include "base/stamp.h"
#include "index/make_engine.h"
#include "index/settings.h"
#include "ninecell/layers.h"
#include "world/geographic/geographic_index.h"
#include "world/periodic/periodic_index.h"

namespace ninecell {

const char* name_of(Structure structure) {
  switch (structure) {
    case Structure::kGrid:
      return "grid";
    case Structure::kHash:
      return "hash";
    case Structure::kTree:
      return "tree";
    case Structure::kHybrid:
      return "hybrid";
    case Structure::kAuto:
      return "auto";
  }
  return "unknown";
}

template <int D, class T>
Result<IndexPtr<D, T>> make_index(Structure structure, const Config<D, T>& config) {
  const bool is_periodic = config.period != Point<D, T>{};
  if (config.geographic) {
    if (is_periodic) return Status(Code::kUnsupported, "a geographic index cannot have a period");
    if constexpr (D == 2 && std::is_same_v<T, double>) {
      NINECELL_IF_2D(NINECELL_IF_3D(return detail::make_geographic_index(structure, config);))
      return Status(Code::kUnsupported, "a geographic index needs a build with 3D in double");
    }
    return Status(Code::kUnsupported, "a geographic index must be 2D and in double precision");
  }
  if (is_periodic) return detail::make_periodic_index(structure, config);
  return detail::make_engine(structure, config);
}

template <int D, class T>
Result<IndexPtr<D, T>> detail::make_like(const Settings<D, T>& settings) {
  if (!settings.scenery) return make_index(settings.structure, settings.config);
  auto layers = make_layers(*settings.scenery, settings.structure, settings.config);
  if (!layers.ok()) return layers.status();
  return IndexPtr<D, T>(std::move(layers).value());
}

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type
#define NINECELL_STAMP(D, T)                                                  \
  template Result<IndexPtr<D, T>> make_index(Structure, const Config<D, T>&); \
  template Result<IndexPtr<D, T>> detail::make_like(const detail::Settings<D, T>&);
// NOLINTEND(bugprone-macro-parentheses)
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell
