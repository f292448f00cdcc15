#include "server/route/searcher.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <limits>
#include <numbers>
#include <string>
#include <vector>

#include "server/search/waypoints.h"
#include "tests/server/support/model.h"
#include "tests/server/support/scene.h"

namespace keiro::route {
namespace {

using grid::Cell;
using grid::StepRule;
using test::ProfileOf;
using test::Scene;
using test::WaypointsOf;
using testing::ElementsAre;

constexpr double kRoot2 = std::numbers::sqrt2;

TEST(FindPath, GivesTheStartEachTurnAndTheGoal) {
  Scene scene({"S#G",  //
               ".#.",  //
               "..."});
  for (const Algorithm algorithm : test::kEveryAlgorithm) {
    const Answer answer = scene.FindPath(algorithm);
    EXPECT_THAT(WaypointsOf(answer), ElementsAre(Cell{0, 0}, Cell{0, 2}, Cell{2, 2}, Cell{2, 0}));
    EXPECT_EQ(scene.CostOf(answer), 6);
  }
}

TEST(FindPath, WaypointsExpandToEveryCell) {
  std::vector<Cell> cells;
  search::ForEachCell(std::vector<Cell>{{0, 0}, {2, 2}, {2, 4}},
                      [&](Cell c) { cells.push_back(c); });
  EXPECT_THAT(cells, ElementsAre(Cell{0, 0}, Cell{1, 1}, Cell{2, 2}, Cell{2, 3}, Cell{2, 4}));
}

TEST(FindPath, StartEqualToGoalIsOneWaypointAtNoCost) {
  Scene scene({".."});
  const Answer answer = scene.FindPath({{1, 0}, {1, 0}});
  EXPECT_EQ(answer.status, PathStatus::kFound);
  EXPECT_EQ(answer.cost, 0);
  EXPECT_THAT(WaypointsOf(answer), ElementsAre(Cell{1, 0}));
}

TEST(FindPath, SqueezesBetweenDiagonalWallsOnlyWhenTheRuleAllows) {
  for (const StepRule rule : test::kEveryRule) {
    Scene scene({"S#",  //
                 "#G"},
                ProfileOf(rule));
    EXPECT_EQ(scene.FindPath().status,
              rule == StepRule::kAnySides ? PathStatus::kFound : PathStatus::kUnreachable);
  }
}

TEST(FindPath, TellsWhyTheEndsAreWrong) {
  Scene scene({".#"});
  constexpr int kLeast = std::numeric_limits<int>::min();
  for (const Cell outside :
       {Cell{-1, 0}, Cell{2, 0}, Cell{0, 1}, Cell{0, -1}, Cell{kLeast, kLeast}}) {
    EXPECT_EQ(scene.FindPath({outside, {0, 0}}).status, PathStatus::kOutOfBounds);
    EXPECT_EQ(scene.FindPath({{1, 0}, outside}).status, PathStatus::kOutOfBounds);
  }
  EXPECT_EQ(scene.FindPath({{1, 0}, {1, 0}}).status, PathStatus::kStartBlocked);
  EXPECT_EQ(scene.FindPath({{0, 0}, {1, 0}}).status, PathStatus::kGoalBlocked);
}

TEST(FindPath, NeedsNoSearchBetweenRegions) {
  Scene scene({"S.#.G"});
  const Answer answer = scene.FindPath();
  EXPECT_EQ(answer.status, PathStatus::kUnreachable);
  EXPECT_EQ(answer.layer, Layer::kRegions);
}

TEST(FindPath, KeepsItsLandmarksWhileADoorShutsAndReopens) {
  Scene scene({"S..",  //
               "..G"});
  scene.Edit({grid::Block{{{1, 0}}}});
  EXPECT_EQ(scene.FindPath(Algorithm::kLandmarks).layer, Layer::kLandmarks);
  scene.Edit({grid::Open{{{1, 0}}}});
  EXPECT_EQ(scene.FindPath(Algorithm::kLandmarks).layer, Layer::kLandmarks);
}

TEST(FindPath, SetsItsLandmarksAsideWhileAWallIsOpen) {
  // The new best path passes beside the opened cell, without touching it.
  Scene scene({"S#",  //
               ".G"});
  scene.Edit({grid::Open{{{1, 0}}}});
  const Answer answer = scene.FindPath(Algorithm::kLandmarks);
  EXPECT_EQ(answer.layer, Layer::kJump);
  EXPECT_NEAR(scene.CostOf(answer), kRoot2, 1e-6);

  scene.Edit({grid::Block{{{1, 0}}}});
  EXPECT_EQ(scene.FindPath(Algorithm::kLandmarks).layer, Layer::kLandmarks);
}

TEST(FindPath, UsesItsLabelsOnlyWhileTheSameCellsAreOpen) {
  Scene scene({"S#G.",  //
               ".#..",  //
               "...#"});
  EXPECT_EQ(scene.FindPath().layer, Layer::kLabels);
  scene.Edit({grid::Block{{{3, 0}}}});
  EXPECT_EQ(scene.FindPath().layer, Layer::kLandmarks);
  scene.Edit({grid::Open{{{3, 2}}}});
  EXPECT_EQ(scene.FindPath().layer, Layer::kJump);
  scene.Edit({grid::Open{{{3, 0}}}, grid::Block{{{3, 2}}}});
  EXPECT_EQ(scene.FindPath().layer, Layer::kLabels);
  EXPECT_EQ(scene.FindPath({{0, 0}, {0, 2}}).layer, Layer::kDirect);
}

TEST(FindPath, CrossesTheLongestRowAndColumn) {
  const std::string line(grid::kMaxSide, '.');
  Scene row({line});
  EXPECT_EQ(row.CostOf(row.FindPath({{grid::kMaxSide - 1, 0}, {0, 0}})), grid::kMaxSide - 1);
  Scene column(test::Drawing(grid::kMaxSide, "."));
  EXPECT_EQ(column.CostOf(column.FindPath({{0, 0}, {0, grid::kMaxSide - 1}})), grid::kMaxSide - 1);
}

}  // namespace
}  // namespace keiro::route
