#include "client/load/referee.h"

#include <numbers>
#include <string>
#include <vector>

#include "client/load/editor.h"
#include "client/load/terrain.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace keiro::load {
namespace {

using ::testing::HasSubstr;

// `.` weighs 1, `=` a tenth, and the rest is blocked.
Level LevelOf(Terrain terrain) {
  v1::Profile profile;
  profile.set_moves(8);
  for (const auto& [paint, weight] : {std::pair('.', 1.0), std::pair('=', 0.1)}) {
    v1::TerrainRule& rule = *profile.add_terrains();
    rule.set_terrain(paint);
    rule.set_weight(weight);
  }
  return {std::move(terrain), profile};
}

Answer Walk(double cost, const std::vector<Cell>& waypoints, Cell start = {}, Cell goal = {2, 0}) {
  Answer answer = {start, {goal}, {}};
  answer.path.set_status(v1::PATH_STATUS_FOUND);
  answer.path.set_cost(cost);
  Pack(waypoints, *answer.path.mutable_waypoints());
  return answer;
}

// A trip from S to G:
//
//   S#G
//   ...
class RefereeTest : public testing::Test {
 protected:
  static Answer Right() { return Walk(4, {{0, 0}, {0, 1}, {2, 1}, {2, 0}}); }

  Level level = LevelOf({3, 2, ".#...."});
  Scene scene = {level};
};

TEST_F(RefereeTest, AcceptsARightAnswer) { EXPECT_EQ(FaultOf(scene, Right()), ""); }

TEST_F(RefereeTest, CatchesAWrongStatusCostOrGoal) {
  Answer answer = Walk(0, {});
  answer.path.set_status(v1::PATH_STATUS_UNREACHABLE);
  EXPECT_THAT(FaultOf(scene, answer), HasSubstr("expected FOUND"));
  EXPECT_THAT(FaultOf(scene, Walk(2 * std::numbers::sqrt2, {{0, 0}, {1, 1}, {2, 0}})),
              HasSubstr("expected cost 4"));
  answer = Right();
  answer.goals.insert(answer.goals.begin(), {1, 0});
  EXPECT_THAT(FaultOf(scene, answer), HasSubstr("expected goal 1"));
}

TEST_F(RefereeTest, CatchesAWrongPathWithTheRightCost) {
  EXPECT_THAT(FaultOf(scene, Walk(4, {})), HasSubstr("no waypoints"));
  EXPECT_THAT(FaultOf(scene, Walk(4, {{0, 0}, {0, 1}, {2, 1}})), HasSubstr("ends at 2,1"));
  EXPECT_THAT(FaultOf(scene, Walk(4, {{0, 0}, {2, 0}})), HasSubstr("no legal leg"));
  EXPECT_THAT(FaultOf(scene, Walk(4, {{0, 0}, {-9, 0}, {2, 0}})), HasSubstr("no legal leg"));
}

TEST_F(RefereeTest, HoldsTheRestOfAPathToTheLeastCostOnTheMapAsItIs) {
  Answer rest = Walk(0, {{0, 1}, {2, 1}, {2, 0}}, /*start=*/{0, 1});
  rest.whole_cost = 4;
  EXPECT_EQ(FaultOf(scene, rest), "");
  scene.patches = {{{1, 0}, /*dug=*/true}};
  EXPECT_THAT(FaultOf(scene, rest), HasSubstr("the legs cost 3"));
}

TEST_F(RefereeTest, LooksAsFarAfieldAsACheaperPathCouldGo) {
  Terrain terrain = BlankTerrain(200, 200);
  Paint(terrain, AreaAt({100, 60}, 11, 41), '=');
  Paint(terrain, AreaAt({101, 61}, 9, 40), '.');
  const Level roads = LevelOf(terrain);
  EXPECT_THAT(FaultOf({roads}, Walk(9.1, {{100, 100}, {110, 100}}, {100, 100}, {110, 100})),
              HasSubstr("expected cost 8.88"));
}

TEST_F(RefereeTest, CatchesAFlowFieldThatStraysOrIsStale) {
  const auto field = [](const std::string& steps) {
    v1::FindFlowFieldResponse whole;
    *whole.mutable_area() = ToProto(Rectangle{0, 0, 3, 2});
    whole.set_steps(steps);
    return FlowField(whole);
  };
  // Down, none and stay; right, right and up.
  const FlowField right = field("\x10\xFF\x0D\x0E\x0E\x0A");
  EXPECT_EQ(FaultOf(scene, right, {2, 0}), "");
  EXPECT_THAT(FaultOf(scene, field("\x10\xFF\x0D\x0E\x0C\x0A"), {2, 0}), HasSubstr("from 1,1"));
  EXPECT_THAT(FaultOf(scene, field("\xFF\xFF\x0D\x0E\x0E\x0A"), {2, 0}), HasSubstr("from 0,0"));
  scene.patches = {{{1, 1}}};
  EXPECT_THAT(FaultOf(scene, right, {2, 0}), HasSubstr("no legal step"));
  EXPECT_EQ(FirstCutOff(scene, {{2, 1}, {0, 0}}, {2, 0}), 1);
}

TEST_F(RefereeTest, AnEditorHoldsAnAnswerToTheVersionThatItNames) {
  const Editor editor(v1::Map(), level, 1, [](uint64_t /*number*/) { return Patch{{1, 1}}; });
  EXPECT_EQ(editor.Review(0, 0, Right()).check(), "");
  EXPECT_THAT(editor.Review(0, 1, Right()).check(), HasSubstr("got FOUND"));
  EXPECT_EQ(editor.Review(0, 1, Right()).fault, "");
  EXPECT_THAT(editor.Review(1, 0, Right()).fault, HasSubstr("stale"));
  EXPECT_THAT(editor.Review(0, 2, Right()).fault, HasSubstr("no edit made"));
}

}  // namespace
}  // namespace keiro::load
