#pragma once

#include <sys/types.h>

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace ninecell::test {

/// How a run of the program ended.
struct Outcome {
  int status = 0;  ///< The exit status, or 128 plus the signal that ended it.
  std::string out;
  std::string err;

  /// Standard output, line by line.
  [[nodiscard]] std::vector<std::string> lines() const;
};

/// What the program is started with.
struct Launch {
  std::string input{};  ///< Standard input.
  int out = -1;         ///< A descriptor to write to, in place of `Outcome::out`.
  int err = -1;
  std::uint64_t address_space_limit = 0;  ///< In bytes; 0 for none.
  std::uint64_t file_size_limit = 0;
};

/// A folder that is removed with all it holds.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  [[nodiscard]] std::string path(const std::string& name = "") const { return root_ / name; }
  /// Returns the file's path.
  std::string write(const std::string& name, std::string_view bytes);
  [[nodiscard]] std::string read(const std::string& name) const;
  /// The names of the files in it, sorted.
  [[nodiscard]] std::vector<std::string> names() const;

 private:
  std::filesystem::path root_;
};

/// The built `ninecell`, running. No shell sees the arguments.
class RunningProgram {
 public:
  RunningProgram(std::vector<std::string> arguments, const Launch& launch);

  [[nodiscard]] pid_t id() const { return id_; }
  Outcome wait();

 private:
  TempFolder streams_;
  pid_t id_ = 0;
};

/// Runs the built `ninecell` to its end: `run_ninecell({"pairs", "-", ...}, {.input = "1,2\n"})`.
Outcome run_ninecell(const std::vector<std::string>& arguments, const Launch& launch = {});

}  // namespace ninecell::test
