#include <fmt/format.h>

#include "draw/explain/story.h"
#include "draw/scene/words.h"

namespace ninecell::draw {
namespace {

constexpr std::size_t kMostSingleTests = 8;
constexpr std::size_t kSinglesBeforeGroups = 2;
constexpr std::size_t kTestGroups = 3;

/// With enough digits to tell it from the radius.
std::string distance_in_words(double distance, double radius) {
  const std::string rounded = fmt::format("{:.4g}", distance);
  return rounded == fmt::format("{:.4g}", radius) ? fmt::format("{}", distance) : rounded;
}

std::string verdict_on(Id id, bool hit, const Story& story, const Question& question) {
  const std::string name = name_in_caption(story.label(id));
  if (question.radius) {
    return fmt::format("{} is {} away, {} {}: a {}.", name,
                       distance_in_words(question.distance(id), *question.radius),
                       hit ? "within" : "beyond", *question.radius, hit ? "hit" : "miss");
  }
  if (question.k) {
    return fmt::format("{} is {:.4g} away, {}among the nearest {}: a {}.", name,
                       question.distance(id), hit ? "" : "not ", with_commas(*question.k),
                       hit ? "hit" : "miss");
  }
  return fmt::format("{} {} the {}: a {}.", name, hit ? "touches" : "does not touch",
                     question.shape, hit ? "hit" : "miss");
}

}  // namespace

void tell_exact_test(const Story& story, const Question& question, const Trace& trace, Tab& tab) {
  const std::size_t items = story.items.size();
  const std::size_t candidates = trace.candidates.size();
  std::vector<bool> is_hit(items);
  for (const Id id : trace.hits) is_hit[id] = true;

  const Step blank{.phase = Phase::kTest, .items = items, .radius = story.shape.radius};
  tab.steps.emplace_back(blank).caption =
      candidates == 0
          ? "There are no candidates, so there is nothing to test."
          : fmt::format("{} to test exactly. Being in a nearby cell is not enough.",
                        candidates == 1 ? "There is 1 candidate"
                                        : "There are " + counted(candidates, "candidate"));

  const std::size_t singles = candidates <= kMostSingleTests ? candidates : kSinglesBeforeGroups;
  const std::size_t group = (candidates - singles + kTestGroups - 1) / kTestGroups;
  for (std::size_t first = 0, end = 0; first < candidates; first = end) {
    end = std::min(first + (first < singles ? 1 : group), candidates);
    Step& step = tab.steps.emplace_back(blank);
    for (std::size_t i = first; i < end; ++i) {
      const Id id = trace.candidates[i];
      (is_hit[id] ? step.hits : step.misses).push_back(id);
    }
    step.caption = end - first == 1
                       ? verdict_on(trace.candidates[first], !step.hits.empty(), story, question)
                       : fmt::format("{} more are tested: {} and {}.", with_commas(end - first),
                                     counted(step.hits.size(), "hit"),
                                     counted(step.misses.size(), "miss", "misses"));
  }

  Step& answer = tab.steps.emplace_back(blank);
  answer.phase = Phase::kAnswer;
  const std::size_t spared = items - candidates;
  answer.caption = fmt::format(
      "{} from {}. {}", counted(trace.hits.size(), "hit"), counted(candidates, "candidate"),
      spared == 0 ? "Every item had to be tested."
                  : fmt::format("{} never had to be tested.", counted(spared, "item")));
}

}  // namespace ninecell::draw
