// Solving a load test's questions again, with plain Dijkstra.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "client/load/level.h"
#include "keiro/client.h"

namespace keiro::load {

// A box that an edit has changed.
struct Patch {
  Rectangle area;
  bool dug = false;  // It was all `#`, and has been opened. Otherwise an obstacle stands on it.
};

// One version of a map, as a unit of one size finds it.
struct Scene {
  const Level& level;
  std::vector<Patch> patches = {};
  int size = 1;
};

// A question, and what the server said.
struct Answer {
  Cell start;
  std::vector<Cell> goals;
  v1::Path path;
  std::optional<double> within = std::nullopt;
  bool snap_start = false;
  // If the path is an Itinerary's Rest: what the whole of it cost.
  std::optional<double> whole_cost = std::nullopt;
};

// These say what is wrong, or nothing if all is right.
std::string FaultOf(const Scene& scene, const Answer& answer);
std::string FaultOf(const Scene& scene, const FlowField& field, Cell goal);

// The index of the first of `starts` that has no path to `goal`, if any has none.
std::optional<size_t> FirstCutOff(const Scene& scene, const std::vector<Cell>& starts, Cell goal);

}  // namespace keiro::load
