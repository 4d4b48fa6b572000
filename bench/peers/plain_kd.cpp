#include "peers/plain_kd.h"

#include <optional>
#include <type_traits>

#include "peers/box_peer.h"
#include "peers/peers.h"
#include "support/cliffs/globe.h"
#include "support/cliffs/player.h"

namespace ninecell::bench {
namespace {

template <int D, class T, class Shape>
class KdPlayer final : public ScenePlayer {
 public:
  using Query = cliffs::Query;
  using Tree = PlainKd<D, T, Shape>;

  /// It has no single updates, so it plays only a history that is one bulk build.
  KdPlayer(cliffs::Scene<D, T> scene, bool plays_history)
      : scene_(std::move(scene)),
        plays_history_(plays_history),
        limit_(largest_square(scene_.radius)),
        pair_limit_(largest_square(scene_.pair_radius())),
        wide_limit_(largest_square(scene_.wide_radius)) {}

  [[nodiscard]] bool answers(Query query) const override {
    return query != Query::kUpdates || plays_history_;
  }

  void prepare(const cliffs::Question& question) override {
    if (!tree_) build();
    if (question.query == Query::kJoin || question.query == Query::kCountJoin) twin_ = tree_;
  }

  void ask(const cliffs::Question& question, RowSink sink) override {
    if (question.query == Query::kUpdates) return build();
    if (!question.is_single()) return ask_of_all(question.query, sink);
    Id number = 0;
    for (const cliffs::Probe<D, T>& probe : scene_.probes_from(question.origin)) {
      if (question.query == Query::kCount) {
        cliffs::report_count(number, total_ = tree_->count(probe.at, wide_limit_), sink);
      } else {
        hits_.clear();
        ask_one(question.query, probe);
        if (sink) sink(number, hits_);
      }
      ++number;
    }
  }

 private:
  void build() { tree_.emplace(scene_.items, scene_.config.period); }

  static bool meets(const Box<D, T>& box, const auto& shape) {
    bool apart = false;
    for (int axis = 0; axis < D; ++axis) {
      apart |= lowest_corner(shape)[axis] > box.max[axis];
      apart |= Tree::highest_corner(shape)[axis] < box.min[axis];
    }
    return !apart;
  }

  static bool meets(const Frustum<D, T>& frustum, const auto& shape) {
    for (const Plane<D, T>& plane : std::span(frustum.planes).first(2 * D - 2)) {
      T sum = 0;
      for (int axis = 0; axis < D; ++axis) {
        const T normal = plane.normal[axis];
        sum += normal * (normal >= 0 ? Tree::highest_corner(shape) : lowest_corner(shape))[axis];
      }
      if (sum + plane.offset < 0) return false;
    }
    return true;
  }

  template <class Center, class Visit>
  void within(const Center& center, T limit, const Visit& visit) const {
    tree_->search([&](const auto& shape) { return tree_->square_between(center, shape) <= limit; },
                  visit);
  }

  void ask_one(Query query, const cliffs::Probe<D, T>& probe) {
    const auto keep = [&](Id id) { hits_.push_back(id); };
    if (query == Query::kSphere) {
      within(probe.at, limit_, keep);
    } else if (query == Query::kBox) {
      tree_->search([&](const auto& shape) { return meets(probe.box, shape); }, keep);
    } else if (query == Query::kFrustum) {
      tree_->search([&](const auto& shape) { return meets(probe.frustum, shape); }, keep);
    } else if (query == Query::kNearest) {
      tree_->nearest(probe.at, cliffs::kNearestCount, hits_);
    } else if (const std::optional<Id> hit = tree_->first_hit(probe.sweep)) {
      keep(*hit);
    }
  }

  void ask_of_all(Query query, RowSink sink) {
    const Tree& other = query == Query::kJoin || query == Query::kCountJoin ? *twin_ : *tree_;
    if (query == Query::kCountPairs || query == Query::kCountJoin) {
      cliffs::report_count(0, total_ = tree_->count_join(other, wide_limit_), sink);
    } else if (query == Query::kPairs || query == Query::kJoin) {
      pairs_.clear();
      tree_->join(other, pair_limit_, [&](Id a, Id b) { pairs_.emplace_back(a, b); });
      if (!sink) return;
      for (const auto& [a, b] : pairs_) sink(a, {&b, 1});
    } else {
      list_rows(query);
      if (sink) lists_.report(sink);
    }
  }

  void list_rows(Query query) {
    lists_.clear();
    for (const auto& entry : tree_->entries()) {
      if (query == Query::kNearestOfAll) {
        tree_->nearest(lowest_corner(entry.shape), cliffs::kNearestOfAllCount, lists_.ids);
      } else {
        within(entry.shape, pair_limit_, [&](Id id) {
          if (id != entry.id) lists_.ids.push_back(id);
        });
      }
      lists_.end_row(entry.id);
    }
  }

  cliffs::Scene<D, T> scene_;
  bool plays_history_;
  T limit_;
  T pair_limit_;
  T wide_limit_;
  std::optional<Tree> tree_;
  std::optional<Tree> twin_;
  std::uint64_t total_ = 0;  ///< Stored, so that the compiler cannot drop a count that is not read.
  std::vector<Id> hits_;
  Lists lists_;
  IdPairs pairs_;
};

}  // namespace

template <int D, class T>
std::unique_ptr<ScenePlayer> make_plain_kd(const cliffs::Scene<D, T>& scene) {
  if constexpr (std::is_same_v<Point<D, T>, Point2d>) {
    if (scene.config.geographic)
      return std::make_unique<KdPlayer<3, double, Point3d>>(cliffs::on_globe(scene), false);
  } else if constexpr (std::is_same_v<T, float>) {
    if (scene.has_boxes)
      return std::make_unique<KdPlayer<D, T, Box<D, T>>>(scene, scene.updates.empty());
  }
  return std::make_unique<KdPlayer<D, T, Point<D, T>>>(scene, scene.updates.empty());
}

template std::unique_ptr<ScenePlayer> make_plain_kd(const cliffs::Scene<2, float>&);
template std::unique_ptr<ScenePlayer> make_plain_kd(const cliffs::Scene<3, float>&);
template std::unique_ptr<ScenePlayer> make_plain_kd(const cliffs::Scene<2, double>&);
template std::unique_ptr<ScenePlayer> make_plain_kd(const cliffs::Scene<3, double>&);

}  // namespace ninecell::bench
