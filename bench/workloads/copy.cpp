// What a rollback costs: one index becomes an exact copy of another. Nothing that keeps the layout
// could do less than copy its bytes, so the peer is `memcpy`.

#include <fmt/core.h>

#include <cstring>
#include <vector>

#include "harness/session.h"
#include "ninecell/ninecell.h"
#include "scenes/points.h"

namespace ninecell::bench {
namespace {

void race_copy(Session& session, Structure structure, Spread spread, std::size_t n) {
  const char* const name = name_of(structure);
  const Case of{"copy",
                fmt::format("{}-{}", scene_name(spread, 2), name),
                n,
                {{.structure = name, .mean = 0.5, .n = 0, .pool = fmt::format("copy {}", name)}}};
  if (!session.wants(of) || !session.admits(of, name, Side::kOurs)) return;

  Points<2> points = make_points<2>(spread, n);
  const auto live = make_index<2, float>(structure, {.radius = kSmallRadius}).value();
  live->assign(points).check();
  Random random(13);
  const auto move_some = [&](std::size_t count) {
    for (std::size_t step = 0; step < count; ++step) {
      const auto id = static_cast<Id>(random.below(n));
      wander(points[id], kSmallRadius, random);
      live->move(id, points[id]).check();
    }
  };
  move_some(2 * n);

  // A fresh clone holds only the bytes in use, without the room that the original has grown.
  const auto copy = live->clone().value();
  const std::size_t bytes = copy->stats().bytes;
  const std::vector<char> from(bytes, 1);
  std::vector<char> to(bytes);
  move_some(10);  // so that a copy that did nothing would fail the check

  const std::size_t copies = frames_in_round(n);
  const auto copy_index = [&] {
    for (std::size_t i = 0; i < copies; ++i) copy->copy_from(*live).check();
  };
  const auto copy_bytes = [&] {
    for (std::size_t i = 0; i < copies; ++i) std::memcpy(to.data(), from.data(), bytes);
  };
  const auto digest = [](const Index2f& index) { return Digest{index.size(), index.checksum()}; };
  // Each runs once beforehand, so that both find the same in the caches.
  Race race{
      .contenders = {{name, Side::kOurs, copy_index, [&] { return digest(*copy); }, copy_index}},
      .operations = copies};
  if (session.admits(of, "memcpy", Side::kPeer)) {
    race.contenders.push_back({"memcpy", Side::kPeer, copy_bytes,
                               [&] { return to == from ? digest(*live) : Digest(); }, copy_bytes});
  }
  session.run(of, race);
}

}  // namespace

void run_copy(Session& session) {
  using enum Structure;
  for (const std::size_t n : session.sizes()) {
    for (const Structure structure : {kGrid, kHash, kTree, kHybrid, kAuto}) {
      race_copy(session, structure, Spread::kUniform, n);
      race_copy(session, structure, Spread::kClustered, n);
    }
  }
}

}  // namespace ninecell::bench
