#include "io/read.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <system_error>
#include <utility>

#include "io/errors.h"
#include "io/formats.h"
#include "io/gzip.h"
#include "io/json.h"
#include "io/path.h"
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
    {kGzipSignature, "compressed with gzip twice; unpack it"},
    {"\x28\xB5\x2F\xFD", "compressed with zstd; pipe it in with zstdcat, and name the file -"},
    {"\xFD\x37zXZ", "compressed with xz; pipe it in with xzcat, and name the file -"},
    {"BZh91AY&SY", "compressed with bzip2; pipe it in with bzcat, and name the file -"},
    {"PK\x03\x04", "a zip archive or an xlsx workbook; unpack it, or save the sheet as CSV"},
    {"\xD0\xCF\x11\xE0", "an xls workbook; save the sheet as CSV"},
    {"LASF",
     "a LAS or LAZ scan; read it in Python with laspy, as under \"LAS and LAZ\" in "
     "docs/file-formats.md, or make it a table: numpy.savetxt(\"scan.xyz\", laspy.read(FILE).xyz)"},
    {"\x89PNG", "a PNG image, which only the region command reads"},
});

// A brace alone is not enough: a table may begin with an id such as {4F2A-...}.
bool looks_like_json(std::string_view head) {
  const std::size_t first = head.find_first_not_of(kJsonSpace);
  if (first == std::string_view::npos || (head[first] != '{' && head[first] != '[')) return false;
  const std::size_t second = head.find_first_not_of(kJsonSpace, first + 1);
  return second == std::string_view::npos || head.find_first_of("\"{}[]", second) == second;
}

bool looks_like_ply(std::string_view head) {
  return trimmed(head.substr(0, head.find_first_of("\r\n"))) == "ply";
}

Dataset read_any_format(Source& source, std::string_view extension, const ReadOptions& options) {
  if (source.peek(3) == "\xEF\xBB\xBF") source.advance(3);
  const std::string_view head = source.peek(1024);
  for (const auto& [signature, advice] : kRefusedFormats) {
    if (head.starts_with(signature)) throw DataError(std::string("this is ") + advice);
  }
  const bool is_ply = looks_like_ply(head);
  const bool is_json = looks_like_json(head);
  if (!is_ply && !is_json) {
    const std::string_view lines = source.peek_lines();
    if (looks_like_gro(lines, extension)) return read_gro(source, options);
    if (looks_like_xyz(lines, source.ends_within(lines.size()), extension))
      return read_xyz(source, options);
  }
  if (options.only_frame) {
    throw UsageError(options.frame_option +
                     " picks a frame of an XYZ or .gro file, and this is neither");
  }
  if (is_ply) return read_ply(source, options);
  return is_json ? read_geojson(source, options) : read_table(source, extension, options);
}

Dataset read_unpacked(Source& source, std::string name, const ReadOptions& options) {
  name = lower_case(name);
  if (name.ends_with(".gz")) name.resize(name.size() - 3);
  const std::string extension = name.substr(std::min(name.rfind('.'), name.size()));
  if (source.peek(2) != kGzipSignature) return read_any_format(source, extension, options);
  Source unpacked = gunzip(source);
  Dataset data = read_any_format(unpacked, extension, options);
  unpacked.skip(UINT64_MAX);  // A reader may stop early, but the checksum is at the end.
  return data;
}

Dataset read_named(Source source, const std::string& name, const ReadOptions& options) {
  try {
    Dataset data = read_unpacked(source, name, options);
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
  const std::uint64_t size = std::filesystem::file_size(to_path(path), has_no_size);
  return read_stream(file.get(), path, has_no_size ? 0 : size, options);
}

Dataset read_bytes(std::string_view bytes, const std::string& name, const ReadOptions& options) {
  return read_named(Source::from_memory(bytes), name, options);
}

}  // namespace ninecell::io
