#include "tests/bench/features/arena.h"

#include <cmath>
#include <utility>

#include "absl/strings/str_format.h"
#include "tests/bench/benchmark_map.h"

namespace keiro::bench {
namespace {

void RequireSame(const Pass& expected, const Pass& given, const char* who) {
  Require(expected.answers.size() == given.answers.size(), "the numbers of answers differ");
  for (size_t i = 0; i < given.answers.size(); ++i) {
    const double right = expected.answers[i];
    if (std::abs(given.answers[i] - right) > 1e-9 * std::abs(right)) {
      Require(false, absl::StrFormat("answer %d is %.6f %s, but the baseline's is %.6f", i,
                                     given.answers[i], who, right));
    }
  }
}

}  // namespace

double CostOf(const route::Answer& answer, const grid::ReducedWeights& weights) {
  return answer.has_path() ? weights.ToUserCost(answer.cost) : baselines::kNoPath;
}

double CostOn(const world::Snapshot& snapshot, route::Searcher& searcher, const Journey& trip) {
  const grid::Board& board = snapshot.view().board();
  const grid::Shape& shape = board.map().shape();
  const route::Answer answer =
      searcher.FindPath(snapshot.view(), {shape.CellOf(trip.start), shape.CellOf(trip.goal)});
  snapshot.Charge(answer.effort);
  return CostOf(answer, board.weights());
}

Arena::Arena(Level level) : level_(std::move(level)) {
  const grid::Map map = level_.ToMap();
  bare_ = LoadAndSettle(bare_world_, map);
  indexed_ = LoadAndSettle(indexed_world_, map);
}

Outcome Hold(const Contest& contest, const Arena& arena, int rounds) {
  std::vector<std::function<Pass()>> runners = {contest.baseline};
  for (const Arena* own : {&arena, contest.plain}) {
    if (own == nullptr) continue;
    runners.emplace_back([&, own] { return contest.keiro(own->bare()); });
    runners.emplace_back([&, own] { return contest.keiro(own->indexed()); });
  }
  std::vector<Pass> passes(runners.size());
  std::vector<Contender> contenders(runners.size());
  for (size_t i = 0; i < runners.size(); ++i) {
    contenders[i] = [&, i] {
      const auto run = [&] { passes[i] = runners[i](); };
      // The last contender has emptied the caches, which a quick pass would mostly measure.
      if (Microseconds(run) < 5e4) run();
      if (i == Outcome::kBare) RequireSame(passes.front(), passes[i], "with no index");
      if (i == Outcome::kIndexed) RequireSame(passes.front(), passes[i], "with indexes");
      return passes[i].microseconds;
    };
  }
  Outcome outcome = {Race(contenders, rounds), {}};
  for (const Pass& pass : passes) outcome.measures.push_back(pass.measure);
  return outcome;
}

}  // namespace keiro::bench
