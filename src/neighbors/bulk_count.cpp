#include <algorithm>
#include <atomic>

#include "base/stamp.h"
#include "neighbors/packer.h"
#include "neighbors/searches.h"

namespace ninecell::detail {
namespace {

/// Counts the partners of groups. Only those at the fringe, in range of some members and not of
/// others, are tested one by one.
template <int D, class T>
class BulkCount {
 public:
  explicit BulkCount(const NeighborJob<D, T>& job)
      : job_(job), near_(job.neighborhood()), packer_(job) {}

  [[nodiscard]] std::uint64_t total() const { return total_; }

  void add(const Group<D, T>& group) {
    packer_.aim_at(group);
    const Box<D, T> core = core_of(group);
    std::uint64_t near_all = 0;
    const auto take_whole = [&](const Box<D, T>& bounds, std::size_t count) {
      const bool is_near = squared_distance(core, Box<D, T>(bounds.max, bounds.min)) <= near_.limit;
      near_all += is_near ? count : 0;
      return is_near;
    };
    Probe<D, T> probe{};
    if (near_.mask.admits_all()) probe.take_whole = take_whole;
    const Arenas<D, T>& arenas = job_.partners.store.arenas();
    for (const Traversal<D, T>* part : job_.partners.parts) {
      packer_.collect(*part, probe, {}, [&](Runs runs) {
        if (!packer_.has_room(runs)) empty_pack(group);
        report_tested(job_.options.observer, arenas, runs);
        near_all += job_.kernels.pack_fringe(arenas, runs, packer_.test(), core, near_.mask,
                                             packer_.pack());
        return true;
      });
    }
    empty_pack(group);
    total_ += near_all * std::popcount(group.members);
  }

 private:
  /// On each axis, no member is further from anything than this box is, though it be inside out.
  static Box<D, T> core_of(const Group<D, T>& group) {
    Box<D, T> core = everywhere<D, T>();
    for (std::uint64_t left = group.members; left != 0; left &= left - 1) {
      core = intersection(core, group.items.box(std::countr_zero(left)));
    }
    return core;
  }

  void empty_pack(Group<D, T> group) {
    std::array<Row<Id>, Group<D, T>::kMaxSize> rows;
    std::array<Id, PairOutput::kRoom> ids;
    if (packer_.pack().size > 0) packer_.report(group, packer_.pack());
    while (packer_.pack().size > 0 && group.members != 0) {
      ListOutput lists{ids, rows.data()};
      job_.kernels.list_in_pack(group, packer_.pack(), near_, lists);
      total_ += ids.size() - lists.ids.size();
    }
    packer_.clear();
  }

  const NeighborJob<D, T>& job_;
  Neighborhood<T> near_;
  std::uint64_t total_ = 0;
  Packer<D, T> packer_;
};

}  // namespace

template <int D, class T>
std::uint64_t count_in_bulk(const NeighborJob<D, T>& job) {
  std::atomic<std::uint64_t> total = 0;
  job.share_blocks([&](Share share) {
    BulkCount<D, T> count(job);
    job.for_each_group(share, [&](std::size_t /*part*/, const Group<D, T>& group) {
      count.add(group);
      return true;
    });
    total += count.total();
  });
  return total;
}

#define NINECELL_STAMP(D, T) template std::uint64_t count_in_bulk(const NeighborJob<D, T>&);
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell::detail
