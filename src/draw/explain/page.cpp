#include <string_view>

#include "draw/explain/story.h"
#include "explainer_page.h"

namespace ninecell::draw {
namespace {

std::string write_page(std::span<const Story> stories) {
  constexpr std::string_view kSlot = "{{stories}}";
  std::string page(std::begin(kExplainerPage), std::end(kExplainerPage));
  return page.replace(page.find(kSlot), kSlot.size(), to_json(stories));
}

}  // namespace

template <int D>
Result<std::string> explain(const Lesson<D>& lesson) {
  const Result<Story> story = tell(lesson);
  if (!story.ok()) return story.status();
  return write_page({&story.value(), 1});
}

template Result<std::string> explain(const Lesson<2>&);
template Result<std::string> explain(const Lesson<3>&);

Result<std::string> explain_built_in_lessons() {
  const Result<std::vector<Story>> stories = tell_built_in_lessons();
  if (!stories.ok()) return stories.status();
  return write_page(stories.value());
}

}  // namespace ninecell::draw
