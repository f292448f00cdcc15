#include "server/grid/regions.h"

#include <gtest/gtest.h>

#include <memory>

#include "server/grid/board.h"
#include "tests/server/support/model.h"
#include "tests/server/support/scene.h"

namespace keiro::grid {
namespace {

// Labels a map with extra walls, then opens them: opening alone leaves regions exact.
TEST(Regions, AreExactlyWhatDijkstraReaches) {
  for (int seed = 0; seed < 200; ++seed) {
    test::Dice dice(seed);
    const Profile profile = test::ProfileOf(test::kEveryRule[seed % 4]);
    const test::Model model({1 + dice.Below(140), 1 + dice.Below(12)}, dice);
    const Map map = model.ToMap(profile);
    std::vector<Change> walls(dice.Below(2) * dice.Below(300));
    for (Change& wall : walls) wall = Block{{dice.CellIn(map.extent())}};

    Board board(map.Edit(walls).value(), profile);
    Regions regions(std::make_shared<const RegionLabels>(board.ways()));
    for (const Node opened : board.MoveTo(map).flipped) regions.Add(opened);

    const check::PlainGrid plain = model.ToPlainGrid(profile);
    const Cell start = dice.CellIn(map.extent());
    if (!plain.IsOpen({start.x, start.y})) continue;
    const std::vector<double> costs = plain.CostsFrom({start.x, start.y});
    for (int index = 0; index < std::ssize(costs); ++index) {
      const Cell cell = {index % plain.width, index / plain.width};
      if (!plain.IsOpen({cell.x, cell.y})) continue;
      ASSERT_EQ(regions.Apart(board.layout().NodeOf(start), board.layout().NodeOf(cell)),
                costs[index] == check::kNoPath)
          << "seed " << seed << ", cell " << cell.x << "," << cell.y;
    }
  }
}

}  // namespace
}  // namespace keiro::grid
