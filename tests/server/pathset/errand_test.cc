// Sessions with every feature at once, against the plain checker.

#include "server/pathset/errand.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "client/check/movement.h"
#include "server/pathset/trip_table.h"
#include "tests/server/support/fuse.h"
#include "tests/server/support/plain_count.h"
#include "tests/server/support/referee.h"
#include "tests/server/support/scene.h"

namespace keiro::pathset {
namespace {

using grid::Cell;
using grid::Voxel;
using route::PathStatus;
using test::PathOf;
using test::Question;
using test::Referee;
using test::Trial;

constexpr size_t kAnyBytes = std::numeric_limits<size_t>::max();

std::map<Slot, Repair> UpdateAll(TripTable& table, const route::View& view, Scratch& scratch) {
  std::map<Slot, Repair> repairs;
  table.Update(view, kAnyBytes, scratch, [&](Slot slot, Repair repair) { repairs[slot] = repair; });
  return repairs;
}

// A game that keeps a few sessions on a trial's map, and changes things at random.
class Game {
 public:
  Game(Trial& trial, std::map<Repair, int>& seen) : trial_(trial), seen_(seen) {
    for (int count = 0; count < 4; ++count) {
      const Slot slot = table_.Add({}, {});
      Ask(slot, trial.QuestionAtRandom());
    }
  }

  void PlayRound() {
    test::Dice& dice = trial_.dice();
    const grid::Rules rules = trial_.rules();
    EditAtRandom();
    std::map<Slot, route::Answer> before;
    std::map<Slot, search::Path> paths;
    for (auto& [slot, question] : questions_) {
      const route::Answer old = table_.CourseOf(slot).answer;
      const search::Path& path = paths[slot] = PathOf(old);
      if (!MoveAtRandom(slot, question) && trial_.rules() == rules) {
        before[slot] = {old.status, old.layer, old.cost, path.waypoints, 0, path.hops};
      }
    }

    const route::View& view = trial_.Look();
    std::map<Slot, Repair> repairs = UpdateAll(table_, view, scratch_);
    for (const auto& [slot, question] : questions_) {
      const route::Answer answer = table_.CourseOf(slot).answer;
      const Referee referee(trial_, question);
      ASSERT_TRUE(referee.Accepts(answer)) << "after repair " << static_cast<int>(repairs[slot]);
      seen_[repairs[slot]] += table_.ErrandOf(slot) == nullptr ? 0 : 1;

      const bool same = PathOf(answer) == paths[slot];
      ASSERT_TRUE(same || repairs[slot] >= Repair::kAdvanced) << "a change went unreported";
      if (question.terms.repeatable) {
        ASSERT_EQ(PathOf(answer), PathOf(fresh_.FindPath(view, question.ToQuery(trial_.shape()))));
      } else if (before.contains(slot) && IsStillBest(view, question, before[slot], answer) &&
                 referee.Accepts(before[slot])) {
        ASSERT_TRUE(same) << "a path that was still shortest was dropped " << trial_.Describe();
      }
      if (dice.Percent(50)) table_.Settle(slot, view, kAnyBytes, scratch_);
    }
  }

  // Most of these are interrupted. The others must make up for them, and report every change.
  void PlayHurriedRound(int& interrupted) {
    test::Dice& dice = trial_.dice();
    EditAtRandom();
    for (const auto& [slot, question] : questions_) MoveAtRandom(slot, question);
    const route::View& view = trial_.Look();
    {
      const test::Fuse fuse(int64_t{1} << dice.Below(11));
      table_.Update(view, kAnyBytes, scratch_, [&](Slot slot, Repair repair) {
        if (repair >= Repair::kAdvanced) untold_.insert(slot);
      });
    }
    interrupted += table_.behind() ? 1 : 0;
    if (table_.behind()) return;
    for (const auto& [slot, question] : questions_) {
      const route::Answer answer = table_.CourseOf(slot).answer;
      ASSERT_TRUE(Referee(trial_, question).Accepts(answer));
      if (untold_.erase(slot) > 0) told_[slot] = PathOf(answer);
      ASSERT_EQ(told_[slot], PathOf(answer)) << "a change went unreported";
      if (dice.Percent(50)) table_.Settle(slot, view, kAnyBytes, scratch_);
    }
  }

 private:
  void EditAtRandom() {
    test::Dice& dice = trial_.dice();
    for (int edits = dice.Below(3); edits > 0; --edits) {
      const Voxel beside = {dice.Below(3) - 1, dice.Below(3) - 1, dice.Below(4) / 3 * -1};
      dice.Percent(50) ? trial_.EditAtRandom() : trial_.EditAt(OnPathOf(dice.Below(4)) + beside);
    }
  }

