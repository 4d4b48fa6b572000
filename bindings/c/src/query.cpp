#include <algorithm>
#include <type_traits>

#include "regions.h"

using namespace ninecell;
using namespace ninecell::c;

namespace {

/// Serves one block from the stack, so that a query with an ordinary answer allocates nothing. A
/// const call has nowhere else to keep a buffer.
class StackFirst final : public Allocator {
 public:
  static constexpr std::size_t kBytes = 8192;

  explicit StackFirst(Allocator* beyond) : beyond_(beyond) {}

  void* allocate(std::size_t bytes) override {
    if (taken_ || bytes > kBytes) return detail::allocate(beyond_, bytes);
    taken_ = true;
    return block_;
  }

  void deallocate(void* memory, std::size_t bytes) override {
    if (memory != block_) return detail::deallocate(beyond_, memory, bytes);
    taken_ = false;
  }

 private:
  alignas(kAlignment) std::byte block_[kBytes];
  Allocator* beyond_;
  bool taken_ = false;
};

class NoHeap final : public Allocator {
 public:
  void* allocate(std::size_t /*bytes*/) override { return nullptr; }
  void deallocate(void* /*memory*/, std::size_t /*bytes*/) override {}
};

/// Has `fill` put its results in a `Buffer`, and passes them on to the caller's.
template <class Found, class Value, class Fill>
Status fill_and_copy(Allocator* heap, Output<Value>& output, const Fill& fill) {
  if (!output.usable()) return kNull;
  StackFirst memory(heap);
  Buffer<Found> found(&memory);
  if (!found.reserve(StackFirst::kBytes / sizeof(Found))) return kNoMemory;
  const Status status = fill(found);
  if (!status) return status;
  if constexpr (std::is_same_v<Found, Value>) {
    output.put_all(found);
  } else {
    for (const Found& one : found) output.put(to_hit(one));
  }
  return output.finish();
}

/// Calls `ask(index, region, options)`.
template <class Ask>
ninecell_status ask_about(const ninecell_index* index, ninecell_region region,
                          const ninecell_options* options, const Ask& ask) {
  const auto run = [&]<int D, class T>(const Index<D, T>& core, Space<D, T> space, Options& with) {
    const auto about = [&](Region<D, T> shape) { return ask(core, shape, with.for_query(core)); };
    return with_shapes(region, 1, [&]<class Shape>(const Shape* shape) {
      if constexpr (std::is_same_v<Shape, ninecell_polygon>) {
        StackFirst memory(index->allocator->get());
        Buffer<std::byte> scratch(&memory);
        return with_converted(space, shape, 1, scratch, [&](auto one) { return about(one[0]); });
      } else {
        return about(space.from(*shape));
      }
    });
  };
  return with_index(index, options, run);
}

/// `from` is a point or a box.
template <class From>
ninecell_status nearest_to(const ninecell_index* index, const From& from, std::size_t k,
                           const ninecell_options* options, Output<ninecell_hit> output) {
  const auto run = [&]<int D, class T>(const Index<D, T>& core, Space<D, T> space, Options& with) {
    return fill_and_copy<Neighbor<T>>(
        index->allocator->get(), output, [&](Buffer<Neighbor<T>>& found) {
          return core.nearest(space.from(from), k, found, with.for_nearest(core));
        });
  };
  return with_index(index, options, run);
}

}  // namespace

ninecell_status ninecell_query(const ninecell_index* index, ninecell_region region,
                               const ninecell_options* options, ninecell_id* ids, size_t capacity,
                               size_t* count) {
  Output output(ids, capacity, count);
  if (!output.usable()) return to_c(kNull);
  const auto put = [&](Id id) {
    output.put(id);
    return true;
  };
  return ask_about(index, region, options, [&](const auto& core, auto shape, const auto& with) {
    // The core is faster with a buffer of its own, but that may not outgrow the stack.
    NoHeap no_heap;
    const auto fill = [&](Buffer<Id>& found) { return core.query(shape, found, with); };
    const Status quick = fill_and_copy<Id>(&no_heap, output, fill);
    if (quick.code() != Code::kOutOfMemory) return quick;
    const Status status = output.finish(core.query(shape, put, with));
    if (status && with.sorted) std::ranges::sort(ids, ids + *count);
    return status;
  });
}

