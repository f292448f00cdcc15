#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "server/grid/board.h"
#include "server/grid/cell.h"
#include "server/grid/shape.h"
#include "server/pursuit/ground.h"

namespace keiro::pursuit {

enum class GameKind { kContest, kHunt };

// The API's Level says what each means.
struct Level {
  static constexpr int kMostCells = 4096;
  static constexpr int kMostTunnels = 64;
  static constexpr int kMostSide = 1024;

  std::string name;
  std::vector<grid::Cell> cells = {};
  std::vector<std::pair<grid::Cell, grid::Cell>> tunnels = {};
  std::vector<grid::Cell> pills = {};
  std::vector<grid::Cell> power_pills = {};
  std::optional<grid::Cell> target_start = std::nullopt;
  std::optional<grid::Cell> chaser_start = std::nullopt;
  std::optional<grid::Cell> lair = std::nullopt;
};

// A level that is ready for one kind of game. Games may use it one after another, and find its
// distances worked out. Not thread-safe.
struct Venue {
  // Fails unless that kind of game can be played on it.
  static absl::StatusOr<std::shared_ptr<Venue>> Of(Level level, GameKind kind);
  // For a hunt: a patch of a map, chosen by `seed`.
  static absl::StatusOr<std::shared_ptr<Venue>> CutFrom(const grid::Board& board, std::string name,
                                                        uint64_t seed);

  Venue(Level whole, const grid::Shape& map, Patch patch, GameKind kind)
      : level(std::move(whole)),
        shape(map),
        ground(std::move(patch), level.power_pills, kind == GameKind::kHunt) {}

  const Level level;
  const grid::Shape shape;  // Of the map whose cells those are.
  Ground ground;
};

}  // namespace keiro::pursuit
