// Goals that are shut in, on maps large enough that a search looks for a pocket.

#include <gtest/gtest.h>

#include <memory>
#include <string>

#include "client/check/judge.h"
#include "tests/server/support/model.h"
#include "tests/server/support/scene.h"
#include "tests/support/patience.h"

namespace keiro::route {
namespace {

// Four walls of a room, without their corners.
test::Changes WallsRound(grid::Cell centre, int radius, auto block) {
  const auto [x, y] = centre;
  const int side = 2 * radius - 1;
  return {block({{x - radius + 1, y - radius}, {side, 1}}),
          block({{x - radius + 1, y + radius}, {side, 1}}),
          block({{x - radius, y - radius + 1}, {1, side}}),
          block({{x + radius, y - radius + 1}, {1, side}})};
}

TEST(Pocket, SparesASearchTheRestOfTheMap) {
  constexpr int kSide = 512;
  test::Drawing rows(kSide, std::string(kSide, '.'));
  test::Dice dice(1);
  for (int pillar = 0; pillar < kSide * kSide / 10; ++pillar)
    rows[2 + dice.Below(kSide - 2)][dice.Below(kSide)] = '#';
  rows[0][1] = '~';
  rows[20].replace(19, 3, "...");
  const Query query = {{0, 0}, {20, 20}};
  for (const double swamp : {1, 3}) {
    const grid::Map map = test::MapOf(rows, test::Weighing({{'~', swamp}}));
    View view(map, map.profile(), {});
    Searcher searcher;
    ASSERT_EQ(searcher.FindPath(view, query).status, PathStatus::kFound);
    const auto block = [](grid::Rectangle area) { return grid::Block{area}; };
    view.MoveTo(map.Edit(WallsRound(query.goal, 5, block)).value(), {});
    const Answer answer = searcher.FindPath(view, query);
    EXPECT_EQ(answer.status, PathStatus::kUnreachable);
    EXPECT_NE(answer.layer, Layer::kRegions);
    EXPECT_LT(answer.effort, 3000);  // To cover the map takes over 15,000.
  }
}

TEST(Pocket, NeverHidesAWayIn) {
  constexpr grid::Extent kExtent = {200, 200};
  constexpr grid::Cell kStart = {95, 100};
  constexpr grid::Cell kGoal = {105, 100};
  int found_late = 0;
  int shut_out = 0;
  for (int seed = 0; seed < 40 * test::SeedFactor(); ++seed) {
    test::Dice dice(seed);
    test::Model model(kExtent, dice);
    model.SetTerrain({{}, kExtent}, '.');
    for (int cell = 0; cell < 8000; ++cell)
      model.SetTerrain({dice.CellIn(kExtent)}, cell % 2 == 0 ? '#' : 'S');
    model.SetTerrain({kStart - grid::Cell{3, 3}, {17, 7}}, '.');
    grid::Profile profile = test::ProfileOf(dice.OneOf(test::kEveryRule));
    if (dice.Percent(50)) profile.weights['S'] = 3 * grid::kUnitWeight;
    const grid::Map map = model.ToMap(profile);
    const auto regions =
        std::make_shared<const grid::RegionLabels>(View(map, profile, {}).board().ways());

    test::Changes changes =
        WallsRound(kGoal, 3, [&](grid::Rectangle area) { return model.Block(area); });
    // A link that leads in from afar, or one that only leads out.
    const grid::Voxel far = {dice.Below(kExtent.width), dice.Below(10)};
    const grid::Voxel inside = {kGoal.x + 1, kGoal.y};
    const bool inward = dice.Percent(60);
    if (dice.Percent(80)) {
      changes.push_back(model.PutLink(
          {"link", inward ? far : inside, inward ? inside : far, 5 * grid::kUnitWeight}));
    }
    // A wall that sends it a long way round to a room that has a door.
    if (dice.Percent(30)) {
      changes.push_back(model.Block({{100, 2}, {1, 198}}));
      changes.push_back(model.Open({{kGoal.x + 3, kGoal.y}}));
    }
    const grid::Map edited = map.Edit(changes).value();

    const View view(edited, profile, {.regions = regions, .landmarks = nullptr});
    Searcher searcher;
    const Answer answer = searcher.FindPath(view, {kStart, kGoal});
    const check::Query query = {{kStart.x, kStart.y}, {{{kGoal.x, kGoal.y}}}};
    EXPECT_EQ(
        JudgeCost(Solve(model.ToPlainGrid(profile), query),
                  {test::ToPlain(answer.status), view.board().weights().ToUserCost(answer.cost)}),
        "")
        << "seed " << seed;
    if (answer.effort > 2048) ++(answer.has_path() ? found_late : shut_out);
  }
  EXPECT_GT(found_late, 0);
  EXPECT_GT(shut_out, 0);
}

}  // namespace
}  // namespace keiro::route
