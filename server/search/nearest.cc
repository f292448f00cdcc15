#include "server/search/nearest.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "server/search/destination.h"
#include "server/search/interrupt.h"

namespace keiro::search {
namespace {

using grid::Box;
using grid::Voxel;

// Calls `visit(at, gap)` for the numbers from 0 to `last`, outward from a range, until it returns
// false for some gap.
template <typename Visit>
void Outward(int least, int most, int last, Visit visit) {
  for (int at = std::max(least, 0); at <= most; ++at) visit(at, 0);
  for (int gap = 1; least - gap >= 0 || most + gap <= last; ++gap) {
    if (least - gap >= 0 && !visit(least - gap, gap)) return;
    if (most + gap <= last && !visit(most + gap, gap)) return;
  }
}

// The same as NearestOpen, if that is on the cell's floor and nearer than 64 cells or another
// floor. Each row then takes a word to the left and one to the right.
std::optional<Node> NearestOnFloor(const Space& space, Voxel cell) {
  const grid::Shape& shape = space.ways.shape();
  const grid::Extent floor = shape.floor();
  const Node centre = space.ways.NodeOf(cell);
  const int pitch = space.open.layout().pitch();
  constexpr int kWord = 64;
  const int64_t limit = std::min<int64_t>(
      kWord * kWord,
      shape.depth() > 1 ? SquaredDistance(space.ways.rules(), {0, 0, 1}) : INT64_MAX);
  // A squared distance above a node, so that the least is the first of the nearest.
  int64_t best = limit << 32;
  const auto scan_row = [&](int down) {
    const Node row = centre + down * pitch;
    const int left = std::countl_zero(space.open.Word(row - (kWord - 1)));
    const int right = std::countr_zero(space.open.Word(row));
    // What lies past the row's ends is in another row.
    const int before = left <= cell.x ? left : kWord;
    const int after = cell.x + right < floor.width ? right : kWord;
    const int aside = before <= after ? -before : after;
    best = std::min(best, int64_t{aside * aside + down * down} << 32 | (row + aside));
  };
  scan_row(0);
  for (int rows = 1; rows * rows <= best >> 32; ++rows) {
    if (cell.y - rows >= 0) scan_row(-rows);
    if (cell.y + rows < floor.height) scan_row(rows);
  }
  return best < limit << 32 ? std::optional(static_cast<Node>(best)) : std::nullopt;
}

}  // namespace

void Nearest::Consider(const Space& space, const Box& box, absl::FunctionRef<bool(Node)> accepts) {
  // Until it has something to beat, it looks ever further, so that no row is read for nothing.
  const grid::Extent floor = space.ways.shape().floor();
  for (int64_t limit = 4; positions.empty() && limit < floor.cells(); limit *= 16) {
    squared_distance = limit;
    Scan(space, box, accepts);
    if (!positions.empty()) return;
  }
  if (positions.empty()) squared_distance = std::numeric_limits<int64_t>::max();
  Scan(space, box, accepts);
}

void Nearest::Scan(const Space& space, const Box& box, absl::FunctionRef<bool(Node)> accepts) {
  const grid::Ways& ways = space.ways;
  const Voxel last = ways.shape().box().most;
  const auto offer = [&](const Box& stretch) {
    const int64_t distance = SquaredDistance(ways.rules(), Gap(stretch, box));
    if (distance > squared_distance) return;
    if (distance < squared_distance) positions.clear();
    squared_distance = distance;
    positions.push_back({stretch.NearestTo(box.least), stretch.NearestTo(box.most)});
  };
  const auto scan_row = [&](int y, int z, int64_t off_row) {
    if (Interrupt::Poll(1 + last.x / 256)) return;
    const double room = std::sqrt(static_cast<double>(squared_distance - off_row));
    const int aside = static_cast<int>(std::min<double>(room, grid::kMaxSide));
    const Node row = ways.NodeOf({0, y, z});
    const Node end = row + std::min(box.most.x + aside, last.x) + 1;
    for (Node node = row + std::max(box.least.x - aside, 0);
         (node = space.open.Next(node, end)) < end;) {
      const int x = static_cast<int>(node - row);
      const int more = space.open.Run(node, 1, static_cast<int>(end - node) - 1);
      if (accepts(node)) offer({{x, y, z}, {x + more, y, z}});
      node += more + 1;
    }
  };
  Outward(box.least.z, box.most.z, last.z, [&](int z, int floors) {
    Outward(box.least.y, box.most.y, last.y, [&](int y, int rows) {
      const int64_t off_row = SquaredDistance(ways.rules(), {0, rows, floors});
      if (off_row <= squared_distance) scan_row(y, z, off_row);
      return off_row <= squared_distance;
    });
    return SquaredDistance(ways.rules(), {0, 0, floors}) <= squared_distance;
  });
}

std::optional<Node> NearestOpen(const Space& space, Voxel cell) {
  if (const std::optional<Node> near = NearestOnFloor(space, cell)) return near;
  Nearest nearest;
  nearest.Consider(space, {cell}, [](Node /*node*/) { return true; });
  if (nearest.positions.empty()) return std::nullopt;
  const auto node_of = [&](const Box& box) { return space.ways.NodeOf(box.least); };
  return node_of(std::ranges::min(nearest.positions, {}, node_of));
}

}  // namespace keiro::search
