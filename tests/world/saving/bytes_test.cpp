#include "core/model/test_allocator.h"
#include "support/reseal.h"
#include "world/saving/saved_bytes.h"

namespace ninecell::test {
namespace {

template <int D, class T>
void expect_round_trip(const Recipe<D, T>& recipe, Id ids) {
  const IndexPtr<D, T> original = lived_in(recipe, 1, ids);
  const SavedBytes bytes = saved(*original);
  const IndexPtr<D, T> loaded = load<D, T>(bytes).value();
  EXPECT_TRUE(items_of(*loaded) == items_of(*original));
  EXPECT_EQ(saved(*loaded), bytes);
  if (recipe.has_layers) {
    EXPECT_TRUE(items_of(load_layers<D, T>(bytes).value()->scenery()) ==
                items_of(static_cast<Layers<D, T>&>(*original).scenery()));
  }
  expect_same_future(*load<D, T>(bytes).value(), *loaded, recipe, 100);
  EXPECT_TRUE(loaded->copy_from(*original)) << "the settings differ";
}

NINECELL_ON_EVERY_STRUCTURE(Saving);

TEST_P(Saving, KeepsTheSettingsAndTheItems) {
  for_each_recipe(GetParam(), [](const auto& recipe) {
    expect_round_trip(recipe, 0);
    expect_round_trip(recipe, 200);
  });
}

TEST_P(Saving, FailsCleanlyWhenMemoryIsRefused) {
  const Recipe<2, float> recipe{"", GetParam(), {}, true};
  const auto index = lived_in(recipe, 2, 50);
  const SavedBytes bytes = saved(*index);
  for (const std::uint64_t allowed : {0, 1}) {
    TestAllocator allocator;
    Buffer<std::byte> old(&allocator);
    ASSERT_TRUE(old.push_back(std::byte{7}));
    allocator.refuse(allocator.allocations() + allowed);
    EXPECT_EQ(save(*index, old).code(), Code::kOutOfMemory);
    EXPECT_THAT(old, testing::ElementsAre(std::byte{7}));
  }
  Code code = Code::kOutOfMemory;
  for (std::uint64_t allowed = 0; code == Code::kOutOfMemory; ++allowed) {
    TestAllocator allocator;
    allocator.refuse(allowed);
    code = load<2, float>(bytes, &allocator).status().code();
    ASSERT_EQ(allocator.live_bytes(), 0);
    ASSERT_GT(allocator.allocations(), 0);
  }
  EXPECT_EQ(code, Code::kOk);
}

/// Why 3D floats cannot be loaded, which must be plain before anything is allocated.
Status early_refusal_of(const SavedBytes& bytes) {
  TestAllocator allocator;
  const Status status = load<3, float>(bytes, &allocator).status();
  EXPECT_EQ(allocator.allocations(), 0);
  return status;
}

TEST(Loading, RefusesEveryCutAndAnyExtraByte) {
  SavedBytes bytes = bytes_of_file(format_1_file("layers_3f"));
  for (auto end = bytes.begin(); end != bytes.end(); ++end) {
    const Status status = early_refusal_of({bytes.begin(), end});
    EXPECT_EQ(status.code(), Code::kInvalidArgument);
    EXPECT_STREQ(status.reason(), "the saved index is cut short");
  }
  bytes.emplace_back();
  EXPECT_STREQ(early_refusal_of(bytes).reason(), "other bytes follow the saved index");
}

TEST(Loading, RefusesEveryFlippedBit) {
  const SavedBytes whole = bytes_of_file(format_1_file("layers_3f"));
  for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
    SavedBytes bytes = whole;
    bytes[bit / 8] ^= std::byte{1} << (bit % 8);
    const bool seems_newer = bit > 64 && bit < 96;
    const char* const cause = bit < 64 ? "not a saved index" : seems_newer ? "newer" : "damaged";
    const Status status = early_refusal_of(bytes);
    ASSERT_EQ(status.code(), seems_newer ? Code::kUnsupported : Code::kInvalidArgument) << bit;
    ASSERT_THAT(status.reason(), testing::HasSubstr(cause)) << bit;
  }
}

TEST(Loading, RefusesWrongValuesBehindRightChecksums) {
  struct Edit {
    std::size_t offset;
    std::vector<int> bytes;
    const char* cause;
  };
  constexpr std::size_t kCounts = 36 + 14 * sizeof(float);
  constexpr std::size_t kItems = kCounts + 28;
  const std::vector<Edit> edits = {{8, {0}, "no such value"},
                                   {12, {4}, "no such value"},
                                   {13, {2}, "no such value"},
                                   {14, {1}, "no such value"},
                                   {14, {3}, "no such value"},
                                   {19, {0x3F}, "cut short"},
                                   {19, {0xFF}, "no such value"},
                                   {20, {5}, "no such value"},
                                   {21, {1}, "no such value"},
                                   {22, {6}, "no such value"},
                                   {kCounts, {2}, "no such value"},
                                   {kCounts + 8, {3, 0, 0, 0}, "limit"},
                                   {kCounts + 12, {3}, "no such value"},
                                   {kCounts + 16, {0}, "leaf capacity"},
                                   {kCounts + 24, {2}, "no such value"},
                                   {kItems, {5}, "order of id"},
                                   {kItems, {4}, "id"},
                                   {kItems, {2}, "other layer"},
                                   {kItems + 4, {0}, "mask"},
                                   {kItems + 10, {0xFF, 0xFF}, "NaN"},
                                   {kItems + 23, {0xBF}, "radius"}};
  for (const auto& [offset, values, cause] : edits) {
    SavedBytes bytes = bytes_of_file(format_1_file("layers_3f"));
    for (std::size_t i = 0; i < values.size(); ++i) {
      bytes[offset + i] = static_cast<std::byte>(values[i]);
    }
    reseal(bytes);
    TestAllocator allocator;
    const Status status = load<3, float>(bytes, &allocator).status();
    EXPECT_EQ(status.code(), Code::kInvalidArgument) << offset;
    EXPECT_THAT(status.reason(), testing::HasSubstr(cause)) << offset;
    EXPECT_LT(allocator.peak_bytes(), 1 << 20) << offset;
  }
}

TEST(Loading, NamesWhatWasSavedInstead) {
  const SavedBytes bytes = bytes_of_file(format_1_file("points_2f"));
  const auto expect_unsupported = [](Status status, const char* reason) {
    EXPECT_EQ(status.code(), Code::kUnsupported);
    EXPECT_STREQ(status.reason(), reason);
  };
  expect_unsupported(load<3, float>(bytes).status(), "the saved index is 2D, not 3D");
  expect_unsupported(load<2, double>(bytes).status(), "the saved index holds floats, not doubles");
  expect_unsupported(load_layers<2, float>(bytes).status(), "the saved index has no layers");
}

}  // namespace
}  // namespace ninecell::test