ninecell_status ninecell_count(const ninecell_index* index, ninecell_region region,
                               const ninecell_options* options, uint64_t* count) {
  return ask_about(index, region, options, [&](const auto& core, auto shape, const auto& with) {
    return deliver(core.count(shape, with), count);
  });
}

ninecell_status ninecell_any(const ninecell_index* index, ninecell_region region,
                             const ninecell_options* options, bool* found) {
  return ask_about(index, region, options, [&](const auto& core, auto shape, const auto& with) {
    return deliver(core.any(shape, with), found);
  });
}

ninecell_status ninecell_candidates(const ninecell_index* index, ninecell_vec at, uint32_t rings,
                                    const ninecell_options* options, ninecell_id* ids,
                                    size_t capacity, size_t* count) {
  Output output(ids, capacity, count);
  return with_index(index, options, [&](const auto& core, auto space, Options& with) {
    return fill_and_copy<Id>(index->allocator->get(), output, [&](Buffer<Id>& found) {
      return core.candidates(space.from(at), rings, found, with.for_query(core));
    });
  });
}

ninecell_status ninecell_nearest(const ninecell_index* index, ninecell_vec at, size_t k,
                                 const ninecell_options* options, ninecell_hit* hits,
                                 size_t capacity, size_t* count) {
  return nearest_to(index, at, k, options, {hits, capacity, count});
}

ninecell_status ninecell_nearest_to_box(const ninecell_index* index, ninecell_box box, size_t k,
                                        const ninecell_options* options, ninecell_hit* hits,
                                        size_t capacity, size_t* count) {
  return nearest_to(index, box, k, options, {hits, capacity, count});
}

ninecell_status ninecell_first_hit(const ninecell_index* index, const ninecell_sweep* sweep,
                                   const ninecell_options* options, ninecell_hit* hit,
                                   bool* found) {
  if (sweep == nullptr || hit == nullptr || found == nullptr) return to_c(kNull);
  *found = false;
  return with_index(index, options, [&](const auto& core, auto space, Options& with) {
    const auto first = core.first_hit(space.from(*sweep), with.for_query(core));
    *found = first.ok() && first.value().has_value();
    if (*found) *hit = to_hit(*first.value());
    return first.status();
  });
}

ninecell_status ninecell_all_hits(const ninecell_index* index, const ninecell_sweep* sweep,
                                  const ninecell_options* options, ninecell_hit* hits,
                                  size_t capacity, size_t* count) {
  Output output(hits, capacity, count);
  if (sweep == nullptr) return to_c(kNull);
  const auto run = [&]<int D, class T>(const Index<D, T>& core, Space<D, T> space, Options& with) {
    return fill_and_copy<Hit<T>>(index->allocator->get(), output, [&](Buffer<Hit<T>>& found) {
      return core.all_hits(space.from(*sweep), found, with.for_query(core));
    });
  };
  return with_index(index, options, run);
}

ninecell_status ninecell_cast(const ninecell_index* index, const ninecell_sweep* sweep,
                              const ninecell_options* options, ninecell_hit_visitor visitor,
                              void* context) {
  if (sweep == nullptr || visitor == nullptr) return to_c(kNull);
  return with_index(index, options, [&](const auto& core, auto space, Options& with) {
    const auto visit = [&](const auto& hit) { return space.from(visitor(context, to_hit(hit))); };
    return core.cast(space.from(*sweep), visit, with.for_query(core));
  });
}

ninecell_status ninecell_normal(const ninecell_index* index, const ninecell_sweep* sweep,
                                ninecell_id id, ninecell_vec* normal) {
  if (sweep == nullptr || normal == nullptr) return to_c(kNull);
  return with_index(index, [&](const auto& core, auto space) {
    const auto found = core.normal(space.from(*sweep), id);
    if (found.ok()) *normal = to_c(found.value());
    return found.status();
  });
}
