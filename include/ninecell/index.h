#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "ninecell/buffer.h"
#include "ninecell/callback.h"
#include "ninecell/inspect.h"
#include "ninecell/item.h"
#include "ninecell/options.h"
#include "ninecell/ray.h"
#include "ninecell/region.h"
#include "ninecell/results.h"
#include "ninecell/status.h"

// After the other headers.
#include "ninecell/detail/hide_macros.h"

namespace ninecell {

template <int D, class T>
class Tree;

namespace detail {
template <int D, class T>
class Engine;
template <int D, class T>
struct Kernels;
template <int D, class T>
struct Settings;
class Copier;
class Journal;
class PairSink;
struct IndexAccess;
}  // namespace detail

/// Points, boxes and spheres that can be asked "what is near this?". Get one from `make_grid` or
/// its siblings; deriving from it is for the library alone.
///
/// Every structure returns exactly what a linear scan would. Shapes are closed, and in range means
/// that the reported distance is at most the radius. A failed update changes nothing. A query
/// replaces what its output held, and leaves it empty on failure.
///
/// Const calls write no shared state, so they nest and run in parallel. An update needs exclusive
/// access, so a visitor must not make one.
template <int D, class T>
class NINECELL_API Index {
 public:
  using Point = ninecell::Point<D, T>;
  using Box = ninecell::Box<D, T>;
  using Item = ninecell::Item<D, T>;
  using Region = ninecell::Region<D, T>;
  using Regions = ninecell::Regions<D, T>;
  using Sweep = ninecell::Sweep<D, T>;
  using QueryOptions = ninecell::QueryOptions<D, T>;
  using NearestOptions = ninecell::NearestOptions<D, T>;
  using PairOptions = ninecell::PairOptions<D, T>;

  Index(const Index&) = delete;
  Index& operator=(const Index&) = delete;
  virtual ~Index() = default;

  // One item at a time: O(1) in a grid or hash, O(depth) in a tree. A move gives the item the whole
  // shape, so a box or sphere that moves to a point becomes one. The overloads for spheres are
  // templates so that `{x, y}` still means a point.

  virtual Status insert(Id id, const Box& box, Mask mask = kDefaultMask) = 0;
  Status insert(Id id, const Point& at, Mask mask = kDefaultMask) {
    return insert(id, Box(at, at), mask);
  }
  template <std::same_as<Sphere<D, T>> Round>
  Status insert(Id id, const Round& sphere, Mask mask = kDefaultMask) {
    return update({Action::kInsert, Item::round(id, sphere, mask)});
  }
  virtual Status move(Id id, const Box& to) = 0;
  Status move(Id id, const Point& to) { return move_point(id, to); }
  template <std::same_as<Sphere<D, T>> Round>
  Status move(Id id, const Round& to) {
    return update({Action::kMove, Item::round(id, to)});
  }
  /// Neither this nor `remove` fails for lack of memory.
  virtual Status set_mask(Id id, Mask mask) = 0;
  virtual Status remove(Id id) = 0;

  // Many at a time. The input is copied, and an error names its row.

  /// Replaces all items. The fastest way to move everything.
  virtual Status assign(const Shapes<D, T>& shapes, const BulkOptions& options = {}) = 0;
  /// Moves items that are present, and leaves the rest.
  virtual Status move(const Shapes<D, T>& to, const BulkOptions& options = {}) = 0;
  /// Makes all the changes or none. No id may appear twice. Like a bulk `move`, it patches the
  /// structure if few items change and rebuilds it if many do.
  virtual Status apply(std::span<const Change<D, T>> changes, Executor* executor = nullptr) = 0;
  /// Removes all items and keeps the memory.
  virtual void clear() = 0;
  /// Allocates ahead for `count` items with ids below `count`.
  virtual Status reserve(std::size_t count) = 0;
  /// Changes `Config::radius`. It takes effect over the next updates, and changes speed only.
  virtual Status set_usual_radius(T radius) = 0;

  // Exact copies. A copy then behaves as the original would, down to the order of its answers.

  /// A new index with the same allocator, and no observer.
  Result<std::unique_ptr<Index>> clone() const;
  /// Becomes a copy of an index that was made with the same structure and settings, such as a
  /// clone. It reuses its memory, and takes about as long as copying the bytes.
  Status copy_from(const Index& other);

