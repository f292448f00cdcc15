#include "server/pathset/path_graph.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "server/search/interrupt.h"
#include "server/search/path.h"

namespace keiro::pathset {

using grid::Cell;
using grid::Node;

PathGraph::PathGraph(const grid::Shape& shape, Cell start, std::span<const Move> moves)
    : shape_(shape), layout_(shape.sheet()) {
  grid::Bitboard cells(shape.sheet());
  cells.Add(layout_.NodeOf(start));
  for (const Move& move : moves) cells.Add(move.to);
  cells.ForEach([&](Node node) { nodes_.push_back(node); });
  start_ = IndexOf(layout_.NodeOf(start));

  exits_.reserve(moves.size());
  auto move = moves.begin();
  for (const Node node : nodes_) {
    if (search::Interrupt::Poll(1)) move = moves.end();  // Its paths end here.
    first_exits_.push_back(static_cast<uint32_t>(exits_.size()));
    for (; move != moves.end() && move->from == node; ++move)
      exits_.push_back({IndexOf(move->to), move->by_link});
  }
  first_exits_.push_back(static_cast<uint32_t>(exits_.size()));
}

uint32_t PathGraph::IndexOf(Node node) const {
  return static_cast<uint32_t>(std::ranges::lower_bound(nodes_, node) - nodes_.begin());
}

// Takes each cell once all the moves into it have been made. It is on every path if no other move
// has been made that has yet to arrive, and no path has ended.
PathGraph::Census PathGraph::TakeCensus() const {
  std::vector<uint32_t> entrances(nodes_.size());
  for (const Exit exit : exits_) ++entrances[exit.to];
  std::vector<uint32_t> awaited = entrances;
  std::vector<PathCount> paths(nodes_.size());
  paths[start_] = PathCount(1);

  Census census;
  int64_t under_way = 0;
  for (std::vector<uint32_t> ready = {start_}; !ready.empty();) {
    if (search::Interrupt::Poll(1)) break;
    const uint32_t index = ready.back();
    ready.pop_back();
    under_way -= entrances[index];
    if (under_way == 0) census.choke_points.push_back(layout_.CellOf(nodes_[index]));
    under_way += std::max<int64_t>(std::ssize(ExitsOf(index)), 1);
    if (ExitsOf(index).empty()) census.paths += paths[index];
    for (const Exit exit : ExitsOf(index)) {
      paths[exit.to] += paths[index];
      if (--awaited[exit.to] == 0) ready.push_back(exit.to);
    }
  }
  return census;
}

std::vector<Cell> PathGraph::Cells() const {
  std::vector<Cell> cells(nodes_.size());
  std::ranges::transform(nodes_, cells.begin(), [this](Node node) { return layout_.CellOf(node); });
  return cells;
}

template <typename Choose>
std::vector<Cell> PathGraph::Walk(Choose choose) const {
  search::Path path;
  path.Begin(layout_.CellOf(nodes_[start_]));
  for (uint32_t index = start_; !ExitsOf(index).empty();) {
    const Exit exit = ExitsOf(index)[choose(index, ExitsOf(index))];
    index = exit.to;
    if (exit.by_link) {
      path.Take({}, layout_.CellOf(nodes_[index]));
    } else {
      path.GoTo(shape_, layout_.CellOf(nodes_[index]));
    }
  }
  return std::move(path.waypoints);
}

std::vector<std::vector<Cell>> PathGraph::Alternatives(int count) const {
  std::vector<std::vector<Cell>> paths;
  const auto add = [&](std::vector<Cell> path) {
    if (std::ranges::find(paths, path) == paths.end()) paths.push_back(std::move(path));
  };

  // Each move goes to the least used cell, and on a tie straight on.
  std::vector<uint8_t> uses(nodes_.size());
  for (int path = 0; path < count; ++path) {
    Node heading = 0;
    add(Walk([&](uint32_t index, std::span<const Exit> exits) {
      const auto best = std::ranges::min_element(exits, {}, [&](Exit exit) {
        return 2 * uses[exit.to] + (nodes_[exit.to] - nodes_[index] == heading ? 0 : 1);
      });
      heading = nodes_[best->to] - nodes_[index];
      ++uses[best->to];
      return best - exits.begin();
    }));
  }

  // Where paths are few that repeats itself, so the rest come from listing them all in order.
  std::vector<size_t> taken;  // By move. It counts down.
  while (std::ssize(paths) < count) {
    size_t move = 0;
    add(Walk([&](uint32_t /*index*/, std::span<const Exit> exits) {
      if (move == taken.size()) taken.push_back(exits.size() - 1);
      return taken[move++];
    }));
    while (!taken.empty() && taken.back() == 0) taken.pop_back();
    if (taken.empty()) break;
    --taken.back();
  }
  return paths;
}

}  // namespace keiro::pathset
