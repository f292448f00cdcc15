#include "server/world/group.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <chrono>
#include <map>
#include <string>
#include <thread>
#include <vector>

#include "server/world/world.h"
#include "tests/server/support/model.h"
#include "tests/server/support/referee.h"
#include "tests/server/support/scene.h"
#include "tests/support/patience.h"

namespace keiro::world {
namespace {

using absl::StatusCode;
using grid::Cell;
using route::PathStatus;
using test::Fails;
using testing::ElementsAre;
using testing::IsEmpty;

// A session as it was reported.
struct Copy {
  explicit Copy(const SessionState& state)
      : course(state.course), path(test::PathOf(course.answer)) {
    if (course.answer.smooth != nullptr) smooth = *course.answer.smooth;
  }

  route::Answer answer() const {
    route::Answer answer = course.answer;
    answer.waypoints = path.waypoints;
    answer.hops = path.hops;
    if (answer.smooth != nullptr) answer.smooth = &smooth;
    return answer;
  }

  pathset::Course course;
  search::Path path;
  search::Path smooth;
};

class Sessions : public testing::Test {
 protected:
  std::shared_ptr<Group> Open(GroupOptions options = {}) {
    id_ = world_.groups().Open(map_, {}, options).value();
    return world_.groups().Find(id_).value();
  }

  // Returns the ids that were reported, and notes their trips.
  absl::StatusOr<std::vector<EntityId>> Apply(Group& group, const Tick& tick,
                                              std::optional<uint64_t> since = {},
                                              bool omit_advances = false) {
    std::vector<EntityId> ids;
    const auto progress = group.Apply(tick, since, omit_advances, [&](const SessionState& state) {
      ids.push_back(state.id);
      trips_.insert_or_assign(state.id, Copy(state));
    });
    if (!progress.ok()) return progress.status();
    progress_ = *progress;
    return ids;
  }

