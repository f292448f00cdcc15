// Workers among voxels that keep changing, each asking again and again for its nearest job.

#include <memory>
#include <utility>

#include "client/load/editor.h"
#include "client/load/hills.h"
#include "client/load/scenarios.h"
#include "client/load/test_map.h"

namespace keiro::load {
namespace {

constexpr int kColonySide = 256;
constexpr int kLeastColonySide = 32;
constexpr int kJobs = 100;
constexpr int kShifts = 4;  // Each has its turn in one tick of so many.
constexpr int kWorkersPerShift = 50;
constexpr double kShiftsPerSecond = 20;
constexpr double kWorksPerSecond = 50;
constexpr double kArmsLength = 1.5;

v1::Profile WorkerProfile() {
  v1::Profile profile;
  profile.mutable_walking()->set_height(2);
  profile.mutable_walking()->set_step_up(1);
  profile.mutable_walking()->set_drop(3);
  return profile;
}

class Colony {
 public:
  Colony(Client client, std::unique_ptr<TestMap> own, const v1::Map& map, Hills hills,
         const ScenarioOptions& options, Random random)
      : client_(std::move(client)),
        map_(std::move(own)),
        hills_(std::move(hills)),
        level_(hills_.terrain(), map.profile()),
        editor_(map, level_, hills_.plots() / 4,
                [this](uint64_t number) { return hills_.Work(number); }),
        random_(random),
        jobs_(options.Count(kJobs)),
        shifts_(kShifts, std::vector<Cell>(options.Count(kWorkersPerShift))) {
    for (size_t job = 0; job < jobs_.size(); ++job) Post(job);
    for (std::vector<Cell>& shift : shifts_) {
      for (Cell& worker : shift) worker = hills_.AnyFooting(random_);
    }
    search_.mutable_terms()->set_within(kArmsLength);
    search_.mutable_terms()->set_snap_start(true);  // Its footing may have been dug or built on.
  }

  absl::StatusOr<Reply> Work() { return editor_.Edit(client_); }

  // Each worker of a shift takes a step toward its nearest job. One that is there does it, and one
  // that has done it or is trapped comes back somewhere else. For one thread at a time.
  absl::StatusOr<Reply> Tick(uint64_t number) {
    std::vector<Cell>& workers = shifts_[number % kShifts];
    const uint64_t acknowledged = editor_.version();
    auto found = client_.FindPathsToAny(map_->name(), workers, jobs_, search_);
    if (!found.ok()) return found.status();
    if (found->paths_size() != std::ssize(workers))
      return Reply{.fault = "a batch did not have one answer for each worker"};

    const int pick = Between(random_, 0, found->paths_size() - 1);
    Reply reply = editor_.Review(
        acknowledged, found->version(),
        {workers[pick], jobs_, found->paths(pick), kArmsLength, /*snap_start=*/true});
    reply.done = reply.paths = workers.size();
    for (int i = 0; i < found->paths_size(); ++i) {
      const Itinerary itinerary(std::move(*found->mutable_paths(i)));
      const std::optional<Cell> next = itinerary.Next();
      if (!next && itinerary.path().status() == v1::PATH_STATUS_FOUND)
        Post(itinerary.path().goal() % jobs_.size());
      workers[i] = next ? *next : hills_.AnyFooting(random_);
    }
    return reply;
  }

 private:
  // A job is a voxel of rock to dig, and every third is cut off.
  void Post(size_t job) {
    const Cell above = hills_.AnyFooting(random_);
    jobs_[job] = job % 3 == 2 ? hills_.AnyCutOffRock(random_) : Cell{above.x, above.y, above.z - 1};
  }

  Client client_;
  std::unique_ptr<TestMap> map_;
  Hills hills_;
  Level level_;
  Editor editor_;
  v1::PathOptions search_;
  Random random_;
  std::vector<Cell> jobs_;
  std::vector<std::vector<Cell>> shifts_;
};

}  // namespace

absl::StatusOr<Traffic> PrepareColony(const Client& client, const ScenarioOptions& options,
                                      const Progress& progress) {
  if (absl::Status status = Announce(progress, "making the hills"); !status.ok()) return status;
  Random random(options.seed);
  Hills hills(options.Side(kColonySide, kLeastColonySide), random);
  auto map = std::make_unique<TestMap>(client);
  const auto created = client.CreateMap(map->name(), hills.terrain(),
                                        {.profile = WorkerProfile(), .ephemeral = true});
  if (!created.ok()) return created.status();
  const auto colony = std::make_shared<Colony>(client, std::move(map), created->map(),
                                               std::move(hills), options, random);

  Traffic traffic;
  const size_t asking = traffic.Add({"worker", kShiftsPerSecond * options.Count(kWorkersPerShift)});
  traffic.AddLane(asking, kShiftsPerSecond,
                  {[colony](uint64_t request) { return colony->Tick(request); }});
  traffic.AddSteady({"edit", kWorksPerSecond},
                    {[colony](uint64_t /*request*/) { return colony->Work(); }});
  return traffic;
}

}  // namespace keiro::load
