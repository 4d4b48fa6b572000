#pragma once

// Nearest items, pairs, lists and joins, which must match the distance formula bit for bit.

#include "shapes/scene.h"

namespace ninecell::test {

template <int D, class T>
void check_nearest(Scene<D, T>& scene) {
  const Point<D, T> at = scene.viewpoint();
  const bool is_box = scene.setting.space != Space::kGeographic && scene.random.one_in(2);
  const Item<D, T> from{0, is_box ? scene.box() : Box<D, T>(at, at)};
  std::vector<Neighbor<T>> truth;
  for (const Item<D, T>& item : scene.items) {
    const Neighbor<T> next{item.id, scene.distance(from, item)};
    truth.insert(std::ranges::upper_bound(truth, next.distance, {}, &Neighbor<T>::distance), next);
  }

  Buffer<Neighbor<T>> found;
  Rows<Neighbor<T>> rows;
  scene.on_each([&](const Index<D, T>& index) {
    Random& random = scene.random;
    Sieve sieve = scene.sieve();
    if (random.one_in(4)) sieve.ignore = truth[0].id;
    auto options = sieve.options<NearestOptions<D, T>>();
    options.executor = scene.executor();
    if (random.one_in(2)) options.max_distance = truth[random.below(truth.size())].distance;
    const auto k = random.one_of<std::size_t>({0, 1, 1, 2, 5, 17, 40, SIZE_MAX});
    std::vector<Neighbor<T>> expected;
    for (const Neighbor<T>& next : truth) {
      if (expected.size() == k || next.distance > options.max_distance) break;
      if (sieve.takes(next.id, index.find(next.id)->mask)) expected.push_back(next);
    }

    const std::array boxes{from.box, from.box};
    const std::array points{at, at};
    require_ok(is_box ? index.nearest(from.box, k, found, options)
                      : index.nearest(at, k, found, options));
    require_same(to_vector(found), expected, is_box ? "nearest to a box" : "nearest");
    require_ok(is_box ? index.nearest(boxes, k, rows, options)
                      : index.nearest(points, k, rows, options));
    require_same(to_vector(rows[1]), expected, "a batch of nearest");
  });
}

/// The filters of a call for pairs.
struct PairSieve {
  Sieve first;
  Sieve second;

  /// It tells (a, b) from (b, a).
  bool operator()(Id a, Id b) const { return first(a + 2 * b + (a < b ? 1 : 0)); }

