#include "io/output.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <system_error>

#include "io/errors.h"

namespace ninecell::io {
namespace {

constexpr std::size_t kOutputBufferBytes = std::size_t{1} << 16;

std::atomic<const char*> unfinished_file = nullptr;

void remove_unfinished_file_and_die(int signal) {
  if (const char* path = unfinished_file.load()) unlink(path);
  (void)std::signal(signal, SIG_DFL);
  (void)std::raise(signal);
}

[[noreturn]] void fail_to_write(const std::string& name, int error) {
  throw DataError("cannot write " + name + ": " + std::generic_category().message(error));
}

bool is_standard_output(const struct stat& file) {
  struct stat out{};
  return fstat(STDOUT_FILENO, &out) == 0 && out.st_dev == file.st_dev && out.st_ino == file.st_ino;
}

mode_t mode_for(const std::string& path) {
  struct stat file{};
  if (stat(path.c_str(), &file) == 0) return file.st_mode & 0777;
  const mode_t mask = umask(0);
  umask(mask);
  return 0666 & ~mask;
}

}  // namespace

Output::Output(const std::string& path) : name_(path) {
  buffer_.reserve(kOutputBufferBytes);
  struct stat file{};
  const bool exists = stat(path.c_str(), &file) == 0;
  if (path.empty() || path == "-" || (exists && is_standard_output(file))) {
    name_ = "standard output";
    descriptor_ = dup(STDOUT_FILENO);
  } else if (exists && !S_ISREG(file.st_mode)) {
    descriptor_ = open(path.c_str(), O_WRONLY);  // A device or a pipe cannot be replaced.
  } else if (!exists || access(path.c_str(), W_OK) == 0) {
    open_draft();
  }
  if (descriptor_ < 0) fail_to_write(name_, errno);
}

// The draft lies beside the target, past any link, since a rename is atomic only within one disk.
void Output::open_draft() {
  std::error_code error;
  const auto target = std::filesystem::weakly_canonical(name_, error);
  if (error) fail_to_write(name_, error.value());
  target_ = target;
  draft_ = target.parent_path() / ".ninecell-XXXXXX";
  descriptor_ = mkstemp(draft_.data());
  if (descriptor_ < 0) return;
  unfinished_file = draft_.c_str();
  fchmod(descriptor_, mode_for(target_));
}

Output::~Output() {
  if (descriptor_ >= 0) close(descriptor_);
  if (draft_.empty()) return;
  unlink(draft_.c_str());
  unfinished_file = nullptr;
}

bool Output::is_terminal() const { return isatty(descriptor_) == 1; }

void Output::write(std::string_view bytes) noexcept {
  if (buffer_.size() + bytes.size() > kOutputBufferBytes) flush();
  if (bytes.size() > kOutputBufferBytes) {
    send(bytes);
  } else {
    buffer_ += bytes;
  }
}

void Output::flush() noexcept {
  send(buffer_);
  buffer_.clear();
}

void Output::send(std::string_view bytes) noexcept {
  while (ok() && !bytes.empty()) {
    const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      error_ = errno;
    }
  }
}

void Output::commit() {
  flush();
  if (close(descriptor_) != 0 && ok()) error_ = errno;
  descriptor_ = -1;
  if (error_ == EPIPE) throw ClosedPipe();
  if (!ok()) fail_to_write(name_, error_);
  if (draft_.empty()) return;
  if (std::rename(draft_.c_str(), target_.c_str()) != 0) fail_to_write(name_, errno);
  unfinished_file = nullptr;
  draft_.clear();
}

void handle_output_signals() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) (void)std::signal(signal, SIG_IGN);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    // A signal that the caller ignores, as nohup does, stays ignored.
    if (std::signal(signal, remove_unfinished_file_and_die) == SIG_IGN) {
      (void)std::signal(signal, SIG_IGN);
    }
  }
}

}  // namespace ninecell::io
