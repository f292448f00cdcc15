#include "server/route/flow_field.h"

#include "server/search/flight_rules.h"

namespace keiro::route {

using grid::Box;
using grid::Node;
using grid::Voxel;

FlowField FlowField::Of(Expanse& expanse, const grid::Ways& ways, bool with_costs) {
  FlowField field;
  const auto include = [&](const Box& box) { field.area = Hull(field.area.value_or(box), box); };
  expanse.ForEachReached([&](grid::TileCells cells) {
    const Box hull = cells.Hull(ways.shape());
    if (hull.least.z == hull.most.z) return include(hull);
    cells.ForEach([&](grid::Cell cell) { include({ways.shape().VoxelOf(cell)}); });
  });
  if (!field.area.has_value()) return field;

  field.steps.assign(field.area->cells(), kNoWay);
  field.costs.assign(with_costs ? field.steps.size() : 0, -1);
  const double unit = ways.rules().weights.ToUserCost(1);
  const int width = field.area->size().x;
  size_t index = 0;
  field.area->ForEachRow([&](Voxel from) {
    const Node first = ways.NodeOf(from);
    for (Node node = first; node < first + width; ++node, ++from.x, ++index) {
      const grid::Cost cost = expanse.CostAt(node);
      if (cost == grid::kEndless) continue;
      if (with_costs) field.costs[index] = static_cast<float>(static_cast<double>(cost) * unit);
      const search::Retreat move = expanse.RetreatFrom(node);
      if (move.link == nullptr && StepCount(move.offset) <= 1) {
        field.steps[index] = static_cast<uint8_t>(search::MoveOf(move.offset));
      } else {
        field.steps[index] = kLeap;
        field.leaps.push_back(
            {index, from, ways.VoxelOf(move.to), move.link == nullptr ? "" : move.link->link});
      }
    }
  });
  return field;
}

}  // namespace keiro::route
