// `keiro scen`
#include <future>
#include <map>
#include <queue>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/cli/commands.h"
#include "client/cli/map_report.h"
#include "client/cli/options.h"
#include "client/cli/progress.h"
#include "client/formats/scenario.h"
#include "client/formats/text_file.h"

namespace keiro::cli {
namespace {

using Scenario = absl::Span<const formats::ScenarioQuery>;

struct ScenArguments {
  std::string map;
  std::string file;
  v1::PathOptions options;
};

constexpr size_t kFlatBatch = 1024;
constexpr size_t kVoxelBatch = 64;  // A search among voxels can take a thousand times as long.
constexpr absl::Duration kBatchTimeout = absl::Minutes(10);
constexpr size_t kBatchesInFlight = 2;  // The server searches one while the other is on the wire.
constexpr int kWrongShown = 10;

Query EndsOf(const formats::ScenarioQuery& query) {
  return {{query.start_x, query.start_y, query.start_z},
          {query.goal_x, query.goal_y, query.goal_z}};
}

bool IsOnMap(Cell cell, const v1::Map& map) {
  const auto within = [](int64_t at, int64_t side) { return at >= 0 && at < side; };
  return within(cell.x, map.width()) && within(cell.y, map.height()) && within(cell.z, map.depth());
}

absl::Status CheckSizes(const std::string& file, Scenario scenario, const v1::Map& map) {
  for (const formats::ScenarioQuery& query : scenario) {
    const auto [start, goal] = EndsOf(query);
    const bool fits = query.voxels ? IsOnMap(start, map) && IsOnMap(goal, map)
                                   : std::cmp_equal(query.map_width, map.width()) &&
                                         std::cmp_equal(query.map_height, map.height());
    if (fits) continue;
    const std::string wanted =
        query.voxels ? "a larger map"
                     : absl::StrCat("a map of ", query.map_width, "x", query.map_height);
    return formats::ErrorAt(file, query.line,
                            absl::StrFormat("the query is for %s, but \"%s\" is %s", wanted,
                                            map.name(), SizeText(map)));
  }
  return absl::OkStatus();
}

// One path for each query of the scenario.
absl::StatusOr<std::vector<v1::Path>> FindAll(const Client& client, const ScenArguments& arguments,
                                              Scenario scenario) {
  const size_t batch_size = scenario.front().voxels ? kVoxelBatch : kFlatBatch;
  const auto send = [&](size_t first) {
    std::vector<Query> batch;
    for (const formats::ScenarioQuery& query : scenario.subspan(first, batch_size)) {
      batch.push_back(EndsOf(query));
    }
    return client.FindPaths(arguments.map, batch, arguments.options);
  };
  Progress progress("Finding paths");
  std::vector<v1::Path> paths;
  paths.reserve(scenario.size());
  std::queue<std::future<absl::StatusOr<v1::FindPathsResponse>>> in_flight;
  for (size_t sent = 0; sent < scenario.size() || !in_flight.empty(); in_flight.pop()) {
    for (; sent < scenario.size() && in_flight.size() < kBatchesInFlight; sent += batch_size) {
      in_flight.push(std::async(std::launch::async, send, sent));
    }
    absl::StatusOr<v1::FindPathsResponse> answer = in_flight.front().get();
    if (!answer.ok()) return answer.status();
    for (v1::Path& path : *answer->mutable_paths()) paths.push_back(std::move(path));
    progress.Set(absl::StrFormat("Found %d of %d paths", paths.size(), scenario.size()));
  }
  return paths;
}

absl::StatusOr<Report> RunScen(const Client& impatient, const ScenArguments& arguments) {
  ClientOptions patient = impatient.options();
  patient.timeout = kBatchTimeout;
  const Client client(impatient.address(), patient);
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
                YesIf(wrong == 0)};
}

}  // namespace

void AddScenCommand(const Command& keiro) {
  const Command command = keiro.AddCommand(
      "scen", "Run a Moving AI scenario and check every cost",
      {"keiro scen arena arena.map.scen --algorithm jps", "keiro scen cave cave.3dmap.3dscen"});
  auto& arguments = command.Bind(RunScen);
  AddName(command, arguments.map);
  command.AddText("FILE", "PATH", "The scenario, for one floor or for voxels", Into(arguments.file))
      .Required();
  AddAlgorithm(command, arguments.options);
  AddProfile(command, *arguments.options.mutable_profile());
}

}  // namespace keiro::cli
