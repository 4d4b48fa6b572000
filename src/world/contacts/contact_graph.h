#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "base/list_pool.h"
#include "base/paged_array.h"
#include "ninecell/index.h"
#include "world/contacts/contact_events.h"
#include "world/contacts/meeting_table.h"

namespace ninecell::detail {

/// The contacts of a world in which little moves.
///
///     bodies   by id: the item as it was last seen, a fat box around it, and its list of links
///     links    ascending; each is another id shifted left, with a low bit that says "in contact"
///
/// Two bodies are linked if they would be in contact were they as large as their fat boxes. So one
/// that moves within its fat box only tests its links, and one that leaves it searches the index.
/// No fat box sticks out of its item by more than a skin, which bounds that search. Each test also
/// finds how far the two bodies can move before it could come out otherwise, and a body that has
/// moved less than that tests nothing.
///
/// An update has two steps. `find_events` may fail, and leaves what `for_each` gives as it was; but
/// after a failure the graph must be built again. `play` cannot fail.
template <int D, class T>
class ContactGraph {
 public:
  explicit ContactGraph(Allocator* allocator)
      : bodies_(allocator), links_(allocator), changed_(allocator), near_(allocator) {}

  /// From the sorted pairs that are in contact in `index`. False if memory ran out.
  [[nodiscard]] bool build(const Index<D, T>& index, std::span<const Pair> pairs, T radius,
                           const MeetingTable& table);
  /// Whether so many items are too many for a skin that was chosen from those at the time.
  [[nodiscard]] bool is_outgrown_by(std::size_t items) const { return items > 4 * plan_.items; }

  /// Appends, in no order, what the latest `updates` in the index's journal have caused.
  Status find_events(const Index<D, T>& index, std::size_t updates, const Newcomers& newcomers,
                     ContactEvents& events);
  void play(const Index<D, T>& index, const ContactEvents& events);

  /// Visits the pairs in contact, in order.
  void for_each(Visitor<Pair> visitor) const;

  void copy(const ContactGraph& from, Copier& copier);

 private:
  struct Body {
    Box<D, T> box;
    T radius = 0;
    Mask mask = 0;  ///< 0 if the index has no such item.
    T leeway = 0;   ///< How much further its faces may move before its links need testing.
    bool is_scenery = false;
    bool is_pending = false;  ///< It has changed, and its links are yet to be tested.
    bool must_search = false;
    ListPool::List links;
    Box<D, T> fat;
  };

  struct Plan {
    MeetingTable table;
    T radius = 0;
    T skin = 0;
    T period = 0;  ///< The longest.
    T largest_item_radius = 0;
    std::size_t items = 0;
    bool is_plain = true;
  };

  [[nodiscard]] bool read_changes(const Index<D, T>& index, std::size_t updates,
                                  const Newcomers& newcomers);
  void take_item(Body& body, const Item<D, T>& item, bool is_scenery);
  [[nodiscard]] Box<D, T> fat_box(const Box<D, T>& from, const Box<D, T>& to) const;
  [[nodiscard]] Box<D, T> search_box(const Body& body) const;

  Status relink(const Index<D, T>& index, Id id);
  [[nodiscard]] bool test_links(const Index<D, T>& index, Id id, const Newcomers& newcomers,
                                ContactEvents& events);
  /// Whether two bodies are in contact, if each has the shape of its `box` or else of its `fat`.
  [[nodiscard]] bool touch(const Index<D, T>& index, const Body& a, const Body& b,
                           Box<D, T> Body::* shape) const;
  /// How far the faces of each may move, while the two surely stay in contact or surely apart.
  [[nodiscard]] T leeway_of(const Body& a, const Body& b, bool in_contact) const;

  [[nodiscard]] bool link(Pair pair, bool in_contact);
  void unlink(Pair pair);
  void flip(Pair pair);

  Plan plan_;
  PagedArray<Body> bodies_;
  ListPool links_;
  Buffer<Id> changed_;
  Buffer<Id> near_;
};

}  // namespace ninecell::detail
