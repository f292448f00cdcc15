#include "tests/bench/still_maps.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <memory>

#include "server/route/searcher.h"
#include "tests/bench/benchmark_map.h"
#include "tests/bench/race.h"
#include "tests/bench/table.h"

namespace keiro::bench {
namespace {

double RunPeer(const std::string& command, const std::string& map) {
  setenv("KEIRO_PEER", command.c_str(), 1);
  setenv("KEIRO_MAP", map.c_str(), 1);
  const std::unique_ptr<FILE, int (*)(FILE*)> output(
      popen(R"(sh -c "$KEIRO_PEER" peer "$KEIRO_MAP" "$KEIRO_MAP.scen")", "r"), pclose);
  double microseconds = 0;
  Require(output != nullptr && std::fscanf(output.get(), "%lf", &microseconds) == 1,
          "no figure came from " + command);
  return microseconds;
}

// Every algorithm must give the costs that the first one to run did.
Contender Queries(const BenchmarkMap& map, const route::View& view, route::Algorithm algorithm,
                  std::vector<grid::Cost>& costs) {
  return [&, algorithm, searcher = std::make_shared<route::Searcher>()] {
    std::vector<grid::Cost> own(map.trips.size());
    const double total = Microseconds([&] {
      std::ranges::transform(map.trips, own.begin(), [&](const Trip& trip) {
        return searcher->FindPath(view, {trip.start, trip.goal, algorithm}).cost;
      });
    });
    if (costs.empty()) costs = own;
    Require(own == costs, "the algorithms disagree on " + map.name);
    return total / static_cast<double>(own.size());
  };
}

}  // namespace

void RaceOnStillMaps(const StillMapsOptions& options) {
  Row columns = {"Map", "`auto`", "`jps`"};
  for (const auto& [name, command] : options.peers) columns.push_back(name);
  columns.emplace_back("Lead of `auto`");
  PrintHeader("Mean microseconds a query. The lead is over the fastest peer, or else `jps`.",
              columns);

  std::vector<double> leads;
  for (const std::string& path : options.maps) {
    const BenchmarkMap map = ReadBenchmarkMap(path);
    world::World world;
    const world::Snapshot snapshot = LoadAndSettle(world, map.ToMap(options.moves))->Read();
    std::vector<grid::Cost> costs;
    std::vector<Contender> contenders = {
        Queries(map, snapshot.view(), route::Algorithm::kAuto, costs),
        Queries(map, snapshot.view(), route::Algorithm::kJump, costs)};
    for (const auto& peer : options.peers)
      contenders.emplace_back([&] { return RunPeer(peer.second, path); });
    const std::vector<double> medians = Race(contenders, options.rounds);

    Row row = {map.name};
    for (const double median : medians) row.push_back(Figure(median));
    const auto rivals = medians.begin() + (options.peers.empty() ? 1 : 2);
    leads.push_back(*std::min_element(rivals, medians.end()) / medians.front());
    row.push_back(Times(leads.back()));
    PrintRow(row);
  }
  Row mean(columns.size());
  mean.front() = "Geometric mean";
  mean.back() = Times(GeometricMean(leads));
  PrintRow(mean);
}

}  // namespace keiro::bench
