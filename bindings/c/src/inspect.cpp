#include "index.h"

using namespace ninecell;
using namespace ninecell::c;

size_t ninecell_size(const ninecell_index* index) {
  if (index == nullptr) return 0;
  return std::visit([](const auto& core) { return core->size(); }, index->core);
}

ninecell_format ninecell_get_format(const ninecell_index* index) {
  if (index == nullptr) return 0;
  const auto format = []<int D, class T>(const IndexPtr<D, T>&) { return Space<D, T>::kFormat; };
  return std::visit(format, index->core);
}

uint64_t ninecell_checksum(const ninecell_index* index) {
  if (index == nullptr) return 0;
  return std::visit([](const auto& core) { return core->checksum(); }, index->core);
}

ninecell_status ninecell_find_round(const ninecell_index* index, ninecell_id id,
                                    ninecell_round_item* item) {
  if (item == nullptr) return to_c(kNull);
  return with_index(index, [&](const auto& core, auto) {
    const auto found = core.find(id);
    if (!found) return Status(Code::kUnknownId, "no item has this id");
    *item = {id, found->mask, to_c(found->box), found->radius};
    return Status();
  });
}

ninecell_status ninecell_find(const ninecell_index* index, ninecell_id id, ninecell_item* item) {
  if (item == nullptr) return to_c(kNull);
  ninecell_round_item whole{};
  const ninecell_status status = ninecell_find_round(index, id, &whole);
  if (status.code == NINECELL_OK) *item = {id, whole.mask, whole.box};
  return status;
}

ninecell_status ninecell_cells(const ninecell_index* index, ninecell_cell* cells, size_t capacity,
                               size_t* count) {
  Output output(cells, capacity, count);
  if (!output.usable()) return to_c(kNull);
  return with_index(index, [&](const auto& core, auto) {
    core.for_each_cell([&](const auto& cell) {
      output.put({to_c(cell.bounds), cell.depth, static_cast<std::uint32_t>(cell.items.size()),
                  cell.is_leaf});
      return true;
    });
    return output.finish();
  });
}

ninecell_status ninecell_get_stats(const ninecell_index* index, ninecell_stats* stats,
                                   size_t struct_size) {
  if (stats == nullptr) return to_c(kNull);
  return with_index(index, [&](const auto& core, auto) {
    const auto found = core.stats();
    const ninecell_stats whole{.structure = static_cast<ninecell_structure>(found.structure),
                               .depth = found.depth,
                               .items = found.items,
                               .occupied_cells = found.occupied_cells,
                               .fullest_cell = found.fullest_cell,
                               .bytes = found.bytes,
                               .scratch_bytes = found.scratch_bytes,
                               .cell_size = found.cell_size,
                               .bounds = to_c(found.bounds)};
    write_prefix(whole, stats, struct_size);
    return Status();
  });
}

ninecell_status ninecell_validate(const ninecell_index* index) {
  return with_index(index, [](const auto& core, auto) { return core.validate(); });
}
