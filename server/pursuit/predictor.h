#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "server/pursuit/game.h"
#include "server/pursuit/pill_finder.h"

namespace keiro::pursuit {

// Predicts the target's move from what it did in the three most similar states that it has lately
// been in (Nguyen and Thawonmas).
//
// A state is described by distances, to chasers, pills and junctions, and a move by how it changes
// them. Neither names a place, so what was learned holds on other ground. Not thread-safe.
class Predictor {
 public:
  // It remembers the last `history` choices. As `published`, those at corners count too. Otherwise
  // a move is also described by whether it turns back and whether it is safe, and a target that
  // mostly goes straight on is expected to unless the neighbours are sure.
  Predictor(size_t history, bool published) : history_(history), published_(published) {}

  // Learns from the target's move since the last call, if it made a choice.
  void Observe(const Game& game, const State& state);
  // For when the next state will be on other ground.
  void LoseSight() { last_.reset(); }

  // The target's next move. kNone if it has none.
  Move Predict(const Game& game, const State& state);
  // The same for rollouts, which come to the same states again and again.
  Move Recall(const Game& game, const State& state);
  // Its move at the junction that it is on or heading for, once all have gone on that far.
  Move PredictAtJunction(const Game& game, State state);

  // About how often it has lately been right.
  float reliability() const { return reliability_; }
  // About how often it has lately taken a way that a chaser could cut, when there were both kinds.
  // As published, 0.
  float rashness() const { return rashness_; }

 private:
  using Situation = std::array<uint8_t, 16>;
  using Effect = std::array<int8_t, 8>;

  struct Description {
    Ways ways;
    Situation situation;
    std::array<Effect, kMostExits> effects;  // Of each way.
    uint32_t unsafe = 0;                     // One bit a way.
  };

  struct Recalled {
    uint64_t key = 0;
    Move move = kNone;
  };

  Description Describe(const Game& game, const State& state);
  Move Likeliest(const Graph& graph, const Description& now) const;
  void Learn(const Graph& graph, const Description& before, int way);

  size_t history_;
  bool published_;
  std::vector<Situation> situations_;  // These two are a ring.
  std::vector<Effect> effects_;
  size_t choices_ = 0;
  float straightness_ = 0.5F;  // The share of its late choices that went straight on.
  float reliability_ = 0;
  float rashness_ = 0;
  int dilemmas_ = 0;                 // Those that it rests on.
  std::optional<Description> last_;  // Of the last state, if the target had a choice in it.
  uint64_t observations_ = 0;
  std::array<Recalled, 512> recalled_ = {};
  PillFinder pill_finder_;
};

}  // namespace keiro::pursuit
