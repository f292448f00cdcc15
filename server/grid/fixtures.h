// What a map holds beside its terrain.

#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "server/grid/cell.h"
#include "server/grid/id_table.h"
#include "server/grid/profile.h"
#include "server/grid/shape.h"

namespace keiro::grid {

// Something that stands on the terrain and blocks it.
struct Obstacle {
  std::string id;
  Rectangle area;

  friend bool operator==(const Obstacle&, const Obstacle&) = default;
};
using Obstacles = IdTable<Obstacle>;

// A way from one position to another at exactly its own cost.
struct Link {
  std::string id;
  Voxel from;
  Voxel to;
  Weight cost = kUnitWeight;
  bool both_ways = false;
  std::vector<std::string> profiles = {};  // Those that may take it. Empty for all.

  bool Names(const std::string& profile) const { return std::ranges::count(profiles, profile) > 0; }
  bool Admits(const std::string& profile) const { return profiles.empty() || Names(profile); }

  friend bool operator==(const Link&, const Link&) = default;
};
using Links = IdTable<Link>;

}  // namespace keiro::grid
