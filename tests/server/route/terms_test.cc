// What each term asks of a path, on drawn maps.

#include "server/route/terms.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <numbers>
#include <string>

#include "tests/server/support/scene.h"

namespace keiro::route {
namespace {

using grid::Box;
using grid::Cell;
using grid::Voxel;
using std::numbers::sqrt2;
using test::Scene;
using test::Weighing;
using testing::ElementsAre;

TEST(Goals, TheCheapestWinsAndBlockedOnesAreSkipped) {
  Scene scene({"#.~S...."}, Weighing({{'~', 5}}));
  EXPECT_TRUE(scene.Finds(4, {}, Voxel{3, 0}, {{{0, 0}}, {{1, 0}}, {{7, 0}}}));
  EXPECT_TRUE(scene.Finds(2, {}, Voxel{3, 0}, {{{5, -3}, {20, 3}}}));
  scene.Edit({grid::Block{{{7, 0}}}});
  EXPECT_TRUE(scene.Says(PathStatus::kGoalBlocked, {}, Voxel{3, 0}, {{{0, 0}}, {{7, 0}}}));
  EXPECT_TRUE(scene.Says(PathStatus::kOutOfBounds, {}, Voxel{3, 0}, {{{4, 0}}, {{8, 0}}}));
}

TEST(Goals, TheAnswerNamesTheNearestThatItsEndMeets) {
  Scene scene({"S..#.",  //
               ".....",  //
               "....#"});
  const auto winner = [&](const std::vector<grid::Box>& goals, const Terms& terms) {
    return scene.FindPath({.start = {2, 0}, .goal = {}, .goals = goals, .terms = &terms}).goal;
  };
  EXPECT_EQ(winner({{{4, 0}}, {{0, 0}}, {{0, 0}}}, {}), 1);
  EXPECT_EQ(winner({{{0, 1}}, {{4, 0}}}, {.within = 3}), 1);
  EXPECT_EQ(winner({{{4, 0}}, {{0, 1}}}, {.within = 3, .sight = ""}), 1);
  EXPECT_EQ(winner({{{4, 2}}, {{3, 0}}}, {.partial = true}), 1);
}

TEST(Goals, NoneIsNamedUnseenOnceSightHasUsedUpTheEffort) {
  Scene scene({".#S..................."});
  const std::vector<grid::Box> goals = {{{20, 0}}, {{0, 0}}, {{6, 0}}};
  const Terms terms = {.within = 20, .sight = "", .max_effort = 1};
  const Answer answer =
      scene.FindPath({.start = {2, 0}, .goal = {}, .goals = goals, .terms = &terms});
  EXPECT_TRUE(answer.status == PathStatus::kLimitReached || answer.goal == 2) << answer.goal;
}

TEST(Within, IsACircleWithItsBoundaryRoundAGoalThatMayBeSolid) {
  Scene scene({"S....",  //
               ".....",  //
               ".....",  //
               "....G"});
  scene.Edit({grid::Block{{scene.goal()}}});
  EXPECT_TRUE(scene.Says(PathStatus::kGoalBlocked));
  EXPECT_TRUE(scene.Finds(0, {.within = 5}));
  EXPECT_TRUE(scene.Finds(1, {.within = 4.999}));
  EXPECT_TRUE(scene.Finds(3 * sqrt2, {.within = 1}));
  EXPECT_TRUE(scene.Says(PathStatus::kUnreachable, {.within = 0.5}));
}

TEST(Within, WithSightDoesNotReachThroughAWall) {
  Scene scene({"S#G",  //
               ".#.",  //
               "..."});
  grid::Overrides arrow = {"arrow"};
  arrow.weights['#'] = grid::kUnitWeight;
  scene.Edit({test::Setting(arrow)});
  EXPECT_TRUE(scene.Finds(0, {.within = 2}));
  EXPECT_TRUE(scene.Finds(4, {.within = 2, .sight = ""}));
  EXPECT_TRUE(scene.Finds(0, {.within = 2, .sight = "arrow"}));
}

TEST(Within, SightCountsAgainstTheEffort) {
  test::Drawing rows(40, std::string(40, '.'));
  rows[0][0] = 'S';
  rows[38].assign(40, '#');
  rows[39][20] = 'G';
  Scene scene(rows);
  EXPECT_TRUE(scene.Says(PathStatus::kUnreachable, {.within = 99, .sight = ""}));
  EXPECT_TRUE(scene.Says(PathStatus::kUnreachable, {.within = 2, .sight = "", .max_effort = 2000}));
  EXPECT_TRUE(
      scene.Says(PathStatus::kLimitReached, {.within = 99, .sight = "", .max_effort = 200}));
}

TEST(Partial, EndsNearestASealedOrSolidGoalByTheCheapestOfEquals) {
  Scene scene({"S....",  //
               "~###.",  //
               ".#G#.",  //
               ".###."},
              Weighing({{'~', 3}}));
  EXPECT_TRUE(scene.Says(PathStatus::kUnreachable));
  EXPECT_TRUE(scene.Finds(2, {.partial = true}));
  scene.Edit({grid::SetTerrain{{{1, 0}, {2, 1}}, '~'}, grid::Block{{scene.goal()}}});
  EXPECT_TRUE(scene.Says(PathStatus::kPartial, {.partial = true}));
  EXPECT_TRUE(scene.Finds(4, {.partial = true}));
}

TEST(Start, InsideAWallIsBlockedOnAnyTermsUnlessItIsSnapped) {
  Scene scene({"S#.#G",  //
               "##..."});
  scene.Edit({grid::Block{{scene.start()}}});
  EXPECT_TRUE(scene.Says(PathStatus::kStartBlocked, {.within = 9, .partial = true}));
  EXPECT_TRUE(scene.Finds(4, {.snap_start = true}));
}

TEST(Flee, GoesTheCheapestWayToADistanceOrAsFarAsItCan) {
  Scene scene({"..SG......"});
  EXPECT_TRUE(scene.Finds(2, {.flee = 3}));
  EXPECT_TRUE(scene.Finds(5, {.flee = 3.5}));
  EXPECT_TRUE(scene.Says(PathStatus::kUnreachable, {.flee = 7}));
  EXPECT_TRUE(scene.Finds(7, {.flee = 7, .partial = true}));
}

TEST(Avoid, BlocksForOneQueryAllButWhatTheUnitStandsIn) {
  Scene scene({"S.G",  //
               "..."});
  EXPECT_TRUE(scene.Finds(4, {.avoid = {Box{{1, 0}}}}));
  EXPECT_TRUE(scene.Finds(2, {.avoid = {Box{{0, 0}, {1, 0}}}}));
  EXPECT_TRUE(scene.Says(PathStatus::kUnreachable, {.avoid = {Box{{1, -5}, {1, 5}}}}));
  EXPECT_TRUE(scene.Finds(2));
}

TEST(Limits, AreReachedAndNeverCalledUnreachable) {
  Scene scene(test::WindingCorridor(40, 41), Weighing({{'~', 2}}));
  const std::vector<Box> end = {{{39, 40}}};
  EXPECT_TRUE(scene.Finds(859, {.max_cost = 859}, Voxel{0, 0}, end));
  EXPECT_TRUE(scene.Says(PathStatus::kLimitReached, {.max_cost = 858.9}, Voxel{0, 0}, end));
  scene.Edit({grid::SetTerrain{{{1, 0}}, '~'}});
  EXPECT_TRUE(scene.Says(PathStatus::kLimitReached, {.max_effort = 10}, Voxel{0, 0}, end));
  EXPECT_TRUE(scene.Finds(860, {.max_effort = 100'000}, Voxel{0, 0}, end));
}

TEST(Smooth, CutsAcrossOpenGroundButNotDearGroundOrACorner) {
  Scene scene({"S....",  //
               ".....",  //
               "....G"},
              Weighing({{'~', 20}}));
  const Terms terms = {.smooth = true};
  const Query query = {.start = scene.start(), .goal = scene.goal(), .terms = &terms};
  const Answer answer = scene.FindPath(query);
  EXPECT_THAT(answer.smooth->waypoints, ElementsAre(Cell{0, 0}, Cell{4, 2}));
  EXPECT_NEAR(scene.CostOf(answer) - answer.saving / grid::kStraight, std::hypot(4, 2), 1e-6);
  for (const grid::Terrain terrain : {'~', '#'}) {
    scene.Edit({grid::SetTerrain{{{2, 1}}, terrain}});
    EXPECT_EQ(scene.FindPath(query).smooth->waypoints.size(), 3) << terrain;
  }
}

}  // namespace
}  // namespace keiro::route
