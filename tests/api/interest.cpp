#include <ninecell/interest.h>
#include <ninecell/ninecell.h>

#include <optional>
#include <span>

#include "api.h"

namespace ninecell::api {

void use_interest_for_servers() {
  const auto index = make_grid<2, float>().value();
  expect(index->insert(0, Point2f{0, 0}) && index->insert(1, Point2f{50, 0}));
  Interest<2, float> interest;
  expect(interest.watch(0, View<float>{.radius = 1, .all = 1, .none = 2, .swap_margin = 1}));
  expect(as<Status>(interest.set_range(1, 60.0F)));
  const auto is_in_sight = [](Id observer, Id item) { return observer < item; };
  expect(interest.update(*index, InterestOptions{.filter = is_in_sight}));
  expect(as<Result<std::span<const Id>>>(interest.observers_of(1)).value().size() == 1);
  expect(interest.set_range(1, std::nullopt) && as<Status>(interest.remove(0)));
  Interest<2, float> copy;
  expect(as<Status>(copy.copy_from(interest)) && copy.visible(0).size() == 1);
}

}  // namespace ninecell::api
