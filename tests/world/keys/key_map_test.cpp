#include "core/model/test_allocator.h"
#include "world/model.h"

namespace ninecell::test {
namespace {

TEST(KeyMap, MatchesAMapAndKeepsIdsDense) {
  for (const int shift : {0, 7, 32, 54}) {
    Dice dice(7);
    KeyMap keys;
    std::map<KeyMap::Key, Id> model;
    std::size_t most = 0;
    for (int step = 0; step < 6000; ++step) {
      const KeyMap::Key key = ~(KeyMap::Key{dice.below(1000)} << shift);
      if (const auto known = model.find(key); known == model.end()) {
        ASSERT_FALSE(keys.find(key));
        ASSERT_EQ(keys.remove(key).status().code(), Code::kUnknownId);
        model[key] = keys.add(key).value();
        most = std::max(most, model.size());
        ASSERT_LT(model[key], most);
      } else {
        ASSERT_EQ(keys.find(key), known->second);
        ASSERT_EQ(keys.add(key).status().code(), Code::kDuplicateId);
        ASSERT_EQ(keys.remove(key).value(), known->second);
        ASSERT_EQ(keys.key_of(known->second), key);
        model.erase(known);
      }
      ASSERT_EQ(keys.size(), model.size());
      if (step == 4000) keys.clear(), model.clear(), most = 0;
    }
    const KeyMap moved = std::move(keys);
    for (const auto& [key, id] : model) ASSERT_EQ(moved.key_of(*moved.find(key)), key);
  }
}

TEST(KeyMap, ALeaveStillNamesARetiredKey) {
  KeyMap keys;
  const auto world = make_grid<2, float>().value();
  Interest<2, float> interest;
  for (const KeyMap::Key key : {100, 200}) world->insert(keys.add(key).value(), Point2f()).check();
  interest.watch(*keys.find(100), {.radius = 5}).check();
  interest.update(*world).check();

  const Id retired = keys.retire(200).value();
  world->remove(retired).check();
  world->insert(keys.add(300).value(), Point2f()).check();
  interest.update(*world).check();
  ASSERT_TRUE(interest.leaves().size() == 1 && interest.enters().size() == 1);
  EXPECT_EQ(keys.key_of(interest.leaves()[0].item), 200);
  EXPECT_EQ(keys.key_of(interest.enters()[0].item), 300);
  keys.recycle();
  EXPECT_EQ(keys.add(400).value(), retired);
}

TEST(KeyMap, HoldsBackRetiredIdsThroughGrowthAndCopies) {
  Dice dice(8);
  KeyMap keys;
  KeyMap stale;
  std::map<KeyMap::Key, Id> in_use;
  std::vector<std::pair<KeyMap::Key, Id>> retired;
  Ids free;  // The last comes first.
  for (Id step = 0; step < 8000; ++step) {
    const KeyMap::Key key = KeyMap::Key{dice.below(1 + step % 3000 / 4)} << 40;
    if (!in_use.contains(key)) {
      ASSERT_EQ(keys.retire(key).status().code(), Code::kUnknownId);
      const Id next = free.empty() ? static_cast<Id>(in_use.size() + retired.size()) : free.back();
      if (!free.empty()) free.pop_back();
      ASSERT_EQ(keys.add(key).value(), in_use[key] = next);
    } else {
      const bool retires = dice.below(4) > 0;
      const Id id = in_use.extract(key).mapped();
      ASSERT_EQ((retires ? keys.retire(key) : keys.remove(key)).value(), id);
      if (retires) retired.emplace_back(key, id);
      if (!retires) free.push_back(id);
    }
    ASSERT_EQ(keys.size(), in_use.size());
    if (dice.below(150) == 0) {
      for (const auto& [gone, id] : std::exchange(retired, {})) {
        ASSERT_EQ(keys.key_of(id), gone);
        free.push_back(id);
      }
      keys.recycle();
    }
    if (step % 3000 == 2999) keys.clear(), in_use.clear(), retired.clear(), free.clear();
    if (dice.below(40) == 0) {
      if (dice.below(2) == 0) stale = KeyMap();
      stale.copy_from(keys).check();
      std::swap(keys, stale);
      keys.copy_from(keys).check();
    }
  }
}

TEST(KeyMap, ACopyIsWholeOrNotAtAllAndReusesItsMemory) {
  KeyMap many;
  for (KeyMap::Key key = 0; key < 100; ++key) many.add(key).status().check();
  for (const std::uint64_t allowed : {0, 1}) {
    TestAllocator allocator;
    KeyMap few(&allocator);
    few.add(500).status().check();
    allocator.refuse(allocator.allocations() + allowed);
    EXPECT_EQ(few.copy_from(many).code(), Code::kOutOfMemory);
    EXPECT_TRUE(few.size() == 1 && few.find(500) == 0U && !few.find(0));

    allocator.relent();
    few.copy_from(many).check();
    allocator.refuse(0);
    EXPECT_TRUE(few.copy_from(many) && few.find(99) == 99U && !few.find(500));
  }
}

}  // namespace
}  // namespace ninecell::test
