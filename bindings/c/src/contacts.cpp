#include "ninecell/contacts.h"

#include "tracker.h"

using namespace ninecell;
using namespace ninecell::c;

struct ninecell_contacts : Tracker<Contacts> {
  using Tracker::Tracker;
};

ninecell_status ninecell_contacts_create(ninecell_format format, double radius,
                                         const ninecell_allocator* allocator,
                                         ninecell_contacts** contacts) {
  return make_tracker(format, allocator, contacts, radius);
}

void ninecell_contacts_destroy(ninecell_contacts* contacts) { delete contacts; }

ninecell_status ninecell_contacts_set_meeting(ninecell_contacts* contacts, ninecell_mask a,
                                              ninecell_mask b, bool meet) {
  return with_tracker(contacts, [&](auto& core, auto) {
    core.set_meeting(a, b, meet);
    return Status();
  });
}

ninecell_status ninecell_contacts_copy_from(ninecell_contacts* contacts,
                                            const ninecell_contacts* other) {
  return copy_tracker(contacts, other);
}

ninecell_status ninecell_contacts_update(ninecell_contacts* contacts, const ninecell_index* index,
                                         const ninecell_options* options) {
  return update_tracker(contacts, index, options, [](auto& core, const auto& world, Options& with) {
    return core.update(world, {.executor = with.executor()});
  });
}

ninecell_status ninecell_contacts_ends(const ninecell_contacts* contacts, ninecell_pair* pairs,
                                       size_t capacity, size_t* count) {
  return copy_events(contacts, Output(pairs, capacity, count),
                     [](const auto& core) { return core.ends(); });
}

ninecell_status ninecell_contacts_begins(const ninecell_contacts* contacts, ninecell_pair* pairs,
                                         size_t capacity, size_t* count) {
  return copy_events(contacts, Output(pairs, capacity, count),
                     [](const auto& core) { return core.begins(); });
}

ninecell_status ninecell_contacts_pairs(const ninecell_contacts* contacts, ninecell_pair* pairs,
                                        size_t capacity, size_t* count) {
  Output output(pairs, capacity, count);
  if (!output.usable()) return to_c(kNull);
  return with_tracker(contacts, [&](const auto& core, auto) {
    core.for_each([&](const Pair& pair) {
      output.put({pair.a, pair.b});
      return true;
    });
    return output.finish();
  });
}

size_t ninecell_contacts_size(const ninecell_contacts* contacts) {
  if (contacts == nullptr) return 0;
  return std::visit([](const auto& core) { return core.size(); }, contacts->core);
}
