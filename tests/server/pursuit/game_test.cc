#include "server/pursuit/game.h"

#include <gtest/gtest.h>

#include "pitch.h"
#include "server/pursuit/chaser_rules.h"
#include "server/pursuit/own_levels.h"

namespace keiro::pursuit {
namespace {

constexpr Rules kContestRules = {.turning_back = false, .catch_distance = 2};

// Plays ticks in which the target tries to step by `step`, and chasers go on, or else west.
Outcome PlayTicks(Pitch& pitch, int ticks, grid::Cell step) {
  Outcome outcome = Outcome::kGoesOn;
  for (; ticks > 0 && outcome == Outcome::kGoesOn; --ticks) {
    pitch.state.target.next = pitch.MoveBy(pitch.state.target, step);
    for (int i = 0; i < pitch.game.chasers(); ++i) {
      Mover& chaser = pitch.state.chasers[i];
      if (chaser.next == kNone) chaser.next = pitch.MoveBy(chaser, kWest);
    }
    outcome = pitch.game.Advance(pitch.state, 1);
  }
  return outcome;
}

TEST(Game, AChaserCatchesFromItsDistance) {
  Pitch pitch({"T.. .   c."}, kContestRules);
  EXPECT_EQ(PlayTicks(pitch, 10, kEast), Outcome::kCaught);
  EXPECT_EQ(pitch.state.tick, 3);
  EXPECT_EQ(pitch.state.score, 20);
}

TEST(Game, TwoNeverPassThroughEachOther) {
  Pitch pitch({" T  c "}, {.catch_distance = 0});
  EXPECT_EQ(PlayTicks(pitch, 10, kEast), Outcome::kCaught);
  EXPECT_EQ(pitch.state.tick, 2);
}

TEST(Game, TheLastPillClearsTheLevel) {
  Pitch pitch({" T..        c"}, kContestRules);
  EXPECT_EQ(PlayTicks(pitch, 10, kEast), Outcome::kCleared);
  EXPECT_EQ(pitch.state.tick, 2);
}

TEST(Game, APowerPillTurnsChasersBackAndHalvesTheirSpeed) {
  Pitch pitch({"T o          c       ."}, kContestRules);
  const Mover& chaser = pitch.state.chasers[0];
  PlayTicks(pitch, 1, kEast);
  EXPECT_EQ(pitch.CellOf(chaser).x, 12);
  PlayTicks(pitch, 1, kEast);
  EXPECT_EQ(pitch.state.score, 50);
  EXPECT_EQ(chaser.frightened, 199);
  for (const int x : {13, 14, 14, 15, 15}) {
    EXPECT_EQ(pitch.CellOf(chaser).x, x);
    PlayTicks(pitch, 1, kEast);
  }
}

TEST(Game, EachChaserEatenIsWorthTwiceTheLast) {
  Pitch pitch({"To     c c c c      ."}, kContestRules);
  std::vector<int> scores;
  for (int tick = 0; tick < 12; ++tick) {
    ASSERT_EQ(PlayTicks(pitch, 1, kEast), Outcome::kGoesOn);
    if (scores.empty() || scores.back() != pitch.state.score) scores.push_back(pitch.state.score);
  }
  EXPECT_THAT(scores, testing::ElementsAre(50, 250, 650, 1450, 3050));
  EXPECT_EQ(pitch.state.chasers[3].frightened, 0);
  EXPECT_GT(pitch.state.chasers[3].away, 30);
}

TEST(Game, ASlowChaserMakesItsShareOfSteps) {
  Pitch pitch({"T" + std::string(40, ' ') + "c"}, {.speeds = {Speed(0.75)}});
  PlayTicks(pitch, 20, kWest);
  EXPECT_EQ(pitch.CellOf(pitch.state.chasers[0]).x, 41 - 15);
}

TEST(Game, ALeapEndsAsItsTicksWould) {
  const std::shared_ptr<Venue> venue =
      Venue::Of(OwnLevels(GameKind::kContest)[0], GameKind::kContest).value();
  const Graph& graph = venue->ground.graph;
  int leaps = 0;
  int ticks = 0;
  for (int seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    Rules rules = kContestRules;
    if (seed % 2 == 1) rules.speeds = {Speed(0.9), Speed(0.4), Speed(0.33)};
    if (seed % 4 == 3) rules.target_speed = Speed(0.7);
    const Game game(venue->ground, rules, 0);
    State state;
    state.LayPills(graph, venue->level.pills, venue->level.power_pills);
    const auto movers = [&] {
      return std::array{&state.target, state.chasers.data(), &state.chasers[1], &state.chasers[2],
                        &state.chasers[3]};
    };
    for (Mover* mover : movers()) mover->at = static_cast<Spot>(random.Below(graph.spots()));
    for (Outcome outcome = Outcome::kGoesOn; outcome == Outcome::kGoesOn && state.tick < 1000;
         ++leaps) {
      for (Mover* mover : movers()) {
        if (mover->next == kNone) mover->next = AnyOf(graph.WaysOn(mover->at, false), random);
      }
      State plain = state;
      outcome = game.Advance(state, 100);
      Outcome plain_outcome = Outcome::kGoesOn;
      const int meals = plain.meals;
      for (; plain.tick < state.tick && plain_outcome == Outcome::kGoesOn; ++ticks)
        plain_outcome = game.Advance(plain, 1);
      ASSERT_EQ(outcome, plain_outcome);
      if (outcome == Outcome::kCaught) {
        ASSERT_LE(state.tick - plain.tick, rules.target_speed.TicksFor(rules.catch_distance + 1));
      } else if (plain.meals > meals) {
        ASSERT_EQ(state.score, plain.score);
      } else {
        ASSERT_TRUE(state == plain);
      }
    }
  }
  EXPECT_GT(ticks, 3 * leaps);
}

}  // namespace
}  // namespace keiro::pursuit
