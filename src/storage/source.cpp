#include "storage/source.h"

#include <array>

#include "base/stamp.h"
#include "base/tasks.h"
#include "geometry/checks.h"

namespace ninecell::detail {
namespace {

// These loops do not branch on each row. They only note whether all were in order; anything out of
// range shows in the extent.

template <int D, class T>
bool survey_points(Strided<Point<D, T>> points, Share share, Survey<D, T>& survey) {
  Box<D, T> extent = nowhere<D, T>();
  bool nan = false;
  for (std::size_t row = share.begin; row < share.end; ++row) {
    const Point<D, T> point = points[row];
    enclose(extent, box_at(point));
    nan |= std::isunordered(point.x, point.y);
    if constexpr (D == 3) nan |= std::isnan(point.z);
  }
  survey.extent = survey.centers = extent;
  return !nan;
}

template <int D, class T>
bool survey_boxes(Shapes<D, T> boxes, Share share, Survey<D, T>& survey) {
  Survey<D, T> found;
  bool ordered = true;
  for (std::size_t row = share.begin; row < share.end; ++row) {
    const Box<D, T> box = boxes[row];
    enclose(found.extent, box);
    enclose(found.centers, box_at(center(box)));
    found.longest_side = std::max(found.longest_side, longest_side(box));
    ordered &= overlaps(box, box);
  }
  survey = found;
  return ordered;
}

}  // namespace

template <int D, class T>
Status survey_shapes(const Shapes<D, T>& shapes, Executor* executor, Survey<D, T>& survey) {
  survey = {};
  if (shapes.size() == 0) return {};
  const auto survey_share = [&](Share share, Survey<D, T>& part) {
    const bool plausible = shapes.are_boxes() ? survey_boxes(shapes, share, part)
                                              : survey_points(shapes.min(), share, part);
    return plausible && check_box(part.extent).ok();
  };

  constexpr std::size_t kMaxParts = 32;
  const std::size_t tasks = std::min(task_count(executor, shapes.size(), kBuildGrain), kMaxParts);
  bool valid = true;
  if (tasks == 1) {
    valid = survey_share({0, 0, shapes.size()}, survey);
  } else {
    std::array<Survey<D, T>, kMaxParts> parts;
    std::array<bool, kMaxParts> passed{};
    for_each_share(executor, tasks, shapes.size(), [&](Share share) {
      passed[share.task] = survey_share(share, parts[share.task]);
    });
    for (std::size_t task = 0; task < tasks; ++task) {
      valid &= passed[task];
      enclose(survey.extent, parts[task].extent);
      enclose(survey.centers, parts[task].centers);
      survey.longest_side = std::max(survey.longest_side, parts[task].longest_side);
    }
  }
  for (std::size_t row = 0; !valid && row < shapes.size(); ++row) {
    if (Status status = check_box(shapes[row]); !status) return status.at_row(row);
  }
  return {};
}

#define NINECELL_STAMP(D, T) \
  template Status survey_shapes(const Shapes<D, T>&, Executor*, Survey<D, T>&);
NINECELL_FOR_EACH_SPACE(NINECELL_STAMP)
#undef NINECELL_STAMP

}  // namespace ninecell::detail
