#pragma once

// Pictures of an index. Link `ninecell::draw`.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>

#include "ninecell/index.h"

namespace ninecell {

enum class Axis : std::uint8_t { kX, kY, kZ };

/// The arguments of `Index::nearest`.
template <int D, class T>
struct NearestQuery {
  Point<D, T> at;
  std::size_t k = 1;
};

/// No query, or one to run and show. A ray shows all its hits. For other shapes, see `draw_svg`.
template <int D, class T>
using DrawnQuery = std::variant<std::monostate, Box<D, T>, Sphere<D, T>, NearestQuery<D, T>,
                                Ray<D, T>, Cone<D, T>, Frustum<D, T>>;

/// Fill it with designated initialisers: new fields may be added.
template <int D, class T>
struct DrawOptions {
  DrawnQuery<D, T> query{};
  Mask mask = kAllMasks;  ///< For the query. Every item is drawn.
  /// The part of space to show. By default, all the items and the query.
  std::optional<Box<D, T>> view{};
  Axis along = Axis::kZ;  ///< In 3D, the axis to project along.
  int width = 800;        ///< In pixels, from 320 to 8192.
  std::string title{};    ///< UTF-8, shown as it is.
  /// Names an item, in UTF-8. Asked only for the few whose names fit in the picture.
  std::function<std::string(Id)> label{};
  /// Colours each item by its cluster, as from `find_clusters`. A negative one is noise, in grey.
  std::function<std::int32_t(Id)> cluster{};
};

/// An SVG document of the index's cells, shaded by crowding, and its items. Given a query, it adds
/// the shape, the cells visited and pruned, the candidates and the hits. Whatever is too numerous
/// to draw one by one is shaded by density, so the size of the result does not grow with the index.
template <int D, class T>
NINECELL_API Result<std::string> draw_svg(const Index<D, T>& index,
                                          const DrawOptions<D, T>& options = {});

/// The same with a region of any shape as the query, in place of `DrawOptions::query`.
template <int D, class T>
NINECELL_API Result<std::string> draw_svg(const Index<D, T>& index,
                                          typename Index<D, T>::Region region,
                                          const DrawOptions<D, T>& options = {});

}  // namespace ninecell
