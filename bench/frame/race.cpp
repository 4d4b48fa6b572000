#include "frame/race.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <limits>
#include <numeric>
#include <stdexcept>

namespace ninecell::bench {
namespace {

constexpr double kFewestRounds = 3;
constexpr double kMostRounds = 51;

// How far behind the leader of its side a contender must be to stop being repeated. Only the
// fastest peer is reported, but every structure of ours is.
constexpr double kPeerStraggle = 1.3;
constexpr double kOurStraggle = 5;
// Nobody is judged on one run shorter than this many seconds: it may have been cold or interrupted.
constexpr double kLongestHiccup = 0.4;

// A peer whose run takes this many seconds has two, and the better counts.
constexpr double kLongRun = 1;

// A straggler of ours is sampled if a whole run would take this many seconds.
constexpr double kSampleFrom = 0.15;
constexpr std::size_t kOperationsPerSample = 50;

struct Lane {
  const Contender* contender;
  std::vector<double> seconds{};  // The warm-up comes first.
  bool retired = false;
  bool is_sampled = false;

  [[nodiscard]] double best() const { return std::ranges::min(seconds); }
  [[nodiscard]] double spent() const { return std::reduce(seconds.begin(), seconds.end()); }
  void retire_with(double time) {
    seconds = {time};
    retired = true;
  }
};

double time_once(const Contender& contender) {
  if (contender.prepare) contender.prepare();
  const auto start = std::chrono::steady_clock::now();
  contender.run();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// Returns the answer that all agreed on, if `checked`.
Digest run_round(std::vector<Lane>& lanes, bool checked) {
  const Contender* first = nullptr;
  Digest expected;
  for (Lane& lane : lanes) {
    if (lane.retired) continue;
    const Contender& contender = *lane.contender;
    lane.seconds.push_back(time_once(contender));
    if (!checked || contender.side == Side::kFloor) continue;
    const Digest answer = contender.check();
    if (first == nullptr) {
      first = &contender;
      expected = answer;
    } else if (answer != expected) {
      throw std::runtime_error(
          fmt::format("in round {}, {} found {} results (checksum {:x}) but {} found {} ({:x})",
                      lane.seconds.size(), first->name, expected.count, expected.checksum,
                      contender.name, answer.count, answer.checksum));
    }
  }
  return expected;
}

double leading_time(const std::vector<Lane>& lanes, Side side) {
  double leader = std::numeric_limits<double>::infinity();
  for (const Lane& lane : lanes) {
    if (lane.contender->side == side) leader = std::min(leader, lane.best());
  }
  return leader;
}

void retire_stragglers(std::vector<Lane>& lanes, Side side, double straggle, double allowance) {
  const double leader = leading_time(lanes, side);
  for (Lane& lane : lanes) {
    if (lane.contender->side != side || lane.retired) continue;
    // The first of ours pays in its warm-up for the lists that all share, however long that takes.
    if (lane.seconds.size() == 1 && (side == Side::kOurs || lane.best() < kLongestHiccup)) continue;
    lane.retired = lane.best() > straggle * leader && lane.spent() > allowance;
  }
}

void retire_long_runners(std::vector<Lane>& lanes) {
  for (Lane& lane : lanes) {
    if (lane.contender->side == Side::kPeer && lane.best() > kLongRun)
      lane.retire_with(lane.best());
  }
}

void sample_the_slow(std::vector<Lane>& lanes, const Race& race) {
  const std::size_t sample = std::max<std::size_t>(1, race.operations / kOperationsPerSample);
  const double scale = static_cast<double>(race.operations) / static_cast<double>(sample);
  race.shorten(sample);
  run_round(lanes, /*checked=*/true);
  run_round(lanes, /*checked=*/false);  // Twice, so that one interruption condemns nobody.
  race.shorten(race.operations);

  const double limit =
      std::max(kSampleFrom / scale, kOurStraggle * leading_time(lanes, Side::kOurs));
  for (Lane& lane : lanes) {
    lane.is_sampled = lane.contender->side == Side::kOurs && lane.best() > limit;
    if (lane.is_sampled) {
      lane.retire_with(scale * lane.seconds.front());  // The second found the caches warm.
    } else {
      lane.seconds.clear();
    }
  }
}

std::size_t rounds_that_fit(const std::vector<Lane>& lanes, double seconds) {
  double round = 0;
  for (const Lane& lane : lanes) round += lane.retired ? 0 : lane.best();
  return static_cast<std::size_t>(std::clamp(seconds / round, kFewestRounds, kMostRounds)) | 1U;
}

Timing timing_of(const Lane& lane, std::size_t operations) {
  std::vector<double> sorted = lane.seconds;
  if (sorted.size() > 1) sorted.erase(sorted.begin());
  std::ranges::sort(sorted);
  const auto quantile = [&](double share) {
    const double rank = std::ceil(share * static_cast<double>(sorted.size()));
    return sorted[static_cast<std::size_t>(rank) - 1] * 1e9 / static_cast<double>(operations);
  };
  return {.name = lane.contender->name,
          .side = lane.contender->side,
          .rounds = sorted.size(),
          .is_sampled = lane.is_sampled,
          .median_ns = quantile(0.5),
          .p99_ns = quantile(0.99),
          .worst_ns = quantile(1)};
}

}  // namespace

const Timing* Outcome::find(std::string_view name) const {
  const auto found = std::ranges::find(timings, name, &Timing::name);
  return found == timings.end() ? nullptr : &*found;
}

const Timing* Outcome::fastest(Side side) const {
  const Timing* best = nullptr;
  for (const Timing& timing : timings) {
    if (timing.side != side) continue;
    if (best == nullptr || timing.median_ns < best->median_ns) best = &timing;
  }
  return best;
}

Outcome run_race(const Race& race, const Pace& pace) {
  std::vector<Lane> lanes;
  lanes.reserve(race.contenders.size());
  for (const Contender& contender : race.contenders) lanes.push_back({&contender});

  if (race.shorten && pace.retire_stragglers) sample_the_slow(lanes, race);

  Outcome outcome;
  std::size_t last_round = race.rounds;
  for (std::size_t round = 0; round <= last_round; ++round) {
    if (race.advance) race.advance();
    const bool checked = race.advance || round == 0 || (round == last_round && !race.shorten);
    const Digest answer = run_round(lanes, checked);
    if (checked) outcome.results = static_cast<double>(answer.count);
    if (pace.retire_stragglers) {
      retire_stragglers(lanes, Side::kPeer, kPeerStraggle, pace.seconds / 2);
      if (round == 1) retire_long_runners(lanes);
      // A set number of rounds is there to find our worst one, which may be the last.
      if (race.rounds == 0) retire_stragglers(lanes, Side::kOurs, kOurStraggle, pace.seconds);
    }
    if (last_round == 0) last_round = rounds_that_fit(lanes, pace.seconds);
  }
  for (const Lane& lane : lanes) outcome.timings.push_back(timing_of(lane, race.operations));
  return outcome;
}

}  // namespace ninecell::bench
