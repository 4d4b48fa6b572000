#include "query/matcher.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <utility>

#include "base/stamp.h"

namespace ninecell::detail {
namespace {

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
}

template <int D, class T>
bool Matcher<D, T>::run(std::size_t first_block, std::size_t last_block) {
  bool going = true;
  job_.members.for_each_group(first_block, last_block, [&](Run run) {
    for (Slot begin = run.begin; going && begin < run.end; begin += kMaxGroup) {
      going = match_group({begin, std::min(begin + kMaxGroup, run.end)});
    }
    return going;
  });
  return going;
}

template <int D, class T>
bool Matcher<D, T>::match_group(Run group) {
  const Mask mask = job_.options.mask;
  const Mask* masks = match_.members->masks;
  if (std::cmp_equal(std::countr_one(refused_by(mask, masks, group)), group.size())) return true;
  match_.group = group;
  match_.hidden =
      job_.siblings == Siblings::kAbsent ? 0 : refused_by(job_.options.other_mask, masks, group);

  if (!fill_pack()) [[unlikely]] {
    for (Slot member = group.begin; member < group.end; ++member) {
      if ((masks[member] & mask) != 0 && !match_alone(member)) return false;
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

template <int D, class T>
bool Matcher<D, T>::match_alone(Slot member) {
  const Columns<D, T>& partners = job_.partners.store().columns();
  const Id subject = match_.members->ids[member];
  bool going = true;
  collect_near(match_.members->box(member), {member, member + 1}, [&](Runs runs) {
    report_tested(job_.options.observer, partners, runs);
    std::array<Id, kBatchSlots + kMaxLanes> ids;
    const std::size_t count =
        job_.kernels.filter(partners, runs, near_, job_.options.other_mask, ids.data());
    return going = output_.add_part(subject, {ids.data(), count});
  });
  return going && output_.end_row(subject);
}

template <int D, class T>
void Matcher<D, T>::collect_near(const Box<D, T>& box, Run siblings, Callback<bool(Runs)> consume) {
  near_.core = box;
  RunBatch batch(consume);
  // A pair is found from its earlier slot, so then all earlier slots are left out too.
  if (job_.siblings == Siblings::kLater) batch.leave_out({0, siblings.end});
  if (job_.siblings == Siblings::kOthers) batch.leave_out(siblings);
  job_.partners.collect({near_.bounds(), {}, job_.options.other_mask, job_.options.observer},
                        batch);
  batch.flush();
}

#define NINECELL_STAMP(D, T) template class Matcher<D, T>;
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell::detail
