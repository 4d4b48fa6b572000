// The program's manifest makes UTF-8 the code page, so the calls that take narrow paths serve.

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <atomic>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <random>
#include <system_error>

#include "io/system/system.h"

namespace ninecell::io::system {
namespace {

std::atomic<const char*> unfinished_file = nullptr;

// The console outlives the program, and so gets its settings back.
UINT console_code_page = 0;
DWORD console_mode = 0;

HANDLE handle_of(int descriptor) { return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor)); }

void restore_console() {
  SetConsoleOutputCP(console_code_page);
  SetConsoleMode(handle_of(kStandardError), console_mode);
}

BOOL WINAPI clean_up_and_die(DWORD /*event*/) {
  if (const char* path = unfinished_file.load()) DeleteFileA(path);
  restore_console();
  return FALSE;
}

int errno_for(DWORD error) {
  switch (error) {
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
    case ERROR_PIPE_NOT_CONNECTED:
      return EPIPE;
    case ERROR_SHARING_VIOLATION:  // As when a spreadsheet has the file open.
      return EBUSY;
    default:
      const auto known = std::system_category().default_error_condition(static_cast<int>(error));
      return known.category() == std::generic_category() ? known.value() : EIO;
  }
}

int fail() {
  errno = errno_for(GetLastError());
  return -1;
}

// It is shared so that an interrupt can delete it while it is open.
HANDLE open_handle(const std::string& path, DWORD disposition) {
  return CreateFileA(path.c_str(), GENERIC_WRITE,
                     FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr, disposition,
                     FILE_ATTRIBUTE_NORMAL, nullptr);
}

int descriptor_of(HANDLE file) {
  if (file == INVALID_HANDLE_VALUE) return fail();
  return _open_osfhandle(reinterpret_cast<intptr_t>(file), _O_WRONLY);
}

}  // namespace

void prepare_process() {
  for (std::FILE* stream : {stdin, stdout}) (void)_setmode(_fileno(stream), _O_BINARY);

  console_code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  // The progress bar is erased with an escape sequence.
  GetConsoleMode(handle_of(kStandardError), &console_mode);
  SetConsoleMode(handle_of(kStandardError), console_mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  (void)std::atexit(restore_console);
  SetConsoleCtrlHandler(clean_up_and_die, TRUE);
}

void remove_if_interrupted(const char* path) { unfinished_file = path; }

// `_isatty` would count NUL too.
bool is_terminal(int descriptor) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(descriptor), &mode) != 0;
}

bool is_standard_output(const std::string& /*path*/) { return false; }

int open_standard_output() { return _dup(kStandardOutput); }

std::optional<int> open_unless_replaceable(const std::string& path) {
  const HANDLE file = open_handle(path, OPEN_EXISTING);
  if (file == INVALID_HANDLE_VALUE && GetLastError() == ERROR_FILE_NOT_FOUND) return std::nullopt;
  if (file == INVALID_HANDLE_VALUE || GetFileType(file) != FILE_TYPE_DISK)
    return descriptor_of(file);
  CloseHandle(file);
  return std::nullopt;
}

int create_draft(std::string& path, const std::string& /*target*/) {
  std::random_device random;
  for (std::size_t i = path.find_last_not_of('X') + 1; i < path.size(); ++i) {
    path[i] = static_cast<char>('a' + random() % 26);
  }
  return descriptor_of(open_handle(path, CREATE_NEW));
}

// `_write` does not tell a closed pipe from a bad argument.
std::ptrdiff_t write(int descriptor, std::string_view bytes) {
  constexpr std::size_t kMostAtOnce = std::size_t{1} << 30;
  const auto size = static_cast<DWORD>(bytes.substr(0, kMostAtOnce).size());
  DWORD written = 0;
  if (WriteFile(handle_of(descriptor), bytes.data(), size, &written, nullptr) == 0) return fail();
  return written;
}

int close(int descriptor) { return _close(descriptor); }

}  // namespace ninecell::io::system
#endif
