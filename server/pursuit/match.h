#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "server/grid/cell.h"
#include "server/grid/random.h"
#include "server/pursuit/game.h"
#include "server/pursuit/player.h"
#include "server/pursuit/team.h"
#include "server/pursuit/venue.h"

namespace keiro::pursuit {

inline constexpr int kLongestGame = 24'000;

// The API's GameSetup says what each means.
struct Setup {
  GameKind kind = GameKind::kContest;
  Tactics tactics = {};
  Rounds rounds = {};
  Skill skill = Skill::kLookahead;
  int chasers = 4;
  int ticks = kLongestGame;
};

// What a game's state does not tell of it. The API's GameResult says what most of it means.
struct Tally {
  int levels = 0;
  int lives = 0;
  int catches = 0;
  int chasers_eaten = 0;
  int junctions = 0;
  int predicted = 0;
  double by_heading = 0;
  double by_chance = 0;
  int64_t rollouts = 0;
};

// One whole game in the arena: its lives and levels, a team and a player. All that is left to
// chance follows from the team's seed. Not thread-safe.
class Match {
 public:
  static constexpr const char* kNoun = "game";

  // The venues, of which there must be some, are for the setup's kind of game.
  Match(const Setup& setup, std::vector<std::shared_ptr<Venue>> venues);

  // Plays one tick, unless it is over. The target tries to step by `steer`, if that is given.
  void Tick(std::optional<grid::Cell> steer = std::nullopt);

  bool over() const { return over_; }
  const Setup& setup() const { return setup_; }
  const Venue& venue() const { return *venues_[tally_.levels % venues_.size()]; }
  const Game& game() const { return *game_; }
  const State& state() const { return state_; }
  const Tally& tally() const { return tally_; }
  // Where the last tick took a pill of either kind. kNone if it took none.
  Spot eaten() const { return eaten_; }
  bool level_is_new() const { return state_.tick == level_began_; }
  Move Predict() { return team_.predictor().PredictAtJunction(*game_, state_); }

 private:
  bool is_contest() const { return setup_.kind == GameKind::kContest; }
  // One of the contest's times, which shrink from level to level.
  int Shrunk(int ticks) const;

  void BeginLevel();
  void LineUp(int ticks_gone);
  void Scatter();
  Move Steered(grid::Cell steer) const;
  void ScoreGuesses(Move move);
  void Settle(Outcome outcome);

  Setup setup_;
  std::vector<std::shared_ptr<Venue>> venues_;
  Random random_;
  Team team_;
  Player player_;
  std::optional<Game> game_;  // Always present after construction.
  State state_;
  Tally tally_;
  int level_began_ = 0;
  Spot eaten_ = kNone;
  bool had_extra_life_ = false;
  bool over_ = false;
};

}  // namespace keiro::pursuit
