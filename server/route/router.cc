#include "server/route/router.h"

#include <algorithm>
#include <array>

#include "server/presearch/published_method.h"
#include "server/search/flight_graph.h"
#include "server/search/free_path.h"
#include "server/search/goal.h"
#include "server/search/interrupt.h"
#include "server/search/jump_graph.h"
#include "server/search/linked_graph.h"
#include "server/search/move_graph.h"
#include "server/search/trace.h"
#include "server/search/waypoints.h"

namespace keiro::route {
namespace {

using grid::Cell;
using grid::Cost;
using grid::Flow;
using grid::Motion;
using grid::Node;

// Long enough to add few nodes, and short enough that a sweep down the wrong street costs little.
constexpr int kLongestSweep = 32;
// Past this many ends, one search is quicker than a look-up for each.
constexpr size_t kMostEndsLookedUp = 64;
constexpr size_t kMostEndsJumpedTo = search::JumpGraph::kMostGoals;
// Of two searches that race, the leader gets up to this many times the work of the other.
constexpr int64_t kLeadersShare = 3;
constexpr int64_t kNodesPerTurn = 32;
constexpr int64_t kVoxelsPerTurn = 256;

// The search that has proven more leads, since it is likely to be nearer its end.
bool IsForwardsTurn(bool forward_leads, int64_t out, int64_t back) {
  return forward_leads ? out <= kLeadersShare * back : kLeadersShare * out < back;
}

std::optional<presearch::SourceSet> SourceSetOf(Algorithm algorithm) {
  if (algorithm == Algorithm::kPresearch) return presearch::SourceSet::kDiagonal;
  if (algorithm == Algorithm::kPresearchSides) return presearch::SourceSet::kSides;
  return std::nullopt;
}

}  // namespace

Router::Router(const View& view, Workspace& workspace, Options options)
    : view_(view),
      board_(view.board()),
      workspace_(workspace),
      options_(options),
      landmarks_(options.repeatable || options.algorithm == Algorithm::kAStar ||
                         options.algorithm == Algorithm::kJump
                     ? nullptr
                     : view.landmarks()),
      labels_(options.repeatable || options.algorithm != Algorithm::kAuto ? nullptr
                                                                          : view.labels()) {
  if (board_.rules().motion != Motion::kOnFloors)
    options_.limits.effort = std::min(options_.limits.effort, kMostVoxelsPerSearch);
}

Answer Router::ToCell(Cell start, Cell goal) {
  if (options_.algorithm == Algorithm::kAuto) {
    if (const std::optional<Answer> answer = WithoutSearch(start, goal)) return *answer;
  }
  const search::Goal plain(board_, goal);
  if (options_.algorithm == Algorithm::kAStar) {
    search::StepGraph steps(board_.open(), board_.rule());
    return Straightened(search::Space(board_.ways()), Search(Layer::kAStar, steps, start, plain));
  }
  if (const std::optional<presearch::SourceSet> set = SourceSetOf(options_.algorithm);
      set.has_value() && landmarks_ != nullptr && options_.limits.cost == grid::kEndless &&
      presearch::PublishedMethod::Serves(*landmarks_, *set)) {
    presearch::PublishedMethod method(board_, *landmarks_, *set, start, goal);
    Answer answer = Search(Layer::kPresearch, method, start, method);
    if (answer.has_path()) answer.cost = method.PathCost(answer.cost);
    return Straightened(search::Space(board_.ways()), answer);
  }
  search::JumpGraph jumps(board_, view_.jumps(), goal, workspace_.edges, kLongestSweep);
  const std::array ends = {board_.layout().NodeOf(goal)};
  if (landmarks_ == nullptr) return Search(Layer::kJump, jumps, start, plain, ends);
  return Search(Layer::kLandmarks, jumps, start, presearch::LandmarkGoal(*landmarks_, plain), ends);
}

Answer Router::To(const search::Space& space, Cell start, const search::Destination& destination,
                  std::span<const Node> ends) {
  // Avoiding cells only takes paths away, so a shortest one that misses them is still shortest.
  const std::optional<Answer> quick = ByJumps(start, destination, ends);
  if (quick.has_value() &&
      (space.whole() || !quick->has_path() ||
       workspace_.shaper.CostOf(space, quick->waypoints, quick->hops).has_value())) {
    return *quick;
  }
  const presearch::Landmarks* landmarks = ends.empty() ? nullptr : landmarks_;
  const Guidance guidance(board_.ways(), destination, landmarks, ends, start);
  const bool by_tiles =
      board_.rules().motion == Motion::kOnFloors && options_.algorithm != Algorithm::kAStar;
  return Straightened(space, by_tiles ? ByTiles(space, start, guidance, ends)
                                      : ByMoves(space, start, guidance, ends));
}

std::optional<Cost> Router::LookUp(Cell start, Cell goal, search::Path* path) {
  if (labels_ == nullptr) return std::nullopt;
  // Labels do not hold the path of one jump, which nothing but a link can beat.
  const Cost by_jump = search::CanJump(board_, start, goal)
                           ? FreeLength(board_.rule(), goal - start) * board_.weights().least()
                           : grid::kEndless;
  if (by_jump == grid::kEndless || board_.rules().linked) {
    if (!labels_->Knows(board_, start, goal)) return std::nullopt;
    const Cost cost =
        labels_->FindPath(board_, start, goal, workspace_.labels, path).value_or(grid::kEndless);
    if (cost < by_jump || by_jump == grid::kEndless) return cost;
  }
  if (path != nullptr) JumpTo(start, goal, *path);
  return by_jump;
}

void Router::JumpTo(Cell start, Cell goal, search::Path& path) const {
  path.Begin(start);
  search::Jump(board_.rule(), path.waypoints, goal);
}

std::optional<Answer> Router::WithoutSearch(Cell start, Cell goal) {
  const auto direct = [&] {
    return Found(Layer::kDirect, FreeLength(board_.rule(), goal - start));
  };
  if (search::CanJump(board_, start, goal)) {
    JumpTo(start, goal, workspace_.path);
    return direct();
  }
  if (labels_ == nullptr || IsTooShortForLabels(start, goal) ||
      !labels_->Knows(board_, start, goal)) {
    return FindsFreePath(start, goal) ? std::optional(direct()) : std::nullopt;
  }
  return Found(Layer::kLabels,
               labels_->FindPath(board_, start, goal, workspace_.labels, &workspace_.path)
                   .value_or(grid::kEndless));
}

// Labels take about as long whatever the trip, and where they are long a short search is quicker.
bool Router::IsTooShortForLabels(Cell start, Cell goal) const {
  // What a search costs, measured in hubs compared.
  constexpr int64_t kHubsPerSearch = 700;
  constexpr int64_t kHubsPerCell = 40;
  const Cost limit = (labels_->overhead() - kHubsPerSearch) * grid::kStraight / kHubsPerCell;
  return FreeLength(board_.rule(), goal - start) < limit && landmarks_ != nullptr &&
         landmarks_->Bound(board_.layout().NodeOf(start), board_.layout().NodeOf(goal)) < limit;
}

// With 4 moves, most trips across open ground or a grid of streets need no detour, but have so many
// equal paths that a search is slow to pick one.
bool Router::FindsFreePath(Cell start, Cell goal) {
  constexpr int kTurns = 48;
  if (board_.rule() != grid::StepRule::kStraightOnly) return false;
  if (landmarks_ != nullptr &&
      landmarks_->Bound(board_.layout().NodeOf(start), board_.layout().NodeOf(goal)) >
          FreeLength(board_.rule(), goal - start)) {
    return false;
  }
  workspace_.path.Begin(start);
  return search::TryFreePath(board_, workspace_.path.waypoints, goal, kTurns);
}

std::optional<Answer> Router::ByLabels(Cell start, std::span<const Node> ends) {
  if (labels_ == nullptr || ends.empty() || ends.size() > kMostEndsLookedUp) return std::nullopt;
  const grid::Layout& layout = board_.layout();
  std::pair<Cost, Node> best = {grid::kEndless, ends[0]};
  for (const Node end : ends.size() > 1 ? ends : std::span<const Node>()) {
    if (landmarks_ != nullptr && landmarks_->Bound(layout.NodeOf(start), end) >= best.first)
      continue;
    const std::optional<Cost> cost = LookUp(start, layout.CellOf(end), nullptr);
    if (!cost.has_value()) return std::nullopt;
    best = std::min(best, {*cost, end});
  }
  const std::optional<Cost> cost = LookUp(start, layout.CellOf(best.second), &workspace_.path);
  return cost.has_value() ? std::optional(Found(Layer::kLabels, *cost)) : std::nullopt;
}

std::optional<Answer> Router::ByJumps(Cell start, const search::Destination& destination,
                                      std::span<const Node> ends) {
  const grid::Rules& rules = board_.rules();
  if (rules.plain() && ends.size() == 1) return ToCell(start, board_.layout().CellOf(ends[0]));
  if (const std::optional<Answer> answer = ByLabels(start, ends)) return answer;
  if (rules.motion != Motion::kOnFloors || !rules.weights.uniform() || ends.empty() ||
      ends.size() > kMostEndsJumpedTo || options_.algorithm == Algorithm::kAStar) {
    return std::nullopt;
  }
  search::JumpGraph jumps(board_, view_.jumps(), ends, workspace_.edges, kLongestSweep);
  search::LinkedGraph graph(jumps, search::Space(board_.ways()), workspace_.link_edges);
  return Search(landmarks_ == nullptr ? Layer::kJump : Layer::kLandmarks, graph, start,
                Guidance(board_.ways(), destination, landmarks_, ends, start), ends);
}

Answer Router::ByTiles(const search::Space& space, Cell start, const Guidance& guidance,
                       std::span<const Node> ends) {
  search::TileSearch& tiles = workspace_.tiles;
  TileGuidance guide(guidance, tiles, options_.limits, PocketOf(space, start, ends));
  tiles.Search(space, Flow::kForward, std::array{board_.layout().NodeOf(start)},
               options_.limits.cost, guide);

  const Layer layer = landmarks_ != nullptr && !ends.empty() ? Layer::kGuidedTiles : Layer::kTiles;
  const auto effort = static_cast<uint32_t>(tiles.effort());
  if (search::Interrupt::Raised())
    return {.status = PathStatus::kLimitReached, .layer = layer, .effort = effort};
  if (!guide.end().has_value()) {
    return {.status = guide.gave_up() ? PathStatus::kLimitReached : PathStatus::kUnreachable,
            .layer = layer,
            .effort = effort};
  }
  search::Trace(tiles, space, *guide.end(), workspace_.path);
  return Found(layer, tiles.CostAt(*guide.end()), effort);
}

Answer Router::ByMoves(const search::Space& space, Cell start, const Guidance& guidance,
                       std::span<const Node> ends) {
  const grid::Rules& rules = board_.rules();
  const grid::Ways& ways = board_.ways();
  if (rules.motion != Motion::kFlying || !rules.weights.uniform() ||
      options_.algorithm == Algorithm::kAStar) {
    search::MoveGraph forward(space, workspace_.edges);
    search::MoveGraph backward(space, workspace_.edges, Flow::kBackward);
    return Race(Layer::kAStar, space, forward, backward, start, guidance,
                options_.algorithm == Algorithm::kAStar ? std::span<const Node>() : ends);
  }
  if (rules.step == grid::StepRule::kStraightOnly && !rules.linked && ends.size() == 1 &&
      options_.algorithm == Algorithm::kAuto) {
    return ByDetours(space, ways.shape().VoxelOf(start), ways.VoxelOf(ends[0]));
  }
  const auto flights_to = [&](std::span<const Node> goals) {
    return goals.size() == 1 && space.whole() && !rules.linked
               ? search::FlightGraph(space, view_.clutter(), ways.VoxelOf(goals[0]))
               : search::FlightGraph(space);
  };
  search::FlightGraph forward = flights_to(ends);
  search::FlightGraph backward = flights_to(std::array{ways.layout().NodeOf(start)});
  return Race(Layer::kJump, space, forward, backward, start, guidance, ends);
}

// Among voxels, a search toward an end that lies behind something fills a huge volume before it
// turns aside, where one from that end is soon out. So both run by turns, and the first to finish
// answers.
template <search::Graph G>
Answer Router::Race(Layer layer, const search::Space& space, G& forward_moves, G& backward_moves,
                    Cell start, const Guidance& to_ends, std::span<const Node> ends) {
  search::LinkedGraph forward(forward_moves, space, workspace_.link_edges);
  if (ends.empty()) return Search(layer, forward, start, to_ends);

  const std::array starts = {board_.layout().NodeOf(start)};
  workspace_.origin.Reset(space.ways, std::array{grid::Box{space.ways.VoxelOf(starts[0])}}, {});
  const Guidance to_start(space.ways, workspace_.origin, nullptr, starts,
                          board_.layout().CellOf(ends[0]), Flow::kBackward);
  search::LinkedGraph backward(backward_moves, space, workspace_.link_edges, Flow::kBackward);
  workspace_.astar.Begin(forward, starts, to_ends);
  workspace_.backward.Begin(backward, ends, to_start);

  while (true) {
    const int64_t out = workspace_.astar.tree().size();
    const int64_t back = workspace_.backward.tree().size();
    const bool forward_turn =
        IsForwardsTurn(workspace_.astar.proven() >= workspace_.backward.proven(), out, back);
    search::AStar& astar = forward_turn ? workspace_.astar : workspace_.backward;
    const int64_t room = options_.limits.effort - out - back;
    const search::Limits limits = {options_.limits.cost,
                                   astar.tree().size() + std::min(kNodesPerTurn, room)};
    const std::optional<uint32_t> end =
        astar.Resume(forward_turn ? forward : backward, forward_turn ? to_ends : to_start, limits);
    if (end.has_value() || astar.ending() != search::AStar::Ending::kTooLong ||
        room <= kNodesPerTurn || search::Interrupt::Raised()) {
      Answer answer = Conclude(layer, astar, forward_turn ? Flow::kForward : Flow::kBackward, end);
      answer.effort = workspace_.astar.tree().size() + workspace_.backward.tree().size();
      return answer;
    }
  }
}

// The same race, for a flight by straight steps.
Answer Router::ByDetours(const search::Space& space, grid::Voxel start, grid::Voxel goal) {
  using enum search::DetourSearch::State;
  auto& [backward, forward] = workspace_.detours;
  backward.Begin(space, goal, start);  // NOLINT(readability-suspicious-call-argument)
  forward.Begin(space, start, goal);
  while (true) {
    const bool forward_turn =
        IsForwardsTurn(forward.steps() >= backward.steps(), forward.reached(), backward.reached());
    search::DetourSearch& runner = forward_turn ? forward : backward;
    const int64_t room = options_.limits.effort - forward.reached() - backward.reached();
    const auto state = runner.Resume(std::min(kVoxelsPerTurn, room));
    const Cost cost = runner.steps() * grid::kStraight * board_.weights().least();
    const auto effort = static_cast<uint32_t>(forward.reached() + backward.reached());
    if (state == kExhausted)
      return {.status = PathStatus::kUnreachable, .layer = Layer::kAStar, .effort = effort};
    if (state == kArrived && cost <= options_.limits.cost) {
      runner.TraceBack(workspace_.path);
      if (forward_turn) workspace_.path.Reverse();
      return Found(Layer::kAStar, cost, effort);
    }
    if (cost > options_.limits.cost || room <= kVoxelsPerTurn ||
        search::Interrupt::Poll(kVoxelsPerTurn / 4, forward.bytes() + backward.bytes())) {
      return {.status = PathStatus::kLimitReached, .layer = Layer::kAStar, .effort = effort};
    }
  }
}

Pocket Router::PocketOf(const search::Space& space, Cell start, std::span<const Node> ends) {
  const bool surely_joined = space.whole() && view_.RegionsAreExact();
  return {space, board_.layout().NodeOf(start), surely_joined ? std::span<const Node>() : ends,
          workspace_.pocket};
}

template <search::Graph G, search::Target T>
Answer Router::Search(Layer layer, G& graph, Cell start, const T& target,
                      std::span<const Node> ends) {
  search::AStar& astar = workspace_.astar;
  Pocket pocket = PocketOf(search::Space(board_.ways()), start, ends);
  astar.Begin(graph, std::array{board_.layout().NodeOf(start)}, target);
  while (true) {
    const std::optional<uint32_t> end =
        astar.Resume(graph, target,
                     {options_.limits.cost, std::min(options_.limits.effort, pocket.next_look())});
    const uint32_t effort = astar.tree().size();
    if (astar.ending() != search::AStar::Ending::kTooLong || effort > options_.limits.effort ||
        search::Interrupt::Raised()) {
      return Conclude(layer, astar, Flow::kForward, end);
    }
    if (pocket.ShutsOut(effort))
      return {.status = PathStatus::kUnreachable, .layer = layer, .effort = effort};
  }
}

Answer Router::Conclude(Layer layer, const search::AStar& astar, Flow flow,
                        std::optional<uint32_t> end) {
  const search::SearchTree& tree = astar.tree();
  if (!end.has_value()) {
    const bool exhausted = astar.ending() == search::AStar::Ending::kExhausted;
    return {.status = exhausted ? PathStatus::kUnreachable : PathStatus::kLimitReached,
            .layer = layer,
            .effort = tree.size()};
  }
  search::Trace(tree, board_.ways(), flow, *end, workspace_.path);
  return Found(layer, tree[*end].cost, tree.size());
}

Answer Router::Found(Layer layer, Cost cost, uint32_t effort) const {
  if (cost == grid::kEndless) return {PathStatus::kUnreachable, layer};
  return {PathStatus::kFound, layer, cost, workspace_.path.waypoints, effort, workspace_.path.hops};
}

// A jump search turns only where a wall makes it. Any other picks among equal paths by chance.
Answer Router::Straightened(const search::Space& space, const Answer& answer) {
  if (!answer.has_path()) return answer;
  workspace_.shaper.ReduceTurns(space, workspace_.path);
  return Found(answer.layer, answer.cost, answer.effort);
}

}  // namespace keiro::route
