#include "server/pursuit/distances.h"

#include "absl/container/inlined_vector.h"
#include "server/search/flood.h"

namespace keiro::pursuit {
namespace {

struct RowOfSteps {
  grid::Cost Get(grid::Node node) const { return steps[node]; }
  void Set(grid::Node node, grid::Cost cost) const { steps[node] = static_cast<uint16_t>(cost); }

  uint16_t* steps;
};

}  // namespace

Distances::Distances(const Graph& graph, bool turning_back)
    : graph_(graph),
      turning_back_(turning_back),
      width_(graph.junctions() + (turning_back ? 0 : graph.lanes().size())),
      rows_(new uint16_t[graph.spots() * width_]),
      filled_(graph.spots()),
      unfilled_(graph.spots()) {
  backward_.edges.resize(width_);
  lanes_into_.resize(turning_back ? 0 : graph.junctions());
  for (const Move first : graph.lanes()) {
    if (first == kNone) continue;
    const Step& step = graph[first];
    backward_.edges[step.ahead].push_back({graph.Origin(first), step.left + 1});
    if (turning_back) continue;
    lanes_into_[step.ahead].push_back(step.lane);
    const grid::Node node = graph.junctions() + step.lane;
    for (const Move next : graph.WaysOn(graph.LaneEnd(first), false))
      backward_.edges[graph.junctions() + graph[next].lane].push_back({node, graph[next].left + 1});
  }
}

void Distances::Fill(Spot goal, uint16_t* row) {
  std::fill_n(row, width_, kFar);
  absl::InlinedVector<grid::Node, 16> sources;
  const auto begin_at = [&](grid::Node node, int steps) {
    if (steps >= row[node]) return;
    row[node] = static_cast<uint16_t>(steps);
    sources.push_back(node);
  };
  if (goal < graph_.junctions()) {
    begin_at(goal, 0);
    if (!turning_back_) {
      for (const uint16_t lane : lanes_into_[goal]) begin_at(graph_.junctions() + lane, 0);
    }
  } else {
    for (const Move exit : graph_.Exits(goal)) {
      const Step& arrival = graph_[graph_[exit].back];
      begin_at(arrival.behind, arrival.done);
      if (turning_back_) continue;
      for (const search::Edge& feeder : backward_.edges[graph_.junctions() + arrival.lane])
        begin_at(feeder.to, arrival.done);
    }
  }
  RowOfSteps costs = {row};
  search::Spread(backward_, 1, sources, costs);
  filled_[goal] = 1;
  --unfilled_;
}

}  // namespace keiro::pursuit
