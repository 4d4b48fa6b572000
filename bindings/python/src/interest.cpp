#include "ninecell/interest.h"

#include <algorithm>
#include <variant>

#include "shared_index.h"
#include "workers.h"

namespace ninecell::python {
namespace {

void copy_events(std::span<const InterestEvent> events, Output& output) {
  auto* next = output.allocate<std::int64_t>({events.size(), 2});
  for (const auto [observer, item] : events) {
    *next++ = observer;
    *next++ = item;
  }
}

/// Follows one index, which Python keeps alive. Its calls take turns.
class SharedInterest {
 public:
  explicit SharedInterest(const SharedIndex& index) : index_(index) {
    index.read([&]<int D, class T>(const Index<D, T>&) { core_.emplace<Interest<D, T>>(); });
  }

  void watch(Id observer, double radius, double leave_radius, Mask mask,
             std::uint32_t max_visible) {
    use([&]<int D, class T>(Interest<D, T>& interest, const Index<D, T>&) {
      check(interest.watch(observer, {.radius = static_cast<T>(radius),
                                      .leave_radius = static_cast<T>(leave_radius),
                                      .mask = mask,
                                      .max_visible = max_visible}));
    });
  }

  void unwatch(Id observer) {
    use([&](auto& interest, const auto&) { check(interest.unwatch(observer)); });
  }

  nb::tuple update(const Column<Id>& removed, std::size_t workers) {
    Output leaves, enters;
    use([&](auto& interest, const auto& index) {
      Workers threads(workers);
      check(interest.update(index, {.removed = values_of(removed), .executor = threads.get()}));
      copy_events(interest.leaves(), leaves);
      copy_events(interest.enters(), enters);
    });
    return nb::make_tuple(leaves.release(), enters.release());
  }

  nb::object visible(Id observer) {
    Output ids;
    use([&](const auto& interest, const auto&) {
      const std::span<const Id> seen = interest.visible(observer);
      std::copy(seen.begin(), seen.end(), ids.allocate<std::int64_t>({seen.size()}));
    });
    return ids.release();
  }

 private:
  template <class Function>
  void use(const Function& function) {
    index_.read([&]<int D, class T>(const Index<D, T>& index) {
      const Turns::Turn turn(turns_, Turns::Role::kWriter);
      function(std::get<Interest<D, T>>(core_), index);
    });
  }

  const SharedIndex& index_;
  Turns turns_;
  std::variant<Interest<2, float>, Interest<3, float>, Interest<2, double>, Interest<3, double>>
      core_;
};

}  // namespace

void bind_interest(nb::module_& module) {
  nb::class_<SharedInterest>(module, "Interest")
      .def(nb::init<const SharedIndex&>(), nb::keep_alive<1, 2>())
      .def("watch", &SharedInterest::watch)
      .def("unwatch", &SharedInterest::unwatch)
      .def("update", &SharedInterest::update)
      .def("visible", &SharedInterest::visible);
}

}  // namespace ninecell::python
