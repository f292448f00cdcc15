// Mazes and explorers, between the API's messages and the engine's types. What comes in is checked.

#pragma once

#include "absl/status/statusor.h"
#include "keiro/v1/maze_service.pb.h"
#include "server/maze/design.h"
#include "server/maze/explorer.h"
#include "server/maze/gauge.h"
#include "server/maze/generator.h"
#include "server/rpc/cell_messages.h"

namespace keiro::rpc {

// Fails unless it can be followed.
absl::StatusOr<maze::Recipe> FromMessage(const v1::MazeRecipe& message);
absl::StatusOr<maze::Design> FromMessage(const Repeated<v1::FeatureRange>& ranges);
absl::StatusOr<maze::Strategy> FromMessage(v1::Strategy strategy);
// A room of a game's own maze.
absl::StatusOr<grid::Voxel> ToPlace(const char* field, const v1::Cell& cell);
absl::StatusOr<maze::Sight> ToSight(const v1::StepExplorerRequest& request);

void ToMessage(const maze::Features& features, v1::MazeFeatures& message);
void ToMessage(const maze::Flaw& flaw, const grid::Shape& shape, v1::MazeFlaw& message);
void ToMessage(const maze::Exploration& exploration, v1::Exploration& message);

}  // namespace keiro::rpc
