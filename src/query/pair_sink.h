#pragma once

#include <cstddef>
#include <span>

#include "ninecell/results.h"

namespace ninecell::detail {

/// Where `Index::find_pairs` sends what it finds: to be stored, counted or visited.
class PairSink {
 public:
  static constexpr std::size_t kSpareIds = 4;

  /// Called first. Pairs are kept in order of task, so tasks may run at once. Work must be cut
  /// into tasks by `task_count`, and a visitor is only given options with no executor.
  [[nodiscard]] virtual bool open(std::size_t tasks) = 0;
  /// Takes the pair of each row's subject with each of its ids. Within one index, either may be
  /// the smaller. `kSpareIds` ids past the end of each row must be readable. False means stop.
  [[nodiscard]] virtual bool take(std::size_t task, std::span<const Row<Id>> rows) = 0;

 protected:
  ~PairSink() = default;
};

}  // namespace ninecell::detail
