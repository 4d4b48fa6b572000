#include <fmt/format.h>
#include <utf8.h>

#include <numeric>
#include <string_view>

#include "draw/explain/story.h"
#include "draw/scene/words.h"

namespace ninecell::draw {
namespace {

// The most items drawn of each kind. Counts and captions always cover them all.
constexpr std::size_t kMostHitsDrawn = 10000;
constexpr std::size_t kMostCandidatesDrawn = 5000;
constexpr std::size_t kMostOthersDrawn = 30000;
constexpr std::size_t kMostAreasInAStep = 1000;
constexpr std::size_t kMostItemsAllNamed = 200;

/// The result is valid UTF-8, and nothing in it can end the script element that holds it.
std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (const char c : utf8::replace_invalid(text)) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x20 || c == '"' || c == '\\' || c == '<') {
      json += fmt::format("\\u{:04x}", byte);
    } else {
      json += c;
    }
  }
  return json + '"';
}

/// An element that `to_json` makes nothing of is left out.
template <class Range, class ToJson>
std::string json_array(const Range& range, ToJson to_json) {
  std::string json;
  for (const auto& element : range) {
    const std::string text = to_json(element);
    if (!text.empty()) (json += json.empty() ? "" : ",") += text;
  }
  return "[" + json + "]";
}

/// At most `limit` of the values, evenly spread.
template <class Value>
std::vector<Value> sample(const std::vector<Value>& values, std::size_t limit) {
  if (values.size() <= limit) return values;
  std::vector<Value> kept;
  kept.reserve(limit);
  for (std::size_t i = 0; i < limit; ++i) kept.push_back(values[i * values.size() / limit]);
  return kept;
}

/// The items that a caption names.
std::vector<Id> spoken_of(const Story& story) {
  std::vector<Id> ids;
  for (const Tab& tab : story.tabs) {
    for (const Step& step : tab.steps) {
      if (!step.placed.empty()) ids.push_back(static_cast<Id>(step.items - 1));
      if (step.hits.size() + step.misses.size() == 1)
        ids.push_back((step.hits.empty() ? step.misses : step.hits)[0]);
    }
  }
  return ids;
}

