#pragma once

#include <algorithm>
#include <cstdint>

#include "arrays.h"
#include "ninecell/results.h"

namespace ninecell::python {

/// Rows end to end: row i is from `offsets[i]` up to `offsets[i + 1]`.
struct FlatRows {
  Output offsets, ids, distances;

  void fill(const Rows<Id>& rows) {
    auto* next = start(rows);
    for (const Row<Id>& row : rows) next = std::copy(row.begin(), row.end(), next);
  }

  template <class T>
  void fill(const Rows<Hit<T>>& rows) {
    auto* next_id = start(rows);
    auto* next_t = distances.allocate<T>({rows.total()});
    for (const auto& row : rows) {
      for (const auto [id, t] : row) {
        *next_id++ = id;
        *next_t++ = t;
      }
    }
  }

  nb::tuple release() {
    return nb::make_tuple(offsets.release(), ids.release(), distances.release());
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
