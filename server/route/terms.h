#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "server/grid/board.h"
#include "server/grid/shape.h"
#include "server/search/astar.h"
#include "server/search/destination.h"

namespace keiro::route {

// The most cells that the sight of one query looks at, which takes about a second.
inline constexpr int64_t kMostLooks = int64_t{1} << 28;

// What is asked of a path, beyond its ends. The API's Terms say what each means.
struct Terms {
  // Makes `destination` the positions where a path to `goals` may end. Returns false if one of them
  // lies wholly off the map.
  bool Aim(const grid::Board& board, std::span<const grid::Box> goals,
           search::Destination& destination) const;

  search::Limits LimitsOn(const grid::Board& board) const;

  friend bool operator==(const Terms&, const Terms&) = default;

  std::optional<double> within = std::nullopt;
  // The profile that sees. If it is empty, or the map has lost it, the unit's own.
  std::optional<std::string> sight = std::nullopt;
  std::optional<double> flee = std::nullopt;
  bool partial = false;
  bool snap_start = false;
  std::vector<grid::Box> avoid = {};
  std::optional<double> max_cost = std::nullopt;
  std::optional<int64_t> max_effort = std::nullopt;
  bool repeatable = false;
  bool smooth = false;
};

}  // namespace keiro::route
