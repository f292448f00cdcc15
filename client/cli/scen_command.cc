#include "client/cli/scen_command.h"

#include <future>
#include <map>
#include <queue>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/cli/enum_names.h"
#include "client/formats/scenario.h"
#include "client/formats/text_file.h"

namespace keiro::cli {
namespace {

using Scenario = absl::Span<const formats::ScenarioQuery>;

constexpr size_t kBatchSize = 1024;
constexpr size_t kBatchesInFlight = 2;  // The server searches one while the other is on the wire.
constexpr int kWrongShown = 10;

absl::Status CheckSizes(const std::string& file, Scenario scenario, const v1::Map& map) {
  for (const formats::ScenarioQuery& query : scenario) {
    if (std::cmp_equal(query.map_width, map.width()) &&
        std::cmp_equal(query.map_height, map.height()))
      continue;
    return formats::ErrorAt(
        file, query.line,
        absl::StrFormat("the query is for a map of %dx%d, but \"%s\" is %dx%d", query.map_width,
                        query.map_height, map.name(), map.width(), map.height()));
  }
  return absl::OkStatus();
}

// One path for each query of the scenario.
absl::StatusOr<std::vector<v1::Path>> FindAll(const Client& client, const ScenArguments& arguments,
                                              Scenario scenario) {
  const auto send = [&](size_t first) {
    std::vector<Query> batch;
    for (const formats::ScenarioQuery& query : scenario.subspan(first, kBatchSize)) {
      batch.push_back({{query.start_x, query.start_y}, {query.goal_x, query.goal_y}});
    }
    return client.FindPaths(arguments.map, batch, arguments.options);
  };
  std::vector<v1::Path> paths;
  paths.reserve(scenario.size());
  std::queue<std::future<absl::StatusOr<v1::FindPathsResponse>>> in_flight;
  for (size_t sent = 0; sent < scenario.size() || !in_flight.empty(); in_flight.pop()) {
    for (; sent < scenario.size() && in_flight.size() < kBatchesInFlight; sent += kBatchSize) {
      in_flight.push(std::async(std::launch::async, send, sent));
    }
    absl::StatusOr<v1::FindPathsResponse> answer = in_flight.front().get();
    if (!answer.ok()) return answer.status();
    for (v1::Path& path : *answer->mutable_paths()) paths.push_back(std::move(path));
  }
  return paths;
}

}  // namespace

absl::StatusOr<Report> Run(const Client& client, const ScenArguments& arguments) {
  const auto scenario = formats::ReadScenario(arguments.file);
  if (!scenario.ok()) return scenario.status();
  const absl::StatusOr<v1::Map> map = client.GetMap(arguments.map);
  if (!map.ok()) return map.status();
  if (absl::Status sizes = CheckSizes(arguments.file, *scenario, *map); !sizes.ok()) return sizes;

  const absl::Time began = absl::Now();
  const absl::StatusOr<std::vector<v1::Path>> paths = FindAll(client, arguments, *scenario);
  if (!paths.ok()) return paths.status();
  const double seconds = absl::ToDoubleSeconds(absl::Now() - began);

  std::string text;
  int wrong = 0;
  std::map<std::string, int> layers;
  for (size_t i = 0; i < scenario->size(); ++i) {
    const formats::ScenarioQuery& query = (*scenario)[i];
    const v1::Path& path = paths->at(i);
    ++layers[Keyword(path.layer())];
    const bool found = path.status() == v1::PATH_STATUS_FOUND;
    if (found && query.Accepts(path.cost())) continue;
    if (++wrong > kWrongShown) continue;
    absl::StrAppendFormat(&text, "%s:%d: expected cost %.3f, got %s\n", arguments.file, query.line,
                          query.cost,
                          found ? absl::StrFormat("%.3f", path.cost()) : ShortName(path.status()));
  }
  absl::StrAppendFormat(&text, "%d queries, %d wrong, %.3f s\nlayers: %s\n", scenario->size(),
                        wrong, seconds, absl::StrJoin(layers, ", ", absl::PairFormatter(" ")));
  return Report{{{"queries", scenario->size()}, {"wrong", wrong}, {"seconds", seconds}},
                text,
                wrong == 0 ? ExitCode::kSuccess : ExitCode::kNo};
}

}  // namespace keiro::cli
