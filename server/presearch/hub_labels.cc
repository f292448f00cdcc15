#include "server/presearch/hub_labels.h"

#include <algorithm>

#include "server/search/waypoints.h"

namespace keiro::presearch {
namespace {

using grid::Cell;
using grid::Cost;

// A cost and the index of an entry share a word, so that one comparison finds both.
constexpr int kIndexBits = 28;
constexpr uint64_t Pack(uint64_t cost, uint32_t index) { return cost << kIndexBits | index; }
constexpr uint64_t CostOf(uint64_t packed) { return packed >> kIndexBits; }
constexpr uint32_t IndexOf(uint64_t packed) { return packed & ((1 << kIndexBits) - 1); }

// More than any two entries and two jumps cost, with room to add one of each.
constexpr uint64_t kNoWay = Pack(uint64_t{1} << 35, 0);

}  // namespace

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
  const std::optional<Meeting> meeting = Meet(start, firsts, goal, lasts, scratch.best);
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
                                                  std::vector<uint64_t>& best) const {
  if (best.size() < labels_.size()) best.resize(labels_.size(), kNoWay);
  // Visits each hub of the corners next to `end`, with its cost from there.
  const auto for_each_hub = [this](Cell end, std::span<const Corner> corners, auto visit) {
    const Hub* const hubs = hubs_.data();
    for (const Corner corner : corners) {
      const Label label = labels_[corner];
      const uint64_t lead = FreeLength(rule_, label.cell() - end);
      for (uint32_t entry = label.first; entry < label.end; ++entry) {
        visit(hubs[entry].rank, lead + hubs[entry].cost, entry);
      }
    }
  };
  for (const auto corners : {firsts, lasts}) {
    for (const Corner corner : corners) __builtin_prefetch(&hubs_[labels_[corner].first]);
  }

  uint64_t* const to_hub = best.data();
  for_each_hub(start, firsts, [to_hub](uint32_t rank, uint64_t cost, uint32_t entry) {
    to_hub[rank] = std::min(to_hub[rank], Pack(cost, entry));
  });
  uint64_t least = kNoWay;
  for_each_hub(goal, lasts, [&least, to_hub](uint32_t rank, uint64_t cost, uint32_t entry) {
    least = std::min(least, Pack(CostOf(to_hub[rank]) + cost, entry));
  });
  std::optional<Meeting> meeting;
  if (least != kNoWay) {
    meeting = {static_cast<Cost>(CostOf(least)), IndexOf(to_hub[hubs_[IndexOf(least)].rank]),
               IndexOf(least)};
  }
  for_each_hub(start, firsts, [to_hub](uint32_t rank, uint64_t /*cost*/, uint32_t /*entry*/) {
    to_hub[rank] = kNoWay;
  });
  return meeting;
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
