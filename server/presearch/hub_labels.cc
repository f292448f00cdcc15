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
                                        search::Path* path) const {
  const bool reversed = InNotch(start);
  if (reversed) std::swap(start, goal);
  const End first = {start, after_.Of(start, scratch.after_start),
                     labels_.data() + (reversed ? inward_ : 0)};
  const End last = {goal, before_.Of(goal, scratch.before_goal),
                    labels_.data() + (reversed ? 0 : inward_)};
  const std::optional<Meeting> meeting = Meet(first, last, scratch);
  if (!meeting.has_value()) return std::nullopt;
  if (path == nullptr) return meeting->cost;

  // Both halves are read toward the hub, and then the second is turned round.
  search::Path& from_start = reversed ? scratch.back : *path;
  from_start.Begin(start);
  search::Jump(rule_, from_start.waypoints, OwnerOf(meeting->start_entry, first));
  AppendWay(meeting->start_entry, from_start);

  search::Path& from_goal = reversed ? *path : scratch.back;
  from_goal.Begin(goal);
  search::JumpBack(rule_, from_goal.waypoints, OwnerOf(meeting->goal_entry, last));
  AppendWay(meeting->goal_entry, from_goal);

  path->Return(scratch.back);
  return meeting->cost;
}

std::optional<HubLabels::Meeting> HubLabels::Meet(const End& start, const End& goal,
                                                  Scratch& scratch) const {
  // Each query's words start lower than the last one's, so what that left behind always loses.
  if (scratch.round < round_ || scratch.best.size() < labels_.size()) {
    scratch.round = uint64_t{1} << 63;
    scratch.best.assign(labels_.size(), scratch.round);
  }
  const uint64_t round = scratch.round -= round_;
  // Visits each hub of the corners next to `end`, with `base` plus its cost from there and its
  // entry.
  const auto for_each_hub = [this](const End& end, uint64_t base, auto visit) {
    const Hub* const hubs = hubs_.data();
    for (const Corner corner : end.corners) {
      const Label label = end.labels[corner];
      uint64_t lead =
          base + (weight_ * FreeLength(rule_, label.cell() - end.cell) << kIndexBits) + label.first;
      for (const Hub* hub = hubs + label.first; hub != hubs + label.end; ++hub, ++lead) {
        visit(hub->rank(), lead + (hub->word & ~kIndexMask));
      }
    }
  };
  for (const End* end : {&start, &goal}) {
    for (const Corner corner : end->corners) __builtin_prefetch(&hubs_[end->labels[corner].first]);
  }

  uint64_t* const best = scratch.best.data();
  for_each_hub(start, round,
               [best](uint32_t rank, uint64_t way) { best[rank] = std::min(best[rank], way); });
  uint64_t least = round + round_;
  for_each_hub(goal, 0, [&least, best](uint32_t rank, uint64_t way) {
    least = std::min(least, (best[rank] & ~kIndexMask) + way);
  });
  if (least == round + round_) return std::nullopt;
  const auto goal_entry = static_cast<uint32_t>(least & kIndexMask);
  const auto start_entry = static_cast<uint32_t>(best[hubs_[goal_entry].rank()] & kIndexMask);
  return Meeting{static_cast<Cost>((least - round) >> kIndexBits), start_entry, goal_entry};
}

Cell HubLabels::OwnerOf(uint32_t entry, const End& end) {
  const auto owns = [&](Corner corner) {
    return entry - end.labels[corner].first < end.labels[corner].end - end.labels[corner].first;
  };
  return end.labels[*std::ranges::find_if(end.corners, owns)].cell();
}

void HubLabels::AppendWay(uint32_t entry, search::Path& path) const {
  uint32_t way = ways_[entry];
  if (way != 0 && way < kByLink) {
    search::Extend(path.waypoints, turns_[way].cell());
    way = turns_[way].next;
  }
  while (way != 0) {
    if (way < kByLink) [[likely]] {
      path.waypoints.push_back(turns_[way].cell());
    } else {
      path.Take({}, turns_[way -= kByLink].cell());
    }
    way = turns_[way].next;
  }
}

}  // namespace keiro::presearch
