// The broad phase: every box moves, then all overlapping pairs are found.

#include <fmt/core.h>

#include <array>

#include "contenders/questions.h"
#include "scenes/boxes.h"

namespace ninecell::bench {
namespace {

// Box2D puts most boxes back into its tree in the same tick, one in five. The median of single
// ticks would leave that cost out.
constexpr std::size_t kTicksInRound = 5;

template <int D>
void race_box_pairs(Session& session, std::size_t n) {
  const Case of{"box_pairs",
                fmt::format("mixed-{}d-step1", D),
                n,
                {{"", 8, 0, kBoxCount}},
                fmt::format("{}D", D)};
  if (!session.wants(of)) return;

  Boxes<D> boxes = make_boxes<D>(n);
  BoxField<D> field(session, of, {.use = Use::kPairs});
  field.for_each([&](BoxIndex<D>& index) { index.place(boxes); });

  // Each box keeps its velocity, so the peers' prediction of motion is always right.
  Random random(6);
  Points<D> velocities(n);
  for (PointF<D>& velocity : velocities) velocity = random.point<D>(-1, 1);
  std::array<Boxes<D>, kTicksInRound> ticks;
  const auto advance = [&] {
    for (Boxes<D>& tick : ticks) {
      for (std::size_t i = 0; i < n; ++i) {
        for (int axis = 0; axis < D; ++axis) {
          boxes[i].min[axis] += velocities[i][axis];
          boxes[i].max[axis] += velocities[i][axis];
        }
      }
      tick = boxes;
    }
  };
  const auto run = [&](BoxIndex<D>& index) {
    for (const Boxes<D>& tick : ticks) {
      index.place(tick);
      index.find_pairs();
    }
  };
  // Box2D and Bullet start by finding every pair. Judged on that, they would be dropped as slow.
  advance();
  field.for_each(run);
  session.run(of, {.contenders = field.contenders(run, digest_pairs<D>),
                   .operations = kTicksInRound,
                   .advance = advance});
}

}  // namespace

void run_box_pairs(Session& session) {
  for (const std::size_t n : session.sizes({10'000, kBoxCount})) {
    race_box_pairs<2>(session, n);
    race_box_pairs<3>(session, n);
  }
}

}  // namespace ninecell::bench
