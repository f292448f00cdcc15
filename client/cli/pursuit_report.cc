#include "client/cli/pursuit_report.h"

#include <array>
#include <cmath>
#include <functional>
#include <numeric>
#include <string>

#include "absl/strings/str_format.h"
#include "client/cli/path_report.h"

namespace keiro::cli {
namespace {

// The 97.5th percentile of Student's t, to within 0.2%: a table, and then Fisher's expansion.
double StudentsT(size_t freedom) {
  constexpr std::array kFirst = {12.706, 4.303, 3.182, 2.776};
  if (freedom <= kFirst.size()) return kFirst[freedom - 1];
  const double step = 1 / static_cast<double>(freedom);
  return 1.95996 + step * (2.37227 + step * (2.8225 + step * 2.55585));
}

template <typename Field>
Estimate EstimateOf(absl::Span<const v1::GameResult> games, Field field) {
  std::vector<double> sample;
  for (const v1::GameResult& game : games) sample.push_back(std::invoke(field, game));
  return Estimate::Of(sample);
}

void AddEstimate(const std::string& name, const Estimate& estimate, Report& report) {
  report.json["mean_" + name] = estimate.mean;
  report.json[name + "_ci95"] = nullptr;
  absl::StrAppendFormat(&report.text, "mean_%s %.1f", name, estimate.mean);
  if (estimate.margin.has_value()) {
    const double low = estimate.mean - *estimate.margin;
    const double high = estimate.mean + *estimate.margin;
    report.json[name + "_ci95"] = {low, high};
    absl::StrAppendFormat(&report.text, " (95%% confidence interval %.1f to %.1f)", low, high);
  }
  report.text += "\n";
}

}  // namespace

Estimate Estimate::Of(const std::vector<double>& sample) {
  const auto count = static_cast<double>(sample.size());
  const double mean = std::accumulate(sample.begin(), sample.end(), 0.0) / count;
  if (sample.size() == 1) return {mean, std::nullopt};
  double squares = 0;
  for (const double value : sample) squares += (value - mean) * (value - mean);
  return {mean, StudentsT(sample.size() - 1) * std::sqrt(squares / (count - 1) / count)};
}

Report GamesReport(absl::Span<const v1::GameResult> games) {
  using Game = v1::GameResult;
  const auto mean = [&](auto field) { return EstimateOf(games, field).mean; };
  Report report = {{{"games", games.size()}}, ""};
  AddEstimate("score", EstimateOf(games, &Game::score), report);
  AddEstimate("catches", EstimateOf(games, &Game::catches), report);
  report.json["mean_ticks"] = mean(&Game::ticks);
  report.json["mean_levels"] = mean(&Game::levels);
  report.json["mean_chasers_eaten"] = mean(&Game::chasers_eaten);
  absl::StrAppendFormat(
      &report.text,
      "%d game%s, with on average %.0f ticks, %.1f levels ended and %.1f chasers eaten\n",
      games.size(), games.size() == 1 ? "" : "s", mean(&Game::ticks), mean(&Game::levels),
      mean(&Game::chasers_eaten));

  if (const double junctions = mean(&Game::junctions); junctions > 0) {
    const double predicted = mean(&Game::predicted) / junctions;
    const double by_heading = mean(&Game::by_heading) / junctions;
    const double by_chance = mean(&Game::by_chance) / junctions;
    report.json["prediction"] = {
        {"predicted", predicted}, {"by_heading", by_heading}, {"by_chance", by_chance}};
    absl::StrAppendFormat(&report.text,
                          "the target's way at a junction: predicted %.1f%%, by its heading "
                          "%.1f%%, by chance %.1f%%\n",
                          100 * predicted, 100 * by_heading, 100 * by_chance);
  }
  for (const Game& game : games) report.json["scores"].push_back(game.score());
  return report;
}

Report OrdersReport(const v1::TickPursuitResponse& orders) {
  Report report = {{{"moves", ToJson(orders.moves())},
                    {"rollouts", orders.rollouts()},
                    {"version", orders.version()}},
                   absl::StrFormat("moves %s (version %d, %d rollouts)\n", ToText(orders.moves()),
                                   orders.version(), orders.rollouts())};
  if (!orders.has_prediction()) return report;
  const bool floors = !orders.moves().z().empty();
  const Cell junction = FromProto(orders.prediction().junction());
  const Cell next = FromProto(orders.prediction().next());
  report.json["prediction"] = {{"junction", ToJson(junction, floors)},
                               {"next", ToJson(next, floors)}};
  absl::StrAppendFormat(&report.text, "the target is expected to go from %s to %s\n",
                        ToText(junction, floors), ToText(next, floors));
  return report;
}

}  // namespace keiro::cli