  // Contents.

  [[nodiscard]] virtual std::size_t size() const = 0;
  [[nodiscard]] bool empty() const { return size() == 0; }
  [[nodiscard]] virtual std::optional<Item> find(Id id) const = 0;
  [[nodiscard]] bool contains(Id id) const { return find(id).has_value(); }
  /// A point's position, or the centre of a box or sphere.
  Result<Point> position(Id id) const;
  /// Visits every item, near ones mostly together.
  virtual void for_each(Visitor<Item> visitor) const = 0;
  /// The distance that queries report between the nearest points of two boxes.
  [[nodiscard]] virtual T distance(const Box& a, const Box& b) const = 0;
  /// The same for two items, which may be round.
  [[nodiscard]] T distance_between(const Item& a, const Item& b) const;
  /// A hash of the ids, shapes and masks. It is the same for the same items whatever the structure,
  /// history or machine, so peers can compare it to find that they have drifted apart.
  [[nodiscard]] std::uint64_t checksum() const;

  // Items that touch a shape.

  virtual Status query(Region region, Buffer<Id>& hits, const QueryOptions& options = {}) const = 0;
  virtual Status query(Region region, Visitor<Id> visitor,
                       const QueryOptions& options = {}) const = 0;
  virtual Result<std::uint64_t> count(Region region, const QueryOptions& options = {}) const = 0;
  Result<bool> any(Region region, const QueryOptions& options = {}) const;

  /// The coarse step alone: the items in the cell at `at` and in `rings` rings of cells around it,
  /// so 3×3 (3×3×3) cells for one ring. Boxes that may reach those cells are included. A tree
  /// takes the leaf at `at` as the cell. Unlike other answers, this depends on the structure.
  virtual Status candidates(const Point& at, std::uint32_t rings, Buffer<Id>& found,
                            const QueryOptions& options = {}) const = 0;

  /// The `k` nearest items, by (distance, id). With `k = SIZE_MAX` and a `max_distance`, it is a
  /// radius query that reports distances.
  virtual Status nearest(const Point& at, std::size_t k, Buffer<Neighbor<T>>& neighbors,
                         const NearestOptions& options = {}) const = 0;
  /// The same, measured from the nearest point of a box.
  template <std::same_as<Box> From>
  Status nearest(const From& box, std::size_t k, Buffer<Neighbor<T>>& neighbors,
                 const NearestOptions& options = {}) const {
    return nearest_to_box(box, k, neighbors, options);
  }

  // Rays and sweeps. A `Ray` converts to a `Sweep`.

  /// The hit with the least (t, id), if there is one.
  Result<std::optional<Hit<T>>> first_hit(const Sweep& sweep,
                                          const QueryOptions& options = {}) const;
  /// All hits, by (t, id).
  Status all_hits(const Sweep& sweep, Buffer<Hit<T>>& hits, const QueryOptions& options = {}) const;
  /// Visits hits roughly from near to far. The visitor returns the largest t it still wants: the t
  /// of its own exact test to shorten the ray, infinity to leave it, a negative value to stop.
  virtual Status cast(const Sweep& sweep, Callback<T(const Hit<T>&)> visitor,
                      const QueryOptions& options = {}) const = 0;
  /// The unit vector that points out of an item where a sweep first touches it. If the sweep starts
  /// inside, it is the shortest way out. It is an error if the sweep misses the item.
  virtual Result<Point> normal(const Sweep& sweep, Id id) const = 0;

  // Batches. Entry i of the output answers query i. Those that fill `Rows` run in spatial
  // order, which is faster.

  Status query(Regions regions, Rows<Id>& hits, const QueryOptions& options = {}) const;
  Status count(Regions regions, Buffer<std::uint64_t>& counts,
               const QueryOptions& options = {}) const;
  Status any(Regions regions, Buffer<bool>& found, const QueryOptions& options = {}) const;
  Status nearest(Strided<Point> at, std::size_t k, Rows<Neighbor<T>>& neighbors,
                 const NearestOptions& options = {}) const;
  template <detail::ArrayOf<Box> Boxes>
  Status nearest(const Boxes& boxes, std::size_t k, Rows<Neighbor<T>>& neighbors,
                 const NearestOptions& options = {}) const {
    return nearest_to_boxes(boxes, k, neighbors, options);
  }
  /// Each row is empty or holds one hit.
  Status first_hit(std::span<const Sweep> sweeps, Rows<Hit<T>>& hits,
                   const QueryOptions& options = {}) const;
  Status all_hits(std::span<const Sweep> sweeps, Rows<Hit<T>>& hits,
                  const QueryOptions& options = {}) const;

