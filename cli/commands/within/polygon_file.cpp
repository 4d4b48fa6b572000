// The file is read twice. The common reader checks it and names its features; then the outlines,
// which that one does not keep, are gathered here.

#include "cli/commands/within/polygon_file.h"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>
#include <utility>

#include "cli/report.h"
#include "io/gzip.h"
#include "io/json.h"
#include "io/number.h"
#include "io/read.h"

namespace ninecell::cli {
namespace {

/// A geometry as its tokens pass. Its members may come in any order.
struct GeometryDraft {
  std::string type;
  Outlines outlines;
  std::size_t depth = 0;  // Of the arrays around a number, if all agree.
  bool is_ragged = false;

  /// Why it cannot serve, if so.
  [[nodiscard]] std::optional<std::string> fault() const {
    if (type != "Polygon" && type != "MultiPolygon") {
      return fmt::format("its type is {:?}, not Polygon or MultiPolygon", type);
    }
    if (is_ragged || depth != (type == "Polygon" ? 3U : 4U)) {
      return "its coordinates are not nested as those of a " + type;
    }
    std::uint32_t begin = 0;
    for (const std::uint32_t end : outlines.ends) {
      if (end < std::exchange(begin, end) + 3) return "an outline has fewer than three vertices";
    }
    return std::nullopt;
  }
};

/// Gathers a draft for each feature, in the order in which the common reader numbers them.
class OutlineReader {
 public:
  void take(const io::JsonToken& token) {
    using enum io::JsonToken::Kind;
    if (token.kind == kKey) {
      key_ = token.text;
    } else if (token.kind == kEnd) {
      close();
    } else {
      const Part part = part_of(token);
      if (token.kind == kObject || token.kind == kArray) open_.push_back({part});
    }
  }

  std::vector<GeometryDraft> drafts;

 private:
  enum class Part : std::uint8_t { kOther, kFeatures, kFeature, kGeometry, kCoordinates };

  struct Container {
    Part part;
    std::size_t numbers = 0;
    bool holds_positions = false;
  };

  Part part_of(const io::JsonToken& token) {
    using enum io::JsonToken::Kind;
    if (open_.empty()) is_collection_ = false;
    const Part parent = open_.empty() ? Part::kFeatures : open_.back().part;
    if (parent == Part::kFeatures) {
      own_ = member_ = {};
      has_member_ = false;
      if (token.kind == kObject) return Part::kFeature;
      drafts.emplace_back();
    } else if (parent == Part::kCoordinates) {
      if (token.kind == kNumber) take_number(token.text);
      if (token.kind == kArray && open_.back().numbers == 0) return enter_coordinates();
    } else if (parent != Part::kOther) {
      draft_ = parent == Part::kFeature ? &own_ : &member_;
      if (key_ == "type") draft_->type = token.text;
      if (key_ == "coordinates" && token.kind == kArray) return enter_coordinates();
      if (parent == Part::kFeature && key_ == "geometry") {
        has_member_ = true;
        if (token.kind == kObject) return Part::kGeometry;
      }
      if (open_.size() == 1 && key_ == "features" && token.kind == kArray) {
        is_collection_ = true;
        return Part::kFeatures;
      }
    }
    return Part::kOther;
  }

  Part enter_coordinates() {
    ++depth_;
    return Part::kCoordinates;
  }

  void take_number(std::string_view text) {
    const std::size_t axis = open_.back().numbers++;
    if (axis == 0) {
      draft_->outlines.vertices.emplace_back();
      draft_->is_ragged |= draft_->depth != 0 && draft_->depth != depth_;
      draft_->depth = depth_;
    }
    if (axis < 2) {
      draft_->outlines.vertices.back()[static_cast<int>(axis)] = io::parse_number(text).value_or(0);
    }
  }

