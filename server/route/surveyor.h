#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "server/route/cost_matrix.h"
#include "server/route/flow_field.h"
#include "server/route/query.h"
#include "server/route/terms.h"
#include "server/route/view.h"
#include "server/route/workspace.h"
#include "server/search/destination.h"
#include "server/search/space.h"

namespace keiro::route {

// The error of a question that would reach more voxels than one search may.
absl::Status TooManyVoxels();

// Answers the questions that are about many cells at once.
//
// It holds only scratch memory, so one surveyor serves any map. Not thread-safe.
class Surveyor {
 public:
  struct Range {
    PathStatus status = PathStatus::kFound;
    std::vector<grid::Cell> cells = {};  // In the order of the map.
    std::vector<grid::Cost> costs = {};
  };

  // The nearest open position to a cell of the map, if there is any.
  std::optional<grid::Cell> FindNearest(const View& view, grid::Voxel cell,
                                        std::span<const grid::Box> avoid);

  // Returns false for too many voxels, or if it is interrupted.
  bool FillLine(const View& view, std::span<const grid::Box> avoid, int line, CostMatrix& matrix);

  // The positions within `terms.max_cost` of `start`, unless they are more than `most`.
  absl::StatusOr<Range> FindRange(const View& view, grid::Cell start, const Terms& terms,
                                  size_t most);

  // Fails with OUT_OF_RANGE if a goal lies off the map.
  absl::StatusOr<FlowField> FindFlowField(const View& view, std::span<const grid::Box> goals,
                                          const Terms& terms, bool with_costs);

  // The work that it has done since this was last called, as Answer counts it.
  int64_t TakeEffort() { return std::exchange(effort_, 0); }

  size_t bytes() const {
    return workspace_.bytes() + avoidance_.bytes() + nodes_.capacity() * sizeof(grid::Node);
  }

 private:
  Workspace workspace_;
  search::Avoidance avoidance_;
  search::Destination destination_;
  std::vector<grid::Node> nodes_;
  int64_t effort_ = 0;
};

}  // namespace keiro::route
