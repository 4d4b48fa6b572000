#pragma once

// The whole core: `Index`, its shapes and results, and the functions that make one.
#include "ninecell/config.h"
#include "ninecell/index.h"
#include "ninecell/tree.h"
