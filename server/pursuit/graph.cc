#include "server/pursuit/graph.h"

#include <algorithm>

namespace keiro::pursuit {
namespace {

bool Leads(const Patch& patch, uint16_t from, uint16_t to) {
  return std::ranges::count(patch.ExitsOf(from), to) > 0;
}

// The cells from a junction by way of `next` to the first junction after it, both included.
void FollowCorridor(const Patch& patch, const std::vector<bool>& is_junction, uint16_t junction,
                    uint16_t next, std::vector<uint16_t>& cells) {
  cells = {junction, next};
  while (!is_junction[cells.back()]) {
    const std::span<const uint16_t> sides = patch.ExitsOf(cells.back());
    cells.push_back(sides[0] == cells[cells.size() - 2] ? sides[1] : sides[0]);
  }
}

}  // namespace

Graph::Graph(Patch patch, std::span<const grid::Cell> stops)
    : patch_(std::move(patch)),
      spots_(patch_.cells.size(), kNone),
      steps_(patch_.cells.size()),
      origins_(patch_.cells.size(), kNone),
      exits_(patch_.exits.size(), kNone) {
  const auto count = static_cast<uint16_t>(patch_.cells.size());
  indexes_by_cell_.reserve(count);
  for (uint16_t index = 0; index < count; ++index)
    indexes_by_cell_[{patch_.cells[index].x, patch_.cells[index].y}] = index;
  for (const grid::Cell stop : stops) {
    const auto found = indexes_by_cell_.find(std::pair(stop.x, stop.y));
    if (found != indexes_by_cell_.end()) Number(found->second);
  }
  stops_ = spots();
  const std::vector<bool> is_junction = MarkJunctions(indexes_);
  for (uint16_t index = 0; index < count; ++index) {
    if (is_junction[index]) Number(index);
  }
  junctions_ = spots();

  std::vector<uint16_t> cells;
  for (int junction = 0; junction < junctions_; ++junction) {
    const uint16_t index = indexes_[junction];
    for (const uint16_t next : patch_.ExitsOf(index)) {
      if (MoveOf(index, next) != kNone) continue;
      FollowCorridor(patch_, is_junction, index, next, cells);
      AddLane(cells, 1);
      std::ranges::reverse(cells);
      Leads(patch_, cells[0], cells[1]) ? AddLane(cells, -1) : lanes_.push_back(kNone);
    }
  }
  FinishSteps();
}

std::vector<bool> Graph::MarkJunctions(std::span<const uint16_t> stops) const {
  const auto count = static_cast<uint16_t>(patch_.cells.size());
  std::vector<int> entrances(count);
  for (const uint16_t to : patch_.exits) ++entrances[to];
  std::vector<bool> is_junction(count);
  for (uint16_t index = 0; index < count; ++index) {
    const std::span<const uint16_t> sides = patch_.ExitsOf(index);
    is_junction[index] = sides.size() != 2 || entrances[index] != 2 ||
                         !Leads(patch_, sides[0], index) || !Leads(patch_, sides[1], index);
  }
  for (const uint16_t stop : stops) is_junction[stop] = true;

  // A ring gets its first junction where it is met.
  std::vector<bool> met = is_junction;
  std::vector<uint16_t> cells;
  const auto split_corridors = [&](uint16_t junction) {
    for (const uint16_t next : patch_.ExitsOf(junction)) {
      if (met[next]) continue;
      FollowCorridor(patch_, is_junction, junction, next, cells);
      for (size_t i = 0; i < cells.size(); ++i) {
        met[cells[i]] = true;
        if (i % kLongestLane == 0) is_junction[cells[i]] = true;
      }
    }
  };
  for (uint16_t index = 0; index < count; ++index) {
    if (is_junction[index]) split_corridors(index);
  }
  for (uint16_t index = 0; index < count; ++index) {
    if (met[index]) continue;
    is_junction[index] = true;
    split_corridors(index);
  }
  return is_junction;
}

Spot Graph::Number(uint16_t index) {
  if (spots_[index] == kNone) {
    const auto spot = static_cast<Spot>(indexes_.size());
    spots_[index] = spot;
    indexes_.push_back(index);
    exits_of_.emplace_back(patch_.first_exit[index], patch_.ExitsOf(index).size());
    steps_[spot] = {.to = spot, .ahead = spot, .behind = spot};
  }
  return spots_[index];
}

Move& Graph::MoveOf(uint16_t from, uint16_t to) {
  const std::span<const uint16_t> exits = patch_.ExitsOf(from);
  return exits_[patch_.first_exit[from] + (std::ranges::find(exits, to) - exits.begin())];
}

void Graph::AddLane(std::span<const uint16_t> cells, int along) {
  const auto lane = static_cast<uint16_t>(lanes_.size());
  const size_t length = cells.size() - 1;
  lanes_.push_back(static_cast<Move>(steps_.size()));
  for (size_t done = 1; done <= length; ++done) {
    const bool inside = done < length;
    const Step step = {.to = Number(cells[done]),
                       .lane = lane,
                       .corridor = inside ? static_cast<uint16_t>(lane / 2) : kNone,
                       .ahead = spots_[cells.back()],
                       .behind = spots_[inside ? cells.front() : cells.back()],
                       .left = static_cast<uint8_t>(length - done),
                       .done = static_cast<uint8_t>(inside ? done : 0),
                       .along = static_cast<int8_t>(along)};
    MoveOf(cells[done - 1], cells[done]) = static_cast<Move>(steps_.size());
    steps_.push_back(step);
    origins_.push_back(spots_[cells[done - 1]]);
    steps_[step.to] = step;
    steps_[step.to].lane = kNone;
  }
}

void Graph::FinishSteps() {
  int lanes = 0;
  for (auto move = static_cast<Move>(steps_.size() - 1); move >= spots(); --move) {
    Step& step = steps_[move];
    step.back = Between(step.to, origins_[move]);
    const Move next = Onward(move);
    if (next == kNone) {
      ++lanes;
    } else if (Heading(next) == Heading(move)) {
      step.straight = static_cast<uint8_t>(steps_[next].straight + 1);
    }
  }
  if (lanes > 0) scale_ = static_cast<int>(exits_.size()) / lanes;
}

Spot Graph::Find(grid::Cell cell) const {
  const auto found = indexes_by_cell_.find(std::pair(cell.x, cell.y));
  return found == indexes_by_cell_.end() ? kNone : spots_[found->second];
}

grid::Cell Graph::Heading(Move move) const {
  if (!HasHeading(move)) return {};
  const grid::Cell offset = CellOf(steps_[move].to) - CellOf(origins_[move]);
  return grid::UnitStep(offset) * (grid::StepCount(offset) == 1 ? 1 : -1);
}

Move Graph::Between(Spot from, Spot to) const {
  for (const Move exit : Exits(from)) {
    if (steps_[exit].to == to) return exit;
  }
  return kNone;
}

}  // namespace keiro::pursuit
