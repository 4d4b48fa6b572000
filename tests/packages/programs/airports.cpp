#include <ninecell/ninecell.h>

#include <fstream>
#include <iostream>
#include <string>
#include <vector>

int main() {
  std::ifstream file("airports.csv");
  std::vector<std::string> codes;
  std::vector<ninecell::Point2d> points;
  std::string line;
  std::getline(file, line);
  while (std::getline(file, line)) {
    // Names may hold commas, so count from the end: lat, lon, tz, lid.
    std::size_t comma = line.size();
    for (int field = 0; field < 4; ++field) comma = line.rfind(',', comma - 1);
    const double longitude = std::stod(line.substr(line.find(',', comma + 1) + 1));
    points.push_back({longitude, std::stod(line.substr(comma + 1))});
    codes.push_back(line.substr(1, 4));
  }

  const auto index = ninecell::make_auto<2, double>().value();
  index->assign(points).check();
  ninecell::Pairs pairs;
  ninecell::Buffer<ninecell::Neighbor<double>> nearest;
  index->pairs(0.1001, pairs).check();
  index->nearest({2.35, 48.85}, 5, nearest).check();
  std::cout << pairs.size();
  for (const auto& neighbor : nearest) std::cout << ' ' << codes[neighbor.id];
  std::cout << '\n';
}
