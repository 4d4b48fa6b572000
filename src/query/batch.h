#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "base/errors.h"
#include "base/key_sorter.h"
#include "base/tasks.h"
#include "geometry/box_math.h"

namespace ninecell::detail {

inline constexpr std::size_t kQueriesPerTask = 256;

/// Sorts `count` queries by where they are, so that each finds its cells still in the cache.
/// `place(row)` may be anything, even NaN. False if memory ran out.
template <int D, class T, class Place>
bool sort_in_space(KeySorter& sorter, std::size_t count, const Place& place, Executor* executor) {
  // Bands of tiles, a few queries to a tile.
  const int bits = std::min(static_cast<int>(std::bit_width(count / 8)), 21) / D;
  const auto tiles = static_cast<T>(1 << bits);
  if (!sorter.reserve_rows(count) || !sorter.reserve_keys(std::size_t{1} << (bits * D), executor))
    return false;

  // The bounds of a sample, less its extremes, so that one outlier does not spoil the order.
  constexpr std::size_t kSamples = 128;
  Point<D, T> low;
  Point<D, T> scale;
  for (int axis = 0; axis < D; ++axis) {
    std::array<T, kSamples> sample;
    for (std::size_t i = 0; i < kSamples; ++i) {
      const T value = place((2 * i + 1) * count / (2 * kSamples))[axis];
      sample[i] = std::abs(value) <= kMaxCoordinate<T> ? value : 0;
    }
    std::sort(sample.begin(), sample.end());
    low[axis] = sample[1];
    scale[axis] = tiles / std::max(sample[kSamples - 2] - low[axis], 1 / kMaxCoordinate<T>);
  }

  std::uint32_t* keys = sorter.keys();
  for_each_share(
      executor, task_count(executor, count, 64 * kQueriesPerTask), count, [&](Share share) {
        for (std::size_t row = share.begin; row < share.end; ++row) {
          const Point<D, T> at = place(row);
          std::uint32_t key = 0;
          for (int axis = D - 1; axis >= 0; --axis) {
            const T tile =
                std::min(std::max(T{0}, (at[axis] - low[axis]) * scale[axis]), tiles - 1);
            key = key << bits | static_cast<std::uint32_t>(tile);
          }
          keys[row] = key;
        }
      });
  sorter.sort(executor);
  return true;
}

/// Calls `ask(task, step)` for every step below `count`. It returns a status that names its row.
/// Of several failures the lowest row is reported, whatever the order and the threads.
template <class Ask>
Status ask_each(Executor* executor, std::size_t tasks, std::size_t count, const Ask& ask) {
  const auto keep_first = [](Status& first, Status status) {
    if (!status && (first || status.row() < first.row())) first = status;
  };
  std::array<Status, kMaxTasks> failures;
  for_each_share(executor, tasks, count, [&](Share share) {
    for (std::size_t step = share.begin; step < share.end; ++step) {
      keep_first(failures[share.task], ask(share.task, step));
    }
  });
  for (std::size_t task = 1; task < tasks; ++task) keep_first(failures[0], failures[task]);
  return failures[0];
}

}  // namespace ninecell::detail
