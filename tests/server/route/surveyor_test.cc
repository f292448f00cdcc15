// Surveys with every feature at once, against the plain checker.

#include "server/route/surveyor.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <optional>
#include <vector>

#include "client/check/goals.h"
#include "client/check/movement.h"
#include "server/search/flight_rules.h"
#include "tests/server/support/instruction_sets.h"
#include "tests/server/support/referee.h"
#include "tests/server/support/scene.h"

namespace keiro::route {
namespace {

using check::kNoPath;
using grid::Box;
using grid::Cell;
using grid::Voxel;
using test::PointOf;
using test::Trial;

// Calls `survey(trial, view)` on a few versions of each trial.
void ForEachSurvey(int trials, const auto& survey) {
  test::ForEachTrial(trials, [&](Trial& trial) {
    for (int round = 0; round < 4; ++round) {
      ASSERT_NO_FATAL_FAILURE(survey(trial, trial.Look())) << trial.Describe();
      trial.EditAtRandom();
    }
  });
}

check::PlainGrid Avoiding(check::PlainGrid plain, const std::vector<Box>& avoid) {
  plain.avoided = test::ToPlain(avoid);
  return plain;
}

double UserCostOf(const View& view, grid::Cost cost) {
  return cost == grid::kEndless ? kNoPath : view.board().weights().ToUserCost(cost);
}

// Whether a survey up to `most` is right to give `cost` for a cell whose least is `least`.
bool IsRightWithin(double most, double cost, double least) {
  if (cost != kNoPath) return check::SameCost(cost, least) && check::NoDearer(least, most);
  return least == kNoPath || least > most;
}

TEST(Surveyor, FindsTheNearestPosition) {
  Surveyor surveyor;
  ForEachSurvey(200, [&](Trial& trial, const View& view) {
    const std::vector<Box> avoid = trial.AvoidAtRandom();
    const check::PlainGrid plain = Avoiding(trial.plain(), avoid);
    const check::Movement movement(plain);
    for (int tries = 0; tries < 4; ++tries) {
      const Voxel cell = trial.dice().VoxelIn(trial.shape());
      const std::optional<Cell> found = surveyor.FindNearest(view, cell, avoid);
      const std::optional<check::Point> nearest = movement.Nearest(PointOf(cell));
      ASSERT_EQ(found.has_value(), nearest.has_value());
      ASSERT_TRUE(!found.has_value() || PointOf(trial.shape().VoxelOf(*found)) == *nearest)
          << "near " << Describe(cell);
    }
  });
}

TEST(Surveyor, FindsTheNearestPositionFromFarWithinWalls) {
  Surveyor surveyor;
  for (int seed = 0; seed < 40; ++seed) {
    test::Dice dice(seed);
    const grid::Shape shape({1 + dice.Below(200), 1 + dice.Below(200)}, 1);
    std::string cells(shape.cells(), '#');
    std::vector<Cell> open(1 + dice.Below(6));
    for (Cell& cell : open) {
      cell = shape.CellOf(dice.VoxelIn(shape));
      cells[cell.y * shape.floor().width + cell.x] = '.';
    }
    const auto map = grid::Map::Create(shape.floor(), cells, grid::Profile::Standard()).value();
    const View view(map, map.profile(), {});
    for (int tries = 0; tries < 200; ++tries) {
      const Voxel from = dice.VoxelIn(shape);
      const Cell nearest = std::ranges::min(open, {}, [&](Cell cell) {
        const Cell gap = cell - shape.CellOf(from);
        return std::array{gap.x * gap.x + gap.y * gap.y, cell.y, cell.x};
      });
      ASSERT_EQ(surveyor.FindNearest(view, from, {}), nearest) << seed << ": " << Describe(from);
    }
  }
}

TEST(Surveyor, FillsAMatrixByRowsOrByColumns) {
  Surveyor surveyor;
  ForEachSurvey(200, [&](Trial& trial, const View& view) {
    std::vector<Voxel> starts(1 + trial.dice().Below(4));
    std::vector<Voxel> goals(1 + trial.dice().Below(4));
    const auto scatter = [&](std::vector<Voxel>& voxels) {
      std::vector<Cell> cells;
      cells.reserve(voxels.size());
      for (Voxel& voxel : voxels) cells.push_back(trial.shape().Place(voxel = trial.Anywhere()));
      return cells;
    };
    const std::vector<Cell> rows = scatter(starts);
    CostMatrix matrix(rows, scatter(goals));
    const std::vector<Box> avoid = trial.AvoidAtRandom();
    for (int line = 0; line < matrix.lines(); ++line) {
      ASSERT_TRUE(surveyor.FillLine(view, avoid, line, matrix));
    }

    const check::PlainGrid plain = Avoiding(trial.plain(), avoid);
    const check::Movement movement(plain);
    auto cost = matrix.costs().begin();
    for (const Voxel start : starts) {
      const bool stands = movement.Stands(PointOf(start));
      const auto costs = stands ? movement.CostsFrom(PointOf(start)) : std::vector<double>();
      for (const Voxel goal : goals) {
        const bool on_map = stands && plain.Contains(PointOf(goal));
        ASSERT_PRED2(check::SameCost, UserCostOf(view, *cost++),
                     on_map ? costs[plain.IndexOf(PointOf(goal))] : kNoPath)
            << "from " << Describe(start) << " to " << Describe(goal);
      }
    }
  });
}

TEST(Surveyor, FindsEveryPositionInRange) {
  Surveyor surveyor;
  ForEachSurvey(200, [&](Trial& trial, const View& view) {
    const Voxel start = trial.Anywhere();
    const Terms terms = {.avoid = trial.AvoidAtRandom(), .max_cost = trial.CostAtRandom()};
    const Surveyor::Range range =
        surveyor.FindRange(view, trial.shape().Place(start), terms, 10'000).value();
    const test::Referee standing(trial, {start, {{start}}, terms});
    ASSERT_EQ(test::ToPlain(range.status), standing.solution().status);
    if (range.status != PathStatus::kFound) return;

    const check::PlainGrid plain = GridFor(trial.plain(), standing.query());
    const std::vector<double> least = plain.CostsFrom(PointOf(start));
    size_t listed = 0;
    for (int index = 0; index < std::ssize(least); ++index) {
      const bool in = listed < range.cells.size() &&
                      PointOf(trial.shape().VoxelOf(range.cells[listed])) == plain.PointAt(index);
      ASSERT_PRED3(IsRightWithin, *terms.max_cost,
                   in ? UserCostOf(view, range.costs[listed++]) : kNoPath, least[index])
          << "from " << Describe(start) << " to cell " << index;
    }
    ASSERT_EQ(listed, range.cells.size());
  });
}

// Reads a flow field as a client would.
class FieldReader {
 public:
  FieldReader(const FlowField& field, const check::Movement& movement)
      : field_(field), movement_(movement) {}

  double StatedCost(Voxel at) const {
    return StepAt(at) == FlowField::kNoWay ? kNoPath : field_.costs[IndexOf(at)];
  }

  // What it costs to follow the field to its end.
  double WalkedCost(Voxel at) const {
    double cost = 0;
    for (size_t moves = 0; moves < field_.steps.size(); ++moves) {
      const uint8_t step = StepAt(at);
      if (step == search::kNoMove) return cost;
      if (step == FlowField::kNoWay) break;
      FlowField::Leap move = {0, at, at + search::StepOf(step), ""};
      if (step == FlowField::kLeap) {
        move = *std::ranges::lower_bound(field_.leaps, IndexOf(at), {}, &FlowField::Leap::index);
        if (move.from != at) break;
      }
      cost += move.link.empty() ? movement_.StepCost(PointOf(at), PointOf(move.to))
                                : movement_.LinkCost(move.link, PointOf(at), PointOf(move.to));
      at = move.to;
    }
    return kNoPath;
  }

 private:
  size_t IndexOf(Voxel at) const {
    const Voxel offset = at - field_.area->least;
    const Voxel size = field_.area->size();
    return (offset.z * size.y + offset.y) * size.x + offset.x;
  }
  uint8_t StepAt(Voxel at) const {
    return field_.area.has_value() && field_.area->Contains(at) ? field_.steps[IndexOf(at)]
                                                                : FlowField::kNoWay;
  }

  const FlowField& field_;
  const check::Movement& movement_;
};

TEST(Surveyor, GivesAFlowFieldThatCostsTheLeastToFollow) {
  std::optional<Surveyor> surveyor;
  size_t leaps = 0;
  const auto survey = [&](Trial& trial, const View& view) {
    const std::vector<Box> goals = trial.GoalsAtRandom();
    const Terms any = trial.TermsAtRandom();
    const Terms terms = {any.within, any.sight, any.flee, false, false, any.avoid, any.max_cost};
    const absl::StatusOr<FlowField> field = surveyor->FindFlowField(view, goals, terms, true);
    if (std::ranges::any_of(goals,
                            [&](Box g) { return Overlap(g, trial.shape().box()).empty(); })) {
      ASSERT_TRUE(test::Fails(field, absl::StatusCode::kOutOfRange, "a goal is not within"));
      return;
    }

    const std::vector<double> least =
        CostsToGoals(trial.plain(), test::ToPlain(goals), test::ToPlain(trial, terms));
    const check::PlainGrid plain = Avoiding(trial.plain(), terms.avoid);
    const check::Movement movement(plain);
    const FieldReader reader(field.value(), movement);
    std::optional<Box> area;
    for (int index = 0; index < std::ssize(least); ++index) {
      const auto [x, y, z] = plain.PointAt(index);
      const Voxel at = {x, y, z};
      const double cost = reader.StatedCost(at);
      ASSERT_PRED3(IsRightWithin, terms.max_cost.value_or(kNoPath), cost, least[index])
          << "at " << Describe(at);
      if (cost == kNoPath) continue;
      area = Hull(area.value_or(Box{at}), {at});
      if (trial.dice().Percent(80)) continue;
      ASSERT_PRED2(check::SameCost, reader.WalkedCost(at), least[index]) << "at " << Describe(at);
    }
    ASSERT_TRUE(field->area == area);
    leaps += field->leaps.size();
  };
  test::ForEachInstructionSet([&] {
    surveyor.emplace();
    ForEachSurvey(80, survey);
  });
  EXPECT_GT(leaps, 100);
}

TEST(TileSearch, StartsAgainInWiderNumbersWhenCostsPass32Bits) {
  test::Scene scene(test::WindingCorridor(40, 41), test::Weighing({{'.', 255}, {'~', 1}}));
  scene.Edit({grid::SetTerrain{{{1, 0}}, '~'}});
  constexpr double kLeast = 858 * 255 + 1;
  const std::vector<Box> end = {{{39, 40}}};
  EXPECT_TRUE(scene.Finds(kLeast, {}, Voxel{0, 0}, end));

  Surveyor surveyor;
  CostMatrix matrix({{0, 0}}, {{39, 40}});
  ASSERT_TRUE(surveyor.FillLine(scene.view(), {}, 0, matrix));
  EXPECT_EQ(UserCostOf(scene.view(), matrix.costs()[0]), kLeast);
  EXPECT_EQ(surveyor.FindRange(scene.view(), {}, {.max_cost = kLeast - 1}, 1000)->cells.size(),
            859);
  EXPECT_EQ(surveyor.FindFlowField(scene.view(), end, {}, true)->costs[0], kLeast);
}

TEST(Surveyor, RefusesARangeOfTooManyPositions) {
  const test::Scene scene({"S...",  //
                           "...."});
  Surveyor surveyor;
  EXPECT_THAT(surveyor.FindRange(scene.view(), {}, {.max_cost = 1}, 3)->cells,
              testing::ElementsAre(Cell{0, 0}, Cell{1, 0}, Cell{0, 1}));
  EXPECT_TRUE(test::Fails(surveyor.FindRange(scene.view(), {}, {.max_cost = 1.5}, 3),
                          absl::StatusCode::kResourceExhausted, "more than 3 positions"));
}

}  // namespace
}  // namespace keiro::route
