// Trips against Dijkstra's algorithm and against listing every path, through random edits and
// moves.

#include "server/pathset/trip_table.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <map>
#include <vector>

#include "server/search/waypoints.h"
#include "tests/server/support/fuse.h"
#include "tests/server/support/model.h"
#include "tests/server/support/plain_count.h"
#include "tests/server/support/scene.h"

namespace keiro::pathset {
namespace {

using grid::Cell;
using route::PathStatus;
using test::Dice;

constexpr size_t kUncapped = std::numeric_limits<size_t>::max();

std::vector<Cell> CellsOf(std::span<const Cell> waypoints) {
  std::vector<Cell> cells;
  search::ForEachCell(waypoints, [&](Cell cell) { cells.push_back(cell); });
  return cells;
}

// A table on a random map, and the truth about that map.
struct Field {
  Field(grid::Extent extent, grid::StepRule rule, Dice& dice)
      : profile(test::ProfileOf(rule)),
        model(extent, dice),
        plain(model.ToPlainGrid(profile)),
        view(model.ToMap(profile), profile, {}),
        indexes(test::IndexesOf(view.board().map(), profile)),
        table(view.board().map()) {
    view.MoveTo(grid::Map(view.board().map()), indexes);
  }

  // The model must have applied them already.
  void Edit(const std::vector<grid::Change>& changes, Dice& dice) {
    const grid::Map map = view.board().map().Edit(changes).value();
    if (dice.Percent(40)) test::Maintain(indexes, map, profile, dice);
    view.MoveTo(map, indexes);
    plain = model.ToPlainGrid(profile);
  }

  std::map<Slot, Repair> Update() {
    std::map<Slot, Repair> repairs;
    table.Update(view, kUncapped, scratch,
                 [&](Slot slot, Repair repair) { repairs[slot] = repair; });
    return repairs;
  }

  testing::AssertionResult IsExact(Cell start, Cell goal, const route::Answer& answer) const {
    return test::IsExact(plain, start, goal, answer,
                         view.board().weights().ToUserCost(answer.cost));
  }

