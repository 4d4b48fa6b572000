#include <nanobind/stl/optional.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>

#include <algorithm>
#include <string>
#include <vector>

#include "ninecell/draw.h"
#include "regions.h"
#include "shared_index.h"

namespace ninecell::python {
namespace {

template <int D, class T>
std::vector<Id> sorted_ids(const Index<D, T>& index) {
  std::vector<Id> ids(index.size());
  Id* next = ids.data();
  index.for_each([&](const Item<D, T>& item) {
    *next++ = item.id;
    return true;
  });
  std::sort(ids.begin(), ids.end());
  return ids;
}

/// The items with the given ids or, given none, all items by id.
nb::tuple items(const SharedIndex& self, const std::optional<Column<Id>>& wanted) {
  Output ids, min, max, masks, radii;
  self.read([&]<int D, class T>(const Index<D, T>& index) {
    const std::vector<Id> all = wanted ? std::vector<Id>() : sorted_ids(index);
    const std::span<const Id> chosen = wanted ? values_of(*wanted) : all;
    auto* next_id = ids.allocate<std::int64_t>({chosen.size()});
    auto* next_min = min.allocate<T>({chosen.size(), D});
    auto* next_max = max.allocate<T>({chosen.size(), D});
    auto* next_mask = masks.allocate<Mask>({chosen.size()});
    auto* next_radius = radii.allocate<T>({chosen.size()});
    for (std::size_t row = 0; row < chosen.size(); ++row) {
      if (row % 65536 == 65535) check_signals();
      const auto item = index.find(chosen[row]);
      if (!item) check(Status(Code::kUnknownId, "no item has this id").at_row(row));
      *next_id++ = item->id;
      *next_mask++ = item->mask;
      *next_radius++ = item->radius;
      for (int axis = 0; axis < D; ++axis) {
        *next_min++ = item->box.min[axis];
        *next_max++ = item->box.max[axis];
      }
    }
  });
  return nb::make_tuple(ids.release(), min.release(), max.release(), masks.release(),
                        radii.release());
}

nb::dict stats(const SharedIndex& self) {
  const auto any_format = self.read([](const auto& index) {
    return std::variant<Stats<2, float>, Stats<3, float>, Stats<2, double>, Stats<3, double>>(
        index.stats());
  });
  nb::dict fields;
  const auto describe = [&](const auto& found) {
    fields["structure"] = name_of(found.structure);
    fields["instruction_set"] = name_of(found.instruction_set);
    fields["items"] = found.items;
    fields["occupied_cells"] = found.occupied_cells;
    fields["fullest_cell"] = found.fullest_cell;
    fields["bytes"] = found.bytes;
    fields["scratch_bytes"] = found.scratch_bytes;
    fields["depth"] = found.depth;
    fields["cell_size"] = found.cell_size;
  };
  std::visit(describe, any_format);
  return fields;
}

std::string svg(const SharedIndex& self, std::string_view kind,
                const std::optional<PackedRegions>& query, const std::optional<Table>& view,
                int along, int width, const std::string& title,
                const std::optional<Column<std::int32_t>>& clusters) {
  return self.read([&]<int D, class T>(const Index<D, T>& index) {
    DrawOptions<D, T> options{.along = static_cast<Axis>(along), .width = width, .title = title};
    if (view) {
      require(view->shape(0) == 1, "a picture has one view");
      options.view = rows_of<Box<D, T>, T>(*view)[0];
    }
    const std::vector<Id> ids = clusters ? sorted_ids(index) : std::vector<Id>();
    if (clusters) {
      require(clusters->size() == ids.size(), "there must be one cluster for each item");
      options.cluster = [&](Id id) {
        return (*clusters)(std::ranges::lower_bound(ids, id) - ids.begin());
      };
    }
    if (kind == "ray") {
      const auto rays = packed_rows_of<Sweep<D, T>, T>(std::get<Table>(query.value()));
      require(rays.size() == 1, "a picture shows one query");
      options.query = Ray<D, T>{rays[0].start.min, rays[0].direction, rays[0].max_t};
    }
    if (!query || kind == "ray") return unwrap(draw_svg(index, options));
    std::string picture;
    with_regions<D, T>(kind, *query, [&](Regions<D, T> regions) {
      require(regions.size() == 1, "a picture shows one query");
      picture = unwrap(draw_svg(index, regions[0], options));
    });
    return picture;
  });
}

}  // namespace

void bind_contents(IndexClass& index) {
  const auto size = [](const SharedIndex& self) {
    return self.read([](const auto& core) { return core.size(); });
  };
  const auto contains = [](const SharedIndex& self, Id id) {
    return self.read([&](const auto& core) { return core.contains(id); });
  };
  const auto validate = [](const SharedIndex& self) {
    self.read([](const auto& core) { check(core.validate()); });
  };
  const auto maybe = nb::arg().none();
  index.def("size", size)
      .def("contains", contains)
      .def("validate", validate)
      .def("items", items, maybe)
      .def("stats", stats)
      .def("svg", svg, nb::arg(), maybe, maybe, nb::arg(), nb::arg(), nb::arg(), maybe);
}

}  // namespace ninecell::python
