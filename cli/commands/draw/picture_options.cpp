#include "cli/commands/draw/picture_options.h"

#include "io/errors.h"

namespace ninecell::cli {

void PictureOptions::check() const {
  if (!at.empty() && !box.empty()) throw io::UsageError("give --at or --box, not both");
  if (at.empty() && (radius || k)) throw io::UsageError("--radius and -k need --at");
  if (!at.empty() && radius.has_value() == k.has_value()) {
    throw io::UsageError("--at needs either --radius or -k");
  }
}

Axis PictureOptions::axis(int dimensions) const {
  const Axis named = along == "x" ? Axis::kX : along == "y" ? Axis::kY : Axis::kZ;
  if (dimensions == 2 && named != Axis::kZ) {
    throw io::UsageError("--along is for 3D data, but this is 2D (--columns chooses the axes)");
  }
  return named;
}

void add_picture_options(Command& command, SharedOptions& shared, PictureOptions& picture) {
  command.option("--at", "X,Y[,Z]", "Where to ask from, with --radius or -k", picture.at);
  add_distance_option(command, shared, "--radius", "Ask for the items within this distance",
                      picture.radius);
  command.option("-k", "K", "Ask for this many nearest items", picture.k);
  command.option("--box", "MINX,MINY[,MINZ],MAXX,MAXY[,MAXZ]",
                 "Ask for the items that touch this box", picture.box);
  command.choice("--along", {"x", "y", "z"}, "The axis that 3D data is seen along (default: z)",
                 picture.along);
  refuse_space_options(command,
                       "pictures are of plain space; leave it out, and give any radius in the unit "
                       "of the coordinates");
}

}  // namespace ninecell::cli
