// Making an index, copying it, changing its items, and looking inside it.
#ifndef NINECELL_C_INDEX_H
#define NINECELL_C_INDEX_H

#include "ninecell/c/shapes.h"

typedef struct ninecell_index ninecell_index;

typedef int32_t ninecell_structure;
enum { NINECELL_GRID, NINECELL_HASH, NINECELL_TREE, NINECELL_HYBRID, NINECELL_AUTO };

enum { NINECELL_ADAPTIVE, NINECELL_COMPLETE, NINECELL_ONE_PER_LEAF };

/// Only `period` and `geographic` change an answer. Each structure ignores what it has no use for.
typedef struct ninecell_config {
  size_t struct_size;
  ninecell_box bounds;  ///< Where most items will be. All zeros follow the data.
  double cell_size;     ///< 0 chooses one from the data and `radius`.
  double radius;        ///< The radius you usually ask about, if you know it.
  ninecell_vec period;  ///< The length after which each axis wraps around; 0 if it does not.
  bool geographic;      ///< (longitude, latitude) in degrees, lengths in metres. 2D doubles.
  bool merge;           ///< Whether a tree's children merge as they empty.
  int32_t tree_build;   ///< `NINECELL_ADAPTIVE` or one of its siblings.
  uint32_t leaf_capacity;
  int32_t max_depth;
  double min_node_size;
  double max_node_size;
  double looseness;              ///< A node takes boxes that fit its bounds times this: 1 to 4.
  uint32_t crowd_threshold;      ///< A hybrid's cell with more items grows a tree.
  ninecell_id id_limit;          ///< Ids must be below this.
  ninecell_allocator allocator;  ///< All zeros for the system's.
} ninecell_config;

NINECELL_C_API void ninecell_config_init(ninecell_config* config, size_t struct_size);

static inline ninecell_config ninecell_default_config(void) {
  ninecell_config config;
  ninecell_config_init(&config, sizeof config);
  return config;
}

/// `config` may be null. On failure `*index` is null.
NINECELL_C_API ninecell_status ninecell_create(ninecell_format format, ninecell_structure structure,
                                               const ninecell_config* config,
                                               ninecell_index** index);
NINECELL_C_API void ninecell_destroy(ninecell_index* index);

/// An exact copy, which behaves as the original would, down to the order of its answers. It has the
/// same allocator, and may outlive the original. On failure `*clone` is null.
NINECELL_C_API ninecell_status ninecell_clone(const ninecell_index* index, ninecell_index** clone);
/// Makes `index` an exact copy of `other`, in the memory it has. The two must have been made with
/// the same format, structure and config, as a clone is.
NINECELL_C_API ninecell_status ninecell_copy_from(ninecell_index* index,
                                                  const ninecell_index* other);

// A move gives the item the whole shape, so a box or sphere that moves to a point becomes one.
NINECELL_C_API ninecell_status ninecell_insert(ninecell_index* index, ninecell_id id,
                                               ninecell_vec at, ninecell_mask mask);
NINECELL_C_API ninecell_status ninecell_insert_box(ninecell_index* index, ninecell_id id,
                                                   ninecell_box box, ninecell_mask mask);
NINECELL_C_API ninecell_status ninecell_insert_sphere(ninecell_index* index, ninecell_id id,
                                                      ninecell_sphere sphere, ninecell_mask mask);
NINECELL_C_API ninecell_status ninecell_move(ninecell_index* index, ninecell_id id,
                                             ninecell_vec to);
NINECELL_C_API ninecell_status ninecell_move_box(ninecell_index* index, ninecell_id id,
                                                 ninecell_box to);
NINECELL_C_API ninecell_status ninecell_move_sphere(ninecell_index* index, ninecell_id id,
                                                    ninecell_sphere to);
NINECELL_C_API ninecell_status ninecell_set_mask(ninecell_index* index, ninecell_id id,
                                                 ninecell_mask mask);
NINECELL_C_API ninecell_status ninecell_remove(ninecell_index* index, ninecell_id id);

/// Borrowed points or boxes for a bulk update.
typedef struct ninecell_items {
  ninecell_points points;      ///< For boxes, their least corners.
  const void* max;             ///< For boxes, their greatest corners, at the same stride; or null.
  const ninecell_id* ids;      ///< Null for 0, 1, 2, ...
  const ninecell_mask* masks;  ///< Null for the default in an assign, and no change in a move.
} ninecell_items;

/// Replaces all items. The fastest way to move everything.
NINECELL_C_API ninecell_status ninecell_assign(ninecell_index* index, const ninecell_items* items,
                                               const ninecell_options* options);
