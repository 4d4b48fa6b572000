#include "core/model/test_allocator.h"
#include "support/global_new.h"
#include "world/life.h"

namespace ninecell::test {
namespace {

NINECELL_ON_EVERY_STRUCTURE(ExactCopy);

TEST_P(ExactCopy, ACloneHasTheSameFuture) {
  for_each_recipe(GetParam(), [](const auto& recipe) {
    const auto original = lived_in(recipe, 1);
    expect_same_future(*original->clone().value(), *original, recipe, 2000);
  });
}

TEST_P(ExactCopy, AUsedIndexKeepsNothingOfItsPast) {
  for_each_recipe(GetParam(), [](const auto& recipe) {
    for (const auto& [ids, used_ids] : {std::pair<Id, Id>{200, 20}, {40, 600}, {0, 200}}) {
      const auto original = lived_in(recipe, 2, ids);
      const auto used = lived_in(recipe, 3, used_ids);
      used->copy_from(*original).check();
      expect_same_future(*used, *original, recipe, 500);
    }
  });
}

// A relay is copied after every update, into a clone or a stale index, so it is caught in every
// phase of a retuning.
TEST_P(ExactCopy, MayBeMadeAtAnyMomentOfARetuning) {
  constexpr Id kItems = 1000;
  const Recipe<2, float> recipe{"", GetParam(), {.radius = 1}};
  Dice dice(4);
  const auto original = recipe.make();
  original->assign(dice.points<2, float>(kItems, 0, 1000)).check();
  const float first_cell_size = original->stats().cell_size;
  auto relay = original->clone().value();
  auto stale = recipe.make();

  for (Id step = 0; step < 3 * kItems; ++step) {
    const Point2f to = dice.point<2, float>(0, step < 2 * kItems ? 60 : 9000);
    for (Index2f* index : {original.get(), relay.get()}) {
      if (step == kItems + kItems / 2) index->set_usual_radius(20).check();
      index->move(step % kItems, to).check();
    }
    if (step % 3 == 0) {
      relay = relay->clone().value();
    } else {
      stale->copy_from(*relay).check();
      std::swap(stale, relay);
    }
    if (step % 40 == 0) expect_alike(*relay, *original, recipe);
    ASSERT_FALSE(HasFailure()) << "step " << step;
    if (step == kItems + kItems / 3 && first_cell_size > 0 && GetParam() != Structure::kHybrid) {
      ASSERT_NE(original->stats().cell_size, first_cell_size) << "it never retuned";
    }
  }
}

TEST_P(ExactCopy, SharesNothingWithTheOriginal) {
  for (const auto& recipe : recipes_of<2, double>(GetParam())) {
    SCOPED_TRACE(recipe.name);
    auto original = lived_in(recipe, 5);
    const auto copy = original->clone().value();
    Life(recipe, 6).play(*original, 300);
    original.reset();
    copy->copy_from(*copy).check();
    expect_same_future(*copy, *lived_in(recipe, 5), recipe, 300);
  }
}

TEST_P(ExactCopy, ARefusedAllocationChangesNothing) {
  for (const auto& recipe : recipes_of<2, double>(GetParam())) {
    SCOPED_TRACE(recipe.name);
    const auto original = lived_in(recipe, 7, 300);
    for (std::uint64_t refused = 0;; ++refused) {
      TestAllocator allocator;
      const auto target = lived_in(recipe, 8, 10, &allocator);
      allocator.refuse(allocator.allocations() + refused, allocator.allocations() + refused);
      const Status status = target->copy_from(*original);
      allocator.relent();
      if (status) {
        EXPECT_GT(refused, 0);
        expect_alike(*target, *original, recipe);
        break;
      }
      ASSERT_EQ(status.code(), Code::kOutOfMemory);
      expect_same_future(*target, *lived_in(recipe, 8, 10), recipe, 60);
      ASSERT_FALSE(HasFailure()) << "allocation " << refused;
    }
  }
}

TEST_P(ExactCopy, ARefusedCloneLeaksNothing) {
  for (const auto& recipe : recipes_of<2, double>(GetParam())) {
    TestAllocator allocator;
    const auto original = lived_in(recipe, 9, 50, &allocator);
    const std::uint64_t held = allocator.live_bytes();
    Code code = Code::kOutOfMemory;
    for (std::uint64_t allowed = 0; code == Code::kOutOfMemory; ++allowed) {
      allocator.refuse(allocator.allocations() + allowed);
      code = original->clone().status().code();
      ASSERT_EQ(allocator.live_bytes(), held) << recipe.name;
    }
    EXPECT_TRUE(code == Code::kOk && allocator.has_refused()) << recipe.name;
  }
}

TEST_P(ExactCopy, SteadyRollbacksAllocateNothing) {
  for (const auto& recipe : recipes_of<2, double>(GetParam())) {
    TestAllocator allocator;
    const auto past = lived_in(recipe, 10, 200, &allocator);
    const auto present = past->clone().value();
    Life(recipe, 11).play(*present, 100);
    const auto world = past->clone().value();
    const auto count_allocations = [&] {
      const std::uint64_t before = allocator.allocations() + global_allocations();
      world->copy_from(*present).check();
      world->copy_from(*past).check();
      return allocator.allocations() + global_allocations() - before;
    };
    count_allocations();
    EXPECT_EQ(count_allocations(), 0) << recipe.name;
  }
}

TEST(ExactCopies, NeedTheSameStructureAndSettings) {
  std::vector<Recipe<2, double>> recipes = recipes_of<2, double>(Structure::kGrid);
  recipes.push_back(recipes_of<2, double>(Structure::kHash).back());
  recipes.push_back({"default leaves", Structure::kGrid, {}});
  for (const auto& recipe : recipes) {
    const auto target = lived_in(recipe, 12, 20);
    for (const auto& other : recipes) {
      if (&other == &recipe) continue;
      EXPECT_EQ(target->copy_from(*other.make()).code(), Code::kInvalidArgument) << other.name;
    }
    expect_alike(*target, *lived_in(recipe, 12, 20), recipe);
  }
}

}  // namespace
}  // namespace ninecell::test
