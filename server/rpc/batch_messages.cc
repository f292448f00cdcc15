#include "server/rpc/batch_messages.h"

#include <utility>

#include "absl/strings/str_format.h"
#include "server/grid/status_macros.h"

namespace keiro::rpc {

absl::StatusOr<std::vector<FullQuery>> ToQueries(const Repeated<v1::Query>& messages,
                                                 const grid::Map& map) {
  std::vector<FullQuery> queries;
  for (const v1::Query& message : messages) {
    if (!message.has_start()) return absl::InvalidArgumentError("a query has no start");
    KEIRO_ASSIGN_OR_RETURN(goals, FromMessage(message.goals()));
    queries.push_back({FromMessage(message.start()), std::move(goals), std::nullopt});
    if (!message.has_terms()) continue;
    KEIRO_ASSIGN_OR_RETURN(terms, FromMessage(message.terms(), map));
    queries.back().terms = std::move(terms);
  }
  return queries;
}

absl::StatusOr<PackedEnds> ToEnds(const char* cells_field, const v1::Cells& cells,
                                  const char* points_field, const v1::Points& points,
                                  const Placement& placement) {
  if (points.xy().empty() && points.floors().empty()) return PackedEnds{cells_field, cells};
  if (!cells.xy().empty()) {
    return absl::InvalidArgumentError(
        absl::StrFormat("give `%s` or `%s`, not both", cells_field, points_field));
  }
  KEIRO_ASSIGN_OR_RETURN(placed, placement.ToCells(points_field, points));
  return PackedEnds{points_field, std::move(placed)};
}

absl::StatusOr<std::vector<grid::Box>> SharedGoals(const PackedEnds& starts, const PackedEnds& ends,
                                                   bool any_goal) {
  if (!any_goal) {
    KEIRO_RETURN_IF_ERROR(
        CountPairs(starts.field, starts.cells, ends.field, ends.cells, kMaxListed).status());
    return std::vector<grid::Box>();
  }
  KEIRO_ASSIGN_OR_RETURN(count, CountCells(ends.field, ends.cells, kMaxListed));
  if (count == 0) return absl::InvalidArgumentError("`any_goal` needs at least one goal");
  std::vector<grid::Box> goals(count);
  for (int i = 0; i < count; ++i) goals[i] = {CellAt(ends.cells, i)};
  return goals;
}

}  // namespace keiro::rpc
