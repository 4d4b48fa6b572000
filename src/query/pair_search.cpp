#include "query/pair_search.h"

#include <algorithm>
#include <atomic>
#include <numeric>

#include "base/stamp.h"
#include "query/row_writer.h"

namespace ninecell::detail {
namespace {

constexpr std::size_t kMembersPerTask = 1024;

template <int D, class T>
std::size_t tasks_for(const MatchJob<D, T>& job) {
  if (job.options.observer != nullptr) return 1;
  return task_count(job.options.executor, job.members.store().size(), kMembersPerTask);
}

template <int D, class T, class Work>
void share_blocks(const MatchJob<D, T>& job, std::size_t tasks, const Work& work) {
  const std::size_t blocks = job.members.block_count();
  for_each_share(job.options.executor, tasks, (blocks + kBlocksPerUnit - 1) / kBlocksPerUnit,
                 [&](Share units) {
                   work(Share{units.task, units.begin * kBlocksPerUnit,
                              std::min(units.end * kBlocksPerUnit, blocks)});
                 });
}

template <int D, class T>
std::size_t count_members(const MatchJob<D, T>& job, Share blocks) {
  const Mask mask = job.options.mask;
  if (mask == kAllMasks && blocks.end - blocks.begin == job.members.block_count()) {
    return job.members.store().size();
  }
  const Mask* masks = job.members.store().columns().masks;
  std::size_t count = 0;
  job.members.for_each_group(blocks.begin, blocks.end, [&](Run run) {
    const auto admitted = [&](Mask own) { return (own & mask) != 0; };
    count += mask == kAllMasks ? run.size()
                               : std::count_if(masks + run.begin, masks + run.end, admitted);
    return true;
  });
  return count;
}

/// Lets the kernel write straight into the caller's rows.
class ListOutput final : public MatchOutput {
 public:
  ListOutput(RowWriter<Id>& writer, std::size_t task, std::size_t first_row, bool sorted)
      : writer_(writer), task_(task), row_(first_row), sorted_(sorted) {
    writer_.scratch(task_).clear();
  }

  Room room(std::size_t ids) override {
    return {writer_.pages(task_).room<Id>(ids), writer_.rows().data() + row_};
  }

  bool commit(std::size_t rows, Id* end) override {
    writer_.pages(task_).use_until(end);
    if (sorted_) {
      for (const Row<Id>& row : writer_.rows().subspan(row_, rows)) {
        std::sort(const_cast<Id*>(row.begin()), const_cast<Id*>(row.end()));
      }
    }
    row_ += rows;
    return true;
  }

  bool add_part(Id /*subject*/, std::span<Id> ids) override {
    return writer_.scratch(task_).append(ids);
  }

  [[nodiscard]] bool takes_split_rows() const override { return false; }

  bool end_row(Id subject) override {
    Buffer<Id>& ids = writer_.scratch(task_);
    if (sorted_) std::sort(ids.begin(), ids.end());
    const bool written = writer_.write(task_, row_++, subject, ids);
    ids.clear();
    return written;
  }

 private:
  RowWriter<Id>& writer_;
  std::size_t task_;
  std::size_t row_;
  bool sorted_;
};

/// Passes rows to a sink through a small buffer of its own.
class PairOutput final : public MatchOutput {
 public:
  /// `weed` may drop ids from a row before the sink sees it.
  PairOutput(PairSink& sink, std::size_t task, Callback<void(Row<Id>&)> weed)
      : sink_(sink), task_(task), weed_(weed) {}

  Room room(std::size_t /*ids*/) override { return {ids_, rows_.data()}; }

  bool commit(std::size_t rows, Id* /*end*/) override {
    if (weed_) std::for_each_n(rows_.begin(), rows, weed_);
    return sink_.take(task_, {rows_.data(), rows});
  }

  bool add_part(Id subject, std::span<Id> ids) override {
    rows_[0] = Row<Id>(subject, ids.data(), ids.size());
    return commit(1, nullptr);
  }

