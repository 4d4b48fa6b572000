// The searches of `KDTree`, in any p-norm and with SciPy's results.

#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>

#include <algorithm>
#include <optional>
#include <tuple>
#include <vector>

#include "minkowski.h"
#include "rows.h"
#include "shared_index.h"
#include "workers.h"

namespace ninecell::python {
namespace {

/// p, the period as one row, and the points of the tree that is searched.
using Norm = std::tuple<double, Table, Table>;

template <int D>
struct Measure {
  Minkowski<D> norm{2, {}};
  Strided<Point<D, double>> points;

  /// Without a norm it is Euclidean, and must not be asked for a distance.
  Measure(const Index<D, double>& index, const std::optional<Norm>& given) {
    if (!given) return;
    const auto& [p, period, table] = *given;
    points = rows_of<Point<D, double>, double>(table);
    require(period.shape(0) == 1 && points.size() == index.size(), "the norm is another tree's");
    norm = {p, rows_of<Point<D, double>, double>(period)[0]};
  }

  double operator()(const Point<D, double>& from, Id id) const {
    return norm.distance(from, points[id]);
  }
};

/// Calls `function(first, second)` with the indexes of two trees, which are of doubles.
template <class Function>
void read_trees(const SharedIndex& first, const SharedIndex& second, const Function& function) {
  first.read(second, [&]<int D, class T>(const Index<D, T>& a, const Index<D, T>& b) {
    require(std::is_same_v<T, double>, "a tree is of float64");
    if constexpr (std::is_same_v<T, double>) function(a, b);
  });
}

/// Calls `work(begin, end)`, which returns a status, for shares of some rows on the threads.
template <class Work>
void share_rows(QueryWorkers& threads, std::size_t rows, const Work& work) {
  constexpr std::size_t kRowsPerTask = 64;
  if (rows <= kRowsPerTask) return check(work(0, rows));
  std::vector<Status> outcomes((rows - 1) / kRowsPerTask + 1);
  threads.parallel_for(outcomes.size(), [&](std::size_t task) {
    outcomes[task] = work(task * kRowsPerTask, std::min((task + 1) * kRowsPerTask, rows));
  });
  for (const Status& outcome : outcomes) check(outcome);
}

constexpr Status kNoRoom{Code::kOutOfMemory, "out of memory"};

/// Finds the `k` nearest in another norm. The farthest of the Euclidean `k` bounds their distance.
template <int D>
Status rank_again(const Index<D, double>& index, const Measure<D>& measure,
                  const Point<D, double>& at, std::span<const Neighbor<double>> euclidean,
                  std::size_t k, double limit, Buffer<Id>& ids, Buffer<Neighbor<double>>& ranked) {
  double bound = euclidean.size() < k ? limit : 0;
  for (const Neighbor<double>& near : euclidean) bound = std::max(bound, measure(at, near.id));
  bound = std::min(bound, limit);
  const Status status = index.query(Sphere<D, double>{at, measure.norm.reach(bound)}, ids);
  ranked.clear();
  for (const Id id : ids) {
    const double distance = measure(at, id);
    if (distance <= bound && !ranked.push_back({id, distance})) return kNoRoom;
  }
  const auto order = [](const Neighbor<double>& near) { return std::pair(near.distance, near.id); };
  std::ranges::partial_sort(ranked, ranked.begin() + std::min(k, ranked.size()), {}, order);
  return status;
}

/// The neighbours of the given ranks, counted from 1, among those nearer than `bound`.
nb::tuple ranked_nearest(const SharedIndex& tree, const Table& at,
                         const Column<std::int64_t>& wanted, double bound,
                         const std::optional<Norm>& norm, std::size_t workers) {
  const std::span<const std::int64_t> ranks = values_of(wanted);
  require(!ranks.empty() && std::ranges::min(ranks) >= 1, "a rank is 1 or more");
  // SciPy's bound is open and the index's is closed.
  const double limit = std::isinf(bound) ? bound : std::nextafter(bound, 0);
  Output distances, ids;
  read_trees(tree, tree, [&]<int D>(const Index<D, double>& index, const auto& /*same*/) {
    using Found = std::span<const Neighbor<double>>;
    QueryWorkers threads(workers);
    const Measure<D> measure(index, norm);
    const auto points = rows_of<Point<D, double>, double>(at);
    const std::size_t k = std::min<std::size_t>(std::ranges::max(ranks), index.size());
    auto* const all_distances = distances.allocate<double>({points.size(), ranks.size()});
    auto* const all_ids = ids.allocate<std::int64_t>({points.size(), ranks.size()});
    const auto write = [&](std::size_t row, Found found) {
      for (std::size_t column = 0, place = row * ranks.size(); column < ranks.size(); ++column) {
        const auto rank = static_cast<std::size_t>(ranks[column] - 1);
        all_ids[place] = rank < found.size() ? found[rank].id : index.size();
        all_distances[place++] = rank < found.size() ? found[rank].distance : kInfinity<double>;
      }
    };
    const auto use = [&](std::size_t first, auto some, const Rows<Neighbor<double>>& found) {
      if (measure.norm.is_euclidean()) {
        for (std::size_t row = 0; row < found.size(); ++row) write(first + row, found[row]);
        return;
      }
      share_rows(threads, found.size(), [&](std::size_t begin, std::size_t end) {
        Buffer<Id> near;
        Buffer<Neighbor<double>> ranked;
        Status status;
        for (std::size_t row = begin; row < end && status && !threads.stop_requested(); ++row) {
          if (bound > 0) {
            status = rank_again(index, measure, some[row], found[row], k, limit, near, ranked);
          }
          write(first + row, ranked);
        }
        return status;
      });
    };
    // A few high ranks must not cost much more memory than their answers do. Threads need larger
    // parts, to have something to share.
    const std::size_t least_held =
        threads.concurrency() == 1 ? 1 << 15 : threads.concurrency() << 18;
    const std::size_t most_held =
        std::max(least_held, std::min<std::size_t>(points.size() * ranks.size(), 1 << 22));
    nearest_in_parts<D, double>(index, points, k, most_held,
                                {.mask = bound > 0 ? kAllMasks : 0,
                                 .max_distance = measure.norm.reach(limit),
                                 .executor = threads.get()},
                                use);
  });
  return nb::make_tuple(distances.release(), ids.release());
}

nb::list as_lists(const Buffer<Id>& ids, std::span<const std::uint64_t> lengths) {
  nb::list lists;
  const Id* next = ids.data();
  for (const std::uint64_t length : lengths) {
    const auto list = nb::steal(PyList_New(static_cast<Py_ssize_t>(length)));
    if (!list.is_valid() || PyErr_CheckSignals() != 0) throw nb::python_error();
    for (std::size_t i = 0; i < length; ++i) {
      PyList_SetItem(list.ptr(), i, nb::int_(*next++).release().ptr());
    }
    lists.append(list);
  }
  return lists;
}

/// For each centre, a list of the points in range, or an array of their numbers. One radius may
/// stand for all.
nb::object in_balls(const SharedIndex& tree, const Table& at, const Column<double>& radii,
                    bool sorted, bool only_lengths, const std::optional<Norm>& norm,
                    std::size_t workers) {
  require(radii.size() == 1 || radii.size() == at.shape(0), "the lengths differ");
  const auto radius_of = [&](std::size_t row) { return radii(radii.size() == 1 ? 0 : row); };
  Buffer<Id> ids(CachingAllocator::shared());
  Buffer<std::uint64_t> lengths;
  read_trees(tree, tree, [&]<int D>(const Index<D, double>& index, const auto& /*same*/) {
    QueryWorkers threads(workers);
    const QueryOptions<D, double> options{.sorted = sorted, .executor = threads.get()};
    const Measure<D> measure(index, norm);
    const auto centers = rows_of<Point<D, double>, double>(at);
    std::vector<Sphere<D, double>> balls(centers.size());
    for (std::size_t row = 0; row < balls.size(); ++row) {
      balls[row] = {centers[row], measure.norm.reach(radius_of(row))};
    }
    if (only_lengths && !norm) return check(index.count(balls, lengths, options));
    if (!lengths.resize(balls.size())) throw std::bad_alloc();
    const auto is_in = [&](std::size_t row, Id id) {
      return !norm || measure(balls[row].center, id) <= radius_of(row);
    };
    if (only_lengths) {
      return share_rows(threads, balls.size(), [&](std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end && !threads.stop_requested(); ++row) {
          lengths[row] = 0;
          const auto count = [&](Id id) { return lengths[row] += is_in(row, id), true; };
          if (const Status status = index.query(balls[row], count); !status)
            return status.at_row(row);
        }
        return Status();
      });
    }
    Rows<Id> hits(CachingAllocator::shared());
    check(index.query(balls, hits, options));
    if (!ids.resize(hits.total())) throw std::bad_alloc();
    Id* next = ids.data();
    for_each_row(hits, [&](const Row<Id>& row) {
      const Id* const first = next;
      next = std::ranges::copy_if(row, next, [&](Id id) { return is_in(row.subject(), id); }).out;
      lengths[row.subject()] = static_cast<std::uint64_t>(next - first);
    });
  });
  if (!only_lengths) return as_lists(ids, lengths);
  Output counts;
  counts.adopt<std::int64_t>(std::move(lengths), {at.shape(0)});
  return counts.release();
}

/// Calls `take(pair, distance)`, until it returns false, for the pairs in range of one tree or,
/// given the other, of the two. `points` are those of the first, and `norm` has the second's.
template <class Take>
void for_each_pair(const SharedIndex& tree, const SharedIndex* other, const Table& points,
                   double radius, const Norm& norm, const Take& take) {
  const auto run = [&]<int D>(const Index<D, double>& first, const Index<D, double>& second) {
    const Measure<D> measure(second, norm);
    const auto from = rows_of<Point<D, double>, double>(points);
    require(from.size() == first.size(), "the points are another tree's");
    ReleasedGil& call = *ReleasedGil::current();
    std::size_t seen = 0;
    const auto visit = [&](const Pair& pair) {
      const double distance = measure(from[pair.a], pair.b);
      return (distance > radius || take(pair, distance)) && (++seen % 4096 != 0 || !call.poll());
    };
    const double reach = measure.norm.reach(radius);
    check(other != nullptr ? first.join(second, reach, visit) : first.pairs(reach, visit));
  };
  read_trees(tree, other != nullptr ? *other : tree, run);
}

nb::tuple pairs_in_norm(const SharedIndex& tree, const SharedIndex* other, const Table& points,
                        double radius, const Norm& norm) {
  Buffer<std::array<std::int64_t, 2>> found(CachingAllocator::shared());
  Buffer<double> measured(CachingAllocator::shared());
  bool has_room = true;
  for_each_pair(tree, other, points, radius, norm, [&](Pair pair, double distance) {
    return has_room = found.push_back({pair.a, pair.b}) && measured.push_back(distance);
  });
  if (!has_room) throw std::bad_alloc();
  Output ids, distances;
  ids.adopt<std::int64_t>(std::move(found), {measured.size(), 2});
  distances.adopt(std::move(measured));
  return nb::make_tuple(ids.release(), distances.release());
}

/// For each of the ascending `radii`, sums over the pairs whose distance is at most that and above
/// the one before. A pair counts as the product of its weights, or as 1 if there are none.
nb::object weigh_pairs(const SharedIndex& tree, const SharedIndex* other, const Table& points,
                       const Column<double>& radii, const Norm& norm,
                       const std::optional<std::tuple<Column<double>, Column<double>>>& weights) {
  require(radii.size() > 0, "there are no radii");
  require(!weights || (std::get<0>(*weights).size() == points.shape(0) &&
                       std::get<1>(*weights).size() == std::get<2>(norm).shape(0)),
          "a point has no weight");
  Output sums;
  auto* const bins = sums.allocate<double>({radii.size()});
  std::fill_n(bins, radii.size(), 0);
  for_each_pair(
      tree, other, points, radii(radii.size() - 1), norm, [&](Pair pair, double distance) {
        // A binary search with no branch to mispredict.
        std::size_t bin = 0;
        for (std::size_t count = radii.size(); count > 1; count -= count / 2) {
          bin += count / 2 * (radii(bin + count / 2 - 1) < distance);
        }
        bins[bin] += weights ? std::get<0>(*weights)(pair.a) * std::get<1>(*weights)(pair.b) : 1;
        return true;
      });
  return sums.release();
}

}  // namespace

void bind_kdtree(nb::module_& module) {
  const nb::arg arg;
  const auto maybe = nb::arg().none();
  module.def("ranked_nearest", ranked_nearest, arg, arg, arg, arg, maybe, arg)
      .def("in_balls", in_balls, arg, arg, arg, arg, arg, maybe, arg)
      .def("pairs_in_norm", pairs_in_norm, arg, maybe, arg, arg, arg)
      .def("weigh_pairs", weigh_pairs, arg, maybe, arg, arg, arg, maybe);
}

}  // namespace ninecell::python
