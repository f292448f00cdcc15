#include "server/search/trace.h"

#include "server/search/waypoints.h"

namespace keiro::search {

using grid::Flow;

namespace {

// The link by which an entry was reached from its parent, if it was.
const grid::LinkGraph::Arc* LinkTo(const SearchTree& tree, const grid::Ways& ways, Flow flow,
                                   uint32_t index) {
  const SearchTree::Entry& entry = tree[index];
  const SearchTree::Entry& parent = tree[entry.parent];
  const grid::LinkGraph::Arc* link =
      ways.IsLinkEnd(entry.node) ? ways.links().Find(parent.node, entry.node, flow) : nullptr;
  return link != nullptr && link->cost == entry.cost - parent.cost ? link : nullptr;
}

}  // namespace

Retreat RetreatIn(const SearchTree& tree, const grid::Ways& ways, Flow flow, uint32_t index) {
  return {tree[tree[index].parent].node, LinkTo(tree, ways, flow, index)};
}

TileRetreats::TileRetreats(const TileSearch& search, const Space& space, Flow flow)
    : search_(search), space_(space), flow_(flow) {
  for (int direction = 0; direction < 8; ++direction) {
    offsets_[direction] = space.open.layout().OffsetOf(grid::kSteps[direction]);
  }
}

Retreat TileRetreats::From(Node node) {
  const Cost cost = search_.CostAt(node);
  const grid::Directions legal = LegalSteps(space_.ways.rules().step, space_.open.Around(node));
  for (const int turn : {0, 1, 7, 2, 6, 3, 5, 4}) {
    const int direction = (direction_ + turn) % 8;
    if ((legal & grid::Only(direction)) == 0) continue;
    const Node to = node + offsets_[direction];
    const Cost weight = space_.ways.weight(flow_ == grid::Flow::kForward ? node : to);
    if (search_.CostAt(to) + grid::StepLength(direction) * weight != cost) continue;
    direction_ = direction;
    return {to};
  }
  const grid::Flow against =
      flow_ == grid::Flow::kForward ? grid::Flow::kBackward : grid::Flow::kForward;
  for (const grid::LinkGraph::Arc& arc : space_.ways.links().From(node, against)) {
    if (search_.CostAt(arc.to) + arc.cost == cost) return {arc.to, &arc};
  }
  return {node};
}

void Trace(const SearchTree& tree, const grid::Ways& ways, Flow flow, uint32_t end, Path& path) {
  const grid::Rules& rules = ways.rules();
  path.Begin(ways.layout().CellOf(tree[end].node));
  for (uint32_t index = end; tree[index].parent != index; index = tree[index].parent) {
    const grid::Cell cell = ways.layout().CellOf(tree[tree[index].parent].node);
    if (const grid::LinkGraph::Arc* link = LinkTo(tree, ways, flow, index)) {
      path.Take(link->link, cell);
    } else if (rules.motion != grid::Motion::kOnFloors) {
      path.GoTo(ways.shape(), cell);
    } else if (rules.linked) {
      path.GoTo(ways.shape(), cell + Bend(rules.step, path.waypoints.back() - cell));
      path.GoTo(ways.shape(), cell);
    } else {
      JumpBack(rules.step, path.waypoints, cell);
    }
  }
  if (flow == Flow::kForward) path.Reverse();
}

void Trace(const TileSearch& search, const Space& space, Node end, Path& path) {
  const grid::Layout& layout = space.open.layout();
  TileRetreats retreats(search, space, Flow::kForward);
  path.Begin(layout.CellOf(end));
  Node step = 0;
  for (Node node = end; search.CostAt(node) > 0;) {
    const auto [to, link] = retreats.From(node);
    if (link != nullptr || to - node != step) path.GoTo(space.ways.shape(), layout.CellOf(node));
    if (link != nullptr) path.Take(link->link, layout.CellOf(to));
    step = to - node;
    end = node = to;
  }
  path.GoTo(space.ways.shape(), layout.CellOf(end));
  path.Reverse();
}

}  // namespace keiro::search
