#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <chrono>
#include <string>
#include <vector>

#include "server/world/world.h"
#include "tests/server/support/referee.h"
#include "tests/server/support/scene.h"
#include "tests/support/patience.h"

namespace keiro::world {
namespace {

using absl::StatusCode;
using test::Changes;
using test::DrawingOf;
using test::Eventually;
using test::Fails;
using test::kPatience;
using testing::ElementsAre;

class Forks : public testing::Test {
 protected:
  World world_;
  std::shared_ptr<LiveMap> town_ = world_.Create("town", test::MapOf({".#.", "..."}))->map;
};

TEST_F(Forks, BeginAsTheParentIsAndThenGoTheirOwnWay) {
  ASSERT_TRUE(town_->Edit(Changes{grid::PutObstacle{{"cart", {{0, 0}}}}}).ok());
  const auto match = world_.Fork("town", "match").value();
  EXPECT_THAT(DrawingOf(match->Latest().map), ElementsAre("X#.", "..."));
  ASSERT_TRUE(match->Edit(Changes{grid::RemoveObstacle{"cart"}}).ok());
  ASSERT_TRUE(town_->Edit(Changes{grid::Block{{{2, 1}}}}).ok());
  EXPECT_THAT(DrawingOf(match->Read().view().board().map()), ElementsAre(".#.", "..."));
  EXPECT_THAT(DrawingOf(town_->Read().view().board().map()), ElementsAre("X#.", "..X"));
}

TEST_F(Forks, NeedAParentAndAFreeName) {
  EXPECT_TRUE(Fails(world_.Fork("city", "match"), StatusCode::kNotFound, "no map \"city\""));
  EXPECT_TRUE(Fails(world_.Fork("town", "town"), StatusCode::kAlreadyExists, "another name"));
  EXPECT_TRUE(Fails(world_.Fork("town", ""), StatusCode::kInvalidArgument, "the fork's name"));
}

TEST_F(Forks, ShareTheParentsIndexesAndOutliveIt) {
  ASSERT_TRUE(town_->AwaitIndexes(town_->Latest(), kPatience).value());
  const auto match = world_.Fork("town", "match").value();
  const route::Indexes indexes = town_->Read().view().indexes();
  town_.reset();
  ASSERT_TRUE(world_.Delete("town").ok());
  EXPECT_EQ(match->Read().view().indexes(), indexes);
  EXPECT_TRUE(match->Summarise(match->Latest()).indexes.ready);
  EXPECT_EQ(match->Summarise(match->Latest()).indexes.bytes, 0);

  ASSERT_TRUE(match->Edit(Changes{grid::Block{{{0, 1}}}}).ok());
  EXPECT_EQ(match->Read().view().landmarks(), indexes.landmarks.get());
  ASSERT_TRUE(match->AwaitIndexes(match->Latest(), kPatience).value());
  EXPECT_NE(match->Read().view().labels(), nullptr);
}

// A world whose index builds wait until they are let go.
class EarlyForks : public testing::Test {
 protected:
  ~EarlyForks() override { LetGo(); }
  void LetGo() {
    held_ = false;
    held_.notify_all();
  }

  std::atomic<bool> held_ = true;
  World world_{{.on_index_job = [this](IndexJob, Clock::duration) { held_.wait(true); }}};
  std::shared_ptr<LiveMap> town_ = world_.Create("town", test::MapOf({".#.", "..."}))->map;
  std::shared_ptr<LiveMap> match_ = world_.Fork("town", "match").value();
};

TEST_F(EarlyForks, GetTheParentsIndexesOnceThoseAreBuilt) {
  const auto replay = world_.Fork("match", "replay").value();
  EXPECT_EQ(replay->Read().view().landmarks(), nullptr);
  LetGo();
  ASSERT_TRUE(town_->AwaitIndexes(town_->Latest(), kPatience).value());
  EXPECT_NE(town_->Read().view().labels(), nullptr);
  EXPECT_EQ(match_->Read().view().indexes(), town_->Read().view().indexes());
  EXPECT_EQ(replay->Read().view().indexes(), town_->Read().view().indexes());
}

TEST_F(EarlyForks, BuildTheirOwnWhenUsedIfTheParentWasDeletedFirst) {
  ASSERT_TRUE(world_.Delete("town").ok());
  LetGo();
  match_->Read().Charge(1'000'000);
  EXPECT_TRUE(Eventually([&] { return match_->Read().view().labels() != nullptr; }));
}

TEST_F(Forks, AreDeletedWhenTheirLeaseRunsOut) {
  const auto kept = world_.Fork("town", "kept", {std::chrono::hours(1)}).value();
  const auto lapsed = world_.Fork("town", "lapsed", {std::chrono::milliseconds(1)}).value();
  EXPECT_TRUE(Eventually([&] { return !world_.Find("lapsed").ok(); }));
  EXPECT_TRUE(Fails(lapsed->Edit({}), StatusCode::kAborted, "deleted"));
  EXPECT_THAT(world_.List(), ElementsAre(kept, town_));
}

TEST_F(Forks, HaveTheirLeaseRenewedByUse) {
  // It tries again if the sweep comes first.
  EXPECT_TRUE(Eventually([&] {
    world_.Delete("match").IgnoreError();
    const auto match = world_.Fork("town", "match", {std::chrono::milliseconds(20)}).value();
    return Eventually([&] { return match->HasExpired(); }) && world_.Use("match").ok() &&
           !match->HasExpired();
  }));
}

// The forks share views and indexes, so each must be moved back from whatever another last showed.
TEST(MixedForks, AreExactOnEveryRecentVersion) {
  World world;
  route::Searcher searcher;
  test::ForEachTrial(40, [&](test::Trial& first) {
    struct Stage {
      std::shared_ptr<LiveMap> map;
      uint64_t version;
      test::Trial trial;
    };
    for (const auto& map : world.List()) ASSERT_TRUE(world.Delete(map->name()).ok());
    const auto root = world.Create("0", first.map())->map;
    std::vector<Stage> stages = {{root, root->Latest().number, first}};
    test::Dice& dice = first.dice();
    for (int round = 1; round < 30; ++round) {
      Stage stage = dice.OneOf(stages);
      stage.trial.dice() = test::Dice(dice.Below(1 << 30));
      const grid::Overrides unit = {stage.trial.unit()};
      if (stage.version == stage.map->Latest().number) {
        if (dice.Percent(30)) {
          stage.map = world.Fork(stage.map->name(), std::to_string(round)).value();
        }
        stage.version = stage.map->Edit(stage.trial.EditAtRandom())->number;
        stages.push_back(stage);
        if (dice.Percent(30)) {
          ASSERT_TRUE(stage.map->AwaitIndexes(stage.map->Latest(), kPatience, unit).value());
        }
      }
      const Snapshot snapshot = stage.map->Read(unit, stage.version).value();
      const test::Question question = stage.trial.QuestionAtRandom();
      ASSERT_TRUE(
          test::Referee(stage.trial, question)
              .Accepts(searcher.FindPath(snapshot.view(), question.ToQuery(first.shape()))));
    }
  });
}

}  // namespace
}  // namespace keiro::world
