#include "server/route/flow_field.h"

#include <algorithm>
#include <utility>

#include "server/search/flight_rules.h"

namespace keiro::route {

namespace {

using grid::Box;
using grid::Node;
using grid::Voxel;

static_assert(FlowField::kNoWay == search::kUnreached);

// The step for one cell, which may add a leap.
uint8_t MoveFrom(Expanse& expanse, const grid::Ways& ways, FlowField::Leap leap,
                 std::vector<FlowField::Leap>& leaps) {
  const Node node = ways.NodeOf(leap.from);
  if (expanse.CostAt(node) == grid::kEndless) return FlowField::kNoWay;
  const search::Retreat move = expanse.RetreatFrom(node);
  leap.to = ways.VoxelOf(move.to);
  if (move.link == nullptr && StepCount(leap.to - leap.from) <= 1)
    return static_cast<uint8_t>(search::MoveOf(leap.to - leap.from));
  if (move.link != nullptr) leap.link = move.link->link;
  leaps.push_back(std::move(leap));
  return FlowField::kLeap;
}

}  // namespace

FlowField FlowField::Of(Expanse& expanse, const grid::Ways& ways, bool with_costs) {
  FlowField field;
  const auto include = [&](const Box& box) { field.area = Hull(field.area.value_or(box), box); };
  expanse.ForEachReached([&](grid::TileCells cells) {
    const Box hull = cells.Hull(ways.shape());
    if (hull.least.z == hull.most.z) return include(hull);
    cells.ForEach([&](grid::Cell cell) { include({ways.shape().VoxelOf(cell)}); });
  });
  if (!field.area.has_value()) return field;

  field.steps.assign(field.area->cells(), search::kNoStep);
  field.costs.assign(with_costs ? field.steps.size() : 0, -1);
  const Node origin = ways.NodeOf(field.area->least);
  const std::vector<uint8_t> steps = expanse.StepsBack(origin, ways.NodeOf(field.area->most));
  const double unit = ways.rules().weights.ToUserCost(1);
  const int width = field.area->size().x;
  size_t index = 0;
  field.area->ForEachRow([&](Voxel first) {
    const Node row = ways.NodeOf(first);
    uint8_t* const own = &field.steps[index];
    if (!steps.empty()) std::copy_n(&steps[row - origin], width, own);
    // That leaves the goals and the links, or among voxels everything.
    for (uint8_t* step = own; (step = std::find(step, own + width, search::kNoStep)) != own + width;
         ++step) {
      const int x = static_cast<int>(step - own);
      *step = MoveFrom(expanse, ways, {index + x, first + Voxel{x}}, field.leaps);
    }
    for (int x = 0; with_costs && x < width; ++x) {
      if (own[x] != kNoWay)
        field.costs[index + x] =
            static_cast<float>(static_cast<double>(expanse.CostAt(row + x)) * unit);
    }
    index += width;
  });
  return field;
}

}  // namespace keiro::route
