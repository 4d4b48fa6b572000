// Worlds where most ticks change little, with edits of every kind.

#include <cmath>

#include "core/model/test_allocator.h"
#include "world/interest/view_model.h"

namespace ninecell::test {
namespace {

struct Customs {
  bool varied_views = false;
  bool picky_views = false;
  bool has_shapes = false;
  bool has_ranges = false;
  bool has_filter = false;
  std::uint32_t max_visible = UINT32_MAX;
  Id leave_margin = 1;
  double unit = 1;  ///< Of distance, for each unit of coordinates.
};

constexpr std::array<Customs, 8> kCustoms = {{{},
                                              {.leave_margin = 0},
                                              {.varied_views = true, .max_visible = 6},
                                              {.varied_views = true, .has_shapes = true},
                                              {.picky_views = true, .max_visible = 4},
                                              {.has_ranges = true},
                                              {.has_shapes = true, .has_filter = true},
                                              {true, true, true, true, true, 5}}};

/// An index and its `Interest`. Every call to that is refused memory until it has had enough.
template <int D, class T>
class Town {
 public:
  static constexpr Id kItems = 150;

  Town(IndexPtr<D, T> index, const Customs& customs, unsigned seed)
      : index_(std::move(index)), customs_(customs), dice_(seed) {}

  void found() {
    for (Id id = kItems; id-- > 0;) {
      if (id < kItems - 5) insert(id);
      if (id % 10 != 0) watch(id);
      if (customs_.has_ranges && id % 15 == 0) set_range(id);
    }
  }

  /// Makes a few edits, or now and then a great many.
  void edit() {
    const Id edits = dice_.below(12) == 0 ? kItems : dice_.below(6);
    for (Id done = 0; done < edits; ++done) edit(dice_.below(kItems));
  }

  void update() {
    const Id salt = dice_.below(99);
    model_.filter = {};
    if (customs_.has_filter && salt % 6 == 0)
      model_.filter = [=](Id observer, Id item) { return (observer + 2 * item + salt) % 3 != 0; };
    InterestOptions options{.removed = listed_};
    if (model_.filter) options.filter = model_.filter;
    const std::vector<const Id*> places = places_of_sets();
    starve([&] { return interest_.update(*index_, options); });
    const std::vector<const Id*> new_places = places_of_sets();
    Id stayed = 0;
    for (Id id = 0; id < kItems; ++id)
      stayed += places[id] != nullptr && places[id] == new_places[id] ? 1 : 0;
    if (stayed > kItems / 4) ++partial_updates_;

    model_.check(interest_, *index_, reused_);
    listed_.clear();
    reused_.clear();
    if (salt % 3 == 0) {
      starve([&] { return interest_.observers_of(0).status(); });
      model_.check_observers(interest_);
    }
  }

  void copy_from(const Town& other) {
    index_->copy_from(*other.index_).check();
    starve([&] { return interest_.copy_from(other.interest_); });
    dice_ = other.dice_;
    model_ = other.model_;
    listed_ = other.listed_;
    reused_ = other.reused_;
  }

  /// All that a caller can see, with the sets in the order that they have.
  [[nodiscard]] auto outcome() const {
    IdPairs visible;
    for (Id id = 0; id < kItems; ++id) {
      for (const Id item : interest_.visible(id)) visible.emplace_back(id, item);
    }
    return std::tuple(visible, as_id_pairs(interest_.leaves()), as_id_pairs(interest_.enters()));
  }

  /// How many updates left the sets where they were, which a full one never does.
  [[nodiscard]] int partial_updates() const { return partial_updates_; }

 private:
  void starve(Callback<Status()> call) {
    const auto before = outcome();
    for (std::uint64_t tries = 0;; ++tries) {
      memory_.refuse(memory_.allocations() + (tries + 63) / 64);
      const Status status = call();
      memory_.relent();
      if (status) return;
      ASSERT_EQ(status.code(), Code::kOutOfMemory);
      ASSERT_TRUE(outcome() == before);
    }
  }

  [[nodiscard]] std::vector<const Id*> places_of_sets() const {
    std::vector<const Id*> places(kItems);
    for (Id id = 0; id < kItems; ++id) places[id] = interest_.visible(id).data();
    return places;
  }

  [[nodiscard]] T length(Id units) const { return static_cast<T>(units * customs_.unit); }

  // On whole numbers, so that many are at exactly a radius, or tie for the last place.
  Point<D, T> draw_place() {
    const auto side = static_cast<Id>(2.5 * std::pow(kItems, 1.0 / D));
    Point<D, T> place;
    for (int axis = 0; axis < D; ++axis) place[axis] = static_cast<T>(dice_.below(side));
    return place;
  }

  void place(Action action, Id id, const Point<D, T>& at) {
    Item<D, T> item{id, {at, at}, dice_.mask()};
    const Id kind = customs_.has_shapes ? id % 4 + dice_.below(2) : 0;
    if (kind == 3) item.box.max.x += 2;
    if (kind == 4) item.radius = 1.5;
    index_->apply(std::array{Change<D, T>{action, item}}).check();
  }

  void insert(Id id) { place(Action::kInsert, id, draw_place()); }

  void watch(Id id) {
    const Id radius = customs_.varied_views ? 3 + dice_.below(2) : 4;
    View<T> view{length(radius), length(radius + customs_.leave_margin)};
    if (id % 3 != 0) view.max_visible = customs_.max_visible;
    if (customs_.varied_views && dice_.below(3) == 0) view.leave_radius = 0;
    if (dice_.below(3) == 0) view.mask = dice_.mask();
    if (customs_.picky_views) {
      view.all = dice_.below(2);
      view.none = 4 * dice_.below(2);
      view.swap_margin = length(dice_.below(3));
    }
    starve([&] { return interest_.watch(id, view); });
    model_.views[id] = view;
  }

