#include "tests/bench/papers/paper_maps.h"

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <string>
#include <utility>

#include "absl/strings/str_join.h"
#include "tests/bench/baselines/grid.h"

namespace keiro::bench {
namespace {

using grid::Cell;

// Unlike the standard distributions, this gives the same numbers with every library.
int Below(int limit, std::mt19937& random) { return static_cast<int>(random() % limit); }

bool IsOpen(const BenchmarkMap& map, Cell cell) {
  return map.cells[cell.y * map.extent.width + cell.x] == '.';
}

BenchmarkMap Solid(std::string name, int side) {
  return {std::move(name), {side, side}, std::string(static_cast<size_t>(side) * side, '#'), {}};
}

// Opens the rectangle that has these opposite corners.
void Carve(BenchmarkMap& map, Cell a, Cell b) {
  for (int y = std::min(a.y, b.y); y <= std::max(a.y, b.y); ++y) {
    for (int x = std::min(a.x, b.x); x <= std::max(a.x, b.x); ++x)
      map.cells[y * map.extent.width + x] = '.';
  }
}

// A perfect maze, dug depth first.
BenchmarkMap Maze(int side, std::mt19937& random) {
  BenchmarkMap map = Solid("Maze", side);
  std::vector<Cell> trail = {{1, 1}};
  std::vector<Cell> choices;
  while (!trail.empty()) {
    choices.clear();
    for (const Cell step : baselines::kSteps) {
      const Cell room = trail.back() + step * 2;
      if (map.extent.Contains(room) && !IsOpen(map, room)) choices.push_back(room);
    }
    if (choices.empty()) {
      trail.pop_back();
    } else {
      const Cell room = choices[random() % choices.size()];
      Carve(map, trail.back(), room);
      trail.push_back(room);
    }
  }
  return map;
}

// A mountain road, 3 cells wide, that crosses the map once in each band of 50 rows. Every 25 cells
// it swerves, and a dead end leaves it.
BenchmarkMap Road(int side, std::mt19937& random) {
  constexpr int kBand = 50;
  constexpr int kStretch = 25;
  BenchmarkMap map = Solid("One road with side roads", side);
  Cell at = {kStretch / 2, kBand / 2};
  const auto drive_to = [&](Cell to) {
    Carve(map, Cell{std::min(at.x, to.x) - 1, std::min(at.y, to.y) - 1},
          Cell{std::max(at.x, to.x) + 1, std::max(at.y, to.y) + 1});
    at = to;
  };
  for (int band = 0; band < side / kBand; ++band) {
    const int middle = band * kBand + kBand / 2;
    const int heading = band % 2 == 0 ? 1 : -1;
    for (int stretch = 1; stretch < side / kStretch; ++stretch) {
      drive_to({at.x, middle - 8 + Below(17, random)});
      const Cell fork = at + Cell{heading * kStretch / 2, 0};
      Carve(map, fork, fork + Cell{0, Below(31, random) - 15});
      drive_to(at + Cell{heading * kStretch, 0});
    }
  }
  return map;
}

// Blocks 8 cells a side, between streets 2 cells wide.
BenchmarkMap City(int side) {
  BenchmarkMap map = Solid("Regular city blocks", side);
  for (int line = 0; line < side; ++line) {
    if (line % 10 >= 2) continue;
    Carve(map, {line, 0}, {line, side - 1});
    Carve(map, {0, line}, {side - 1, line});
  }
  return map;
}

BenchmarkMap CornerToCorner(std::string name, std::initializer_list<std::string> rows) {
  return {std::move(name), {11, 11}, absl::StrJoin(rows, ""), {{{0, 0}, {10, 10}}}};
}

}  // namespace

std::vector<BenchmarkMap> PresearchMaps(int side, int trips) {
  std::mt19937 random(1);
  std::vector<BenchmarkMap> maps = {Maze(side, random), Road(side, random), City(side)};
  for (BenchmarkMap& map : maps) {
    map.trips.resize(trips);
    for (Trip& trip : map.trips) trip = {AnyOpenCell(map, random), AnyOpenCell(map, random)};
  }
  return maps;
}

std::vector<BenchmarkMap> PathSetMaps() {
  // clang-format off
  return {CornerToCorner("Open, most paths", {std::string(121, '.')}),
          CornerToCorner("Some paths, short", {"...........",
                                               ".##.###.##.",
                                               ".##.###.##.",
                                               "...........",
                                               ".##.###.##.",
                                               ".##.###.##.",
                                               ".##.###.##.",
                                               "...........",
                                               ".##.###.##.",
                                               ".##.###.##.",
                                               "..........."}),
          CornerToCorner("Some paths, longer", {"...........",
                                                ".##.###.##.",
                                                "...........",
                                                "#######.##.",
                                                "...........",
                                                ".##.###.##.",
                                                "...........",
                                                ".##.#######",
                                                "...........",
                                                ".##.###.##.",
                                                "..........."})};
  // clang-format on
}

Cell AnyOpenCell(const BenchmarkMap& map, std::mt19937& random) {
  while (true) {
    const Cell cell = {Below(map.extent.width, random), Below(map.extent.height, random)};
    if (IsOpen(map, cell)) return cell;
  }
}

}  // namespace keiro::bench
