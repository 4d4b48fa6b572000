#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "ninecell/index.h"

// After the other headers.
#include "ninecell/detail/hide_macros.h"

namespace ninecell {

/// What one observer can see. Fill it with designated initialisers: new fields may be added.
template <class T>
struct View {
  T radius = 0;  ///< An item enters at this distance or less.
  /// An item in view stays until it is farther than this. 0 means the same as `radius`.
  T leave_radius = 0;
  Mask mask = kAllMasks;  ///< An item must have one of these bits.
  /// Of the items that qualify, only this many are seen: the least by (distance, id).
  std::uint32_t max_visible = UINT32_MAX;
  Mask all = 0;   ///< An item must have every one of these bits.
  Mask none = 0;  ///< An item must have none of these bits.
  /// Under `max_visible`, an item in view counts as so much nearer, so that two at nearly the same
  /// distance do not keep trading places.
  T swap_margin = 0;

  friend constexpr bool operator==(const View&, const View&) = default;
};

/// An item that came into an observer's view, or went out of it.
struct InterestEvent {
  Id observer = 0;
  Id item = 0;

  friend constexpr bool operator==(const InterestEvent&, const InterestEvent&) = default;
};

struct InterestOptions {
  /// Ids removed since the last update, such as `Deferred::removed()`. Only those that are in use
  /// again matter: each leaves every view and loses its own, then enters as a new item.
  std::span<const Id> removed{};
  Executor* executor = nullptr;
  /// Asked last about each (observer, item) that would be in view, as for a line of sight. Its
  /// answers may change at any time, so an update with a filter looks at every view.
  Callback<bool(Id, Id)> filter{};
};

namespace detail {
template <int D, class T>
class InterestState;
}  // namespace detail

/// Tracks who sees what from tick to tick, and reports the differences.
///
/// An observer is an item of the index. It never sees itself, and sees nothing while its id is
/// absent. An update costs in proportion to what has changed in the index, which it learns by
/// itself. Results do not depend on the structure or the threads. A failed call changes nothing.
template <int D, class T>
class NINECELL_API Interest {
 public:
  explicit Interest(Allocator* allocator = nullptr) : allocator_(allocator) {}
  Interest(Interest&& other) noexcept;
  Interest& operator=(Interest&& other) noexcept;
  ~Interest();

  /// Makes an item an observer, or changes its view, from the next update on. Memory grows with
  /// the largest observer id, which must be below 2^26.
  Status watch(Id observer, const View<T>& view);
  /// Ends a `watch`. What the observer saw leaves at the next update.
  Status unwatch(Id observer);
  /// Lets an item be seen from `range`, in place of each view's radius; infinity means from
  /// anywhere. A view's margin for leaving is added to it. `std::nullopt` undoes it.
  Status set_range(Id item, std::optional<T> range);
  /// Says that an item has gone for good: its watch and its range end, and at the next update it
  /// leaves every view, even if a new item has its id by then.
  Status remove(Id item);
  /// Becomes an exact copy, with the views, what they see and the last events.
  Status copy_from(const Interest& other);

  /// Compares what each observer sees in `index` with what it saw at the last update.
  Status update(const Index<D, T>& index, const InterestOptions& options = {});

  // The outcome of the last update, valid until the next. Play the leaves before the enters.

  /// By (observer, item).
  [[nodiscard]] std::span<const InterestEvent> leaves() const;
  /// By (observer, item).
  [[nodiscard]] std::span<const InterestEvent> enters() const;
  /// What an observer sees, in no useful order. Empty for any other id.
  [[nodiscard]] std::span<const Id> visible(Id observer) const;
  /// Who sees an item, in ascending order. The first call goes through all views. From then on,
  /// updates keep the answers ready.
  Result<std::span<const Id>> observers_of(Id item);

 private:
  Allocator* allocator_;
  detail::InterestState<D, T>* state_ = nullptr;
};

}  // namespace ninecell

#include "ninecell/detail/restore_macros.h"
