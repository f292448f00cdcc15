#include "server/pathset/path_set.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "absl/container/flat_hash_map.h"

namespace keiro::pathset {
namespace {

using grid::Cell;
using grid::Directions;
using grid::kSteps;
using grid::Only;

// The legs that one block could hold: they use its two steps, and agree on what each place costs.
struct Draft {
  Block block;  // Endless, with its origin at the map's.
  Directions allowed = 0;
  Directions used = 0;
  std::vector<size_t> legs;
  grid::Cost least_cost = std::numeric_limits<grid::Cost>::max();
};

Directions DirectionsOf(grid::StepRule rule, const Leg& leg) {
  const Cell offset = leg.to - leg.from.cell;
  const Cell bend = Bend(rule, offset);
  return (1U << DirectionOf(bend) | 1U << DirectionOf(offset - bend)) & 0xFF;
}

// A leg that bends fits one draft, and one that is a single line fits the two on either side of it.
std::vector<Draft> DraftBlocks(grid::StepRule rule, std::span<const Leg> legs) {
  const int turn = rule == grid::StepRule::kStraightOnly ? 2 : 1;
  absl::flat_hash_map<std::pair<int, grid::Cost>, size_t> indices;
  std::vector<Draft> drafts;
  for (size_t leg = 0; leg < legs.size(); ++leg) {
    const Directions used = DirectionsOf(rule, legs[leg]);
    for (int first = 0; first < 8; first += turn) {
      const Directions allowed = Only(first) | Only(first + turn);
      if ((used & ~allowed) != 0) continue;
      Block block = {{}, kSteps[first], kSteps[(first + turn) % 8]};
      if (first % (2 * turn) != 0) std::swap(block.along, block.across);
      block.cost = legs[leg].from.cost - block.CostAt(block.PlaceOf(legs[leg].from.cell));

      const auto [index, added] = indices.try_emplace({first, block.cost}, drafts.size());
      if (added) drafts.push_back({block, allowed, 0, {}});
      Draft& draft = drafts[index->second];
      draft.used |= used;
      draft.legs.push_back(leg);
      draft.least_cost = std::min(draft.least_cost, legs[leg].from.cost);
    }
  }
  return drafts;
}

// A draft with only one kind of step holds nothing but its lines, so it keeps those that no other
// draft has.
void DropRepeatedLines(std::vector<Draft>& drafts, size_t legs) {
  std::vector<bool> held(legs);
  for (const bool two_kinds : {true, false}) {
    for (Draft& draft : drafts) {
      if ((draft.used == draft.allowed) != two_kinds) continue;
      if (!two_kinds) std::erase_if(draft.legs, [&](size_t leg) { return held[leg]; });
      for (const size_t leg : draft.legs) held[leg] = true;
    }
  }
  std::erase_if(drafts, [](const Draft& draft) { return draft.legs.empty(); });
}

// The smallest part of the draft's block that holds its legs.
Block Trim(const Draft& draft, std::span<const Leg> legs) {
  const Block& endless = draft.block;
  Place least = endless.PlaceOf(legs[draft.legs.front()].from.cell);
  Place most = least;
  for (const size_t leg : draft.legs) {
    const Place from = endless.PlaceOf(legs[leg].from.cell);
    const Place to = endless.PlaceOf(legs[leg].to);
    least = {std::min(least.column, from.column), std::min(least.row, from.row)};
    most = {std::max(most.column, to.column), std::max(most.row, to.row)};
  }
  return {endless.CellAt(least),
          endless.along,
          endless.across,
          endless.CostAt(least),
          most.column - least.column + 1,
          most.row - least.row + 1};
}

}  // namespace

PathSet::PathSet(grid::StepRule rule, std::span<const Leg> legs, bool complete)
    : complete_(complete) {
  std::vector<Draft> drafts = DraftBlocks(rule, legs);
  DropRepeatedLines(drafts, legs.size());
  std::ranges::sort(drafts, {}, &Draft::least_cost);

  // A joint is the end of a leg that more than one block holds.
  absl::flat_hash_map<std::pair<int, int>, std::vector<uint32_t>> holders;
  blocks_.reserve(drafts.size());
  for (const Draft& draft : drafts) {
    const auto block = static_cast<uint32_t>(blocks_.size());
    blocks_.push_back(Trim(draft, legs));
    for (const size_t leg : draft.legs) {
      for (const Cell end : {legs[leg].from.cell, legs[leg].to}) {
        std::vector<uint32_t>& own = holders[{end.x, end.y}];
        if (own.empty() || own.back() != block) own.push_back(block);
      }
    }
  }
  std::vector<std::vector<Pin>> pins(blocks_.size());
  for (const auto& [end, blocks] : holders) {
    if (blocks.size() == 1) continue;
    for (const uint32_t block : blocks) {
      pins[block].push_back({joints_, blocks_[block].PlaceOf({end.first, end.second})});
    }
    ++joints_;
  }
  first_pins_.reserve(pins.size() + 1);
  first_pins_.push_back(0);
  for (const std::vector<Pin>& own : pins) {
    pins_.insert(pins_.end(), own.begin(), own.end());
    first_pins_.push_back(static_cast<uint32_t>(pins_.size()));
  }
  pins_.shrink_to_fit();
}

size_t PathSet::bytes() const {
  return blocks_.size() * sizeof(Block) + first_pins_.size() * sizeof(uint32_t) +
         pins_.size() * sizeof(Pin);
}

}  // namespace keiro::pathset
