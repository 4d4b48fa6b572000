#pragma once

#include <cstdint>
#include <string>
#include <utility>

#include "cli/options.h"
#include "io/csv_writer.h"
#include "io/output.h"
#include "io/progress.h"

namespace ninecell::cli {

/// Where a query's answer goes: rows of CSV or, with --count, their number alone. Make it before
/// the long work, so that a bad -o fails at once.
class Results {
 public:
  template <class... Names>
  explicit Results(const SharedOptions& shared, const Names&... header)
      : output_(shared.output), csv_(output_), only_count_(shared.count) {
    if (!only_count_) csv_.row(header...);
  }

  /// See `CsvWriter::row`. Returns false once there is no point in going on.
  template <class... Fields>
  bool row(const Fields&... fields) {
    ++rows_;
    return only_count_ || csv_.row(fields...);
  }

  /// With --count, adds rows that were counted without being listed.
  void count(std::uint64_t rows) { rows_ += rows; }
  [[nodiscard]] std::uint64_t rows() const { return rows_; }
  [[nodiscard]] bool ok() const { return output_.ok(); }

  /// Whether a bar can be shown without rows scrolling through it.
  [[nodiscard]] bool shows_progress() const {
    return io::Progress::is_visible() && (only_count_ || !output_.is_terminal());
  }
  [[nodiscard]] io::Progress progress(std::string task, std::uint64_t total = 0) const {
    return io::Progress(std::move(task), total, shows_progress());
  }

  /// Call it after the bar has ended.
  void commit() {
    if (only_count_) csv_.row(rows_);
    output_.commit();
  }

 private:
  io::Output output_;
  io::CsvWriter csv_;
  bool only_count_;
  std::uint64_t rows_ = 0;
};

}  // namespace ninecell::cli
