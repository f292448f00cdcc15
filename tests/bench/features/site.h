#pragma once

#include <cmath>
#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "tests/bench/features/arena.h"
#include "tests/bench/features/level.h"

namespace keiro::bench {

enum class Look { kUnpainted, kPainted };

// A question for one path, as Keiro takes it. With no goals, its trip's is the goal.
struct Question {
  Journey trip;
  std::vector<grid::Box> goals = {};
  route::Terms terms = {};
};

// One map of the benchmark, with what its rows share.
class Site {
 public:
  Site(Level level, int trips, int rounds)
      : unpainted_(std::move(level)), trips_(trips), rounds_(rounds) {}

  // Each is made when it is first needed.
  const Level& LevelOf(Look look);
  Arena& ArenaOf(Look look);

  // The level's trips that a row asks: the usual number, times `share`.
  std::vector<Journey> TripsOf(const Level& level, double share = 1) const {
    return Sample(level.trips, static_cast<size_t>(std::ceil(trips_ * share)));
  }

  Outcome Hold(const Contest& contest, const Arena& arena) const {
    return bench::Hold(contest, arena, rounds_);
  }

  // Races Keiro's searcher on the questions.
  using Baseline = std::function<double(const Question&)>;
  Outcome RacePaths(const Arena& arena, std::span<const Question> questions,
                    const Baseline& baseline, const Arena* plain = nullptr) const;
  // The same for trips on no terms, against the level's own baseline.
  Outcome RaceTrips(const Arena& arena, std::span<const Journey> trips,
                    const Arena* plain = nullptr) const;

 private:
  Level unpainted_;
  std::optional<Level> painted_;
  std::optional<Arena> unpainted_arena_;
  std::optional<Arena> painted_arena_;
  int trips_;
  int rounds_;
};

// A row of a table.
struct Feature {
  std::string name;
  std::function<std::optional<Outcome>(Site&)> race;  // Nothing if the site does not suit it.
  std::string target = {};
  std::string measure = {};  // What its passes measure beside time, if anything.
};

// A question for each trip, on the same terms.
std::vector<Question> QuestionsOf(std::span<const Journey> trips, const route::Terms& terms = {});

// It refers to the question.
route::Query QueryOf(const grid::Shape& shape, const Question& question);

}  // namespace keiro::bench
