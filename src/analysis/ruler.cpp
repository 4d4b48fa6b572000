#include "analysis/ruler.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "analysis/items.h"
#include "analysis/wide_loops.h"
#include "base/stamp.h"
#include "world/geographic/globe.h"
#include "world/periodic/torus.h"

namespace ninecell::detail {
namespace {

// Each space's distance between points, cut in two so that the roots are taken a vector at a time.

template <int D, class T>
struct PlainFormula {
  using Place = Point<D, T>;

  static Place place(const Point<D, T>& point) { return point; }

  static T square(const Place& a, const Place& b) {
    T sum = (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
    if constexpr (D == 3) sum += (a.z - b.z) * (a.z - b.z);
    return sum;
  }

  static void finish(T* squares, std::size_t count) { take_roots(squares, count); }
};

template <int D, class T>
struct PeriodicFormula : PlainFormula<D, T> {
  explicit PeriodicFormula(const Point<D, T>& period) : torus(period) {
    for (int axis = 0; axis < D; ++axis) {
      around[axis] = torus.wraps(axis) ? period[axis] : kInfinity<T>;
    }
  }

  [[nodiscard]] Point<D, T> place(const Point<D, T>& point) const { return torus.wrap(point); }

  [[nodiscard]] T square(const Point<D, T>& a, const Point<D, T>& b) const {
    Point<D, T> gaps;
    for (int axis = 0; axis < D; ++axis) {
      const T direct = std::abs(a[axis] - b[axis]);
      gaps[axis] = std::min(direct, around[axis] - direct);
    }
    return PlainFormula<D, T>::square(gaps, {});
  }

  Torus<D, T> torus;
  Point<D, T> around;
};

struct GlobeFormula : PlainFormula<3, double> {
  static Point3d place(const Point2d& point) { return to_globe(point); }

  static void finish(double* squares, std::size_t count) {
    take_roots(squares, count);
    std::transform(squares, squares + count, squares, metres_of);
  }
};

template <class Formula, class Place, class T>
void measure_table_pairs(Formula formula, const Place* first, const Place* second,
                         std::span<const Pair> pairs, T* distances) {
  // Blocks are short, so that the roots of one are taken while the next is being read.
  constexpr std::size_t kBlock = 8;
  constexpr std::size_t kAhead = 96;
  const auto square = [&](Pair pair) { return formula.square(first[pair.a], second[pair.b]); };
  std::size_t done = 0;
  for (; done + kBlock <= pairs.size(); done += kBlock) {
    const Pair* ahead = &pairs[std::min(done + kAhead, pairs.size() - kBlock)];
    T squares[kBlock];
    NINECELL_UNROLL(8)
    for (std::size_t i = 0; i < kBlock; ++i) {
      NINECELL_PREFETCH(first + ahead[i].a);
      NINECELL_PREFETCH(second + ahead[i].b);
      squares[i] = square(pairs[done + i]);
    }
    formula.finish(squares, kBlock);
    std::copy_n(squares, kBlock, distances + done);
  }
  std::transform(pairs.begin() + done, pairs.end(), distances + done, square);
  formula.finish(distances + done, pairs.size() - done);
}

template <class Formula, class Place, class From, class T>
void measure_table_rows(Formula formula, const From& place_of_subject, const Place* second,
                        std::span<const Row<Id>> rows, T* distances) {
  constexpr std::size_t kRowsAhead = 8;
  constexpr std::ptrdiff_t kRootsAtOnce = 256;
  T* unfinished = distances;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    // Rows in the order of their ids lie anywhere in memory, and so do the places that they name.
    if (i + 2 * kRowsAhead < rows.size()) {
      NINECELL_PREFETCH(rows[i + 2 * kRowsAhead].begin());
      NINECELL_PREFETCH(rows[i + 2 * kRowsAhead].end());
      for (const Id id : rows[i + kRowsAhead]) NINECELL_PREFETCH(second + id);
    }
    const Place from = place_of_subject(rows[i].subject());
    for (const Id id : rows[i]) *distances++ = formula.square(from, second[id]);
    if (distances - unfinished < kRootsAtOnce && i + 1 < rows.size()) continue;
    formula.finish(unfinished, static_cast<std::size_t>(distances - unfinished));
    unfinished = distances;
  }
}

template <int D, class T>
Item<D, T> item_of(Id id, const Index<D, T>& index, const Item<D, T>* table) {
  return table != nullptr ? table[id] : *index.find(id);
}

}  // namespace

template <int D, class T>
Ruler<D, T>::Ruler(const Index<D, T>& first, const Index<D, T>& second, std::uint64_t lookups,
                   Pages& pages)
    : first_(first), second_(second) {
  const Index<D, T>& layer = layer_of(first);
  space_ = composition_of(layer);
  period_ = IndexAccess::settings(layer).config.period;
  if (!repays_table(first, lookups) || !repays_table(second, lookups)) return;
  with_formula([&]<class Formula>(Formula formula) {
    using Place = typename Formula::Place;
    const auto place = [&](const Point<D, T>& point) { return formula.place(point); };
    first_places_ = tabulate_points<Place>(first, pages, place);
    const bool needs_second = first_places_ != nullptr && &second != &first;
    second_places_ = needs_second ? tabulate_points<Place>(second, pages, place) : first_places_;
  });
  if (second_places_ != nullptr) return;
  first_items_ = tabulate<Item<D, T>>(first, pages, std::identity());
  second_items_ =
      &second == &first ? first_items_ : tabulate<Item<D, T>>(second, pages, std::identity());
}

template <int D, class T>
template <class Use>
void Ruler<D, T>::with_formula(const Use& use) const {
  if constexpr (std::is_same_v<Point<D, T>, Point2d>) {
    if (space_ == Composition::kGeographic) return use(GlobeFormula());
  }
  if (space_ == Composition::kPeriodic) return use(PeriodicFormula<D, T>(period_));
  use(PlainFormula<D, T>());
}

template <int D, class T>
void Ruler<D, T>::measure(std::span<const Pair> pairs, T* distances) const {
  if (second_places_ == nullptr) {
    for (const auto [a, b] : pairs) {
      *distances++ = first_.distance_between(item_of(a, first_, first_items_),
                                             item_of(b, second_, second_items_));
    }
    return;
  }
  with_formula([&]<class Formula>(Formula formula) {
    using Places = const typename Formula::Place*;
    run_wide([&] {
      measure_table_pairs(formula, static_cast<Places>(first_places_),
                          static_cast<Places>(second_places_), pairs, distances);
    });
  });
}

template <int D, class T>
void Ruler<D, T>::measure(std::span<const Row<Id>> rows, const Sphere<D, T>* spheres,
                          T* distances) const {
  if (second_places_ == nullptr) {
    for (const Row<Id>& row : rows) {
      const Item<D, T> from = spheres == nullptr
                                  ? item_of(row.subject(), first_, first_items_)
                                  : Item<D, T>{.box = box_at(spheres[row.subject()].center)};
      for (const Id id : row)
        *distances++ = first_.distance_between(from, item_of(id, second_, second_items_));
    }
    return;
  }
  with_formula([&]<class Formula>(Formula formula) {
    using Places = const typename Formula::Place*;
    const auto place_of_subject = [&](Id subject) {
      return spheres == nullptr ? static_cast<Places>(first_places_)[subject]
                                : formula.place(spheres[subject].center);
    };
    run_wide([&] {
      measure_table_rows(formula, place_of_subject, static_cast<Places>(second_places_), rows,
                         distances);
    });
  });
}

NINECELL_STAMP_CLASS(Ruler)

}  // namespace ninecell::detail
