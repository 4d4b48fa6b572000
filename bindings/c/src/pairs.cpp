#include "results.h"

using namespace ninecell;
using namespace ninecell::c;

namespace {

struct PairVisitor {
  ninecell_pair_visitor visit;
  void* context;

  bool operator()(const Pair& pair) const { return visit(context, {pair.a, pair.b}); }
};

}  // namespace

ninecell_status ninecell_neighbors(const ninecell_index* index, double radius,
                                   const ninecell_options* options, ninecell_results* results) {
  return fill_results(index, options, results, [&](const auto& core, auto space, Options& with) {
    return core.neighbors(space.from(radius), results->as<Rows<Id>>(), with.for_pairs(core));
  });
}

ninecell_status ninecell_pairs(const ninecell_index* index, double radius,
                               const ninecell_options* options, ninecell_results* results) {
  return fill_results(index, options, results, [&](const auto& core, auto space, Options& with) {
    return core.pairs(space.from(radius), results->as<Pairs>(), with.for_pairs(core));
  });
}

ninecell_status ninecell_visit_pairs(const ninecell_index* index, double radius,
                                     const ninecell_options* options, ninecell_pair_visitor visitor,
                                     void* context) {
  if (visitor == nullptr) return to_c(kNull);
  return with_index(index, options, [&](const auto& core, auto space, Options& with) {
    return core.pairs(space.from(radius), PairVisitor{visitor, context}, with.for_pairs(core));
  });
}

ninecell_status ninecell_count_pairs(const ninecell_index* index, double radius,
                                     const ninecell_options* options, uint64_t* count) {
  return with_index(index, options, [&](const auto& core, auto space, Options& with) {
    return deliver(core.count_pairs(space.from(radius), with.for_pairs(core)), count);
  });
}

ninecell_status ninecell_join(const ninecell_index* index, const ninecell_index* other,
                              double radius, const ninecell_options* options,
                              ninecell_results* results) {
  return fill_results(index, options, results, [&](const auto& core, auto space, Options& with) {
    return with_index_in(space, other, [&](const auto& second) {
      return core.join(second, space.from(radius), results->as<Pairs>(), with.for_pairs(core));
    });
  });
}

ninecell_status ninecell_visit_join(const ninecell_index* index, const ninecell_index* other,
                                    double radius, const ninecell_options* options,
                                    ninecell_pair_visitor visitor, void* context) {
  if (visitor == nullptr) return to_c(kNull);
  return with_index(index, options, [&](const auto& core, auto space, Options& with) {
    return with_index_in(space, other, [&](const auto& second) {
      return core.join(second, space.from(radius), PairVisitor{visitor, context},
                       with.for_pairs(core));
    });
  });
}

ninecell_status ninecell_count_join(const ninecell_index* index, const ninecell_index* other,
                                    double radius, const ninecell_options* options,
                                    uint64_t* count) {
  return with_index(index, options, [&](const auto& core, auto space, Options& with) {
    return with_index_in(space, other, [&](const auto& second) {
      return deliver(core.count_join(second, space.from(radius), with.for_pairs(core)), count);
    });
  });
}
