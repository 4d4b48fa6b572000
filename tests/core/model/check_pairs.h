#pragma once

#include <algorithm>
#include <vector>

#include "core/model/trial.h"

namespace ninecell::test {

template <int D, class T>
PairOptions<D, T> draw_pair_options(Trial<D, T>& trial) {
  PairOptions<D, T> options;
  if (trial.draw.one_in(2)) options = {trial.draw.query_mask(), trial.draw.query_mask()};
  options.sorted = trial.draw.one_in(2);
  options.rows_by_id = trial.draw.one_in(2);
  options.executor = trial.executor();
  options.observer = trial.observer();
  return options;
}

/// Often the very distance of a pair. Among many items it is short, to keep the answer small.
template <int D, class T>
T draw_pair_radius(Trial<D, T>& trial) {
  if (trial.scan.items().empty()) return trial.draw.length();
  const Box<D, T> from = trial.some_item().box;
  const T radius = trial.some_radius(from);
  if (trial.scan.items().size() < 200) return radius;
  return std::min(radius, trial.scan.nearest(from.min, 40).back().distance);
}

/// Checks the three forms of `pairs` or, given `other`, of `join`.
template <int D, class T>
void check_pair_forms(Trial<D, T>& trial, const Index<D, T>* other, T radius,
                      const PairOptions<D, T>& options, const std::vector<Pair>& expected) {
  const Index<D, T>& index = *trial.index;
  trial.fill(trial.pairs, [&] {
    return other ? index.join(*other, radius, trial.pairs, options)
                 : index.pairs(radius, trial.pairs, options);
  });
  require_same_set(trial.pairs, expected, options.sorted, "the stored form");

  const std::size_t wanted = trial.draw.one_in(2) ? SIZE_MAX : 1 + trial.draw.below(50);
  std::vector<Pair> visited;
  const auto visit = [&](Pair pair) {
    visited.push_back(pair);
    return visited.size() < wanted;
  };
  trial.call([&] {
    visited.clear();
    return other ? index.join(*other, radius, visit, options) : index.pairs(radius, visit, options);
  });
  if (wanted >= expected.size()) require_same(ascending(visited), expected, "the visiting form");
  require(visited.size() == std::min(wanted, expected.size()), "a visitor runs until it stops");

  std::uint64_t count = 0;
  trial.call([&] {
    return keep(
        other ? index.count_join(*other, radius, options) : index.count_pairs(radius, options),
        count);
  });
  require(count == expected.size(), "the counting form gives the number of pairs");
}

template <int D, class T>
void check_neighbors(Trial<D, T>& trial, T radius, const PairOptions<D, T>& options,
                     const std::vector<Pair>& pairs) {
  trial.fill(trial.id_rows, [&] { return trial.index->neighbors(radius, trial.id_rows, options); });
  std::vector<Id> subjects;
  std::vector<Pair> links;
  for (const Row<Id>& row : trial.id_rows) {
    subjects.push_back(row.subject());
    require(!options.sorted || std::is_sorted(row.begin(), row.end()),
            "lists are sorted on request");
    for (const Id id : row) links.push_back({row.subject(), id});
  }
  require_same_set(subjects, trial.scan.query(Sphere<D, T>{{}, kInfinity<T>}, options.mask),
                   options.rows_by_id, "the subjects of neighbors");
  require(trial.id_rows.total() == links.size(), "total counts the values of all rows");

  std::vector<Pair> expected;
  for (const auto [a, b] : pairs) {
    const Mask of_a = trial.scan.find(a)->mask;
    const Mask of_b = trial.scan.find(b)->mask;
    if ((of_a & options.mask) != 0 && (of_b & options.other_mask) != 0) expected.push_back({a, b});
    if ((of_b & options.mask) != 0 && (of_a & options.other_mask) != 0) expected.push_back({b, a});
  }
  require_same(ascending(links), ascending(expected), "neighbors");
}

template <int D, class T>
void check_pairs(Trial<D, T>& trial) {
  const PairOptions<D, T> options = draw_pair_options(trial);
  const T radius = draw_pair_radius(trial);
  trial.ask("pairs", {text(radius), text(options.mask), text(options.other_mask)});
  const std::vector<Pair> expected = trial.scan.pairs(radius, options.mask, options.other_mask);
  check_pair_forms<D, T>(trial, nullptr, radius, options, expected);
  check_neighbors(trial, radius, options, expected);
}

template <int D, class T>
void check_join(Trial<D, T>& trial, std::uint32_t count) {
  const bool with_itself = count >= trial.scan.items().size() && trial.draw.one_in(4);
  Scan<D, T> theirs = with_itself ? trial.scan : Scan<D, T>();
  const PairOptions<D, T> options = draw_pair_options(trial);
  const T radius = draw_pair_radius(trial);
  for (Id id = 0; id < count && !with_itself; ++id) {
    const Box<D, T> box =
        trial.draw.one_in(4) ? trial.draw.at(trial.some_point()) : trial.draw.shape();
    theirs.put({id, box, trial.draw.item_mask()});
  }
  const IndexPtr<D, T> other = with_itself ? nullptr : trial.another_index(theirs);
  trial.ask(with_itself ? "join with itself" : "join",
            {text(radius), text(options.mask), text(options.other_mask)});
  check_pair_forms(trial, with_itself ? trial.index.get() : other.get(), radius, options,
                   trial.scan.join(theirs, radius, options.mask, options.other_mask));
}

}  // namespace ninecell::test
