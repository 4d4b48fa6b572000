#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "draw/scene/request.h"
#include "ninecell/config.h"

namespace ninecell::draw {

/// The items and the query that the playground's page has chosen, and what the library does with
/// them.
class Playground {
 public:
  /// In the order of `SHAPES` in page/shapes.js, which also says what numbers each takes.
  enum class Shape : std::uint8_t {
    kCircle,
    kBox,
    kNearest,
    kRay,
    kCone,
    kCapsule,
    kOrientedBox,
    kRing,
    kPolygon,
    kFrustum
  };
  /// In the order of `PARTS` in page/library.js. A box is four numbers.
  enum class Part : std::uint8_t {
    kCells,
    kSearched,
    kPruned,
    kCandidates,
    kHits,
    kCellsVisited,
    kCircle,
    kPolygon
  };

  /// The page writes into these two.
  std::vector<Box2d> items;
  std::vector<double> numbers;

  Status configure(Structure structure, double cell_size, std::uint32_t leaf_capacity);
  /// Gives the index the items as they are now.
  Status place();
  void choose(Shape shape);

  /// Runs the query with an observer, and fills the parts.
  Status trace();
  [[nodiscard]] const std::vector<double>& part(Part part) const {
    return parts_[static_cast<std::size_t>(part)];
  }

  /// Must come before a scan.
  Status prepare_scan();
  /// Runs the query unobserved, and returns the number of hits.
  std::size_t ask(bool by_scan);
  /// The item nearest to a place, or `kNoId`.
  Id pick(Point2d at, double reach);
  /// For the explainer's player, in JSON.
  [[nodiscard]] Result<std::string> story() const;

 private:
  [[nodiscard]] Shapes<2, double> shapes() const;
  [[nodiscard]] Request<2, double> request() const;

  Structure structure_ = Structure::kGrid;
  Config<2, double> config_;
  IndexPtr<2, double> index_;
  /// A tree of one leaf, so that the scan has the same vector code as the index.
  IndexPtr<2, double> scan_ = make_tree<2, double>({.tree = {.max_depth = 0}}).value();

  std::variant<Sphere2d, Box2d, NearestQuery<2, double>, Ray2d, Cone2d, Capsule2d, OrientedBox2d,
               Ring2d, Polygon<double>, Frustum2d>
      query_;
  std::vector<Point2d> vertices_;

  std::array<std::vector<double>, static_cast<std::size_t>(Part::kPolygon) + 1> parts_;
  Buffer<Id> ids_;
  Buffer<Neighbor<double>> neighbors_;
  Buffer<Hit<double>> hits_;
};

}  // namespace ninecell::draw
