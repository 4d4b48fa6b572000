#include <algorithm>
#include <atomic>
#include <cstring>
#include <numeric>

#include "base/stamp.h"
#include "neighbors/packer.h"
#include "neighbors/searches.h"
#include "query/row_writer.h"
#include "query/sort_each.h"

namespace ninecell::detail {
namespace {

/// One task's share of the neighbour lists. The kernels write straight into the caller's rows.
template <int D, class T>
class ListSearch {
 public:
  ListSearch(const NeighborJob<D, T>& job, RowWriter<Id>& writer, std::size_t task,
             std::size_t first_row)
      : job_(job),
        near_(job.neighborhood()),
        writer_(writer),
        task_(task),
        next_row_(first_row),
        output_{{}, writer.rows().data() + first_row},
        packer_(job) {}

  /// False if memory ran out.
  bool run(Share blocks) {
    const bool complete = job_.for_each_group(blocks, [&](std::size_t part, Group<D, T> group) {
      const auto in_pack = [&](const Group<D, T>& piece) { return list_in_pack(piece); };
      return list_in_window(group) &&
             (group.members == 0 || job_.for_each_compact(part, group, in_pack));
    });
    commit();
    return complete;
  }

 private:
  /// Keeps what the kernels have written, and sorts it if asked.
  void commit() {
    if (output_.ids.data() != nullptr) writer_.pages(task_).use_until(output_.ids.data());
    Row<Id>* const first = writer_.rows().data() + next_row_;
    next_row_ += static_cast<std::size_t>(output_.rows - first);
    output_.ids = {};
    if (!job_.options.sorted) return;
    sort_each(job_.kernels.sort, static_cast<std::size_t>(output_.rows - first),
              [first](std::size_t i) {
                return std::span(const_cast<Id*>(first[i].data()), first[i].size());
              });
  }

  /// False if memory ran out.
  bool make_room(std::size_t ids) {
    commit();
    output_.ids = writer_.pages(task_).template room<Id>(ids);
    return !output_.ids.empty();
  }

  /// Takes the members that it serves out of the group.
  bool list_in_window(Group<D, T>& group) {
    const auto parts = job_.partners.parts;
    const CellWindow<D, T>* window = parts.empty() ? nullptr : parts[0]->window();
    if (window == nullptr || (parts.size() > 1 && any_is_near(group, parts.subspan(1))))
      return true;
    bool has_room = true;
    packer_.for_each_tile(group, *window, near_, [&](Group<D, T>& tile, const Pack<D, T>& pack) {
      return has_room = list(tile, pack);
    });
    return has_room;
  }

  bool any_is_near(const Group<D, T>& group, std::span<const Traversal<D, T>* const> parts) {
    packer_.aim_at(group);
    bool found = false;
    for (const Traversal<D, T>* part : parts) {
      if (!found) packer_.collect(*part, {}, {}, [&](Runs /*runs*/) { return !(found = true); });
    }
    return found;
  }

  bool list_in_pack(Group<D, T> group) {
    packer_.start(group, near_);
    bool fits = true;
    for (const Traversal<D, T>* part : job_.partners.parts) {
      packer_.collect(*part, {}, group.slots, [&](Runs runs) {
        if (fits = fits && packer_.has_room(runs); fits) packer_.add(runs);
        return fits;
      });
    }
    if (!fits) return list_one_by_one(group);
    packer_.report(group, packer_.pack());
    return list(group, packer_.pack());
  }

  NINECELL_INLINE bool list(Group<D, T>& group, const Pack<D, T>& pack) {
    while (group.members != 0) {
      if (output_.ids.size() < pack.room_for_row() && !make_room(pack.room_for_row())) return false;
      job_.kernels.list_in_pack(group, pack, near_, output_);
    }
    return true;
  }

