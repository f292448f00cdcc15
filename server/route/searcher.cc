#include "server/route/searcher.h"

#include <algorithm>
#include <array>

#include "server/route/expanse.h"
#include "server/route/router.h"
#include "server/search/goal.h"
#include "server/search/interrupt.h"
#include "server/search/jump_graph.h"
#include "server/search/linked_graph.h"
#include "server/search/move_graph.h"
#include "server/search/nearest.h"

namespace keiro::route {
namespace {

using grid::Box;
using grid::Cell;
using grid::Cost;
using grid::Node;
using search::Interrupt;

// A destination is listed if that takes little beside the search, which grows with the distance.
constexpr int64_t kEndsAlwaysListed = 256;
constexpr int64_t kEndsListedPerCell = 16;
constexpr int64_t kWorkPerSightedEnd = 4;
// Past this many goals, looking round each for the nearest reachable position is slower than a
// flood.
constexpr size_t kMostGoalsLookedRound = 16;
// What a query with terms costs beside its search, in nodes.
constexpr int64_t kEffortPerJob = 16;
constexpr int64_t kTilesBeforeJumping = 512;

}  // namespace

// One query, whose start is on the map.
class Searcher::Job {
 public:
  Job(Searcher& searcher, const View& view, const Query& query)
      : searcher_(searcher),
        view_(view),
        ways_(view.board().ways()),
        query_(query),
        terms_(query.GetTerms()),
        space_(searcher.SpaceOf(view, query)),
        destination_(searcher.destination_),
        limits_(terms_.LimitsOn(view.board())),
        start_(ways_.layout().NodeOf(query.start)) {}

  const search::Space& space() const { return space_; }

  Answer Run() {
    if (!space_.open.Has(start_) && !(terms_.snap_start && Snap()))
      return {PathStatus::kStartBlocked};
    // Only a whole search tells whether a goal is out of reach or just too far.
    const Cost most = terms_.partial ? std::exchange(limits_.cost, grid::kEndless) : limits_.cost;
    Answer answer = Reach();
    if (destination_.is_dazzled()) answer = {PathStatus::kLimitReached, answer.layer};
    if (terms_.partial && !answer.has_path() && answer.status != PathStatus::kLimitReached) {
      answer = ComeClose();
      if (answer.has_path()) answer.status = PathStatus::kPartial;
    }
    if (answer.cost > most) answer = {PathStatus::kLimitReached, answer.layer};
    answer.effort = effort_;
    return answer;
  }

 private:
  bool Snap() {
    const std::optional<Node> nearest = search::NearestOpen(space_, ways_.VoxelOf(start_));
    start_ = nearest.value_or(start_);
    return nearest.has_value();
  }

  // Finds the path to the destination as it stands.
  Answer Reach() {
    Workspace& workspace = searcher_.workspace_;
    const grid::Voxel start = ways_.VoxelOf(start_);
    if (destination_.Contains(start)) {
      workspace.path.Begin(ways_.layout().CellOf(start_));
      return {.waypoints = workspace.path.waypoints};
    }

    const int64_t distance = StepCount(Gap({start}, destination_.hull()));
    const int64_t work =
        destination_.volume() * (terms_.sight.has_value() ? kWorkPerSightedEnd : 1);
    const bool lists = work <= kEndsAlwaysListed + kEndsListedPerCell * distance;
    std::vector<Node>& ends = searcher_.ends_;
    ends.clear();
    bool open = false;
    bool near = false;
    const auto note = [&](Node end) {
      const bool apart = view_.regions().Apart(start_, end);
      open = true;
      near |= !apart;
      // What regions know depends on the map's past, and the list decides which search is used.
      if (lists && (!apart || terms_.repeatable)) ends.push_back(end);
      return lists || !near;
    };
    // What is not listed is left to the search, which asks about sight only where it comes.
    using Hidden = search::Destination::Hidden;
    destination_.ForEachOpen(space_, note, lists ? Hidden::kLeftOut : Hidden::kIncluded);
    if (destination_.is_dazzled() || Interrupt::Raised()) return {PathStatus::kLimitReached};
    if (!open && terms_.within.value_or(0) == 0 && terms_.flee.value_or(0) == 0)
      return {PathStatus::kGoalBlocked};
    if (!near) return {PathStatus::kUnreachable, Layer::kRegions};

    const Answer answer = Router(view_, workspace, {query_.algorithm, limits_, terms_.repeatable})
                              .To(space_, ways_.layout().CellOf(start_), destination_, ends);
    effort_ += answer.effort;
    return answer;
  }

  // Finds the path to the least remote position that can be reached.
  Answer ComeClose() {
    // The nearest positions of the start's region are nearly always those.
    if (!terms_.repeatable && !destination_.flees() &&
        destination_.goals().size() <= kMostGoalsLookedRound) {
      search::Nearest nearest;
      for (const Box& goal : destination_.goals()) {
        nearest.Consider(space_, destination_.Touching(goal),
                         [&](Node node) { return !view_.regions().Apart(start_, node); });
      }
      if (Interrupt::Raised()) return {PathStatus::kLimitReached};
      destination_.Reset(ways_, nearest.positions, {});
      if (const Answer answer = Reach();
          answer.has_path() || answer.status == PathStatus::kLimitReached)
        return answer;
      Aim(view_.board(), query_, destination_);
    }

    const Expanse expanse(space_, grid::Flow::kForward, std::array{start_}, searcher_.workspace_,
                          limits_);
    if (!expanse.complete()) return {PathStatus::kLimitReached};
    int64_t least = destination_.Remoteness(ways_.VoxelOf(start_));
    destination_.SettleFor(least);
    expanse.ForEachReached([&](grid::TileCells cells) {
      if (!destination_.MayOverlap(cells.Hull(ways_.shape()))) return;
      cells.ForEach([&](Cell cell) {
        least = std::min(least, destination_.Remoteness(ways_.shape().VoxelOf(cell)));
      });
      destination_.SettleFor(least);
    });
    return Reach();
  }