  void close() {
    const Container closed = open_.back();
    open_.pop_back();
    if (closed.part == Part::kCoordinates) {
      --depth_;
      if (closed.numbers > 0) open_.back().holds_positions = true;
      Outlines& outlines = draft_->outlines;
      if (closed.holds_positions) outlines.ends.push_back(outlines.vertices.size());
    } else if (closed.part == Part::kFeature && !(open_.empty() && is_collection_)) {
      drafts.push_back(std::move(has_member_ ? member_ : own_));
    }
  }

  std::vector<Container> open_;
  std::string key_;
  GeometryDraft own_;     // If the feature is a bare geometry.
  GeometryDraft member_;  // Its "geometry".
  GeometryDraft* draft_ = &own_;
  std::size_t depth_ = 0;
  bool has_member_ = false;
  bool is_collection_ = false;
};

std::string read_whole(const std::string& path) {
  const auto close = [](std::FILE* file) { (void)(file == stdin || std::fclose(file) == 0); };
  const std::unique_ptr<std::FILE, decltype(close)> file(
      path == "-" ? stdin : std::fopen(path.c_str(), "rb"));
  std::string bytes;
  std::array<char, 1 << 16> piece;
  while (file && std::feof(file.get()) == 0 && std::ferror(file.get()) == 0) {
    bytes.append(piece.data(), std::fread(piece.data(), 1, piece.size(), file.get()));
  }
  if (file && std::ferror(file.get()) == 0) return bytes;
  throw io::DataError("cannot read " + path + ": " + std::generic_category().message(errno));
}

std::vector<GeometryDraft> read_drafts(std::string_view bytes, const std::string& name) {
  io::Source raw = io::Source::from_memory(bytes);
  io::Source source =
      bytes.starts_with(io::kGzipSignature) ? io::gunzip(raw) : io::Source::from_memory(bytes);
  OutlineReader reader;
  try {
    if (source.peek(3) == "\xEF\xBB\xBF") source.advance(3);
    io::read_json(source, [&](const io::JsonToken& token) { reader.take(token); });
  } catch (const io::DataError& error) {
    throw io::DataError(fmt::format("{}: --polygons takes GeoJSON: {}", name, error.what()));
  }
  return std::move(reader.drafts);
}

}  // namespace

std::vector<Polygon2d> PolygonFile::polygons() const {
  std::vector<Polygon2d> views;
  views.reserve(outlines.size());
  for (const auto& [vertices, ends] : outlines) views.push_back({vertices, ends});
  return views;
}

PolygonFile read_polygons(const std::string& path, const std::optional<std::string>& id,
                          bool skip_invalid) {
  const std::string name = path == "-" ? io::kStandardInput : path;
  const std::string bytes = read_whole(path);
  std::vector<GeometryDraft> drafts = read_drafts(bytes, name);
  PolygonFile file;
  try {
    file.features = io::read_bytes(bytes, name, {.id = id, .skip_invalid = skip_invalid});
  } catch (const io::UsageError& error) {
    std::string message = error.what();
    const std::size_t option = message.find("--id", name.size());
    if (option != std::string::npos) message.replace(option, 4, "--polygons-id");
    throw io::UsageError(message);
  }
  for (const std::string& notice : file.features.notices)
    notify(fmt::format("{}: {}", name, notice));
  if (drafts.size() != file.features.size() + file.features.skipped) {
    throw io::DataError(name + ": --polygons takes GeoJSON, and this is not");
  }

  std::size_t skipped = 0;
  for (std::size_t item = 0; item < file.features.size(); ++item) {
    GeometryDraft& draft = drafts[file.features.row(item)];
    const std::optional<std::string> fault = draft.fault();
    if (!fault) {
      file.outlines.push_back(std::move(draft.outlines));
      file.items.push_back(item);
    } else if (!skip_invalid) {
      throw io::DataError(fmt::format("{}: feature {}: {}; --skip-invalid drops such features",
                                      name, file.features.row(item), *fault));
    } else {
      ++skipped;
    }
  }
  if (skipped > 0) notify(fmt::format("{}: features skipped as not polygons: {}", name, skipped));
  return file;
}

}  // namespace ninecell::cli