/// The ids of the items that the page draws, ascending.
std::vector<Id> choose_drawn(const Story& story) {
  std::vector<Id> all(story.items.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<Id> drawn = sample(all, kMostOthersDrawn);
  const auto add = [&](const std::vector<Id>& ids, std::size_t limit) {
    for (const Id id : sample(ids, limit)) drawn.push_back(id);
  };
  add(story.answer, kMostHitsDrawn);
  add(spoken_of(story), SIZE_MAX);
  for (const Tab& tab : story.tabs) {
    std::vector<Id> candidates;
    for (const Step& step : tab.steps) {
      candidates.insert(candidates.end(), step.candidates.begin(), step.candidates.end());
    }
    add(candidates, kMostCandidatesDrawn);
  }
  if (story.views.close) {
    const Box2d view = with_aspect(*story.views.close, 1, 1);
    std::erase_if(all, [&](Id id) { return !meet(story.items[id], view); });
    add(all, kMostCandidatesDrawn);
  }
  std::ranges::sort(drawn);
  drawn.erase(std::ranges::unique(drawn).begin(), drawn.end());
  return drawn;
}

/// On the page, the whole view starts at the origin and its longest side is 1000.
class StoryWriter {
 public:
  explicit StoryWriter(const Story& story)
      : story_(story), drawn_(choose_drawn(story)), scale_(1000 / longest_side(story.views.whole)) {
    const double closest = longest_side(story.views.close.value_or(story.views.whole)) * scale_;
    precision_ = std::pow(10, std::ceil(std::log10(5000 / closest)));
  }

  [[nodiscard]] std::string json() const {
    return fmt::format(
        R"({{"title":{},"summary":{},"question":{},"total":{},"items":{},"labels":{},"answer":{},)"
        R"("bounds":{},"whole":{},"close":{},"shape":{},"firstTab":{},"tabs":{}}})",
        json_string(story_.title), json_string(story_.summary), json_string(story_.question),
        story_.items.size(), json_array(drawn_, [&](Id id) { return item(story_.items[id]); }),
        labels(), items(story_.answer), box(story_.bounds), box(story_.views.whole),
        story_.views.close ? box(*story_.views.close) : "null", outline(story_.shape),
        static_cast<int>(story_.first_tab),
        json_array(story_.tabs, [&](const Tab& one) { return tab(one); }));
  }

 private:
  [[nodiscard]] std::string length(double value) const {
    constexpr double kFar = 1e6;
    const double on_page = std::clamp(value * scale_, -kFar, kFar);
    return fmt::format("{}", std::round(on_page * precision_) / precision_);
  }
  [[nodiscard]] std::string point(Point2d at) const {
    return length(at.x - story_.views.whole.min.x) + "," + length(at.y - story_.views.whole.min.y);
  }
  [[nodiscard]] std::string box(const Box2d& box) const {
    return fmt::format("[{},{}]", point(box.min), point(box.max));
  }
  [[nodiscard]] std::string item(const Box2d& item) const {
    return item.min == item.max ? "[" + point(item.min) + "]" : box(item);
  }
  [[nodiscard]] std::string outline(const Outline& shape) const {
    const auto polygon = [&](const std::vector<Point2d>& corners) {
      return json_array(corners, [&](Point2d corner) { return point(corner); });
    };
    return fmt::format(R"({{"origin":{},"innerRadius":{},"polygons":{}}})",
                       shape.origin ? "[" + point(*shape.origin) + "]" : "null",
                       length(shape.inner_radius), json_array(shape.polygons, polygon));
  }
  [[nodiscard]] std::string boxes(const std::vector<Box2d>& all) const {
    return json_array(sample(all, kMostAreasInAStep), [&](const Box2d& one) { return box(one); });
  }

  /// How many drawn items have a smaller id, which for a drawn item is its number on the page.
  [[nodiscard]] std::size_t rank(std::size_t id) const {
    return static_cast<std::size_t>(std::ranges::lower_bound(drawn_, id) - drawn_.begin());
  }
  [[nodiscard]] bool is_drawn(Id id) const { return std::ranges::binary_search(drawn_, id); }
  [[nodiscard]] std::string items(const std::vector<Id>& ids) const {
    return json_array(ids, [&](Id id) { return is_drawn(id) ? std::to_string(rank(id)) : ""; });
  }

  [[nodiscard]] std::string labels() const {
    std::vector<Id> named = spoken_of(story_);
    const std::vector<Id>& others = drawn_.size() <= kMostItemsAllNamed ? drawn_ : story_.answer;
    named.insert(named.end(), others.begin(), others.end());
    return json_array(named, [&](Id id) {
      if (!is_drawn(id)) return std::string();
      return fmt::format("[{},{}]", rank(id), json_string(shortened(story_.label(id), 200)));
    });
  }

  [[nodiscard]] std::string tab(const Tab& tab) const {
    return fmt::format(R"({{"name":"{}","structure":"{}","cellSize":{},"steps":{}}})",
                       title_of(tab.structure, story_.dimensions), name_of(tab.structure),
                       std::min(tab.cell_size * scale_, 1e6),
                       json_array(tab.steps, [&](const Step& one) { return step(one); }));
  }

  [[nodiscard]] std::string step(const Step& step) const {
    const auto cell = [&](const FlatCell& one) {
      return fmt::format("[{},{},{}]", point(one.bounds.min), point(one.bounds.max), one.items);
    };
    return fmt::format(
        R"({{"phase":{},"caption":{},"total":{},"drawn":{},"cells":{},"placed":{},"split":{},)"
        R"("opened":{},"searched":{},"pruned":{},"itemBounds":{},"radius":{},"candidates":{},)"
        R"("hits":{},"misses":{},"cellCount":{},"candidateCount":{},"hitCount":{}}})",
        static_cast<int>(step.phase), json_string(step.caption), step.items, rank(step.items),
        step.cells ? json_array(*step.cells, cell) : "null", boxes(step.placed), boxes(step.split),
        boxes(step.opened), boxes(step.searched), boxes(step.pruned), boxes(step.item_bounds),
        step.radius ? length(*step.radius) : "null", items(step.candidates), items(step.hits),
        items(step.misses), step.cells_visited, step.candidates.size(), step.hits.size());
  }

  const Story& story_;
  std::vector<Id> drawn_;
  double scale_;
  double precision_ = 1;
};

}  // namespace

std::string to_json(std::span<const Story> stories) {
  return json_array(stories, [](const Story& story) { return StoryWriter(story).json(); });
}

}  // namespace ninecell::draw
