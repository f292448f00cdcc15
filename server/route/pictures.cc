#include "server/route/pictures.h"

#include <algorithm>
#include <bit>
#include <memory>
#include <numeric>

#include "absl/functional/function_ref.h"
#include "server/grid/regions.h"
#include "server/search/interrupt.h"

namespace keiro::route {
namespace {

using grid::Bitboard;
using grid::Box;
using grid::Node;
using grid::Voxel;
using grid::Ways;
using grid::Window;
using search::Interrupt;

// Reading this many words of a bitboard is as much work as reaching a node.
constexpr int64_t kWordsPerWork = 16;

// Calls `visit(sample, square)` for each sample in order, until it is interrupted.
template <typename Visit>
void ForEachSample(const Window& window, Visit visit) {
  const int columns = window.columns();
  const int64_t words_per_row = int64_t{columns} * window.stride * (1 + window.stride / 64);
  size_t sample = 0;
  for (int row = 0; row < window.rows() && !Interrupt::Poll(1 + words_per_row / kWordsPerWork);
       ++row) {
    for (int column = 0; column < columns; ++column) visit(sample++, window.SquareAt(column, row));
  }
}

int64_t CountIn(const Box& square, const Ways& ways) {
  int64_t count = 0;
  square.ForEachRow([&](Voxel first) {
    Node node = ways.NodeOf(first);
    for (int left = square.size().x; left > 0; left -= 64, node += 64)
      count += std::popcount(ways.open().Word(node) << (64 - std::min(left, 64)));
  });
  return count;
}

std::optional<Node> FirstIn(const Box& square, const Ways& ways, const Bitboard& cells) {
  for (Voxel first = square.least; first.y <= square.most.y; ++first.y) {
    const Node end = ways.NodeOf(first) + square.size().x;
    if (const Node node = cells.Next(ways.NodeOf(first), end); node != end) return node;
  }
  return std::nullopt;
}

// The view's own labels if nothing has opened or closed since, or else fresh ones. Null if there is
// no memory for those.
std::shared_ptr<const grid::RegionLabels> ExactLabels(const View& view) {
  const Ways& ways = view.board().ways();
  const std::shared_ptr<const grid::RegionLabels>& held = view.indexes().regions;
  if (held != nullptr && held->open() == ways.room()) return held;
  // At worst, every other node begins a run.
  const size_t bytes = 2 * ways.room().bytes() + ways.layout().nodes() / 2 * sizeof(uint32_t);
  if (Interrupt::Poll(std::ssize(ways.room().words())) || !Interrupt::Afford(bytes).ok())
    return nullptr;
  return std::make_shared<const grid::RegionLabels>(ways);
}

// Visits each once, in the order that they were first reached.
void ForEachExpanded(const Ways& ways, const Workspace& workspace, Layer layer,
                     absl::FunctionRef<void(Node)> visit) {
  const bool by_tiles = layer == Layer::kTiles || layer == Layer::kGuidedTiles;
  if (!by_tiles && workspace.astar.tree().size() == 0 && workspace.detours[0].reached() == 0)
    return;
  if (!Interrupt::Afford(ways.open().bytes()).ok()) return;
  Bitboard seen(ways.layout().extent());  // Squares overlap, and so may two searches that race.
  const auto visit_once = [&](Node node) {
    if (!seen.Has(node)) visit(node);
    seen.Add(node);
  };
  if (by_tiles) {
    workspace.tiles.ForEachReached([&](grid::TileCells cells) {
      cells.ForEach([&](grid::Cell cell) { visit_once(ways.layout().NodeOf(cell)); });
    });
  } else {
    workspace.astar.ForEachExpanded(visit_once);
    workspace.backward.ForEachExpanded(visit_once);
    for (const search::DetourSearch& detours : workspace.detours)
      detours.ForEachReached(visit_once);
  }
}

}  // namespace

GroundPicture DrawGround(const grid::Board& board, const Window& window) {
  const size_t samples = window.samples();
  GroundPicture picture = {std::string(samples, 0), std::string((samples + 7) / 8, 0),
                           std::string(samples, 0)};
  ForEachSample(window, [&](size_t sample, const Box& square) {
    const auto first = grid::TileCells::Of(board.map().shape().CellOf(square.least));
    const grid::Tile tile = board.map().tile(first.origin);
    picture.terrain[sample] = static_cast<char>(tile.terrain[std::countr_zero(first.bits)]);
    if (char& bits = picture.covered[sample / 8]; (tile.covered & first.bits) != 0)
      bits = static_cast<char>(bits | 1 << sample % 8);
    const int64_t cells = int64_t{square.size().x} * square.size().y;
    picture.open[sample] =
        static_cast<char>((255 * CountIn(square, board.ways()) + cells - 1) / cells);
  });
  return picture;
}

RegionPicture DrawRegions(const View& view, const Window& window) {
  const Ways& ways = view.board().ways();
  const std::shared_ptr<const grid::RegionLabels> labels = ExactLabels(view);
  if (labels == nullptr || !Interrupt::Afford(labels->count() * 3 * sizeof(uint32_t)).ok())
    return {};
  grid::Regions regions(labels);
  for (const grid::LinkGraph::Arc& arc : ways.links().arcs()) {
    if (ways.open().Has(arc.from) && ways.open().Has(arc.to)) regions.Join(arc.from, arc.to);
  }

  std::vector<uint32_t> sizes(labels->count());
  std::vector<uint32_t> order;  // Of their first positions, which settles ties.
  labels->ForEachRun([&](Node first, Node end, uint32_t label) {
    const uint32_t region = ways.rules().linked ? regions[first] : label;
    if (sizes[region] == 0) order.push_back(region);
    sizes[region] += end - first;
  });
  std::vector<uint32_t> largest(order.size());
  std::iota(largest.begin(), largest.end(), 0);
  const auto ranked = std::min<ptrdiff_t>(std::ssize(order), RegionPicture::kMostRanked);
  std::ranges::partial_sort(largest, largest.begin() + ranked, {}, [&](uint32_t place) {
    return std::pair(-int64_t{sizes[order[place]]}, place);
  });

  RegionPicture picture = {
      static_cast<uint32_t>(order.size()), {}, std::string(window.samples(), 0)};
  std::string ranks(labels->count(), static_cast<char>(RegionPicture::kMostRanked + 1));
  for (int rank = 0; rank < ranked; ++rank) {
    picture.sizes.push_back(sizes[order[largest[rank]]]);
    ranks[order[largest[rank]]] = static_cast<char>(rank + 1);
  }
  ForEachSample(window, [&](size_t sample, const Box& square) {
    if (const std::optional<Node> node = FirstIn(square, ways, ways.room()))
      picture.ranks[sample] = ranks[regions[*node]];
  });
  return picture;
}

std::vector<float> DrawCostMap(const presearch::Landmarks& landmarks, int index,
                               const Window& window) {
  const Ways& ways = landmarks.ways();
  std::vector<float> costs(window.samples(), -1);
  ForEachSample(window, [&](size_t sample, const Box& square) {
    if (const std::optional<Node> node = FirstIn(square, ways, landmarks.covered())) {
      costs[sample] = static_cast<float>(
          ways.rules().weights.ToUserCost(landmarks.CostFromSource(index, *node)));
    }
  });
  return costs;
}

SearchPicture DrawSearch(const Ways& ways, const Workspace& workspace, Layer layer,
                         const std::optional<Window>& window) {
  SearchPicture picture;
  std::vector<uint32_t> firsts(window.has_value() ? window->samples() : 0);  // Counted from 1.
  ForEachExpanded(ways, workspace, layer, [&](Node node) {
    ++picture.expanded;
    if (!window.has_value()) return;
    if (const Voxel cell = ways.VoxelOf(node); window->area.Contains(cell)) {
      uint32_t& first = firsts[window->SampleOf(cell)];
      if (first == 0) first = picture.expanded;
    }
  });
  picture.order.resize(firsts.size());
  std::ranges::transform(firsts, picture.order.begin(), [&](uint32_t first) {
    return static_cast<char>(first == 0 ? 0 : 1 + int64_t{255} * (first - 1) / picture.expanded);
  });
  return picture;
}

}  // namespace keiro::route
