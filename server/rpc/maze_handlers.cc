#include "server/rpc/maze_handlers.h"

#include <algorithm>
#include <chrono>
#include <memory>
#include <optional>
#include <utility>

#include "absl/strings/str_format.h"
#include "server/grid/status_macros.h"
#include "server/maze/draft.h"
#include "server/maze/expedition.h"
#include "server/maze/order.h"
#include "server/rpc/api_enums.h"
#include "server/rpc/apply_once.h"
#include "server/rpc/batch.h"
#include "server/rpc/maze_messages.h"
#include "server/rpc/profile_messages.h"

namespace keiro::rpc {
namespace {

constexpr uint32_t kMaxSamples = 10'000;
constexpr int64_t kMaxSampledCells = 1 << 28;
constexpr int64_t kMaxPartsCells = 1 << 26;

// Creates the map of a GenerateMaze or an OrderMaze, whose rooms `make` gives.
template <typename Request, typename Response>
absl::Status CreateMaze(
    world::World& world, const Request& request, Response& response,
    absl::FunctionRef<absl::StatusOr<maze::Rooms>(const store::Request&)> make) {
  return ApplyOnce(world, request.name(), request, response, [&](const store::Request& once) {
    grid::Profile standard = grid::Profile::Standard();
    if (request.recipe().depth() > 1) standard.moves = 6;
    KEIRO_ASSIGN_OR_RETURN(profile, ToDefaultProfile(request.profile(), standard));
    KEIRO_ASSIGN_OR_RETURN(lease, ToLease(request.lease_seconds()));
    KEIRO_ASSIGN_OR_RETURN(rooms, make(once));
    const grid::Voxel size = rooms.cells();
    KEIRO_ASSIGN_OR_RETURN(map,
                           grid::Map::Create({size.x, size.y}, rooms.Terrain(), profile, size.z));
    const world::CreateOptions options = {.replace = request.replace(),
                                          .ephemeral = request.ephemeral(),
                                          .request = once,
                                          .lease = lease};
    KEIRO_ASSIGN_OR_RETURN(created, world.Create(request.name(), map, options));
    ToMessage(*created.map, *response.mutable_map());
    response.set_unchanged(created.unchanged);
    return absl::OkStatus();
  });
}

// An order's search is dear, so this first fails one that would come to nothing. One that may end
// in the very maze that has its name goes on, since that changes nothing and is no error.
absl::Status CheckWorthOrdering(world::World& world, const v1::OrderMazeRequest& request,
                                const maze::Recipe& recipe, const maze::Design& design) {
  const auto held = world.Find(request.name());
  if (!held.ok()) return absl::IsNotFound(held.status()) ? absl::OkStatus() : held.status();
  if (request.replace()) return absl::OkStatus();
  KEIRO_ASSIGN_OR_RETURN(meets, maze::MeetsOrder((*held)->Latest().map, recipe, design));
  if (meets) return absl::OkStatus();
  return absl::AlreadyExistsError(absl::StrFormat(
      "map \"%s\" exists, and does not meet this order; replace it, or choose another name",
      request.name()));
}

// The maze that a MeasureMaze or an ExploreMaze names.
struct NamedMaze {
  world::Snapshot snapshot;
  maze::Ends ends;

  const grid::Ways& ways() const { return snapshot.view().board().ways(); }
};

template <typename Request, typename Response>
absl::StatusOr<NamedMaze> ReadMaze(world::World& world, const Request& request,
                                   Response& response) {
  KEIRO_ASSIGN_OR_RETURN(map, world.Use(request.map()));
  KEIRO_ASSIGN_OR_RETURN(snapshot, map->Read({}, request.version()));
  const auto given = [](bool has, const v1::Cell& cell) {
    return has ? std::optional(FromMessage(cell)) : std::nullopt;
  };
  KEIRO_ASSIGN_OR_RETURN(ends, maze::EndsOn(snapshot.view().board().ways(),
                                            given(request.has_start(), request.start()),
                                            given(request.has_goal(), request.goal())));
  response.set_version(snapshot.version());
  ToMessage(ends.start, *response.mutable_start());
  ToMessage(ends.goal, *response.mutable_goal());
  return NamedMaze{std::move(snapshot), ends};
}

absl::StatusOr<maze::Features> MeasureNamed(world::World& world,
                                            const v1::MeasureMazeRequest& request,
                                            v1::MeasureMazeResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(named, ReadMaze(world, request, response));
  const grid::Shape& shape = named.ways().shape();
  if (shape.depth() > 1) {
    return absl::FailedPreconditionError(
        absl::StrFormat("map \"%s\" has %d floors, and only a maze of one has a left and a right",
                        request.map(), shape.depth()));
  }
  if (request.parts() && shape.cells() > kMaxPartsCells) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("map \"%s\" has %d cells, and the limit for `parts` is %d", request.map(),
                        shape.cells(), kMaxPartsCells));
  }
  KEIRO_ASSIGN_OR_RETURN(
      measurement, maze::Gauge().Measure(named.ways().open(), shape.CellOf(named.ends.start),
                                         shape.CellOf(named.ends.goal),
                                         request.parts() ? response.mutable_parts() : nullptr));
  ToMessage(measurement.features, *response.mutable_features());
  if (measurement.flaw.has_value()) ToMessage(*measurement.flaw, shape, *response.mutable_flaw());
  return measurement.features;
}

