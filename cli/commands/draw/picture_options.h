#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cli/input.h"
#include "ninecell/draw.h"

namespace ninecell::cli {

/// The options that `draw` and `explain` share.
struct PictureOptions {
  std::vector<double> at;
  std::optional<double> radius;
  std::optional<std::uint64_t> k;
  std::vector<double> box;
  std::string along;

  [[nodiscard]] bool has_query() const { return !at.empty() || !box.empty(); }
  /// Throws `UsageError` unless they give one whole query, or none.
  void check() const;
  [[nodiscard]] Axis axis(int dimensions) const;

  template <int D>
  [[nodiscard]] DrawnQuery<D, double> query() const {
    if (!box.empty()) return to_box<D>(box, "--box");
    if (radius) return Sphere<D, double>{to_point<D>(at, "--at"), *radius};
    if (k) return NearestQuery<D, double>{to_point<D>(at, "--at"), *k};
    return {};
  }
};

void add_picture_options(Command& command, SharedOptions& shared, PictureOptions& picture);

}  // namespace ninecell::cli
