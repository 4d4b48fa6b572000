#pragma once

// All that the command line asks of the operating system and standard C++ lacks. Paths are UTF-8.
// A call that gives a descriptor or a count fails as in POSIX, with -1 and `errno`.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace ninecell::io::system {

inline constexpr int kStandardOutput = 1;
inline constexpr int kStandardError = 2;

/// Has the standard streams pass bytes unchanged, turns a closed pipe or a file-size limit into a
/// failed write, and watches for interrupts. Call it once, from `main`.
void prepare_process();
/// Borrows the path of the one file that an interrupt should remove. Null is none.
void remove_if_interrupted(const char* path);

bool is_terminal(int descriptor);
/// Whether this is another name for standard output, such as /dev/stdout.
bool is_standard_output(const std::string& path);

int open_standard_output();
/// Nothing if a new file may take the path. A device or a pipe is opened instead, and a file that
/// may not be written fails.
std::optional<int> open_unless_replaceable(const std::string& path);
/// Makes a new file that is fit to replace `target`, and fills in the XXXXXX that ends its path.
int create_draft(std::string& path, const std::string& target);

std::ptrdiff_t write(int descriptor, std::string_view bytes);
int close(int descriptor);

}  // namespace ninecell::io::system
