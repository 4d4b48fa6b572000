#pragma once

#include <cstddef>
#include <span>

#include "analysis/lattice/reduced_basis.h"
#include "base/errors.h"
#include "ninecell/config.h"

namespace ninecell::detail {

/// One periodic copy of an atom, in one cache line.
struct Image {
  Point3d position;     ///< Of the atom itself, as it was given.
  Point3d translation;  ///< `translation_of(shift)`.
  CellShift shift;
  Id atom;
};

inline Point3d translation_of(const CellShift& shift, const Basis& cell) {
  const auto real = [&](int axis) { return static_cast<double>(shift[axis]); };
  return combine({real(0), real(1), real(2)}, cell);
}

/// For each atom, the images that are within the cutoff and the skin: its candidates.
///
/// Each atom is wrapped into the reduced cell, which makes its *home* image, and is copied to
/// wherever else it could be in range of that cell. An ordinary index of all these images then
/// lists the neighbours of the homes. Images are numbered in the order of (atom, shift), so a
/// sorted row is in the order of the answer.
class VerletList {
 public:
  explicit VerletList(Allocator* allocator);

  /// Moves the images along with valid input. False if the rows may no longer hold every neighbour.
  [[nodiscard]] bool follow(Strided<Point3d> positions, const UnitCell& lattice,
                            const NeighborListOptions& options);
  /// Finds new rows for valid input. A refusal keeps the old ones.
  Status search(Strided<Point3d> positions, const UnitCell& lattice, const ReducedBasis& basis,
                const NeighborListOptions& options);

  [[nodiscard]] const Image* images() const { return images_.data(); }
  [[nodiscard]] const Image& home(std::size_t atom) const { return images_[atoms_[atom].home]; }
  /// `kSpare` readable ids follow each row.
  [[nodiscard]] std::span<const Id> row(std::size_t atom) const {
    return {rows_.data() + atoms_[atom].row_start, atoms_[atom].row_size};
  }
  [[nodiscard]] std::size_t total() const;

  static constexpr std::size_t kSpare = 16;

 private:
  struct Atom {
    Point3d anchor;  // Where it was at the search.
    Point3d jump;    // By how many reduced vectors its owner has wrapped it since.
    double radius;
    Id first_image;
    Id home;
    std::size_t row_start;
    std::size_t row_size;
  };

  [[nodiscard]] std::span<Image> images_of(std::size_t atom);
  Status make_images(Strided<Point3d> positions, Strided<double> radii, const Point3d& depths);
  Status list_near_homes(double padding, bool has_radii, Executor* executor);
  Status keep_rows(double padding, bool has_radii, Executor* executor);

  Allocator* allocator_;
  bool is_valid_ = false;

  // What the rows were made for.
  UnitCell lattice_;
  ReducedBasis basis_;
  double cutoff_ = 0;
  double skin_ = 0;
  double reach_ = 0;  // The greatest distance between candidates.
  bool half_ = false;

  Buffer<Atom> atoms_;
  Buffer<Image> images_;
  Buffer<Id> rows_;

  // For the search alone.
  Buffer<Point3d> low_corners_;
  Buffer<Point3d> high_corners_;
  Buffer<Mask> masks_;
  IndexPtr<3, double> index_;
  Rows<Id> lists_;
};

}  // namespace ninecell::detail
