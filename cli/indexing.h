#pragma once

#include <memory>
#include <string>

#include "cli/options.h"
#include "io/dataset.h"
#include "ninecell/config.h"
#include "ninecell/executor.h"

namespace ninecell::cli {

/// For a value of --index.
Structure structure_named(const std::string& name);

/// The threads that --threads allows.
std::unique_ptr<Executor> make_executor(const SharedOptions& shared);

/// What --cell-size, --geo and --period ask. `radius` is the distance that will be asked about, or
/// 0 if there is none.
template <int D>
Config<D, double> make_config(const SharedOptions& shared, double radius);

/// An empty index with that configuration, of the kind that --index asks.
template <int D>
IndexPtr<D, double> make_empty_index(const SharedOptions& shared, double radius);

/// The same, holding the items of `data`.
template <int D>
IndexPtr<D, double> build_index(const SharedOptions& shared, const io::Dataset& data, double radius,
                                Executor* executor = nullptr);

}  // namespace ninecell::cli
