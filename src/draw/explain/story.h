#pragma once

// A story is a lesson after the library has played it: all that the page will show.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "draw/explain/explain.h"
#include "draw/scene/framing.h"
#include "draw/scene/trace.h"

namespace ninecell::draw {

enum class Phase : std::uint8_t { kInsert, kNarrow, kTest, kAnswer };

/// What happens in one step. The page adds up the steps so far.
struct Step {
  Phase phase = Phase::kInsert;
  std::string caption{};
  std::size_t items = 0;  ///< How many have been inserted.

  std::optional<std::vector<FlatCell>> cells{};  ///< If they have changed.
  std::vector<Box2d> placed{};
  std::vector<Box2d> split{};

  std::vector<Box2d> opened{};
  std::vector<Box2d> searched{};
  std::vector<Box2d> pruned{};
  std::vector<Box2d> item_bounds{};  ///< Of what is in the pruned.
  std::size_t cells_visited = 0;
  std::vector<Id> candidates{};
  std::optional<double> radius{};  ///< Of the circle to show, if any.

  std::vector<Id> hits{};
  std::vector<Id> misses{};
};

struct Tab {
  Structure structure = Structure::kGrid;
  double cell_size = 0;
  std::vector<Step> steps;
};

struct Views {
  Box2d whole;
  std::optional<Box2d> close;
};

struct Story {
  std::string title;
  std::string summary;
  std::string question;
  int dimensions = 2;
  std::vector<Box2d> items;
  std::function<std::string(Id)> label;
  Box2d bounds;
  Views views;
  Outline shape;
  std::vector<Id> answer;
  std::vector<Tab> tabs;
  Structure first_tab = Structure::kGrid;
};

/// What the captions need to know of the query.
struct Question {
  std::string text;
  std::string shape{};  ///< Such as "box", unless it measures distances.
  std::optional<double> radius{};
  std::optional<std::size_t> k{};
  std::function<double(Id)> distance{};  ///< As the library reports it.
};

template <int D>
Result<Story> tell(const Lesson<D>& lesson);
Result<std::vector<Story>> tell_built_in_lessons();

template <int D>
using WithIndex = std::function<Status(const Index<D, double>&)>;

/// Inserts the lesson's items one at a time into a new index, adding steps to the tab, and lends
/// the full index to `then`.
template <int D>
Status tell_insertion(const Lesson<D>& lesson, const Config<D, double>& config, const Views& views,
                      Tab& tab, const WithIndex<D>& then);

void tell_search(const Story& story, const Question& question, const Trace& trace, Tab& tab);
void tell_exact_test(const Story& story, const Question& question, const Trace& trace, Tab& tab);

/// page/story.js describes the fields.
std::string to_json(std::span<const Story> stories);

/// An item's label as a caption has it: short, and not a bare number.
std::string name_in_caption(const std::string& label);

}  // namespace ninecell::draw