  grid::Profile profile;
  test::Model model;
  check::PlainGrid plain;
  route::View view;
  route::Indexes indexes;
  TripTable table;
  Scratch scratch;
};

// How many shortest paths pass through each cell, by walking every one of them.
std::vector<double> ListPathsThrough(const check::PlainGrid& plain, Cell start, Cell goal) {
  const std::vector<double> to_goal = plain.CostsFrom({goal.x, goal.y});
  std::vector<double> through(to_goal.size());
  const auto walk = [&](const auto& self, check::Point from) -> double {
    double paths = to_goal[plain.IndexOf(from)] == 0 ? 1 : 0;
    for (const Cell step : grid::kSteps) {
      const check::Point to = {from.x + step.x, from.y + step.y};
      if (plain.IsOpen(to) && plain.StepCost(from, to) + to_goal[plain.IndexOf(to)] <
                                  to_goal[plain.IndexOf(from)] + 1e-9) {
        paths += self(self, to);
      }
    }
    through[plain.IndexOf(from)] += paths;
    return paths;
  };
  walk(walk, {start.x, start.y});
  return through;
}

void ExpectEveryShortestPath(Field& field, const Trip& trip) {
  const check::PlainGrid& plain = field.plain;
  const Cell start = trip.start();
  const Cell goal = trip.goal();
  const PathGraph graph = trip.Paths(field.view.board(), field.scratch);
  ASSERT_TRUE(test::HoldsEveryPath(
      graph, plain,
      plain.weights.size() <= 100
          ? ListPathsThrough(plain, start, goal)
          : test::CountPathsThrough(plain, {start.x, start.y}, {{goal.x, goal.y}})));
  for (const std::vector<Cell>& path : graph.Alternatives(5)) {
    ASSERT_TRUE(field.IsExact(start, goal, {.cost = trip.answer().cost, .waypoints = path}));
  }
}

class Trips : public testing::TestWithParam<grid::StepRule> {};

TEST_P(Trips, KeepEveryShortestPathThroughWallsAndSearchOnlyWhenNoneIsLeft) {
  int survivors = 0;
  for (int seed = 0; seed < 300; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const std::vector<grid::Extent> extents = {{9, 9},   {6, 12},  {10, 5},
                                               {24, 24}, {140, 9}, {9, 140}};
    Field field(extents[seed % extents.size()], GetParam(), dice);
    const Slot slot =
        field.table.Add(dice.CellIn(field.model.extent()), dice.CellIn(field.model.extent()));
    const Trip& trip = field.table[slot];
    field.Update();
    for (int round = 0; round < 8 && trip.answer().status == PathStatus::kFound; ++round) {
      field.table.Settle(slot, field.view, kUncapped, field.scratch);
      ASSERT_NO_FATAL_FAILURE(ExpectEveryShortestPath(field, trip));
      const std::vector<Cell> cells = dice.Percent(50)
                                          ? CellsOf(trip.answer().waypoints)
                                          : trip.Paths(field.view.board(), field.scratch).Cells();
      const Cell cell = cells[dice.Below(static_cast<int>(cells.size()))];
      const grid::Cost cost = trip.answer().cost;
      if (dice.Percent(25)) {
        field.table.MoveStart(slot, cell);
        ASSERT_LT(field.Update()[slot], Repair::kPlanned);
      } else {
        field.Edit({field.model.Block({cell})}, dice);
        const Repair repair = field.Update()[slot];
        ASSERT_EQ(repair == Repair::kPlanned,
                  trip.answer().status != PathStatus::kFound || trip.answer().cost != cost);
        survivors += repair == Repair::kSurvivor ? 1 : 0;
      }
      ASSERT_TRUE(field.IsExact(trip.start(), trip.goal(), trip.answer()));
    }
  }
  EXPECT_GT(survivors, 100);
}

TEST_P(Trips, StayExactAndSteadyThroughAnyMixOfWallsOpeningsAndMoves) {
  std::map<Repair, int> seen;
  for (int seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const std::vector<grid::Extent> extents = {{7, 7}, {12, 12}, {66, 5}, {18, 14}, {1, 20}};
    const grid::Extent extent = extents[seed % extents.size()];
    Field field(extent, GetParam(), dice);
    std::map<Slot, std::pair<Cell, Cell>> ends;
    std::vector<Cell> doors;
    for (int round = 0; round < 40; ++round) {
      while (ends.size() < 8) {
        const std::pair trip = {dice.CellIn(extent), dice.CellIn(extent)};
        ends[field.table.Add(trip.first, trip.second)] = trip;
      }
      for (int edits = dice.Below(3); edits > 0; --edits) {
        if (dice.Percent(10)) {
          field.Edit(field.model.EditAtRandom(dice), dice);
        } else if (dice.Percent(45)) {
          field.Edit({field.model.Block({doors.emplace_back(dice.CellIn(extent))})}, dice);
        } else {
          const bool door = !doors.empty() && dice.Percent(60);
          field.Edit({field.model.Open({door ? doors[dice.Below(static_cast<int>(doors.size()))]
                                             : dice.CellIn(extent)})},
                     dice);
        }
      }
      std::map<Slot, std::vector<Cell>> before;
      for (auto& [slot, trip] : ends) {
        const std::vector<Cell>& path = before[slot] =
            CellsOf(field.table[slot].answer().waypoints);
        const auto somewhere = [&](Cell from) {
          if (!path.empty() && dice.Percent(50))
            return path[dice.Below(static_cast<int>(path.size()))];
          const Cell near = from + grid::kSteps[dice.Below(8)];
          return extent.Contains(near) && dice.Percent(70) ? near : dice.CellIn(extent);
        };
        if (dice.Percent(12)) field.table.MoveStart(slot, trip.first = somewhere(trip.first));
        if (dice.Percent(5)) field.table.MoveGoal(slot, trip.second = somewhere(trip.second));
      }
      if (dice.Percent(10)) field.table.Remove(ends.extract(ends.begin()).key());

      std::map<Slot, Repair> repairs = field.Update();
      for (const auto& [slot, wanted] : ends) {
        const Trip& trip = field.table[slot];
        ASSERT_TRUE(field.IsExact(wanted.first, wanted.second, trip.answer())) << "round " << round;
        ++seen[repairs[slot]];

        // An old path that is still a shortest one is kept, and any other is reported.
        std::vector<Cell> old;
        for (const Cell cell : before[slot]) search::Extend(old, cell);
        const bool same = std::ranges::equal(old, trip.answer().waypoints);
        if (!old.empty() && field.IsExact(wanted.first, wanted.second,
                                          {.cost = trip.answer().cost, .waypoints = old})) {
          ASSERT_TRUE(same && repairs[slot] <= Repair::kChecked);
        }
        ASSERT_TRUE(same || repairs[slot] >= Repair::kAdvanced);

        if (dice.Percent(60))
          field.table.Settle(slot, field.view, dice.Percent(90) ? kUncapped : 0, field.scratch);
        if (dice.Percent(5) && trip.answer().status == PathStatus::kFound) {
          field.table.Complete(slot, field.view, kUncapped, field.scratch);
          ASSERT_NO_FATAL_FAILURE(ExpectEveryShortestPath(field, trip));
        }
      }
    }
  }
  for (const Repair repair :
       {Repair::kNone, Repair::kChecked, Repair::kAdvanced, Repair::kSurvivor, Repair::kPlanned}) {
    EXPECT_GT(seen[repair], 20) << "repair " << static_cast<int>(repair) << " was hardly tried";
  }
}

INSTANTIATE_TEST_SUITE_P(EveryRule, Trips, testing::ValuesIn(test::kEveryRule),
                         [](const auto& rule) { return std::to_string(rule.index); });

TEST(TripTable, NoticesAnOpeningAheadOfAUnitThatWasWalledInBehind) {
  const test::Drawing rows = {".......#...",  //
                              "######.#.##",  //
                              "######.#.##",  //
                              "######.#.##",  //
                              "######...##"};
  const grid::Map before = test::MapOf(rows);
  const grid::Map after =
      before.Edit(std::vector<grid::Change>{grid::Block{{{1, 0}}}, grid::Open{{{7, 0}}}}).value();
  TripTable table(before);
  Scratch scratch;
  const Slot slot = table.Add({0, 0}, {10, 0});
  for (const grid::Map& map : {before, after}) {
    table.Update({map, map.profile(), test::IndexesOf(map, map.profile())}, kUncapped, scratch,
                 [](Slot, Repair) {});
    table.MoveStart(slot, {3, 0});
  }
  EXPECT_EQ(table[slot].answer().cost, 7 * grid::kStraight);
}

// Whether the edit made the scene's trip do anything at all.
class Openings : public testing::Test {
 protected:
  Openings() {
    table_.Add(scene_.start(), scene_.goal());
    Disturbs(grid::Open{{scene_.start()}});
  }
  bool Disturbs(const grid::Change& change) {
    scene_.Edit({change});
    bool disturbed = false;
    table_.Update(scene_.view(), kUncapped, scratch_, [&](Slot, Repair) { disturbed = true; });
    return disturbed;
  }