  bool end_row(Id /*subject*/) override { return true; }
  [[nodiscard]] bool takes_split_rows() const override { return true; }

 private:
  PairSink& sink_;
  std::size_t task_;
  Callback<void(Row<Id>&)> weed_;
  std::array<Row<Id>, kMaxMatchRows> rows_;
  std::array<Id, kLargestRoom> ids_;
};

/// Only the rows move; the ids they point at stay where they are.
bool order_by_subject(RowWriter<Id>& writer, std::size_t id_end, Executor* executor) {
  const std::span<Row<Id>> rows = writer.rows();
  WorkspaceState& workspace = writer.workspace();
  if (rows.empty()) return true;
  if (!workspace.reserve_sort(rows.size(), id_end, executor)) return false;
  const std::span<std::byte> room = writer.pages(0).room<std::byte>(rows.size_bytes());
  if (room.empty()) return false;
  std::memcpy(room.data(), rows.data(), rows.size_bytes());
  std::transform(rows.begin(), rows.end(), workspace.sorter.keys(),
                 [](const Row<Id>& row) { return row.subject(); });
  workspace.sorter.sort(workspace.order.data(), executor);
  const Strided<Row<Id>> unordered(room.data(), rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = unordered[workspace.order[i]];
  return true;
}

}  // namespace

template <int D, class T>
Status find_neighbors(const MatchJob<D, T>& job, Rows<Id>& lists) {
  Executor* executor = job.options.executor;
  const std::size_t tasks = tasks_for(job);
  std::array<std::size_t, kMaxTasks + 1> first_rows;
  first_rows[0] = 0;
  share_blocks(job, tasks,
               [&](Share share) { first_rows[share.task + 1] = count_members(job, share); });
  std::partial_sum(first_rows.data(), first_rows.data() + tasks + 1, first_rows.data());

  RowWriter<Id> writer(lists);
  if (!writer.open(first_rows[tasks], tasks)) return writer.fail(kOutOfMemory);
  std::atomic<bool> complete = true;
  share_blocks(job, tasks, [&](Share share) {
    ListOutput output(writer, share.task, first_rows[share.task], job.options.sorted);
    if (!Matcher<D, T>(job, output).run(share.begin, share.end)) complete = false;
  });
  if (complete && job.options.rows_by_id) {
    complete = order_by_subject(writer, job.members.store().id_end(), executor);
  }
  return complete ? Status() : writer.fail(kOutOfMemory);
}

template <int D, class T>
Status find_pairs(const MatchJob<D, T>& job, PairSink& sink) {
  // With two masks in one index, a pair that qualifies both ways round is met from both ends.
  const Store<D, T>& store = job.members.store();
  const auto drop_repeats = [&](Row<Id>& row) {
    const auto matches = [&](Id id, Mask mask) {
      return (store.columns().masks[store.slot_of(id)] & mask) != 0;
    };
    if (!matches(row.subject(), job.options.other_mask)) return;
    Id* ids = const_cast<Id*>(row.data());
    const Id* end = std::remove_if(ids, ids + row.size(), [&](Id id) {
      return id < row.subject() && matches(id, job.options.mask);
    });
    row = Row<Id>(row.subject(), ids, static_cast<std::size_t>(end - ids));
  };
  Callback<void(Row<Id>&)> weed;
  if (job.siblings == Siblings::kOthers) weed = drop_repeats;

  const std::size_t tasks = tasks_for(job);
  if (!sink.open(tasks)) return kOutOfMemory;
  share_blocks(job, tasks, [&](Share share) {
    PairOutput output(sink, share.task, weed);
    Matcher<D, T>(job, output).run(share.begin, share.end);
  });
  return {};
}

#define NINECELL_STAMP(D, T)                                        \
  template Status find_neighbors(const MatchJob<D, T>&, Rows<Id>&); \
  template Status find_pairs(const MatchJob<D, T>&, PairSink&);
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell::detail