  // Whether an old answer is bound to be kept. Among huge weights only whole numbers can tell.
  bool IsStillBest(const route::View& view, const Question& question, const route::Answer& old,
                   const route::Answer& best) {
    if (old.status != PathStatus::kFound || best.status != old.status || best.cost != old.cost ||
        question.terms.sight.has_value() || question.terms.max_effort.has_value()) {
      return false;
    }
    const search::Space space = fresh_.SpaceOf(view, question.ToQuery(trial_.shape()));
    return fresh_.workspace().shaper.CostOf(space, old.waypoints, old.hops) == best.cost;
  }

  void Ask(Slot slot, const Question& question) {
    const route::Query query = question.ToQuery(trial_.shape());
    table_.MoveStart(slot, query.start);
    table_.MoveGoal(slot, query.goal);
    table_.SetWish(slot, Wish::Of({query.goals.begin(), query.goals.end()}, question.terms));
    questions_[slot] = question;
  }

  Voxel OnPathOf(Slot slot) {
    const route::Answer answer = table_.CourseOf(slot).answer;
    if (answer.waypoints.empty()) return trial_.Somewhere();
    const search::Path cells = SpellOut(trial_.shape(), answer.waypoints, answer.hops);
    return trial_.shape().VoxelOf(trial_.dice().OneOf(cells.waypoints));
  }

  // Advances, jumps or retargets, and returns whether it did.
  bool MoveAtRandom(Slot slot, Question question) {
    test::Dice& dice = trial_.dice();
    if (dice.Percent(68)) return false;
    if (dice.Percent(50)) {
      question.start = OnPathOf(slot);
    } else if (dice.Percent(35)) {
      question.start = trial_.Anywhere();
    } else if (dice.Percent(50)) {
      question.goals = {{dice.Percent(50) ? OnPathOf(slot) : trial_.Anywhere()}};
    } else {
      question = trial_.QuestionAtRandom();
    }
    Ask(slot, question);
    return true;
  }

  Trial& trial_;
  std::map<Repair, int>& seen_;
  TripTable table_{trial_.map()};
  std::map<Slot, Question> questions_;
  std::map<Slot, search::Path> told_;
  std::set<Slot> untold_;
  Scratch scratch_;
  route::Searcher fresh_;
};

TEST(Errands, StayExactAndSteadyThroughAnyEditsAndMoves) {
  std::map<Repair, int> seen;
  test::ForEachTrial(200, [&](Trial& trial) {
    Game game(trial, seen);
    for (int round = 0; round < 14; ++round) ASSERT_NO_FATAL_FAILURE(game.PlayRound());
  });
  for (const Repair repair :
       {Repair::kNone, Repair::kChecked, Repair::kAdvanced, Repair::kSurvivor, Repair::kPlanned}) {
    EXPECT_GT(seen[repair], 20) << "repair " << static_cast<int>(repair) << " was hardly tried";
  }
}

TEST(Errands, CatchUpAfterUpdatesThatWereInterrupted) {
  std::map<Repair, int> seen;
  int interrupted = 0;
  test::ForEachTrial(200, [&](Trial& trial) {
    Game game(trial, seen);
    for (int round = 0; round < 20; ++round)
      ASSERT_NO_FATAL_FAILURE(game.PlayHurriedRound(interrupted));
  });
  EXPECT_GT(interrupted, 500);
}

// What the waypoints cost, by the cheaper of the line and the links between each two.
double CheapestCostAlong(const check::PlainGrid& plain, const grid::Shape& shape,
                         const std::vector<Cell>& waypoints) {
  const check::Movement movement(plain);
  double total = 0;
  search::ForEachLeg(waypoints, {}, [&](Cell a, Cell b, const search::Hop* /*hop*/) {
    const check::Point from = test::PointOf(shape.VoxelOf(a));
    const check::Point to = test::PointOf(shape.VoxelOf(b));
    double cost = movement.LineCost(from, to);
    for (const check::Link& link : plain.links) {
      cost = std::min(cost, movement.LinkCost(link.id, from, to));
    }
    total += cost;
  });
  return total;
}

TEST(Errands, FindEveryShortestPath) {
  Scratch scratch;
  int with_choice = 0;
  test::ForEachTrial(200, [&](Trial& trial) {
    for (int round = 0; round < 4; ++round, trial.EditAtRandom()) {
      const Question question = trial.QuestionAtRandom();
      const route::Query query = question.ToQuery(trial.shape());
      const route::View& view = trial.Look();
      Errand errand(Wish::Of({query.goals.begin(), query.goals.end()}, question.terms));
      errand.Update(view, query.start, query.goal, {}, scratch);
      const Referee referee(trial, question);
      const check::Solution& solution = referee.solution();
      // Among huge weights a double cannot tell a tie from a small difference.
      if (!errand.answer().has_path() || solution.cost > 1000) continue;

      const check::PlainGrid plain = GridFor(trial.plain(), referee.query());
      const std::vector<double> through =
          test::CountPathsThrough(plain, solution.start, solution.ends);
      const auto [graph, complete] = errand.FindPaths(view, kAnyBytes, scratch);
      ASSERT_TRUE(complete);
      ASSERT_TRUE(test::HoldsEveryPath(graph, plain, through)) << trial.Describe();
      for (const std::vector<Cell>& path : graph.Alternatives(3)) {
        ASSERT_EQ(path.front(), errand.answer().waypoints.front());
        ASSERT_THAT(solution.ends,
                    testing::Contains(test::PointOf(trial.shape().VoxelOf(path.back()))));
        ASSERT_PRED2(check::SameCost, CheapestCostAlong(plain, trial.shape(), path), solution.cost);
      }
      with_choice += std::ranges::max(through) > 1 ? 1 : 0;
    }
  });
  EXPECT_GT(with_choice, 100);
}

// One errand across the top left of a wide field, which has some mud.
class DrawnErrand : public testing::Test {
 protected:
  Repair Begin(route::Terms terms = {}) {
    table_.SetWish(slot_, Wish::Of({}, std::move(terms)));
    return Edit({});
  }
  Repair Edit(const test::Changes& changes) {
    scene_.Edit(changes);
    return UpdateAll(table_, scene_.view(), scratch_)[slot_];
  }
  route::Answer answer() const { return table_.CourseOf(slot_).answer; }

