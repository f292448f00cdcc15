#include "server/presearch/oracle.h"

#include <utility>

namespace keiro::presearch {

Oracle::Oracle(const grid::Board& board, std::variant<HubLabels, Forest> index, int64_t overhead)
    : open_(board.open()), index_(std::move(index)), overhead_(overhead) {}

std::optional<Oracle> Oracle::Build(const grid::Board& board, const Allowance& allowance) {
  if (std::optional<HubLabels> labels = HubLabels::Build(board, allowance)) {
    const int64_t overhead = labels->hubs_per_query();
    return Oracle(board, *std::move(labels), overhead);
  }
  if (std::optional<Forest> forest = Forest::Build(board, allowance))
    return Oracle(board, *std::move(forest), 0);
  return std::nullopt;
}

size_t Oracle::bytes() const {
  return open_.bytes() + std::visit([](const auto& index) { return index.bytes(); }, index_);
}

std::optional<grid::Cost> Oracle::FindPath(const grid::Board& board, grid::Cell start,
                                           grid::Cell goal, Scratch& scratch,
                                           std::vector<grid::Cell>& waypoints) const {
  if (const auto* labels = std::get_if<HubLabels>(&index_))
    return labels->FindPath(start, goal, scratch, waypoints);
  return std::get<Forest>(index_).FindPath(board, start, goal, scratch.back, waypoints);
}

}  // namespace keiro::presearch
