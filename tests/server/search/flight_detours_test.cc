#include <gtest/gtest.h>

#include <string>

#include "server/route/pictures.h"
#include "tests/server/support/trial.h"

namespace keiro::route {
namespace {

// Up to the share of walls at which space falls apart, so that paths need many detours.
TEST(FlightByDetours, IsAsShortAsAStarsThroughDenseWalls) {
  grid::Profile flyer = grid::Profile::Standard();
  flyer.moves = 6;
  Searcher searcher;
  int with_detours = 0;
  int cut_off = 0;
  for (int seed = 0; seed < 30; ++seed) {
    SCOPED_TRACE(seed);
    test::Dice dice(seed);
    const grid::Shape shape({2 + dice.Below(70), 2 + dice.Below(20)}, 2 + dice.Below(12));
    std::string cells(shape.cells(), '.');
    for (char& cell : cells) cell = dice.Percent(40 + seed) ? '#' : '.';
    const View view(grid::Map::Create(shape.floor(), cells, flyer, shape.depth()).value(), flyer,
                    {});
    const search::Space space(view.board().ways());
    for (int trip = 0; trip < 100; ++trip) {
      const grid::Voxel start = dice.VoxelIn(shape);
      const grid::Voxel goal = dice.VoxelIn(shape);
      const Answer plain =
          searcher.FindPath(view, {shape.CellOf(start), shape.CellOf(goal), Algorithm::kAStar});
      searcher.workspace().ForgetSearches();
      const Answer answer = searcher.FindPath(view, {shape.CellOf(start), shape.CellOf(goal)});
      ASSERT_EQ(answer.status, plain.status);
      cut_off += answer.status == PathStatus::kUnreachable ? 1 : 0;
      if (!answer.has_path() || start == goal) continue;
      ASSERT_EQ(answer.cost, plain.cost);
      ASSERT_EQ(answer.waypoints.front(), shape.CellOf(start));
      ASSERT_EQ(answer.waypoints.back(), shape.CellOf(goal));
      ASSERT_EQ(searcher.workspace().shaper.CostOf(space, answer.waypoints, {}), plain.cost);
      ASSERT_GT(DrawSearch(space.ways, searcher.workspace(), answer.layer, {}).expanded,
                answer.cost / grid::kStraight);
      const grid::Voxel gap = Abs(goal - start);
      with_detours += answer.cost > (gap.x + gap.y + gap.z) * grid::kStraight ? 1 : 0;
    }
  }
  EXPECT_GT(with_detours, 100);
  EXPECT_GT(cut_off, 20);
}

}  // namespace
}  // namespace keiro::route
