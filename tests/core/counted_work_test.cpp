// No scene may cost more as it grows than its answers need. Work is counted, and never timed.

#include "core/fixtures.h"
#include "support/cliffs/globe.h"
#include "support/cliffs/known.h"
#include "support/cliffs/player.h"

namespace ninecell::test {
namespace {

using cliffs::Query;
using cliffs::Question;

constexpr std::size_t kFewItems = 2000;
constexpr std::size_t kProbes = 50;

/// A call may always scan four leaves for each id that it returns, and four for none.
constexpr double kFreeSteps = 4 * TreeConfig<float>().leaf_capacity;
/// With four times the items, a scan costs 4 times as much. A count must look at those near a
/// sphere's surface, which grow 2.5 times in 3D.
constexpr double kMostGrowth = 3.2;

template <int D, class T>
struct Steps : Observer<D, T> {
  void entered(const Box<D, T>& /*cells*/) override { ++count; }
  void pruned(const Box<D, T>& /*cells*/) override { ++count; }
  void tested(std::span<const Id> ids) override { count += ids.size(); }

  std::size_t count = 0;
};

/// For each question, the items tested and cells visited, per query and per id in the answers.
template <int D, class T>
std::vector<double> costs(cliffs::Scene<D, T> scene, const std::vector<Question>& questions,
                          Structure structure) {
  if constexpr (std::is_same_v<Point<D, T>, Point2d>) {
    // Geographic space takes no observer, but it keeps its places on a globe like this one.
    if (scene.config.geographic) return costs(cliffs::on_globe(scene), questions, structure);
  }
  for (auto& probes : scene.probes) probes.resize(std::min(probes.size(), kProbes));
  Steps<D, T> steps;
  cliffs::Player<D, T> player(scene, structure, &steps);
  std::vector<double> result;
  for (const Question& question : questions) {
    std::size_t needed = question.is_single() ? kProbes : scene.items.size();
    steps.count = 0;
    player.prepare(question);
    player.ask(question, [&](Id /*subject*/, std::span<const Id> ids) {
      // At these sizes few strips lie inside a single count, which may then cost what a list would.
      needed += question.query == Query::kCount ? ids[0] : ids.size();
    });
    result.push_back(static_cast<double>(steps.count) / static_cast<double>(needed));
  }
  return result;
}

/// An observer is not shown the work of updates, so only the benchmark times those.
bool is_counted(std::string_view scene, Query query) {
  const auto is = [&](const char* word) { return scene.find(word) != std::string_view::npos; };
  if (query != Query::kCountPairs && query != Query::kCountJoin) return query != Query::kUpdates;
  // Counting takes most of the time, so two histories stand for all.
  return !is("plain") || is("bulk") || is("spawn");
}

template <int D, class T>
void expect_slow_growth(cliffs::Recipe<D, T> recipe, Structure structure) {
  std::erase_if(recipe.questions,
                [&](const Question& question) { return !is_counted(recipe.name, question.query); });
  if (recipe.questions.empty()) return;
  const std::vector<double> few = costs(recipe.make(kFewItems), recipe.questions, structure);
  const std::vector<double> many = costs(recipe.make(4 * kFewItems), recipe.questions, structure);
  for (std::size_t i = 0; i < recipe.questions.size(); ++i) {
    EXPECT_LE(many[i], std::max(kFreeSteps, kMostGrowth * few[i]))
        << recipe.name << " " << recipe.questions[i].name() << ", up from " << few[i] << " to "
        << many[i];
  }
}

TEST_P(Structures, KnownCliffsGrowNoFasterThanTheirAnswers) {
  cliffs::for_each_known([](const auto& recipe) { expect_slow_growth(recipe, GetParam()); });
}

TEST_P(Structures, GeneratedScenesGrowNoFasterThanTheirAnswers) {
  cliffs::for_each_generated(1, [](const auto& recipe) { expect_slow_growth(recipe, GetParam()); });
}

TEST_P(Structures, ACountSkipsWhatLiesWhollyInside) {
  const Points2 points = uniform_points<2>(200'000, 0.0, 1000.0);
  const auto index = make<2, double>(points);
  const auto expect_skips = [&](const auto& region) {
    Steps<2, double> steps;
    const std::size_t listed = ids_in(index, region).size();
    EXPECT_EQ(checked(index->count(region, {.observer = &steps})), listed);
    EXPECT_LT(steps.count, listed / 2);
  };
  expect_skips(Sphere2d{{500, 500}, 600});
  expect_skips(Box2d{{-1, 100}, {900, 800}});
}

}  // namespace
}  // namespace ninecell::test
