#include "server/pathset/trip.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <limits>
#include <string>
#include <vector>

#include "tests/server/support/scene.h"

namespace keiro::pathset {
namespace {

using grid::Cell;
using grid::StepRule;
using route::PathStatus;
using testing::ElementsAre;

constexpr size_t kNoLimit = std::numeric_limits<size_t>::max();

// A scene's trip, with its set built.
class Walker {
 public:
  Walker(const test::Drawing& rows, StepRule rule, size_t most_bytes = kNoLimit)
      : scene_(rows, test::ProfileOf(rule)) {
    Move(scene_.start(), scene_.goal());
    trip_.BuildSet(scene_.view(), most_bytes, scratch_);
  }

  const Trip& trip() const { return trip_; }
  int searches() const { return searches_; }
  PathGraph Paths() { return trip_.Paths(scene_.view().board(), scratch_); }
  uint64_t Count() { return Paths().TakeCensus().paths.Saturated(); }
  std::vector<Cell> Waypoints() const {
    return {trip_.answer().waypoints.begin(), trip_.answer().waypoints.end()};
  }

  Repair Move(Cell start, Cell goal, Doubts doubts = {}) {
    const Repair repair = trip_.Update(scene_.view(), start, goal, doubts, scratch_);
    searches_ += repair == Repair::kPlanned ? 1 : 0;
    return repair;
  }
  Repair Block(Cell cell) {
    scene_.Edit({grid::Block{{cell}}});
    return Move(trip_.start(), trip_.goal(), {.cut = trip_.Touches(cell)});
  }
  Repair Open(Cell cell) {
    scene_.Edit({grid::Open{{cell}}});
    return Move(trip_.start(), trip_.goal(), {.cut = trip_.Touches(cell), .shortcut = true});
  }

