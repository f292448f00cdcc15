// The changes that make up an edit, for Client::EditMap.
#pragma once

#include <string>
#include <vector>

#include "keiro/cell.h"
#include "keiro/v1/map_service.pb.h"

namespace keiro {

// Puts a one-cell obstacle, which needs no id, on each cell.
v1::Change Block(Rectangle area);

// Undoes Block, and turns blocked terrain into `.`. Obstacles with ids stay.
v1::Change Open(Rectangle area);

// Repaints the terrain, beneath any obstacles. The map's profile must know `terrain`.
v1::Change SetTerrain(Rectangle area, char terrain);

// Adds an obstacle, or moves the one that has this id.
v1::Change PutObstacle(const std::string& id, Rectangle area);

// Removes an obstacle, uncovering what was beneath.
v1::Change RemoveObstacle(const std::string& id);

struct LinkOptions {
  bool both_ways = false;
  std::vector<std::string> profiles = {};  // Those that may take it. Empty for all.
};

// Adds a way between two cells at exactly `cost`, or replaces the link that has this id.
v1::Change PutLink(const std::string& id, Cell from, Cell to, double cost,
                   const LinkOptions& options = {});

v1::Change RemoveLink(const std::string& id);

// Changes the profile of that name, or the default one, in whatever `profile` sets. Adds it if it
// is new.
v1::Change SetProfile(const v1::Profile& profile);

// A SetProfile that gives one terrain a weight.
v1::Change SetWeight(char terrain, double weight, const std::string& profile = "");

// Removes a named profile. No link may name it.
v1::Change RemoveProfile(const std::string& name);

// A trip that an edit must not cut off.
v1::Connection Connect(Cell start, const Goals& goals, const v1::Profile& profile = {});

// One of the tries of Client::TryEdits.
v1::TryEditRequest Try(const std::string& map, absl::Span<const v1::Change> changes,
                       absl::Span<const v1::Connection> connections,
                       v1::Detail detail = v1::DETAIL_WAYPOINTS);

}  // namespace keiro
