#include "ninecell/interest.h"

#include <nanobind/stl/optional.h>

#include <algorithm>

#include "filters.h"
#include "shared_tracker.h"
#include "workers.h"

namespace ninecell::python {
namespace {

using SharedInterest = SharedTracker<Interest>;

void watch(SharedInterest& self, Id observer, double radius, double leave_radius, Mask mask,
           std::uint32_t max_visible, Mask all, Mask none, double swap_margin) {
  self.use([&]<int D, class T>(Interest<D, T>& interest, const Index<D, T>&) {
    check(interest.watch(observer, {.radius = static_cast<T>(radius),
                                    .leave_radius = static_cast<T>(leave_radius),
                                    .mask = mask,
                                    .max_visible = max_visible,
                                    .all = all,
                                    .none = none,
                                    .swap_margin = static_cast<T>(swap_margin)}));
  });
}

void set_range(SharedInterest& self, Id item, std::optional<double> range) {
  self.use([&]<int D, class T>(Interest<D, T>& interest, const Index<D, T>&) {
    check(interest.set_range(item, std::optional<T>(range)));
  });
}

nb::tuple update_views(SharedInterest& self, const Column<Id>& removed, nb::object function,
                       std::size_t workers) {
  const Predicate filter{std::move(function)};
  Output leaves, enters;
  self.use([&]<int D, class T>(Interest<D, T>& interest, const Index<D, T>& index) {
    Workers threads(filter.is_given() ? 1 : workers);
    InterestOptions options{.removed = values_of(removed), .executor = threads.get()};
    if (filter.is_given()) {  // on a copy, since the filter may raise
      options.filter = filter;
      Interest<D, T> next;
      check(next.copy_from(interest));
      check(next.update(index, options));
      interest = std::move(next);
    } else {
      check(interest.update(index, options));
    }
    copy_events(interest.leaves(), leaves);
    copy_events(interest.enters(), enters);
  });
  return nb::make_tuple(leaves.release(), enters.release());
}

template <bool kObservers>
nb::object list_for(SharedInterest& self, Id id) {
  Output ids;
  self.use([&](auto& interest, const auto&) {
    const auto found = kObservers ? unwrap(interest.observers_of(id)) : interest.visible(id);
    std::ranges::copy(found, ids.allocate<std::int64_t>({found.size()}));
  });
  return ids.release();
}

}  // namespace

void bind_interest(nb::module_& module) {
  const auto unwatch = [](SharedInterest& self, Id observer) {
    self.use([&](auto& interest, const auto&) { check(interest.unwatch(observer)); });
  };
  const auto remove = [](SharedInterest& self, Id item) {
    self.use([&](auto& interest, const auto&) { check(interest.remove(item)); });
  };
  nb::class_<SharedInterest>(module, "Interest")
      .def(nb::init<const SharedIndex&>(), nb::keep_alive<1, 2>())
      .def("watch", watch)
      .def("unwatch", unwatch)
      .def("remove", remove)
      .def("set_range", set_range, nb::arg(), nb::arg().none())
      .def("update", update_views, nb::arg(), nb::arg().none(), nb::arg())
      .def("visible", list_for<false>)
      .def("observers_of", list_for<true>)
      .def("copy_from", &SharedInterest::copy_from);
}

}  // namespace ninecell::python
