#include "server/world/live_map.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "server/world/world.h"
#include "tests/server/support/scene.h"
#include "tests/support/patience.h"

namespace keiro::world {
namespace {

using absl::StatusCode;
using test::Changes;
using test::Fails;
using testing::ElementsAre;

// A river with a ford in the top row and a bridge in the bottom one.
class River : public testing::Test {
 protected:
  static grid::Change Weigh(const std::string& profile, char terrain, grid::Weight weight) {
    grid::Overrides overrides = {profile, 4};
    overrides.weights[terrain] = weight;
    return test::Setting(overrides);
  }

  // 0 if there is no way across.
  double Crossing(const grid::Overrides& profile = {}, uint64_t version = 0) {
    const Snapshot snapshot = map_->Read(profile, version).value();
    const route::Answer answer = searcher_.FindPath(snapshot.view(), {{0, 0}, {2, 0}});
    return snapshot.view().board().weights().ToUserCost(answer.cost);
  }

  World world_;
  std::shared_ptr<LiveMap> map_ = world_
                                      .Create("river", test::MapOf({".~.",  //
                                                                    ".W.",  //
                                                                    "..."},
                                                                   test::Weighing({{'~', 9}})))
                                      ->map;
  route::Searcher searcher_;
  const Connection across_ = {{0, 0}, {{{2, 0}}}};
  const grid::Change dam_ = grid::Block{{{1, 0}}};
  const grid::Change gate_ = grid::Block{{{1, 2}}};
};

TEST_F(River, OtherProfilesDoNotCostANamedOneItsIndexes) {
  const Version version = map_->Edit(Changes{Weigh("boat", 'W', 2000)}).value();
  ASSERT_TRUE(map_->AwaitIndexes(version, std::chrono::minutes(1), {"boat"}).value());
  for (int size = 2; size < 20; ++size) ASSERT_TRUE(map_->Read({.size = size}).ok());
  EXPECT_NE(map_->Read({"boat"})->view().landmarks(), nullptr);
}

TEST_F(River, NamedProfilesShareTheCellsAndInheritFromTheDefaultOne) {
  ASSERT_TRUE(map_->Edit(Changes{Weigh("boat", 'W', 500)}).ok());
  EXPECT_EQ(Crossing(), 6);
  EXPECT_EQ(Crossing({"boat"}), 3.5);
  ASSERT_TRUE(map_->Edit(Changes{Weigh("default", '.', 2000)}).ok());
  EXPECT_EQ(Crossing({"boat"}), 6.5);
  ASSERT_TRUE(map_->Edit(Changes{grid::Block{{{1, 1}}}}).ok());
  EXPECT_EQ(Crossing({"boat"}), 11);
  ASSERT_TRUE(map_->Edit(Changes{grid::RemoveProfile{"boat"}}).ok());
  EXPECT_TRUE(Fails(map_->Read({"boat"}), StatusCode::kNotFound, "no profile \"boat\""));
}

TEST_F(River, WeightsChangeAtRunTimeAndOldVersionsKeepTheirs) {
  ASSERT_TRUE(map_->AwaitIndexes(map_->Latest(), test::kPatience).value());
  const uint64_t deep = map_->Latest().number;
  ASSERT_TRUE(map_->Edit(Changes{Weigh("default", '~', 250)}).ok());
  EXPECT_EQ(Crossing(), 1.25);
  EXPECT_EQ(Crossing({}, deep), 6);
  EXPECT_TRUE(test::Eventually([&] { return map_->Read().view().landmarks() != nullptr; }));
  EXPECT_EQ(Crossing(), 1.25);
}

TEST_F(River, TryAnswersAsIfAnEditWereMadeAndMakesNone) {
  const uint64_t version = map_->Latest().number;
  std::vector<double> costs;
  const auto note = [&](const route::Answer& answer, const grid::Board& board) {
    costs.push_back(board.weights().ToUserCost(answer.cost));
    return true;
  };
  const std::vector<Connection> trips = {across_, {{0, 0}, {{{0, 2}}}}};
  EXPECT_EQ(map_->Try(Changes{gate_}, trips, note).value(), version);
  EXPECT_EQ(map_->Try(Changes{gate_, dam_}, trips, note).value(), version);
  EXPECT_EQ(map_->Try(Changes{Weigh("default", '~', 2000)}, trips, note).value(), version);
  EXPECT_THAT(costs, ElementsAre(10, 2, 0, 2, 3, 2));
  EXPECT_TRUE(Fails(map_->Try(Changes{grid::Block{{{3, 0}}}}, trips, note), StatusCode::kOutOfRange,
                    "3,0"));
  EXPECT_EQ(map_->Latest().number, version);
  EXPECT_EQ(Crossing(), 6);
}

TEST_F(River, AnEditIsRefusedWholeIfItWouldCutAConnection) {
  const uint64_t version = map_->Edit(Changes{Weigh("cart", '~', grid::kBlockedTerrain)})->number;
  const std::vector<Connection> both = {across_, {across_.start, across_.goals, {"cart"}}};
  const absl::StatusOr<Version> refused = map_->Edit(Changes{gate_}, {.keep_connected = both});
  EXPECT_TRUE(Fails(refused, StatusCode::kFailedPrecondition, "connection 1, from 0,0"));
  EXPECT_EQ(refused.status().GetPayload(kCutOffPayload), "1");
  EXPECT_TRUE(Fails(map_->Edit(Changes{grid::Block{{{2, 0}}}}, {.keep_connected = both}),
                    StatusCode::kFailedPrecondition, "goals would be blocked"));
  const std::vector<Connection> astray = {{{0, 0}, {{{2, 0, 1}}}}};
  EXPECT_TRUE(
      Fails(map_->Edit({}, {.keep_connected = astray}), StatusCode::kOutOfRange, "cell 2,0,1"));
  EXPECT_EQ(Crossing({"cart"}), 6);
  EXPECT_EQ(map_->Edit(Changes{dam_}, {.keep_connected = both})->number, version + 1);
}

}  // namespace
}  // namespace keiro::world
