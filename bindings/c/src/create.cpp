#include <memory>
#include <new>

#include "index.h"

using namespace ninecell;
using namespace ninecell::c;

namespace {

static_assert(NINECELL_HASH == static_cast<int>(Structure::kHash) &&
              NINECELL_TREE == static_cast<int>(Structure::kTree) &&
              NINECELL_HYBRID == static_cast<int>(Structure::kHybrid) &&
              NINECELL_AUTO == static_cast<int>(Structure::kAuto));
static_assert(NINECELL_COMPLETE == static_cast<int>(TreeBuild::kComplete) &&
              NINECELL_ONE_PER_LEAF == static_cast<int>(TreeBuild::kOnePerLeaf));

ninecell_config default_config() {
  const Config<3, double> core;
  ninecell_config config{};
  config.merge = core.tree.merge;
  config.tree_build = static_cast<std::int32_t>(core.tree.build);
  config.leaf_capacity = core.tree.leaf_capacity;
  config.max_depth = core.tree.max_depth;
  config.min_node_size = core.tree.min_node_size;
  config.max_node_size = core.tree.max_node_size;
  config.looseness = core.tree.looseness;
  config.crowd_threshold = core.crowd_threshold;
  config.id_limit = core.id_limit;
  return config;
}

template <int D, class T>
Status make_core(Space<D, T> space, Structure structure, const ninecell_config& given,
                 ninecell_index& handle) {
  Config<D, T> config{.bounds = space.from(given.bounds),
                      .radius = space.from(given.radius),
                      .period = space.from(given.period),
                      .geographic = given.geographic,
                      .tree = {.build = static_cast<TreeBuild>(given.tree_build),
                               .leaf_capacity = given.leaf_capacity,
                               .max_depth = given.max_depth,
                               .min_node_size = space.from(given.min_node_size),
                               .max_node_size = space.from(given.max_node_size),
                               .looseness = space.from(given.looseness),
                               .merge = given.merge},
                      .crowd_threshold = given.crowd_threshold,
                      .id_limit = given.id_limit,
                      .allocator = handle.allocator->get()};
  if (given.cell_size != 0) config.cell_size = space.from(given.cell_size);
  return adopt(make_index(structure, config), handle);
}

Status read_config(ninecell_structure structure, const ninecell_config* given,
                   ninecell_config& config) {
  if (const Status status = read_prefix(given, config); !status) return status;
  if (structure < NINECELL_GRID || structure > NINECELL_AUTO) {
    return {Code::kInvalidArgument, "the structure is unknown"};
  }
  if (config.tree_build < NINECELL_ADAPTIVE || config.tree_build > NINECELL_ONE_PER_LEAF) {
    return {Code::kInvalidArgument, "tree_build is unknown"};
  }
  return {};
}

}  // namespace

void ninecell_config_init(ninecell_config* config, size_t struct_size) {
  init_prefix(default_config(), config, struct_size);
}

ninecell_status ninecell_create(ninecell_format format, ninecell_structure structure,
                                const ninecell_config* config, ninecell_index** index) {
  ninecell_config whole = default_config();
  const Status status = read_config(structure, config, whole);
  return make_handle(&whole.allocator, index, [&](ninecell_index& handle) {
    if (!status) return status;
    return with_format(format, [&](auto space) {
      return make_core(space, static_cast<Structure>(structure), whole, handle);
    });
  });
}

void ninecell_destroy(ninecell_index* index) { delete index; }

ninecell_status ninecell_clone(const ninecell_index* index, ninecell_index** clone) {
  if (clone == nullptr) return to_c(kNull);
  *clone = nullptr;
  return with_index(index, [&](const auto& core, auto) {
    std::unique_ptr<ninecell_index> handle(new (std::nothrow) ninecell_index(index->allocator));
    const Status status = handle ? adopt(core.clone(), *handle) : kNoMemory;
    if (status) *clone = handle.release();
    return status;
  });
}

ninecell_status ninecell_copy_from(ninecell_index* index, const ninecell_index* other) {
  return with_index(index, [&](auto& core, auto space) {
    return with_index_in(space, other, [&](const auto& source) { return core.copy_from(source); });
  });
}
