#include "ninecell/lattice.h"

#include <gmock/gmock.h>

#include <tuple>

#include "analysis/scenes.h"
#include "support/thread_executor.h"

namespace ninecell::test {
namespace {

using Atoms = std::vector<Point3d>;
using Entry = std::tuple<Id, Id, CellShift, double, Point3d>;

std::vector<Entry> entries_of(const AtomPairs& found) {
  std::vector<Entry> entries;
  entries.reserve(found.i.size());
  for (std::size_t k = 0; k < found.i.size(); ++k) {
    entries.emplace_back(found.i[k], found.j[k], found.shifts[k], found.distances[k],
                         found.displacements[k]);
  }
  return entries;
}

std::vector<Entry> fresh_list(const Atoms& atoms, const UnitCell& lattice,
                              const NeighborListOptions& options) {
  AtomPairs found;
  NeighborList().update(atoms, lattice, found, options).check();
  return entries_of(found);
}

Point3d shifted(Point3d point, const CellShift& shift, const UnitCell& lattice) {
  const auto& [a, b, c] = lattice.vectors;
  for (int x = 0; x < 3; ++x) point[x] += shift[0] * a[x] + shift[1] * b[x] + shift[2] * c[x];
  return point;
}

/// Tries every shift up to `most` from that which undoes the atoms' `cells`.
std::vector<Entry> try_every_shift(const Atoms& atoms, const UnitCell& lattice,
                                   const NeighborListOptions& options, CellShift most,
                                   std::vector<CellShift> cells = {}) {
  cells.resize(atoms.size());
  for (int x = 0; x < 3; ++x) most[x] *= lattice.periodic[x];
  std::vector<Entry> entries;
  const auto consider = [&](Id i, Id j, CellShift shift) {
    for (int x = 0; x < 3; ++x) shift[x] += cells[i][x] - cells[j][x];
    const Point3d d =
        shifted({atoms[j].x - atoms[i].x, atoms[j].y - atoms[i].y, atoms[j].z - atoms[i].z}, shift,
                lattice);
    const double distance = std::sqrt(d.x * d.x + d.y * d.y + d.z * d.z);
    const double radii = options.radii.empty() ? 0 : options.radii[i] + options.radii[j];
    const auto order = std::pair(j, shift) <=> std::pair(i, CellShift{});
    if (distance <= options.cutoff + radii &&
        (options.half ? std::is_gt(order) : std::is_neq(order))) {
      entries.emplace_back(i, j, shift, distance, d);
    }
  };
  for (Id i = 0; i < atoms.size(); ++i) {
    for (Id j = 0; j < atoms.size(); ++j) {
      for (int a = -most[0]; a <= most[0]; ++a) {
        for (int b = -most[1]; b <= most[1]; ++b) {
          for (int c = -most[2]; c <= most[2]; ++c) consider(i, j, {a, b, c});
        }
      }
    }
  }
  return entries;
}

UnitCell cube(double side) {
  return {{{{side, 0, 0}, {0, side, 0}, {0, 0, side}}}, {true, true, true}};
}

Atoms scatter(std::size_t count, double side, std::mt19937& random) {
  Atoms atoms(count);
  for (Point3d& atom : atoms) {
    for (int x = 0; x < 3; ++x) atom[x] = side * static_cast<double>(random() % 10007) / 10007;
  }
  return atoms;
}

TEST(Lattice, KnownCrystals) {
  Atoms silicon;
  for (const Point3d at : Atoms{{0, 0, 0}, {0, 2, 2}, {2, 0, 2}, {2, 2, 0}}) {
    for (const double by : {0, 1})
      silicon.push_back({(at.x + by) * 5.43 / 4, (at.y + by) * 5.43 / 4, (at.z + by) * 5.43 / 4});
  }
  EXPECT_EQ(fresh_list(silicon, cube(5.43), {.cutoff = 5}).size(), 224U);
  EXPECT_EQ(fresh_list(silicon, cube(5.43), {.cutoff = 5, .half = true}).size(), 112U);
  EXPECT_EQ(fresh_list({{1, 1, 1}}, cube(3), {.cutoff = 3.1}).size(), 6U);
  EXPECT_EQ(fresh_list({{0.1, 0.7, -1e-20}}, cube(3), {.cutoff = 3}).size(), 6U);
  EXPECT_EQ(fresh_list({{1, 1, 1}}, cube(3), {.cutoff = std::nextafter(3.0, 0)}).size(), 0U);
  EXPECT_EQ(fresh_list({}, cube(3), {.cutoff = 5}).size(), 0U);
  EXPECT_EQ(fresh_list(silicon, {}, {.cutoff = kInfinity<double>}).size(), 56U);
}

TEST(Lattice, RandomCellsSlabsAndWiresWithAtomsFarOutside) {
  std::mt19937 random(3);
  for (int round = 0; round < 64; ++round) {
    UnitCell lattice;
    const Atoms slants = scatter(3, 1, random);
    for (int x = 0; x < 3; ++x) {
      lattice.periodic[x] = (round >> x & 1) != 0;
      if (!lattice.periodic[x] && round % 3 != 0) continue;
      lattice.vectors[x] = slants[x];
      lattice.vectors[x][x] += round % 5 == 0 ? -4 : 3;
    }
    Atoms atoms = scatter(6, 3, random);
    std::vector<CellShift> cells(atoms.size());
    std::vector<double> radii;
    for (std::size_t i = 0; i < atoms.size(); ++i) {
      for (int x = 0; x < 3 && (round & 8) != 0; ++x) {
        cells[i][x] = lattice.periodic[x] ? static_cast<int>(random() % 2'000'000) - 1'000'000 : 0;
      }
      atoms[i] = shifted(atoms[i], cells[i], lattice);
      if ((round & 16) != 0) radii.push_back(static_cast<double>(random() % 100) / 40);
    }
    const NeighborListOptions options{
        .cutoff = radii.empty() ? 4.5 : 0, .radii = radii, .half = (round & 32) != 0};
    EXPECT_EQ(fresh_list(atoms, lattice, options),
              try_every_shift(atoms, lattice, options, {5, 5, 5}, cells))
        << round;
  }
}

TEST(Lattice, VerySkewedCells) {
  std::mt19937 random(4);
  const Atoms atoms = scatter(3, 3, random);
  UnitCell lattice = cube(3);
  lattice.vectors[1] = {61, 3, 0};
  lattice.vectors[2] = {-20, 14.5, 3};
  EXPECT_EQ(fresh_list(atoms, lattice, {.cutoff = 4}),
            try_every_shift(atoms, lattice, {.cutoff = 4}, {360, 15, 3}));

  // The cube again, in vectors whose own cell is a million times thinner than the cutoff.
  lattice.vectors[1] = {3000, 3, 0};
  lattice.vectors[2] = {-6000, 9000, 3};
  EXPECT_EQ(fresh_list(atoms, lattice, {.cutoff = 7}).size(),
            fresh_list(atoms, cube(3), {.cutoff = 7}).size());
}

TEST(Lattice, RefusesAtOnce) {
  const auto refusal = [](const Atoms& atoms, const UnitCell& lattice,
                          const NeighborListOptions& options) {
    AtomPairs found;
    NeighborList list;
    list.update(Atoms(1), cube(1), found, {.cutoff = 1}).check();
    const Status status = list.update(atoms, lattice, found, options);
    EXPECT_TRUE(found.i.empty() && found.shifts.empty());
    return status.message();
  };
  using ::testing::HasSubstr;
  const Atoms one(1);
  for (const Point3d third : Atoms{{0, 0, 0}, {3, 3, 0}, {0.1, 0.7, 0}, {1, 2, 1e-17}}) {
    UnitCell flat = cube(3);
    flat.vectors[2] = third;
    EXPECT_THAT(refusal(one, flat, {.cutoff = 1}), HasSubstr("singular"));
  }
  EXPECT_THAT(refusal(one, cube(NAN), {.cutoff = 1}), HasSubstr("vector of the cell"));
  EXPECT_THAT(refusal(one, cube(1), {.cutoff = 1e4}), HasSubstr("too many images"));
  EXPECT_THAT(refusal(one, cube(1), {.cutoff = kInfinity<double>}), HasSubstr("too many images"));
  EXPECT_THAT(refusal(Atoms(10'000), cube(1), {.cutoff = 4}), HasSubstr("2^32 entries"));
  EXPECT_THAT(refusal({{}, {1e12, 0, 0}}, cube(1), {.cutoff = 1}), HasSubstr("row 1: an atom is"));
  EXPECT_THAT(refusal({{}, {NAN, 0, 0}}, cube(1), {.cutoff = 1}), HasSubstr("row 1: a coordinate"));
  EXPECT_THAT(refusal(one, cube(1), {.cutoff = -1}), HasSubstr("cutoff"));
  EXPECT_THAT(refusal(one, cube(1), {.skin = NAN}), HasSubstr("skin"));
  EXPECT_THAT(refusal(one, cube(1), {.radii = std::array{-1.0}}),
              HasSubstr("row 0: an atom's radius"));
  EXPECT_THAT(refusal(one, cube(1), {.radii = std::array{1.0, 1.0}}),
              HasSubstr("one radius for each"));
}

TEST(Lattice, ASkinChangesNoBit) {
  std::mt19937 random(6);
  for (int round = 0; round < 16; ++round) {
    const bool strains = (round & 1) != 0;
    const bool wraps = (round & 2) != 0;
    UnitCell lattice = cube(5);
    lattice.vectors[1].x = 6;
    lattice.periodic[2] = round % 3 != 0;
    Atoms atoms = scatter(20, 5, random);
    const Atoms speeds = scatter(atoms.size(), 0.06, random);
    const std::vector<double> radii((round & 4) != 0 ? atoms.size() : 0, 0.7);
    NeighborListOptions options{.cutoff = 3, .radii = radii, .half = (round & 8) != 0};
    NeighborList list;
    AtomPairs found;
    for (int step = 0; step < 40; ++step) {
      for (std::size_t i = 0; i < atoms.size(); ++i) {
        for (int x = 0; x < 3; ++x) atoms[i][x] += speeds[i][x] - 0.03;
        if (strains) atoms[i].x *= 0.995;
      }
      for (Point3d& vector : lattice.vectors) vector.x *= strains ? 0.995 : 1;
      if (wraps)
        atoms[step % 5] = shifted(atoms[step % 5], {step % 2 == 0 ? 1 : -1, 0, 0}, lattice);
      options.skin = 0.6;
      list.update(atoms, lattice, found, options).check();
      options.skin = 0;
      ASSERT_EQ(entries_of(found), fresh_list(atoms, lattice, options))
          << round << ", step " << step;
    }
    EXPECT_GT(list.searches(), 1U);
    EXPECT_LE(list.searches(), 10U);
  }
}

TEST(Lattice, AnythingMayChangeBetweenUpdates) {
  std::mt19937 random(7);
  Atoms atoms = scatter(30, 6, random);
  std::vector<double> radii(atoms.size(), 0.5);
  UnitCell lattice = cube(6);
  NeighborListOptions options{.cutoff = 2, .skin = 0.5, .half = true};
  const std::function<void()> changes[] = {
      [] {},
      [&] { options.half = false; },
      [&] { options.cutoff = 3; },
      [&] { options.radii = radii; },
      [&] { radii[29] = 2; },
      [&] { options.radii = {}; },
      [&] { lattice.vectors[0].x = 4; },
      [&] { lattice.periodic[1] = false; },
      [&] { atoms.pop_back(); },
  };
  NeighborList list;
  AtomPairs found;
  for (const auto& change : changes) {
    change();
    list.update(atoms, lattice, found, options).check();
    EXPECT_EQ(entries_of(found), try_every_shift(atoms, lattice, options, {3, 2, 2}));
  }
}

TEST(Lattice, ThreadsAndQuantitiesChangeNothingElse) {
  std::mt19937 random(8);
  const Atoms atoms = scatter(2000, 25, random);
  ThreadExecutor threads(3);
  const std::vector<Entry> alone = fresh_list(atoms, cube(25), {.cutoff = 3});
  EXPECT_EQ(fresh_list(atoms, cube(25), {.cutoff = 3, .skin = 1, .executor = &threads}), alone);
  EXPECT_GT(threads.parallel_calls(), 0U);

  AtomPairs found;
  const AtomQuantities only_j{false, true, false, false, false};
  NeighborList().update(atoms, cube(25), found, {.cutoff = 3, .quantities = only_j}).check();
  EXPECT_TRUE(std::ranges::equal(found.j, alone, {}, {},
                                 [](const Entry& entry) { return std::get<1>(entry); }));
  EXPECT_TRUE(found.i.empty() && found.distances.empty() && found.displacements.empty() &&
              found.shifts.empty());
}

}  // namespace
}  // namespace ninecell::test