  template <int D, class T>
  [[nodiscard]] PairOptions<D, T> options(Scene<D, T>& scene) const {
    PairOptions<D, T> filled{.mask = first.mask,
                             .other_mask = second.mask,
                             .sorted = scene.random.one_in(2),
                             .rows_by_id = scene.random.one_in(2),
                             .executor = scene.executor(),
                             .all = first.all,
                             .none = first.none,
                             .other_all = second.all,
                             .other_none = second.none,
                             .ignore = first.ignore};
    if (first.divisor != 0) filled.filter = *this;
    return filled;
  }
};

/// Two items in range of each other.
struct Match {
  Pair ids;
  Mask mask;
  Mask other_mask;
};

template <int D, class T>
std::vector<Match> matches_within(const Scene<D, T>& here, const Scene<D, T>& there, T radius) {
  std::vector<Match> matches;
  for (const Item<D, T>& a : here.items) {
    for (const Item<D, T>& b : there.items) {
      if (here.distance(a, b) <= radius) matches.push_back({{a.id, b.id}, a.mask, b.mask});
    }
  }
  return matches;
}

/// 0, or just the distance between two items.
template <int D, class T>
T draw_radius(Scene<D, T>& here, Scene<D, T>& there) {
  T radius = here.random.one_in(4) ? 0 : kInfinity<T>;
  for (int tries = 0; tries < 6; ++tries) {
    const Item<D, T>& a = here.some_item();
    const Item<D, T>& b = there.some_item();
    const T distance = here.distance(a, b);
    require(here.indexes[tries]->distance_between(a, b) == distance, "the distance is the formula");
    if (distance > 0) radius = std::min(radius, distance);
  }
  return radius;
}

template <int D, class T>
void check_lists(const Scene<D, T>& scene, const Rows<Id>& lists, const Sieve& subjects,
                 const PairOptions<D, T>& options, const std::vector<Pair>& expected) {
  Ids with_rows;
  for (const Item<D, T>& item : scene.items) {
    if (subjects.takes(item.mask) && item.id != subjects.ignore) with_rows.push_back(item.id);
  }
  Ids owners;
  std::vector<Pair> entries;
  for (const Row<Id>& row : lists) {
    owners.push_back(row.subject());
    require(!options.sorted || std::ranges::is_sorted(row), "a list is sorted on request");
    for (const Id id : row) entries.push_back({row.subject(), id});
  }
  require_same_set(owners, with_rows, options.rows_by_id, "the subjects of lists");
  require_same(ascending(entries), expected, "lists");
}

template <int D, class T>
void check_pairs(Scene<D, T>& scene) {
  const T radius = draw_radius(scene, scene);
  const std::vector<Match> matches = matches_within(scene, scene, radius);
  Pairs found;
  Rows<Id> lists;
  scene.on_each([&](const Index<D, T>& index) {
    const PairSieve sieve{scene.sieve(), scene.sieve()};
    const PairOptions<D, T> options = sieve.options(scene);
    std::vector<Pair> pairs;
    std::vector<Pair> entries;
    for (const auto& [ids, mask, other_mask] : matches) {
      const auto [a, b] = ids;
      if (a == b || a == options.ignore || b == options.ignore || !sieve(a, b)) continue;
      if (scene.is_scenery(index, a) && scene.is_scenery(index, b)) continue;
      const bool forward = sieve.first.takes(mask) && sieve.second.takes(other_mask);
      const bool backward = sieve.first.takes(other_mask) && sieve.second.takes(mask);
      if (forward) entries.push_back(ids);
      if (a < b && (forward || backward)) pairs.push_back(ids);
    }

    require_ok(index.pairs(radius, found, options));
    require_same_set(found, pairs, options.sorted, "pairs");
    std::vector<Pair> visited;
    const auto visit = [&](const Pair& pair) { return visited.push_back(pair), true; };
    require_ok(index.pairs(radius, visit, options));
    require_same(ascending(visited), pairs, "visited pairs");
    require(checked(index.count_pairs(radius, options)) == pairs.size(), "count_pairs agrees");
    visited.clear();
    const auto note = [&](Id a, Id b) { return sieve(a, b) && !visit({a, b}); };
    PairOptions<D, T> refusing = options;
    refusing.filter = note;
    refusing.executor = nullptr;
    require(checked(index.count_pairs(radius, refusing)) == 0, "a filter can refuse every pair");
    require_same(ascending(visited), pairs, "a filter of pairs, which is asked last,");
    require_ok(index.neighbors(radius, lists, options));
    check_lists(scene, lists, sieve.first, options, entries);
  });
}

template <int D, class T>
void check_joins(Scene<D, T>& scene, Scene<D, T>& there) {
  const T radius = draw_radius(scene, there);
  const std::vector<Match> matches = matches_within(scene, there, radius);
  Pairs found;
  scene.on_each([&](const Index<D, T>& index) {
    const Index<D, T>& other = *there.indexes[scene.random.below(there.indexes.size() - 1)];
    const PairSieve sieve{scene.sieve(), scene.sieve()};
    const PairOptions<D, T> options = sieve.options(scene);
    std::vector<Pair> pairs;
    for (const auto& [ids, mask, other_mask] : matches) {
      if (ids.a == options.ignore || !sieve(ids.a, ids.b)) continue;
      if (sieve.first.takes(mask) && sieve.second.takes(other_mask)) pairs.push_back(ids);
    }

    require_ok(index.join(other, radius, found, options));
    require_same_set(found, pairs, options.sorted, "a join");
    std::vector<Pair> visited;
    const auto visit = [&](const Pair& pair) { return visited.push_back(pair), true; };
    require_ok(index.join(other, radius, visit, options));
    require_same(ascending(visited), pairs, "a visited join");
    require(checked(index.count_join(other, radius, options)) == pairs.size(), "count_join agrees");
  });
}

}  // namespace ninecell::test
