// Plays any sequence of updates and queries on an index and on the plain scan, which must agree.

#include <algorithm>
#include <vector>

#include "check.h"
#include "choices.h"
#include "ninecell/ninecell.h"
#include "support/scan.h"

namespace ninecell::fuzz {
namespace {

constexpr unsigned kIds = 96;

template <int D, class T>
Config<D, T> choose_config(Choices& choices) {
  Config<D, T> config;
  if (choices.below(2) == 1) config.cell_size = static_cast<T>(1 + choices.below(64)) / 4;
  if (choices.below(2) == 1) config.bounds.max = {8, 8};
  if constexpr (D == 3) config.bounds.max.z = config.bounds.max.x;
  config.radius = static_cast<T>(choices.below(4));
  config.tree.build = choices.below(4) == 3 ? TreeBuild::kOnePerLeaf : TreeBuild::kAdaptive;
  config.tree.leaf_capacity = 1 + choices.below(8);
  config.tree.looseness = static_cast<T>(1 + choices.below(4));
  config.tree.merge = choices.below(4) < 3;
  config.crowd_threshold = 2 + choices.below(8);
  const auto set = static_cast<InstructionSet>(choices.below(6));
  if (is_supported(set)) config.instruction_set = set;
  return config;
}

template <int D, class T>
class History {
 public:
  History(Choices& choices, Index<D, T>& index) : choices_(choices), index_(index) {}

  void play() {
    while (!choices_.exhausted()) {
      const unsigned step = choices_.below(16);
      if (step < 8) update_one();
      if (step == 8) assign();
      if (step == 9) apply();
      if (step == 10) compare_region(Sphere<D, T>{point(), choices_.length<T>()});
      if (step == 11) compare_region(Choices::spanning(point(), point()));
      if (step == 12) compare_nearest();
      if (step == 13) compare_pairs();
      if (step == 14) compare_hits();
      if (step == 15) index_.validate().check();
    }
    index_.validate().check();
    check(index_.size() == scan_.items().size(), "the sizes agree");
    compare_pairs();
  }

 private:
  Point<D, T> point() { return choices_.point<D, T>(); }
  Mask mask() { return 1 + choices_.below(7); }
  Item<D, T> item() { return {choices_.below(kIds), choices_.shape<D, T>(), mask()}; }

  // Updates that name the wrong id must fail, and change nothing.
  void update_one() {
    const unsigned action = choices_.below(8);
    const Item<D, T> next = item();
    const auto old = scan_.find(next.id);
    if (action < 4) {
      check(index_.insert(next.id, next.box, next.mask).ok() == !old, "insert takes new ids");
      if (!old) scan_.put(next);
    } else if (action < 6) {
      check(index_.move(next.id, next.box).ok() == old.has_value(), "move takes known ids");
      if (old) scan_.put({next.id, next.box, old->mask});
    } else if (action == 6) {
      check(index_.set_mask(next.id, next.mask).ok() == old.has_value(),
            "set_mask takes known ids");
      if (old) scan_.put({next.id, old->box, next.mask});
    } else {
      check(index_.remove(next.id).ok() == old.has_value(), "remove takes known ids");
      if (old) scan_.remove(next.id);
    }
  }

  void assign() {
    std::vector<Box<D, T>> boxes(choices_.below(kIds));
    scan_.clear();
    for (Id id = 0; id < boxes.size(); ++id) scan_.put({id, boxes[id] = choices_.shape<D, T>()});
    index_.assign(boxes).check();
  }

  void apply() {
    std::vector<Change<D, T>> changes;
    for (unsigned left = choices_.below(32); left > 0; --left) {
      const Item<D, T> next = item();
      const auto same_id = [&](const Change<D, T>& change) { return change.item.id == next.id; };
      if (std::ranges::any_of(changes, same_id)) continue;
      const Action on_known = choices_.below(2) == 0 ? Action::kReplace : Action::kRemove;
      changes.push_back({scan_.find(next.id) ? on_known : Action::kInsert, next});
      changes.back().action == Action::kRemove ? scan_.remove(next.id) : scan_.put(next);
    }
    index_.apply(changes).check();
  }

  template <class Shape>
  void compare_region(const Shape& shape) {
    const Mask wanted = mask();
    Buffer<Id> hits;
    index_.query(shape, hits, {.mask = wanted, .sorted = true}).check();
    check(std::ranges::equal(hits, scan_.query(shape, wanted)), "a region query agrees");
    check(index_.count(shape, {.mask = wanted}).value() == hits.size(), "a count agrees");
  }

  void compare_nearest() {
    const Point<D, T> at = point();
    const std::size_t k = choices_.below(kIds);
    const NearestOptions<D, T> options{.mask = mask(), .max_distance = choices_.length<T>()};
    Buffer<Neighbor<T>> found;
    index_.nearest(at, k, found, options).check();
    check(std::ranges::equal(found, scan_.nearest(at, k, options)), "the nearest agree");
  }

  void compare_pairs() {
    const T radius = choices_.length<T>();
    const PairOptions<D, T> options{.mask = mask(), .other_mask = mask(), .sorted = true};
    Pairs found;
    index_.pairs(radius, found, options).check();
    check(std::ranges::equal(found, scan_.pairs(radius, options.mask, options.other_mask)),
          "the pairs agree");
    check(index_.count_pairs(radius, options).value() == found.size(), "the pair counts agree");
  }

  void compare_hits() {
    const Sweep<D, T> sweep{choices_.shape<D, T>(), point(), choices_.length<T>()};
    Buffer<Hit<T>> hits;
    index_.all_hits(sweep, hits).check();
    check(std::ranges::equal(hits, scan_.hits(sweep)), "the hits agree");
  }

  Choices& choices_;
  Index<D, T>& index_;
  test::Scan<D, T> scan_;
};

template <int D, class T>
void play_history(Choices& choices) {
  const auto structure = static_cast<Structure>(choices.below(5));
  const auto index = make_index(structure, choose_config<D, T>(choices)).value();
  History<D, T>(choices, *index).play();
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* input, std::size_t size) {
  Choices choices({input, size});
  const unsigned kind = choices.below(4);
  if (kind == 0) play_history<2, float>(choices);
  if (kind == 1) play_history<2, double>(choices);
  if (kind == 2) play_history<3, float>(choices);
  if (kind == 3) play_history<3, double>(choices);
  return 0;
}

}  // namespace ninecell::fuzz
