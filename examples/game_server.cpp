// A small whole game server. Two teams walk among rocks and lava and cast skills, and each client
// is told what enters and leaves its view. A packet that comes late rolls the game back, and the
// outcome must be just what it would have been had the packet come on time.

#include <ninecell/world.h>

#include <array>
#include <cstdint>
#include <cstdio>
#include <map>
#include <memory>
#include <optional>
#include <random>
#include <set>
#include <utility>
#include <vector>

using ninecell::Id;
using ninecell::Mask;
using ninecell::Point2f;
using ninecell::Sphere2f;
using Key = ninecell::KeyMap::Key;

constexpr Mask kRed = 1;
constexpr Mask kBlue = 2;
constexpr Mask kPlayer = kRed | kBlue;
constexpr Mask kRock = 4;
constexpr Mask kLava = 8;
constexpr int kTicks = 120;
constexpr int kMostLag = 4;

enum class Order : std::uint8_t { kJoin, kQuit, kBolt, kNova, kWalk };

struct Packet {
  int tick = 0;
  Key account = 0;
  Order order = Order::kWalk;
  Point2f aim;  // where to join, or else a direction
};

struct Message {
  Key to = 0;
  Key about = 0;
  bool is_visible = false;

  bool operator==(const Message&) const = default;
};

/// All that a rollback restores.
class Game {
 public:
  Game() {
    // Scenery has the lowest ids, so it is the `a` of any contact.
    for (Key key = 0; key < 16; ++key) {
      const Key row = key / 4;
      const Point2f at{25 + 50.0F * static_cast<float>(key % 4),
                       25 + 50.0F * static_cast<float>(row)};
      const Id id = keys_.add(key).value();
      world_->insert_scenery(id, Sphere2f{at, 10}, key % 3 == 0 ? kLava : kRock).check();
    }
    triggers_.set_meeting(ninecell::kAllMasks, ninecell::kAllMasks, false);
    triggers_.set_meeting(kPlayer, kLava, true);
  }

  void copy_from(const Game& other) {
    world_->copy_from(*other.world_).check();
    keys_.copy_from(other.keys_).check();
    triggers_.copy_from(other.triggers_).check();
    interest_.copy_from(other.interest_).check();
    players_ = other.players_;
  }

  std::vector<Message> play_tick(const std::map<Key, Packet>& packets) {
    for (const auto& [account, packet] : packets) obey(packet);
    burn();
    std::erase_if(players_, [&](const auto& entry) {
      if (entry.second.health <= 0) dismiss(entry.first);
      return entry.second.health <= 0;
    });
    std::vector<Message> messages = tell_clients();
    keys_.recycle();  // The messages have named the departed, so their ids may be used again.
    return messages;
  }

  [[nodiscard]] std::uint64_t checksum() const { return world_->checksum(); }

  /// Each account with each key that it sees.
  [[nodiscard]] std::set<std::pair<Key, Key>> views() const {
    std::set<std::pair<Key, Key>> views;
    for (const auto& [id, player] : players_) {
      for (const Id seen : interest_.visible(id))
        views.emplace(keys_.key_of(id), keys_.key_of(seen));
    }
    return views;
  }

 private:
  struct Player {
    Mask team = 0;
    int health = 10;
    bool is_burning = false;
  };

  void obey(const Packet& packet) {
    const std::optional<Id> id = keys_.find(packet.account);
    if (!id) {
      if (packet.order == Order::kJoin) admit(packet.account, packet.aim);
      return;
    }
    const Sphere2f body{world_->position(*id).value(), 1};
    if (packet.order == Order::kQuit) players_[*id].health = 0;
    if (packet.order == Order::kWalk) walk(*id, body, packet.aim);
    if (packet.order == Order::kBolt) cast_bolt(*id, {body.center, packet.aim, 10});
    if (packet.order == Order::kNova) cast_nova(*id, body.center);
  }

  void admit(Key account, Point2f at) {
    const Id id = keys_.add(account).value();
    players_[id] = {.team = account % 2 == 0 ? kRed : kBlue};
    world_->insert(id, Sphere2f{at, 1}, players_[id].team).check();
    interest_.watch(id, {.radius = 30, .leave_radius = 35, .max_visible = 12, .swap_margin = 2})
        .check();
  }

  void dismiss(Id id) {
    world_->remove(id).check();
    interest_.remove(id).check();
    keys_.retire(keys_.key_of(id)).status().check();
  }

  /// A rock stops the step, but one that the player stands against is no obstacle to leaving.
  void walk(Id id, Sphere2f body, Point2f step) {
    const auto rock =
        world_->first_hit({body, step, 1}, {.mask = kRock, .skip_starting_overlaps = true}).value();
    const float t = rock ? rock->t : 1;
    body.center = {body.center.x + t * step.x, body.center.y + t * step.y};
    world_->move(id, body).check();
  }