  Searcher& searcher_;
  const View& view_;
  const grid::Ways& ways_;
  const Query& query_;
  const Terms& terms_;
  search::Space space_;
  search::Destination& destination_;
  search::Limits limits_;
  Node start_;
  uint32_t effort_ = 0;
};

Answer Searcher::FindPath(const View& view, const Query& query) {
  const grid::Board& board = view.board();
  const grid::Layout& layout = board.layout();
  if (!layout.extent().Contains(query.start)) return {PathStatus::kOutOfBounds};

  // The commonest query takes a microsecond, so it skips the making of a destination.
  if (query.terms == nullptr && query.goals.empty() &&
      board.rules().motion == grid::Motion::kOnFloors && board.IsOpen(query.start) &&
      board.IsOpen(query.goal) && query.start != query.goal) {
    if (view.regions().Apart(layout.NodeOf(query.start), layout.NodeOf(query.goal)))
      return {PathStatus::kUnreachable, Layer::kRegions};
    Router router(view, workspace_, {query.algorithm});
    if (board.rules().plain()) return router.ToCell(query.start, query.goal);
    if (const auto answer = router.ByLabels(query.start, std::array{layout.NodeOf(query.goal)}))
      return *answer;
  }

  Job job(*this, view, query);
  if (!Aim(board, query, destination_)) return {PathStatus::kOutOfBounds};
  Answer answer = job.Run();
  if (query.goals.size() > 1 && answer.has_path()) {
    Aim(board, query, destination_);  // The job may have settled for less, or used up its sight.
    answer.goal =
        destination_.Winner(query.goals, board.map().shape().VoxelOf(answer.waypoints.back()));
    if (destination_.is_dazzled())
      answer = {
          .status = PathStatus::kLimitReached, .layer = answer.layer, .effort = answer.effort};
  }
  if (query.GetTerms().smooth && answer.has_path()) {
    answer.saving = workspace_.shaper.Smooth(job.space(), answer.waypoints, answer.hops, smooth_);
    answer.smooth = &smooth_;
  }
  // Any step of an interrupted job may have been left unfinished.
  if (Interrupt::Poll(kEffortPerJob + answer.effort) || Interrupt::Raised())
    return {.status = PathStatus::kLimitReached, .layer = answer.layer, .effort = answer.effort};
  return answer;
}

Answer Searcher::CheckReachable(const View& view, const Query& query) {
  const grid::Board& board = view.board();
  const grid::Layout& layout = board.layout();
  if (!board.IsOpen(query.start)) return FindPath(view, query);
  if (query.goals.empty()) {
    if (!board.IsOpen(query.goal)) return FindPath(view, query);
    if (view.regions().Apart(layout.NodeOf(query.start), layout.NodeOf(query.goal)))
      return {PathStatus::kUnreachable, Layer::kRegions};
    if (view.RegionsAreExact()) return {PathStatus::kFound, Layer::kRegions};
  }
  // In a maze, jumping is the quicker.
  const int64_t most_tiles = board.weights().uniform() ? kTilesBeforeJumping : INT64_MAX;
  const bool flooded =
      board.rules().motion == grid::Motion::kOnFloors && Aim(board, query, destination_) &&
      reach_flood_.Reaches(search::Space(board.ways()), query.start, destination_, most_tiles);
  return flooded ? Answer{PathStatus::kFound, Layer::kTiles} : FindPath(view, query);
}

search::Space Searcher::SpaceOf(const View& view, const Query& query) {
  return avoidance_.Avoid(view.board(), query.GetTerms().avoid,
                          view.board().map().shape().VoxelOf(query.start));
}

Searcher::Edges Searcher::FindShortestJumps(const View& view, Cell start, Cell goal, Cost least,
                                            size_t most) {
  search::JumpGraph jumps(view.board(), view.jumps(), goal, workspace_.edges);
  const auto search = [&](const auto& target) {
    return shortest_edges_.Search(workspace_.astar, jumps, view.board().layout().NodeOf(start),
                                  target, least, most);
  };
  const search::Goal plain(view.board(), goal);
  return view.landmarks() == nullptr ? search(plain)
                                     : search(presearch::LandmarkGoal(*view.landmarks(), plain));
}

Searcher::Edges Searcher::FindShortestMoves(const View& view, const Query& query,
                                            const Answer& answer, size_t most) {
  const grid::Ways& ways = view.board().ways();
  Job job(*this, view, query);
  Aim(view.board(), query, destination_);
  if (answer.status == PathStatus::kPartial)
    destination_.SettleFor(destination_.Remoteness(ways.shape().VoxelOf(answer.waypoints.back())));
  ends_.clear();
  if (destination_.volume() <= kEndsAlwaysListed) {
    destination_.ForEachOpen(job.space(), [&](Node end) {
      ends_.push_back(end);
      return true;
    });
  }
  search::MoveGraph moves(job.space(), workspace_.edges);
  search::LinkedGraph graph(moves, job.space(), workspace_.link_edges);
  const Guidance guidance(ways, destination_, ends_.empty() ? nullptr : view.landmarks(), ends_,
                          answer.waypoints.front());
  const Edges edges = shortest_edges_.Search(workspace_.astar, graph,
                                             ways.layout().NodeOf(answer.waypoints.front()),
                                             guidance, answer.cost, most);
  return destination_.is_dazzled() ? std::nullopt : edges;
}

}  // namespace keiro::route
