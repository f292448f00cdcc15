#include "server/maze/generator.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <tuple>

#include "drawn.h"
#include "server/maze/carvers.h"
#include "tests/server/support/fuse.h"
#include "tests/server/support/trial.h"

namespace keiro::maze {
namespace {

// The parts that doors make of the rooms, by union and find.
class Parts {
 public:
  explicit Parts(size_t size) : into_(size) { std::iota(into_.begin(), into_.end(), 0); }

  // False if they were joined already.
  bool Join(Room a, Room b) {
    a = Find(a);
    b = Find(b);
    into_[a] = b;
    return a != b;
  }

 private:
  Room Find(Room room) {
    while (into_[room] != room) room = into_[room] = into_[into_[room]];
    return room;
  }

  std::vector<Room> into_;
};

// How many loops it has, given that nothing may be cut off and no door may lead outside.
int64_t LoopsOf(const Rooms& rooms) {
  Parts parts(rooms.numbers());
  int64_t joins = 0;
  int64_t loops = 0;
  Ways outward = 0;
  rooms.ForEach([&](Room room) {
    outward |= rooms.doors(room) & ~rooms.Neighbours(room);
    ForEachWay(rooms.doors(room) & (Way(kEast) | Way(kSouth) | Way(kUp)), [&](Direction door) {
      ++(parts.Join(room, rooms.Beyond(room, door)) ? joins : loops);
    });
  });
  EXPECT_EQ(outward, 0);
  EXPECT_EQ(joins, rooms.count() - 1);
  return loops;
}

Recipe AnyRecipe(Generator generator, Random& random) {
  const auto side = [&](int most) { return int64_t{1} + 2 * random.Below(most); };
  return {generator, side(14), side(14), random.Below(3) == 0 ? side(5) : 1, random.Bits()};
}

TEST(Generate, MakesAPerfectMazeOfAnyShape) {
  Random random(1);
  for (int round = 0; round < 600 * test::SeedFactor(); ++round) {
    Recipe recipe = AnyRecipe(kPerfectGenerators[round % 6], random);
    if (recipe.generator == Generator::kGrowingTree) recipe.branching = random.Below(3) / 2.0;
    const Rooms rooms = Generate(recipe).value();
    ASSERT_EQ(LoopsOf(rooms), 0) << round;
    ASSERT_EQ(std::ranges::count(rooms.Terrain(), '.'), 2 * rooms.count() - 1) << round;
    ASSERT_EQ(ShapeOf(recipe).value().box().size(), rooms.cells());
  }
}

TEST(Generate, AddsExactlyTheLoopsAskedFor) {
  for (const int loops : {1, 7, 16})
    EXPECT_EQ(LoopsOf(Generate({.width = 9, .loops = loops}).value()), loops);
  EXPECT_THAT(Generate({.width = 9, .loops = 17}).status().message(),
              testing::HasSubstr("only 16 walls"));
}

TEST(Generate, JoinsEveryRoomOfADecoyMazeAndThinsItsCrowds) {
  Random random(2);
  for (int round = 0; round < 100; ++round)
    LoopsOf(Generate(AnyRecipe(Generator::kDecoy, random)).value());
  const Rooms rooms = Generate({Generator::kDecoy, 29, 29, 29}).value();
  EXPECT_GT(LoopsOf(rooms), rooms.count() / 10);
  int crowded = 0;
  rooms.ForEach([&](Room room) { crowded += std::popcount(rooms.doors(room)) > 4 ? 1 : 0; });
  EXPECT_LT(crowded, rooms.count() / 20);
}

// These never change: a game may store a seed in place of its maze.
TEST(Generate, GivesEachSeedTheSameMazeEverywhere) {
  std::vector<uint64_t> sums;
  for (int generator = 0; generator <= static_cast<int>(Generator::kDecoy); ++generator) {
    uint64_t sum = 0;
    for (const int depth : {1, 9}) {
      for (const char cell :
           Generate({static_cast<Generator>(generator), 41, 31, depth, 7, 5}).value().Terrain())
        sum = grid::Scramble(sum + cell);
    }
    sums.push_back(sum % 1'000'000);
  }
  EXPECT_THAT(sums, testing::ElementsAre(921792, 825110, 480528, 512864, 294622, 934324, 272232));
}

// Pearson's statistic, over the 192 spanning trees of 3x3 rooms.
double UnevennessOf(Generator generator) {
  constexpr int kTrees = 192;
  constexpr int kEach = 100;
  std::map<std::string, int> counts;
  for (uint64_t seed = 0; seed < uint64_t{kTrees} * kEach; ++seed)
    ++counts[Generate({.generator = generator, .width = 5, .seed = seed}).value().Terrain()];
  EXPECT_EQ(counts.size(), kTrees);
  double statistic = 0;
  for (const auto& [maze, count] : counts)
    statistic += 1.0 * (count - kEach) * (count - kEach) / kEach;
  return statistic;
}

TEST(AldousBroder, MakesEveryMazeEquallyOftenAsKruskalDoesNot) {
  constexpr double kOneInAThousand = 257;  // With 191 degrees of freedom.
  EXPECT_LT(UnevennessOf(Generator::kAldousBroder), kOneInAThousand);
  EXPECT_GT(UnevennessOf(Generator::kKruskal), kOneInAThousand);
}

TEST(Kruskal, GivesTheMazeOfTakingTheWallsInOrder) {
  // The larger ones take several bands.
  for (const Voxel size :
       {Voxel{7, 5, 1}, {300, 260, 1}, {5000, 20, 1}, {1, 36000, 1}, {45, 45, 35}}) {
    Rooms plain(size);
    std::vector<std::tuple<uint32_t, Room, int>> walls;
    plain.ForEach([&](Room room) {
      for (int axis = 0; axis < 3; ++axis) {
        if ((plain.Neighbours(room) & Way(Opposite(Along(axis)))) != 0)
          walls.emplace_back(RankOfWall(5, room, axis), room, axis);
      }
    });
    std::ranges::sort(walls);
    Parts parts(plain.numbers());
    for (const auto& [rank, room, axis] : walls) {
      const Direction door = Opposite(Along(axis));
      if (parts.Join(room, plain.Beyond(room, door))) plain.Open(room, door);
    }
    Rooms rooms(size);
    CarveKruskal(rooms, 5);
    EXPECT_TRUE(rooms.Terrain() == plain.Terrain()) << size.x;
  }
}

TEST(Generate, RefusesWhatItCannotMake) {
  const auto refusal = [](const Recipe& recipe) {
    return std::string{Generate(recipe).status().message()};
  };
  EXPECT_THAT(refusal({.width = 10}), testing::HasSubstr("10x10: each side must be odd"));
  EXPECT_THAT(refusal({.width = 0}), testing::HasSubstr("odd"));
  EXPECT_THAT(refusal({.width = 9, .depth = 4}), testing::HasSubstr("odd"));
  EXPECT_THAT(refusal({.width = 4'294'967'295}), testing::HasSubstr("134217728 cells"));
  EXPECT_THAT(refusal({Generator::kAldousBroder, 2003, 1}), testing::HasSubstr("limit is 2001"));
  EXPECT_THAT(refusal({.branching = 0.5}), testing::HasSubstr("only growing-tree"));
  EXPECT_THAT(refusal({.generator = Generator::kGrowingTree, .branching = NAN}),
              testing::HasSubstr("from 0 to 1"));
}

TEST(Generate, FailsRatherThanGiveAMazeThatWasCutShort) {
  for (int generator = 0; generator <= static_cast<int>(Generator::kDecoy); ++generator) {
    test::Fuse fuse(3500);
    EXPECT_FALSE(Generate({static_cast<Generator>(generator), 301}).ok()) << generator;
  }
}

}  // namespace
}  // namespace keiro::maze
