#include "server/pursuit/venue.h"

#include <algorithm>
#include <span>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "server/grid/change.h"
#include "server/grid/map.h"
#include "server/grid/random.h"
#include "server/grid/status_macros.h"
#include "server/search/interrupt.h"

namespace keiro::pursuit {
namespace {

// A patch would leave out the rest, and so make them one-way.
constexpr int kMostTunnelsAtACell = kMostExits - 4;

absl::Status Unplayable(const Level& level, const std::string& fault) {
  return absl::InvalidArgumentError(absl::StrFormat("level \"%s\": %s", level.name, fault));
}

// The level as a map, if all that it names lies on its cells.
absl::StatusOr<grid::Map> ToMap(const Level& level) {
  if (level.cells.size() < 2) return Unplayable(level, "it needs at least 2 cells");
  grid::Extent extent;
  for (const grid::Cell cell : level.cells) {
    if (!grid::Extent{Level::kMostSide, Level::kMostSide}.Contains(cell)) {
      return Unplayable(level, absl::StrFormat("cell %d,%d has a coordinate outside 0 to %d",
                                               cell.x, cell.y, Level::kMostSide - 1));
    }
    extent = {std::max(extent.width, cell.x + 1), std::max(extent.height, cell.y + 1)};
  }
  std::string terrain(extent.cells(), '#');
  for (const grid::Cell cell : level.cells) terrain[cell.y * extent.width + cell.x] = '.';

  absl::Status status;
  const auto check = [&](const char* what, grid::Cell cell) {
    if (extent.Contains(cell) && terrain[cell.y * extent.width + cell.x] == '.') return;
    status.Update(Unplayable(
        level, absl::StrFormat("%s at %d,%d is not on one of its cells", what, cell.x, cell.y)));
  };
  for (const grid::Cell cell : level.pills) check("the pill", cell);
  for (const grid::Cell cell : level.power_pills) check("the power pill", cell);
  if (level.target_start.has_value()) check("the target's start", *level.target_start);
  if (level.chaser_start.has_value()) check("the chasers' start", *level.chaser_start);
  std::vector<grid::Change> links;
  absl::flat_hash_map<std::pair<int, int>, int> tunnels_at;
  for (const auto& [from, to] : level.tunnels) {
    for (const grid::Cell end : {from, to}) {
      check("the end of the tunnel", end);
      if (++tunnels_at[{end.x, end.y}] <= kMostTunnelsAtACell) continue;
      return Unplayable(level, absl::StrFormat("more than %d tunnels end at %d,%d",
                                               kMostTunnelsAtACell, end.x, end.y));
    }
    if (from == to) continue;
    links.emplace_back(grid::PutLink{{.id = absl::StrCat(links.size()),
                                      .from = {from.x, from.y},
                                      .to = {to.x, to.y},
                                      .both_ways = true}});
  }
  KEIRO_RETURN_IF_ERROR(status);

  grid::Profile profile = grid::Profile::Standard();
  profile.moves = 4;
  KEIRO_ASSIGN_OR_RETURN(map, grid::Map::Create(extent, terrain, profile));
  return links.empty() ? map : map.Edit(links);
}

}  // namespace

absl::StatusOr<std::shared_ptr<Venue>> Venue::Of(Level level, GameKind kind) {
  if (kind == GameKind::kHunt) {
    level.pills.clear();
    level.power_pills.clear();
  } else if (!level.target_start.has_value() || !level.chaser_start.has_value()) {
    return Unplayable(level, "the contest needs a start for the target, and one for the chasers");
  }
  KEIRO_ASSIGN_OR_RETURN(map, ToMap(level));
  const grid::Board board(map, map.profile());
  Patch patch = Patch::Around(board, level.cells[0], kind == GameKind::kHunt);
  if (!patch.whole()) {
    return Unplayable(level,
                      absl::StrFormat("it has too many junctions; only %d of its %d cells fit",
                                      patch.inner, level.cells.size()));
  }
  if (static_cast<int64_t>(patch.cells.size()) < board.open().Count()) {
    return Unplayable(level, absl::StrFormat("only %d of its %d cells are connected to the first",
                                             patch.cells.size(), board.open().Count()));
  }
  auto venue = std::make_shared<Venue>(std::move(level), map.shape(), std::move(patch), kind);
  KEIRO_RETURN_IF_ERROR(
      search::Interrupt::Afford(venue->ground.distances.bytes_to_come(), search::Need::kLasting));
  return venue;
}

absl::StatusOr<std::shared_ptr<Venue>> Venue::CutFrom(const grid::Board& board, std::string name,
                                                      uint64_t seed) {
  // The largest of a few tries, so as not to play in some pocket of the map.
  Random random(seed);
  const auto end = static_cast<grid::Node>(board.layout().nodes());
  Patch patch;
  for (int tries = 0; tries < 8 && patch.whole(); ++tries) {
    grid::Node node = board.open().Next(random.Below(static_cast<int>(end)), end);
    if (node == end) node = board.open().Next(0, end);
    if (node == end) break;
    Patch other = Patch::Around(board, board.layout().CellOf(node), true);
    if (other.cells.size() > patch.cells.size()) patch = std::move(other);
  }
  if (patch.cells.size() < 2)
    return absl::FailedPreconditionError(
        absl::StrFormat("map \"%s\" has no room for a hunt", name));
  Level level = {.name = std::move(name), .cells = patch.cells};
  return std::make_shared<Venue>(std::move(level), board.map().shape(), std::move(patch),
                                 GameKind::kHunt);
}

}  // namespace keiro::pursuit
