// Draws only the buildings that the camera may see.

#include <ninecell/ninecell.h>

#include <array>
#include <cstdio>
#include <vector>

int main() {
  std::vector<ninecell::Box3f> buildings;
  for (int row = -20; row < 20; ++row) {
    for (int column = -20; column < 20; ++column) {
      const auto x = static_cast<float>(10 * column);
      const auto z = static_cast<float>(10 * row);
      buildings.push_back({{x + 3, -2, z + 3}, {x + 7, 8, z + 7}});
    }
  }
  const auto town = ninecell::make_tree<3, float>().value();
  town->assign(buildings).check();

  // An OpenGL camera at the origin that looks down -z, 90° wide, from 1 to 51 deep.
  const std::array<float, 16> view_projection = {1, 0, 0,      0,  0, 1, 0,      0,
                                                 0, 0, -1.04F, -1, 0, 0, -2.04F, 0};
  const auto frustum =
      ninecell::Frustum3f::from_matrix(view_projection, ninecell::ClipDepth::kMinusOneToOne);

  ninecell::Buffer<ninecell::Id> visible;
  town->query(frustum, visible).check();
  std::printf("drawing %zu of %zu buildings\n", visible.size(), town->size());
  return visible.size() == 2 + 4 + 6 + 8 + 10 ? 0 : 1;  // five rows, each wider than the last
}
