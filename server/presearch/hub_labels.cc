#include "server/presearch/hub_labels.h"

#include <algorithm>

#include "server/search/waypoints.h"

namespace keiro::presearch {

using grid::Cell;
using grid::Cost;

size_t HubLabels::bytes() const {
  return notches_.bytes() + after_.bytes() + before_.bytes() + labels_.size() * sizeof(Label) +
         hubs_.size() * (sizeof(Hub) + sizeof(uint32_t)) + turns_.size() * sizeof(Turn);
}

// A path that starts in a notch is found from its other end.
bool HubLabels::Knows(const grid::Board& board, Cell start, Cell goal) const {
  return !InNotch(start) || (!InNotch(goal) && !search::CanJump(board, goal, start));
}

std::optional<Cost> HubLabels::FindPath(Cell start, Cell goal, Scratch& scratch,
                                        std::vector<Cell>& waypoints) const {
  const bool reversed = InNotch(start);
  if (reversed) std::swap(start, goal);
  const std::span<const Corner> firsts = after_.Of(start, scratch.after_start);
  const std::span<const Corner> lasts = before_.Of(goal, scratch.before_goal);
  const std::optional<Meeting> meeting = Meet(start, firsts, goal, lasts, scratch);
  if (!meeting.has_value()) return std::nullopt;

  // Both halves are read toward the hub, and then the second is turned round.
  std::vector<Cell>& from_start = reversed ? scratch.back : waypoints;
  from_start.assign(1, start);
  search::Jump(rule_, from_start, OwnerOf(meeting->start_entry, firsts));
  AppendWay(meeting->start_entry, from_start);
  std::vector<Cell>& from_goal = reversed ? waypoints : scratch.back;
  from_goal.assign(1, goal);
  search::JumpBack(rule_, from_goal, OwnerOf(meeting->goal_entry, lasts));
  AppendWay(meeting->goal_entry, from_goal);

  const size_t hub = waypoints.size() - 1;
  waypoints.insert(waypoints.end(), scratch.back.rbegin() + 1, scratch.back.rend());
  search::Straighten(waypoints, hub);
  return meeting->cost;
}

std::optional<HubLabels::Meeting> HubLabels::Meet(Cell start, std::span<const Corner> firsts,
                                                  Cell goal, std::span<const Corner> lasts,
                                                  Scratch& scratch) const {
  // Each query's words start lower than the last one's, so what that left behind always loses.
  if (scratch.round < round_ || scratch.best.size() < labels_.size()) {
    scratch.round = uint64_t{1} << 63;
    scratch.best.assign(labels_.size(), scratch.round);
  }
  const uint64_t round = scratch.round -= round_;
  // Visits each hub of the corners next to `end`, with `base` plus its cost from there and its
  // entry.
  const auto for_each_hub = [this](Cell end, std::span<const Corner> corners, uint64_t base,
                                   auto visit) {
    const Hub* const hubs = hubs_.data();
    for (const Corner corner : corners) {
      const Label label = labels_[corner];
      uint64_t lead = base + (FreeLength(rule_, label.cell() - end) << kIndexBits) + label.first;
      for (const Hub* hub = hubs + label.first; hub != hubs + label.end; ++hub, ++lead) {
        visit(hub->rank(), lead + (hub->word & ~kIndexMask));
      }
    }
  };
  for (const auto corners : {firsts, lasts}) {
    for (const Corner corner : corners) __builtin_prefetch(&hubs_[labels_[corner].first]);
  }

  uint64_t* const best = scratch.best.data();
  for_each_hub(start, firsts, round,
               [best](uint32_t rank, uint64_t way) { best[rank] = std::min(best[rank], way); });
  uint64_t least = round + round_;
  for_each_hub(goal, lasts, 0, [&least, best](uint32_t rank, uint64_t way) {
    least = std::min(least, (best[rank] & ~kIndexMask) + way);
  });
  if (least == round + round_) return std::nullopt;
  const auto goal_entry = static_cast<uint32_t>(least & kIndexMask);
  const auto start_entry = static_cast<uint32_t>(best[hubs_[goal_entry].rank()] & kIndexMask);
  return Meeting{static_cast<Cost>((least - round) >> kIndexBits), start_entry, goal_entry};
}

Cell HubLabels::OwnerOf(uint32_t entry, std::span<const Corner> corners) const {
  const auto owns = [&](Corner corner) {
    return entry - labels_[corner].first < labels_[corner].end - labels_[corner].first;
  };
  return labels_[*std::ranges::find_if(corners, owns)].cell();
}

void HubLabels::AppendWay(uint32_t entry, std::vector<Cell>& waypoints) const {
  if (ways_[entry] == 0) return;
  Turn turn = turns_[ways_[entry]];
  search::Extend(waypoints, {turn.x, turn.y});
  while (turn.next != 0) {
    turn = turns_[turn.next];
    waypoints.push_back({turn.x, turn.y});
  }
}

}  // namespace keiro::presearch
