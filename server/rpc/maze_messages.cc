#include "server/rpc/maze_messages.h"

#include <algorithm>

#include "absl/strings/str_format.h"
#include "server/grid/map.h"
#include "server/grid/status_macros.h"
#include "server/rpc/api_enums.h"

namespace keiro::rpc {

absl::StatusOr<maze::Recipe> FromMessage(const v1::MazeRecipe& message) {
  const maze::Generator usual =
      message.depth() > 1 ? maze::Generator::kDecoy : maze::Generator::kKruskal;
  KEIRO_ASSIGN_OR_RETURN(generator, FromApi("generator", message.generator(), usual));
  const maze::Recipe recipe = {.generator = generator,
                               .width = message.width(),
                               .height = message.height() != 0 ? message.height() : message.width(),
                               .depth = std::max(message.depth(), 1U),
                               .seed = message.seed(),
                               .loops = message.loops(),
                               .branching = message.branching()};
  KEIRO_RETURN_IF_ERROR(maze::ShapeOf(recipe).status());
  return recipe;
}

absl::StatusOr<maze::Design> FromMessage(const Repeated<v1::FeatureRange>& ranges) {
  maze::Design design;
  for (const v1::FeatureRange& message : ranges) {
    KEIRO_ASSIGN_OR_RETURN(feature, maze::FeatureNamed(message.feature()));
    maze::Range& range = design.emplace_back(maze::Range{feature});
    if (message.has_least()) range.least = message.least();
    if (message.has_most()) range.most = message.most();
  }
  return design;
}

absl::StatusOr<maze::Strategy> FromMessage(v1::Strategy strategy) {
  return FromApi("strategy", strategy, maze::Strategy::kScout);
}

absl::StatusOr<grid::Voxel> ToPlace(const char* field, const v1::Cell& cell) {
  constexpr grid::Voxel kMost = {maze::kMaxCoordinate, maze::kMaxCoordinate, maze::kMaxCoordinate};
  const grid::Voxel place = FromMessage(cell);
  if (grid::Box{kMost * -1, kMost}.Contains(place)) return place;
  return absl::OutOfRangeError(absl::StrFormat("`%s` is %s, and must be within %d of 0", field,
                                               grid::Describe(place), maze::kMaxCoordinate));
}

absl::StatusOr<maze::Sight> ToSight(const v1::StepExplorerRequest& request) {
  if (!request.has_room()) return absl::InvalidArgumentError("`room` is required");
  KEIRO_ASSIGN_OR_RETURN(place, ToPlace("room", request.room()));
  maze::Sight sight = {.place = place, .is_exit = request.exit()};
  for (const int way : request.ways()) {
    if (way == v1::DIRECTION_UNSPECIFIED || !v1::Direction_IsValid(way))
      return UnknownValue("ways", way);
    sight.doors |= maze::Way(FromApi<maze::Direction>(way));
  }
  return sight;
}

// Its fields are in the order of maze::Feature.
void ToMessage(const maze::Features& features, v1::MazeFeatures& message) {
  for (int index = 0; index < std::ssize(features); ++index) {
    v1::MazeFeatures::GetReflection()->SetDouble(
        &message, v1::MazeFeatures::descriptor()->field(index), features[index]);
  }
}

void ToMessage(const maze::Flaw& flaw, const grid::Shape& shape, v1::MazeFlaw& message) {
  message.set_loop(flaw.loop);
  message.set_size(static_cast<uint32_t>(flaw.size));
  ToMessage(shape, flaw.cells, *message.mutable_cells());
}

void ToMessage(const maze::Exploration& exploration, v1::Exploration& message) {
  message.set_status(ToApi<v1::ExplorationStatus>(exploration.status));
  message.set_route(exploration.route);
  message.set_first_trip(exploration.first_trip);
  message.set_trips(exploration.trips);
  message.set_total(exploration.total);
  message.set_entered(exploration.entered);
}

}  // namespace keiro::rpc
