#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "ninecell/config.h"

// After the other headers.
#include "ninecell/detail/hide_macros.h"

namespace ninecell {

/// The most ticks that `Snapshots` may keep.
inline constexpr std::size_t kMaxHistory = 4096;

namespace detail {
template <int D, class T>
class SnapshotRing;
}  // namespace detail

/// A hold on the world as it was at one tick, which stays unchanged while it is held. It may be
/// empty, like a pointer. It must not outlive its `Snapshots`.
template <int D, class T>
class Snapshot {
 public:
  Snapshot() = default;
  Snapshot(Snapshot&& other) noexcept
      : index_(std::exchange(other.index_, nullptr)), holds_(other.holds_), tick_(other.tick_) {}
  Snapshot& operator=(Snapshot other) noexcept {
    std::swap(index_, other.index_);
    std::swap(holds_, other.holds_);
    std::swap(tick_, other.tick_);
    return *this;
  }
  ~Snapshot() {
    if (index_ != nullptr) holds_->fetch_sub(1);
  }

  explicit operator bool() const { return index_ != nullptr; }
  const Index<D, T>& operator*() const { return *index_; }
  const Index<D, T>* operator->() const { return index_; }
  [[nodiscard]] std::uint64_t tick() const { return tick_; }

 private:
  friend class detail::SnapshotRing<D, T>;
  Snapshot(const Index<D, T>* index, std::atomic<std::uint32_t>* holds, std::uint64_t tick)
      : index_(index), holds_(holds), tick_(tick) {}

  const Index<D, T>* index_ = nullptr;
  std::atomic<std::uint32_t>* holds_ = nullptr;
  std::uint64_t tick_ = 0;
};

/// Copies of a world's recent ticks. One thread publishes while any number read, and neither
/// waits for the other. A copy's memory is used again once it is too old and nobody holds it.
template <int D, class T>
class Snapshots {
 public:
  virtual ~Snapshots() = default;

  // For the writer. A failed call changes nothing.

  /// Publishes an exact copy of `source`. Any snapshots of this or later ticks are dropped,
  /// since they belong to a future that was rolled back.
  virtual Status publish(std::uint64_t tick, const Index<D, T>& source,
                         Executor* executor = nullptr) = 0;
  /// The same from arrays, for a writer that keeps no index of its own.
  virtual Status publish(std::uint64_t tick, const Shapes<D, T>& shapes,
                         const BulkOptions& options = {}) = 0;
  /// Rolls `target` back to exactly that tick. If it has the settings of the index that was
  /// published, it becomes an exact copy; if not, it is assigned the items. `Layers` take a
  /// snapshot without layers for their movers, and put back the scenery that has moved since.
  virtual Status restore(std::uint64_t tick, Index<D, T>& target, Executor* executor = nullptr) = 0;

  // For any thread.

  /// Empty until something is published.
  [[nodiscard]] virtual Snapshot<D, T> latest() const = 0;
  /// The newest snapshot that is not after `tick`. Empty if the history does not reach so far back.
  [[nodiscard]] virtual Snapshot<D, T> at(std::uint64_t tick) const = 0;
};

/// Keeps the last `history` snapshots. Readers get the exact copy if it has no layers, is in the
/// space of `config`, and has that `structure` or that is `kAuto`. If not, and for arrays, they get
/// an index that is built from the two.
template <int D, class T>
NINECELL_API Result<std::unique_ptr<Snapshots<D, T>>> make_snapshots(
    std::size_t history, Structure structure = Structure::kAuto, const Config<D, T>& config = {});

}  // namespace ninecell

#include "ninecell/detail/restore_macros.h"