// It lets go of the map, so that a long walk holds no view.
absl::StatusOr<maze::Labyrinth> ReadLabyrinth(world::World& world,
                                              const v1::ExploreMazeRequest& request,
                                              v1::ExploreMazeResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(named, ReadMaze(world, request, response));
  return maze::Labyrinth::Of(named.ways(), named.ends);
}

}  // namespace

absl::Status MazeHandlers::Handle(Call /*call*/, const v1::GenerateMazeRequest& request,
                                  v1::GenerateMazeResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(recipe, FromMessage(request.recipe()));
  const maze::Ends corners = maze::InnerCorners(*maze::ShapeOf(recipe));
  ToMessage(corners.start, *response.mutable_start());
  ToMessage(corners.goal, *response.mutable_goal());
  return CreateMaze(world_, request, response,
                    [&](const store::Request& /*once*/) { return maze::Generate(recipe); });
}

absl::Status MazeHandlers::Handle(Call /*call*/, const v1::OrderMazeRequest& request,
                                  v1::OrderMazeResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(recipe, FromMessage(request.recipe()));
  KEIRO_ASSIGN_OR_RETURN(design, FromMessage(request.ranges()));
  maze::Budget budget = {200'000, std::chrono::seconds(5)};
  KEIRO_RETURN_IF_ERROR(CheckRange("max_millis", request.max_millis(), 1, 600'000));
  if (request.max_tries() != 0) budget.tries = request.max_tries();
  if (request.max_millis() != 0) budget.time = std::chrono::milliseconds(request.max_millis());
  absl::StatusOr<maze::Features> features;
  const auto search = [&](const store::Request& once) -> absl::StatusOr<maze::Rooms> {
    KEIRO_RETURN_IF_ERROR(world_.CheckNew(request.name(), once));
    KEIRO_RETURN_IF_ERROR(CheckWorthOrdering(world_, request, recipe, design));
    KEIRO_ASSIGN_OR_RETURN(order, maze::OrderMaze(recipe, design, budget));
    features = order.features;
    response.set_tries(static_cast<uint32_t>(order.tries));
    return std::move(order.rooms);
  };
  KEIRO_RETURN_IF_ERROR(CreateMaze(world_, request, response, search));
  if (response.repeated()) {
    v1::MeasureMazeRequest question;
    v1::MeasureMazeResponse answer;
    question.set_map(request.name());
    question.set_version(response.map().version());
    features = MeasureNamed(world_, question, answer);
    if (!features.ok() || answer.has_flaw()) return absl::OkStatus();
  }
  ToMessage(*features, *response.mutable_features());
  for (const maze::Range& range : design) {
    if (range.Miss(*features) > 0) response.add_missed(maze::kFeatureNames[range.feature]);
  }
  return absl::OkStatus();
}

absl::Status MazeHandlers::Handle(Call /*call*/, const v1::MeasureMazeRequest& request,
                                  v1::MeasureMazeResponse& response) {
  return MeasureNamed(world_, request, response).status();
}

absl::Status MazeHandlers::Handle(Call call, const v1::SampleMazesRequest& request,
                                  v1::SampleMazesResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(first, FromMessage(request.recipe()));
  KEIRO_RETURN_IF_ERROR(maze::CheckMeasurable(first));
  const int64_t most =
      std::min<int64_t>(kMaxSamples, kMaxSampledCells / (first.width * first.height));
  int count = 1;
  KEIRO_RETURN_IF_ERROR(TakeCount("count", request.count(), most, count));
  for (int index = 0; index < count; ++index) response.add_features();
  // Only an interrupt can fail a checked recipe, and RunBatch reports that.
  return RunBatch(call, count, [&](Batch& batch) {
    maze::Gauge gauge;
    batch.ForEach([&](int index) {
      maze::Recipe recipe = first;
      recipe.seed += index;
      const absl::StatusOr<maze::Rooms> rooms = maze::Generate(recipe);
      if (!rooms.ok()) return;
      const auto features = maze::FeaturesOf(maze::OpenCells(*rooms), /*in_full=*/true, gauge);
      if (features.ok()) ToMessage(*features, *response.mutable_features(index));
    });
  });
}

absl::Status MazeHandlers::Handle(Call /*call*/, const v1::ExploreMazeRequest& request,
                                  Sender<v1::ExploreMazeResponse> send) {
  KEIRO_ASSIGN_OR_RETURN(strategy, FromMessage(request.strategy()));
  int64_t most_steps = 100'000'000;
  KEIRO_RETURN_IF_ERROR(TakeCount("max_steps", request.max_steps(), 4'000'000'000, most_steps));
  v1::ExploreMazeResponse news;
  KEIRO_ASSIGN_OR_RETURN(labyrinth, ReadLabyrinth(world_, request, news));
  KEIRO_ASSIGN_OR_RETURN(shortest, labyrinth.FindShortest());
  news.set_stride(labyrinth.stride);
  if (shortest.has_value()) news.set_shortest(*shortest);
  return maze::Explore(labyrinth, strategy, request.seed(), most_steps, [&](const maze::Leg& leg) {
    news.set_trip(leg.trip);
    ToMessage(leg.exploration, *news.mutable_exploration());
    if (request.walk()) {
      news.mutable_steps()->resize(leg.steps.size());
      std::ranges::transform(leg.steps, news.mutable_steps()->begin(),
                             ToApi<char, maze::Direction>);
    }
    return send(news);
  });
}

absl::Status MazeHandlers::Handle(Call /*call*/, const v1::OpenExplorerRequest& request,
                                  v1::OpenExplorerResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(strategy, FromMessage(request.strategy()));
  KEIRO_ASSIGN_OR_RETURN(idle, ToIdleTime(request.idle_seconds()));
  KEIRO_ASSIGN_OR_RETURN(exit, ToPlace("exit", request.exit()));
  if (request.has_exit() != (strategy == maze::Strategy::kHoming)) {
    return absl::InvalidArgumentError(
        "the homing strategy must be told the exit, and no other may be");
  }
  KEIRO_RETURN_IF_ERROR(
      search::Interrupt::Afford(maze::Explorer::kBytesPerStep, search::Need::kLasting));
  auto explorer = std::make_unique<maze::Explorer>(
      strategy, request.seed(), request.has_exit() ? std::optional(exit) : std::nullopt);
  KEIRO_ASSIGN_OR_RETURN(id, world_.explorers().Add("", std::make_shared<world::LiveExplorer>(
                                                            std::move(explorer), idle)));
  response.set_explorer(id);
  return absl::OkStatus();
}

absl::Status MazeHandlers::Handle(Call /*call*/, const v1::StepExplorerRequest& request,
                                  v1::StepExplorerResponse& response) {
  KEIRO_ASSIGN_OR_RETURN(tenant, world_.explorers().Find(request.explorer()));
  KEIRO_ASSIGN_OR_RETURN(sight, ToSight(request));
  KEIRO_RETURN_IF_ERROR(
      search::Interrupt::Afford(maze::Explorer::kBytesPerStep, search::Need::kLasting));
  return tenant->Use([&](maze::Explorer& explorer) {
    if (const std::optional<maze::Direction> step = explorer.Step(sight))
      response.set_move(ToApi<v1::Direction>(*step));
    ToMessage(explorer.exploration(), *response.mutable_exploration());
  });
}

absl::Status MazeHandlers::Handle(Call /*call*/, const v1::CloseExplorerRequest& request,
                                  v1::CloseExplorerResponse& /*response*/) {
  world_.explorers().Close(request.explorer());
  return absl::OkStatus();
}

}  // namespace keiro::rpc
