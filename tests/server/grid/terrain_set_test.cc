#include "server/grid/terrain_set.h"

#include <gtest/gtest.h>

#include <array>
#include <bitset>
#include <numeric>
#include <random>

#include "tests/server/support/instruction_sets.h"

namespace keiro::grid {
namespace {

TEST(TerrainSet, KnowsEveryByteOnEveryInstructionSet) {
  std::array<Terrain, 256> every = {};
  std::iota(every.begin(), every.end(), 0);
  std::mt19937 random(1);
  test::ForEachInstructionSet([&] {
    TerrainSet set;
    std::bitset<256> added;
    for (const Terrain terrain : every) {
      added[terrain] = random() % 2 == 0;
      if (added[terrain]) set.Add(terrain);
    }
    for (const Terrain terrain : every) {
      EXPECT_EQ(set.Members(&every[terrain - terrain % 64]) >> terrain % 64 & 1,
                added[terrain] ? 1 : 0);
    }
  });
}

}  // namespace
}  // namespace keiro::grid
