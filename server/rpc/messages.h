// Between the API's messages and the engine's types. What comes in is checked here.

#pragma once

#include <span>
#include <vector>

#include "absl/status/statusor.h"
#include "keiro/v1/cell.pb.h"
#include "keiro/v1/map_service.pb.h"
#include "keiro/v1/path_service.pb.h"
#include "keiro/v1/profile.pb.h"
#include "server/grid/change.h"
#include "server/grid/profile.h"
#include "server/route/query.h"

namespace keiro::rpc {

// A cell on another floor than 0 becomes one that is off every map.
grid::Cell FromMessage(const v1::Cell& cell);

inline grid::Cell CellAt(const v1::Cells& cells, int index) {
  return {cells.xy(2 * index), cells.xy(2 * index + 1)};
}

// `inherited`, with whatever `profile` sets.
absl::StatusOr<grid::Profile> FromMessage(const v1::Profile& profile, grid::Profile inherited);

absl::StatusOr<std::vector<grid::Change>> FromMessage(
    const google::protobuf::RepeatedPtrField<v1::Change>& changes);
absl::StatusOr<route::Algorithm> FromMessage(v1::Algorithm algorithm);

void ToMessage(grid::Cell cell, v1::Cell& message);
void ToMessage(std::span<const grid::Cell> cells, v1::Cells& message);
void ToMessage(const grid::Profile& profile, v1::Profile& message);
void ToMessage(const grid::Obstacle& obstacle, v1::Obstacle& message);

// `weights` are those of the board that gave the answer.
void ToMessage(const route::Answer& answer, const grid::ReducedWeights& weights, v1::Detail detail,
               v1::Path& message);

}  // namespace keiro::rpc
