#include "program.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <fstream>
#include <sstream>
#include <system_error>

namespace ninecell::test {
namespace {

void redirect(int stream, int descriptor, const std::string& path) {
  dup2(descriptor >= 0 ? descriptor : open(path.c_str(), O_RDWR | O_CREAT, 0600), stream);
}

void limit(int resource, std::uint64_t bytes) {
  const rlimit both{bytes, bytes};
  if (bytes > 0) setrlimit(resource, &both);
}

}  // namespace

std::vector<std::string> Outcome::lines() const {
  std::vector<std::string> lines;
  std::istringstream stream(out);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

TempFolder::TempFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "ninecell-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::system_error(errno, std::generic_category());
  root_ = pattern;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::string TempFolder::write(const std::string& name, std::string_view bytes) {
  std::ofstream(root_ / name, std::ios::binary) << bytes;
  return path(name);
}

std::string TempFolder::read(const std::string& name) const {
  std::ostringstream bytes;
  bytes << std::ifstream(root_ / name, std::ios::binary).rdbuf();
  return bytes.str();
}

std::vector<std::string> TempFolder::names() const {
  std::vector<std::string> names;
  for (const auto& file : std::filesystem::directory_iterator(root_)) {
    names.push_back(file.path().filename());
  }
  std::ranges::sort(names);
  return names;
}

RunningProgram::RunningProgram(std::vector<std::string> arguments, const Launch& launch) {
  arguments.insert(arguments.begin(), NINECELL_PROGRAM);
  std::vector<char*> argv(arguments.size() + 1);
  std::ranges::transform(arguments, argv.begin(), [](std::string& word) { return word.data(); });
  const std::string in = streams_.write("in", launch.input);
  const std::string out = streams_.path("out");
  const std::string err = streams_.path("err");

  id_ = fork();
  if (id_ < 0) throw std::system_error(errno, std::generic_category());
  if (id_ > 0) return;
  redirect(STDIN_FILENO, -1, in);
  redirect(STDOUT_FILENO, launch.out, out);
  redirect(STDERR_FILENO, launch.err, err);
  limit(RLIMIT_AS, launch.address_space_limit);
  limit(RLIMIT_FSIZE, launch.file_size_limit);
  execv(argv[0], argv.data());
  _exit(127);
}

Outcome RunningProgram::wait() {
  int status = 0;
  waitpid(id_, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), streams_.read("out"),
          streams_.read("err")};
}

Outcome run_ninecell(const std::vector<std::string>& arguments, const Launch& launch) {
  return RunningProgram(arguments, launch).wait();
}

}  // namespace ninecell::test
