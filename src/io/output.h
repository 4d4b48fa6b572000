#pragma once

#include <string>
#include <string_view>

namespace ninecell::io {

/// Standard output, or a file that takes its target's place only on `commit`. Without a commit,
/// the target stays as it was and nothing is left beside it. Keep one file open at a time.
class Output {
 public:
  /// An empty path or "-" is standard output. Throws `DataError` if the file cannot be made.
  explicit Output(const std::string& path);
  Output(const Output&) = delete;
  Output& operator=(const Output&) = delete;
  ~Output();

  /// Keeps a failure for `commit` to report, so a visitor may call it.
  void write(std::string_view bytes) noexcept;
  /// False once a write has failed, and there is no point in going on.
  [[nodiscard]] bool ok() const { return error_ == 0; }
  [[nodiscard]] bool is_terminal() const;

  /// Throws `DataError` or `ClosedPipe` if anything could not be written.
  void commit();

 private:
  void open_draft();
  void flush() noexcept;
  void send(std::string_view bytes) noexcept;

  std::string name_;
  std::string target_;
  std::string draft_;
  std::string buffer_;
  int descriptor_ = -1;
  int error_ = 0;
};

}  // namespace ninecell::io
