#include "tests/bench/features/scoreboard.h"

#include <algorithm>
#include <cstddef>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "tests/bench/race.h"
#include "tests/bench/table.h"

namespace keiro::bench {
namespace {

using Outcomes = std::span<const Outcome>;
using enum Outcome::Runner;

std::string MeanTime(Outcomes outcomes, Outcome::Runner runner) {
  std::vector<double> times;
  for (const Outcome& outcome : outcomes) times.push_back(outcome.microseconds[runner]);
  return Figure(GeometricMean(times));
}

// The time of `one` over that of `other`, and in brackets the same on the map that suits Keiro
// least.
std::string MeanRatio(Outcomes outcomes, Outcome::Runner one, Outcome::Runner other) {
  std::vector<double> ratios;
  for (const Outcome& outcome : outcomes)
    ratios.push_back(outcome.microseconds[one] / outcome.microseconds[other]);
  if (ratios.size() == 1) return Times(ratios.front());
  const auto [least, most] = std::ranges::minmax(ratios);
  return absl::StrCat(Times(GeometricMean(ratios)), " (", Times(one == kBaseline ? least : most),
                      ")");
}

std::string MeanMeasures(Outcomes outcomes) {
  Row means;
  for (const Outcome::Runner runner : {kBaseline, kBare, kIndexed}) {
    double sum = 0;
    for (const Outcome& outcome : outcomes) sum += outcome.measures[runner];
    means.push_back(Figure(sum / static_cast<double>(outcomes.size())));
  }
  return absl::StrJoin(means, " / ");
}

bool RanOnPlain(Outcomes outcomes) { return outcomes.front().microseconds.size() > kPlainBare; }

Row ScoreRow(const std::string& name, const Feature& feature, Outcomes outcomes) {
  Row row = {name,
             MeanTime(outcomes, kBaseline),
             MeanTime(outcomes, kBare),
             MeanTime(outcomes, kIndexed),
             MeanRatio(outcomes, kBaseline, kBare),
             MeanRatio(outcomes, kBaseline, kIndexed)};
  if (RanOnPlain(outcomes)) {
    row.push_back(MeanRatio(outcomes, kBare, kPlainBare));
    row.push_back(MeanRatio(outcomes, kIndexed, kPlainIndexed));
  }
  row.push_back(feature.measure.empty()
                    ? feature.target
                    : absl::StrCat(MeanMeasures(outcomes), " ", feature.measure));
  return row;
}

}  // namespace

void PrintScores(const std::string& title, std::span<const Score> scores, bool by_map) {
  if (scores.empty()) return;
  Row columns = {"Feature", "Baseline", "No index", "Indexed", "Lead, no index", "Lead, indexed"};
  if (RanOnPlain(scores.front().outcomes))
    columns.insert(columns.end(), {"Over plain, no index", "Over plain, indexed"});
  const bool aims =
      std::ranges::any_of(scores, [](const Score& score) { return !score.feature.target.empty(); });
  columns.emplace_back(aims ? "Target" : "Also");
  PrintHeader(title + " Times are in microseconds.", columns);
  for (const auto& [feature, maps, outcomes] : scores) {
    PrintRow(ScoreRow(feature.name, feature, outcomes));
    for (size_t i = 0; by_map && i < maps.size(); ++i)
      PrintRow(ScoreRow("- " + maps[i], feature, {&outcomes[i], 1}));
  }
}

}  // namespace keiro::bench
