#include "server/search/sight.h"

#include <gtest/gtest.h>

#include <random>

#include "client/check/sight.h"
#include "tests/server/support/scene.h"
#include "tests/server/support/trial.h"

namespace keiro::search {
namespace {

TEST(Sight, IsStoppedByACornerThatItOnlyTouches) {
  const grid::Map map = test::MapOf({"..#..",  //
                                     ".....",  //
                                     "....."});
  const Sight sight(map, map.profile().Enterable(), false);
  EXPECT_FALSE(sight.IsClear({0, 0}, {3, 1}));
  EXPECT_FALSE(sight.IsClear({3, 1}, {0, 0}));
  EXPECT_FALSE(sight.IsClear({1, 0}, {3, 2}));
  EXPECT_TRUE(sight.IsClear({0, 0}, {4, 2}));
  EXPECT_FALSE(sight.IsClear({0, 0}, {2, 0}));
  int64_t looked_at = 0;
  EXPECT_TRUE(sight.IsClear({0, 0}, {2, 0}, grid::Box{{2, 0}}, looked_at));
  EXPECT_EQ(looked_at, 3);
}

TEST(Sight, OnABoardIsTheSameAlongLinesOfManyWords) {
  std::mt19937 random(1);
  const grid::Extent extent = {200, 150};
  std::string cells(extent.cells(), '.');
  for (int wall = 0; wall < 200; ++wall) cells[random() % cells.size()] = '#';
  const grid::Map map = grid::Map::Create(extent, cells, grid::Profile::Standard()).value();
  const grid::Board board(map, map.profile());
  const Sight sight(map, map.profile().Enterable(), false);
  const auto below = [&](int end) { return static_cast<int>(random() % end); };
  int clear = 0;
  for (int pair = 0; pair < 20'000; ++pair) {
    const grid::Voxel from = {below(extent.width), below(extent.height)};
    grid::Voxel to = {below(extent.width), below(extent.height)};
    if (pair % 3 == 1) to.x = from.x ^ 1;
    if (pair % 3 == 2) to.y = from.y ^ below(2);
    ASSERT_EQ(IsInSight(board, from, to), sight.IsClear(from, to))
        << Describe(from) << " to " << Describe(to);
    clear += sight.IsClear(from, to) ? 1 : 0;
  }
  EXPECT_GT(clear, 5000);
}

TEST(Sight, AgreesWithThePlainChecker) {
  int clear = 0;
  int on_boards = 0;
  test::ForEachTrial(150, [&](test::Trial& trial) {
    trial.EditAtRandom();
    const std::string name = trial.dice().Percent(70) ? trial.unit() : test::kSeer;
    const check::PlainGrid plain = trial.PlainFor(name);
    const Sight sight(trial.map(), trial.ProfileNamed(name).Enterable(), plain.AmongVoxels());
    const grid::Board board(trial.map(), trial.rules());
    for (int pair = 0; pair < 50; ++pair) {
      const grid::Voxel from = trial.Somewhere();
      const grid::Voxel to = trial.Somewhere();
      const bool seen = InSight(plain, test::PointOf(from), test::PointOf(to));
      ASSERT_EQ(sight.IsClear(from, to), seen)
          << Describe(from) << " to " << Describe(to) << " " << trial.Describe();
      clear += seen ? 1 : 0;
      if (!ShowsSight(trial.ProfileNamed(trial.unit()), trial.ProfileNamed(name))) continue;
      ASSERT_EQ(IsInSight(board, from, to), seen)
          << Describe(from) << " to " << Describe(to) << " " << trial.Describe();
      ++on_boards;
    }
  });
  EXPECT_GT(clear, 1000);
  EXPECT_GT(on_boards, 1000);
}

}  // namespace
}  // namespace keiro::search
