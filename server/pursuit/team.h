#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "absl/functional/function_ref.h"
#include "server/grid/random.h"
#include "server/pursuit/game.h"
#include "server/pursuit/patience.h"
#include "server/pursuit/predictor.h"
#include "server/pursuit/tree.h"

namespace keiro::pursuit {

enum class TeamKind { kUct, kPublished, kRules, kChase, kRandom };

// The API's Tactics say what each means.
struct Tactics {
  TeamKind team = TeamKind::kUct;
  uint64_t seed = 0;
  bool think_ahead = false;
  size_t history = 256;
  bool prediction = true;
  bool sharing = true;
};

// Asked before each round of rollouts, with how many there have been: whether to play another. It
// is not asked in a tick that needs none.
using Budget = absl::FunctionRef<bool(int)>;

// A budget of so many rounds, which ends sooner if the search::Interrupt is raised.
struct Rounds {
  bool operator()(int played) const;

  int most = 1000;
};

// The chasers' minds: their trees and what they know of the target, kept from tick to tick. Not
// thread-safe.
class Team {
 public:
  Team(const Tactics& tactics, int chasers);

  // About the most memory that one takes.
  static size_t BytesFor(int chasers) { return (chasers + 3) * Tree::kBytes; }

  // Shows it each state of the game, before it decides in that.
  void Observe(const Game& game, const State& state) { predictor_.Observe(game, state); }
  // For when the next state will be on other ground. It keeps what it knows of the target.
  void ChangeGround();

  // Sets the next move of every chaser that is in play and has one, and returns how many rollouts
  // it played. Only a chaser that has a choice needs any, and with none it falls back on a rule.
  int Decide(const Game& game, State& state, Budget budget);
  // After that, for a target that may not be running at all. See Patience.
  void Press(const Game& game, State& state) {
    if (tactics_.team != TeamKind::kRandom) patience_.Press(game, state);
  }

  Predictor& predictor() { return predictor_; }

 private:
  using Chasers = uint32_t;  // One bit each.

  // A slow chaser stands by its choice until it is due to make it.
  struct Choice {
    Move at = kNone;
    Move next = kNone;
    int until = 0;
  };

  bool HasTree(int chaser) const;
  Move ByRule(const Game& game, const State& state, int chaser, const Ways& ways);
  int Search(const Game& game, const State& state, Chasers owners, Budget budget);
  void PlayRollout(const Game& game, const State& state, Chasers learners);

  Tactics tactics_;
  int chasers_;
  Random random_;
  Predictor predictor_;
  Patience patience_;
  std::vector<Tree> trees_;  // Empty for a team that does not search.
  std::array<Choice, kMostChasers> choices_ = {};
  State scratch_;
};

}  // namespace keiro::pursuit
