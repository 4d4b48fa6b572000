// The exact test of the candidates, which writes the entries.

#include <algorithm>
#include <array>
#include <numeric>

#include "analysis/lattice/verlet_list.h"
#include "analysis/scratch.h"
#include "analysis/wide_loops.h"
#include "base/owned.h"
#include "geometry/checks.h"
#include "geometry/distance.h"

#ifndef NINECELL_WITHOUT_3D

namespace ninecell {
namespace detail {
namespace {

Status check_atoms(Strided<Point3d> positions, const NeighborListOptions& options) {
  if (!(options.cutoff >= 0)) return invalid("the cutoff is negative or NaN");
  if (!(options.skin >= 0 && in_range(options.skin))) {
    return invalid("the skin is negative, NaN or infinite");
  }
  if (positions.size() > kMaxIdLimit) return out_of_range("there are more than 2^30 atoms");
  if (!options.radii.empty() && options.radii.size() != positions.size()) {
    return invalid("there must be one radius for each atom");
  }
  for (std::size_t atom = 0; atom < positions.size(); ++atom) {
    if (const Status status = check_point(positions[atom]); !status) return status.at_row(atom);
    if (!options.radii.empty() && !(options.radii[atom] >= 0 && in_range(options.radii[atom]))) {
      return invalid("an atom's radius is negative, NaN or infinite").at_row(atom);
    }
  }
  return {};
}

/// Calls `visit(array, is_wanted)` for each.
template <class Visit>
void for_each_quantity(AtomPairs& pairs, const AtomQuantities& wanted, const Visit& visit) {
  visit(pairs.i, wanted.i);
  visit(pairs.j, wanted.j);
  visit(pairs.distances, wanted.distances);
  visit(pairs.displacements, wanted.displacements);
  visit(pairs.shifts, wanted.shifts);
}

/// Where entries go. What is not wanted is null, so with all null they are only counted.
struct EntryArrays {
  Id* i = nullptr;
  Id* j = nullptr;
  double* distances = nullptr;
  Point3d* displacements = nullptr;
  CellShift* shifts = nullptr;
};

class EntryWriter {
 public:
  EntryWriter(const VerletList& candidates, const UnitCell& lattice,
              const NeighborListOptions& options)
      : candidates_(candidates), cell_(lattice.vectors), options_(options) {}

  /// One thread has room for every candidate. Several count first, to know where each starts.
  Status fill(std::size_t atoms, AtomPairs& found) const {
    const std::size_t tasks = task_count(options_.executor, atoms, kAtomsAtOnce);
    std::array<std::size_t, kMaxTasks + 1> starts{};
    for_each_share(options_.executor, tasks, atoms, [&](Share share) {
      starts[share.task + 1] = tasks == 1 ? candidates_.total() : write(share, {}, 0, SIZE_MAX);
    });
    std::partial_sum(starts.begin(), starts.end(), starts.begin());

    bool has_room = true;
    for_each_quantity(found, options_.quantities, [&](auto& array, bool is_wanted) {
      has_room = has_room && (!is_wanted || array.reserve(starts.back()));
    });
    if (!has_room) return kOutOfMemory;
    const AtomQuantities& wanted = options_.quantities;
    const auto data = [](auto& array, bool is_wanted) {
      return is_wanted ? array.data() : nullptr;
    };
    const EntryArrays arrays{
        data(found.i, wanted.i), data(found.j, wanted.j), data(found.distances, wanted.distances),
        data(found.displacements, wanted.displacements), data(found.shifts, wanted.shifts)};

    std::size_t total = 0;
    for_each_share(options_.executor, tasks, atoms, [&](Share share) {
      const std::size_t end = write(share, arrays, starts[share.task], starts[share.task + 1]);
      if (share.task + 1 == tasks) total = end;
    });
    for_each_quantity(found, wanted,
                      [&](auto& array, bool is_wanted) { array.set_size(is_wanted ? total : 0); });
    return {};
  }

