#include "client/load/mix_traffic.h"

#include <algorithm>
#include <deque>
#include <memory>
#include <numeric>
#include <utility>

#include "client/load/player.h"
#include "client/load/terrain.h"

namespace keiro::load {
namespace {

constexpr std::chrono::minutes kLongestIndexWait{10};

// Waits in short calls, so as to hear of an interruption, and of a server that has hung.
absl::Status WaitForIndexes(const Client& client, const std::string& map,
                            const Progress& progress) {
  const Clock::time_point limit = Clock::now() + kLongestIndexWait;
  while (Clock::now() < limit) {
    absl::Status status = Announce(progress, "building the indexes");
    if (status.ok()) status = client.WaitForIndexes(map, absl::Seconds(1)).status();
    if (!absl::IsDeadlineExceeded(status)) return status;
    if (status = client.GetMap(map).status(); !status.ok()) return status;
  }
  return absl::DeadlineExceededError("the indexes took over ten minutes; add --no-wait");
}

// What the players share.
struct Table {
  static constexpr uint64_t kMostDoors = 32;
  static constexpr int kLongestDoor = 4;

  Table(MapCells cells, int range, uint64_t seed)
      : level({cells.map.width(), cells.map.height(), std::move(cells.cells)}, cells.map.profile()),
        trips(level, /*size=*/1, range),
        editor(cells.map, level, kMostDoors,
               [this, seed](uint64_t number) { return Door(Random(seed + number)); }) {}

  Patch Door(Random random) const {
    const Cell origin = trips.AnyCell(random);
    const int width = Between(random, 1, std::min(kLongestDoor, level.width() - origin.x));
    const int height = Between(random, 1, std::min(kLongestDoor, level.height() - origin.y));
    return {AreaAt(origin, width, height)};
  }

  const Level level;
  const Trips trips;
  Editor editor;
  std::deque<Player> players;
};

}  // namespace

absl::StatusOr<Traffic> PrepareMix(const Client& client, const std::string& map,
                                   const Options& options, const MixOptions& mix,
                                   const Progress& progress) {
  absl::StatusOr<MapCells> cells = client.ReadCells(map);
  if (!cells.ok()) return cells.status();
  Random seeds(options.seed);
  const auto table = std::make_shared<Table>(*std::move(cells), mix.range, seeds());
  if (table->trips.empty()) return absl::InvalidArgumentError("the map has no open cell");
  if (!mix.skip_wait) {
    if (absl::Status status = WaitForIndexes(client, map, progress); !status.ok()) return status;
  }

  Traffic traffic;
  const Mix shares = mix.mix;
  const double total = std::accumulate(shares.weights.begin(), shares.weights.end(), 0.0);
  ByKind<size_t> activities = {};
  for (const Kind kind : kKinds) {
    if (shares.weights[kind] == 0) continue;
    activities[kind] = traffic.Add({kKindNames[kind], mix.rate * shares.weights[kind] / total});
  }
  traffic.rate = mix.rate;  // Rather than the sum of its rounded shares.

  Lane lane = {mix.rate, [=](uint64_t request) { return activities[shares.KindOf(request)]; }, {}};
  while (lane.senders.size() < mix.clients) {
    Player& player = table->players.emplace_back(client, map, mix, options.seconds, table->trips,
                                                 table->editor, seeds());
    absl::Status status = Announce(progress, "connecting");
    if (status.ok()) status = player.Join();
    if (!status.ok()) return status;
    lane.senders.emplace_back(
        [table, shares, &player](uint64_t request) { return player.Send(shares.KindOf(request)); });
  }
  traffic.lanes.push_back(std::move(lane));
  return traffic;
}

}  // namespace keiro::load
