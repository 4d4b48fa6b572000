// Ninecell for C99, and for every language that can call C. For C++, see <ninecell/ninecell.h>.
//
// Every structure returns exactly what a linear scan would, and shapes are closed. A call that
// fails changes nothing in the index. Calls on a const index may run in parallel; an update needs
// exclusive access. A callback must return normally and must not update the index.
#ifndef NINECELL_H
#define NINECELL_H

#include "ninecell/c/analysis.h"
#include "ninecell/c/base.h"
#include "ninecell/c/batch.h"
#include "ninecell/c/contacts.h"
#include "ninecell/c/index.h"
#include "ninecell/c/interest.h"
#include "ninecell/c/lattice.h"
#include "ninecell/c/query.h"
#include "ninecell/c/saving.h"
#include "ninecell/c/shapes.h"

#endif