  void set_range(Id id) {
    const Id units = dice_.below(12);
    std::optional<T> range = units == 11 ? kInfinity<T> : length(units);
    if (units == 10) range.reset();
    starve([&] { return interest_.set_range(id, range); });
    model_.ranges.erase(id);
    if (range) model_.ranges[id] = *range;
  }

  void remove(Id id) {
    index_->remove(id).check();
    const Id manner = dice_.below(3);  // The first tells no one.
    if (manner > 0) reused_.push_back(id);
    if (manner == 1) listed_.push_back(id);
    if (manner == 2) {
      starve([&] { return interest_.remove(id); });
      model_.views.erase(id);
      model_.ranges.erase(id);
    }
  }

  void edit(Id id) {
    const std::optional<Item<D, T>> item = index_->find(id);
    const Id roll = dice_.below(20);
    if (!item) return insert(id);
    if (roll == 0) return remove(id);
    if (roll == 1) {
      remove(id);
      place(Action::kInsert, id, item->box.min);
      if (dice_.below(2) == 0) watch(id);
    } else if (roll == 2) {
      index_->set_mask(id, dice_.mask()).check();
    } else if (roll == 3) {
      place(Action::kMove, id, draw_place());
    } else if (roll == 4 || roll == 5) {
      watch(id);
    } else if (roll == 6 && model_.views.erase(id) > 0) {
      interest_.unwatch(id).check();
    } else if (roll < 10 && customs_.has_ranges) {
      for (Id times = 1 + dice_.below(2); times > 0; --times) set_range(id - id % 15);
    } else {
      Point<D, T> to = item->box.min;
      for (int axis = 0; axis < D; ++axis) to[axis] += static_cast<T>(dice_.below(3)) - 1;
      place(Action::kMove, id, to);
    }
  }

  IndexPtr<D, T> index_;
  Customs customs_;
  TestAllocator memory_;
  Interest<D, T> interest_{&memory_};
  ViewModel<D, T> model_;
  Dice dice_;
  Ids listed_;  // to be passed as `removed`
  Ids reused_;  // those, and the ones given to `remove`
  int partial_updates_ = 0;
};

/// Plays a town, and from time to time rolls it back and plays the same ticks again.
template <int D, class T, class Make>
void play(const Make& make, const Customs& customs, unsigned seed) {
  Town<D, T> town(make().value(), customs, seed);
  Town<D, T> saved(make().value(), customs, seed);
  town.found();
  for (int round = 0; round < 4; ++round) {
    town.edit();
    saved.copy_from(town);
    std::vector outcomes{town.outcome()};
    for (int tick = 0; tick < 4; ++tick) {
      SCOPED_TRACE(testing::Message() << "round " << round << ", tick " << tick);
      town.update();
      if (testing::Test::HasFatalFailure()) return;
      outcomes.push_back(town.outcome());
      town.edit();
    }
    town.copy_from(saved);
    for (std::size_t tick = 0; tick < 4; ++tick) {
      ASSERT_EQ(town.outcome(), outcomes[tick]) << "round " << round << ", replay " << tick;
      town.update();
      town.edit();
    }
    ASSERT_EQ(town.outcome(), outcomes.back()) << "round " << round;
  }
  EXPECT_GT(town.partial_updates(), 0);
}

NINECELL_ON_EVERY_STRUCTURE(Towns);

TEST_P(Towns, MatchAScanAndReplayExactly) {
  const Structure structure = GetParam();
  for (std::size_t number = 0; number < kCustoms.size(); ++number) {
    SCOPED_TRACE(testing::Message() << "customs " << number);
    Customs customs = kCustoms[number];
    const auto seed = static_cast<unsigned>(10 * number) + static_cast<unsigned>(structure);
    play<2, float>([=] { return make_index<2, float>(structure); }, customs, seed);
    // Over all structures, each of these meets all customs.
    switch ((number + static_cast<std::size_t>(structure)) % 4) {
      case 0:
        play<3, double>([=] { return make_index<3, double>(structure); }, customs, seed);
        break;
      case 1:
        play<3, double>([=] { return make_index<3, double>(structure, {.period = {13, 0, 14}}); },
                        customs, seed);
        break;
      case 2:
        play<2, float>([=] { return make_layers<2, float>(Structure::kTree, structure); }, customs,
                       seed);
        break;
      default:
        customs.has_shapes = false;
        customs.unit = 111'000;
        play<2, double>([=] { return make_index<2, double>(structure, {.geographic = true}); },
                        customs, seed);
    }
  }
}

// Each step is near every observer, so following a few costs more than filling all views anew.
TEST(Interest, FollowsStepsInACrowdWithLittleMemory) {
  constexpr Id kItems = 900;
  TestAllocator memory;
  Dice dice(3);
  const auto index = make_tree<2, float>().value();
  index->assign(dice.points<2, float>(kItems, 0, 1)).check();
  Interest<2, float> interest(&memory);
  ViewModel<2, float> model;
  for (Id id = 0; id < kItems; ++id)
    interest.watch(id, model.views[id] = {.radius = 4, .max_visible = 4}).check();
  for (int tick = 0; tick < 3; ++tick) {
    for (Id id = 0; id < kItems / 6; ++id) index->move(id, dice.point<2, float>(0, 1)).check();
    interest.update(*index).check();
    model.check(interest, *index, {});
  }
  EXPECT_LT(memory.peak_bytes(), kItems * 1500);
}

}  // namespace
}  // namespace ninecell::test
