#include "server/presearch/labels.h"

#include <utility>

namespace keiro::presearch {

Labels::Labels(const grid::Board& board, std::variant<HubLabels, Forest> index, int64_t overhead)
    : open_(board.open()),
      links_(board.map().links()),
      index_(std::move(index)),
      overhead_(overhead) {}

std::optional<Labels> Labels::Build(const grid::Board& board, const Allowance& allowance) {
  if (std::optional<HubLabels> labels = HubLabels::Build(board, allowance)) {
    const int64_t overhead = labels->hubs_per_query();
    return Labels(board, *std::move(labels), overhead);
  }
  if (!board.rules().plain()) return std::nullopt;
  if (std::optional<Forest> forest = Forest::Build(board, allowance))
    return Labels(board, *std::move(forest), 0);
  return std::nullopt;
}

size_t Labels::bytes() const {
  return open_.bytes() + std::visit([](const auto& index) { return index.bytes(); }, index_);
}

std::optional<grid::Cost> Labels::FindPath(const grid::Board& board, grid::Cell start,
                                           grid::Cell goal, Scratch& scratch,
                                           search::Path* path) const {
  if (const auto* forest = std::get_if<Forest>(&index_)) {
    search::Path& found = path == nullptr ? scratch.unwanted : *path;
    found.hops.clear();
    return forest->FindPath(board, start, goal, scratch.labels.back.waypoints, found.waypoints);
  }
  const std::optional<grid::Cost> cost =
      std::get<HubLabels>(index_).FindPath(start, goal, scratch.labels, path);
  if (!cost.has_value() || path == nullptr) return cost;
  for (search::Hop& hop : path->hops) {
    const auto node = [&](size_t waypoint) {
      return board.layout().NodeOf(path->waypoints[waypoint]);
    };
    hop.link = board.ways().links().Find(node(hop.waypoint), node(hop.waypoint + 1))->link;
  }
  return cost;
}

}  // namespace keiro::presearch