  /// Hurts the first player in its way, friend or foe, unless a rock comes first.
  void cast_bolt(Id caster, const ninecell::Ray2f& ray) {
    const auto hit = world_->first_hit(ray, {.none = kLava, .ignore = caster}).value();
    if (hit && players_.contains(hit->id)) players_[hit->id].health -= 4;
  }

  /// Hurts every foe in a ring.
  void cast_nova(Id caster, Point2f at) {
    const auto hurt = [&](Id foe) {
      players_[foe].health -= 2;
      return true;
    };
    world_
        ->query(ninecell::Ring2f{at, 5, 15}, hurt, {.mask = kPlayer, .none = players_[caster].team})
        .check();
  }

  void burn() {
    triggers_.update(*world_).check();
    for (const auto [lava, id] : triggers_.ends()) {
      if (players_.contains(id)) players_[id].is_burning = false;
    }
    for (const auto [lava, id] : triggers_.begins()) players_[id].is_burning = true;
    for (auto& [id, player] : players_) player.health -= player.is_burning ? 1 : 0;
  }

  std::vector<Message> tell_clients() {
    interest_.update(*world_).check();
    std::vector<Message> messages;
    for (const auto [observer, item] : interest_.leaves()) {
      messages.push_back({keys_.key_of(observer), keys_.key_of(item), false});
    }
    for (const auto [observer, item] : interest_.enters()) {
      messages.push_back({keys_.key_of(observer), keys_.key_of(item), true});
    }
    return messages;
  }

  std::unique_ptr<ninecell::Layers<2, float>> world_ =
      ninecell::make_layers<2, float>({.radius = 30}).value();
  ninecell::KeyMap keys_;  // Accounts have 64-bit keys, and the index wants small ids.
  ninecell::Contacts<2, float> triggers_;
  ninecell::Interest<2, float> interest_;
  std::map<Id, Player> players_;
};

struct Server {
  /// Takes the packets that have arrived, and plays from the earliest of their ticks through `now`.
  void advance(int now, const std::vector<Packet>& arrived) {
    int first = now;
    for (const Packet& packet : arrived) {
      inbox[packet.tick][packet.account] = packet;
      if (packet.tick < first) first = packet.tick;
    }
    if (first < now) game.copy_from(past[first % past.size()]);
    ticks_replayed += now - first;
    for (int tick = first; tick <= now; ++tick) {
      past[tick % past.size()].copy_from(game);
      outbox[tick] = game.play_tick(inbox[tick]);
    }
  }

  Game game;
  std::array<Game, kMostLag + 1> past;  // as it was when each of the last ticks began
  std::map<int, std::map<Key, Packet>> inbox;
  std::map<int, std::vector<Message>> outbox;  // A tick's are final once it is `kMostLag` old.
  int ticks_replayed = 0;
};

int main() {
  std::mt19937 random(1);
  const auto between = [&](float low, float high) {
    std::uniform_real_distribution<float> coordinate(low, high);
    return Point2f{coordinate(random), coordinate(random)};
  };

  // The same packets reach one server on time, and the other now and then late.
  std::map<int, std::vector<Packet>> on_time;
  std::map<int, std::vector<Packet>> delayed;
  for (int tick = 0; tick < kTicks; ++tick) {
    for (Key client = 0; client < 100; ++client) {
      const auto roll = random() % 16;
      const Order order = roll < 4 ? static_cast<Order>(roll) : Order::kWalk;
      const Packet packet{tick, 0xACC0'0000'0000'0000 + client * 1'000'003, order,
                          order == Order::kJoin ? between(0, 200) : between(-4, 4)};
      const int lag = random() % 200 == 0 ? 1 + static_cast<int>(random() % kMostLag) : 0;
      on_time[tick].push_back(packet);
      delayed[tick + lag].push_back(packet);
    }
  }
  Server punctual;
  Server lagging;
  for (int now = 0; now < kTicks + kMostLag; ++now) {
    punctual.advance(now, on_time[now]);
    lagging.advance(now, delayed[now]);
  }

  std::set<std::pair<Key, Key>> known_to_clients;
  for (const auto& [tick, messages] : lagging.outbox) {
    for (const auto& [to, about, is_visible] : messages) {
      if (is_visible) known_to_clients.emplace(to, about);
      if (!is_visible) known_to_clients.erase({to, about});
    }
  }
  const bool agree =
      lagging.game.checksum() == punctual.game.checksum() && lagging.outbox == punctual.outbox;
  const bool are_in_step = !known_to_clients.empty() && known_to_clients == lagging.game.views();
  std::printf("After replaying %d ticks the servers %s, and the clients are %s step\n",
              lagging.ticks_replayed, agree ? "agree" : "differ", are_in_step ? "in" : "out of");
  return agree && are_in_step && lagging.ticks_replayed > 0 ? 0 : 1;
}
