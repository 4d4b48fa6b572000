#include "world/contacts/contact_graph.h"

#include <algorithm>
#include <array>
#include <cassert>
#include <cmath>
#include <utility>

#include "base/errors.h"
#include "base/stamp.h"
#include "geometry/round.h"
#include "index/index_access.h"
#include "world/contacts/item_reader.h"

namespace ninecell::detail {
namespace {

/// How many bodies ahead of its work a loop asks for memory.
constexpr std::size_t kBodiesAhead = 8;

constexpr std::uint32_t link_to(Id id, bool in_contact = false) {
  return id << 1 | (in_contact ? 1U : 0U);
}
constexpr Id other_end(std::uint32_t link) { return link >> 1; }
constexpr bool is_in_contact(std::uint32_t link) { return (link & 1) != 0; }

template <class Value>
NINECELL_INLINE void prefetch(const Value& value) {
  const auto* bytes = reinterpret_cast<const std::byte*>(&value);
  NINECELL_PREFETCH(bytes);
  NINECELL_PREFETCH(bytes + sizeof(Value) - 1);
}

template <int D, class T>
NINECELL_INLINE T longest_step(const Box<D, T>& from, const Box<D, T>& to) {
  T longest = 0;
  for (int axis = 0; axis < D; ++axis) {
    longest = std::max(longest, std::max(std::abs(to.min[axis] - from.min[axis]),
                                         std::abs(to.max[axis] - from.max[axis])));
  }
  return longest;
}

template <int D, class T>
const Layers<D, T>* as_layers(const Index<D, T>& index) {
  if (composition_of(index) != Composition::kLayers) return nullptr;
  return &static_cast<const Layers<D, T>&>(index);
}

/// Finds a skin that gives a typical body a few more links than it has contacts: the distance to
/// its third neighbour. From 0.6 to 1.6 times that measured about the same.
template <int D, class T>
class SkinSurvey {
 public:
  SkinSurvey(const Index<D, T>& index, T radius, Allocator* allocator)
      : index_(index), radius_(radius), nearest_(allocator) {}

  /// Takes each item in turn, and measures some. False if memory ran out.
  [[nodiscard]] bool add(const Item<D, T>& item) {
    if (seen_++ % (index_.size() / kSamples + 1) != 0) return true;
    if (!index_.nearest(center(item.box), kNeighbors, nearest_)) return false;
    const T size = longest_side(item.box) + 2 * item.radius + radius_;
    skins_[count_++] = std::max(nearest_[nearest_.size() - 1].distance, size / 4);
    return true;
  }

  [[nodiscard]] T median() {
    std::nth_element(skins_.begin(), skins_.begin() + count_ / 2, skins_.begin() + count_);
    return skins_[count_ / 2];
  }

 private:
  static constexpr std::size_t kSamples = 32;
  static constexpr std::size_t kNeighbors = 4;

