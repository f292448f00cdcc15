// The truth that the engine is checked against is itself checked against cases worked by hand.

#include "client/check/plain_grid.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <limits>
#include <map>
#include <nlohmann/json.hpp>
#include <numbers>
#include <string>
#include <vector>

#include "client/check/goals.h"
#include "client/check/judge.h"
#include "client/check/movement.h"
#include "client/check/query.h"
#include "client/check/sight.h"

namespace keiro::check {
namespace {

using nlohmann::json;
using std::numbers::sqrt2;
using std::numbers::sqrt3;
using testing::ElementsAre;
using testing::HasSubstr;
using Rows = std::vector<std::string>;

// `#` is blocked, a digit is a weight, and anything else weighs 1.
PlainGrid Floors(const std::vector<Rows>& floors) {
  PlainGrid grid;
  grid.depth = static_cast<int>(floors.size());
  grid.height = static_cast<int>(floors[0].size());
  grid.width = static_cast<int>(floors[0][0].size());
  grid.Bounds().ForEach([&](Point p) {
    const char c = floors[p.z][p.y][p.x];
    const int weight = c >= '1' && c <= '9' ? c - '0' : 1;
    grid.weights.push_back(c == '#' ? 0 : weight);
  });
  return grid;
}

PlainGrid Flat(const Rows& rows) { return Floors({rows}); }

// One row of voxels seen from the side, so the last line is floor 0.
PlainGrid Side(const Rows& lines, Walking walking) {
  std::vector<Rows> floors;
  for (const std::string& line : lines) floors.insert(floors.begin(), Rows{line});
  PlainGrid grid = Floors(floors);
  grid.walking = walking;
  return grid;
}

Query Trip(Point start, Point goal, const Terms& terms = {}) { return {start, {Box{goal}}, terms}; }

MATCHER_P3(Is, status, cost, ends, "") {
  *result_listener << NameOf(arg.status) << " at " << arg.cost << " with " << arg.ends.size();
  return arg.status == status && SameCost(arg.cost, cost) && arg.ends == ends;
}
auto Found(double cost, const std::vector<Point>& ends) { return Is(Status::kFound, cost, ends); }
auto Partial(double cost, const std::vector<Point>& ends) {
  return Is(Status::kPartial, cost, ends);
}

TEST(PlainMovement, JoinsFloorsOnlyByLinksWhoseEndsCanBeStoodOn) {
  PlainGrid grid = Floors({{"..."}, {"#9."}});
  EXPECT_EQ(Solve(grid, Trip({0, 0, 0}, {2, 0, 1})).status, Status::kUnreachable);
  grid.links = {{"walled", {0, 0, 0}, {0, 0, 1}, 0.1}, {"stairs", {1, 0, 0}, {1, 0, 1}, 0.5}};
  EXPECT_THAT(grid.CostsFrom({}), ElementsAre(0, 1, 2, kNoPath, 1.5, 2.5));
  EXPECT_THAT(CostsToGoals(grid, {{{2, 0, 1}}}), ElementsAre(2.5, 1.5, 2.5, kNoPath, 1, 0));
  EXPECT_THAT(CostsToGoals(grid, {{{0, 0, 0}}}), ElementsAre(0, 1, 2, kNoPath, kNoPath, kNoPath));
}

TEST(PlainMovement, FliesByEachCornerRule) {
  const auto costs = [](const Rows& below, const Rows& above) {
    PlainGrid grid = Floors({below, above});
    grid.flies = true;
    std::vector<double> by_rule;
    for (const int open_sides : {2, 1, 0}) {
      grid.open_sides = open_sides;
      by_rule.push_back(grid.StepCost({}, {1, 1, 1}));
    }
    return by_rule;
  };
  EXPECT_THAT(costs({"..", ".."}, {"..", ".."}), ElementsAre(sqrt3, sqrt3, sqrt3));
  EXPECT_THAT(costs({"..", "##"}, {"#.", "#."}), ElementsAre(kNoPath, sqrt3, sqrt3));
  EXPECT_THAT(costs({"..", "##"}, {"##", ".."}), ElementsAre(kNoPath, kNoPath, sqrt3));
}

TEST(PlainMovement, FliesStraightWithSixMoves) {
  PlainGrid grid = Floors({{"..", ".."}, {"..", ".."}});
  grid.flies = true;
  grid.diagonals = false;
  EXPECT_EQ(grid.CostsFrom({}).back(), 3);
}

TEST(PlainMovement, ALargeUnitNeedsItsWholeBodyAndPaysTheLargestWeight) {
  PlainGrid grid = Flat({"...#", "..3.", "...."});
  grid.size = 2;
  EXPECT_THAT(Movement(grid).Positions(),
              ElementsAre(Point{0, 0}, Point{1, 0}, Point{0, 1}, Point{1, 1}, Point{2, 1}));
  EXPECT_EQ(grid.StepCost({0, 0}, {1, 0}), 3);
  EXPECT_EQ(grid.StepCost({1, 0}, {2, 1}), kNoPath);
  grid.open_sides = 1;
  EXPECT_EQ(grid.StepCost({1, 0}, {2, 1}), 3 * sqrt2);
  grid.flies = true;
  EXPECT_TRUE(Movement(grid).Positions().empty()) << "a cube needs two floors";
}

TEST(PlainMovement, AWalkerClimbsAndDropsWithinItsLimits) {
  const PlainGrid grid = Side({"....",  //
                               "..#.",  //
                               "2.#.",  //
                               ".##."},
                              {.step_up = 2, .drop = 1});
  EXPECT_THAT(Movement(grid).Positions(),
              ElementsAre(Point{0, 0, 0}, Point{3, 0, 0}, Point{1, 0, 1}, Point{2, 0, 3}));
  EXPECT_EQ(grid.StepCost({0, 0, 0}, {1, 0, 1}), sqrt2);
  EXPECT_EQ(grid.StepCost({1, 0, 1}, {0, 0, 0}), sqrt2);
  EXPECT_EQ(grid.WalkCost({{1, 0, 1}, {2, 0, 3}}), sqrt2 + 1);
  EXPECT_EQ(grid.StepCost({2, 0, 3}, {1, 0, 1}), kNoPath);
  EXPECT_EQ(grid.StepCost({3, 0, 0}, {2, 0, 3}), kNoPath);
  EXPECT_DOUBLE_EQ(CostsToGoals(grid, {{{2, 0, 3}}})[0], 2 * sqrt2 + 1);
}

TEST(PlainMovement, AWalkerNeedsHeadroomAllTheWay) {
  PlainGrid grid = Side({"#.",  //
                         "..",  //
                         ".#"},
                        {.height = 1, .step_up = 1, .drop = 1});
  EXPECT_EQ(grid.StepCost({0, 0, 0}, {1, 0, 1}), sqrt2);
  grid.walking->height = 2;
  EXPECT_THAT(Movement(grid).Positions(), ElementsAre(Point{0, 0, 0}, Point{1, 0, 1}));
  EXPECT_EQ(grid.StepCost({0, 0, 0}, {1, 0, 1}), kNoPath);
  EXPECT_EQ(grid.StepCost({1, 0, 1}, {0, 0, 0}), kNoPath);
}

TEST(PlainMovement, AWalkerMindsCornersOnTheFloorThatItCrossesOn) {
  PlainGrid grid = Floors({{".#", "##"}, {"..", ".."}});
  grid.walking = {.step_up = 1, .drop = 1};
  EXPECT_EQ(grid.StepCost({}, {1, 1, 1}), sqrt3);
  EXPECT_EQ(grid.StepCost({1, 1, 1}, {}), sqrt3);
  grid.avoided = {{{1, 0, 1}}};
  EXPECT_EQ(grid.StepCost({}, {1, 1, 1}), kNoPath);
}

TEST(PlainMovement, GroundUnderAnyPartCarriesAWalkerButAnAvoidedCellDoesNot) {
  PlainGrid grid = Floors({{"...", "#.."}, {"...", "..."}});
  grid.walking = Walking{};
  grid.size = 2;
  grid.avoided = {{{2, 0, 0}}};
  EXPECT_THAT(Movement(grid).Positions(), ElementsAre(Point{0, 0, 1}));
}

TEST(PlainMovement, FindsTheNearestPositionOnTheNearestFloor) {
  PlainGrid grid = Floors({{"###."}, {".#.#"}});
  EXPECT_EQ(Movement(grid).Nearest({1, 0, 1}), (Point{0, 0, 1}));
  EXPECT_EQ(Movement(grid).Nearest({0, 0, 0}), (Point{3, 0, 0}));
  grid.flies = true;
  EXPECT_EQ(Movement(grid).Nearest({0, 0, 0}), (Point{0, 0, 1}));
}

TEST(PlainSight, TouchesCellsAtTheirCorners) {
  EXPECT_THAT(CellsTouched({}, {2, 1}),
              ElementsAre(Point{0, 0}, Point{1, 0}, Point{1, 1}, Point{2, 1}));
  EXPECT_EQ(CellsTouched({3, 1}, {}).size(), 6);
  EXPECT_EQ(CellsTouched({}, {1, 1, 1}).size(), 8);
  EXPECT_THAT(CellsTouched({}, {2, 1, 1}),
              ElementsAre(Point{0, 0, 0}, Point{1, 0, 0}, Point{1, 1, 0}, Point{1, 0, 1},
                          Point{1, 1, 1}, Point{2, 1, 1}));
}

TEST(PlainSight, CountsBothEndsAndCrossesFloorsOnlyAmongVoxels) {
  PlainGrid grid = Floors({{"..#"}, {"..."}});
  grid.avoided = {{{1, 0}}};
  EXPECT_FALSE(InSight(grid, {}, {2, 0}));
  EXPECT_FALSE(InSight(grid, {2, 0}, {}));
  EXPECT_TRUE(InSight(grid, {}, {2, 0}, Box{{2, 0}}));
  EXPECT_FALSE(InSight(grid, {}, {2, 0, 1}));
  grid.flies = true;
  EXPECT_TRUE(InSight(grid, {}, {2, 0, 1}));
}

TEST(PlainQuery, ClipsGoalsAndGivesStatusesInOrder) {
  const PlainGrid grid = Flat({"#..#."});
  constexpr int kMost = std::numeric_limits<int>::max();
  EXPECT_THAT(Solve(grid, {{1, 0}, {{{2, -5}, kMost, kMost}}}), Found(1, {{2, 0}}));
  EXPECT_EQ(Solve(grid, {{}, {{{1, 0}}, {{5, 0}}}}).status, Status::kOutOfBounds);
  EXPECT_EQ(Solve(grid, Trip({}, {3, 0})).status, Status::kStartBlocked);
  EXPECT_EQ(Solve(grid, Trip({1, 0}, {3, 0}, {.within = 0})).status, Status::kGoalBlocked);
  EXPECT_EQ(Solve(grid, Trip({1, 0}, {3, 0}, {.within = 0.5})).status, Status::kUnreachable);
  EXPECT_EQ(Solve(grid, Trip({1, 0}, {1, 0}, {.flee = 9})).status, Status::kUnreachable);
}

TEST(PlainQuery, MeasuresFromTheBodyOnlyWithWithinOrFlee) {
  PlainGrid grid = Flat({"......", "......"});
  grid.size = 2;
  EXPECT_THAT(Solve(grid, Trip({}, {3, 0})), Found(3, {{3, 0}}));
  EXPECT_THAT(Solve(grid, Trip({}, {3, 0}, {.within = 0})), Found(2, {{2, 0}}));
  EXPECT_THAT(Solve(grid, Trip({}, {3, 1}, {.partial = true})), Partial(3, {{3, 0}}));
  EXPECT_THAT(Solve(grid, Trip({2, 0}, {3, 0}, {.flee = 2})), Found(2, {{0, 0}}));
  EXPECT_THAT(Solve(grid, Trip({3, 0}, {2, 0}, {.flee = 9, .partial = true})),
              Partial(1, {{4, 0}}));
}

TEST(PlainQuery, NeedsSightAlongSomeNearestPair) {
  PlainGrid grid = Flat({"..##", "...#"});
  grid.size = 2;
  Terms terms = {.within = 2, .sight = true};
  EXPECT_THAT(Solve(grid, {{}, {{{3, 0}, 1, 2}}, terms}), Found(0, {{0, 0}}));
  EXPECT_EQ(Solve(grid, Trip({}, {3, 0}, terms)).status, Status::kUnreachable);
  terms.see_through = {true, true, true, false, true, true, true, false};
  EXPECT_THAT(Solve(grid, Trip({}, {3, 0}, terms)), Found(0, {{0, 0}}));
}

TEST(PlainQuery, BreaksPartialTiesByCost) {
  EXPECT_THAT(Solve(Flat({"...", "2#."}), Trip({}, {1, 1}, {.partial = true})),
              Partial(1, {{1, 0}}));
  EXPECT_THAT(Solve(Flat({"...", ".#."}), Trip({}, {1, 1}, {.partial = true})),
              Partial(1, {{1, 0}, {0, 1}}));
}

TEST(PlainQuery, LeavesOutAvoidedBoxesUnderTheStartAndThenSnaps) {
  const PlainGrid grid = Flat({"..#.."});
  const Solution snapped =
      Solve(grid, Trip({2, 0}, {4, 0}, {.snap_start = true, .avoid = {{{2, 0}, 2}, {{1, 0}}}}));
  EXPECT_THAT(snapped, Found(1, {{4, 0}}));
  EXPECT_EQ(snapped.start, (Point{3, 0}));
  EXPECT_EQ(Solve(Flat({"#"}), Trip({}, {}, {.snap_start = true})).status, Status::kStartBlocked);
}

TEST(PlainQuery, AcceptsLimitReachedOnlyWhereALimitCouldBite) {
  const auto accepted = [](int goal, const Terms& terms) {
    const Solution solution = Solve(Flat({"...#."}), Trip({}, {goal, 0}, terms));
    std::vector<Status> statuses = {Status::kFound, Status::kUnreachable, Status::kPartial,
                                    Status::kLimitReached};
    std::erase_if(statuses, [&](Status status) { return !solution.Accepts(status); });
    return statuses;
  };
  using enum Status;
  EXPECT_THAT(accepted(2, {.max_cost = 2}), ElementsAre(kFound));
  EXPECT_THAT(accepted(2, {.max_cost = 1.9}), ElementsAre(kLimitReached));
  EXPECT_THAT(accepted(2, {.max_effort = 99}), ElementsAre(kFound, kLimitReached));
  EXPECT_THAT(accepted(4, {}), ElementsAre(kUnreachable));
  EXPECT_THAT(accepted(4, {.max_cost = 9}), ElementsAre(kUnreachable, kLimitReached));
  EXPECT_THAT(accepted(4, {.partial = true, .max_cost = 9}), ElementsAre(kPartial, kLimitReached));
  EXPECT_THAT(accepted(4, {.partial = true, .max_cost = 1}), ElementsAre(kLimitReached));
}

TEST(PlainJudge, NamesEachFaultOfAPath) {
  PlainGrid grid = Flat({"..#..", "..#.."});
  grid.links = {{"gate", {1, 0}, {3, 0}, 5}};
  const auto judge = [&](const Answer& answer) { return Judge(grid, Trip({}, {4, 0}), answer); };
  const std::vector<Point> path = {{0, 0}, {1, 0}, {3, 0}, {4, 0}};
  const std::vector<Hop> hops = {{1, "gate"}};
  using enum Status;
  EXPECT_EQ(judge({kFound, 7, path, hops}), "");
  EXPECT_EQ(judge({kUnreachable}), "expected FOUND, got UNREACHABLE");
  EXPECT_EQ(judge({kFound, 8, path, hops}), "expected cost 7, got 8");
  EXPECT_THAT(judge({kFound, 7}), HasSubstr("no waypoints"));
  EXPECT_THAT(judge({kFound, 7, {{4, 0}}}), HasSubstr("begins at 4,0,0"));
  EXPECT_THAT(judge({kFound, 7, {{0, 0}}}), HasSubstr("ends at 0,0,0"));
  EXPECT_THAT(judge({kFound, 7, {{0, 0}, {0, 0}, {4, 0}}}), HasSubstr("repeated"));
  EXPECT_THAT(judge({kFound, 7, path}), HasSubstr("no legal leg leads from 1,0,0"));
  EXPECT_THAT(judge({kFound, 7, path, {{1, "door"}}}), HasSubstr("\"door\" does not lead"));
  EXPECT_THAT(judge({kFound, 7, path, {{1, "gate"}, {3, "gate"}}}), HasSubstr("begins no leg"));
  EXPECT_THAT(judge({kFound, 7, {{0, 0}, {1, 0}, {3, 0}, {3, 1}, {4, 1}, {4, 0}}, hops}),
              HasSubstr("legs cost 9"));
  EXPECT_THAT(Judge(grid, Trip({}, {2, 0}), {kGoalBlocked, 0, path}), HasSubstr("a path came"));
}

TEST(PlainJudge, HoldsASmoothedPathToWhatItTouches) {
  const auto judge = [](const Rows& rows, double smooth_cost, bool smooth = true) {
    const PlainGrid grid = Flat(rows);
    const Query query = Trip({}, {3, 1}, {.smooth = smooth});
    return Judge(grid, query,
                 {Status::kFound, Solve(grid, query).cost, {{0, 0}, {3, 1}}, {}, smooth_cost});
  };
  const double length = std::sqrt(10);
  EXPECT_EQ(judge({"...#", "#..."}, length), "");
  EXPECT_THAT(judge({"....", "...."}, length, false), HasSubstr("no legal leg"));
  EXPECT_THAT(judge({"..#.", "...."}, length), HasSubstr("no legal leg"));
  EXPECT_THAT(judge({"..2.", "...."}, length), HasSubstr("more than the smooth cost"));
  EXPECT_THAT(judge({"..2.", "...."}, 2 * length), HasSubstr("more than the cost"));
}

Point PointOf(const json& xy) { return {xy[0], xy[1]}; }

PlainGrid GridOf(const json& fault) {
  const Rows rows = fault["rows"];
  const json legend = fault.value("legend", json::object());
  PlainGrid grid = Flat(rows);
  grid.Bounds().ForEach([&](Point p) {
    double& weight = grid.weights[grid.IndexOf(p)];
    weight = legend.value(rows[p.y].substr(p.x, 1), weight);
  });
  for (const json& link : fault.value("links", json::array())) {
    const std::string id = std::to_string(grid.links.size());
    const Point from = PointOf(link["from"]);
    const Point to = PointOf(link["to"]);
    grid.links.push_back({id, from, to, link["cost"]});
    if (link.value("both_ways", false)) grid.links.push_back({id, to, from, link["cost"]});
  }
  return grid;
}

void ApplyEdit(const json& edit, PlainGrid& grid) {
  for (const auto& [kind, cells] : edit.items()) {
    for (const json& at : cells) {
      double& weight = grid.weights[grid.IndexOf(PointOf(at))];
      if (kind == "block") weight = 0;
      if (kind == "open" && weight == 0) weight = 1;
      if (kind == "weight") weight = at[2];
    }
  }
}

void ExpectSolution(PlainGrid grid, const json& asked, const json& expected) {
  const std::map<std::string, int> open_sides = {{"never", 2}, {"one", 1}, {"always", 0}};
  grid.diagonals = asked.value("moves", 8) == 8;
  grid.open_sides = open_sides.at(asked.value("corners", "never"));
  grid.size = asked.value("size", 1);
  Query query = {PointOf(asked["from"]), {}, {.partial = asked.value("partial", false)}};
  for (const json& goal : asked["to"]) query.goals.push_back({PointOf(goal)});
  if (asked.contains("within")) query.terms.within = asked["within"].get<double>();

  const Solution solution = Solve(grid, query);
  EXPECT_EQ(NameOf(solution.status), expected["status"].get<std::string>());
  EXPECT_PRED2(SameCost, solution.cost, expected.value("cost", 0.0));
  if (expected.contains("end")) {
    EXPECT_THAT(solution.ends, ElementsAre(PointOf(expected["end"])));
  }
}

TEST(PlainQuery, AvoidsTheKnownFaults) {
  std::ifstream file(KEIRO_SHARED_DIR "/cases/faults.json");
  if (!file) GTEST_SKIP() << "the shared cases are not beside this checkout";
  int checked = 0;
  for (const json& fault : json::parse(file)) {
    PlainGrid grid = GridOf(fault);
    for (const json& step : fault["steps"]) {
      SCOPED_TRACE(fault["name"].dump() + step.dump());
      if (step.contains("edit")) ApplyEdit(step["edit"], grid);
      if (step.contains("query")) ExpectSolution(grid, step["query"], step["expect"]);
      if (step.contains("sight")) {
        EXPECT_EQ(InSight(grid, PointOf(step["sight"]["from"]), PointOf(step["sight"]["to"])),
                  step["expect"]["clear"].get<bool>());
      }
      if (step.contains("expect")) ++checked;
    }
  }
  EXPECT_GT(checked, 100);
}

}  // namespace
}  // namespace keiro::check
