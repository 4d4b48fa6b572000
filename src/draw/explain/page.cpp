// Writes stories into the page as JSON. page/story.js describes the fields.

#include <fmt/format.h>
#include <utf8.h>

#include <numeric>
#include <string_view>

#include "draw/explain/story.h"
#include "draw/scene/words.h"
#include "explainer_page.h"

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

/// The ids of the items that the page draws, ascending.
std::vector<Id> choose_drawn(const Story& story) {
  std::vector<Id> all(story.items.size());
  std::iota(all.begin(), all.end(), 0);
  std::vector<Id> drawn = sample(all, kMostOthersDrawn);
  const auto add = [&](const std::vector<Id>& ids, std::size_t limit) {
    for (const Id id : sample(ids, limit)) drawn.push_back(id);
  };
  add(story.answer, kMostHitsDrawn);
  for (const Tab& tab : story.tabs) {
    std::vector<Id> candidates;
    for (const Step& step : tab.steps) {
      candidates.insert(candidates.end(), step.candidates.begin(), step.candidates.end());
      // Those that a caption speaks of.
      if (!step.placed.empty()) drawn.push_back(static_cast<Id>(step.items - 1));
      if (step.hits.size() + step.misses.size() == 1)
        drawn.push_back((step.hits.empty() ? step.misses : step.hits)[0]);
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
    const Outline& shape = story_.shape;
    return fmt::format(
        R"({{"title":{},"summary":{},"total":{},"items":{},"labels":{},"answer":{},"bounds":{},)"
        R"("whole":{},"close":{},"origin":{},"box":{},"firstTab":{},"tabs":{}}})",
        json_string(story_.title), json_string(story_.summary), story_.items.size(),
        json_array(drawn_, [&](Id id) { return item(story_.items[id]); }), labels(),
        items(story_.answer), box(story_.bounds), box(story_.views.whole),
        story_.views.close ? box(*story_.views.close) : "null",
        shape.origin ? "[" + point(*shape.origin) + "]" : "null",
        shape.polygons.empty() ? "null" : box(shape.bounds()), static_cast<int>(story_.first_tab),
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
    return json_array(drawn_.size() <= kMostItemsAllNamed ? drawn_ : story_.answer, [&](Id id) {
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
        R"("opened":{},"searched":{},"pruned":{},"radius":{},"candidates":{},"hits":{},)"
        R"("misses":{},"candidateCount":{},"hitCount":{}}})",
        static_cast<int>(step.phase), json_string(step.caption), step.items, rank(step.items),
        step.cells ? json_array(*step.cells, cell) : "null", boxes(step.placed), boxes(step.split),
        boxes(step.opened), boxes(step.searched), boxes(step.pruned),
        step.radius ? length(*step.radius) : "null", items(step.candidates), items(step.hits),
        items(step.misses), step.candidates.size(), step.hits.size());
  }

  const Story& story_;
  std::vector<Id> drawn_;
  double scale_;
  double precision_ = 1;
};

}  // namespace

std::string write_page(std::span<const Story> stories) {
  constexpr std::string_view kSlot = "{{stories}}";
  std::string page(std::begin(kExplainerPage), std::end(kExplainerPage));
  return page.replace(page.find(kSlot), kSlot.size(), json_array(stories, [](const Story& story) {
                        return StoryWriter(story).json();
                      }));
}

}  // namespace ninecell::draw
