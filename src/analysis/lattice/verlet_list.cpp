#include "analysis/lattice/verlet_list.h"

#include <algorithm>
#include <array>
#include <numbers>

#include "analysis/scratch.h"
#include "analysis/wide_loops.h"

#ifndef NINECELL_WITHOUT_3D

namespace ninecell::detail {
namespace {

constexpr Mask kHome = 1;
constexpr Mask kCopy = 2;
/// By how many cells an atom may be wrapped, and keep its candidates.
constexpr double kLongestJump = 2;

CellShift shift_of(const Point3d& steps) {
  const auto whole = [&](int axis) { return static_cast<std::int32_t>(steps[axis]); };
  return {whole(0), whole(1), whole(2)};
}

template <class Function>
Point3d on_each_axis(const Point3d& point, const Function& function) {
  return {function(point.x), function(point.y), function(point.z)};
}

Point3d magnitudes(const Point3d& point) {
  return on_each_axis(point, [](double value) { return std::abs(value); });
}

double greatest(const Point3d& point) { return std::max({point.x, point.y, point.z}); }

double radius_at(Strided<double> radii, std::size_t atom) {
  return radii.empty() ? 0 : radii[atom];
}

/// How many cells deep a distance reaches along each reduced vector.
Point3d depths_of(double reach, const ReducedBasis& basis) {
  Point3d depths;
  for (int k = 0; k < basis.rank; ++k) depths[k] = reach * norm(basis.duals[k]);
  return depths;
}

Status check_image_count(std::size_t atoms, const Point3d& depths) {
  const double each = (1 + 2 * depths.x) * (1 + 2 * depths.y) * (1 + 2 * depths.z);
  const auto count = static_cast<double>(atoms);
  if (each <= 0x1p20 && count * each <= 0x1p24 + 64 * count) return {};
  return out_of_range("the cutoff spans so many cells that the atoms have too many images");
}

Status check_entry_count(std::size_t atoms, double usual_reach, const ReducedBasis& basis) {
  const double ball = 4 * std::numbers::pi / 3 * std::pow(usual_reach, 3);
  const auto count = static_cast<double>(atoms);
  if (basis.rank < 3 || count * count * ball <= 0x1p32 * basis.volume) return {};
  return out_of_range("at this density, the cutoff gives a list of more than 2^32 entries");
}

/// By how much the distance between two images may differ from that which the list reports.
Result<double> rounding_margin(Strided<Point3d> positions, const ReducedBasis& basis,
                               const Point3d& depths) {
  if (basis.rank == 0) return 0.0;
  const Basis step_counts{magnitudes(basis.steps[0]), magnitudes(basis.steps[1]),
                          magnitudes(basis.steps[2])};
  const Point3d spare = on_each_axis(depths, [](double depth) { return depth + 2 + kLongestJump; });
  if (!(greatest(combine(spare, step_counts)) < 0x1p30)) {
    return out_of_range("the cell is so skewed that a shift would pass 2^30");
  }
  double largest = 0;
  for (std::size_t atom = 0; atom < positions.size(); ++atom) {
    const Point3d cells = plus(magnitudes(project(positions[atom], basis.duals)), spare);
    if (!(greatest(combine(cells, step_counts)) < 0x1p30)) {
      return out_of_range("an atom is more than 2^30 cells from the origin").at_row(atom);
    }
    largest = std::max(largest, greatest(magnitudes(positions[atom])) + dot(cells, basis.paths));
  }
  return 64 * std::numeric_limits<double>::epsilon() * largest;
}

/// For distinct ids. To count those that are less takes no branch, and a vector counts for several.
void sort_into(std::span<const Id> ids, Id* out) {
  using Keys = Wide<std::int32_t, 8>;
  constexpr std::size_t kMostCounted = 256;
  constexpr std::size_t kAtOnce = 2 * Keys::kSize;
  if (ids.size() > kMostCounted) {
    if (out != ids.data()) std::ranges::copy(ids, out);
    return std::sort(out, out + ids.size());
  }
  std::array<std::int32_t, kMostCounted + kAtOnce> keys;
  std::array<std::int32_t, kMostCounted + kAtOnce> ranks;
  std::fill_n(std::ranges::copy(ids, keys.data()).out, kAtOnce, 0);
  for (std::size_t first = 0; first < ids.size(); first += kAtOnce) {
    Keys low, high, low_ranks{}, high_ranks{};
    low.load(&keys[first]);
    high.load(&keys[first + Keys::kSize]);
    for (const std::int32_t other : std::span(keys.data(), ids.size())) {
      low_ranks.count_greater(low, other);
      high_ranks.count_greater(high, other);
    }
    low_ranks.store(&ranks[first]);
    high_ranks.store(&ranks[first + Keys::kSize]);
  }
  for (std::size_t i = 0; i < ids.size(); ++i) out[ranks[i]] = static_cast<Id>(keys[i]);
}

}  // namespace

VerletList::VerletList(Allocator* allocator)
    : allocator_(allocator),
      atoms_(allocator),
      images_(allocator),
      rows_(allocator),
      low_corners_(allocator),
      high_corners_(allocator),
      masks_(allocator),
      lists_(allocator) {}

std::size_t VerletList::total() const {
  std::size_t sum = 0;
  for (const Atom& atom : atoms_) sum += atom.row_size;
  return sum;
}

std::span<Image> VerletList::images_of(std::size_t atom) {
  const std::size_t end = atom + 1 < atoms_.size() ? atoms_[atom + 1].first_image : images_.size();
  return {images_.data() + atoms_[atom].first_image, images_.data() + end};
}

// The change of the cell is a linear map, which shortens no vector by more than `strain` times its
// length. Each atom's drift is counted from where that map takes it.
bool VerletList::follow(Strided<Point3d> positions, const UnitCell& lattice,
                        const NeighborListOptions& options) {
  if (!is_valid_ || positions.size() != atoms_.size() || lattice.periodic != lattice_.periodic ||
      options.cutoff != cutoff_ || options.skin != skin_ || options.half != half_)
    return false;
  Basis vectors;
  Basis changes;
  for (int k = 0; k < 3; ++k) {
    vectors[k] = combine(basis_.steps[k], lattice.vectors);
    changes[k] = minus(vectors[k], basis_.vectors[k]);
  }
  const auto moved_by_cell = [&](const Point3d& point) {
    return combine(project(point, basis_.duals), changes);
  };
  const double strain = std::hypot(norm(moved_by_cell({1, 0, 0})), norm(moved_by_cell({0, 1, 0})),
                                   norm(moved_by_cell({0, 0, 1})));
  const double leeway = (skin_ - (strain > 0 ? strain * reach_ : 0)) / 2;
  if (!(leeway >= 0)) return false;

  for (std::size_t i = 0; i < atoms_.size(); ++i) {
    Atom& atom = atoms_[i];
    const Point3d position = positions[i];
    Point3d drift = minus(minus(position, atom.anchor), moved_by_cell(atom.anchor));
    Point3d jump;
    if (dot(drift, drift) > leeway * leeway) {
      jump = on_each_axis(project(drift, basis_.duals), [](double by) { return std::round(by); });
      drift = minus(drift, combine(jump, vectors));
      if (!(norm(drift) <= leeway && greatest(magnitudes(jump)) <= kLongestJump)) return false;
    }
    if (radius_at(options.radii, i) != atom.radius) return false;
    const CellShift undo = shift_of(combine(minus(atom.jump, jump), basis_.steps));
    atom.jump = jump;
    for (Image& image : images_of(i)) {
      for (int axis = 0; axis < 3; ++axis) image.shift[axis] += undo[axis];
      image.position = position;
      image.translation = translation_of(image.shift, lattice.vectors);
    }
  }
  return true;
}

Status VerletList::search(Strided<Point3d> positions, const UnitCell& lattice,
                          const ReducedBasis& basis, const NeighborListOptions& options) {
  double largest_radius = 0;
  double mean_radius = 0;
  for (std::size_t atom = 0; atom < options.radii.size(); ++atom) {
    largest_radius = std::max(largest_radius, options.radii[atom]);
    mean_radius += options.radii[atom] / static_cast<double>(options.radii.size());
  }
  const double gap = options.cutoff + options.skin;
  const double reach = gap + 2 * largest_radius;
  Status status = check_image_count(positions.size(), depths_of(reach, basis));
  if (status) status = check_entry_count(positions.size(), gap + 2 * mean_radius, basis);
  if (!status) return status;
  const Result<double> margin = rounding_margin(positions, basis, depths_of(reach, basis));
  if (!margin.ok()) return margin.status();
  const double padding = gap + margin.value() + 1e-12 * reach + 1e-150;
  const Point3d depths = depths_of(padding + 2 * largest_radius, basis);
  if (status = check_image_count(positions.size(), depths); !status) return status;

  lattice_ = lattice;
  basis_ = basis;
  cutoff_ = options.cutoff;
  skin_ = options.skin;
  reach_ = reach;
  half_ = options.half;
  status = make_images(positions, options.radii, depths);
  if (status) status = list_near_homes(padding, largest_radius > 0, options.executor);
  if (status) status = keep_rows(padding, largest_radius > 0, options.executor);
  is_valid_ = status.ok();
  return status;
}

Status VerletList::make_images(Strided<Point3d> positions, Strided<double> radii,
                               const Point3d& depths) {
  atoms_.clear();
  images_.clear();
  if (!atoms_.resize(positions.size()) || !images_.reserve(2 * positions.size()))
    return kOutOfMemory;
  for (std::size_t i = 0; i < positions.size(); ++i) {
    const Point3d position = positions[i];
    const Point3d fractions = project(position, basis_.duals);
    Point3d to_home;
    CellShift low{};
    CellShift high{};
    for (int k = 0; k < basis_.rank; ++k) {
      to_home[k] = -std::floor(fractions[k]);
      const double within = fractions[k] + to_home[k];
      low[k] = -static_cast<std::int32_t>(depths[k] + within);
      high[k] = static_cast<std::int32_t>(depths[k] + (1 - within));
    }
    const std::size_t first = images_.size();
    const CellShift home = shift_of(combine(to_home, basis_.steps));
    for (CellShift at = low; at[0] <= high[0]; ++at[0]) {
      for (at[1] = low[1]; at[1] <= high[1]; ++at[1]) {
        for (at[2] = low[2]; at[2] <= high[2]; ++at[2]) {
          CellShift shift = shift_of(translation_of(at, basis_.steps));
          for (int axis = 0; axis < 3; ++axis) shift[axis] += home[axis];
          const Image image{position, translation_of(shift, lattice_.vectors), shift,
                            static_cast<Id>(i)};
          if (!images_.push_back(image)) return kOutOfMemory;
        }
      }
    }
    const std::span<Image> own(images_.data() + first, images_.end());
    if (own.size() > 1) std::ranges::sort(own, {}, &Image::shift);
    const Image* at_home = &*std::ranges::lower_bound(own, home, {}, &Image::shift);
    atoms_[i] = {position,
                 {},
                 radius_at(radii, i),
                 static_cast<Id>(first),
                 static_cast<Id>(at_home - images_.data()),
                 0,
                 0};
  }
  return {};
}

// Atoms with radii go in as boxes, so that one large atom does not widen the search for the rest.
Status VerletList::list_near_homes(double padding, bool has_radii, Executor* executor) {
  if (!low_corners_.resize(images_.size()) || !masks_.resize(images_.size()) ||
      !high_corners_.resize(has_radii ? images_.size() : 0))
    return kOutOfMemory;
  for (std::size_t id = 0; id < images_.size(); ++id) {
    const Atom& atom = atoms_[images_[id].atom];
    const Point3d at = plus(images_[id].position, images_[id].translation);
    const Point3d extent = times(has_radii ? atom.radius : 0, {1, 1, 1});
    low_corners_[id] = minus(at, extent);
    if (has_radii) high_corners_[id] = plus(at, extent);
    masks_[id] = id == atom.home ? kHome : kCopy;
  }
  if (!index_) {
    auto made = make_auto<3, double>({.id_limit = kMaxIdLimit, .allocator = allocator_});
    if (!made.ok()) return made.status();
    index_ = std::move(made).value();
  }
  using Bodies = Shapes<3, double>;
  Status status = index_->set_usual_radius(std::isfinite(padding) ? padding : 0);
  if (status) {
    status = index_->assign(has_radii ? Bodies(low_corners_, high_corners_) : Bodies(low_corners_),
                            {.masks = masks_, .executor = executor});
  }
  if (!status) return {status.code(), status.reason()};  // Its row would be that of an image.
  return index_->neighbors(padding, lists_,
                           {.mask = kHome, .rows_by_id = true, .executor = executor});
}

Status VerletList::keep_rows(double padding, bool has_radii, Executor* executor) {
  constexpr std::size_t kAtomsAtOnce = 256;
  std::size_t end = 0;
  for (std::size_t i = 0; i < atoms_.size(); ++i) {
    atoms_[i].row_start = std::exchange(end, end + lists_[i].size());
  }
  rows_.clear();
  if (!rows_.resize(end + kSpare)) return kOutOfMemory;
  std::fill_n(rows_.data() + end, kSpare, 0);

  const auto are_near = [&](const Image& a, const Image& b) {
    const Point3d apart = minus(plus(a.position, a.translation), plus(b.position, b.translation));
    return norm(apart) <= padding + (atoms_[a.atom].radius + atoms_[b.atom].radius);
  };
  const auto keep_row = [&](std::size_t i) {
    Atom& atom = atoms_[i];
    Id* const first = rows_.data() + atom.row_start;
    prefetch_all(std::span(lists_[std::min(i + 8, atoms_.size() - 1)]));
    std::span<const Id> kept = lists_[i];
    if (half_ || has_radii) {
      Id* last = first;
      for (const Id id : lists_[i]) {
        *last = id;
        last += (!half_ || id > atom.home) && (!has_radii || are_near(home(i), images_[id]));
      }
      kept = {first, last};
    }
    atom.row_size = kept.size();
    sort_into(kept, first);
  };
  const std::size_t tasks = task_count(executor, atoms_.size(), kAtomsAtOnce);
  for_each_share(executor, tasks, atoms_.size(), [&](Share share) {
    for_each_piece(executor, share, kAtomsAtOnce, [&](std::size_t begin, std::size_t stop) {
      run_wide([&] {
        for (std::size_t i = begin; i < stop; ++i) keep_row(i);
      });
    });
  });
  return must_stop(executor) ? kStopped : Status();
}

}  // namespace ninecell::detail

#endif
