#pragma once

#include <algorithm>
#include <vector>

#include "core/model/curved.h"
#include "core/model/trial.h"

namespace ninecell::test {

template <class T>
std::vector<Hit<T>> by_time(std::vector<Hit<T>> hits) {
  std::sort(hits.begin(), hits.end(),
            [](Hit<T> a, Hit<T> b) { return a.t != b.t ? a.t < b.t : a.id < b.id; });
  return hits;
}

/// What another index reports for a rounded sweep, once each of its verdicts has been found fair.
template <int D, class T>
std::vector<Hit<T>> judged_answer(const Index<D, T>& other, const Scan<D, T>& scan,
                                  const Sweep<D, T>& sweep, Mask mask) {
  Buffer<Hit<T>> found;
  require_ok(other.all_hits(sweep, found, {.mask = mask}));
  std::vector<T> times(scan.items().empty() ? 0 : scan.items().back().id + 1, -1);
  for (const Hit<T>& hit : found) times.at(hit.id) = hit.t;

  const WideSweep wide{{widen(sweep.start.min), widen(sweep.start.max)},
                       sweep.radius,
                       widen(sweep.direction),
                       sweep.max_t};
  std::vector<Hit<T>> fair;
  for (const auto& [id, box, item_mask] : scan.items()) {
    if ((item_mask & mask) == 0) continue;
    if (!fits_sweep(times[id], {widen(box.min), widen(box.max)}, wide, precision_of<T>())) {
      throw std::runtime_error(
          listed("a wrong t (-1 is a miss) for ", {text(box), text(times[id])}));
    }
    if (times[id] >= 0) fair.push_back({id, times[id]});
  }
  fair = by_time(fair);
  require_same(to_vector(found), fair, "the other index");
  return fair;
}

template <int D, class T>
Sweep<D, T> draw_sweep(Trial<D, T>& trial) {
  Sweep<D, T> sweep;
  sweep.start = trial.draw.one_in(4) ? trial.draw.box() : trial.draw.at(trial.some_point());
  sweep.direction = trial.some_direction(sweep.start.min);
  if (trial.draw.one_in(4))
    sweep.max_t = trial.draw.template one_of<T>({0, 1, trial.draw.length()});
  if (trial.draw.one_in(4)) {
    const std::vector<Hit<T>> hits = trial.scan.hits(sweep);
    if (!hits.empty()) sweep.max_t = hits[trial.draw.below(hits.size())].t;
  }
  if (trial.draw.one_in(4)) sweep.radius = trial.draw.length();
  return sweep;
}

template <int D, class T>
void check_cast(Trial<D, T>& trial, const Sweep<D, T>& sweep, const QueryOptions<D, T>& options,
                const std::vector<Hit<T>>& expected) {
  std::vector<Hit<T>> visited;
  T limit = kInfinity<T>;
  bool overran = false;
  const auto cast_with = [&](Callback<T(const Hit<T>&)> reply) {
    const auto visit = [&](const Hit<T>& hit) {
      visited.push_back(hit);
      overran = overran || hit.t > limit;
      limit = std::min(limit, reply(hit));
      return reply(hit);
    };
    trial.call([&] {
      visited.clear();
      limit = kInfinity<T>;
      return trial.index->cast(sweep, visit, options);
    });
    require(!overran, "a cast gives no hit beyond what its visitor still wants");
    visited = by_time(visited);
  };

  cast_with([](const Hit<T>&) { return kInfinity<T>; });
  require_same(visited, expected, "cast");

  cast_with([](const Hit<T>&) { return T{-1}; });
  require(visited.size() == std::min<std::size_t>(1, expected.size()), "a cast stops when told");

  cast_with([](const Hit<T>& hit) { return hit.id % 2 == 1 ? hit.t : kInfinity<T>; });
  std::vector<Hit<T>> wanted = expected;
  const auto is_beyond = [&](const Hit<T>& hit) { return hit.t > limit; };
  std::erase_if(wanted, is_beyond);
  std::erase_if(visited, is_beyond);
  require_same(visited, wanted, "a shortened cast");
}

template <int D, class T>
void check_sweeps(Trial<D, T>& trial, std::uint32_t count) {
  const Index<D, T>& index = *trial.index;
  const IndexPtr<D, T> other = trial.another_index(trial.scan);
  const QueryOptions<D, T> options = trial.query_options();
  std::vector<Sweep<D, T>> sweeps(count);
  std::vector<std::vector<Hit<T>>> expected;
  for (Sweep<D, T>& sweep : sweeps) {
    sweep = draw_sweep(trial);
    trial.ask("sweep", {text(sweep), text(options.mask)});
    const std::vector<Hit<T>>& hits = expected.emplace_back(
        sweep.radius == 0 ? trial.scan.hits(sweep, options.mask)
                          : judged_answer(*other, trial.scan, sweep, options.mask));

    trial.fill(trial.hits, [&] { return index.all_hits(sweep, trial.hits, options); });
    require_same(to_vector(trial.hits), hits, "all_hits");
    std::optional<Hit<T>> first;
    trial.call([&] { return keep(index.first_hit(sweep, options), first); });
    require(hits.empty() ? !first : first == hits[0], "the first hit is the least (t, id)");
    check_cast(trial, sweep, options, hits);
  }

  trial.ask("sweep batch", {text(sweeps), text(options.mask)});
  auto& rows = trial.hit_rows;
  for (const bool all : {true, false}) {
    trial.fill(rows, [&] {
      return all ? index.all_hits(sweeps, rows, options) : index.first_hit(sweeps, rows, options);
    });
    require(rows.size() == count, "a batch has one answer for each query");
    for (std::size_t i = 0; i < count; ++i) {
      if (!all && !expected[i].empty()) expected[i].resize(1);
      require(rows[i].subject() == i, "a row names its query");
      require_same(to_vector(rows[i]), expected[i], all ? "all_hits batch" : "first_hit batch");
    }
  }
}

}  // namespace ninecell::test
