#include "server/route/expanse.h"

#include <algorithm>

#include "server/search/linked_graph.h"
#include "server/search/move_graph.h"

namespace keiro::route {
namespace {

using grid::Cost;
using grid::Node;

// A TileGuide, and a Target, that leads nowhere in particular.
class Everywhere : public search::Unguided {
 public:
  Everywhere(const Expanse& expanse, const Workspace& workspace, std::span<const Node> wanted,
             int64_t most_effort)
      : expanse_(expanse), workspace_(workspace), wanted_(wanted), most_effort_(most_effort) {}

  bool gave_up() const { return gave_up_; }

  void Restart() { settled_ = 0; }
  using Unguided::Bound;
  bool IsOver(Cost bound) {
    gave_up_ = workspace_.tiles.cells() > most_effort_;
    return gave_up_ || AreSettled(bound);
  }

  bool IsGoal(Node node) const { return !wanted_.empty() && AreSettled(expanse_.CostAt(node)); }
  static Cost Bound(Node /*node*/) { return 0; }
  void Prefetch(Node /*node*/) const {}

 private:
  bool AreSettled(Cost bound) const {
    while (settled_ < wanted_.size() && expanse_.CostAt(wanted_[settled_]) <= bound) ++settled_;
    return !wanted_.empty() && settled_ == wanted_.size();
  }

  const Expanse& expanse_;
  const Workspace& workspace_;
  std::span<const Node> wanted_;
  int64_t most_effort_;
  mutable size_t settled_ = 0;
  bool gave_up_ = false;
};

}  // namespace

Expanse::Expanse(const search::Space& space, grid::Flow flow, std::span<const Node> sources,
                 Workspace& workspace, search::Limits limits, std::span<const Node> wanted)
    : ways_(space.ways), flow_(flow), workspace_(workspace), most_(limits.cost) {
  Everywhere everywhere(*this, workspace, wanted, limits.effort);
  if (ways_.rules().motion == grid::Motion::kOnFloors) {
    retreats_.emplace(workspace.tiles, space, flow);
    workspace.tiles.Search(space, flow, sources, limits.cost, everywhere);
    complete_ = !everywhere.gave_up() && !search::Interrupt::Raised();
    return;
  }
  search::MoveGraph moves(space, workspace.edges, flow);
  search::LinkedGraph graph(moves, space, workspace.link_edges, flow);
  workspace.astar.Search(graph, sources, everywhere,
                         {limits.cost, std::min(limits.effort, kMostVoxelsPerSearch)});
  complete_ = workspace.astar.ending() != search::AStar::Ending::kTooLong;
}

Cost Expanse::TreeCostAt(Node node) const {
  const search::SearchTree& tree = workspace_.astar.tree();
  const uint32_t index = tree.Find(node);
  return index == tree.size() || tree[index].cost > most_ ? grid::kEndless : tree[index].cost;
}

void Expanse::ForEachReached(absl::FunctionRef<void(grid::TileCells)> visit) const {
  if (retreats_.has_value()) return workspace_.tiles.ForEachReached(visit);
  const search::SearchTree& tree = workspace_.astar.tree();
  for (uint32_t index = 0; index < tree.size(); ++index) {
    if (tree[index].cost <= most_) visit({ways_.layout().CellOf(tree[index].node), 1});
  }
}

}  // namespace keiro::route