  const Index<D, T>& index_;
  T radius_;
  Buffer<Neighbor<T>> nearest_;
  std::array<T, kSamples> skins_{};
  std::size_t count_ = 0;
  std::size_t seen_ = 0;
};

}  // namespace

template <int D, class T>
bool ContactGraph<D, T>::build(const Index<D, T>& index, std::span<const Pair> pairs, T radius,
                               const MeetingTable& table) {
  const Config<D, T> config = IndexAccess::settings(index).config;
  const T period = longest_side(Box<D, T>({}, config.period));
  plan_ = {.table = table,
           .radius = radius,
           .period = period,
           .items = index.size(),
           .is_plain = period == 0 && !config.geographic};
  links_.clear();
  bodies_.for_each_span(0, bodies_.end(), [](std::size_t /*first*/, std::span<Body> bodies) {
    std::ranges::fill(bodies, Body{});
  });

  // A body has no skin until it moves, so for now its links are just its contacts.
  const Layers<D, T>* const layers = as_layers(index);
  SkinSurvey survey(index, radius, near_.allocator());
  bool has_memory = true;
  index.for_each([&](const Item<D, T>& item) {
    has_memory = bodies_.reserve(item.id, std::size_t{item.id} + 1) && survey.add(item);
    if (has_memory)
      take_item(bodies_[item.id], item, layers != nullptr && layers->scenery().contains(item.id));
    return has_memory;
  });
  const T skin = survey.median();
  // A search is cut off where valid space ends, which must not be near where a period does.
  if (!config.geographic && 4 * (skin + period + radius) < kMaxCoordinate<T>) plan_.skin = skin;
  return has_memory && std::ranges::all_of(pairs, [&](Pair pair) { return link(pair, true); });
}

template <int D, class T>
Status ContactGraph<D, T>::find_events(const Index<D, T>& index, std::size_t updates,
                                       const Newcomers& newcomers, ContactEvents& events) {
  if (!read_changes(index, updates, newcomers)) return kOutOfMemory;
  for (std::size_t i = 0; i < changed_.size(); ++i) {
    if (i + kBodiesAhead < changed_.size()) {
      NINECELL_PREFETCH(links_[bodies_[changed_[i + kBodiesAhead]].links].data());
      for (const std::uint32_t link : links_[bodies_[changed_[i + kBodiesAhead / 2]].links])
        prefetch(bodies_[other_end(link)]);
    }
    const Id id = changed_[i];
    if (std::exchange(bodies_[id].must_search, false)) {
      if (const Status status = relink(index, id); !status) return status;
    }
    if (!test_links(index, id, newcomers, events)) return kOutOfMemory;
  }
  return {};
}

template <int D, class T>
void ContactGraph<D, T>::play(const Index<D, T>& index, const ContactEvents& events) {
  for (const Pair pair : events.ends) {
    flip(pair);
    if (!touch(index, bodies_[pair.a], bodies_[pair.b], &Body::fat)) unlink(pair);
  }
  for (const Pair pair : events.begins) flip(pair);
}

template <int D, class T>
void ContactGraph<D, T>::for_each(Visitor<Pair> visitor) const {
  bool goes_on = true;
  bodies_.for_each_span(0, bodies_.end(), [&](std::size_t first, std::span<Body> bodies) {
    for (std::size_t i = 0; i < bodies.size() && goes_on; ++i) {
      for (const std::uint32_t link : links_[bodies[i].links]) {
        const Pair pair{static_cast<Id>(first + i), other_end(link)};
        if (goes_on && is_in_contact(link) && pair.a < pair.b) goes_on = visitor(pair);
      }
    }
  });
}

template <int D, class T>
void ContactGraph<D, T>::copy(const ContactGraph& from, Copier& copier) {
  copier.members(*this, from, &ContactGraph::plan_, &ContactGraph::bodies_, &ContactGraph::links_);
}

/// Brings every body up to date before any searches, and lists those that differ in `changed_`.
template <int D, class T>
bool ContactGraph<D, T>::read_changes(const Index<D, T>& index, std::size_t updates,
                                      const Newcomers& newcomers) {
  const Journal& journal = IndexAccess::journal(index);
  const Layers<D, T>* const layers = as_layers(index);
  const ItemReader<D, T> movers(layers == nullptr ? index : layers->movers());
  changed_.clear();
  for (std::size_t age = 0; age < updates; ++age) {
    if (age + 2 * kBodiesAhead < updates) {
      movers.prefetch_entry(journal.changed(age + 2 * kBodiesAhead));
      const Id soon = journal.changed(age + kBodiesAhead);
      movers.prefetch_item(soon);
      if (const Body* body = bodies_.find(soon)) prefetch(*body);
    }
    const Id id = journal.changed(age);
    if (bodies_.find(id) == nullptr && !bodies_.reserve(id, std::size_t{id} + 1)) return false;
    Body& body = bodies_[id];
    if (body.is_pending) continue;
    Item<D, T> item = movers[id];
    bool is_scenery = false;
    if (item.mask == 0 && layers != nullptr) {
      item = ItemReader(layers->scenery())[id];
      is_scenery = item.mask != 0;
    }
    const bool keeps_kind =
        item.mask == body.mask && item.radius == body.radius && is_scenery == body.is_scenery;
    if (keeps_kind && item.box == body.box && !newcomers.has(id)) continue;

    const Box<D, T> before = std::exchange(body.box, item.box);
    const bool keeps_links = keeps_kind && contains(body.fat, item.box) &&
                             contains(inflate(item.box, plan_.skin), body.fat);
    // It shrinks a little besides, or steps too small to subtract would add up unseen.
    body.leeway = (body.leeway - longest_step(before, item.box)) * T{0.999};
    if (keeps_links && body.leeway > kUnderflowingGap<T> && !newcomers.has(id)) continue;

    body.is_pending = true;
    if (!changed_.push_back(id)) return false;
    if (keeps_links) continue;
    take_item(body, item, is_scenery);
    body.fat = fat_box(before, item.box);
    body.must_search = true;
  }
  return true;
}

template <int D, class T>
void ContactGraph<D, T>::take_item(Body& body, const Item<D, T>& item, bool is_scenery) {
  body.box = body.fat = item.box;
  body.radius = item.radius;
  body.mask = item.mask;
  body.is_scenery = is_scenery;
  plan_.largest_item_radius = std::max(plan_.largest_item_radius, item.radius);
}

/// Most of the room is ahead. A body that would soon leave it anyway gets none, and so fewer links.
template <int D, class T>
Box<D, T> ContactGraph<D, T>::fat_box(const Box<D, T>& from, const Box<D, T>& to) const {
  constexpr T kMostTicksAhead = 128;
  // Two margins and the reach leave a sixteenth of the skin for rounding.
  const T margin = plan_.skin / 16;
  const T reach = 13 * margin;
  const Point<D, T> step = offset_of(center(to), center(from));
  T speed = 0;
  for (int axis = 0; axis < D; ++axis) speed = std::max(speed, std::abs(step[axis]));
  if (speed >= reach) return to;
  const T ticks = speed * kMostTicksAhead <= reach ? kMostTicksAhead : reach / speed;
  Box<D, T> fat = inflate(to, margin);
  for (int axis = 0; axis < D; ++axis)
    (step[axis] < 0 ? fat.min : fat.max)[axis] += step[axis] * ticks;
  return fat;
}

/// A box that is as near to each item as the body's fat box is to that item's.
template <int D, class T>
Box<D, T> ContactGraph<D, T>::search_box(const Body& body) const {
  if (plan_.skin == 0) return body.box;
  T magnitude = plan_.skin + plan_.radius + 2 * (plan_.period + plan_.largest_item_radius);
  for (int axis = 0; axis < D; ++axis)
    magnitude += std::max(-body.fat.min[axis], body.fat.max[axis]);
  return intersection(inflate(body.fat, plan_.skin + slack(magnitude)), all_valid_space<D, T>());
}

/// Mends the links of a body that has a new fat box. Those in contact stay until `play`.
template <int D, class T>
Status ContactGraph<D, T>::relink(const Index<D, T>& index, Id id) {
  const Body& body = bodies_[id];
  near_.clear();
  if (body.mask != 0) {
    bool has_memory = true;
    const auto note = [&](Id other) {
      prefetch(bodies_[other]);
      return has_memory = other == id || near_.push_back(other);
    };
    const Item<D, T> from{id, search_box(body), body.mask, body.radius};
    if (const Status status = visit_near(index, from, plan_.radius, {}, note); !status)
      return status;
    if (!has_memory) return kOutOfMemory;
  }

  for (std::size_t i = body.links.size; i-- > 0;) {
    const std::uint32_t link = links_[body.links][i];
    if (!is_in_contact(link) && !touch(index, body, bodies_[other_end(link)], &Body::fat))
      unlink({id, other_end(link)});
  }
  for (const Id other : near_) {
    if (!touch(index, body, bodies_[other], &Body::fat)) continue;
    const bool is_linked = std::ranges::binary_search(links_[body.links], other, {}, other_end);
    if (!is_linked && !link({id, other}, false)) return kOutOfMemory;
  }
  return {};
}

/// Of two bodies that changed, the later reports their pair: by then both have mended their links.
template <int D, class T>
bool ContactGraph<D, T>::test_links(const Index<D, T>& index, Id id, const Newcomers& newcomers,
                                    ContactEvents& events) {
  Body& body = bodies_[id];
  body.is_pending = false;
  body.leeway = plan_.skin;
  for (const std::uint32_t link : links_[body.links]) {
    Body& other = bodies_[other_end(link)];
    if (other.is_pending) continue;
    const Pair pair{std::min(id, other_end(link)), std::max(id, other_end(link))};
    const bool touched = is_in_contact(link);
    const bool touches = touch(index, body, other, &Body::box);
    const T leeway = leeway_of(body, other, touches);
    body.leeway = std::min(body.leeway, leeway);
    other.leeway = std::min(other.leeway, leeway);
    if (touches == touched && !newcomers.has_one_of(pair)) continue;
    if (touched && !events.ends.push_back(pair)) return false;
    if (touches && !events.begins.push_back(pair)) return false;
  }
  return true;
}

// Each step of a distance rounds monotonically, so fat boxes are never farther apart than items.
template <int D, class T>
NINECELL_INLINE bool ContactGraph<D, T>::touch(const Index<D, T>& index, const Body& a,
                                               const Body& b, Box<D, T> Body::* shape) const {
  if ((a.is_scenery && b.is_scenery) || !plan_.table.meet(a.mask, b.mask)) return false;
  const T distance = plan_.is_plain ? std::sqrt(squared_distance(a.*shape, b.*shape))
                                    : index.distance(a.*shape, b.*shape);
  return less_radii(distance, a.radius + b.radius) <= plan_.radius;
}

// The distance is at least the widest gap along an axis, and at most √3 times that.
template <int D, class T>
NINECELL_INLINE T ContactGraph<D, T>::leeway_of(const Body& a, const Body& b,
                                                bool in_contact) const {
  if (!plan_.is_plain) return 0;
  T widest = -kInfinity<T>;
  for (int axis = 0; axis < D; ++axis) {
    widest = std::max(
        widest, std::max(a.box.min[axis] - b.box.max[axis], b.box.min[axis] - a.box.max[axis]));
  }
  const T range = plan_.radius + a.radius + b.radius;
  return T{0.49} * (in_contact ? T{0.57} * range - widest : widest - T{1.001} * range);
}

template <int D, class T>
bool ContactGraph<D, T>::link(Pair pair, bool in_contact) {
  return links_.insert(bodies_[pair.a].links, link_to(pair.b, in_contact)) &&
         links_.insert(bodies_[pair.b].links, link_to(pair.a, in_contact));
}

/// For a pair that is not in contact.
template <int D, class T>
void ContactGraph<D, T>::unlink(Pair pair) {
  links_.erase(bodies_[pair.a].links, link_to(pair.b));
  links_.erase(bodies_[pair.b].links, link_to(pair.a));
}

template <int D, class T>
void ContactGraph<D, T>::flip(Pair pair) {
  for (const auto [from, to] : {pair, Pair{pair.b, pair.a}}) {
    const std::span<std::uint32_t> links = links_[bodies_[from].links];
    const auto link = std::ranges::lower_bound(links, link_to(to));
    assert(link != links.end() && other_end(*link) == to);
    *link ^= 1;
  }
}

NINECELL_STAMP_CLASS(ContactGraph)

}  // namespace ninecell::detail
