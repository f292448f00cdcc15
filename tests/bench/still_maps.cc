#include "tests/bench/still_maps.h"

#include <algorithm>
#include <memory>
#include <span>

#include "absl/strings/str_cat.h"
#include "server/route/searcher.h"

namespace keiro::bench {
namespace {

using route::Algorithm;

// Every algorithm must give the costs that the first one to run did.
Contender Queries(std::span<const Trip> trips, const route::View& view, Algorithm algorithm,
                  std::vector<grid::Cost>& costs) {
  return [&, trips, algorithm, searcher = std::make_shared<route::Searcher>()] {
    std::vector<grid::Cost> own(trips.size());
    const auto pass = [&] {
      std::ranges::transform(trips, own.begin(), [&](const Trip& trip) {
        return searcher->FindPath(view, {trip.start, trip.goal, algorithm}).cost;
      });
    };
    // The last contender has emptied the caches, which a quick pass would mostly measure.
    double total = Microseconds(pass);
    if (total < 1e5) total = Microseconds(pass);
    if (costs.empty()) costs = own;
    Require(own == costs, "the algorithms disagree");
    return total / static_cast<double>(own.size());
  };
}

// At most `most` of them, evenly spread.
std::vector<Trip> Thinned(std::span<const Trip> trips, size_t most) {
  std::vector<Trip> kept;
  for (size_t i = 0; i < trips.size(); i += trips.size() / most + 1) kept.push_back(trips[i]);
  return kept;
}

}  // namespace

std::vector<Lead> RaceOnStillMaps(const Options& options) {
  PrintLeadsHeader("Mean microseconds a query. The lead is that of `auto` over the fastest peer.",
                   {"Map", "`auto`", "`landmarks`", "`jps`"}, options.still_peers);
  std::vector<Lead> leads;
  for (const BenchmarkMap& map : options.ReadMaps()) {
    world::World world;
    const world::Snapshot snapshot = LoadAndSettle(world, map.ToMap(options.moves))->Read();
    std::vector<grid::Cost> costs;
    std::vector<Contender> own;
    for (const Algorithm algorithm : {Algorithm::kAuto, Algorithm::kLandmarks, Algorithm::kJump}) {
      own.push_back(Queries(map.trips, snapshot.view(), algorithm, costs));
    }
    leads.push_back(
        RaceWithPeers(map, own, options.still_peers, map.path + ".scen", options.rounds));
    PrintRow(leads.back().ToRow());
  }
  PrintMeanLead(leads);
  return leads;
}

void SurveyMaps(const Options& options) {
  PrintHeader("Mean microseconds a query with `auto`, and its lead over `jps`.",
              {"Map", "8 moves", "8 moves, short", "4 moves", "4 moves, short"});
  for (const BenchmarkMap& map : options.ReadMaps()) {
    Row row = {map.name};
    for (const int moves : {8, 4}) {
      world::World world;
      const world::Snapshot snapshot = LoadAndSettle(world, map.ToMap(moves))->Read();
      std::vector<Trip> trips = map.trips;
      std::ranges::sort(trips, {}, [&](Trip trip) {
        return FreeLength(snapshot.view().board().rule(), trip.goal - trip.start);
      });
      for (const size_t count : {trips.size(), trips.size() / 10 + 1}) {
        const std::vector<Trip> sample = Thinned(std::span(trips).first(count), 500);
        std::vector<grid::Cost> costs;
        const std::vector<double> times =
            Race({Queries(sample, snapshot.view(), Algorithm::kAuto, costs),
                  Queries(sample, snapshot.view(), Algorithm::kJump, costs)},
                 options.rounds);
        row.push_back(absl::StrCat(Figure(times[0]), " (", Times(times[1] / times[0]), ")"));
      }
    }
    PrintRow(row);
  }
}

}  // namespace keiro::bench
