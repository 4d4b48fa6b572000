#include "saving/files.h"

#include <cerrno>
#include <cstdio>
#include <string>
#include <system_error>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>
#else
#include <unistd.h>
#endif

namespace ninecell::detail {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
// The C runtime that MinGW uses has no mode "x".
std::FILE* create_new(const fs::path& path) {
  const int file =
      _wopen(path.c_str(), _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
  return file < 0 ? nullptr : _fdopen(file, "wb");
}
bool reaches_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }
#else
std::FILE* create_new(const fs::path& path) { return std::fopen(path.c_str(), "wbx"); }
bool reaches_disk(std::FILE* file) { return fsync(fileno(file)) == 0; }
#endif

constexpr Status file_error(const char* reason) { return {Code::kFileError, reason}; }

constexpr Status kNotAFile = file_error("the path names a folder or a device, not a file");
constexpr Status kCannotRead = file_error("the file could not be read");
constexpr Status kCannotWrite = file_error("the file could not be written");

std::error_code last_error() { return {errno, std::generic_category()}; }

Status explain(std::error_code error, Status otherwise) {
  using enum std::errc;
  if (error == no_such_file_or_directory || error == not_a_directory) {
    return file_error("there is no such file or folder");
  }
  if (error == permission_denied || error == operation_not_permitted) {
    return file_error("permission to use the file or its folder was denied");
  }
  if (error == read_only_file_system) return file_error("the disk is read-only");
  if (error == no_space_on_device) return file_error("the disk is full");
  if (error == file_too_large) return file_error("the file would be larger than is allowed");
  if (error == filename_too_long) return file_error("the file's name is too long");
  return otherwise;
}

/// The bytes must be on the disk before the rename, or a power cut could leave an empty file.
std::error_code write_and_close(std::FILE* file, std::span<const std::byte> bytes) {
  const bool is_written = std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size() &&
                          std::fflush(file) == 0 && reaches_disk(file);
  const std::error_code error = is_written ? std::error_code() : last_error();
  return std::fclose(file) == 0 || error ? error : last_error();
}

}  // namespace

Status InputFile::open(const fs::path& path) {
  std::error_code error;
  if (!fs::is_regular_file(path, error)) return error ? explain(error, kCannotRead) : kNotAFile;
  stream_.open(path, std::ios::binary | std::ios::ate);
  if (!stream_) return explain(last_error(), kCannotRead);
  size_ = static_cast<std::uint64_t>(stream_.tellg());
  return {};
}

Status InputFile::read(std::span<std::byte> bytes) {
  stream_.seekg(0);
  stream_.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
  return stream_ ? Status() : kCannotRead;
}

// The draft lies beside the target, past any link, since a rename is atomic only within one disk.
Status replace_file(const fs::path& path, std::span<const std::byte> bytes) {
  std::error_code error;
  const fs::path target = fs::weakly_canonical(path, error);
  if (error) return explain(error, kCannotWrite);
  const fs::file_status old = fs::status(target, error);
  if (fs::exists(old) && !fs::is_regular_file(old)) return kNotAFile;
  if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none) {
    return file_error("the file is read-only");
  }

  fs::path draft;
  std::FILE* file = nullptr;
  for (int number = 0; file == nullptr; ++number) {
    draft = target.parent_path() / (".ninecell-" + std::to_string(number));
    file = create_new(draft);
    if (file == nullptr && errno != EEXIST) return explain(last_error(), kCannotWrite);
  }
  // Some disks keep no permissions, which is no reason to fail.
  if (fs::exists(old)) fs::permissions(draft, old.permissions(), error);

  error = write_and_close(file, bytes);
  if (!error) fs::rename(draft, target, error);
  if (!error) return {};
  const Status failure = explain(error, kCannotWrite);
  fs::remove(draft, error);
  return failure;
}

}  // namespace ninecell::detail