  // Everything against everything. For boxes, radius 0 means overlap.

  /// For every item, the other items within `radius` of it.
  Status neighbors(T radius, Rows<Id>& lists, const PairOptions& options = {}) const;

  /// Each pair of items within `radius` of each other, once.
  Status pairs(T radius, Pairs& found, const PairOptions& options = {}) const;
  /// The same pairs in bounded memory, on the calling thread.
  Status pairs(T radius, Visitor<Pair> visitor, const PairOptions& options = {}) const;
  Result<std::uint64_t> count_pairs(T radius, const PairOptions& options = {}) const;

  /// Each item here with each item of `other` within `radius`. The structures may differ.
  Status join(const Index& other, T radius, Pairs& found, const PairOptions& options = {}) const;
  Status join(const Index& other, T radius, Visitor<Pair> visitor,
              const PairOptions& options = {}) const;
  Result<std::uint64_t> count_join(const Index& other, T radius,
                                   const PairOptions& options = {}) const;

  // Looking inside.

  /// Takes time proportional to the size of the index.
  [[nodiscard]] virtual Stats<D, T> stats() const = 0;
  /// Checks every invariant and names the first that is broken.
  virtual Status validate() const = 0;
  /// Visits a grid's occupied cells, or a tree's nodes with parents first.
  virtual void for_each_cell(Visitor<Cell<D, T>> visitor) const = 0;
  /// The nodes of a quadtree or octree; null for other structures. See `ninecell/tree.h`.
  [[nodiscard]] virtual Tree<D, T>* tree() { return nullptr; }
  [[nodiscard]] const Tree<D, T>* tree() const { return const_cast<Index*>(this)->tree(); }

 protected:
  Index() = default;

 private:
  friend class detail::Engine<D, T>;
  friend struct detail::IndexAccess;

  Status nearest_to_box(const Box& box, std::size_t k, Buffer<Neighbor<T>>& neighbors,
                        const NearestOptions& options) const;
  Status nearest_to_boxes(Strided<Box> boxes, std::size_t k, Rows<Neighbor<T>>& neighbors,
                          const NearestOptions& options) const;

  /// The most common update, with half as much to pass and to check as a box.
  virtual Status move_point(Id id, const Point& to) { return move(id, Box(to, to)); }
  /// Any single update.
  virtual Status update(const Change<D, T>& change);
  /// Takes its part in the two passes of a copy from an index with the same settings.
  virtual void copy(const Index& from, detail::Copier& copier) = 0;

  /// Visits the items within `radius` of a shape, which is given as an item.
  virtual Status for_each_near(const Item& from, T radius, const QueryOptions& options,
                               Visitor<Id> visitor) const = 0;
  // These two leave `ignore` and `filter` to their callers.
  virtual Status find_neighbors(T radius, Rows<Id>& lists, const PairOptions& options) const = 0;
  /// Finds the pairs within this index or, given `other`, between the two.
  virtual Status find_pairs(const Index* other, T radius, detail::PairSink& sink,
                            const PairOptions& options) const = 0;

  [[nodiscard]] virtual detail::Settings<D, T> settings() const = 0;
  [[nodiscard]] virtual detail::Journal& journal() = 0;
  [[nodiscard]] virtual const detail::Kernels<D, T>& kernels() const = 0;
  /// The single structure in plain space that holds all the items, if there is one.
  [[nodiscard]] virtual const detail::Engine<D, T>* engine() const { return nullptr; }
};

using Index2f = Index<2, float>;
using Index3f = Index<3, float>;
using Index2d = Index<2, double>;
using Index3d = Index<3, double>;

}  // namespace ninecell

#include "ninecell/detail/restore_macros.h"
