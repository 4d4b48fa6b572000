// A broad phase: it keeps the pairs that `ninecell_pairs` would give, and reports which began and
// which ended. An update costs in proportion to what has changed in the index, which it learns by
// itself. An id that was removed and inserted again ends its old pairs and begins anew.
#ifndef NINECELL_C_CONTACTS_H
#define NINECELL_C_CONTACTS_H

#include "ninecell/c/batch.h"

typedef struct ninecell_contacts ninecell_contacts;

/// `format` is that of the index it will follow. Items are in contact at `radius` or less, so at 0
/// when they touch. `allocator` may be null.
NINECELL_C_API ninecell_status ninecell_contacts_create(ninecell_format format, double radius,
                                                        const ninecell_allocator* allocator,
                                                        ninecell_contacts** contacts);
NINECELL_C_API void ninecell_contacts_destroy(ninecell_contacts* contacts);

/// Says whether each bit of `a` meets each bit of `b`, from the next update on. At first all do.
/// Two items make a pair only if some bit of one meets some bit of the other.
NINECELL_C_API ninecell_status ninecell_contacts_set_meeting(ninecell_contacts* contacts,
                                                             ninecell_mask a, ninecell_mask b,
                                                             bool meet);
/// Makes `contacts` an exact copy of `other`, with the settings, the pairs and the last events.
NINECELL_C_API ninecell_status ninecell_contacts_copy_from(ninecell_contacts* contacts,
                                                           const ninecell_contacts* other);

/// Compares the pairs in `index` with those of the last update. Of the options it reads `executor`.
NINECELL_C_API ninecell_status ninecell_contacts_update(ninecell_contacts* contacts,
                                                        const ninecell_index* index,
                                                        const ninecell_options* options);

// The outcome of the last update. Pairs have a < b, and come by (a, b); play the ends first.
NINECELL_C_API ninecell_status ninecell_contacts_ends(const ninecell_contacts* contacts,
                                                      ninecell_pair* pairs, size_t capacity,
                                                      size_t* count);
NINECELL_C_API ninecell_status ninecell_contacts_begins(const ninecell_contacts* contacts,
                                                        ninecell_pair* pairs, size_t capacity,
                                                        size_t* count);
/// All the pairs in contact.
NINECELL_C_API ninecell_status ninecell_contacts_pairs(const ninecell_contacts* contacts,
                                                       ninecell_pair* pairs, size_t capacity,
                                                       size_t* count);
/// The number of pairs in contact; 0 for null.
NINECELL_C_API size_t ninecell_contacts_size(const ninecell_contacts* contacts);

#endif
