#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "query/partition.h"

namespace ninecell::detail {

/// Where a `Matcher` writes. Each call returns false or nothing to stop it.
class MatchOutput {
 public:
  struct Room {
    std::span<Id> ids;
    Row<Id>* rows;  ///< For all that one call of a kernel writes.
  };

  /// Space for at least `ids` ids, which is never more than `kLargestRoom`.
  virtual Room room(std::size_t ids) = 0;
  /// The last room now holds `rows` whole rows, and ids up to `end`.
  virtual bool commit(std::size_t rows, Id* end) = 0;
  /// One part of a row that is too long for a pack.
  virtual bool add_part(Id subject, std::span<Id> ids) = 0;
  /// Ends such a row.
  virtual bool end_row(Id subject) = 0;

  /// Whether a member may get several rows.
  [[nodiscard]] virtual bool takes_split_rows() const = 0;

  static constexpr std::size_t kLargestRoom = 4096;
  static_assert(kLargestRoom >= 8 * kMaxMatchRows + kMaxLanes);

 protected:
  ~MatchOutput() = default;
};

/// Tasks take blocks in multiples of this, so groups and order are the same on any number of
/// threads.
inline constexpr std::size_t kBlocksPerUnit = 32;

/// What to match against what.
template <int D, class T>
struct MatchJob {
  const Kernels<D, T>& kernels;
  const Partition<D, T>& members;
  const Partition<D, T>& partners;
  T radius;
  Siblings siblings;
  const PairOptions<D, T>& options;
};

/// The traversal behind neighbour lists, pairs and joins. For each small group of members, it
/// asks the partners' structure once for what is near the group, packs that into a dense array,
/// and tests every member against the pack. Where the partners are sparse and their structure
/// offers tables of cells, members go straight to those instead.
template <int D, class T>
class Matcher {
 public:
  Matcher(const MatchJob<D, T>& job, MatchOutput& output);

  /// Matches the members in some blocks. False if the output stopped it.
  bool run(std::size_t first_block, std::size_t last_block);

 private:
  /// Fits the level 1 cache.
  static constexpr std::size_t kPackBytes = 32 << 10;

  bool match_in_pack(Run group);
  [[nodiscard]] bool suits_tables(Run group) const;
  [[nodiscard]] bool continues(Run first, Run second) const;
  bool match_in_tables(Run group);
  bool match_in_table(Run group, const CellTable<D, T>& table);
  bool fill_pack();
  bool match_alone(Slot member, Run only);
  void collect_near(const Box<D, T>& box, Run siblings, Callback<bool(Runs)> consume);

  const MatchJob<D, T>& job_;
  MatchOutput& output_;
  std::span<const CellTable<D, T>> tables_;
  T crowding_ = 0;  // the length of row that each member needs, for tables to suit its group
  NearTest<D, T> near_;
  Match<D, T> match_{};
  std::size_t pack_capacity_;
  alignas(Allocator::kAlignment) std::array<std::byte, kPackBytes> pack_memory_;
};

}  // namespace ninecell::detail
