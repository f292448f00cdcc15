#include "server/pursuit/match.h"

#include <gtest/gtest.h>

#include "pitch.h"
#include "server/pursuit/own_levels.h"

namespace keiro::pursuit {
namespace {

using Venues = std::vector<std::shared_ptr<Venue>>;

Venues OwnVenues(GameKind kind) {
  Venues venues;
  for (const Level& level : OwnLevels(kind)) venues.push_back(Venue::Of(level, kind).value());
  return venues;
}

Match PlayedOut(const Setup& setup, const Venues& venues) {
  Match match(setup, venues);
  while (!match.over()) match.Tick();
  return match;
}

// A ring whose one pill lies a step from the target.
Level Ring() {
  return {.name = "ring",
          .cells = CellsWith({std::string(30, '.')}, "."),
          .tunnels = {{{0, 0}, {29, 0}}},
          .pills = {{1, 0}},
          .target_start = grid::Cell{0, 0},
          .chaser_start = grid::Cell{15, 0}};
}

Venues RingVenue() { return {Venue::Of(Ring(), GameKind::kContest).value()}; }

TEST(Match, ShrinksItsTimersAsTheContestDoes) {
  constexpr std::array kEdible = {200, 179, 161, 145, 131, 118, 200};
  constexpr std::array kFirstOut = {40, 35, 32, 29, 26, 23, 40};
  constexpr std::array kLastOut = {100, 89, 80, 72, 65, 59, 100};
  Match match({}, RingVenue());
  for (int level = 0; level < 7; ++level, match.Tick(kEast)) {
    ASSERT_EQ(match.tally().levels, level);
    EXPECT_EQ(match.game().rules().frightened_ticks, kEdible[level]);
    EXPECT_EQ(match.game().rules().away_ticks, kFirstOut[level]);
    EXPECT_EQ(match.state().chasers[0].away, kFirstOut[level]);
    EXPECT_EQ(match.state().chasers[3].away, kLastOut[level]);
  }
}

TEST(Match, GivesOneExtraLifeAndPaysForThoseLeftAtTheEnd) {
  Match match({}, RingVenue());
  while (!match.over()) {
    ASSERT_EQ(match.tally().lives, match.state().score < 10'000 ? 3 : 4);
    match.Tick(kEast);
  }
  EXPECT_EQ(match.state().score, 24'000 * 10 + 4 * 800);
}

TEST(Match, ASteeredTargetKeepsItsHeadingWhereItCannotTurn) {
  Match match({}, RingVenue());
  match.Tick(kNorth);
  EXPECT_EQ(match.game().graph().CellOf(match.game()[match.state().target.at].to),
            (grid::Cell{29, 0}));
}

TEST(Match, EndsWithTheLastLife) {
  const Match match = PlayedOut({.tactics = {.team = TeamKind::kRules}, .skill = Skill::kSimple},
                                OwnVenues(GameKind::kContest));
  EXPECT_EQ(match.tally().catches, 3);
  EXPECT_EQ(match.tally().lives, 0);
}

TEST(Match, RepeatsWithItsSeedWhateverWasPlayedBefore) {
  const Venues venues = OwnVenues(GameKind::kContest);
  for (const TeamKind team : {TeamKind::kUct, TeamKind::kPublished, TeamKind::kRandom}) {
    pursuit::Setup setup = {
        .tactics = {.team = team}, .rounds = {20}, .skill = Skill::kSearch, .ticks = 200};
    const State first = PlayedOut(setup, venues).state();
    EXPECT_TRUE(PlayedOut(setup, venues).state() == first);
    setup.tactics.seed = 1;
    EXPECT_FALSE(PlayedOut(setup, venues).state() == first);
  }
}

TEST(Match, RanksTheTeamsAndPredictsTheTarget) {
  const Venues venues = OwnVenues(GameKind::kContest);
  double predicted = 0;
  double guessed = 0;
  const auto conceded = [&](TeamKind team) {
    int score = 0;
    for (uint64_t seed = 0; seed < 6; ++seed) {
      const Match match =
          PlayedOut({.tactics = {team, seed}, .rounds = {100}, .ticks = 6000}, venues);
      score += match.state().score;
      predicted += match.tally().predicted;
      guessed += std::max(match.tally().by_heading, match.tally().by_chance);
    }
    return score;
  };
  const int by_rules = conceded(TeamKind::kRules);
  EXPECT_LT(conceded(TeamKind::kUct), by_rules);
  EXPECT_LT(by_rules, conceded(TeamKind::kChase));
  EXPECT_GT(predicted, 1.2 * guessed);
}

TEST(Match, InRoomsATeamCatchesTwiceAsOftenAsChasing) {
  const Venues venues = OwnVenues(GameKind::kHunt);
  const auto catches = [&](TeamKind team) {
    const pursuit::Setup setup = {
        .kind = GameKind::kHunt, .tactics = {team}, .rounds = {30}, .ticks = 400};
    return PlayedOut(setup, venues).tally().catches;
  };
  EXPECT_GT(catches(TeamKind::kUct), 2 * std::max(catches(TeamKind::kChase), 3));
}

TEST(Venue, OwnMazesHaveNoDeadEnd) {
  for (const std::shared_ptr<Venue>& venue : OwnVenues(GameKind::kContest)) {
    const Graph& graph = venue->ground.graph;
    EXPECT_EQ(graph.stops(), 4);
    for (Spot spot = 0; spot < graph.spots(); ++spot) ASSERT_GE(graph.Exits(spot).size(), 2);
  }
}

TEST(Venue, RefusesALevelThatCannotBePlayed) {
  const auto fails = [](void (*spoil)(Level&), const std::string& words) {
    Level level = Ring();
    spoil(level);
    return test::Fails(Venue::Of(level, GameKind::kContest), absl::StatusCode::kInvalidArgument,
                       words);
  };
  EXPECT_TRUE(fails(
      [](Level& level) {
        level.cells.push_back({5, 5});
      },
      "30 of its 31 cells are connected"));
  EXPECT_TRUE(fails([](Level& level) { level.cells.push_back({-1, 0}); }, "cell -1,0"));
  EXPECT_TRUE(fails([](Level& level) { level.pills.push_back({3, 1}); }, "the pill at 3,1"));
  EXPECT_TRUE(fails([](Level& level) { level.chaser_start.reset(); }, "needs a start"));
  EXPECT_TRUE(fails(
      [](Level& level) { level.cells = CellsWith(test::Drawing(60, std::string(60, '.')), "."); },
      "too many junctions"));
}

}  // namespace
}  // namespace keiro::pursuit
