#include "server/route/flow_field.h"

#include <algorithm>
#include <span>
#include <utility>

#include "server/search/flight_rules.h"
#include "server/search/interrupt.h"

namespace keiro::route {

namespace {

using grid::Box;
using grid::Node;
using grid::Voxel;
using search::Interrupt;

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

// For the cells of one row that have a way, from node `first` on.
void FillCosts(const Expanse& expanse, Node first, std::span<const uint8_t> steps, double unit,
               float* costs) {
  for (size_t x = 0; x < steps.size(); ++x) {
    if (steps[x] != FlowField::kNoWay)
      costs[x] = static_cast<float>(
          static_cast<double>(expanse.CostAt(first + static_cast<Node>(x))) * unit);
  }
}

}  // namespace

absl::StatusOr<FlowField> FlowField::Of(Expanse& expanse, const grid::Ways& ways, bool with_costs) {
  FlowField field;
  const auto include = [&](const Box& box) { field.area = Hull(field.area.value_or(box), box); };
  expanse.ForEachReached([&](grid::TileCells cells) {
    const Box hull = cells.Hull(ways.shape());
    if (hull.least.z == hull.most.z) return include(hull);
    cells.ForEach([&](grid::Cell cell) { include({ways.shape().VoxelOf(cell)}); });
  });
  if (Interrupt::Raised()) return Interrupt::Reason();
  if (!field.area.has_value()) return field;

  const Node origin = ways.NodeOf(field.area->least);
  const Node last = ways.NodeOf(field.area->most);
  const size_t bytes = (last - origin) + field.area->cells() * (with_costs ? 1 + sizeof(float) : 1);
  if (absl::Status status = Interrupt::Afford(bytes); !status.ok()) return status;
  field.steps.assign(field.area->cells(), search::kNoStep);
  field.costs.assign(with_costs ? field.steps.size() : 0, -1);
  const std::vector<uint8_t> steps = expanse.StepsBack(origin, last);
  const double unit = ways.rules().weights.ToUserCost(1);
  const int width = field.area->size().x;
  size_t index = 0;
  field.area->ForEachRow([&](Voxel first) {
    if (Interrupt::Poll(1 + width / 16, field.leaps.size() * sizeof(Leap))) return;
    const Node row = ways.NodeOf(first);
    uint8_t* const own = &field.steps[index];
    if (!steps.empty()) std::copy_n(&steps[row - origin], width, own);
    // That leaves the goals and the links, or among voxels everything.
    for (uint8_t* step = own; (step = std::find(step, own + width, search::kNoStep)) != own + width;
         ++step) {
      const int x = static_cast<int>(step - own);
      *step = MoveFrom(expanse, ways, {index + x, first + Voxel{x}}, field.leaps);
    }
    if (with_costs) FillCosts(expanse, row, {own, own + width}, unit, &field.costs[index]);
    index += width;
  });
  if (Interrupt::Raised()) return Interrupt::Reason();
  return field;
}

}  // namespace keiro::route
