#include "index/journal.h"

#include <algorithm>
#include <bit>

namespace ninecell::detail {
namespace {

/// Shared by all indexes, since a new one may have the address of an old one, and a copy may be
/// rolled back and go another way. No answer depends on its value.
std::atomic<Revision> last_revision = 1;

}  // namespace

Revision Journal::revision() const {
  Revision state = state_.load();
  if (state > kUnnamed) return state;
  const Revision name = ++last_revision;
  return state_.compare_exchange_strong(state, name) ? name : state;
}

std::size_t Journal::count_since(Revision revision) const {
  if (revision <= kUnnamed) return SIZE_MAX;
  if (revision == state_.load()) return 0;
  const auto mark = std::ranges::find(marks_, revision, &Mark::revision);
  return mark == marks_.end() || end_ - mark->end > log_.size() ? SIZE_MAX : end_ - mark->end;
}

std::uint64_t Journal::births() const {
  if (!counts_births_.load()) counts_births_.store(true);
  return birth_count_;
}

bool Journal::mark_revision(std::size_t items) {
  const Revision revision = state_.load(std::memory_order_relaxed);
  if (const std::size_t room = items / 2 + 64; room > log_.size()) {
    note_everything();
    log_.clear();
    if (!log_.resize(std::bit_ceil(room))) return false;
  }
  std::shift_right(marks_.begin(), marks_.end(), 1);
  marks_[0] = {revision, end_};
  state_.store(kUnnamed, std::memory_order_relaxed);
  return true;
}

void Journal::note_everything() {
  state_.store(kAsleep, std::memory_order_relaxed);
  marks_ = {};
}

void Journal::copy(const Journal& from, Copier& copier) {
  copier.members(*this, from, &Journal::log_, &Journal::end_, &Journal::marks_, &Journal::births_,
                 &Journal::birth_count_);
  if (!copier.writes()) return;
  state_.store(from.state_.load());
  counts_births_.store(from.counts_births_.load());
}

}  // namespace ninecell::detail
