#include "server/rpc/footprint.h"

#include <algorithm>
#include <cstdint>

#include "server/grid/bitboard.h"
#include "server/grid/map.h"
#include "server/rpc/cell_messages.h"
#include "server/rpc/maze_messages.h"
#include "server/world/process_memory.h"

namespace keiro::rpc {
namespace {

// An edited tile, and its share of the tree and of the list of changes.
constexpr size_t kBytesPerEditedTile = 256;
// A fork or a group that is empty, a change that is not of cells, and the least that a map takes.
constexpr size_t kBytesPerThing = 8 << 10;
constexpr size_t kBytesPerChange = 256;

const v1::Rectangle& AreaOf(const v1::Change& change) {
  if (change.has_block()) return change.block();
  if (change.has_open()) return change.open();
  return change.has_set_terrain() ? change.set_terrain().area() : change.put_obstacle().area();
}

size_t FootprintOfChanges(const Repeated<v1::Change>& changes) {
  const auto side = [](uint32_t cells) { return std::clamp<int64_t>(cells, 1, grid::kMaxSide); };
  const auto tiles = [&](uint32_t cells) {  // However it lies on them.
    return (side(cells) + 2 * grid::kTileSide - 2) / grid::kTileSide;
  };
  size_t bytes = changes.size() * kBytesPerChange;
  int64_t cells = 0;
  for (const v1::Change& change : changes) {
    const v1::Rectangle& area = AreaOf(change);
    cells += side(area.width()) * side(area.height()) * side(area.depth());
    if (cells > grid::kMaxCellsPerEdit) break;
    bytes += tiles(area.width()) * tiles(area.height()) * side(area.depth()) * kBytesPerEditedTile;
  }
  return bytes;
}

size_t FootprintOfMap(const grid::Shape& shape) {
  // A thin map is mostly margin.
  return kBytesPerThing + world::kMapBytesPerCell * grid::Layout(shape.sheet()).nodes();
}

size_t FootprintOfMaze(const v1::MazeRecipe& message) {
  const absl::StatusOr<maze::Recipe> recipe = FromMessage(message);
  return recipe.ok() ? FootprintOfMap(*maze::ShapeOf(*recipe)) : kBytesPerThing;
}

}  // namespace

size_t FootprintOf(const v1::CreateMapRequest& request) {
  const int64_t depth = std::max(request.depth(), 1U);
  const bool in_rows = !request.rows().empty();
  const auto shape =
      in_rows ? grid::ToShape(std::ssize(request.rows(0)), request.rows_size() / depth, depth)
              : grid::ToShape(request.width(), request.height(), depth);
  if (!shape.ok()) return kBytesPerThing;
  const size_t uploaded = request.upload_id().empty() ? 0 : shape->cells();
  return FootprintOfMap(*shape) - world::kMapBytesPerCell * uploaded;
}

size_t FootprintOf(const v1::GenerateMazeRequest& request) {
  return FootprintOfMaze(request.recipe());
}
size_t FootprintOf(const v1::OrderMazeRequest& request) {
  return FootprintOfMaze(request.recipe());
}

size_t FootprintOf(const v1::EditMapRequest& request) {
  return FootprintOfChanges(request.changes());
}
size_t FootprintOf(const v1::TryEditRequest& request) {
  return FootprintOfChanges(request.changes());
}
size_t FootprintOf(const v1::TryEditsRequest& request) {
  size_t most = 0;
  for (const v1::TryEditRequest& each : request.tries()) most = std::max(most, FootprintOf(each));
  return most;
}
size_t FootprintOf(const v1::TickRequest& request) { return FootprintOfChanges(request.changes()); }
size_t FootprintOf(const v1::ForkMapRequest& /*request*/) { return kBytesPerThing; }
size_t FootprintOf(const v1::OpenGroupRequest& /*request*/) { return kBytesPerThing; }

}  // namespace keiro::rpc
