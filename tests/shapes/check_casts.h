#pragma once

#include "shapes/scene.h"

namespace ninecell::test {

/// Judges one sweep. It sees an item as the offsets of the moving shape at which the two touch.
class CastJudge {
 public:
  template <int D, class T>
  CastJudge(const Scene<D, T>& scene, const Sweep<D, T>& sweep)
      : mover_(wide::of(Item<D, T>{0, sweep.start, 1, sweep.radius})),
        direction_(wide::of(sweep.direction)),
        period_(wide::of(scene.config.period)),
        max_t_(sweep.max_t),
        band_(scene.band()),
        dimensions_(D),
        is_lattice_(scene.setting.is_lattice) {}

  /// `t` is infinite for a miss.
  [[nodiscard]] bool is_fair(const wide::Solid& item, wide::Real t, bool skips) const {
    wide::Real earliest = wide::kNever;
    wide::Real latest = wide::kNever;
    for (const wide::Solid& solid : obstacles(item)) {
      const wide::Real start = height({}, solid);
      const bool is_spared =
          skips && height(wide::plus({}, 1e-9L, direction_), solid) >= start - wide::kTiny;
      if (is_spared && start <= (is_lattice_ ? wide::kTiny : -band_)) continue;
      earliest = std::min(earliest, entry(solid, band_));
      if (is_spared && start <= band_) continue;
      // On a lattice, a start on the surface is sure, and so is grazing what has no radius.
      const bool is_sure = is_lattice_ && (solid.radius == 0 || start <= wide::kTiny);
      latest = std::min(latest, entry(solid, is_sure ? wide::kTiny : -band_) * (1 + band_) + band_);
    }
    return earliest <= t && t <= latest;
  }

  /// A step along the normal gains as much height as it is long, and no hit comes from behind.
  [[nodiscard]] bool is_normal(const wide::Solid& item, wide::Real t,
                               const wide::Vector& normal) const {
    const wide::Vector at = wide::plus({}, t, direction_);
    const auto leaves = [&](const wide::Solid& solid) {
      return height(at, solid) <= 4 * band_ &&
             height(wide::plus(at, 1, normal), solid) >= height(at, solid) + 1 - 4 * band_;
    };
    return std::abs(wide::norm(normal) - 1) <= band_ &&
           std::ranges::any_of(obstacles(item), leaves) &&
           (t == 0 || wide::dot(normal, direction_) <= 4 * std::sqrt(band_));
  }

 private:
  [[nodiscard]] std::vector<wide::Solid> obstacles(const wide::Solid& item) const {
    const wide::Real reach = direction_ == wide::Vector{} ? 0 : max_t_ * wide::norm(direction_);
    return wide::images(wide::obstacle(mover_, item), period_, {}, reach);
  }
  [[nodiscard]] wide::Real height(const wide::Vector& at, const wide::Solid& solid) const {
    return wide::signed_distance(at, solid, dimensions_);
  }
  [[nodiscard]] wide::Real entry(const wide::Solid& solid, wide::Real slack) const {
    return wide::entry_time(direction_, max_t_, solid, dimensions_, slack);
  }

