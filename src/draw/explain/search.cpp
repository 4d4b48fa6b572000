#include <fmt/format.h>

#include <queue>

#include "draw/explain/story.h"
#include "draw/scene/words.h"

namespace ninecell::draw {
namespace {

constexpr std::size_t kMostSearchSteps = 16;

/// Where each step starts, and the last ends. A move is opening a node and pruning its children, or
/// searching a cell and testing its items. If there are many moves, a step has several.
std::vector<std::size_t> step_boundaries(std::span<const Event> events) {
  std::vector<std::size_t> moves;
  for (std::size_t i = 0; i < events.size(); ++i) {
    using enum Event::Kind;
    const bool continues = i > 0 && events[i].kind == kPruned && events[i - 1].kind != kSearched;
    if (!continues) moves.push_back(i);
  }
  const std::size_t steps = std::min(moves.size(), kMostSearchSteps);
  std::vector<std::size_t> boundaries;
  boundaries.reserve(steps + 1);
  for (std::size_t step = 0; step < steps; ++step) {
    boundaries.push_back(moves[step * moves.size() / steps]);
  }
  boundaries.push_back(events.size());
  return boundaries;
}

/// "3 cells in a row", "2 leaves" and the like.
std::string searched_in_words(std::span<const Box2d> searched, const Tab& tab) {
  if (tab.structure == Structure::kTree) {
    return searched.size() == 1 ? "a leaf" : counted(searched.size(), "leaf", "leaves");
  }
  if (searched.size() > 1) {
    return with_commas(searched.size()) +
           (tab.structure == Structure::kHybrid ? " cells and leaves" : " stretches of cells");
  }
  const double cells = width_of(searched[0]) / height_of(searched[0]);
  if (height_of(searched[0]) < 0.75 * tab.cell_size) return "a leaf";
  if (!std::isfinite(cells) || cells < 0.5) return "cells at the edge";
  return cells < 1.5 ? "a cell" : fmt::format("{:.0f} cells in a row", cells);
}

std::string search_caption(const Step& step, const Tab& tab, bool nearest) {
  const bool in_tree = tab.structure == Structure::kTree || tab.structure == Structure::kHybrid;
  std::vector<std::string> deeds;
  if (!step.opened.empty()) {
    deeds.push_back(step.opened.size() == 1 ? "opens a node"
                                            : "opens " + counted(step.opened.size(), "node"));
  }
  if (!step.pruned.empty()) {
    deeds.push_back(
        fmt::format("prunes {}", counted(step.pruned.size(), in_tree ? "node" : "block")));
  }
  if (!step.searched.empty()) deeds.push_back("visits " + searched_in_words(step.searched, tab));

  std::string caption = "The query " + deeds[0];
  for (std::size_t i = 1; i < deeds.size(); ++i) {
    caption += (i + 1 == deeds.size() ? " and " : ", ") + deeds[i];
  }
  if (!step.candidates.empty() && step.searched.empty()) {
    return caption + ": " + counted(step.candidates.size(), "candidate") +
           " that no child could hold.";
  }
  if (!step.candidates.empty())
    return caption + ": " + counted(step.candidates.size(), "candidate") + ".";
  if (!step.searched.empty()) return caption + ": no new candidates.";
  if (step.pruned.empty())
    return caption + (nearest ? " to look at its children." : " that it may reach.");
  return caption + (nearest ? " whose items, in the dotted bounds, are too far."
                            : " whose items, in the dotted bounds, are out of reach.");
}

const char* opening_caption(Structure structure, bool nearest) {
  if (structure == Structure::kGrid || structure == Structure::kHash) {
    return nearest
               ? "The query guesses how far to look, and reads those cells row by row. If that is "
                 "too near, it looks farther."
               : "The query works out which cells its shape can reach, and reads them row by row.";
  }
  return nearest ? "The query goes down towards its own place, and then tries the nodes beside "
                   "that path."
                 : "The query goes down into each node whose items its shape can reach.";
}

}  // namespace

void tell_search(const Story& story, const Question& question, const Trace& trace, Tab& tab) {
  const Step blank{.phase = Phase::kNarrow,
                   .items = story.items.size(),
                   .radius = question.k ? std::nullopt : story.shape.radius};
  for (Step& insertion : tab.steps) insertion.radius = blank.radius;
  tab.steps.emplace_back(blank).caption = opening_caption(tab.structure, question.k.has_value());

  std::priority_queue<double> nearest_so_far;
  std::size_t gathered = 0;
  const std::vector<std::size_t> boundaries = step_boundaries(trace.events);
  for (std::size_t number = 1; number < boundaries.size(); ++number) {
    Step& step = tab.steps.emplace_back(blank);
    for (std::size_t i = boundaries[number - 1]; i < boundaries[number]; ++i) {
      const Event& event = trace.events[i];
      if (event.kind == Event::Kind::kOpened) step.opened.push_back(event.cells);
      if (event.kind == Event::Kind::kSearched) step.searched.push_back(event.cells);
      if (event.kind == Event::Kind::kPruned) step.pruned.push_back(event.cells);
      if (!is_empty(event.item_bounds)) step.item_bounds.push_back(event.item_bounds);
      step.cells_visited += event.cell_count;
      const auto first = trace.candidates.begin() + gathered;
      step.candidates.insert(step.candidates.end(), first, first + event.candidates);
      gathered += event.candidates;
    }
    step.caption = search_caption(step, tab, question.k.has_value());

    if (!question.k) continue;
    for (const Id id : step.candidates) {
      nearest_so_far.push(question.distance(id));
      if (nearest_so_far.size() > *question.k) nearest_so_far.pop();
    }
    if (!nearest_so_far.empty() && nearest_so_far.size() == *question.k) {
      step.radius = nearest_so_far.top();
      if (step.radius != tab.steps[tab.steps.size() - 2].radius) {
        step.caption += fmt::format(" Nothing beyond {:.4g} matters now.", *step.radius);
      }
    }
  }
}

}  // namespace ninecell::draw
