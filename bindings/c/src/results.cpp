#include "results.h"

#include <new>
#include <type_traits>

using namespace ninecell;
using namespace ninecell::c;

namespace {

// The core's arrays are handed over as they are.
static_assert(sizeof(Row<Id>) == sizeof(ninecell_row) && sizeof(Pair) == sizeof(ninecell_pair));
static_assert(sizeof(Neighbor<float>) == sizeof(ninecell_hit_f) &&
              sizeof(Hit<float>) == sizeof(ninecell_hit_f));
static_assert(sizeof(Neighbor<double>) == sizeof(ninecell_hit) &&
              sizeof(Hit<double>) == sizeof(ninecell_hit));

template <class Element>
const Element* view(const ninecell_results* results, std::size_t* count) {
  if (count == nullptr) return nullptr;
  *count = 0;
  constexpr bool kWantsPairs = std::is_same_v<Element, ninecell_pair>;
  if (results == nullptr || !results->filled) return nullptr;
  if (std::holds_alternative<Pairs>(results->answer) != kWantsPairs) return nullptr;
  const auto elements = [&](const auto& answer) {
    *count = answer.size();
    return reinterpret_cast<const Element*>(answer.data());
  };
  return std::visit(elements, results->answer);
}

struct Flattener {
  std::uint64_t* offsets;
  Id* ids;
  double* distances;
  std::size_t capacity;
  std::size_t& count;

  Status operator()(const Pairs& /*pairs*/) const {
    return {Code::kInvalidArgument, "the results are pairs, not rows"};
  }

  template <class Value>
  Status operator()(const Rows<Value>& rows) const {
    if (std::is_same_v<Value, Id> && distances != nullptr) {
      return {Code::kInvalidArgument, "these rows have no distances"};
    }
    count = rows.total();
    if (count > capacity) return kTooSmall;
    std::size_t next = 0;
    for (std::size_t row = 0; row < rows.size(); ++row) {
      if (offsets != nullptr) offsets[row] = next;
      for (const Value& value : rows[row]) put(next++, value);
    }
    if (offsets != nullptr) offsets[rows.size()] = next;
    return {};
  }

  void put(std::size_t at, Id id) const { ids[at] = id; }

  void put(std::size_t at, const auto& match) const {
    const ninecell_hit hit = to_hit(match);
    ids[at] = hit.id;
    if (distances != nullptr) distances[at] = hit.distance;
  }
};

}  // namespace

ninecell_status ninecell_results_create(const ninecell_allocator* allocator,
                                        ninecell_results** results) {
  if (results == nullptr) return to_c(kNull);
  *results = nullptr;
  if (const Status status = AllocatorAdapter::check(allocator); !status) return to_c(status);
  *results = new (std::nothrow) ninecell_results(allocator);
  return to_c(*results != nullptr ? Status() : kNoMemory);
}

void ninecell_results_destroy(ninecell_results* results) { delete results; }

const ninecell_row* ninecell_results_rows(const ninecell_results* results, size_t* count) {
  return view<ninecell_row>(results, count);
}

const ninecell_pair* ninecell_results_pairs(const ninecell_results* results, size_t* count) {
  return view<ninecell_pair>(results, count);
}

ninecell_status ninecell_results_flatten(const ninecell_results* results, uint64_t* offsets,
                                         ninecell_id* ids, double* distances, size_t capacity,
                                         size_t* count) {
  if (!Output(ids, capacity, count).usable() || results == nullptr) return to_c(kNull);
  if (results->filled) {
    return to_c(std::visit(Flattener{offsets, ids, distances, capacity, *count}, results->answer));
  }
  if (offsets != nullptr) offsets[0] = 0;
  return to_c(Status());
}