 private:
  static constexpr std::size_t kAtomsAtOnce = 256;

  /// Writes from `next` and never at or past `end`. Returns where it stopped.
  std::size_t write(Share atoms, const EntryArrays& out, std::size_t next, std::size_t end) const {
    for_each_piece(options_.executor, atoms, kAtomsAtOnce,
                   [&](std::size_t begin, std::size_t stop) {
                     run_wide([&] {
                       for (std::size_t i = begin; i < stop; ++i) {
                         const auto [a, b, c] = candidates_.home(i).shift;
                         const bool is_plain = options_.radii.empty() && (a | b | c) == 0;
                         next = is_plain ? write_row<true>(i, out, next, end)
                                         : write_row<false>(i, out, next, end);
                       }
                     });
                   });
    return next;
  }

  /// Every candidate is written, and one that is out of range is written over, so no branch depends
  /// on a distance. An atom is `kPlain` if it has no radius and lies in the reduced cell.
  template <bool kPlain>
  std::size_t write_row(std::size_t i, EntryArrays out, std::size_t next, std::size_t end) const {
    const Image home = candidates_.home(i);
    const Image* const images = candidates_.images();
    const double limit = limit_;
    const std::size_t first = next;
    for (const Id& id : candidates_.row(i)) {
      if (next == end) break;
      NINECELL_PREFETCH(images + (&id)[VerletList::kSpare]);
      const Image& image = images[id];
      CellShift shift = image.shift;
      for (int axis = 0; axis < 3 && !kPlain; ++axis) shift[axis] -= home.shift[axis];
      const Point3d displacement = plus(minus(image.position, home.position),
                                        kPlain ? image.translation : translation_of(shift, cell_));
      const double square = dot(displacement, displacement);
      if (out.j != nullptr) out.j[next] = image.atom;
      if (out.distances != nullptr) out.distances[next] = square;
      if (out.displacements != nullptr) {
        for (int axis = 0; axis < 3; ++axis) out.displacements[next][axis] = displacement[axis];
      }
      if (out.shifts != nullptr) out.shifts[next] = shift;
      next += kPlain || options_.radii.empty()
                  ? square <= limit
                  : std::sqrt(square) <=
                        options_.cutoff + (options_.radii[i] + options_.radii[image.atom]);
    }
    if (out.i != nullptr) std::fill(out.i + first, out.i + next, home.atom);
    if (out.distances != nullptr) take_roots(out.distances + first, next - first);
    return next;
  }

  const VerletList& candidates_;
  Basis cell_;
  const NeighborListOptions& options_;
  double limit_ = squared_limit(options_.cutoff);
};

}  // namespace
}  // namespace detail

class NeighborList::State : public detail::VerletList, public detail::Owned {
 public:
  using VerletList::VerletList;
};

NeighborList::NeighborList(Allocator* allocator) : allocator_(allocator) {}
NeighborList::NeighborList(NeighborList&& other) noexcept = default;
NeighborList& NeighborList::operator=(NeighborList&& other) noexcept = default;
NeighborList::~NeighborList() = default;

Status NeighborList::update(Strided<Point3d> positions, const UnitCell& lattice, AtomPairs& found,
                            const NeighborListOptions& options) {
  using namespace detail;
  for_each_quantity(found, {}, [](auto& array, bool /*is_wanted*/) { array.clear(); });
  if (const Status status = check_atoms(positions, options); !status) return status;
  const Result<ReducedBasis> basis = ReducedBasis::of(lattice);
  if (!basis.ok()) return basis.status();
  if (!state_) state_ = make_owned<State>(allocator_, allocator_);
  if (!state_) return kOutOfMemory;
  if (!state_->follow(positions, lattice, options)) {
    const Status status = state_->search(positions, lattice, basis.value(), options);
    if (!status) return status;
    ++searches_;
  }
  return EntryWriter(*state_, lattice, options).fill(positions.size(), found);
}

}  // namespace ninecell

#endif
