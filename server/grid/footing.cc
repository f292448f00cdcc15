#include "server/grid/footing.h"

#include <algorithm>
#include <vector>

namespace keiro::grid {
namespace {

// The most tiles that the bodies at one tile's positions span, each way.
constexpr int kMostSpan = (kMaxUnitSize + 2 * kTileSide - 2) / kTileSide;

int TilesBeyond(int reach) { return (reach + kTileSide - 1) / kTileSide; }

// The cells of the tile at `origin` that have one of these terrains and no obstacle.
uint64_t ClearCells(const Map& map, const TerrainSet& terrains, Cell origin) {
  const Extent floor = map.shape().floor();
  const int width = std::min(kTileSide, floor.width - origin.x);
  const int height = std::min(kTileSide, floor.height - map.shape().VoxelOf(origin).y);
  if (height <= 0) return 0;
  const uint64_t on_map = kFirstColumn * ((1U << width) - 1) >> (kTileSide - height) * kTileSide;
  const Tile tile = map.tile(origin);
  return terrains.Members(tile.terrain.data()) & on_map & ~tile.covered;
}

// Each position of a tile, if the square of cells from it to `reach` further is all clear.
uint64_t ClearSquares(const Map& map, const Rules& rules, Voxel origin) {
  const Shape& shape = map.shape();
  const auto clear = [&](int across, int down) -> uint64_t {
    const Voxel tile = origin + Voxel{across, down, 0} * kTileSide;
    return shape.box().Contains(tile) ? ClearCells(map, rules.weights.open(), shape.CellOf(tile))
                                      : 0;
  };
  const int reach = rules.reach.x;
  if (reach == 0) return clear(0, 0);

  std::array<uint64_t, kMostSpan + 1> wide =
      {};  // By tile downward: clear for `reach` to the right.
  for (int down = 0; down <= TilesBeyond(reach); ++down) {
    std::array<uint64_t, kMostSpan + 1> tiles = {};
    for (int across = 0; across <= TilesBeyond(reach); ++across)
      tiles[across] = clear(across, down);
    wide[down] = tiles[0];
    for (int dx = 1; dx <= reach; ++dx) {
      const int shift = dx % kTileSide;
      const uint64_t own = kFirstColumn * (0xFF >> shift);
      wide[down] &= (tiles[dx / kTileSide] >> shift & own) |
                    (tiles[dx / kTileSide + 1] << (kTileSide - shift) & ~own);
    }
  }
  uint64_t squares = wide[0];
  for (int dy = 1; dy <= reach; ++dy) {
    const int shift = dy % kTileSide * kTileSide;
    squares &= wide[dy / kTileSide] >> shift | wide[dy / kTileSide + 1] << 1 << (63 - shift);
  }
  return squares;
}

// The highest grade through the unit's height, for each cell that a tile's positions may cover.
using Window = std::array<std::array<Grade, kMostSpan * kTileSide>, kMostSpan * kTileSide>;

Window HeaviestCells(const Map& map, const Rules& rules, Voxel origin) {
  Window window = {};
  const int beyond = TilesBeyond(rules.reach.x);
  Box{{}, {beyond, beyond, rules.reach.z}}.ForEach([&](Voxel offset) {
    const Voxel corner = {offset.x * kTileSide, offset.y * kTileSide, offset.z};
    if (!map.shape().box().Contains(origin + corner)) return;
    const TileTerrain& terrain = map.tile(map.shape().CellOf(origin + corner)).terrain;
    for (int at = 0; at < std::ssize(terrain); ++at) {
      Grade& grade = window[corner.y + at / kTileSide][corner.x + at % kTileSide];
      grade = std::max(grade, rules.weights.GradeOf(terrain[at]));
    }
  });
  return window;
}

}  // namespace

Footing FootingOf(const Map& map, const Rules& rules, Cell origin) {
  const Voxel corner = map.shape().VoxelOf(origin);
  uint64_t room = ClearSquares(map, rules, corner);
  for (int up = 1; up <= rules.reach.z && room != 0; ++up) {
    room &= ClearSquares(map, rules, corner + Voxel{0, 0, up});
  }
  if (rules.motion != Motion::kWalking || room == 0) return {room, room};
  return {room, room & ~ClearSquares(map, rules, corner - Voxel{0, 0, 1})};
}

TileGrades GradesOf(const Map& map, const Rules& rules, Cell origin, uint64_t open) {
  TileGrades grades = {};
  if (open != 0 && rules.reach == Voxel()) {
    std::ranges::transform(map.tile(origin).terrain, grades.begin(),
                           [&](Terrain terrain) { return rules.weights.GradeOf(terrain); });
  } else if (open != 0) {
    const Window window = HeaviestCells(map, rules, map.shape().VoxelOf(origin));
    for (int y = 0; y < kTileSide + rules.reach.y; ++y) {
      for (int x = 0; x < kTileSide; ++x) {
        const Grade widest = *std::max_element(&window[y][x], &window[y][x + rules.reach.x + 1]);
        for (int top = std::max(0, y - rules.reach.y); top <= std::min(y, kTileSide - 1); ++top) {
          grades[top * kTileSide + x] = std::max(grades[top * kTileSide + x], widest);
        }
      }
    }
  }
  for (uint64_t closed = ~open; closed != 0; closed &= closed - 1) {
    grades[std::countr_zero(closed)] = kClosedGrade;
  }
  return grades;
}

void ForEachAffectedTile(const Map& a, const Map& b, const Rules& rules,
                         absl::FunctionRef<void(Cell)> visit) {
  const int above =
      rules.motion == Motion::kWalking ? 1 : 0;  // A cell is ground for the one above.
  if (rules.reach == Voxel() && above == 0) return a.ForEachChangedTile(b, visit);

  const Shape& shape = a.shape();
  const int before = TilesBeyond(rules.reach.x);
  std::vector<Cell> origins;
  a.ForEachChangedTile(b, [&](Cell changed) {
    Box{{-before, -before, -rules.reach.z}, {0, 0, above}}.ForEach([&](Voxel offset) {
      const Voxel origin =
          shape.VoxelOf(changed) + Voxel{offset.x * kTileSide, offset.y * kTileSide, offset.z};
      if (shape.box().Contains(origin)) origins.push_back(shape.CellOf(origin));
    });
  });
  std::ranges::sort(origins, {}, [](Cell cell) { return std::pair(cell.y, cell.x); });
  std::for_each(origins.begin(), std::unique(origins.begin(), origins.end()), visit);
}

void ForEachFlip(const Map& a, const Map& b, const Rules& rules,
                 absl::FunctionRef<void(TileCells)> visit) {
  ForEachAffectedTile(a, b, rules, [&](Cell origin) {
    const uint64_t flips = FootingOf(a, rules, origin).open ^ FootingOf(b, rules, origin).open;
    if (flips != 0) visit({origin, flips});
  });
}

}  // namespace keiro::grid
