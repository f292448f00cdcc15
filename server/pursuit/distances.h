#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <vector>

#include "server/pursuit/graph.h"
#include "server/search/graph.h"

namespace keiro::pursuit {

// The distance to what cannot be reached is at least this.
inline constexpr int kFar = 30'000;

// The steps to one goal, from anywhere.
class Field {
 public:
  // By a shortest path.
  int From(const Step& step) const {
    const int round =
        std::min(step.left + junctions_[step.ahead], step.done + junctions_[step.behind]);
    return std::min(round, step.corridor == corridor_ ? std::abs(goal_ - step.to) : round);
  }

  // For a chaser whose last move was `step`: longer than that, if it may not turn back.
  int Onward(const Step& step) const {
    if (lanes_ == nullptr || step.lane == kNone) return From(step);
    const int ahead = (goal_ - step.to) * step.along;
    return step.corridor == corridor_ && ahead >= 0 ? ahead : step.left + lanes_[step.lane];
  }

 private:
  friend class Distances;
  Field(const Step& goal, const uint16_t* junctions, const uint16_t* lanes)
      : junctions_(junctions),
        lanes_(lanes),
        goal_(goal.to),
        corridor_(goal.corridor == kNone ? -1 : goal.corridor) {}

  const uint16_t* junctions_;
  const uint16_t* lanes_;  // From the end of each. Null if chasers may turn back.
  int goal_;
  int corridor_;
};

// The fields of a graph, each worked out when it is first asked for.
//
// A field holds distances only from the junctions, and from the ends of lanes for chasers that
// cannot turn back. Those from inside a corridor follow from its two ends. Not thread-safe.
class Distances {
 public:
  // `graph` must outlive it.
  Distances(const Graph& graph, bool turning_back);

  Field To(Spot goal) {
    uint16_t* const row = rows_.get() + goal * width_;
    if (filled_[goal] == 0) [[unlikely]]
      Fill(goal, row);
    return {graph_[goal], row, turning_back_ ? nullptr : row + graph_.junctions()};
  }

  // The memory that the fields which are not yet filled will take.
  size_t bytes_to_come() const { return unfilled_ * width_ * sizeof(uint16_t); }

 private:
  // The junctions and then the lanes, with every edge reversed.
  struct Backward {
    size_t nodes() const { return edges.size(); }
    std::span<const search::Edge> Edges(grid::Node node, grid::Node /*parent*/) const {
      return edges[node];
    }
    std::vector<std::vector<search::Edge>> edges;
  };

  void Fill(Spot goal, uint16_t* row);

  const Graph& graph_;
  const bool turning_back_;
  const size_t width_;
  Backward backward_;
  std::vector<std::vector<uint16_t>> lanes_into_;  // By junction.
  std::unique_ptr<uint16_t[]> rows_;  // NOLINT(modernize-avoid-c-arrays): untouched until filled.
  std::vector<uint8_t> filled_;
  size_t unfilled_;
};

}  // namespace keiro::pursuit
