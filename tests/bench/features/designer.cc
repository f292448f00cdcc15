#include "tests/bench/features/designer.h"

#include <cmath>
#include <random>
#include <string>
#include <vector>

namespace keiro::bench {
namespace {

constexpr char kSwamp = 's';
constexpr char kRoad = 'r';

// Value noise from 0 to 1, in blobs about `scale` cells across, with ragged edges.
class Noise {
 public:
  Noise(double scale, std::mt19937& random) : scale_(scale), values_(size_t{kSide} * kSide) {
    for (double& value : values_) value = static_cast<double>(random()) / std::mt19937::max();
  }

  double At(Voxel cell) const {
    return 0.75 * Octave(cell.x / scale_, cell.y / scale_) +
           0.25 * Octave(3 * cell.x / scale_, 3 * cell.y / scale_);
  }

 private:
  static constexpr int kSide = 128;

  double Octave(double x, double y) const {
    const auto left = static_cast<int>(x);
    const auto top = static_cast<int>(y);
    const auto ease = [](double share) { return share * share * (3 - 2 * share); };
    const auto along = [&](int row) {
      const double* values = &values_[row % kSide * kSide];
      return std::lerp(values[left % kSide], values[(left + 1) % kSide], ease(x - left));
    };
    return std::lerp(along(top), along(top + 1), ease(y - top));
  }

  double scale_;
  std::vector<double> values_;
};

Voxel AnyColumn(const Level& level, std::mt19937& random) {
  return AnyCellOf(level.shape.box(), random);
}

Voxel AnyOpenPosition(const Level& level, std::mt19937& random) {
  while (true) {
    if (const Voxel cell = AnyColumn(level, random); level.IsOpen(cell)) return cell;
  }
}

// Where some trip starts, and so not in a pocket that nobody visits.
Voxel AnyPlace(const Level& level, std::mt19937& random) {
  return level.trips[random() % level.trips.size()].start;
}

}  // namespace

Level Wilderness(int side) {
  const grid::Shape shape({side, side}, 1);
  Level level = {shape, std::string(shape.cells(), '.')};
  std::mt19937 random(7);
  const Noise lakes(14, random);
  const Noise villages(40, random);
  shape.box().ForEach([&](Voxel cell) {
    if (lakes.At(cell) > 0.7 || random() % 400 == 0) level.Paint({cell}, '#');
    if (random() % 100 == 0 && villages.At(cell) > 0.55)
      level.Paint({cell, AnyCellOf(Square(cell + Voxel{4, 4}, 3), random)}, '#');
  });
  baselines::TerrainFinder finder = level.ToBaseline();
  finder.FindFlowField(finder.FindNearest({side / 2, side / 2}).first(1));
  shape.box().ForEach([&](Voxel cell) {
    if (finder.CostAt(cell) == baselines::kNoPath) level.Paint({cell}, '#');
  });

  finder = level.ToBaseline();
  random.seed(7);
  constexpr int kUnit = 1000;
  const auto place = [&](Voxel at) {
    return finder.FindNearest({at.x * side / kUnit, at.y * side / kUnit}).front().least;
  };
  while (level.trips.size() < 1000) {
    const grid::Box whole = {{}, {kUnit - 1, kUnit - 1}};
    const Journey trip = {AnyCellOf(whole, random), AnyCellOf(whole, random)};
    if (StepCount(trip.goal - trip.start) > kUnit / 3)
      level.trips.push_back({place(trip.start), place(trip.goal)});
  }
  return level;
}

Level Painted(Level level, unsigned seed) {
  level.profile.weights[kForest] = 2000;
  level.profile.weights[kSwamp] = 5000;
  level.profile.weights[kRoad] = 500;
  std::mt19937 random(seed);
  const Noise trees(40, random);
  const Noise water(30, random);
  level.shape.box().ForEach([&](Voxel cell) {
    if (trees.At(cell) > 0.58) level.Paint({cell}, kForest);
    if (water.At(cell) > 0.72) level.Paint({cell}, kSwamp);
  });
  baselines::TerrainFinder surveyor = level.ToBaseline();
  for (int road = 0; road < 8; ++road) {
    const Voxel from = AnyPlace(level, random);
    if (surveyor.FindPath(from, AnyPlace(level, random)) == baselines::kNoPath) continue;
    for (const Voxel cell : CellsOf(surveyor.waypoints())) level.Paint(Square(cell, 1), kRoad);
  }
  return level;
}

Level WithFineWeights(Level painted) {
  painted.profile.weights[kForest] = 2171;
  painted.profile.weights[kSwamp] = 4999;
  painted.profile.weights[kRoad] = 537;
  return painted;
}

Level WithRandomWeights(Level level) {
  for (int weight = 1; weight <= 9; ++weight)
    level.profile.weights['0' + weight] = weight * grid::kUnitWeight;
  std::mt19937 random(1);
  level.shape.box().ForEach(
      [&](Voxel cell) { level.Paint({cell}, static_cast<char>('1' + random() % 9)); });
  return level;
}

Level WithLinks(Level level, bool both_ways) {
  std::mt19937 random(1);
  for (int link = 0; link < 100; ++link) {
    level.links.push_back(
        {std::to_string(link), AnyOpenPosition(level, random), AnyOpenPosition(level, random),
         static_cast<grid::Weight>(1 + random() % 10) * grid::kUnitWeight, both_ways});
  }
  return level;
}

Level Stacked(const Level& level) {
  constexpr int kFloors = 3;
  Level stack = Painted(level);
  stack.shape = {level.shape.floor(), kFloors};
  std::mt19937 random(1);
  for (int floor = 1; floor < kFloors; ++floor) {
    stack.cells += Painted(level, 1 + floor).cells;
    for (int stair = 0; stair < 8; ++stair) {
      const Voxel top = AnyPlace(level, random) + Voxel{0, 0, floor};
      stack.links.push_back({std::to_string(stack.links.size()), top - Voxel{0, 0, 1}, top,
                             3 * grid::kUnitWeight, /*both_ways=*/true});
    }
  }
  for (Journey& trip : stack.trips) trip.goal.z = kFloors - 1;
  return stack;
}

Level Landscape(int side) {
  const grid::Shape shape({side, side}, 48);
  Level level = {shape, std::string(shape.cells(), '.')};
  level.profile.walking = {.height = 2, .step_up = 1, .drop = 3};
  std::mt19937 random(1);
  const Noise hills(48, random);
  const Noise mesas(24, random);
  const auto surface = [&](Voxel column) {
    const int height = static_cast<int>(32 * hills.At(column)) + (mesas.At(column) > 0.6 ? 3 : 0);
    return Voxel{column.x, column.y, 1 + height};
  };
  grid::Box{{}, {side - 1, side - 1}}.ForEach([&](Voxel column) {
    level.Paint({column, surface(column) - Voxel{0, 0, 1}}, '#');
  });
  for (int tree = 0; tree < side * side / 200; ++tree) {
    const Voxel root = surface(AnyColumn(level, random));
    level.Paint({root, root + Voxel{0, 0, 3}}, '#');
    level.Paint(Square(root + Voxel{0, 0, 3}, 2), '#');
  }
  const auto has_room = [&](Voxel at) {
    return level.IsOpen(at) && level.IsOpen(at + Voxel{0, 0, 1});
  };
  while (level.trips.size() < 1000) {
    const Journey trip = {surface(AnyColumn(level, random)), surface(AnyColumn(level, random))};
    if (has_room(trip.start) && has_room(trip.goal)) level.trips.push_back(trip);
  }
  return level;
}

}  // namespace keiro::bench
