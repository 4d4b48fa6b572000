#pragma once

#include <array>
#include <cstddef>
#include <span>

#include "ninecell/index.h"

// After the other headers.
#include "ninecell/detail/hide_macros.h"

namespace ninecell {

/// Fill it with designated initialisers: new fields may be added.
struct ContactOptions {
  Executor* executor = nullptr;
};

namespace detail {
template <int D, class T>
class ContactState;
}  // namespace detail

/// A broad phase: it keeps the pairs that `Index::pairs` would give, and reports which began and
/// which ended. An update costs in proportion to what has changed in the index, which it learns by
/// itself. An id that was removed and inserted again ends its old pairs and begins anew.
///
/// Results do not depend on the structure or the threads. A failed call changes nothing.
template <int D, class T>
class NINECELL_API Contacts {
 public:
  /// Items are in contact at `radius` or less, so at 0 when they touch.
  explicit Contacts(T radius = 0, Allocator* allocator = nullptr);
  Contacts(Contacts&& other) noexcept;
  Contacts& operator=(Contacts&& other) noexcept;
  ~Contacts();

  /// Says whether each bit of `a` meets each bit of `b`, from the next update on. At first all do.
  /// Two items make a pair only if some bit of one meets some bit of the other.
  void set_meeting(Mask a, Mask b, bool meet);

  /// Compares the pairs in `index` with those of the last update.
  Status update(const Index<D, T>& index, const ContactOptions& options = {});

  /// Becomes an exact copy, with the settings, the pairs and the last events.
  Status copy_from(const Contacts& other);

  // The outcome of the last update, valid until the next. Play the ends before the begins. All
  // pairs have a < b, and come in order of (a, b).

  [[nodiscard]] std::span<const Pair> ends() const;
  [[nodiscard]] std::span<const Pair> begins() const;
  /// The number of pairs in contact.
  [[nodiscard]] std::size_t size() const;
  /// Visits the pairs in contact.
  void for_each(Visitor<Pair> visitor) const;

 private:
  [[nodiscard]] bool make_state();

  T radius_;
  std::array<Mask, 32> meets_;  // for each bit, those that it meets
  Allocator* allocator_;
  detail::ContactState<D, T>* state_ = nullptr;
};

}  // namespace ninecell

#include "ninecell/detail/restore_macros.h"