  test::Scene scene_{{"S.......................................#",  //
                      ".........................................",  //
                      ".........................................",  //
                      "........................................~",  //
                      "............G............................"},
                     test::Weighing({{'~', 5}})};
  TripTable table_{scene_.view().board().map()};
  Slot slot_ = table_.Add(scene_.start(), scene_.goal());
  Scratch scratch_;
};

TEST_F(DrawnErrand, DoesNotSearchForAnEditFarFromItsPath) {
  Begin();
  scratch_.effort = 0;
  EXPECT_EQ(Edit({grid::Block{{{30, 2}}}}), Repair::kNone);
  EXPECT_EQ(Edit({grid::Open{{{40, 0}}}}), Repair::kNone);
  EXPECT_EQ(Edit({grid::SetTerrain{{{40, 3}}, '.'}}), Repair::kNone);
  EXPECT_EQ(Edit({grid::SetTerrain{{{25, 0}, {3, 5}}, '~'}}), Repair::kNone);
  EXPECT_EQ(scratch_.effort, 0);
  EXPECT_EQ(table_.CourseOf(slot_).searches, 1);
}

TEST_F(DrawnErrand, AWallCanBringAPartialPathWithinItsLimit) {
  Begin({.partial = true, .max_cost = 5});
  EXPECT_EQ(answer().status, PathStatus::kLimitReached);
  Edit({grid::Block{{{3, 0}, {1, 5}}}});
  EXPECT_EQ(answer().status, PathStatus::kPartial);
}

TEST_F(DrawnErrand, TakesATeleporterThatOpensFarAway) {
  Edit({grid::PutLink{{"in", {0, 1}, {39, 1}}}});
  EXPECT_THAT(answer().hops, testing::IsEmpty());
  EXPECT_EQ(Edit({grid::PutLink{{"out", {38, 1}, {12, 4}}}}), Repair::kPlanned);
  EXPECT_EQ(scene_.CostOf(answer()), 4);
  table_.MoveStart(slot_, {39, 1});
  EXPECT_EQ(Edit({}), Repair::kAdvanced);
  EXPECT_THAT(answer().hops, testing::ElementsAre(search::Hop{1, "out"}));
}

TEST_F(DrawnErrand, NoticesAWallOnItsSmoothedPathAlone) {
  Begin({.smooth = true});
  const search::Path on_grid = PathOf(answer());
  ASSERT_EQ(answer().smooth->waypoints.size(), 2);
  EXPECT_EQ(Edit({grid::Block{{{6, 2}}}}), Repair::kSurvivor);
  EXPECT_EQ(PathOf(answer()), on_grid);
  EXPECT_EQ(answer().smooth->waypoints.size(), 3);
}

}  // namespace
}  // namespace keiro::pathset
