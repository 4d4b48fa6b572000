#pragma once

#include <cstddef>

#include "ninecell/index.h"
#include "status.h"

namespace ninecell::c {

/// A caller's allocator, as the core takes one.
class AllocatorAdapter final : public Allocator {
 public:
  explicit AllocatorAdapter(const ninecell_allocator* given)
      : given_(given != nullptr ? *given : ninecell_allocator{}) {}

  static Status check(const ninecell_allocator* given) {
    if (given == nullptr || (given->allocate == nullptr) == (given->deallocate == nullptr)) {
      return {};
    }
    return {Code::kInvalidArgument, "an allocator needs both of its functions"};
  }

  /// Null for the system's.
  Allocator* get() { return given_.allocate != nullptr ? this : nullptr; }

  void* allocate(std::size_t bytes) override { return given_.allocate(given_.context, bytes); }
  void deallocate(void* memory, std::size_t bytes) override {
    given_.deallocate(given_.context, memory, bytes);
  }

 private:
  ninecell_allocator given_;
};

inline constexpr ninecell_options kDefaultOptions = {.struct_size = sizeof(ninecell_options),
                                                     .mask = kAllMasks,
                                                     .other_mask = kAllMasks,
                                                     .max_distance = kInfinity<double>,
                                                     .sorted = false,
                                                     .rows_by_id = false,
                                                     .filter = nullptr,
                                                     .filter_context = nullptr,
                                                     .executor = nullptr,
                                                     .all = 0,
                                                     .none = 0,
                                                     .other_all = 0,
                                                     .other_none = 0,
                                                     .ignore = kNoId,
                                                     .skip_starting_overlaps = false,
                                                     .item_filter = nullptr,
                                                     .pair_filter = nullptr};

/// A caller's options. It stands in for their executor and filters, so it must outlive the call.
class Options final : public Executor {
 public:
  Status read(const ninecell_options* given) {
    const Status status = read_prefix(given, given_, offsetof(ninecell_options, all));
    if (!status) return status;
    return given_.executor != nullptr && given_.executor->parallel_for == nullptr ? kNull
                                                                                  : Status();
  }

  Executor* executor() { return given_.executor != nullptr ? this : nullptr; }

  template <int D, class T>
  QueryOptions<D, T> for_query(const Index<D, T>& /*index*/) {
    return {.mask = given_.mask,
            .sorted = given_.sorted,
            .executor = executor(),
            .all = given_.all,
            .none = given_.none,
            .ignore = given_.ignore,
            .filter = id_filter(nullptr),
            .skip_starting_overlaps = given_.skip_starting_overlaps};
  }

  template <int D, class T>
  NearestOptions<D, T> for_nearest(const Index<D, T>& /*index*/) {
    return {.mask = given_.mask,
            .max_distance = static_cast<T>(given_.max_distance),
            .filter = id_filter(given_.filter),
            .executor = executor(),
            .all = given_.all,
            .none = given_.none,
            .ignore = given_.ignore};
  }

  template <int D, class T>
  PairOptions<D, T> for_pairs(const Index<D, T>& /*index*/) {
    return {.mask = given_.mask,
            .other_mask = given_.other_mask,
            .sorted = given_.sorted,
            .rows_by_id = given_.rows_by_id,
            .executor = executor(),
            .all = given_.all,
            .none = given_.none,
            .other_all = given_.other_all,
            .other_none = given_.other_none,
            .ignore = given_.ignore,
            .filter = pair_filter()};
  }

  Callback<bool(Id, Id)> pair_filter() {
    return given_.pair_filter != nullptr ? Callback<bool(Id, Id)>(*this) : Callback<bool(Id, Id)>();
  }

  bool operator()(Id id) const {
    const auto passes = [&](IdFilter filter) {
      return filter == nullptr || filter(given_.filter_context, id);
    };
    return passes(also_) && passes(given_.item_filter);
  }
  bool operator()(Id a, Id b) const { return given_.pair_filter(given_.filter_context, a, b); }

  [[nodiscard]] std::size_t concurrency() const override { return given_.executor->concurrency; }

  void parallel_for(std::size_t count, Callback<void(std::size_t)> task) override {
    const auto run = [](void* job, std::size_t i) { (*static_cast<decltype(task)*>(job))(i); };
    given_.executor->parallel_for(given_.executor->context, count, run, &task);
  }

 private:
  using IdFilter = bool (*)(void*, Id);

  /// Asks `also` and the item filter, either of which may be null.
  Callback<bool(Id)> id_filter(IdFilter also) {
    also_ = also;
    const bool asks = also != nullptr || given_.item_filter != nullptr;
    return asks ? Callback<bool(Id)>(*this) : Callback<bool(Id)>();
  }

  ninecell_options given_ = kDefaultOptions;
  IdFilter also_ = nullptr;
};

}  // namespace ninecell::c
