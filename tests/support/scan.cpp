#include "support/scan.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace ninecell::test {
namespace {

template <class Items>
auto place_of(Items& items, Id id) {
  return std::partition_point(items.begin(), items.end(),
                              [&](const auto& item) { return item.id < id; });
}

template <class Items, class Predicate>
std::vector<Id> ids_where(const Items& items, Mask mask, Predicate accepts) {
  std::vector<Id> ids;
  for (const auto& item : items) {
    if ((item.mask & mask) != 0 && accepts(item.box)) ids.push_back(item.id);
  }
  return ids;
}

template <int D, class T>
std::optional<T> time_of_impact(const Sweep<D, T>& sweep, const Box<D, T>& box) {
  T enter = 0;
  T leave = sweep.max_t;
  for (int axis = 0; axis < D; ++axis) {
    const T to_min = box.min[axis] - sweep.start.max[axis];
    const T to_max = box.max[axis] - sweep.start.min[axis];
    const T speed = sweep.direction[axis];
    if (speed == 0) {
      if (to_min > 0 || to_max < 0) return std::nullopt;
    } else {
      enter = std::max(enter, std::min(to_min / speed, to_max / speed));
      leave = std::min(leave, std::max(to_min / speed, to_max / speed));
    }
  }
  return enter <= leave && std::isfinite(enter) ? std::optional(enter) : std::nullopt;
}

}  // namespace

template <int D, class T>
void Scan<D, T>::put(const Item<D, T>& item) {
  const auto place = place_of(items_, item.id);
  if (place != items_.end() && place->id == item.id) {
    *place = item;
  } else {
    items_.insert(place, item);
  }
}

template <int D, class T>
void Scan<D, T>::remove(Id id) {
  if (find(id)) items_.erase(place_of(items_, id));
}

template <int D, class T>
std::optional<Item<D, T>> Scan<D, T>::find(Id id) const {
  const auto place = place_of(items_, id);
  return place != items_.end() && place->id == id ? std::optional(*place) : std::nullopt;
}

template <int D, class T>
T Scan<D, T>::distance(const Box<D, T>& a, const Box<D, T>& b) {
  T sum = 0;
  for (int axis = 0; axis < D; ++axis) {
    const T gap = std::max(std::max(a.min[axis] - b.max[axis], b.min[axis] - a.max[axis]), T{0});
    sum += gap * gap;
  }
  return std::sqrt(sum);
}

template <int D, class T>
std::vector<Id> Scan<D, T>::query(const Box<D, T>& box, Mask mask) const {
  return ids_where(items_, mask, [&](const Box<D, T>& item) {
    for (int axis = 0; axis < D; ++axis) {
      if (item.max[axis] < box.min[axis] || item.min[axis] > box.max[axis]) return false;
    }
    return true;
  });
}

template <int D, class T>
std::vector<Id> Scan<D, T>::query(const Sphere<D, T>& sphere, Mask mask) const {
  return ids_where(items_, mask, [&](const Box<D, T>& item) {
    return distance(item, {sphere.center, sphere.center}) <= sphere.radius;
  });
}

template <int D, class T>
std::vector<Id> Scan<D, T>::query(const Frustum<D, T>& frustum, Mask mask) const {
  return ids_where(items_, mask, [&](const Box<D, T>& item) {
    return std::all_of(frustum.planes.begin(), frustum.planes.end(), [&](const auto& plane) {
      T sum = 0;
      for (int axis = 0; axis < D; ++axis) {
        sum += plane.normal[axis] * (plane.normal[axis] < 0 ? item.min[axis] : item.max[axis]);
      }
      return sum + plane.offset >= 0;
    });
  });
}

template <int D, class T>
std::vector<Neighbor<T>> Scan<D, T>::nearest(const Point<D, T>& at, std::size_t k,
                                             const NearestOptions<D, T>& options) const {
  std::vector<Neighbor<T>> found;
  for (const auto& item : items_) {
    if ((item.mask & options.mask) == 0 || (options.filter && !options.filter(item.id))) continue;
    const T away = distance(item.box, {at, at});
    if (away <= options.max_distance) found.push_back({item.id, away});
  }
  const std::size_t kept = std::min(k, found.size());
  std::partial_sort(found.begin(), found.begin() + kept, found.end(), [](auto a, auto b) {
    return std::tie(a.distance, a.id) < std::tie(b.distance, b.id);
  });
  found.resize(kept);
  return found;
}

template <int D, class T>
std::vector<Hit<T>> Scan<D, T>::hits(const Sweep<D, T>& sweep, Mask mask) const {
  std::vector<Hit<T>> found;
  for (const auto& item : items_) {
    if ((item.mask & mask) == 0) continue;
    if (const std::optional<T> t = time_of_impact(sweep, item.box)) found.push_back({item.id, *t});
  }
  std::sort(found.begin(), found.end(),
            [](auto a, auto b) { return std::tie(a.t, a.id) < std::tie(b.t, b.id); });
  return found;
}

template <int D, class T>
std::vector<Pair> Scan<D, T>::pairs(T radius, Mask mask, Mask other_mask) const {
  const auto fits = [&](Mask a, Mask b) { return (a & mask) != 0 && (b & other_mask) != 0; };
  std::vector<Pair> found;
  for (auto a = items_.begin(); a != items_.end(); ++a) {
    for (auto b = a + 1; b != items_.end(); ++b) {
      if (distance(a->box, b->box) <= radius && (fits(a->mask, b->mask) || fits(b->mask, a->mask)))
        found.push_back({a->id, b->id});
    }
  }
  return found;
}

template <int D, class T>
std::vector<Pair> Scan<D, T>::join(const Scan& other, T radius, Mask mask, Mask other_mask) const {
  std::vector<Pair> found;
  for (const auto& a : items_) {
    if ((a.mask & mask) == 0) continue;
    for (const auto& b : other.items_) {
      if (distance(a.box, b.box) <= radius && (b.mask & other_mask) != 0)
        found.push_back({a.id, b.id});
    }
  }
  return found;
}

template class Scan<2, float>;
template class Scan<3, float>;
template class Scan<2, double>;
template class Scan<3, double>;

}  // namespace ninecell::test
