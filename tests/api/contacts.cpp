#include <ninecell/contacts.h>
#include <ninecell/ninecell.h>

#include <span>
#include <utility>

#include "api.h"

namespace ninecell::api {
namespace {

template <int D, class T>
void use_contacts_in() {
  const IndexPtr<D, T> index = make_grid<D, T>().value();
  for (const Id id : {0U, 1U, 2U}) expect(index->insert(id, Point<D, T>(), Mask{1} << id));

  Contacts<D, T> contacts(T{1}, nullptr);
  contacts.set_meeting(4, kAllMasks, false);
  expect(as<Status>(contacts.update(*index, ContactOptions{.executor = nullptr})));
  expect(as<std::span<const Pair>>(contacts.begins()).size() == 1);

  Contacts<D, T> copy;
  expect(as<Status>(copy.copy_from(contacts)));
  Contacts<D, T> moved(std::move(copy));
  contacts = std::move(moved);
  expect(as<std::size_t>(contacts.size()) == 1);
  Pair kept;
  contacts.for_each([&](const Pair& pair) { return kept = pair, true; });

  expect(index->remove(1));
  expect(contacts.update(*index));
  expect(as<std::span<const Pair>>(contacts.ends())[0] == kept && kept == Pair{0, 1});
}

}  // namespace

void use_contacts() {
  use_contacts_in<2, float>();
  use_contacts_in<3, float>();
  use_contacts_in<2, double>();
  use_contacts_in<3, double>();
}

}  // namespace ninecell::api
