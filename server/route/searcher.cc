#include "server/route/searcher.h"

#include <optional>

#include "server/presearch/landmarks.h"
#include "server/presearch/published_method.h"
#include "server/search/free_path.h"
#include "server/search/goal.h"
#include "server/search/jump_graph.h"
#include "server/search/step_graph.h"
#include "server/search/waypoints.h"

namespace keiro::route {
namespace {

// Long enough to add few nodes, and short enough that a sweep down the wrong street costs little.
constexpr int kLongestSweep = 32;

std::optional<presearch::SourceSet> SourceSetOf(Algorithm algorithm) {
  if (algorithm == Algorithm::kPresearch) return presearch::SourceSet::kDiagonal;
  if (algorithm == Algorithm::kPresearchSides) return presearch::SourceSet::kSides;
  return std::nullopt;
}

grid::Cost LandmarkBound(const View& view, grid::Cell start, grid::Cell goal) {
  const grid::Layout& layout = view.board().layout();
  return view.landmarks()->Bound(layout.NodeOf(start), layout.NodeOf(goal));
}

// Labels take about as long whatever the trip, and where they are long a short search is quicker.
bool IsTooShortForLabels(const View& view, grid::Cell start, grid::Cell goal) {
  // What a search costs, measured in hubs compared.
  constexpr int64_t kHubsPerSearch = 700;
  constexpr int64_t kHubsPerCell = 40;
  const grid::Cost limit =
      (view.labels()->overhead() - kHubsPerSearch) * grid::kStraight / kHubsPerCell;
  return FreeLength(view.board().rule(), goal - start) < limit && view.landmarks() != nullptr &&
         LandmarkBound(view, start, goal) < limit;
}

// With 4 moves, most trips across open ground or a grid of streets need no detour, but have so many
// equal paths that a search is slow to pick one.
bool FindsFreePath(const View& view, grid::Cell start, grid::Cell goal,
                   std::vector<grid::Cell>& waypoints) {
  constexpr int kTurns = 48;
  const grid::Board& board = view.board();
  if (board.rule() != grid::StepRule::kStraightOnly) return false;
  if (view.landmarks() != nullptr &&
      LandmarkBound(view, start, goal) > FreeLength(board.rule(), goal - start))
    return false;
  waypoints.assign(1, start);
  return search::TryFreePath(board, waypoints, goal, kTurns);
}

}  // namespace

Answer Searcher::FindPath(const View& view, const Query& query) {
  const grid::Board& board = view.board();
  const grid::Extent extent = board.layout().extent();
  if (!extent.Contains(query.start) || !extent.Contains(query.goal)) {
    return {PathStatus::kOutOfBounds};
  }
  const grid::Node start = board.layout().NodeOf(query.start);
  const search::Goal goal(board, query.goal);
  if (!board.open().Has(start)) return {PathStatus::kStartBlocked};
  if (!board.open().Has(goal.node())) return {PathStatus::kGoalBlocked};
  if (goal.IsGoal(start)) {
    waypoints_.assign(1, query.start);
    return {.waypoints = waypoints_};
  }
  if (view.regions().Apart(start, goal.node())) return {PathStatus::kUnreachable, Layer::kRegions};
  if (query.algorithm == Algorithm::kAuto && board.weights().uniform()) {
    if (const std::optional<Answer> answer = LookUp(view, query.start, query.goal)) return *answer;
  }

  if (query.algorithm == Algorithm::kAStar || !board.weights().uniform()) {
    search::WeightedStepGraph steps(board);
    return Search(Layer::kAStar, board, steps, start, goal);
  }
  const presearch::Landmarks* landmarks =
      query.algorithm == Algorithm::kJump ? nullptr : view.landmarks();
  if (const std::optional<presearch::SourceSet> set = SourceSetOf(query.algorithm);
      set.has_value() && landmarks != nullptr &&
      presearch::PublishedMethod::Serves(*landmarks, *set)) {
    presearch::PublishedMethod method(board, *landmarks, *set, query.start, query.goal);
    Answer answer = Search(Layer::kPresearch, board, method, start, method);
    if (answer.status == PathStatus::kFound) answer.cost = method.PathCost(answer.cost);
    return answer;
  }
  search::JumpGraph jumps(board, view.jumps(), query.goal, edges_, kLongestSweep);
  if (landmarks == nullptr) return Search(Layer::kJump, board, jumps, start, goal);
  return Search(Layer::kLandmarks, board, jumps, start, presearch::LandmarkGoal(*landmarks, goal));
}

std::optional<Answer> Searcher::LookUp(const View& view, grid::Cell start, grid::Cell goal) {
  const grid::Board& board = view.board();
  const auto direct = [&] {
    return Answer{PathStatus::kFound, Layer::kDirect, FreeLength(board.rule(), goal - start),
                  waypoints_};
  };
  if (search::CanJump(board, start, goal)) {
    waypoints_.assign(1, start);
    search::Jump(board.rule(), waypoints_, goal);
    return direct();
  }
  if (view.labels() == nullptr || IsTooShortForLabels(view, start, goal) ||
      !view.labels()->Knows(board, start, goal)) {
    return FindsFreePath(view, start, goal, waypoints_) ? std::optional(direct()) : std::nullopt;
  }
  const std::optional<grid::Cost> cost =
      view.labels()->FindPath(board, start, goal, labels_, waypoints_);
  if (!cost.has_value()) return Answer{PathStatus::kUnreachable, Layer::kLabels};
  return Answer{PathStatus::kFound, Layer::kLabels, *cost, waypoints_};
}

std::optional<std::span<const search::ShortestEdges::Found>> Searcher::FindShortestJumps(
    const View& view, grid::Cell start, grid::Cell goal, grid::Cost least, size_t most) {
  search::JumpGraph jumps(view.board(), view.jumps(), goal, edges_);
  const auto search = [&](const auto& target) {
    return shortest_edges_.Search(astar_, jumps, view.board().layout().NodeOf(start), target, least,
                                  most);
  };
  const search::Goal plain(view.board(), goal);
  return view.landmarks() == nullptr ? search(plain)
                                     : search(presearch::LandmarkGoal(*view.landmarks(), plain));
}

template <search::Graph G, search::Target T>
Answer Searcher::Search(Layer layer, const grid::Board& board, G& graph, grid::Node start,
                        const T& target) {
  const std::optional<uint32_t> end = astar_.Search(graph, start, target);
  const search::SearchTree& tree = astar_.tree();
  if (!end.has_value()) {
    return {.status = PathStatus::kUnreachable, .layer = layer, .effort = tree.size()};
  }
  search::TraceWaypoints(board, tree, *end, waypoints_);
  return {PathStatus::kFound, layer, tree[*end].cost, waypoints_, tree.size()};
}

}  // namespace keiro::route
