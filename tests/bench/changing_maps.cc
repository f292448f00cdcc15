#include "tests/bench/changing_maps.h"

#include <chrono>
#include <filesystem>
#include <fstream>
#include <span>
#include <thread>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "server/grid/rows.h"
#include "server/route/searcher.h"
#include "server/world/names.h"
#include "tests/bench/leads.h"
#include "tests/bench/workload.h"

namespace keiro::bench {
namespace {

using route::Algorithm;

// Each query takes the latest version and reports its effort, as a call to the server does. Returns
// how many there were.
int64_t Play(world::LiveMap& map, std::span<const Workload::Step> steps, Algorithm algorithm,
             route::Searcher& searcher) {
  int64_t queries = 0;
  for (const Workload::Step& step : steps) {
    Require(map.Edit({&step.change, 1}).ok(), "an edit failed");
    for (const auto& [trip, cost] : step.queries) {
      const world::Snapshot snapshot = map.Read();
      const route::Answer answer =
          searcher.FindPath(snapshot.view(), {trip.start, trip.goal, algorithm});
      snapshot.Charge(answer.effort);
      if (answer.cost != cost) Require(false, "a cost is wrong");
      ++queries;
    }
  }
  return queries;
}

Contender Player(const grid::Map& cells, const Workload& workload, Algorithm algorithm) {
  return [&, algorithm] {
    world::World world(
        {.index_bytes = algorithm == Algorithm::kJump ? 0 : world::WorldOptions().index_bytes});
    const auto map = LoadAndSettle(world, cells);
    route::Searcher searcher;
    const std::span steps(workload.steps);
    Play(*map, steps.first(Workload::kUntimed), algorithm, searcher);
    int64_t queries = 0;
    const double time = ProcessMicroseconds(
        [&] { queries = Play(*map, steps.subspan(Workload::kUntimed), algorithm, searcher); });
    return time / static_cast<double>(queries);
  };
}

}  // namespace

void RaceOnChangingMaps(const Options& options) {
  const std::string job =
      std::filesystem::temp_directory_path() / ("keiro-" + world::UnguessableId());
  const absl::Cleanup remove = [&] { std::filesystem::remove(job); };
  const std::vector<BenchmarkMap> maps = options.ReadMaps();
  // With no peer to race, the rival is jump search with no index.
  const bool alone = options.changing_peers.empty();
  const Row columns = alone ? Row{"Map", "`auto`", "`jps`"} : Row{"Map", "`auto`"};
  for (const Edits edits : {Edits::kDoors, Edits::kDigging}) {
    for (const auto& [queries_per_edit, timed_edits] :
         {std::pair(1, 1000), {100, 30}, {10'000, 2}}) {
      PrintLeadsHeader(
          absl::StrCat(
              edits == Edits::kDoors ? "Doors" : "Digging", ", one edit for every ",
              queries_per_edit == 1 ? "query." : absl::StrCat(queries_per_edit, " queries.")),
          columns, options.changing_peers);
      std::vector<Lead> leads;
      for (const BenchmarkMap& map : maps) {
        const Workload workload =
            MakeWorkload(map, options.moves, edits, timed_edits, queries_per_edit);
        std::ofstream file(job);
        workload.Write(file);
        file.close();
        const grid::Map cells = map.ToMap(options.moves);
        std::vector<Contender> own = {Player(cells, workload, Algorithm::kAuto)};
        if (alone) own.push_back(Player(cells, workload, Algorithm::kJump));
        leads.push_back(RaceWithPeers(map, own, options.changing_peers, job, options.rounds));
        PrintRow(leads.back().ToRow());
      }
      PrintMeanLead(leads);
    }
  }
}

void MeasureRecovery(const Options& options) {
  PrintHeader("Mean microseconds a query, after 10,000 edits that dig and fill.",
              {"Map", "Seconds until ready", "Edited", "Fresh", "Ratio"});
  for (const BenchmarkMap& source : options.ReadMaps()) {
    world::World world;
    const auto edited = LoadAndSettle(world, source.ToMap(options.moves));
    route::Searcher searcher;
    Play(*edited,
         MakeWorkload(source, options.moves, Edits::kDigging, 10'000 - Workload::kUntimed, 0).steps,
         Algorithm::kAuto, searcher);
    // Nothing asks for the indexes: the map is only left alone.
    const double rest = Microseconds([&] {
      while (!edited->Summarise(edited->Latest()).indexes.ready)
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    });
    BenchmarkMap same = source;
    same.cells = grid::ReadRows(edited->Latest().map, 0, source.extent.height).terrain;
    const auto fresh = LoadAndSettle(world, same.ToMap(options.moves));
    const auto queries = [&](const world::LiveMap& map) {
      return [&] {
        const world::Snapshot snapshot = map.Read();
        return Microseconds([&] {
                 for (const Trip& trip : source.trips)
                   searcher.FindPath(snapshot.view(), {trip.start, trip.goal});
               }) /
               static_cast<double>(source.trips.size());
      };
    };
    const std::vector<double> times = Race({queries(*edited), queries(*fresh)}, 3 * options.rounds);
    PrintRow({source.name, Figure(rest / 1e6), Figure(times[0]), Figure(times[1]),
              Times(times[0] / times[1])});
  }
}

}  // namespace keiro::bench
