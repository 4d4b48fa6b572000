#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "base/copier.h"
#include "base/errors.h"
#include "base/paged_array.h"
#include "world/interest/visible_set.h"

namespace ninecell::detail {

/// Whatever a full update finds is kept twice over. It reads the last half and writes the next,
/// and only its success makes them trade places.
class Parity {
 public:
  [[nodiscard]] std::size_t last() const { return last_; }
  [[nodiscard]] std::size_t next() const { return last_ ^ 1; }
  void flip() { last_ = next(); }

 private:
  std::size_t last_ = 0;
};

/// The fields of a `View` that most views get by with.
template <class T>
struct BasicView {
  T radius = 0;
  T leave_radius = 0;  ///< At least `radius`.
  Mask mask = 0;
  std::uint32_t max_visible = 0;

  [[nodiscard]] bool is_capped() const { return max_visible != UINT32_MAX; }
};

/// An observer, in one cache line: an update reaches each in spatial order, and so at random.
template <class T>
struct alignas(64) Watcher {
  BasicView<T> view{};
  std::array<VisibleSet, 2> visible{};
  Id id = 0;
  bool watching = true;    ///< False from `unwatch` until its last leaves are out.
  bool is_picky = false;   ///< Its view has more than the basic fields.
  bool is_edited = false;  ///< Since the last update.
  bool is_new = true;      ///< Until its first update.

  [[nodiscard]] bool is_full(Parity parity) const {
    return visible[parity.last()].ids().size() >= view.max_visible;
  }
  /// Whether to ask for its nearest few, since a crowd may have far more in range than it may see.
  [[nodiscard]] bool may_be_crowded(Parity parity) const {
    return view.is_capped() && (is_new || is_full(parity));
  }
};
static_assert(sizeof(Watcher<double>) == 64);

/// The observers of an `Interest`, numbered in order of id after `compact`.
template <class T>
class WatcherTable {
 public:
  static constexpr std::uint32_t kNone = UINT32_MAX;

  explicit WatcherTable(Allocator* allocator)
      : watchers_(allocator),
        spare_(allocator),
        numbers_(allocator),
        picky_views_(allocator),
        edited_(allocator) {}

  [[nodiscard]] std::uint32_t number_of(Id id) const {
    return id < numbers_.size() ? numbers_[id] : kNone;
  }
  /// Null for an id that has no watcher.
  [[nodiscard]] Watcher<T>* find(Id id) {
    return number_of(id) == kNone ? nullptr : &watchers_[numbers_[id]];
  }
  NINECELL_INLINE void prefetch_number(Id id) const {
    if (id < numbers_.size()) NINECELL_PREFETCH(&numbers_[id]);
  }
  Watcher<T>& operator[](Id id) { return watchers_[numbers_[id]]; }
  [[nodiscard]] std::span<Watcher<T>> watchers() { return watchers_; }
  [[nodiscard]] std::span<const Watcher<T>> watchers() const { return watchers_; }
  /// Past the id of every watcher.
  [[nodiscard]] std::size_t id_end() const { return numbers_.size(); }

  /// With a leave radius that is at least the radius.
  [[nodiscard]] View<T> view_of(const Watcher<T>& watcher) const {
    if (watcher.is_picky) return picky_views_[watcher.id];
    const BasicView<T>& view = watcher.view;
    return {view.radius, view.leave_radius, view.mask, view.max_visible};
  }

  /// Changes whenever the views may have.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }
  /// The ids that were watched or unwatched since `settle`, each once.
  [[nodiscard]] std::span<const Id> edited() const { return edited_; }

  Status watch(Id id, View<T> view) {
    view.leave_radius = std::max(view.leave_radius, view.radius);
    const bool is_picky =
        (view.all | view.none) != 0 || (view.swap_margin > 0 && view.max_visible != UINT32_MAX);
    if (is_picky && !picky_views_.reserve(id, std::size_t{id} + 1)) return kOutOfMemory;
    if (number_of(id) == kNone && !add(id)) return kOutOfMemory;
    if (is_picky) picky_views_[id] = view;
    Watcher<T>& watcher = (*this)[id];
    watcher.view = {view.radius, view.leave_radius, view.mask, view.max_visible};
    watcher.watching = true;
    watcher.is_picky = is_picky;
    note_edit(watcher);
    return {};
  }

  /// False if it was not watching.
  bool unwatch(Id id) {
    Watcher<T>* const watcher = find(id);
    if (watcher == nullptr || !watcher->watching) return false;
    watcher->watching = false;
    ++unwatched_;
    note_edit(*watcher);
    return true;
  }

  /// Ends an update that succeeded.
  void settle() {
    for (const Id id : edited_) (*this)[id].is_edited = (*this)[id].is_new = false;
    edited_.clear();
  }

  /// Restores the order, and drops former observers once they are many. False if memory ran out.
  [[nodiscard]] bool compact() {
    if (!out_of_order_ && unwatched_ <= watchers_.size() / 4) return true;
    spare_.clear();
    if (!spare_.reserve(watchers_.size())) return false;
    unwatched_ = 0;
    for (std::uint32_t& number : numbers_) {
      if (number == kNone) continue;
      const Watcher<T>& watcher = watchers_[std::exchange(number, kNone)];
      if (!watcher.watching && !watcher.is_edited) continue;
      unwatched_ += watcher.watching ? 0 : 1;
      number = static_cast<std::uint32_t>(spare_.size());
      spare_.set_size(number + 1);
      spare_[number] = watcher;
    }
    watchers_.swap(spare_);
    out_of_order_ = false;
    return true;
  }

  /// The visible sets still point into `from` afterwards.
  void copy(const WatcherTable& from, Copier& copier) {
    using Self = WatcherTable;
    copier.require(edited_.reserve(from.watchers_.size()));
    copier.members(*this, from, &Self::watchers_, &Self::numbers_, &Self::picky_views_,
                   &Self::edited_, &Self::unwatched_, &Self::revision_, &Self::out_of_order_);
  }

 private:
  [[nodiscard]] bool add(Id id) {
    const std::size_t number = watchers_.size();
    if (!watchers_.reserve(number + 1) || !edited_.reserve(number + 1)) return false;
    if (const std::size_t known = numbers_.size(); id >= known) {
      if (!numbers_.resize(std::size_t{id} + 1)) return false;
      std::fill(numbers_.begin() + known, numbers_.end(), kNone);
    }
    watchers_.set_size(number + 1);
    watchers_[number] = {.id = id};
    numbers_[id] = static_cast<std::uint32_t>(number);
    out_of_order_ |= number > 0 && watchers_[number - 1].id > id;
    return true;
  }

  void note_edit(Watcher<T>& watcher) {
    ++revision_;
    if (!std::exchange(watcher.is_edited, true)) static_cast<void>(edited_.push_back(watcher.id));
  }

  Buffer<Watcher<T>> watchers_;
  Buffer<Watcher<T>> spare_;
  Buffer<std::uint32_t> numbers_;    // by id
  PagedArray<View<T>> picky_views_;  // by id
  Buffer<Id> edited_;                // has room for every watcher
  std::size_t unwatched_ = 0;
  std::uint64_t revision_ = 0;
  bool out_of_order_ = false;
};

}  // namespace ninecell::detail
