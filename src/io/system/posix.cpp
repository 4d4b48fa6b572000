#ifndef _WIN32
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdlib>

#include "io/system/system.h"

namespace ninecell::io::system {
namespace {

std::atomic<const char*> unfinished_file = nullptr;

void remove_unfinished_file_and_die(int signal) {
  if (const char* path = unfinished_file.load()) unlink(path);
  (void)std::signal(signal, SIG_DFL);
  (void)std::raise(signal);
}

mode_t mode_for(const std::string& path) {
  struct stat file{};
  if (stat(path.c_str(), &file) == 0) return file.st_mode & 0777;
  const mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

}  // namespace

void prepare_process() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) (void)std::signal(signal, SIG_IGN);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // A signal that the caller ignores, as nohup does, stays ignored.
    if (std::signal(signal, remove_unfinished_file_and_die) == SIG_IGN) {
      (void)std::signal(signal, SIG_IGN);
    }
  }
}

void remove_if_interrupted(const char* path) { unfinished_file = path; }

bool is_terminal(int descriptor) { return isatty(descriptor) == 1; }

bool is_standard_output(const std::string& path) {
  struct stat file{};
  struct stat out{};
  return stat(path.c_str(), &file) == 0 && fstat(kStandardOutput, &out) == 0 &&
         out.st_dev == file.st_dev && out.st_ino == file.st_ino;
}

int open_standard_output() { return dup(kStandardOutput); }

std::optional<int> open_unless_replaceable(const std::string& path) {
  struct stat file{};
  if (stat(path.c_str(), &file) != 0) return std::nullopt;
  if (!S_ISREG(file.st_mode)) return open(path.c_str(), O_WRONLY);
  if (access(path.c_str(), W_OK) != 0) return -1;
  return std::nullopt;
}

int create_draft(std::string& path, const std::string& target) {
  const int descriptor = mkstemp(path.data());
  if (descriptor >= 0) fchmod(descriptor, mode_for(target));
  return descriptor;
}

std::ptrdiff_t write(int descriptor, std::string_view bytes) {
  return ::write(descriptor, bytes.data(), bytes.size());
}

int close(int descriptor) { return ::close(descriptor); }

}  // namespace ninecell::io::system
#endif
