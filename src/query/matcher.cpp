#include "query/matcher.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "base/stamp.h"
#include "query/table_rows.h"

namespace ninecell::detail {
namespace {

/// Up to this many partners in the stretch of a row that a member sees, tables beat packs.
template <int D>
constexpr int kSparseRow = D == 2 ? 12 : 6;
constexpr int kSparseRowForPairs = 20;

std::size_t slots_in(Runs runs) {
  std::size_t slots = 0;
  for (const Run run : runs) slots += run.size();
  return slots;
}

/// A bit for each item of the group that `mask` does not admit.
std::uint64_t refused_by(Mask mask, const Mask* masks, Run group) {
  std::uint64_t refused = 0;
  if (mask == kAllMasks) return refused;
  for (std::uint32_t i = 0; i < group.size(); ++i) {
    refused |= std::uint64_t{(masks[group.begin + i] & mask) == 0} << i;
  }
  return refused;
}

}  // namespace

template <int D, class T>
Matcher<D, T>::Matcher(const MatchJob<D, T>& job, MatchOutput& output)
    : job_(job), output_(output), near_({}, job.radius) {
  const Columns<D, T>& members = job.members.store().columns();
  const bool boxes = members.boxes || job.partners.store().columns().boxes;
  const std::size_t entry_bytes = Columns<D, T>::slot_bytes(boxes) - sizeof(Mask);
  const std::size_t length = kPackBytes / entry_bytes / kMaxLanes * kMaxLanes;
  pack_capacity_ = length - kMaxLanes;
  match_.members = &members;
  match_.pack = Columns<D, T>::over(pack_memory_.data(), length, boxes);
  match_.limit = std::min(near_.limit, std::numeric_limits<T>::max());
  match_.siblings = job.siblings;

  // Tables pay when a member looks at few rows.
  tables_ = job.partners.cell_tables();
  if (tables_.empty() || job.options.observer != nullptr || job.radius > 2 * tables_[0].cell_size ||
      (tables_.size() > 1 && !output.takes_split_rows())) {
    tables_ = {};
  } else {
    const T partners_each = static_cast<T>(job.partners.store().size()) /
                            static_cast<T>(job.members.store().size() + 1);
    const T sparse_row = job.siblings == Siblings::kLater ? kSparseRowForPairs : kSparseRow<D>;
    crowding_ = partners_each * (tables_[0].cell_size + 2 * job.radius) / sparse_row;
  }
}

template <int D, class T>
bool Matcher<D, T>::run(std::size_t first_block, std::size_t last_block) {
  bool going = true;
  for (std::size_t block = first_block; going && block < last_block; block += kBlocksPerUnit) {
    Run waiting{0, 0};  // sparse groups along one row share the cost of finding its cells
    job_.members.for_each_group(block, std::min(block + kBlocksPerUnit, last_block), [&](Run run) {
      for (Slot begin = run.begin; going && begin < run.end; begin += kMaxGroup) {
        const Run group{begin, std::min(begin + kMaxGroup, run.end)};
        const bool sparse = suits_tables(group);
        if (sparse && continues(waiting, group)) {
          waiting.end = group.end;
          continue;
        }
        going = match_in_tables(std::exchange(waiting, sparse ? group : Run{0, 0})) &&
                (sparse || match_in_pack(group));
      }
      return going;
    });
    going = going && match_in_tables(waiting);
  }
  return going;
}

template <int D, class T>
bool Matcher<D, T>::continues(Run first, Run second) const {
  if (first.size() == 0 || first.end != second.begin || second.end - first.begin > kMaxGroup)
    return false;
  const auto ends_here = [&](const CellTable<D, T>& table) { return table.slots.end == first.end; };
  const T* xs = match_.members->min[0];
  return job_.siblings != Siblings::kAbsent && xs[first.begin] < xs[second.begin] &&
         std::none_of(tables_.begin(), tables_.end(), ends_here);
}

template <int D, class T>
bool Matcher<D, T>::match_in_tables(Run group) {
  return group.size() == 0 ||
         std::all_of(tables_.begin(), tables_.end(), [&](const CellTable<D, T>& table) {
           return (job_.siblings == Siblings::kLater && table.slots.end <= group.begin) ||
                  match_in_table(group, table);
         });
}

template <int D, class T>
bool Matcher<D, T>::match_in_pack(Run group) {
  const Mask mask = job_.options.mask;
  const Mask* masks = match_.members->masks;
  if (std::cmp_equal(std::countr_one(refused_by(mask, masks, group)), group.size())) return true;
  match_.group = group;
  match_.hidden =
      job_.siblings == Siblings::kAbsent ? 0 : refused_by(job_.options.other_mask, masks, group);

  if (!fill_pack()) [[unlikely]] {
    for (Slot member = group.begin; member < group.end; ++member) {
      if (!match_alone(member, {0, kNoSlot})) return false;
    }
    return true;
  }

  for (Slot next = group.begin; next < group.end;) {
    auto [ids, rows] = output_.room(match_.pack_size + kMaxLanes);
    if (ids.empty()) return false;
    const std::size_t count = job_.kernels.match(match_, mask, next, ids, rows);
    if (job_.options.observer != nullptr) [[unlikely]] {
      for (std::size_t i = 0; i < count; ++i)
        job_.options.observer->tested({match_.pack.ids, match_.pack_size});
    }
    if (!output_.commit(count, ids.data())) return false;
  }
  return true;
}

/// Whether the partners are sparse here, going by how the group is spread along x.
template <int D, class T>
bool Matcher<D, T>::suits_tables(Run group) const {
  if (tables_.empty()) return false;
  if (match_.pack.boxes) return true;  // their sizes differ, so a pack would serve few of them well
  const T* xs = match_.members->min[0];
  const T span = std::abs(xs[group.end - 1] - xs[group.begin]) + tables_[0].cell_size;
  return static_cast<T>(group.size()) * crowding_ <= span;
}

template <int D, class T>
bool Matcher<D, T>::match_in_table(Run group, const CellTable<D, T>& table) {
  CellMatch<D, T> job{match_.members,
                      group,
                      &job_.partners.store().columns(),
                      &table,
                      near_.reach,
                      near_.limit,
                      job_.siblings,
                      job_.options.mask,
                      job_.options.other_mask};
  // Boxes from a coarser table are spread over many rows of this one, so they go one by one.
  bool singly = job_.siblings == Siblings::kLater && !table.slots.holds(group.begin);
  for (Slot next = group.begin; next < group.end;) {
    auto [ids, rows] = output_.room(MatchOutput::kLargestRoom);
    if (ids.empty()) return false;
    const Slot first = next;
    if (singly) job.group.end = next + 1;
    const std::size_t count = job_.kernels.match_cells(job, next, ids, rows);
    if (!output_.commit(count, ids.data())) return false;
    if (next > first) continue;
    // The kernel refused. Try one member at a time, and failing that, without the table.
    if (std::exchange(singly, true)) {
      if (!match_alone(first, table.slots)) return false;
      next = first + 1;
    }
  }
  return true;
}

template <int D, class T>
bool Matcher<D, T>::fill_pack() {
  bool fits = true;
  collect_near(job_.kernels.open_pack(match_), match_.group, [&](Runs runs) {
    fits = match_.pack_size + slots_in(runs) <= pack_capacity_;
    if (fits)
      job_.kernels.pack(job_.partners.store().columns(), runs, near_, job_.options.other_mask,
                        match_);
    return fits;
  });
  return fits;
}

/// For a member with very many partners. Only those in the slots of `only` count.
template <int D, class T>
bool Matcher<D, T>::match_alone(Slot member, Run only) {
  if ((match_.members->masks[member] & job_.options.mask) == 0) return true;
  const Columns<D, T>& partners = job_.partners.store().columns();
  const Id subject = match_.members->ids[member];
  bool going = true;
  collect_near(match_.members->box(member), {member, member + 1}, [&](Runs runs) {
    report_tested(job_.options.observer, partners, runs);
    std::array<Id, kBatchSlots + kMaxLanes> ids;
    std::size_t count = 0;
    for (Run run : runs) {
      run = {std::max(run.begin, only.begin), std::min(run.end, only.end)};
      if (run.begin >= run.end) continue;
      count += job_.kernels.filter(partners, {&run, 1}, near_, job_.options.other_mask,
                                   ids.data() + count);
    }
    return going = output_.add_part(subject, {ids.data(), count});
  });
  return going && output_.end_row(subject);
}

template <int D, class T>
void Matcher<D, T>::collect_near(const Box<D, T>& box, Run siblings, Callback<bool(Runs)> consume) {
  near_.core = box;
  // A pair is found from its earlier slot, so then all earlier slots are left out too.
  Run left_out{job_.siblings == Siblings::kLater ? 0 : siblings.begin, siblings.end};
  if (job_.siblings == Siblings::kAbsent) left_out = {0, 0};

  if (TableRows<D, T> rows;
      job_.options.observer == nullptr &&
      rows.template find<Pace::kInGroups>(job_.partners.cell_tables(), job_.partners.store(),
                                          near_.bounds())) {
    rows.leave_out(left_out);
    consume(rows.runs());
    return;
  }
  RunBatch batch(consume);
  batch.leave_out(left_out);
  const auto sift = [&](const Family<D, T>& family) {
    return job_.kernels.sift(family, near_, job_.options.other_mask);
  };
  job_.partners.collect({near_.bounds(), job_.options.observer, sift}, batch);
  batch.flush();
}

#define NINECELL_STAMP(D, T) template class Matcher<D, T>;
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell::detail
