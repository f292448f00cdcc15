// The trees, the prediction, and the teams that use them.

#include <gtest/gtest.h>

#include "pitch.h"
#include "server/pursuit/predictor.h"
#include "server/pursuit/team.h"
#include "server/pursuit/tree.h"
#include "tests/server/support/fuse.h"

namespace keiro::pursuit {
namespace {

constexpr Ways kFirstFork = {.at = 1, .onward = kNone, .size = 2, .moves = {10, 11}};
constexpr Ways kSecondFork = {.at = 2, .onward = kNone, .size = 3, .moves = {20, 21, 22}};

// Only 11 and then 22 pays, or in situation 1, 11 and then 21.
Tree GrownTree() {
  Tree tree({});
  tree.BeginSearch();
  for (int i = 0; i < 400; ++i) {
    const auto situation = static_cast<uint16_t>(i % 2);
    tree.BeginRollout(Tree::Role::kLearn);
    const Move first = tree.Choose(kFirstFork, 0, [] { return Move{10}; });
    const Move second = tree.Choose(kSecondFork, situation, [] { return Move{20}; });
    tree.Reward(static_cast<float>(first == 11 && second == 22 - situation));
  }
  return tree;
}

TEST(Tree, KeepsTheSubtreeBehindARealChoice) {
  Tree tree = GrownTree();
  EXPECT_EQ(tree.Best(kFirstFork, 0), 11);
  EXPECT_EQ(tree.Best(kSecondFork, 0), kNone);
  tree.Commit(kFirstFork, 0, 11);
  EXPECT_EQ(tree.Best(kSecondFork, 0), 22);
  EXPECT_EQ(tree.Best(kSecondFork, 1), 21);
  tree.Restart();
  EXPECT_EQ(tree.Best(kSecondFork, 0), kNone);
}

TEST(Tree, IsFollowedToItsLeavesAndThenTheRule) {
  Tree tree = GrownTree();
  const auto rule = [] { return Move{99}; };
  tree.BeginRollout(Tree::Role::kFollow);
  EXPECT_EQ(tree.Choose(kFirstFork, 0, rule), 11);
  EXPECT_EQ(tree.Choose(kSecondFork, 0, rule), 22);
  EXPECT_EQ(tree.Choose(kFirstFork, 0, rule), 99);
  tree.BeginRollout(Tree::Role::kIgnore);
  EXPECT_EQ(tree.Choose(kFirstFork, 0, rule), 99);
}

// The target is on a junction, with a chaser on one side of it.
const test::Drawing kChaserToTheWest = {"c    T      ", "##### ######"};
const test::Drawing kChaserToTheEast = {"      T   c", "#####   ###"};

void Teach(Predictor& predictor, grid::Cell step, int times) {
  const Pitch pitch(kChaserToTheWest, {});
  State after = pitch.state;
  after.target.at = pitch.MoveBy(after.target, step);
  for (int i = 0; i < times; ++i) {
    predictor.Observe(pitch.game, pitch.state);
    predictor.Observe(pitch.game, after);
    predictor.LoseSight();
  }
}

TEST(Predictor, CarriesAHabitToOtherGroundAndFollowsAChangeOfStyle) {
  const Pitch other(kChaserToTheEast, {});
  const Move towards = other.MoveBy(other.state.target, kEast);
  for (const bool published : {true, false}) {
    Predictor predictor(8, published);
    Teach(predictor, kWest, 20);
    EXPECT_EQ(predictor.Predict(other.game, other.state), towards);
    EXPECT_EQ(predictor.rashness() > 0.5, !published);
    Teach(predictor, kEast, 8);
    EXPECT_NE(predictor.Predict(other.game, other.state), towards);
  }
}

TEST(Predictor, IsReliableOnlyWhileTheTargetKeepsToAHabit) {
  Predictor predictor(8, /*published=*/false);
  Teach(predictor, kWest, 60);
  EXPECT_GT(predictor.reliability(), 0.9);
  Random random(1);
  for (int choice = 0; choice < 60; ++choice)
    Teach(predictor, random.Percent(50) ? kWest : kEast, 1);
  EXPECT_LT(predictor.reliability(), 0.75);
}

// The first chaser is already heading west. Only if the other takes the longer way round is the
// target caught between them.
// clang-format off
const test::Drawing kPincer = {"   c c       ",
                               " #### ###### ",
                               " #### ###### ",
                               " #### ###### ",
                               "T#### ###### ",
                               " #### ###### ",
                               "             "};
// clang-format on

TEST(Team, CutsOffTheTargetWhereChasingOnlyFollows) {
  for (const TeamKind kind :
       {TeamKind::kUct, TeamKind::kPublished, TeamKind::kRules, TeamKind::kChase}) {
    Pitch pitch(kPincer, {.turning_back = false});
    Mover& leader = pitch.state.chasers[0];
    leader.at = pitch.MoveBy(leader, kWest);
    Team team({.team = kind}, 2);
    team.Observe(pitch.game, pitch.state);
    team.Decide(pitch.game, pitch.state, Rounds{});
    const Mover& second = pitch.state.chasers[1];
    EXPECT_EQ(second.next, pitch.MoveBy(second, kind == TeamKind::kChase ? kWest : kSouth))
        << static_cast<int>(kind);
  }
}

TEST(Team, SpendsItsBudgetOnlyOnChoices) {
  const auto rollouts = [](const Tactics& tactics, bool in_corridors) {
    Pitch pitch({"T         c   c   c  "}, {.turning_back = false});
    for (Mover& chaser : std::span(pitch.state.chasers).first(in_corridors ? 3 : 0))
      chaser.at = pitch.MoveBy(chaser, kWest);
    return Team(tactics, 3).Decide(pitch.game, pitch.state, Rounds{50});
  };
  EXPECT_EQ(rollouts({}, true), 0);
  EXPECT_EQ(rollouts({.think_ahead = true}, true), 50);
  EXPECT_EQ(rollouts({}, false), 50);
  EXPECT_EQ(rollouts({.sharing = false}, false), 150);
  EXPECT_EQ(rollouts({.team = TeamKind::kPublished}, false), 100);
  EXPECT_EQ(rollouts({.team = TeamKind::kRules}, false), 0);
}

TEST(Team, StillMovesWhenItIsInterrupted) {
  Pitch pitch(kPincer, {});
  const test::Fuse fuse(1);
  EXPECT_EQ(Team({}, 2).Decide(pitch.game, pitch.state, Rounds{1'000'000}), 0);
  EXPECT_NE(pitch.state.chasers[1].next, kNone);
}

}  // namespace
}  // namespace keiro::pursuit
