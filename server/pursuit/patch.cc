#include "server/pursuit/patch.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "server/pursuit/neighbours.h"

namespace keiro::pursuit {
namespace {

constexpr size_t kMostPatchCells = 8192;
constexpr size_t kMostPatchExits = 20'000;  // So that 16 bits can number moves and lanes.

}  // namespace

Patch Patch::Around(const grid::Board& board, grid::Cell centre, bool turning_back) {
  Neighbours neighbours(board);
  const bool drops = board.rules().motion == grid::Motion::kWalking;

  Patch patch;
  std::vector<grid::Node> nodes = {board.layout().NodeOf(centre)};
  std::vector<int> depths = {0};
  absl::flat_hash_map<grid::Node, uint16_t> indexes = {{nodes[0], 0}};
  size_t row = 0;  // The distances that each cell needs, for the cells that have been expanded.
  bool growing = true;
  for (size_t index = 0; index < nodes.size(); ++index) {
    const grid::Node node = nodes[index];
    const std::span<const search::Edge> edges = neighbours.Of(node);
    const size_t degree = std::min<size_t>(edges.size(), kMostExits);
    const size_t width = turning_back ? 1 : 1 + degree;
    const size_t waiting = nodes.size() - index;
    growing = growing && nodes.size() + degree <= kMostPatchCells &&
              patch.exits.size() + waiting * degree <= kMostPatchExits &&
              nodes.size() * (row + waiting * width) <= kMostDistances;
    if (growing) patch.inner = index + 1;
    if (degree != 2 || drops || board.ways().IsLinkEnd(node)) row += width;

    for (const search::Edge& edge : edges.first(degree)) {
      if (growing && indexes.emplace(edge.to, nodes.size()).second) {
        nodes.push_back(edge.to);
        depths.push_back(depths[index] + 1);
      }
      const auto found = indexes.find(edge.to);
      if (found != indexes.end() && edge.to != node && patch.exits.size() < kMostPatchExits &&
          std::count(patch.exits.begin() + patch.first_exit.back(), patch.exits.end(),
                     found->second) == 0) {
        patch.exits.push_back(found->second);
      }
    }
    patch.first_exit.push_back(static_cast<uint32_t>(patch.exits.size()));
    patch.cells.push_back(board.layout().CellOf(node));
  }
  patch.core = patch.whole()
                   ? patch.inner
                   : std::ranges::upper_bound(depths, depths[patch.inner] / 3) - depths.begin();
  return patch;
}

}  // namespace keiro::pursuit
