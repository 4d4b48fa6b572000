// Fuzzes the loader of saved indexes. The checksums are mended first, or no change would get past
// them. Any bytes must give an error, or a sound index that can be saved and loaded again.

#include <cstdint>
#include <new>
#include <vector>

#include "check.h"
#include "ninecell/saving.h"
#include "support/reseal.h"

namespace ninecell::fuzz {
namespace {

/// Valid settings may ask for gigabytes.
class CappedAllocator final : public Allocator {
 public:
  void* allocate(std::size_t bytes) override {
    if (bytes > kMostBytes - held_) return nullptr;
    held_ += bytes;
    return operator new(bytes, std::align_val_t{kAlignment});
  }
  void deallocate(void* memory, std::size_t bytes) override {
    held_ -= bytes;
    operator delete(memory, std::align_val_t{kAlignment});
  }
  [[nodiscard]] std::size_t held() const { return held_; }

 private:
  static constexpr std::size_t kMostBytes = std::size_t{32} << 20;
  std::size_t held_ = 0;
};

template <int D, class T>
void try_to_load(std::span<const std::byte> bytes, Allocator& allocator) {
  const Result<IndexPtr<D, T>> loaded = load<D, T>(bytes, &allocator);
  if (!loaded.ok()) return;
  const Index<D, T>& index = *loaded.value();
  check(index.validate().ok(), "a loaded index is sound");
  check(index.count(Sphere<D, T>{{}, kInfinity<T>}).value() == index.size(), "every item is found");

  Buffer<std::byte> again;
  check(save(index, again).ok() && again.size() <= bytes.size(), "it saves in no more bytes");
  const Result<IndexPtr<D, T>> twin = load<D, T>(again, &allocator);
  if (twin.status().code() == Code::kOutOfMemory) return;
  check(twin.ok() && twin.value()->checksum() == index.checksum(), "its items survive that");
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* input, std::size_t size) {
  const auto given = std::as_bytes(std::span(input, size));
  std::vector<std::byte> bytes(given.begin(), given.end());
  test::reseal(bytes);
  CappedAllocator allocator;
  try_to_load<2, float>(bytes, allocator);
  try_to_load<3, float>(bytes, allocator);
  try_to_load<2, double>(bytes, allocator);
  try_to_load<3, double>(bytes, allocator);
  check(allocator.held() == 0, "all memory is given back");
  return 0;
}

}  // namespace ninecell::fuzz
