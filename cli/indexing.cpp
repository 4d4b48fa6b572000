#include "cli/indexing.h"

#include <cmath>

#include "cli/input.h"
#include "cli/report.h"
#include "io/progress.h"
#include "ninecell/tbb.h"

namespace ninecell::cli {

Structure structure_named(const std::string& name) {
  using enum Structure;
  for (const Structure structure : {kGrid, kHash, kTree, kHybrid}) {
    if (name == name_of(structure)) return structure;
  }
  return kAuto;
}

std::unique_ptr<Executor> make_executor(const SharedOptions& shared) {
  return make_tbb_executor(shared.threads);
}

template <int D>
Config<D, double> make_config(const SharedOptions& shared, double radius) {
  Config<D, double> config{.cell_size = shared.cell_size,
                           .radius = std::isfinite(radius) ? radius : 0,
                           .geographic = shared.read.geographic,
                           .id_limit = kMaxIdLimit};
  if (!shared.period.empty()) config.period = to_point<D>(shared.period, "--period");
  return config;
}

template <int D>
IndexPtr<D, double> make_empty_index(const SharedOptions& shared, double radius) {
  return require(make_index(structure_named(shared.index), make_config<D>(shared, radius)));
}

template <int D>
IndexPtr<D, double> build_index(const SharedOptions& shared, const io::Dataset& data, double radius,
                                Executor* executor) {
  const io::Progress progress("Indexing");
  auto index = make_empty_index<D>(shared, radius);
  require(index->assign(data.shapes<D>(), {.executor = executor}));
  return index;
}

template Config<2, double> make_config<2>(const SharedOptions&, double);
template Config<3, double> make_config<3>(const SharedOptions&, double);
template IndexPtr<2, double> make_empty_index<2>(const SharedOptions&, double);
template IndexPtr<3, double> make_empty_index<3>(const SharedOptions&, double);
template IndexPtr<2, double> build_index<2>(const SharedOptions&, const io::Dataset&, double,
                                            Executor*);
template IndexPtr<3, double> build_index<3>(const SharedOptions&, const io::Dataset&, double,
                                            Executor*);

}  // namespace ninecell::cli
