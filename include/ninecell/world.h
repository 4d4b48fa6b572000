#pragma once

// The core, and everything that a live world builds on it.
#include "ninecell/contacts.h"
#include "ninecell/deferred.h"
#include "ninecell/interest.h"
#include "ninecell/key_map.h"
#include "ninecell/layers.h"
#include "ninecell/locked.h"
#include "ninecell/ninecell.h"
#include "ninecell/saving.h"
#include "ninecell/snapshots.h"
