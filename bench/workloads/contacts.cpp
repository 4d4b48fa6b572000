// A broad phase that keeps its pairs: some boxes move, then the begins and ends are stored.

#include "ninecell/contacts.h"

#include <fmt/core.h>

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "contenders/contact_tracker.h"
#include "contenders/structures.h"
#include "harness/session.h"
#include "peers/peers.h"
#include "scenes/boxes.h"

namespace ninecell::bench {
namespace {

struct Pace {
  const char* name;
  float step;                    ///< The most along each axis in a tick.
  std::array<Id, 3> lookaheads;  ///< The peers' tunings. The best lies between the outer two.
};

constexpr std::array kPaces = {Pace{"slow", 0.05F, {64, 160, 400}}, Pace{"fast", 1, {8, 18, 40}}};

template <int D>
class OurContacts final : public ContactTracker<D> {
 public:
  OurContacts(IndexPtr<D, float> index, std::span<const BoxF<D>> boxes) : index_(std::move(index)) {
    index_->assign(boxes).check();
    contacts_.update(*index_).check();
  }

  void tick(std::span<const BoxF<D>> awake, ContactLog& log) override {
    if (awake.size() == index_->size()) {
      index_->assign(awake).check();
    } else {
      index_->move(awake).check();
    }
    contacts_.update(*index_).check();
    log.ends.insert(log.ends.end(), contacts_.ends().begin(), contacts_.ends().end());
    log.begins.insert(log.begins.end(), contacts_.begins().begin(), contacts_.begins().end());
  }

 private:
  IndexPtr<D, float> index_;
  Contacts<D, float> contacts_;
};

/// Each awake box keeps its velocity, and turns back at the walls.
template <int D>
class AwakeBoxes {
 public:
  AwakeBoxes(const Boxes<D>& boxes, std::size_t awake, float step, std::size_t ticks_in_round)
      : side_(world_side(boxes.size(), D)),
        boxes_(boxes.begin(), boxes.begin() + static_cast<std::ptrdiff_t>(awake)),
        velocities_(awake),
        round_(ticks_in_round) {
    Random random(6);
    for (PointF<D>& velocity : velocities_) velocity = random.point<D>(-step, step);
  }

  void advance() {
    for (Boxes<D>& tick : round_) {
      for (std::size_t i = 0; i < boxes_.size(); ++i) {
        for (int axis = 0; axis < D; ++axis) {
          float& velocity = velocities_[i][axis];
          if (velocity < 0 ? boxes_[i].max[axis] < 0 : boxes_[i].min[axis] > side_) velocity *= -1;
          boxes_[i].min[axis] += velocity;
          boxes_[i].max[axis] += velocity;
        }
      }
      tick = boxes_;
    }
  }

  [[nodiscard]] const std::vector<Boxes<D>>& round() const { return round_; }

 private:
  float side_;
  Boxes<D> boxes_;
  Points<D> velocities_;
  std::vector<Boxes<D>> round_;
};

Digest digest_of(const ContactLog& log) {
  Digest digest;
  for (const auto [a, b] : log.ends) digest.add(a, 2 * b);
  for (const auto [a, b] : log.begins) digest.add(a, 2 * b + 1);
  return digest;
}

template <int D>
void race_contacts(Session& session, std::size_t n, std::size_t percent, const Pace& pace) {
  const Case of{"contacts",
                fmt::format("mixed-{}d-move{}-{}", D, percent, pace.name),
                n,
                {{"", 1.5, 1, kBoxCount}}};
  if (!session.wants(of)) return;
  const Boxes<D> boxes = make_boxes<D>(n);
  const std::size_t ticks_in_round = percent == 1 ? 40 : percent == 10 ? 10 : 2;
  AwakeBoxes<D> motion(boxes, n * percent / 100, pace.step, ticks_in_round);

  ContactLog log;
  Race race{.contenders = {}, .operations = ticks_in_round, .advance = [&] { motion.advance(); }};
  const auto enter = [&](const std::string& name, Side side, const auto& make) {
    if (!session.admits(of, name, side)) return;
    const std::shared_ptr<ContactTracker<D>> tracker = make();
    const auto run = [&, tracker] {
      log.ends.clear();
      log.begins.clear();
      for (const Boxes<D>& tick : motion.round()) tracker->tick(tick, log);
    };
    race.contenders.push_back({name, side, run, [&] { return digest_of(log); }});
  };
  for (const OurStructure<D>& structure : kStructures<D>) {
    enter(std::string(structure.name), Side::kOurs,
          [&] { return std::make_unique<OurContacts<D>>(structure.make({}).value(), boxes); });
  }
  if (race.contenders.empty()) return;
  for (const Id ticks : pace.lookaheads) {
    enter(fmt::format("bullet/{}", ticks), Side::kPeer,
          [&] { return make_bullet_contacts<D>(boxes, ticks); });
    if constexpr (D == 2) {
      enter(fmt::format("box2d/{}", ticks), Side::kPeer,
            [&] { return make_box2d_contacts(boxes, ticks); });
    }
  }
  // In its first ticks every contender gives its awake boxes their margins.
  for (int round = 0; round < (percent == 100 ? 1 : 4); ++round) {
    motion.advance();
    for (const Contender& contender : race.contenders) contender.run();
  }
  session.run(of, race);
}

}  // namespace

void run_contacts(Session& session) {
  for (const std::size_t n : session.sizes({kBoxCount})) {
    for (const std::size_t percent : {1, 10, 100}) {
      for (const Pace& pace : kPaces) {
        race_contacts<2>(session, n, percent, pace);
        race_contacts<3>(session, n, percent, pace);
      }
    }
  }
}

}  // namespace ninecell::bench
