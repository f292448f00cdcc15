// Races between a baseline and Keiro, without its indexes and with them.
#pragma once

#include <functional>
#include <limits>
#include <memory>
#include <vector>

#include "server/route/query.h"
#include "server/route/searcher.h"
#include "server/world/world.h"
#include "tests/bench/features/level.h"
#include "tests/bench/race.h"

namespace keiro::bench {

// An answer that agrees with any other.
inline constexpr double kGaveUp = std::numeric_limits<double>::quiet_NaN();

// One contender's turn.
struct Pass {
  double microseconds = 0;           // For each question.
  std::vector<double> answers = {};  // Every contender must give the same.
  double measure = 0;                // Whatever else the row reports.
};

// Times `answer(question)` over all the questions.
template <typename Questions, typename Answer>
Pass Ask(const Questions& questions, Answer answer) {
  Pass pass;
  pass.answers.reserve(questions.size());
  pass.microseconds = Microseconds([&] {
    for (const auto& question : questions) pass.answers.push_back(answer(question));
  });
  pass.microseconds /= static_cast<double>(questions.size());
  return pass;
}

// As users count it, or baselines::kNoPath.
double CostOf(const route::Answer& answer, const grid::ReducedWeights& weights);
// The same, of the trip's path, whose effort it reports as a call to the server does.
double CostOn(const world::Snapshot& snapshot, route::Searcher& searcher, const Journey& trip);

// A level, loaded twice as the server would: with no memory for indexes, and with all of them.
class Arena {
 public:
  explicit Arena(Level level);

  const Level& level() const { return level_; }
  world::LiveMap& bare() const { return *bare_; }
  world::LiveMap& indexed() const { return *indexed_; }
  world::World& WorldOf(const world::LiveMap& map) {
    return &map == bare_.get() ? bare_world_ : indexed_world_;
  }

 private:
  Level level_;
  world::World bare_world_{{.index_bytes = 0}};
  world::World indexed_world_;
  std::shared_ptr<world::LiveMap> bare_;
  std::shared_ptr<world::LiveMap> indexed_;
};

struct Outcome {
  enum Runner { kBaseline, kBare, kIndexed, kPlainBare, kPlainIndexed };

  std::vector<double> microseconds;  // Both by Runner.
  std::vector<double> measures;
};

struct Contest {
  std::function<Pass()> baseline;
  std::function<Pass(world::LiveMap&)> keiro;  // It leaves the map as it found it.
  const Arena* plain = nullptr;                // Where Keiro runs as well, to be timed against.
};

// Throws if the answers differ.
Outcome Hold(const Contest& contest, const Arena& arena, int rounds);

}  // namespace keiro::bench