/// Moves items that are present, and leaves the rest.
NINECELL_C_API ninecell_status ninecell_move_batch(ninecell_index* index,
                                                   const ninecell_items* items,
                                                   const ninecell_options* options);

// The same two with a radius for each item, which makes a point a circle or sphere, and must be 0
// for a box. `radii` may be null if all are 0.
NINECELL_C_API ninecell_status ninecell_assign_round(ninecell_index* index,
                                                     const ninecell_items* items,
                                                     const double* radii,
                                                     const ninecell_options* options);
NINECELL_C_API ninecell_status ninecell_move_batch_round(ninecell_index* index,
                                                         const ninecell_items* items,
                                                         const double* radii,
                                                         const ninecell_options* options);

/// For a point or the centre of a sphere, `box.min` equals `box.max`.
typedef struct ninecell_item {
  ninecell_id id;
  ninecell_mask mask;
  ninecell_box box;
} ninecell_item;

/// Any item. Its radius is 0 unless it is a circle or sphere.
typedef struct ninecell_round_item {
  ninecell_id id;
  ninecell_mask mask;
  ninecell_box box;
  double radius;
} ninecell_round_item;

/// A move keeps the item's mask, a replacement sets it, and a removal reads only the id.
enum { NINECELL_INSERT, NINECELL_MOVE, NINECELL_REPLACE, NINECELL_REMOVE };

typedef struct ninecell_change {
  int32_t action;
  ninecell_item item;
} ninecell_change;

typedef struct ninecell_round_change {
  int32_t action;
  ninecell_round_item item;
} ninecell_round_change;

/// Makes all the changes or none. No id may appear twice.
NINECELL_C_API ninecell_status ninecell_apply(ninecell_index* index, const ninecell_change* changes,
                                              size_t count, const ninecell_options* options);
NINECELL_C_API ninecell_status ninecell_apply_round(ninecell_index* index,
                                                    const ninecell_round_change* changes,
                                                    size_t count, const ninecell_options* options);
/// Removes all items and keeps the memory.
NINECELL_C_API ninecell_status ninecell_clear(ninecell_index* index);
/// Allocates ahead for `count` items with ids below `count`.
NINECELL_C_API ninecell_status ninecell_reserve(ninecell_index* index, size_t count);
/// Changes `ninecell_config::radius`. It takes effect at the next rebuild, and changes speed only.
NINECELL_C_API ninecell_status ninecell_set_usual_radius(ninecell_index* index, double radius);

/// 0 for a null index.
NINECELL_C_API size_t ninecell_size(const ninecell_index* index);
/// 0 for a null index.
NINECELL_C_API ninecell_format ninecell_get_format(const ninecell_index* index);
/// A hash of the ids, shapes and masks, for peers to compare. It is the same for the same items
/// whatever the structure, history or machine. 0 for a null index.
NINECELL_C_API uint64_t ninecell_checksum(const ninecell_index* index);
/// `NINECELL_UNKNOWN_ID` if there is no such item.
NINECELL_C_API ninecell_status ninecell_find(const ninecell_index* index, ninecell_id id,
                                             ninecell_item* item);
NINECELL_C_API ninecell_status ninecell_find_round(const ninecell_index* index, ninecell_id id,
                                                   ninecell_round_item* item);

/// A cell of a grid or a node of a tree.
typedef struct ninecell_cell {
  ninecell_box bounds;
  int32_t depth;
  uint32_t items;  ///< How many it holds itself.
  bool is_leaf;    ///< False for a node with children.
} ninecell_cell;

/// A grid's occupied cells, or a tree's nodes with parents first, for debug drawing.
NINECELL_C_API ninecell_status ninecell_cells(const ninecell_index* index, ninecell_cell* cells,
                                              size_t capacity, size_t* count);

typedef struct ninecell_stats {
  ninecell_structure structure;  ///< For `NINECELL_AUTO`, what it chose.
  int32_t depth;
  uint64_t items;
  uint64_t occupied_cells;
  uint64_t fullest_cell;
  uint64_t bytes;
  uint64_t scratch_bytes;
  double cell_size;
  ninecell_box bounds;  ///< Around the items.
} ninecell_stats;

/// Pass `sizeof *stats`: the struct may gain fields.
NINECELL_C_API ninecell_status ninecell_get_stats(const ninecell_index* index,
                                                  ninecell_stats* stats, size_t struct_size);
/// Checks every invariant and names the first that is broken.
NINECELL_C_API ninecell_status ninecell_validate(const ninecell_index* index);

#endif