  World world_;
  std::shared_ptr<LiveMap> map_ = world_
                                      .Create("town", test::MapOf({".....",  //
                                                                   ".###.",  //
                                                                   "....."}))
                                      ->map;
  std::string id_;
  std::map<EntityId, Copy> trips_;
  Progress progress_;
};

const Tick kTopAndBottom = {.opens = {{1, {0, 0}, Cell{4, 0}}, {2, {0, 2}, Cell{4, 2}}}};

TEST_F(Sessions, ATickReportsOnlyThoseThatChangedByAnyEdit) {
  const auto group = Open();
  EXPECT_THAT(Apply(*group, kTopAndBottom).value(), ElementsAre(1, 2));
  const uint64_t opened = progress_.revision;
  EXPECT_THAT(Apply(*group, kTopAndBottom).value(), IsEmpty());
  ASSERT_TRUE(map_->Edit(std::vector<grid::Change>{grid::Block{{{2, 2}}}}).ok());
  EXPECT_THAT(Apply(*group, {}).value(), ElementsAre(2));
  EXPECT_EQ(trips_.at(2).answer().cost, 8 * grid::kStraight);
  EXPECT_THAT(Apply(*group, {}).value(), IsEmpty());
  EXPECT_THAT(Apply(*group, {}, opened).value(), ElementsAre(2));
}

TEST_F(Sessions, FollowersShareATargetUntilTheyAreSentElsewhere) {
  const auto group = Open();
  ASSERT_TRUE(Apply(*group, {.targets = {{7, {4, 1}}},
                             .opens = {{1, {0, 0}, EntityId{7}}, {2, {0, 2}, EntityId{7}}}})
                  .ok());
  ASSERT_TRUE(Apply(*group, {.goals = {{2, {1, 2}}}}).ok());
  EXPECT_THAT(Apply(*group, {.targets = {{7, {4, 2}}}}).value(), ElementsAre(1));
  EXPECT_EQ(trips_.at(1).course.goal, (Cell{4, 2}));
  EXPECT_THAT(Apply(*group, {.remove_targets = {7}}).value(), IsEmpty());
  EXPECT_THAT(Apply(*group, {.targets = {{7, {0, 1}}}, .closes = {2}}).value(), IsEmpty());
}

TEST_F(Sessions, ATickThatFailsChangesNothing) {
  const auto group = Open({.most_sessions = 2});
  const uint64_t version = map_->Latest().number;
  const std::vector<grid::Change> wall = {grid::Block{{{2, 0}}}};
  EXPECT_TRUE(Fails(Apply(*group, {.changes = wall, .starts = {{9, {}}}}), StatusCode::kNotFound,
                    "session 9"));
  EXPECT_TRUE(Fails(Apply(*group, {.changes = wall, .opens = {{1, {}, EntityId{7}}}}),
                    StatusCode::kNotFound, "target 7"));
  EXPECT_TRUE(
      Fails(Apply(*group, {.changes = wall, .opens = {{1, {}, {}}, {2, {}, {}}, {3, {}, {}}}}),
            StatusCode::kResourceExhausted, "2 sessions"));
  EXPECT_TRUE(
      Fails(Apply(*group, {.changes = {grid::Block{{{9, 9}}}}, .opens = kTopAndBottom.opens}),
            StatusCode::kOutOfRange, "9,9"));
  EXPECT_EQ(map_->Latest().number, version);
  EXPECT_THAT(Apply(*group, {}).value(), IsEmpty());
}

TEST_F(Sessions, PagesLoseNoRouteWhenAdvancesAreOmitted) {
  constexpr EntityId kCount = 70'000;
  const auto group = Open();
  Tick tick;
  for (EntityId id = 0; id < kCount; ++id) tick.opens.push_back({id, {0, 0}, Cell{4, 0}});
  ASSERT_TRUE(Apply(*group, tick).ok());
  EXPECT_TRUE(progress_.more);
  std::vector<EntityId> ids =
      Apply(*group, {.starts = {{0, {1, 0}}, {kCount - 1, {1, 0}}}}, 0, true).value();
  while (progress_.more) {
    for (const EntityId id : std::vector(Apply(*group, {}, progress_.revision, true).value()))
      ids.push_back(id);
  }
  EXPECT_EQ(ids.size(), kCount);
  EXPECT_THAT(Apply(*group, {.starts = {{5, {1, 0}}}}, progress_.revision, true).value(),
              IsEmpty());
}

TEST_F(Sessions, APathThatDoesNotFitSaysSoAndIsNotCalledUnreachable) {
  test::Drawing rows(999, "..");
  for (int y = 1; y < 999; y += 2) rows[y] = y % 4 == 1 ? "#." : ".#";
  map_ = world_.Create("zigzag", test::MapOf(rows))->map;
  const auto group = Open({.most_bytes = 4000});
  ASSERT_TRUE(Apply(*group, {.opens = {{1, {0, 0}, Cell{0, 998}}}}).ok());
  EXPECT_EQ(trips_.at(1).answer().status, PathStatus::kLimitReached);
  ASSERT_TRUE(Apply(*group, {.goals = {{1, {0, 4}}}}).ok());
  EXPECT_EQ(trips_.at(1).answer().status, PathStatus::kFound);

  Tick crowd;
  for (EntityId id = 2; id < 100; ++id) crowd.opens.push_back({id, {}, {}});
  EXPECT_TRUE(Fails(Apply(*group, crowd), StatusCode::kResourceExhausted, "memory limit"));
}

TEST_F(Sessions, SetsFollowInTheBackground) {
  const auto group = Open();
  ASSERT_TRUE(Apply(*group, {.opens = {{1, {0, 1}, Cell{4, 1}}}}).ok());
  ASSERT_TRUE(test::Eventually([&] { return group->IsSettled(); }));
  ASSERT_TRUE(Apply(*group, {.changes = {grid::Block{{trips_.at(1).answer().waypoints[1]}}}}).ok());
  EXPECT_EQ(trips_.at(1).answer().cost, 6 * grid::kStraight);
  EXPECT_EQ(trips_.at(1).course.searches, 1);
}

TEST_F(Sessions, AGroupThatIsGoneSaysWhyAndHoldsNothing) {
  const auto why = [&](const auto& result) {
    return std::string(result.status().GetPayload("keiro-group").value_or(absl::Cord()));
  };
  EXPECT_EQ(why(Apply(*Open({.idle = std::chrono::seconds(-1)}), {})), "expired");
  ASSERT_TRUE(Apply(*Open(), kTopAndBottom).ok());
  world_.groups().Close(id_);
  EXPECT_EQ(why(world_.groups().Find(id_)), "closed");
  EXPECT_EQ(why(World().groups().Find(id_)), "lost");

  const auto group = Open();
  ASSERT_TRUE(Apply(*group, kTopAndBottom).ok());
  EXPECT_EQ(world_.groups().TakeCensus().sessions, 2);
  ASSERT_TRUE(world_.Delete("town").ok());
  EXPECT_EQ(why(Apply(*group, {})), "map-deleted");
  EXPECT_EQ(world_.groups().TakeCensus().sessions, 0);
  EXPECT_EQ(world_.groups().TakeCensus().bytes, 0);
}

TEST_F(Sessions, ATickIsRefusedIfItsEditWouldCutAConnection) {
  const auto group = Open();
  Tick tick = kTopAndBottom;
  tick.changes = {grid::Block{{{2, 0}, {1, 3}}}};
  tick.keep_connected = {{{0, 0}, {{{4, 0}}}}};
  EXPECT_TRUE(Fails(Apply(*group, tick), StatusCode::kFailedPrecondition, "cut off"));
  EXPECT_THAT(Apply(*group, {}).value(), IsEmpty());
}

TEST_F(Sessions, AGroupEndsWhenItsProfileIsRemoved) {
  EXPECT_TRUE(Fails(world_.groups().Open(map_, {"tank"}), StatusCode::kNotFound, "no profile"));
  ASSERT_TRUE(map_->Edit(test::Changes{test::Setting({"tank"})}).ok());
  const auto group = world_.groups().Find(world_.groups().Open(map_, {"tank"}).value()).value();
  ASSERT_TRUE(Apply(*group, kTopAndBottom).ok());
  const uint64_t version = map_->Latest().number;
  EXPECT_TRUE(Fails(Apply(*group, {{grid::RemoveProfile{"tank"}}}), StatusCode::kFailedPrecondition,
                    "no usable profile"));
  EXPECT_EQ(map_->Latest().number, version);
  ASSERT_TRUE(map_->Edit(test::Changes{grid::RemoveProfile{"tank"}}).ok());
  EXPECT_EQ(Apply(*group, {}).status(), StatusOf("group", Ending::kProfileGone));
}

TEST_F(Sessions, WhatTicksReportIsExactWithEveryFeatureAtOnce) {
  test::ForEachTrial(40, [&](test::Trial& trial) {
    world_.Delete("field").IgnoreError();
    map_ = world_.Create("field", trial.map())->map;
    const auto group = world_.groups().Find(world_.groups().Open(map_, {trial.unit()}).value());
    std::map<EntityId, test::Question> questions;
    test::Dice& dice = trial.dice();
    for (int round = 0; round < 15; ++round) {
      Tick tick = {.changes = trial.EditAtRandom()};
      const EntityId id = dice.Below(4);
      if (!questions.contains(id) || dice.Percent(15)) {
        const test::Question& question = questions[id] = trial.QuestionAtRandom();
        const route::Query query = question.ToQuery(trial.shape());
        tick.opens = {
            {id, query.start, query.goal,
             pathset::Wish::Of({query.goals.begin(), query.goals.end()}, question.terms)}};
      } else if (dice.Percent(25)) {
        questions[id].goals = {{trial.Somewhere()}};
        tick.goals = {{id, trial.shape().Place(questions[id].goals[0].least)}};
      } else if (const std::vector<Cell>& path = trips_.at(id).path.waypoints; !path.empty()) {
        tick.starts = {{id, dice.OneOf(path)}};
        questions[id].start = trial.shape().VoxelOf(tick.starts[0].cell);
      }
      ASSERT_TRUE(Apply(**group, tick).ok());
      for (const auto& [asker, question] : questions) {
        ASSERT_TRUE(test::Referee(trial, question).Accepts(trips_.at(asker).answer()));
      }
    }
  });
}

TEST_F(Sessions, AWatcherFollowsConcurrentEditsAndTicksExactly) {
  constexpr int kEdits = 120;
  test::Dice dice(8);
  test::Model model({40, 20}, dice);
  map_ = world_.Create("field", model.ToMap(grid::Profile::Standard()))->map;
  const uint64_t first = map_->Latest().number;
  std::vector<check::PlainGrid> truth = {model.ToPlainGrid(grid::Profile::Standard())};
  std::vector<std::vector<grid::Change>> edits;
  for (int edit = 0; edit < kEdits; ++edit) {
    edits.push_back(model.EditAtRandom(dice));
    truth.push_back(model.ToPlainGrid(grid::Profile::Standard()));
  }

  const auto group = Open();
  const std::jthread editor([&] {
    for (const auto& changes : edits) {
      EXPECT_TRUE(map_->Edit(changes).ok());
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  });
  const std::jthread game([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      const EntityId id = dice.Below(10);
      const Tick tick = {.opens = {{id, dice.CellIn(model.extent()), dice.CellIn(model.extent())}},
                         .closes = {static_cast<EntityId>(dice.Below(30))}};
      EXPECT_TRUE(group->Apply(tick, {}, false, [](const SessionState&) {}).ok());
      group->Read(id, true, [](const SessionState&) {}).IgnoreError();
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  });

  // What the watcher has pieced together is right on every version that it is told of.
  std::map<EntityId, Copy> known;
  Group::Watch watch(group, false);
  for (uint64_t version = first; version < first + kEdits;) {
    watch.WaitUntil(Clock::now() + std::chrono::minutes(1));
    version =
        watch
            .Next([&](EntityId id) { EXPECT_EQ(known.erase(id), 1); },
                  [&](const SessionState& state) { known.insert_or_assign(state.id, Copy(state)); })
            ->version;
    for (const auto& [id, trip] : known) {
      const double cost = static_cast<double>(trip.answer().cost) / grid::kStraight;
      ASSERT_TRUE(test::IsExact(truth[version - first], trip.course.start, trip.course.goal,
                                trip.answer(), cost));
    }
  }
  EXPECT_FALSE(known.empty());
}

}  // namespace
}  // namespace keiro::world
