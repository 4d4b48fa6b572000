#include "io/output.h"

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>

#include "io/errors.h"
#include "io/path.h"
#include "io/system/system.h"

namespace ninecell::io {
namespace {

constexpr std::size_t kOutputBufferBytes = std::size_t{1} << 16;

[[noreturn]] void fail_to_write(const std::string& name, std::error_code error) {
  throw DataError("cannot write " + name + ": " + error.message());
}

}  // namespace

Output::Output(const std::string& path) : name_(path) {
  buffer_.reserve(kOutputBufferBytes);
  if (path.empty() || path == "-" || system::is_standard_output(path)) {
    name_ = "standard output";
    descriptor_ = system::open_standard_output();
  } else if (const std::optional<int> opened = system::open_unless_replaceable(path)) {
    descriptor_ = *opened;
  } else {
    open_draft();
  }
  if (descriptor_ < 0) fail_to_write(name_, {errno, std::generic_category()});
}

// The draft lies beside the target, past any link, since a rename is atomic only within one disk.
void Output::open_draft() {
  std::error_code error;
  const auto target = std::filesystem::weakly_canonical(to_path(name_), error);
  if (error) fail_to_write(name_, error);
  target_ = target.string();
  draft_ = (target.parent_path() / ".ninecell-XXXXXX").string();
  descriptor_ = system::create_draft(draft_, target_);
  if (descriptor_ >= 0) system::remove_if_interrupted(draft_.c_str());
}

Output::~Output() {
  if (descriptor_ >= 0) system::close(descriptor_);
  if (draft_.empty()) return;
  (void)std::remove(draft_.c_str());
  system::remove_if_interrupted(nullptr);
}

bool Output::is_terminal() const { return system::is_terminal(descriptor_); }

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
    const std::ptrdiff_t written = system::write(descriptor_, bytes);
    if (written >= 0) {
      bytes.remove_prefix(static_cast<std::size_t>(written));
    } else if (errno != EINTR) {
      error_ = errno;
    }
  }
}

void Output::commit() {
  flush();
  if (system::close(descriptor_) != 0 && ok()) error_ = errno;
  descriptor_ = -1;
  if (error_ == EPIPE) throw ClosedPipe();
  if (!ok()) fail_to_write(name_, {error_, std::generic_category()});
  if (draft_.empty()) return;
  // Unlike C's, this rename replaces its target on Windows too.
  std::error_code error;
  std::filesystem::rename(to_path(draft_), to_path(target_), error);
  if (error) fail_to_write(name_, error);
  system::remove_if_interrupted(nullptr);
  draft_.clear();
}

}  // namespace ninecell::io
