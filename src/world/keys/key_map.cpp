#include "ninecell/key_map.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <utility>

#include "base/copier.h"
#include "base/errors.h"
#include "ninecell/config.h"

namespace ninecell {

Result<Id> KeyMap::add(Key key) {
  if (find(key)) return Status(Code::kDuplicateId, "the key is already in use");

  Id id = first_free_;
  if (id == kNone) {
    if (entries_.size() == kMaxIdLimit) return detail::out_of_range("there are 2^30 keys already");
    if (entries_.size() == buckets_.size() && !grow()) return detail::kOutOfMemory;
    id = static_cast<Id>(entries_.size());
    entries_.set_size(entries_.size() + 1);
  } else {
    first_free_ = entries_[id].next;
  }
  entries_[id] = {key, std::exchange(buckets_[bucket_of(key)], id), true};
  ++size_;
  return id;
}

Result<Id> KeyMap::remove(Key key) { return unlink(key, first_free_); }

Result<Id> KeyMap::retire(Key key) { return unlink(key, first_retired_); }

void KeyMap::recycle() {
  Id* end = &first_retired_;
  while (*end != kNone) end = &entries_[*end].next;
  *end = first_free_;
  first_free_ = std::exchange(first_retired_, kNone);
}

void KeyMap::clear() {
  // By entry rather than by bucket, so that a map that was once large is still quick to clear.
  for (const Entry& entry : entries_) buckets_[bucket_of(entry.key)] = kNone;
  entries_.clear();
  first_free_ = first_retired_ = kNone;
  size_ = 0;
}

Status KeyMap::copy_from(const KeyMap& other) {
  const auto pass = [&](detail::Copier& copier) {
    // `add` counts on room for an entry in each bucket.
    copier.require(entries_.reserve(other.buckets_.size()));
    copier.members(*this, other, &KeyMap::entries_, &KeyMap::buckets_, &KeyMap::first_free_,
                   &KeyMap::first_retired_, &KeyMap::size_);
  };
  return this == &other || detail::Copier::run(pass) ? Status() : detail::kOutOfMemory;
}

std::optional<Id> KeyMap::find(Key key) const {
  if (size_ == 0) return std::nullopt;
  for (Id id = buckets_[bucket_of(key)]; id != kNone; id = entries_[id].next) {
    if (entries_[id].key == key) return id;
  }
  return std::nullopt;
}

// Only the high bits are scrambled, so that a run of consecutive keys stays together in the cache.
std::size_t KeyMap::bucket_of(Key key) const {
  assert(std::has_single_bit(buckets_.size()));
  constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
  std::uint64_t scrambled = (key >> std::countr_zero(buckets_.size())) * kGoldenRatio;
  scrambled = ((scrambled ^ (scrambled >> 32)) * kGoldenRatio) >> 32;
  return (key + scrambled) & (buckets_.size() - 1);
}

// Moves a key's entry from its bucket to the front of `list`.
Result<Id> KeyMap::unlink(Key key, Id& list) {
  const std::optional<Id> id = find(key);
  if (!id) return Status(Code::kUnknownId, "the key is not in use");

  Id* link = &buckets_[bucket_of(key)];
  while (*link != *id) link = &entries_[*link].next;
  *link = std::exchange(entries_[*id].next, std::exchange(list, *id));
  entries_[*id].is_in_use = false;
  --size_;
  return *id;
}

bool KeyMap::grow() {
  const std::size_t count = std::max<std::size_t>(16, 2 * buckets_.size());
  if (!entries_.reserve(count) || !buckets_.resize(count)) return false;
  std::ranges::fill(buckets_, kNone);
  for (Id id = 0; id < entries_.size(); ++id) {
    Entry& entry = entries_[id];
    if (entry.is_in_use) entry.next = std::exchange(buckets_[bucket_of(entry.key)], id);
  }
  return true;
}

void KeyMap::swap(KeyMap& other) noexcept {
  entries_.swap(other.entries_);
  buckets_.swap(other.buckets_);
  std::swap(first_free_, other.first_free_);
  std::swap(first_retired_, other.first_retired_);
  std::swap(size_, other.size_);
}

}  // namespace ninecell