 private:
  test::Scene scene_;
  Scratch scratch_;
  Trip trip_;
  int searches_ = 0;
};

const test::Drawing kPapersRoom = {"S......",  //
                                   ".##.##.",  //
                                   ".##.##.",  //
                                   ".##.##.",  //
                                   ".##.##.",  //
                                   ".##.##.",  //
                                   "......G"};

test::Drawing OpenMap(int side) {
  test::Drawing rows(side, std::string(side, '.'));
  rows.front().front() = 'S';
  rows.back().back() = 'G';
  return rows;
}

TEST(PathSet, WorkedExampleHasThreeThenTwoOrOnePathWithOneSearch) {
  Walker middle(kPapersRoom, StepRule::kStraightOnly);
  EXPECT_EQ(middle.trip().answer().cost, 12 * grid::kStraight);
  EXPECT_EQ(middle.Count(), 3);
  middle.Block({3, 3});
  EXPECT_EQ(middle.Count(), 2);
  EXPECT_EQ(middle.searches(), 1);

  Walker bottom(kPapersRoom, StepRule::kStraightOnly);
  bottom.Block({4, 6});
  EXPECT_EQ(bottom.Count(), 1);
  EXPECT_THAT(bottom.Waypoints(), ElementsAre(Cell{0, 0}, Cell{6, 0}, Cell{6, 6}));
  EXPECT_EQ(bottom.searches(), 1);
}

TEST(PathSet, CountsThePathsOfAnOpenMap) {
  EXPECT_EQ(Walker(OpenMap(11), StepRule::kStraightOnly).Count(), 184'756);
  EXPECT_EQ(Walker(OpenMap(11), StepRule::kBothSidesOpen).Count(), 1);
}

TEST(PathSet, CountsPastTheRangeOfADoubleInAFewBytes) {
  constexpr int kSide = 700;
  Walker walker(OpenMap(kSide), StepRule::kStraightOnly);
  const PathCount paths = walker.Paths().TakeCensus().paths;
  EXPECT_EQ(paths.Saturated(), uint64_t{1} << 53);
  EXPECT_NEAR(paths.Log10(), (std::lgamma(2 * kSide - 1) - 2 * std::lgamma(kSide)) / std::log(10),
              1e-9);
  EXPECT_LT(walker.trip().bytes(), 200);
}

TEST(PathSet, KeptInPartSaysSoAndStillHoldsItsOwnPath) {
  const test::Drawing round_a_wall = {"...",  //
                                      "S#G",  //
                                      "..."};
  EXPECT_EQ(Walker(round_a_wall, StepRule::kStraightOnly).Count(), 2);
  Walker walker(round_a_wall, StepRule::kStraightOnly, 0);
  EXPECT_FALSE(walker.trip().set()->complete());
  EXPECT_EQ(walker.Count(), 1);
  EXPECT_EQ(walker.Block(walker.Waypoints()[1]), Repair::kPlanned);
  EXPECT_EQ(walker.trip().answer().cost, 4 * grid::kStraight);
}

TEST(PathSet, IsKeptInPartWhereFindingItWouldTakeTooLong) {
  test::Drawing pillars = OpenMap(41);
  for (int y = 1; y < 40; y += 3) {
    for (int x = 1; x < 40; x += 3) pillars[y][x] = '#';
  }
  const Walker whole(pillars, StepRule::kStraightOnly);
  EXPECT_TRUE(whole.trip().set()->complete());
  EXPECT_FALSE(
      Walker(pillars, StepRule::kStraightOnly, 2 * whole.trip().bytes()).trip().set()->complete());
}

TEST(PathGraph, ListsItsCellsAndChokePoints) {
  Walker walker({"S.#.",  //
                 "....",  //
                 "##.G"},
                StepRule::kStraightOnly);
  const PathGraph paths = walker.Paths();
  EXPECT_THAT(paths.Cells(), ElementsAre(Cell{0, 0}, Cell{1, 0}, Cell{0, 1}, Cell{1, 1}, Cell{2, 1},
                                         Cell{3, 1}, Cell{2, 2}, Cell{3, 2}));
  EXPECT_THAT(paths.TakeCensus().choke_points,
              ElementsAre(Cell{0, 0}, Cell{1, 1}, Cell{2, 1}, Cell{3, 2}));
  EXPECT_EQ(paths.Alternatives(10).size(), 4);
}

TEST(PathGraph, SpreadsAlternativesApart) {
  EXPECT_THAT(Walker(OpenMap(9), StepRule::kStraightOnly).Paths().Alternatives(2),
              ElementsAre(ElementsAre(Cell{0, 0}, Cell{8, 0}, Cell{8, 8}),
                          ElementsAre(Cell{0, 0}, Cell{0, 8}, Cell{8, 8})));
}

TEST(Trip, KeepsItsPathWhileThatIsShortest) {
  Walker walker({"S...#",  //
                 ".....",  //
                 "....G"},
                StepRule::kBothSidesOpen);
  const std::vector<Cell> path = walker.Waypoints();
  EXPECT_EQ(walker.Block({3, 0}), Repair::kNone);
  EXPECT_EQ(walker.Open({4, 0}), Repair::kChecked);
  EXPECT_EQ(walker.Waypoints(), path);
  EXPECT_EQ(walker.searches(), 1);
}

TEST(Trip, SearchesOnlyWhenNoPathIsLeftAndRevivesWhenAWayOpens) {
  Walker walker(kPapersRoom, StepRule::kStraightOnly);
  EXPECT_EQ(walker.Block({6, 3}), Repair::kSurvivor);
  EXPECT_EQ(walker.Block({5, 6}), Repair::kPlanned);
  EXPECT_EQ(walker.trip().answer().status, PathStatus::kUnreachable);
  EXPECT_EQ(walker.Open({1, 1}), Repair::kChecked);
  EXPECT_EQ(walker.Open({6, 3}), Repair::kPlanned);
  EXPECT_EQ(walker.trip().answer().cost, 12 * grid::kStraight);
}

TEST(Trip, AdvancesAlongItsPathOrItsSetWithoutASearch) {
  Walker walker(kPapersRoom, StepRule::kStraightOnly);
  ASSERT_THAT(walker.Waypoints(), ElementsAre(Cell{0, 0}, Cell{6, 0}, Cell{6, 6}));
  EXPECT_EQ(walker.Move({2, 0}, {6, 6}), Repair::kAdvanced);
  EXPECT_EQ(walker.Count(), 2);
  EXPECT_EQ(walker.Move({3, 2}, {6, 6}), Repair::kSurvivor);
  EXPECT_THAT(walker.Waypoints(), ElementsAre(Cell{3, 2}, Cell{3, 6}, Cell{6, 6}));
  EXPECT_EQ(walker.Move({3, 6}, {4, 6}), Repair::kSurvivor);
  EXPECT_EQ(walker.Move({4, 6}, {4, 6}), Repair::kAdvanced);
  EXPECT_THAT(walker.Waypoints(), ElementsAre(Cell{4, 6}));
  EXPECT_EQ(walker.searches(), 1);
  EXPECT_EQ(walker.Move({0, 3}, {4, 6}), Repair::kPlanned);
}

}  // namespace
}  // namespace keiro::pathset
