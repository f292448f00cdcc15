// How weights, sizes, links, floors and voxels shape a path, on drawn maps.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <numbers>
#include <string>

#include "absl/strings/str_cat.h"
#include "tests/server/support/scene.h"

namespace keiro::route {
namespace {

using grid::Cell;
using grid::PutLink;
using grid::Voxel;
using std::numbers::sqrt2;
using std::numbers::sqrt3;
using test::Scene;
using test::Weighing;
using testing::ElementsAre;

grid::Profile Sized(int size, grid::Profile profile = grid::Profile::Standard()) {
  profile.size = size;
  return profile;
}

grid::Profile Flyer(int moves, grid::Corners corners = grid::Corners::kNever) {
  grid::Profile profile = grid::Profile::Standard();
  profile.moves = moves;
  profile.corners = corners;
  return profile;
}

grid::Profile Walker(grid::Walking walking) {
  grid::Profile profile = grid::Profile::Standard();
  profile.walking = walking;
  return profile;
}

TEST(Weights, SendAPathRoundDearGround) {
  Scene scene({"S.~~.G",  //
               "..~~..",  //
               "......"},
              Weighing({{'~', 4}}));
  EXPECT_TRUE(scene.Finds(1 + 4 * sqrt2));
}

TEST(Weights, BelowOneDrawAPathOntoARoad) {
  Scene scene({"S.......G",  //
               ".........",  //
               "========="},
              Weighing({{'=', 0.1}}));
  EXPECT_TRUE(scene.Finds(1 + 0.1 * sqrt2 + 0.7 + 2));
}

TEST(Weights, AreThoseOfTheCellsEntered) {
  Scene scene({"~.G"}, Weighing({{'~', 9}}));
  EXPECT_TRUE(scene.Finds(2));
  EXPECT_TRUE(scene.Finds(10, {}, Voxel{2, 0}, {{{0, 0}}}));
  EXPECT_TRUE(scene.Finds(0, {}, Voxel{0, 0}, {{{0, 0}}}));
}

TEST(Weights, OfAMillionNeitherOverflowNorHideAThousandth) {
  Scene scene({absl::StrCat("S", std::string(200, 'X'), "rG")},
              Weighing({{'X', 1e6}, {'r', 0.001}}));
  EXPECT_TRUE(scene.Finds(200e6 + 1.001));
  EXPECT_EQ(scene.FindPath().cost, 200'000'001'001 * grid::kStraight);
}

TEST(Weights, FollowAnEditOfTheTerrain) {
  Scene scene({"S.G",  //
               "..."},
              Weighing({{'~', 7}}));
  EXPECT_TRUE(scene.Finds(2));
  scene.Edit({grid::SetTerrain{{{1, 0}}, '~'}});
  EXPECT_TRUE(scene.Finds(2 * sqrt2));
  scene.Edit({grid::Block{{{0, 1}}}, grid::Block{{{2, 1}}}, grid::Block{{{1, 1}}}});
  EXPECT_TRUE(scene.Finds(8));
}

TEST(Size, FitsAGapOfExactlyItsOwn) {
  const test::Drawing rows = {"S..#G..",  //
                              ".......",  //
                              "...#...",  //
                              ".......",  //
                              "......."};
  EXPECT_TRUE(Scene(rows).Finds(2 + sqrt2 + 2));
  EXPECT_TRUE(Scene(rows, Sized(2)).Finds(2 + sqrt2 + 3 + 3));
  Scene tank(rows, Sized(3));
  EXPECT_TRUE(tank.Says(PathStatus::kUnreachable));
  tank.Edit({grid::Open{{{3, 2}}}});
  EXPECT_TRUE(tank.Finds(6));
}

TEST(Size, MayNotHangOverTheEdge) {
  Scene scene({"S..G",  //
               "...."},
              Sized(2));
  EXPECT_TRUE(scene.Says(PathStatus::kGoalBlocked));
  EXPECT_TRUE(scene.Finds(2, {.within = 0}));
  EXPECT_EQ(scene.FindPath({{0, 1}, {0, 0}}).status, PathStatus::kStartBlocked);
}

TEST(Size, PaysTheLargestWeightUnderIt) {
  Scene scene({"S..G.",  //
               "..~.."},
              Sized(2, Weighing({{'~', 4}})));
  EXPECT_TRUE(scene.Finds(4 + 4 + 1));
}

TEST(Links, AreTakenEvenBehindTheStartAndOnlyTheWayTheyLead) {
  Scene scene({"..S..........G."});
  scene.Edit({PutLink{{"gate", {0, 0}, {14, 0}, 250}}});
  EXPECT_TRUE(scene.Finds(3.25));
  const Answer answer = scene.FindPath();
  EXPECT_THAT(test::WaypointsOf(answer),
              ElementsAre(Cell{2, 0}, Cell{0, 0}, Cell{14, 0}, Cell{13, 0}));
  EXPECT_THAT(answer.hops, ElementsAre(search::Hop{1, "gate"}));
  EXPECT_TRUE(scene.Finds(11, {}, Voxel{13, 0}, {{{2, 0}}}));

  scene.Edit({PutLink{{"gate", {0, 0}, {14, 0}, 250, true}}});
  EXPECT_TRUE(scene.Finds(3.25, {}, Voxel{13, 0}, {{{2, 0}}}));
  scene.Edit({grid::Block{{{14, 0}}}});
  EXPECT_TRUE(scene.Finds(11));
}

TEST(Links, ServeOnlyTheProfilesThatTheyName) {
  Scene scene({"S#G"});
  scene.Edit({test::Setting({"ghost"}), PutLink{{"crack", {0, 0}, {2, 0}, 1000, true, {"ghost"}}}});
  EXPECT_TRUE(scene.Says(PathStatus::kUnreachable));
  scene.Edit({PutLink{{"crack", {0, 0}, {2, 0}, 1000, true, {"ghost", "default"}}}});
  EXPECT_TRUE(scene.Finds(1));
  scene.Edit({grid::RemoveLink{"crack"}});
  EXPECT_TRUE(scene.Says(PathStatus::kUnreachable));
}

TEST(Floors, AreJoinedByLinksAlone) {
  Scene scene({"S..", "...", "",  //
               "G..", "..."});
  EXPECT_TRUE(scene.Says(PathStatus::kUnreachable));
  EXPECT_TRUE(scene.Says(PathStatus::kUnreachable, {.within = 1000}));
  scene.Edit({PutLink{{"stairs", {2, 0, 0}, {2, 0, 1}, 3000, true}}});
  EXPECT_TRUE(scene.Finds(7));
}

TEST(Flight, TakesSixOrTwentySixMovesByTheCornerRule) {
  const test::Drawing rows = {"S.", "#.", "",  //
                              "..", ".G"};
  EXPECT_TRUE(Scene(rows, Flyer(6)).Finds(3));
  EXPECT_TRUE(Scene(rows, Flyer(26)).Finds(1 + sqrt2));
  EXPECT_TRUE(Scene(rows, Flyer(26, grid::Corners::kOne)).Finds(sqrt3));
}

TEST(Walking, NeedsGroundHeadroomAndAStepThatItCanClimbOrDrop) {
  const test::Drawing ledge = {"S##.", "",  //
                               ".##.", "",  //
                               "..G.", "",  //
                               "..#."};
  EXPECT_TRUE(Scene(ledge, Walker({1, 1, 9})).Says(PathStatus::kUnreachable));
  EXPECT_TRUE(Scene(ledge, Walker({2, 2, 0})).Says(PathStatus::kGoalBlocked));
  Scene climber(ledge, Walker({1, 2, 1}));
  EXPECT_TRUE(climber.Finds(2 + sqrt2));
  EXPECT_TRUE(climber.Says(PathStatus::kUnreachable, {}, Voxel{0, 0, 0}, {{{3, 0, 0}}}));
  EXPECT_TRUE(climber.Says(PathStatus::kGoalBlocked, {}, Voxel{0, 0, 0}, {{{3, 0, 2}}}));
  climber.Edit({grid::Block{{{3, 0}}}});
  EXPECT_TRUE(climber.Finds(2 + 2 * sqrt2, {}, Voxel{0, 0, 0}, {{{3, 0, 1}}}));
}

TEST(Rows, DoNotRunOnIntoTheNextAtTheEdgeOfAWord) {
  for (const int width : {62, 63, 64, 65}) {
    test::Drawing rows = {std::string(width, '.'), std::string(width, '#'),
                          std::string(width, '.')};
    rows[2][0] = 'G';
    EXPECT_TRUE(Scene(rows).Says(PathStatus::kUnreachable));
    rows[1].back() = '.';
    EXPECT_TRUE(Scene(rows).Finds(2 * width));
  }
}

}  // namespace
}  // namespace keiro::route
