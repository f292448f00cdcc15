#include "server/pursuit/team.h"

#include <bit>

#include "server/pursuit/chaser_rules.h"
#include "server/pursuit/keen_rollout.h"
#include "server/pursuit/published_rollout.h"
#include "server/search/interrupt.h"

namespace keiro::pursuit {
namespace {

constexpr int kWorkPerRound = 64;  // As search::Interrupt counts it.

}  // namespace

bool Rounds::operator()(int played) const {
  return played < most && !search::Interrupt::Poll(kWorkPerRound);
}

Team::Team(const Tactics& tactics, int chasers)
    : tactics_(tactics),
      chasers_(chasers),
      random_(tactics.seed),
      predictor_(tactics.history, tactics.team == TeamKind::kPublished) {
  if (tactics.team == TeamKind::kUct) trees_.assign(chasers, Tree(KeenStyle()));
  if (tactics.team == TeamKind::kPublished) trees_.assign(chasers, Tree(PublishedStyle()));
}

void Team::ChangeGround() {
  predictor_.LoseSight();
  choices_ = {};
  for (Tree& tree : trees_) tree.Restart();
}

bool Team::HasTree(int chaser) const {
  return tactics_.team == TeamKind::kUct ||
         (tactics_.team == TeamKind::kPublished && (chaser > 0 || chasers_ == 1));
}

Move Team::ByRule(const Game& game, const State& state, int chaser, const Ways& ways) {
  switch (tactics_.team) {
    case TeamKind::kPublished:
      return HeadOff(game, state, ways);
    case TeamKind::kChase:
      return Towards(game, game[state.target.at].to, ways);
    case TeamKind::kRandom:
      return ways.onward != kNone ? ways.onward
                                  : AnyOf(game.graph().WaysOn(ways.at, false), random_);
    case TeamKind::kUct:
    case TeamKind::kRules:
      break;
  }
  return CutOff(game, state, chaser, ways);
}

int Team::Decide(const Game& game, State& state, Budget budget) {
  Chasers choosers = 0;
  Chasers owners = 0;  // Those whose trees are to grow.
  for (int i = 0; i < chasers_; ++i) {
    Mover& chaser = state.chasers[i];
    chaser.next = kNone;
    if (chaser.away > 0) continue;
    const Ways ways = game.WaysOf(chaser);
    if (ways.size == 1) {
      chaser.next = ways.moves[0];
    } else if (choices_[i].at == chaser.at && state.tick < choices_[i].until) {
      chaser.next = choices_[i].next;
    } else if (ways.size > 1) {
      choosers |= 1U << i;
    }
    if (HasTree(i) && (tactics_.think_ahead || (choosers >> i & 1) != 0)) owners |= 1U << i;
  }

  const int rollouts = owners == 0 ? 0 : Search(game, state, owners, budget);
  const uint16_t situation = tactics_.team == TeamKind::kUct ? KeenSituation(game, state) : 0;
  for (; choosers != 0; choosers &= choosers - 1) {
    const int i = std::countr_zero(choosers);
    Mover& chaser = state.chasers[i];
    const Ways ways = game.WaysOf(chaser);
    Move move = HasTree(i) ? trees_[i].Best(ways, situation) : kNone;
    if (move == kNone) move = ByRule(game, state, i, ways);
    if (HasTree(i)) trees_[i].Commit(ways, situation, move);
    chaser.next = move;
    choices_[i] = {chaser.at, move, state.tick + game.SpeedOf(state, i).TicksFor(1)};
  }
  return rollouts;
}

int Team::Search(const Game& game, const State& state, Chasers owners, Budget budget) {
  for (Tree& tree : trees_) tree.BeginSearch();
  // In Keiro's search one rollout teaches every tree.
  const bool together = tactics_.team == TeamKind::kUct && tactics_.sharing;
  int rounds = 0;
  for (; budget(rounds); ++rounds) {
    if (together) {
      PlayRollout(game, state, ~Chasers{0});
      continue;
    }
    for (Chasers left = owners; left != 0; left &= left - 1) PlayRollout(game, state, left & -left);
  }
  return together ? rounds : rounds * std::popcount(owners);
}

void Team::PlayRollout(const Game& game, const State& state, Chasers learners) {
  const Tree::Role others = tactics_.sharing ? Tree::Role::kFollow : Tree::Role::kIgnore;
  for (int i = 0; i < chasers_; ++i)
    trees_[i].BeginRollout((learners >> i & 1) != 0 ? Tree::Role::kLearn : others);
  const Rollout rollout = {game, random_, trees_, tactics_.prediction ? &predictor_ : nullptr};
  scratch_ = state;
  const float reward = tactics_.team == TeamKind::kUct ? PlayKeen(rollout, scratch_)
                                                       : PlayPublished(rollout, scratch_);
  for (Tree& tree : trees_) tree.Reward(reward);
}

}  // namespace keiro::pursuit
