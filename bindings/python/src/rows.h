#pragma once

#include <algorithm>
#include <cstdint>

#include "arrays.h"
#include "ninecell/index.h"

namespace ninecell::python {

/// Gigabytes of answers take seconds to copy, so this looks for signals on the way.
template <class Value, class Visit>
void for_each_row(const Rows<Value>& rows, const Visit& visit) {
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (row % 256 == 255) check_signals();
    visit(rows[row]);
  }
}

inline void copy_pairs(std::span<const Pair> pairs, Output& output) {
  constexpr std::size_t kAtOnce = 1 << 20;
  auto* next = output.allocate<std::int64_t>({pairs.size(), 2});
  for (std::size_t first = 0; first < pairs.size(); first += kAtOnce) {
    check_signals();
    for (const auto [a, b] : pairs.subspan(first, std::min(kAtOnce, pairs.size() - first))) {
      *next++ = a;
      *next++ = b;
    }
  }
}

/// Calls `use(first, some, found)` with the `k` nearest items of `some` of the points at a time, so
/// that about `most_held` answers are held, and never all of them twice.
template <int D, class T, class Use>
void nearest_in_parts(const Index<D, T>& index, Strided<Point<D, T>> points, std::size_t k,
                      std::size_t most_held, const NearestOptions<D, T>& options, const Use& use) {
  const std::size_t part = std::clamp<std::size_t>(most_held / std::max<std::size_t>(k, 1), 1,
                                                   k <= 4 ? 1 << 18 : 1 << 16);
  Rows<Neighbor<T>> found(CachingAllocator::shared());
  for (std::size_t first = 0; first < points.size(); first += part) {
    if (first > 0) check_signals();
    const Strided<Point<D, T>> some(points.address(first), std::min(part, points.size() - first),
                                    points.stride());
    const Status status = index.nearest(some, k, found, options);
    check(status.row() ? status.at_row(first + *status.row()) : status);
    use(first, some, found);
  }
}

/// Rows end to end: row i is from `offsets[i]` up to `offsets[i + 1]`.
struct FlatRows {
  Output offsets, ids, distances, subjects;

  void fill(const Rows<Id>& rows) {
    auto* next = start(rows);
    for_each_row(rows, [&](const Row<Id>& row) { next = std::copy(row.begin(), row.end(), next); });
  }

  /// For hits and for neighbours.
  template <template <class> class Match, class T>
  void fill(const Rows<Match<T>>& rows) {
    auto* next_id = start(rows);
    auto* next_t = distances.allocate<T>({rows.total()});
    for_each_row(rows, [&](const auto& row) {
      for (const auto [id, t] : row) {
        *next_id++ = id;
        *next_t++ = t;
      }
    });
  }

  template <class Value>
  void name_subjects(const Rows<Value>& rows) {
    std::ranges::transform(rows, subjects.allocate<std::int64_t>({rows.size()}),
                           &Row<Value>::subject);
  }

  nb::tuple release() {
    return nb::make_tuple(offsets.release(), ids.release(), distances.release(),
                          subjects.release());
  }

 private:
  template <class Value>
  std::int64_t* start(const Rows<Value>& rows) {
    auto* offset = offsets.allocate<std::int64_t>({rows.size() + 1});
    *offset = 0;
    for (const Row<Value>& row : rows) {
      offset[1] = offset[0] + static_cast<std::int64_t>(row.size());
      ++offset;
    }
    return ids.allocate<std::int64_t>({static_cast<std::size_t>(*offset)});
  }
};

/// Rows of one width, padded with infinite distances.
template <class T>
class PaddedRows {
 public:
  PaddedRows(Output& distances, Output& ids, std::size_t rows, std::size_t width,
             std::int64_t missing_id)
      : next_distance_(distances.allocate<T>({rows, width})),
        next_id_(ids.allocate<std::int64_t>({rows, width})),
        width_(width),
        missing_id_(missing_id) {}

  template <class Match>
  void append(const Rows<Match>& rows) {
    for (const Row<Match>& row : rows) {
      for (const auto [id, distance] : row) {
        *next_id_++ = id;
        *next_distance_++ = distance;
      }
      next_id_ = std::fill_n(next_id_, width_ - row.size(), missing_id_);
      next_distance_ = std::fill_n(next_distance_, width_ - row.size(), kInfinity<T>);
    }
  }

 private:
  T* next_distance_;
  std::int64_t* next_id_;
  std::size_t width_;
  std::int64_t missing_id_;
};

}  // namespace ninecell::python