  test::Scene scene_{{"...S###G.......#",  //
                      "....###.......#.",  //
                      "....###.........",  //
                      "....###.........",  //
                      "................"}};
  TripTable table_{scene_.view().board().map()};
  Scratch scratch_;
};

TEST_F(Openings, FarAwayCauseNoSearch) { EXPECT_FALSE(Disturbs(grid::Open{{{14, 1}}})); }
TEST_F(Openings, OfANicheCauseNoSearch) { EXPECT_FALSE(Disturbs(grid::Open{{{4, 1}}})); }
TEST_F(Openings, ThroughTheWallAreNoticed) { EXPECT_TRUE(Disturbs(grid::Open{{{4, 1}, {3, 1}}})); }

TEST_F(Openings, OfADoorThatShutSinceTheLastSearchCauseNone) {
  EXPECT_FALSE(Disturbs(grid::Block{{{2, 2}}}));
  EXPECT_FALSE(Disturbs(grid::Open{{{2, 2}}}));
}

TEST(TripTable, PlansAgainWhatItHadNoMemoryFor) {
  const grid::Map map = test::MapOf(test::WindingCorridor(40, 1001));
  const route::View view(map, map.profile(), {});
  TripTable table(map);
  Scratch scratch;
  const Slot slot = table.Add({0, 0}, {20, 1000});
  const auto update = [&] {
    table.Update(view, kUncapped, scratch, [](Slot /*slot*/, Repair /*repair*/) {});
    return table.CourseOf(slot).answer.status;
  };
  {
    const test::Fuse fuse(1, absl::ResourceExhaustedError("no memory"));
    EXPECT_EQ(update(), PathStatus::kLimitReached);
  }
  ASSERT_TRUE(table.starved());
  table.RetryStarved();
  EXPECT_EQ(update(), PathStatus::kFound);
  EXPECT_FALSE(table.starved());
}

}  // namespace
}  // namespace keiro::pathset
