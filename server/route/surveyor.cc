#include "server/route/surveyor.h"

#include <algorithm>
#include <array>
#include <bit>

#include "absl/strings/str_format.h"
#include "server/route/expanse.h"
#include "server/route/router.h"
#include "server/search/interrupt.h"
#include "server/search/nearest.h"

namespace keiro::route {
namespace {

using grid::Cell;
using grid::Cost;
using grid::Node;
using search::Interrupt;

// A look-up takes about as long as a tile search spends on this many cells.
constexpr int64_t kCellsPerLookUp = 200;
// To this many ends, a jump search for each is quicker than one tile search.
constexpr size_t kFewEnds = 8;

bool Holds(const search::Space& space, Cell cell) {
  return space.open.layout().extent().Contains(cell) &&
         space.open.Has(space.open.layout().NodeOf(cell));
}

}  // namespace

absl::Status TooManyVoxels() {
  return absl::ResourceExhaustedError(
      absl::StrFormat("the search reached %d voxels, which is the limit; ask about less of the map",
                      kMostVoxelsPerSearch));
}

std::optional<Cell> Surveyor::FindNearest(const View& view, grid::Voxel cell,
                                          std::span<const grid::Box> avoid) {
  const search::Space space = avoidance_.Avoid(view.board(), avoid);
  const std::optional<Node> node = search::NearestOpen(space, cell);
  return node.has_value() ? std::optional(view.board().layout().CellOf(*node)) : std::nullopt;
}

bool Surveyor::FillLine(const View& view, std::span<const grid::Box> avoid, int line,
                        CostMatrix& matrix) {
  const search::Space space = avoidance_.Avoid(view.board(), avoid);
  const grid::Layout& layout = view.board().layout();
  const Cell source = matrix.SourceOf(line);
  if (!Holds(space, source)) return true;

  // What labels do not know is left to a search.
  Router router(view, workspace_, {});
  const bool looks_up =
      space.whole() && std::ssize(matrix.ends()) * kCellsPerLookUp < layout.extent().cells();
  const auto look_up = [&](Cell end) {
    return matrix.flow() == grid::Flow::kForward ? router.LookUp(source, end, nullptr)
                                                 : router.LookUp(end, source, nullptr);
  };
  std::vector<size_t> left;
  nodes_.clear();
  for (size_t index = 0; index < matrix.ends().size(); ++index) {
    if (Interrupt::Poll(1)) return false;
    const Cell end = matrix.ends()[index];
    if (!Holds(space, end) || view.regions().Apart(layout.NodeOf(source), layout.NodeOf(end)))
      continue;
    if (const std::optional<Cost> cost = looks_up ? look_up(end) : std::nullopt) {
      matrix.At(line, index) = *cost;
    } else {
      left.push_back(index);
      nodes_.push_back(layout.NodeOf(end));
    }
  }
  if (left.empty()) return true;

  if (view.board().rules().plain() && space.whole() && left.size() <= kFewEnds) {
    for (const size_t index : left) {
      const Answer answer = router.ToCell(source, matrix.ends()[index]);
      if (answer.has_path()) matrix.At(line, index) = answer.cost;
      effort_ += answer.effort;
    }
    return !Interrupt::Raised();
  }

  const Expanse expanse(space, matrix.flow(), std::array{layout.NodeOf(source)}, workspace_, {},
                        nodes_);
  effort_ += expanse.effort();
  for (size_t i = 0; i < left.size(); ++i) matrix.At(line, left[i]) = expanse.CostAt(nodes_[i]);
  return expanse.complete();
}

absl::StatusOr<Surveyor::Range> Surveyor::FindRange(const View& view, Cell start,
                                                    const Terms& terms, size_t most) {
  const grid::Board& board = view.board();
  if (!board.layout().extent().Contains(start)) return Range{PathStatus::kOutOfBounds};
  const search::Space space =
      avoidance_.Avoid(board, terms.avoid, board.map().shape().VoxelOf(start));
  if (!Holds(space, start)) return Range{PathStatus::kStartBlocked};

  // The effort that `most` positions can take, at worst, where each has a square of its own.
  constexpr int64_t kEffortPerPosition = 256;
  const Expanse expanse(
      space, grid::Flow::kForward, std::array{board.layout().NodeOf(start)}, workspace_,
      {terms.LimitsOn(board).cost, kEffortPerPosition * static_cast<int64_t>(most)});
  // Stretches of rows are fewer to sort than cells. Squares share rows, and the ends of rows.
  std::vector<uint64_t> stretches;  // Each is a row, then a column, then a bit for each cell.
  size_t count = 0;
  expanse.ForEachReached([&](grid::TileCells cells) {
    count += std::popcount(cells.bits);
    for (uint64_t y = cells.origin.y; cells.bits != 0; cells.bits >>= grid::kTileSide, ++y) {
      if ((cells.bits & 0xFF) != 0)
        stretches.push_back(y << 32 | cells.origin.x << 8 | (cells.bits & 0xFF));
    }
  });
  if (Interrupt::Raised()) return Interrupt::Reason();
  std::ranges::sort(stretches);
  Range range;
  range.cells.reserve(std::min(count, most));
  range.costs.reserve(std::min(count, most));
  Node last = 0;
  for (const uint64_t stretch : stretches) {
    if (range.cells.size() > most) break;
    const Cell first = {static_cast<int>(stretch >> 8 & 0xFFFFFF), static_cast<int>(stretch >> 32)};
    grid::TileCells{first, stretch & 0xFF}.ForEach([&](Cell cell) {
      const Node node = board.layout().NodeOf(cell);
      if (node <= last) return;
      last = node;
      range.cells.push_back(cell);
      range.costs.push_back(expanse.CostAt(node));
    });
  }
  if (!expanse.complete() || range.cells.size() > most) {
    return absl::ResourceExhaustedError(
        absl::StrFormat("more than %d positions are in range, which is the limit; lower the cost, "
                        "or use a flow field",
                        most));
  }
  return range;
}

absl::StatusOr<FlowField> Surveyor::FindFlowField(const View& view,
                                                  std::span<const grid::Box> goals,
                                                  const Terms& terms, bool with_costs) {
  const grid::Board& board = view.board();
  if (!terms.Aim(board, goals, destination_)) {
    return absl::OutOfRangeError(
        absl::StrFormat("a goal is not within the %s map", Describe(board.map().shape())));
  }
  const search::Space space = avoidance_.Avoid(board, terms.avoid);
  const bool among_voxels = board.rules().motion != grid::Motion::kOnFloors;
  nodes_.clear();
  destination_.ForEachOpen(space, [&](Node node) {
    nodes_.push_back(node);
    return (!among_voxels || std::ssize(nodes_) <= kMostVoxelsPerSearch) &&
           !Interrupt::Poll(1, nodes_.size() * sizeof(Node));
  });
  if (Interrupt::Raised()) return Interrupt::Reason();
  if (destination_.is_dazzled()) {
    return absl::ResourceExhaustedError(absl::StrFormat(
        "sight looked at %d cells, which is the limit; give fewer goals, or a smaller `within`",
        kMostLooks));
  }
  Expanse expanse(space, grid::Flow::kBackward, nodes_, workspace_, terms.LimitsOn(board));
  if (!expanse.complete()) return Interrupt::Raised() ? Interrupt::Reason() : TooManyVoxels();
  return FlowField::Of(expanse, board.ways(), with_costs);
}

}  // namespace keiro::route
