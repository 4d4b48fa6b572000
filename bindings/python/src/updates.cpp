#include <nanobind/stl/optional.h>
#include <nanobind/stl/tuple.h>

#include <optional>
#include <vector>

#include "shared_index.h"
#include "workers.h"

namespace ninecell::python {
namespace {

using MaybeColumn = std::optional<Column<std::uint32_t>>;

/// The least corners, then any greatest corners, then any radii.
using PackedItems = std::tuple<Table, std::optional<Table>, std::optional<Table>>;

template <int D, class T>
Shapes<D, T> shapes_from(const PackedItems& items) {
  const auto& [min, max, radii] = items;
  require((!max || max->shape(0) == min.shape(0)) && (!radii || radii->shape(0) == min.shape(0)),
          "the lengths differ");
  const Strided<Point<D, T>> corners = rows_of<Point<D, T>, T>(min);
  if (max) return {corners, rows_of<Point<D, T>, T>(*max)};
  return radii ? Shapes<D, T>(corners).with_radii(rows_of<T, T>(*radii)) : corners;
}

template <bool kReplace>
void update(SharedIndex& self, const PackedItems& items, const MaybeColumn& ids,
            const MaybeColumn& masks, std::size_t workers) {
  self.write([&]<int D, class T>(Index<D, T>& index) {
    Workers threads(workers);
    const BulkOptions options{
        .ids = values_of(ids), .masks = values_of(masks), .executor = threads.get()};
    const Shapes<D, T> shapes = shapes_from<D, T>(items);
    check(kReplace ? index.assign(shapes, options) : index.move(shapes, options));
  });
}

/// Makes `change(0)` to `change(count - 1)`, all or none.
template <int D, class T, class Make>
void apply_all(Index<D, T>& index, std::size_t count, std::size_t workers, const Make& change) {
  std::vector<Change<D, T>> changes;
  changes.reserve(count);
  for (std::size_t row = 0; row < count; ++row) changes.push_back(change(row));
  check(index.apply(changes, Workers(workers).get()));
}

void insert(SharedIndex& self, const PackedItems& items, const Column<Id>& ids,
            const Column<Mask>& masks, std::size_t workers) {
  require(ids.size() == std::get<0>(items).shape(0) && masks.size() == ids.size(),
          "the lengths differ");
  self.write([&]<int D, class T>(Index<D, T>& index) {
    const Shapes<D, T> shapes = shapes_from<D, T>(items);
    apply_all(index, ids.size(), workers, [&](std::size_t row) {
      return Change<D, T>{Action::kInsert, {ids(row), shapes[row], masks(row), shapes.radius(row)}};
    });
  });
}

void remove_all(SharedIndex& self, const Column<Id>& ids) {
  self.write([&]<int D, class T>(Index<D, T>& index) {
    apply_all(index, ids.size(), 1, [&](std::size_t row) {
      return Change<D, T>{Action::kRemove, {ids(row), {}, kDefaultMask}};
    });
  });
}

void set_masks(SharedIndex& self, const Column<Id>& ids, const Column<Mask>& masks) {
  require(masks.size() == ids.size(), "the lengths differ");
  self.write([&]<int D, class T>(Index<D, T>& index) {
    apply_all(index, ids.size(), 1, [&](std::size_t row) {
      // An unknown id is left for `apply` to refuse.
      const Item<D, T> item = index.find(ids(row)).value_or(Item<D, T>{});
      return Change<D, T>{Action::kReplace, {ids(row), item.box, masks(row), item.radius}};
    });
  });
}

void set_usual_radius(SharedIndex& self, double radius) {
  self.write([&]<int D, class T>(Index<D, T>& index) {
    check(index.set_usual_radius(static_cast<T>(radius)));
  });
}

}  // namespace

void bind_updates(IndexClass& index) {
  const auto maybe = nb::arg().none();
  index.def("assign", update<true>, nb::arg(), maybe, maybe, nb::arg())
      .def("move", update<false>, nb::arg(), maybe, maybe, nb::arg())
      .def("insert", insert)
      .def("remove", remove_all)
      .def("set_masks", set_masks)
      .def("set_usual_radius", set_usual_radius)
      .def("clear", [](SharedIndex& self) { self.write([](auto& core) { core.clear(); }); });
}

}  // namespace ninecell::python
