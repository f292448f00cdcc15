// Many small matches, forked from one level.

#include <deque>
#include <memory>
#include <mutex>
#include <utility>

#include "client/load/match.h"
#include "client/load/scenarios.h"
#include "client/load/terrain.h"
#include "client/load/test_map.h"

namespace keiro::load {
namespace {

constexpr int kMatches = 200;
constexpr int kMatchesPerHost = 20;
constexpr double kFramesPerSecond = 20;  // In each match, as are the towers.
constexpr double kTowersPerSecond = 2;
constexpr int kThreadsPerLane = 2;

constexpr int kArenaWidth = 96;
constexpr int kArenaHeight = 64;

// Walls from top to bottom with two gaps in each, and rocks that keep clear of them.
Terrain GenerateArena(Random& random) {
  constexpr int kRocks = 40;
  constexpr int kWallSpacing = 24;
  constexpr int kGap = 4;
  Terrain terrain = BlankTerrain(kArenaWidth, kArenaHeight);
  for (int wall = kWallSpacing; wall < kArenaWidth; wall += kWallSpacing) {
    Paint(terrain, AreaAt({wall, 0}, 2, kArenaHeight), '#');
    for (const int half : {0, kArenaHeight / 2}) {
      const int top = half + Between(random, 0, kArenaHeight / 2 - kGap);
      Paint(terrain, AreaAt({wall, top}, 2, kGap), '.');
    }
  }
  for (int rock = 0; rock < kRocks; ++rock) {
    const int field = kWallSpacing * Between(random, 0, kArenaWidth / kWallSpacing - 1);
    const Cell origin = {field + Between(random, 4, kWallSpacing - 4),
                         Between(random, 1, kArenaHeight - 4)};
    Paint(terrain, AreaAt(origin, 2, 2), '#');
  }
  return terrain;
}

// A game server, which runs some matches on a connection of its own. Thread-safe.
class Host {
 public:
  explicit Host(const Client& model) : client_(model.address(), model.options()) {}

  absl::Status Add(const Arena& arena, int number, uint64_t seed) {
    const std::lock_guard lock(mutex_);
    return matches_.emplace_back(arena, number, seed).Begin(client_);
  }

  // Stops at the first that cannot be ended.
  absl::Status EndAll() {
    const std::lock_guard lock(mutex_);
    for (const Match& match : matches_) {
      if (absl::Status status = match.End(client_); !status.ok() && !absl::IsNotFound(status))
        return status;
    }
    return absl::OkStatus();
  }

  // A frame of every match, whose previews take one call.
  absl::StatusOr<Reply> Preview(uint64_t frame) {
    const std::lock_guard lock(mutex_);
    std::vector<v1::TryEditRequest> tries;
    for (Match& match : matches_) {
      if (absl::Status status = match.Begin(client_); !status.ok()) return status;
      tries.push_back(match.NextFrame());
    }
    const auto previews = client_.TryEdits(std::move(tries));
    if (!previews.ok()) return previews.status();
    if (previews->size() != matches_.size())
      return Reply{.fault = "a batch did not have one answer for each try"};

    absl::Status status;
    Reply reply = {.done = matches_.size(), .paths = matches_.size()};
    for (size_t i = 0; i < matches_.size(); ++i) {
      const absl::StatusOr<v1::TryEditResponse>& preview = (*previews)[i];
      status.Update(preview.status());
      if (!preview.ok()) {
        matches_[i].Abandon();
      } else if (std::string fault = matches_[i].PlainFaultOf(*preview); !fault.empty()) {
        reply.fault = std::move(fault);
      } else if (i == frame % matches_.size()) {
        reply.check = matches_[i].CheckOf(preview->paths(0));
      }
    }
    if (!status.ok()) return status;
    return reply;
  }

  absl::StatusOr<Reply> Build(size_t index) {
    const std::lock_guard lock(mutex_);
    Match& match = matches_[index];
    if (absl::Status status = match.Begin(client_); !status.ok()) return status;
    absl::StatusOr<Reply> reply = match.Build(client_);
    if (!reply.ok()) match.Abandon();
    return reply;
  }

 private:
  const Client client_;
  std::mutex mutex_;
  std::vector<Match> matches_;
};

struct Tournament {
  Tournament(std::unique_ptr<TestMap> own_map, Arena own_arena)
      : map(std::move(own_map)), arena(std::move(own_arena)) {}
  Tournament(const Tournament&) = delete;
  Tournament& operator=(const Tournament&) = delete;

  // If the server does not answer, the rest are left to their leases.
  ~Tournament() {
    for (Host& host : hosts) {
      if (!host.EndAll().ok()) break;
    }
  }

  std::unique_ptr<TestMap> map;
  Arena arena;
  std::deque<Host> hosts;
};

}  // namespace

absl::StatusOr<Traffic> PrepareTowerDefence(const Client& client, const ScenarioOptions& options,
                                            const Progress& progress) {
  Random random(options.seed);
  auto map = std::make_unique<TestMap>(client);
  Terrain terrain = GenerateArena(random);
  const auto created = client.CreateMap(map->name(), terrain, {.ephemeral = true});
  if (!created.ok()) return created.status();
  const auto tournament = std::make_shared<Tournament>(
      std::move(map), Arena{created->map().name(),
                            Level(std::move(terrain), created->map().profile()),
                            {0, kArenaHeight / 2},
                            {kArenaWidth - 1, kArenaHeight / 2}});

  // Matches are dealt out to the hosts in turn.
  const int matches = options.Count(kMatches);
  const int hosts = (matches + kMatchesPerHost - 1) / kMatchesPerHost;
  for (int number = 0; number < matches; ++number) {
    if (number < hosts) tournament->hosts.emplace_back(client);
    absl::Status status = Announce(progress, "forking the matches");
    if (status.ok())
      status = tournament->hosts[number % hosts].Add(tournament->arena, number, random());
    if (!status.ok()) return status;
  }

  const Lane::Sender preview = [=](uint64_t request) {
    return tournament->hosts[request % hosts].Preview(request / hosts);
  };
  const Lane::Sender build = [=](uint64_t request) {
    const uint64_t number = request % matches;
    return tournament->hosts[number % hosts].Build(number / hosts);
  };
  Traffic traffic;
  traffic.AddLane(traffic.Add({"preview", kFramesPerSecond * matches}), kFramesPerSecond * hosts,
                  std::vector(kThreadsPerLane, preview));
  traffic.AddSteady({"tower", kTowersPerSecond * matches}, std::vector(kThreadsPerLane, build));
  return traffic;
}

}  // namespace keiro::load