  /// For members with very many neighbours.
  bool list_one_by_one(const Group<D, T>& group) {
    commit();
    Buffer<Id>& ids = writer_.scratch(task_);
    for (std::uint64_t left = group.members; left != 0; left &= left - 1) {
      const auto member = static_cast<std::uint32_t>(std::countr_zero(left));
      const Group<D, T> alone = group.part(member, 1);
      packer_.aim_at(alone);
      ids.clear();
      bool stored = true;
      const auto append = [&](Runs runs) {
        const Arenas<D, T>& arenas = job_.partners.store.arenas();
        const NearTest<D, T>& test = packer_.test();
        report_tested(job_.options.observer, arenas, runs);
        stored = stored && ids.reserve(ids.size() + kBatchSlots + kMaxLanes);
        if (!stored) return false;
        ids.set_size(ids.size() +
                     job_.kernels.of(test).filter(arenas, runs, test, near_.mask, ids.end()));
        return true;
      };
      for (const Traversal<D, T>* part : job_.partners.parts) {
        packer_.collect(*part, {}, alone.slots, append);
      }
      if (job_.options.sorted) job_.kernels.sort(ids.data(), ids.size());
      if (!stored || !writer_.write(task_, next_row_++, *alone.items.ids, ids)) return false;
      ++output_.rows;
    }
    return true;
  }

  const NeighborJob<D, T>& job_;
  Neighborhood<T> near_;
  RowWriter<Id>& writer_;
  std::size_t task_;
  std::size_t next_row_;  // the first that is not committed
  ListOutput output_;
  Packer<D, T> packer_;
};

template <int D, class T>
std::size_t count_members(const NeighborJob<D, T>& job, Share blocks) {
  if (job.member_masks.admits_all() && job.tasks() == 1) return job.members.store.size();
  std::size_t count = 0;
  job.for_each_group(blocks, [&](std::size_t /*part*/, const Group<D, T>& group) {
    count += std::popcount(group.members);
    return true;
  });
  return count;
}

/// Only the rows move; the ids they point at stay where they are.
bool order_by_subject(RowWriter<Id>& writer, std::size_t id_end, Executor* executor) {
  const std::span<Row<Id>> rows = writer.rows();
  WorkspaceState& workspace = writer.workspace();
  if (rows.empty()) return true;
  if (!workspace.reserve_sort(rows.size(), id_end, executor)) return false;
  const std::span<std::byte> room = writer.pages(0).room<std::byte>(rows.size_bytes());
  if (room.empty()) return false;
  std::memcpy(room.data(), rows.data(), rows.size_bytes());
  std::ranges::transform(rows, workspace.sorter.keys().begin(), &Row<Id>::subject);
  workspace.sorter.sort(workspace.order.data(), executor);
  const Strided<Row<Id>> unordered(room.data(), rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = unordered[workspace.order[i]];
  return true;
}

}  // namespace

template <int D, class T>
Status find_neighbors(const NeighborJob<D, T>& job, Rows<Id>& lists) {
  const std::size_t tasks = job.tasks();
  std::array<std::size_t, kMaxTasks + 1> first_rows;
  first_rows[0] = 0;
  job.share_blocks([&](Share share) { first_rows[share.task + 1] = count_members(job, share); });
  std::partial_sum(first_rows.data(), first_rows.data() + tasks + 1, first_rows.data());

  RowWriter<Id> writer(lists);
  if (!writer.open(first_rows[tasks], tasks)) return writer.fail(kOutOfMemory);
  std::atomic<bool> complete = true;
  job.share_blocks([&](Share share) {
    if (!ListSearch<D, T>(job, writer, share.task, first_rows[share.task]).run(share)) {
      complete = false;
    }
  });
  if (complete && job.options.rows_by_id) {
    complete = order_by_subject(writer, job.members.store.id_end(), job.options.executor);
  }
  return complete ? Status() : writer.fail(kOutOfMemory);
}

#define NINECELL_STAMP(D, T) template Status find_neighbors(const NeighborJob<D, T>&, Rows<Id>&);
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell::detail
