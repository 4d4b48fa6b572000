#pragma once

#include <algorithm>
#include <optional>

#include "grid/dense_directory.h"
#include "grid/planner.h"
#include "hash/hash_directory.h"
#include "world/census.h"

namespace ninecell::detail {

/// Says which structure suits some shapes, and when its last answer has gone stale.
template <int D, class T>
class Advisor {
 public:
  /// The data as it was at a decision.
  struct Basis {
    std::size_t items = 0;
    T radius = 0;
    double cell_size = 1;
    double cellmates = 0;
    double width = 0;
  };

  struct Advice {
    Structure structure;
    bool needs_new_cells;  ///< Even if the structure is the same.
    Basis basis;
  };

  explicit Advisor(Allocator* allocator) : census_(allocator) {}

  /// Nothing while the data is like `last`, which is the hysteresis. Also nothing without
  /// memory. It reads only a sample, so it may advise on invalid shapes.
  std::optional<Advice> review(const Shapes<D, T>& shapes, const Config<D, T>& config,
                               const Basis& last) {
    const std::size_t items = shapes.size();
    if (items < kFewItems || items > config.id_limit || shapes.max().size() != items) return {};
    if (!census_.take(shapes)) return {};
    const bool has_drifted =
        differ(config.radius, last.radius, 1.25) ||
        differ(census_.cellmates(last.cell_size) + 0.25, last.cellmates + 0.25, 3);
    const bool has_grown_or_shrunk =
        differ(census_.width(), last.width, 2) ||
        differ(static_cast<double>(items), static_cast<double>(last.items), 2);
    if (!has_drifted && !has_grown_or_shrunk) return {};

    const Source<D, T> source{shapes, {}, {}, {census_.extent(), census_.extent()}};
    Basis basis{items, config.radius, 0, 0, census_.width()};
    const Structure structure = choose(source, config, basis);
    return Advice{structure, has_drifted && last.items > 0, basis};
  }

  [[nodiscard]] std::size_t bytes() const { return census_.bytes(); }

  /// Below this, any structure is as good as a scan.
  static constexpr std::size_t kFewItems = 64;

 private:
  static bool differ(double a, double b, double ratio) { return a > b * ratio || b > a * ratio; }

  // A grid wins until its cells hold a crowd that a query does not want. The limit is about
  // where a tree drew level, on hot spots and scattered clumps of 50,000 points in 2D and 3D.
  // Leaves in `basis` the last cells that it tried.
  Structure choose(const Source<D, T>& source, const Config<D, T>& config, Basis& basis) {
    constexpr double kCrowd = 60;
    const bool has_radius = config.radius > 0;
    const double too_many = has_radius ? kCrowd + 4 * census_.cellmates(config.radius) : kCrowd;
    const auto is_roomy = [&](const CellWish& wish) {
      basis.cell_size = Planner<D, T>(config, wish).plan(source, false, {}).cell_size;
      basis.cellmates = census_.cellmates(basis.cell_size);
      return basis.cellmates <= too_many;
    };

    // A dense grid keeps within its budget by making its cells larger, unless it was given them.
    CellWish budget = DenseDirectory::kWish;
    budget.max_cells =
        std::min(budget.max_cells, budget.cells_per_item * static_cast<double>(basis.items));
    const bool suits_grid = is_roomy(DenseDirectory::kWish) && Planner<D, T>::check(config, budget);
    if (has_radius || config.cell_size) {
      if (suits_grid) return Structure::kGrid;
      // Cells that fit a hot spot leave each item outside it alone, and slow to pair.
      const bool suits_hash = is_roomy(HashDirectory::kWish) &&
                              (config.cell_size || census_.strays(basis.cell_size) < 0.3);
      return suits_hash ? Structure::kHash : Structure::kTree;
    }
    // Expect searches for the nearest, which cross many empty cells in a hash or beside a surface.
    const bool is_surface = D == 3 && estimate_spacing(source.shapes).dimension < D;
    return suits_grid && !is_surface ? Structure::kGrid : Structure::kTree;
  }

  Census<D, T> census_;
};

}  // namespace ninecell::detail
