#include "storage/source.h"

#include <array>

#include "base/key_sorter.h"
#include "base/stamp.h"
#include "geometry/checks.h"
#include "storage/chunk.h"

namespace ninecell::detail {
namespace {

/// Lane i gathers row i of every chunk, so that the compiler can use vectors. There is no branch
/// on each row either: anything out of range shows in the extent.
template <bool kBoxes, int D, class T>
bool survey_rows(const Shapes<D, T>& shapes, Share rows, Survey<D, T>& survey) {
  using Lanes = typename Chunk<D, T>::Lanes;
  const auto lanes_of = [](T value) {
    Lanes lanes;
    lanes.fill(value);
    return lanes;
  };
  std::array<Lanes, D> low, high, low_center, high_center;
  low.fill(lanes_of(kInfinity<T>));
  high.fill(lanes_of(-kInfinity<T>));
  low_center = low;
  high_center = high;
  Lanes longest = lanes_of(0);
  Lanes faulty = lanes_of(0);
  for_each_chunk<kBoxes>(shapes, rows, [&](const Chunk<D, T>& chunk) {
    for (int axis = 0; axis < D; ++axis) {
      for (std::size_t i = 0; i < kChunkRows; ++i) {
        const T min = chunk.min[axis][i];
        const T max = kBoxes ? chunk.max[axis][i] : min;
        faulty[i] = min <= max ? faulty[i] : 1;
        low[axis][i] = std::min(T{low[axis][i]}, min);
        high[axis][i] = std::max(T{high[axis][i]}, max);
        if constexpr (!kBoxes) continue;
        low_center[axis][i] = std::min(T{low_center[axis][i]}, midpoint(min, max));
        high_center[axis][i] = std::max(T{high_center[axis][i]}, midpoint(min, max));
        longest[i] = std::max(T{longest[i]}, max - min);
      }
    }
  });

  const auto least = [](const Lanes& lanes) {
    return *std::min_element(lanes.begin(), lanes.end());
  };
  const auto most = [](const Lanes& lanes) {
    return *std::max_element(lanes.begin(), lanes.end());
  };
  for (int axis = 0; axis < D; ++axis) {
    survey.extent.min[axis] = least(low[axis]);
    survey.extent.max[axis] = most(high[axis]);
    survey.centers.min[axis] = kBoxes ? least(low_center[axis]) : survey.extent.min[axis];
    survey.centers.max[axis] = kBoxes ? most(high_center[axis]) : survey.extent.max[axis];
  }
  survey.longest_side = most(longest);
  return most(faulty) == 0;
}

}  // namespace

template <int D, class T>
Status survey_shapes(const Shapes<D, T>& shapes, Executor* executor, Survey<D, T>& survey) {
  survey = {};
  if (shapes.size() == 0) return {};
  const auto survey_share = [&](Share share, Survey<D, T>& part) {
    const bool plausible = shapes.are_boxes() ? survey_rows<true>(shapes, share, part)
                                              : survey_rows<false>(shapes, share, part);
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
