// One large, stored world, with a session for each of its many units.

#include <array>
#include <cstdlib>
#include <deque>
#include <memory>
#include <utility>

#include "absl/strings/str_format.h"
#include "absl/time/clock.h"
#include "client/load/crowd.h"
#include "client/load/editor.h"
#include "client/load/realm.h"
#include "client/load/scenarios.h"
#include "client/load/test_map.h"

namespace keiro::load {
namespace {

constexpr int kRealmSide = 2048;
constexpr int kTicksPerSecond = 20;  // Each unit moves in one of them.
constexpr int kRetargetRange = 128;
constexpr double kDoorsPerSecond = 20;
constexpr uint64_t kMostDoorsShut = 64;
constexpr double kLongTripsPerSecond = 2;
constexpr int kLongTripThreads = 2;
constexpr uint32_t kIdleSeconds = 60;  // After which the groups of a tester that died are freed.

struct Race {
  const char* name;  // Of its profile.
  int size;
  int moves_per_tick;
};
constexpr std::array<Race, 3> kRaces = {{{"", 1, 350}, {"rider", 2, 100}, {"giant", 3, 50}}};

v1::Profile Named(const Race& race) {
  v1::Profile profile;
  profile.set_name(race.name);
  return profile;
}

// A game server that starts finds its world as the last one left it, which may have died. Two at
// once would each take the other's edits for faults.
absl::Status CheckAbandoned(const Client& client, const v1::Map& map) {
  absl::SleepFor(absl::Seconds(1));
  const absl::StatusOr<v1::Map> later = client.GetMap(map.name());
  if (!later.ok() || later->version() == map.version()) return later.status();
  return absl::FailedPreconditionError(absl::StrFormat(
      "another load test is playing on \"%s\"; give this one another --seed", map.name()));
}

// Opens every door, and adds the races and the stairs unless they are there.
absl::StatusOr<v1::Map> Furnish(const Client& client, const std::string& map, const Level& level) {
  const absl::StatusOr<v1::ListObstaclesResponse> shut = client.ListObstacles(map);
  if (!shut.ok()) return shut.status();
  std::vector<v1::Change> changes = level.PutStairs();
  for (const v1::Obstacle& door : shut->obstacles()) changes.push_back(RemoveObstacle(door.id()));
  for (const Race& race : kRaces) {
    v1::Profile profile = Named(race);
    profile.set_size(race.size);
    changes.push_back(SetProfile(profile));
  }
  return client.EditMap(map, changes, shut->version());
}

class World {
 public:
  World(Client client, std::unique_ptr<TestMap> own, const v1::Map& map, Level level,
        std::vector<Rectangle> doors)
      : client_(std::move(client)),
        map_(std::move(own)),
        level_(std::move(level)),
        doors_(std::move(doors)),
        editor_(map, level_, std::min<uint64_t>(kMostDoorsShut, doors_.size() / 4),
                [this](uint64_t number) { return Patch{doors_[number % doors_.size()]}; }) {
    for (const Race& race : kRaces) trips_.emplace_back(level_, race.size, kRetargetRange);
  }

  Crowd& AddCrowd(size_t race, size_t units) {
    const GroupOptions options = {.profile = Named(kRaces[race]), .idle_seconds = kIdleSeconds};
    return crowds_.emplace_back(client_, map_->name(), options, units, trips_[race], editor_);
  }

  absl::StatusOr<Reply> MoveDoor() { return editor_.Edit(client_); }

  // Between any floors, and at least half of the way across.
  absl::StatusOr<Reply> Travel(size_t race, Random& random) const {
    Query trip;
    do {
      trip = {trips_[race].AnyCell(random), trips_[race].AnyCell(random)};
    } while (std::abs(trip.start.x - trip.goal.x) < level_.width() / 2 &&
             std::abs(trip.start.y - trip.goal.y) < level_.height() / 2);
    v1::PathOptions options;
    *options.mutable_profile() = Named(kRaces[race]);
    const uint64_t acknowledged = editor_.version();
    const auto found = client_.FindPath(map_->name(), trip.start, trip.goal, options);
    if (!found.ok()) return found.status();
    return editor_.Review(acknowledged, found->version(), {trip.start, {trip.goal}, found->path()},
                          kRaces[race].size);
  }

 private:
  Client client_;
  std::unique_ptr<TestMap> map_;
  Level level_;
  std::vector<Rectangle> doors_;  // In the order that they shut.
  Editor editor_;
  std::deque<Trips> trips_;  // By race.
  std::deque<Crowd> crowds_;
};

absl::StatusOr<std::shared_ptr<World>> CreateWorld(const Client& client,
                                                   const ScenarioOptions& options, Random& random) {
  const int side = options.Side(kRealmSide, Realm::kDistrictSide);
  Realm realm = Realm::Generate(side, random);
  std::ranges::shuffle(realm.doors, random);
  const std::string name = absl::StrFormat("load-mmo-%d-%d", side, options.seed);
  const auto created = client.CreateMap(name, realm.terrain, {.profile = realm.profile});
  if (!created.ok()) return created.status();
  if (created->unchanged()) {
    if (absl::Status status = CheckAbandoned(client, created->map()); !status.ok()) return status;
  }

  Level level(std::move(realm.terrain), created->map().profile(), std::move(realm.stairs));
  const absl::StatusOr<v1::Map> map = Furnish(client, name, level);
  if (!map.ok()) return map.status();
  return std::make_shared<World>(client, std::make_unique<TestMap>(client, name), *map,
                                 std::move(level), std::move(realm.doors));
}

}  // namespace

absl::StatusOr<Traffic> PrepareMmo(const Client& client, const ScenarioOptions& options,
                                   const Progress& progress) {
  if (absl::Status status = Announce(progress, "making the world"); !status.ok()) return status;
  Random random(options.seed);
  const absl::StatusOr<std::shared_ptr<World>> created = CreateWorld(client, options, random);
  if (!created.ok()) return created.status();
  const std::shared_ptr<World>& world = *created;

  Traffic traffic;
  double units = 0;
  for (const Race& race : kRaces) units += kTicksPerSecond * options.Count(race.moves_per_tick);
  const size_t moving = traffic.Add({"move", units});
  for (size_t race = 0; race < kRaces.size(); ++race) {
    const size_t moves = options.Count(kRaces[race].moves_per_tick);
    Crowd& crowd = world->AddCrowd(race, kTicksPerSecond * moves);
    absl::Status status = Announce(progress, "opening the sessions");
    if (status.ok()) status = crowd.Open(random);
    if (!status.ok()) return status;
    const auto tick = [world, &crowd, moves, own = Random(random())](uint64_t /*request*/) mutable {
      absl::StatusOr<Reply> reply = crowd.Tick(moves, own);
      if (reply.ok()) reply->done = moves;
      return reply;
    };
    traffic.AddLane(moving, kTicksPerSecond, {tick});
  }
  traffic.AddSteady({"door", kDoorsPerSecond},
                    {[world](uint64_t /*request*/) { return world->MoveDoor(); }});
  const Lane::Sender travel = [world, seed = random()](uint64_t request) {
    Random own(seed + request);
    return world->Travel(request % kRaces.size(), own);
  };
  traffic.AddSteady({"trip", kLongTripsPerSecond, /*apart=*/true},
                    std::vector(kLongTripThreads, travel));
  return traffic;
}

}  // namespace keiro::load
