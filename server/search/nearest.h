#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "absl/functional/function_ref.h"
#include "server/grid/shape.h"
#include "server/search/graph.h"
#include "server/search/space.h"

namespace keiro::search {

// The open positions that are nearest to some boxes in a straight line.
struct Nearest {
  // Looks outward from `box`, a row at a time, for positions as near as those so far or nearer.
  // `accepts` is asked about one position of each unbroken stretch of a row.
  void Consider(const Space& space, const grid::Box& box, absl::FunctionRef<bool(Node)> accepts);

  int64_t squared_distance = std::numeric_limits<int64_t>::max();
  std::vector<grid::Box> positions;  // Each a part of one row.

 private:
  void Scan(const Space& space, const grid::Box& box, absl::FunctionRef<bool(Node)> accepts);
};

// The open position that is nearest a cell of the map, and of equals the first, if there is any.
std::optional<Node> NearestOpen(const Space& space, grid::Voxel cell);

}  // namespace keiro::search