  wide::Solid mover_;
  wide::Vector direction_;
  wide::Vector period_;
  wide::Real max_t_;
  wide::Real band_;
  int dimensions_;
  bool is_lattice_;
};

template <int D, class T>
Sweep<D, T> draw_sweep(Scene<D, T>& scene) {
  Random& random = scene.random;
  const Point<D, T> from = random.one_in(3) ? scene.some_item().box.max : scene.point();
  Sweep<D, T> sweep = Ray<D, T>{from, scene.offset(-3, 3), scene.number(0, 7)};
  if (random.one_in(3)) sweep.start.max = scene.sum(from, scene.offset(0, 3));
  if (random.one_in(3)) sweep.radius = scene.number(1, 3);
  if (random.one_in(4)) sweep.direction[random.below(D)] = 0;
  if (random.one_in(6)) sweep.direction = {};
  const bool may_be_endless =
      scene.setting.space == Space::kPlain || sweep.direction == Point<D, T>{};
  if (may_be_endless && random.one_in(2)) sweep.max_t = kInfinity<T>;
  return sweep;
}

/// What the first index answers, once each hit, miss and normal has been found fair.
template <int D, class T>
std::vector<Hit<T>> judged_hits(const Scene<D, T>& scene, const Sweep<D, T>& sweep, bool skips) {
  const Index<D, T>& index = *scene.indexes[0];
  const CastJudge judge(scene, sweep);
  Buffer<Hit<T>> hits;
  require_ok(index.all_hits(sweep, hits, {.skip_starting_overlaps = skips}));
  std::size_t judged = 0;
  for (const Item<D, T>& item : scene.items) {
    const Hit<T>* hit = std::ranges::find(hits, item.id, &Hit<T>::id);
    const T t = hit == hits.end() ? kInfinity<T> : hit->t;
    judged += hit != hits.end();
    const auto fail = [&](const char* what) {
      throw std::runtime_error(
          listed(what, {text(sweep), text(item), text(item.radius), text(t), text(skips)}));
    };
    if (!judge.is_fair(wide::of(item), t, skips)) fail("a wrong t");
    if (skips) continue;
    const Result<Point<D, T>> normal = index.normal(sweep, item.id);
    if (normal.ok() != (hit != hits.end())) fail("a normal for a miss, or none for a hit");
    if (normal.ok() && !judge.is_normal(wide::of(item), t, wide::of(normal.value())))
      fail("a wrong normal");
  }
  require(judged == hits.size(), "an item is hit once");
  for (std::size_t i = 1; i < hits.size(); ++i) {
    require(std::pair(hits[i - 1].t, hits[i - 1].id) < std::pair(hits[i].t, hits[i].id),
            "hits are in order");
  }
  return to_vector(hits);
}

template <int D, class T>
void check_casts(Scene<D, T>& scene) {
  if (scene.setting.space == Space::kGeographic) return;
  const Sweep<D, T> sweep = draw_sweep(scene);
  const std::array twice{sweep, sweep};
  const bool skips = scene.random.one_in(2);
  const std::vector<Hit<T>> truth = judged_hits(scene, sweep, skips);
  Buffer<Hit<T>> hits;
  Rows<Hit<T>> rows;
  scene.on_each([&](const Index<D, T>& index) {
    Sieve sieve = scene.sieve();
    if (!truth.empty() && scene.random.one_in(4)) sieve.ignore = truth[0].id;
    auto options = sieve.options<QueryOptions<D, T>>();
    options.skip_starting_overlaps = skips;
    options.executor = scene.executor();
    std::vector<Hit<T>> expected;
    for (const Hit<T>& hit : truth) {
      if (sieve.takes(hit.id, index.find(hit.id)->mask)) expected.push_back(hit);
    }

    require_ok(index.all_hits(sweep, hits, options));
    require_same(to_vector(hits), expected, "all_hits");
    require_ok(index.all_hits(twice, rows, options));
    require_same(to_vector(rows[1]), expected, "a batch of all_hits");
    std::vector<Hit<T>> visited;
    const auto visit = [&](const Hit<T>& hit) { return visited.push_back(hit), kInfinity<T>; };
    require_ok(index.cast(sweep, visit, options));
    require(std::ranges::is_permutation(visited, expected), "cast visits each hit once");

    if (!expected.empty()) expected.resize(1);
    const std::optional<Hit<T>> first = checked(index.first_hit(sweep, options));
    require(expected.empty() ? !first : first == expected[0], "first_hit is the first that counts");
    require_ok(index.first_hit(twice, rows, options));
    require_same(to_vector(rows[1]), expected, "a batch of first_hit");
    if (!first) return;
    require(checked(index.normal(sweep, first->id)) ==
                checked(scene.indexes[0]->normal(sweep, first->id)),
            "every index gives the same normal");
  });
}

}  // namespace ninecell::test
