#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <cmath>
#include <new>

#include "io/builder.h"
#include "io/errors.h"
#include "io/formats.h"
#include "io/limits.h"
#include "io/text.h"

namespace ninecell::io {
namespace {

using Json = simdjson::dom::element;

template <class Value>
std::optional<Value> member(Json object, std::string_view key) {
  Value value;
  if (object[key].get(value) != simdjson::SUCCESS) return std::nullopt;
  return value;
}

std::string_view type_of(Json object) {
  return member<std::string_view>(object, "type").value_or("");
}

// The bounding box of one geometry. Altitudes are ignored, since their unit is another.
class Extent {
 public:
  explicit Extent(Json geometry) : sound_(add_geometry(geometry)) {}

  /// Why there is no box; null if there is one.
  [[nodiscard]] const char* fault() const {
    if (!sound_) return "its geometry is null or malformed";
    return box_[0] > box_[2] ? "its geometry is empty" : nullptr;
  }
  [[nodiscard]] const std::array<double, 6>& box() const { return box_; }

 private:
  bool add_geometry(Json geometry) {
    if (const auto parts = member<simdjson::dom::array>(geometry, "geometries")) {
      for (const Json part : *parts) {
        if (!add_geometry(part)) return false;
      }
      return true;
    }
    const auto coordinates = member<Json>(geometry, "coordinates");
    return coordinates && add_positions(*coordinates);
  }

  bool add_positions(Json nested) {
    simdjson::dom::array array;
    if (nested.get(array) != simdjson::SUCCESS) return false;
    double x = 0;
    double y = 0;
    if (array.at(0).get(x) == simdjson::SUCCESS) {
      if (array.at(1).get(y) != simdjson::SUCCESS) return false;
      box_ = {std::min(box_[0], x), std::min(box_[1], y), std::max(box_[2], x),
              std::max(box_[3], y)};
      return true;
    }
    for (const Json inner : array) {
      if (!add_positions(inner)) return false;
    }
    return true;
  }

  std::array<double, 6> box_{INFINITY, INFINITY, -INFINITY, -INFINITY};
  bool sound_;
};

// A property, in its own letter case or another; or, for "id", the feature's own.
std::optional<Json> find_property(Json feature, const std::string& name) {
  if (const auto properties = member<simdjson::dom::object>(feature, "properties")) {
    Json value;
    if ((*properties)[name].get(value) == simdjson::SUCCESS) return value;
    if ((*properties).at_key_case_insensitive(name).get(value) == simdjson::SUCCESS) return value;
  }
  return lower_case(name) == "id" ? member<Json>(feature, "id") : std::nullopt;
}

std::string text_of(Json value) {
  std::string_view text;
  if (value.is_null() || value.get(text) == simdjson::SUCCESS) return std::string(text);
  if (value.type() == simdjson::dom::element_type::DOUBLE) {
    return fmt::format("{}", value.get_double().value_unsafe());
  }
  return simdjson::minify(value);
}

// A collection's features; or a lone feature or geometry.
std::vector<Json> features_of(Json root) {
  std::vector<Json> features;
  if (const auto listed = member<simdjson::dom::array>(root, "features")) {
    for (const Json feature : *listed) features.push_back(feature);
  } else if (type_of(root) == "Feature" || member<Json>(root, "coordinates") ||
             member<Json>(root, "geometries")) {
    features.push_back(root);
  } else {
    throw DataError("this JSON is not GeoJSON: it has no features and no geometry");
  }
  return features;
}

Selection select_properties(const std::vector<Json>& features, const ReadOptions& options) {
  if (options.tracks) throw UsageError("tracks must be in a table, not in GeoJSON");
  Selection selection;
  selection.coordinates = {0, 1, 2, 3};
  if (!options.columns.empty() && !options.borrowed_columns) {
    selection.notices.emplace_back("--columns does not apply to GeoJSON");
  }
  if (!options.id || features.empty()) return selection;

  const std::string& name = *options.id;
  if (std::ranges::any_of(features, [&](Json f) { return find_property(f, name).has_value(); })) {
    selection.id = 0;
  } else if (options.borrowed_id) {
    selection.notices.push_back("no property " + in_quotes(name) + ", so features are numbered");
  } else {
    std::vector<std::string> known;
    if (const auto properties = member<simdjson::dom::object>(features[0], "properties")) {
      for (const auto property : *properties) known.push_back(in_quotes(property.key));
    }
    throw UsageError(fmt::format("--id: no feature has a property {}. The first has {}",
                                 in_quotes(name), known.empty() ? "none" : join(known, ", ")));
  }
  return selection;
}

// Keeps boxes only if one has a size, and sees whether the numbers can be degrees.
void settle_shapes(Dataset& data) {
  std::vector<double> points;
  data.is_lon_lat = true;
  bool all_points = true;
  for (std::size_t item = 0; item < data.size(); ++item) {
    const Box2d box = data.shapes<2>()[item];
    data.is_lon_lat = data.is_lon_lat && std::abs(box.min.x) <= 360 && std::abs(box.min.y) <= 91;
    all_points = all_points && box.min == box.max;
    if (all_points) points.insert(points.end(), {box.min.x, box.min.y});
  }
  if (!all_points) return;
  data.coordinates = std::move(points);
  data.has_boxes = false;
}

Json parse_json(simdjson::dom::parser& parser, const std::string& bytes) {
  Json root;
  auto error = parser.allocate(bytes.size(), kMaxJsonDepth);
  if (error == simdjson::SUCCESS) error = parser.parse(bytes).get(root);
  if (error == simdjson::SUCCESS) return root;
  if (error == simdjson::MEMALLOC) throw std::bad_alloc();
  if (error == simdjson::DEPTH_ERROR) {
    throw DataError(fmt::format("the JSON is nested past the limit of {} levels", kMaxJsonDepth));
  }
  throw DataError(fmt::format("not one valid JSON document: {}", simdjson::error_message(error)));
}

}  // namespace

Dataset read_geojson(Source& source, const ReadOptions& options) {
  simdjson::dom::parser parser;
  const std::vector<Json> features =
      features_of(parse_json(parser, source.take_rest(kMaxJsonBytes, simdjson::SIMDJSON_PADDING)));
  const Selection selection = select_properties(features, options);

  Builder builder(selection, options);
  for (const Json feature : features) {
    const Extent extent(member<Json>(feature, "geometry").value_or(feature));
    const auto property = options.id ? find_property(feature, *options.id) : std::nullopt;
    const std::string id = property ? text_of(*property) : "";
    if (extent.fault() != nullptr) {
      builder.reject([&] { return fmt::format("feature {}: {}", builder.rows(), extent.fault()); });
    } else if (const auto fault = builder.add({extent.box(), id})) {
      builder.reject([&] {
        return fmt::format("feature {}: {} {}", builder.rows(), extent.box()[fault->column],
                           fault->reason);
      });
    }
  }
  Dataset data = builder.finish();
  settle_shapes(data);
  return data;
}

}  // namespace ninecell::io
