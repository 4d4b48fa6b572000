// Every call of `Index`, with its options and without.

#include <ninecell/ninecell.h>
#include <ninecell/tbb.h>

#include <array>
#include <cstdlib>

#include "api.h"

namespace ninecell::api {
namespace {

// What programs derive from. A new pure virtual function would break them.

struct OwnAllocator : Allocator {
  void* allocate(std::size_t bytes) override {
    return std::aligned_alloc(kAlignment, (bytes / kAlignment + 1) * kAlignment);
  }
  void deallocate(void* memory, std::size_t /*bytes*/) override { std::free(memory); }
};

struct OwnExecutor : Executor {
  [[nodiscard]] std::size_t concurrency() const override { return 1; }
  void parallel_for(std::size_t count, Callback<void(std::size_t)> task) override {
    for (std::size_t i = 0; i < count; ++i) task(i);
  }
};

template <int D, class T>
struct OwnObserver : Observer<D, T> {
  void entered(const Box<D, T>& /*cells*/) override {}
  void pruned(const Box<D, T>& /*cells*/) override {}
  void tested(std::span<const Id> /*candidates*/) override {}
  void placed(Id /*id*/, const Box<D, T>& /*cell*/) override {}
  void split(const Box<D, T>& /*node*/) override {}
  void merged(const Box<D, T>& /*node*/) override {}
};

/// Leaves items 0 and 1 at x = 0 and x = 1.
template <int D, class T>
void use_updates(Index<D, T>& index, Executor& executor) {
  const typename Index<D, T>::Point at{1, 0};
  const typename Index<D, T>::Box box(at, at);
  expect(index.reserve(4) && index.set_usual_radius(1));
  expect(index.insert(0, at) && index.insert(1, at, 2) && index.insert(2, box) &&
         index.insert(3, box, 2));
  expect(index.move(0, at) && index.move(1, box) && index.set_mask(2, 4) && index.remove(3));
  const std::array changes{
      Change<D, T>{.action = Action::kMove, .item = {.id = 0, .box = box, .mask = 1}}};
  expect(index.apply(changes) && index.apply(changes, &executor));
  index.clear();

  const std::array<Point<D, T>, 2> points{{{0, 0}, at}};
  const std::array<Id, 2> ids{0, 1};
  const std::array<Mask, 2> masks{1, 1};
  const BulkOptions options{.ids = ids, .masks = masks, .executor = &executor};
  expect(index.assign(points) && index.assign(points, options));
  expect(index.move(points) && index.move(points, options));

  expect(as<std::size_t>(index.size()) == 2 && !index.empty() && index.contains(1));
  expect(as<std::optional<typename Index<D, T>::Item>>(index.find(1))->box == box);
  expect(index.position(1).value() == at && as<T>(index.distance({}, box)) == 1);
  index.for_each([](const Item<D, T>& item) { return item.mask == 1; });
}

template <int D, class T, class... Options>
void use_regions_and_sweeps(const Index<D, T>& index, const Options&... options) {
  const std::array spheres{Sphere<D, T>{{}, 1}};
  const typename Index<D, T>::Region region = spheres[0];
  const typename Index<D, T>::Regions regions = spheres;
  Buffer<Id> ids;
  Rows<Id> rows;
  Buffer<std::uint64_t> counts;
  Buffer<bool> found;
  expect(index.query(region, ids, options...) && index.query(regions, rows, options...));
  expect(index.query(region, [](Id) { return true; }, options...));
  expect(index.count(regions, counts, options...) && index.any(regions, found, options...));
  expect(as<std::uint64_t>(index.count(region, options...).value()) == 2);
  expect(as<bool>(index.any(region, options...).value()) &&
         index.candidates({}, 1, ids, options...));

  const std::array<typename Index<D, T>::Sweep, 1> sweeps{Ray<D, T>{{-1, 0}, {1, 0}}};
  Buffer<Hit<T>> hits;
  Rows<Hit<T>> hit_rows;
  expect(as<std::optional<Hit<T>>>(index.first_hit(sweeps[0], options...).value())->t == 1);
  expect(index.all_hits(sweeps[0], hits, options...) &&
         index.all_hits(sweeps, hit_rows, options...));
  expect(index.first_hit(sweeps, hit_rows, options...));
  expect(index.cast(sweeps[0], [](const Hit<T>& hit) { return hit.t; }, options...));
}

template <int D, class T, class... Options>
void use_nearest(const Index<D, T>& index, const Options&... options) {
  const std::array<Point<D, T>, 1> points{};
  Buffer<Neighbor<T>> neighbors;
  Rows<Neighbor<T>> rows;
  expect(index.nearest(points[0], 1, neighbors, options...) &&
         index.nearest(points, 1, rows, options...));
  expect(neighbors[0] == rows[0][0]);
}

template <int D, class T, class... Options>
void use_pairs(const Index<D, T>& index, Allocator& allocator, const Options&... options) {
  Rows<Id> lists(&allocator);
  expect(index.neighbors(1, lists, options...));
  expect(lists.total() == 2 && !lists.empty() && lists.data() + lists.size() == lists.end());
  const Row<Id>& row = *lists.begin();
  expect(row.subject() + row[0] == 1 && !row.empty() && row.begin() + row.size() == row.end());
  expect(row.data() == row.begin());

  Pairs pairs(&allocator);
  const auto go_on = [](const Pair&) { return true; };
  expect(index.pairs(1, pairs, options...) && index.pairs(1, go_on, options...));
  expect(pairs.size() == 1 && pairs[0] == Pair{0, 1} && Pairs().empty());
  expect(index.join(index, 1, pairs, options...) && index.join(index, 1, go_on, options...));
  expect(as<std::uint64_t>(index.count_pairs(1, options...).value()) == 1);
  expect(as<std::uint64_t>(index.count_join(index, 1, options...).value()) == 4);
}

template <int D, class T>
void use_inspection(Index<D, T>& index) {
  const Stats<D, T> stats = index.stats();
  expect(stats.structure == Structure::kTree && is_supported(stats.instruction_set));
  expect(stats.items == 2 && stats.occupied_cells > 0 && stats.fullest_cell > 0 &&
         stats.depth >= 0);
  expect(stats.bytes + stats.scratch_bytes > 0 && stats.cell_size == 0 && stats.bounds.max.x == 1);
  expect(index.validate());
  index.for_each_cell([](const Cell<D, T>& cell) {
    return cell.bounds.min.x <= 0 && cell.depth == 0 && cell.is_leaf && !cell.items.empty();
  });

  const Tree<D, T>& tree = *static_cast<const Index<D, T>&>(index).tree();
  const Node<D, T> root = tree.root();
  expect(root.bounds().min.x <= 0 && root.depth() == 0 && root.is_leaf() && root.total() == 2);
  expect(root.items().size() == 2 && !root.child(typename Node<D, T>::Corner()));
  tree.walk(WalkOrder::kPreOrder, [&](const Node<D, T>& node) { return node == root; });
  Buffer<Id> ids;
  expect(tree.locate({}) == root && tree.items_at({}, ids) && index.tree()->rebuild());
  index.tree()->prune();
}

template <int D, class T>
void use_index() {
  OwnAllocator allocator;
  OwnExecutor executor;
  OwnObserver<D, T> observer;
  const TreeConfig<T> tree{.build = TreeBuild::kAdaptive,
                           .leaf_capacity = 8,
                           .max_depth = 9,
                           .min_node_size = 0,
                           .max_node_size = 99,
                           .looseness = 2,
                           .merge = true};
  const Config<D, T> config{.bounds = {},
                            .cell_size = 1,
                            .radius = 1,
                            .period = {},
                            .geographic = false,
                            .tree = tree,
                            .crowd_threshold = 8,
                            .id_limit = 99,
                            .instruction_set = InstructionSet::kBest,
                            .allocator = &allocator,
                            .observer = &observer};
  expect(make_index(Structure::kGrid, config).ok() && make_index<D, T>(Structure::kGrid).ok());
  expect(make_grid(config).ok() && make_hash(config).ok() && make_hybrid(config).ok() &&
         make_auto(config).ok());
  expect(make_grid<D, T>().ok() && make_hash<D, T>().ok() && make_tree<D, T>().ok() &&
         make_hybrid<D, T>().ok() && make_auto<D, T>().ok());

  const IndexPtr<D, T> index = make_tree(config).value();
  const auto admit = [](Id) { return true; };
  use_updates(*index, executor);
  use_regions_and_sweeps(*index);
  use_regions_and_sweeps(
      *index,
      QueryOptions<D, T>{.mask = 1, .sorted = true, .executor = &executor, .observer = &observer});
  use_nearest(*index);
  use_nearest(*index, NearestOptions<D, T>{.mask = 1,
                                           .max_distance = 1,
                                           .filter = admit,
                                           .executor = &executor,
                                           .observer = &observer});
  use_pairs(*index, allocator);
  use_pairs(*index, allocator,
            PairOptions<D, T>{.mask = 1,
                              .other_mask = 1,
                              .sorted = true,
                              .rows_by_id = true,
                              .executor = &executor,
                              .observer = &observer});
  use_inspection(*index);
}

}  // namespace

void use_indexes() {
  use_index<2, float>();
  use_index<3, float>();
  use_index<2, double>();
  use_index<3, double>();
  expect(as<std::unique_ptr<Executor>>(make_tbb_executor(1))->concurrency() == 1);
  expect(make_tbb_executor() != nullptr);
}

}  // namespace ninecell::api
