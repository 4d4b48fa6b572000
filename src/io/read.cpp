#include "io/read.h"

#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>
#include <utility>

#include "io/errors.h"
#include "io/formats.h"
#include "io/progress.h"
#include "io/text.h"

namespace ninecell::io {
namespace {

using namespace std::string_view_literals;

constexpr auto kRefusedFormats = std::to_array<std::pair<std::string_view, const char*>>({
    {"\xFF\xFE\0\0"sv, "UTF-32 text; save it as UTF-8"},
    {"\0\0\xFE\xFF"sv, "UTF-32 text; save it as UTF-8"},
    {"\xFF\xFE", "UTF-16 text; save it as UTF-8"},
    {"\xFE\xFF", "UTF-16 text; save it as UTF-8"},
    {"\x1F\x8B", "compressed with gzip; unpack it, or pipe it in with zcat and name the file -"},
    {"PK\x03\x04", "a zip archive or an xlsx workbook; unpack it, or save the sheet as CSV"},
    {"\xD0\xCF\x11\xE0", "an xls workbook; save the sheet as CSV"},
    {"LASF", "a LAS or LAZ scan; convert it to PLY or to a table"},
    {"\x89PNG", "a PNG image, which only the region command reads"},
});

// A brace alone is not enough: a table may begin with an id such as {4F2A-...}.
bool looks_like_json(std::string_view head) {
  constexpr std::string_view kSpace = " \t\r\n";
  const std::size_t first = head.find_first_not_of(kSpace);
  if (first == std::string_view::npos || (head[first] != '{' && head[first] != '[')) return false;
  const std::size_t second = head.find_first_not_of(kSpace, first + 1);
  return second == std::string_view::npos || head.find_first_of("\"{}[]", second) == second;
}

bool looks_like_ply(std::string_view head) {
  return trimmed(head.substr(0, head.find_first_of("\r\n"))) == "ply";
}

Dataset read_any_format(Source& source, const std::string& name, const ReadOptions& options) {
  if (source.peek(3) == "\xEF\xBB\xBF") source.advance(3);
  const std::string_view head = source.peek(1024);
  for (const auto& [signature, advice] : kRefusedFormats) {
    if (head.starts_with(signature)) throw DataError(std::string("this is ") + advice);
  }
  if (looks_like_ply(head)) return read_ply(source, options);
  return looks_like_json(head) ? read_geojson(source, options) : read_table(source, name, options);
}

Dataset read_named(Source source, const std::string& name, const ReadOptions& options) {
  try {
    Dataset data = read_any_format(source, name, options);
    data.name = name;
    return data;
  } catch (const DataError& error) {
    throw DataError(name + ": " + error.what());
  } catch (const UsageError& error) {
    throw UsageError(name + ": " + error.what());
  }
}

Dataset read_stream(std::FILE* file, const std::string& name, std::uint64_t size,
                    const ReadOptions& options) {
  Progress progress("Reading", size);
  std::uint64_t done = 0;
  const auto reader = [&](char* bytes, std::size_t capacity) {
    const std::size_t count = std::fread(bytes, 1, capacity, file);
    if (std::ferror(file) != 0) throw DataError(std::generic_category().message(errno));
    progress.set(done += count);
    return count;
  };
  return read_named(Source(reader, size), name, options);
}

}  // namespace

Dataset read_file(const std::string& path, const ReadOptions& options) {
  if (path == "-") return read_stream(stdin, kStandardInput, 0, options);
  const auto close = [](std::FILE* file) { (void)std::fclose(file); };
  const std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(path.c_str(), "rb"));
  if (!file) throw DataError("cannot open " + path + ": " + std::generic_category().message(errno));
  std::error_code has_no_size;
  const std::uint64_t size = std::filesystem::file_size(path, has_no_size);
  return read_stream(file.get(), path, has_no_size ? 0 : size, options);
}

Dataset read_bytes(std::string_view bytes, const std::string& name, const ReadOptions& options) {
  return read_named(Source::from_memory(bytes), name, options);
}

}  // namespace ninecell::io
