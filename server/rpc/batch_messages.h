// The queries of a batch, from the API's messages. What comes in is checked.

#pragma once

#include <optional>
#include <vector>

#include "absl/status/statusor.h"
#include "server/rpc/frame_messages.h"
#include "server/rpc/path_messages.h"

namespace keiro::rpc {

// One of a batch's `queries`.
struct FullQuery {
  grid::Voxel start;
  std::vector<grid::Box> goals;
  std::optional<route::Terms> terms;
};

absl::StatusOr<std::vector<FullQuery>> ToQueries(const Repeated<v1::Query>& messages,
                                                 const grid::Map& map);

// A batch's starts or goals as cells, and the field that gave them.
struct PackedEnds {
  const char* field;
  v1::Cells cells;
};

absl::StatusOr<PackedEnds> ToEnds(const char* cells_field, const v1::Cells& cells,
                                  const char* points_field, const v1::Points& points,
                                  const Placement& placement);

// The goals that a batch's starts share, or none if each has its own.
absl::StatusOr<std::vector<grid::Box>> SharedGoals(const PackedEnds& starts, const PackedEnds& ends,
                                                   bool any_goal);

}  // namespace keiro::rpc
