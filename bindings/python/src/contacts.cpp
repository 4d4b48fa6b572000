#include "ninecell/contacts.h"

#include "shared_tracker.h"
#include "workers.h"

namespace ninecell::python {
namespace {

using SharedContacts = SharedTracker<Contacts>;

nb::tuple update_contacts(SharedContacts& self, std::size_t workers) {
  Output ends, begins;
  self.use([&](auto& contacts, const auto& index) {
    check(contacts.update(index, {.executor = Workers(workers).get()}));
    copy_events(contacts.ends(), ends);
    copy_events(contacts.begins(), begins);
  });
  return nb::make_tuple(ends.release(), begins.release());
}

nb::object pairs_in_contact(SharedContacts& self) {
  Output pairs;
  self.use([&](const auto& contacts, const auto&) {
    auto* next = pairs.allocate<std::int64_t>({contacts.size(), 2});
    contacts.for_each([&](Pair pair) {
      *next++ = pair.a;
      *next++ = pair.b;
      return true;
    });
  });
  return pairs.release();
}

}  // namespace

void bind_contacts(nb::module_& module) {
  const auto set_meeting = [](SharedContacts& self, Mask a, Mask b, bool meet) {
    self.use([&](auto& contacts, const auto&) { contacts.set_meeting(a, b, meet); });
  };
  const auto size = [](SharedContacts& self) {
    std::size_t count = 0;
    self.use([&](const auto& contacts, const auto&) { count = contacts.size(); });
    return count;
  };
  nb::class_<SharedContacts>(module, "Contacts")
      .def(nb::init<const SharedIndex&, double>(), nb::keep_alive<1, 2>())
      .def("set_meeting", set_meeting)
      .def("update", update_contacts)
      .def("pairs", pairs_in_contact)
      .def("size", size)
      .def("copy_from", &SharedContacts::copy_from);
}

}  // namespace ninecell::python
