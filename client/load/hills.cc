#include "client/load/hills.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "client/load/terrain.h"

namespace keiro::load {
namespace {

constexpr int kHillsDepth = 32;
constexpr int kMeanHeight = 16;
constexpr int kCliff = 5;  // Too high to climb or to drop from.
constexpr int kCaveFloor = 2;
constexpr int kInner = Hills::kPlotSide - 1;  // The side of a cave, a pillar or the largest work.

}  // namespace

Hills::Hills(int side, Random& random)
    : side_(side),
      terrain_(BlankTerrain(side, side, kHillsDepth)),
      heights_(static_cast<size_t>(side) * side) {
  const double phase = absl::Uniform(random, 0, 2 * std::numbers::pi);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const double rise = 3 * std::sin(x / 17.0 + phase) + 2.5 * std::sin(y / 23.0 + 2 * phase) +
                          1.5 * std::sin((x + y) / 7.0);
      HeightAt(x, y) = kMeanHeight + static_cast<int>(std::lround(rise));
      Paint(terrain_, AreaAt({x, y}, 1, 1, HeightAt(x, y)), '#');
    }
  }
  for (int y = 0; y < side; y += kPlotSide) {
    for (int x = 0; x < side; x += kPlotSide) Decorate({x, y}, random);
  }
  std::ranges::shuffle(order_, random);
}

// The first plot is a cave, so that there is always something cut off.
void Hills::Decorate(Cell corner, Random& random) {
  const auto [x, y, z] = corner;
  const int top = HeightAt(x, y) + kCliff;
  const int percent = corner == Cell() ? 0 : Between(random, 0, 99);
  if (percent < 2) {
    Paint(terrain_, AreaAt({x, y, kCaveFloor}, kInner, kInner, 2), '.');
    cut_off_.push_back({x + 1, y + 1, kCaveFloor - 1});
  } else if (percent < 4) {
    Paint(terrain_, AreaAt(corner, kInner, kInner, top), '#');
    cut_off_.push_back({x + 1, y + 1, top - 1});
  } else if (percent < 24) {
    const bool across = absl::Bernoulli(random, 0.5);
    Paint(terrain_, AreaAt(corner, across ? kPlotSide : 1, across ? 1 : kPlotSide, top), '#');
  } else {
    order_.push_back(corner);
  }
}

Cell Hills::AnyFooting(Random& random) const {
  const Cell plot = order_[absl::Uniform<size_t>(random, 0, order_.size())];
  const int x = plot.x + Between(random, 0, kPlotSide - 1);
  const int y = plot.y + Between(random, 0, kPlotSide - 1);
  return {x, y, HeightAt(x, y)};
}

Cell Hills::AnyCutOffRock(Random& random) const {
  return cut_off_[absl::Uniform<size_t>(random, 0, cut_off_.size())];
}

Patch Hills::Work(uint64_t number) const {
  Random random(number);
  const Cell plot = order_[number % order_.size()];
  const int width = Between(random, 1, kInner);
  const int height = Between(random, 1, kInner);
  const int depth = Between(random, 1, 2);
  int ground = kHillsDepth;
  for (int y = plot.y; y < plot.y + height; ++y) {
    for (int x = plot.x; x < plot.x + width; ++x) ground = std::min(ground, HeightAt(x, y));
  }
  const bool dug = absl::Bernoulli(random, 0.5);
  return {AreaAt({plot.x, plot.y, dug ? ground - depth : ground}, width, height, depth), dug};
}

}  // namespace keiro::load
