#pragma once

// For the command line and the playground. Not installed.

#include <functional>
#include <string>

#include "draw/scene/request.h"
#include "ninecell/config.h"
#include "ninecell/draw.h"

namespace ninecell::draw {

/// Items to insert, in order, and a question to ask about them.
template <int D>
struct Lesson {
  std::string title{};
  std::string summary{};
  Shapes<D, double> items{};
  std::function<std::string(Id)> label{};
  Request<D, double> query{};
  /// For every structure. Bounds and a cell size that it leaves open are fixed from the items.
  Config<D, double> config{};
  Structure first_tab = Structure::kGrid;
  Axis along = Axis::kZ;
};

/// One self-contained HTML page that steps through the lesson on each structure.
template <int D>
Result<std::string> explain(const Lesson<D>& lesson);

/// The same, for five lessons that need no data.
Result<std::string> explain_built_in_lessons();

}  // namespace ninecell::draw
