#include "server/pursuit/pursuit.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "server/grid/status_macros.h"
#include "server/search/interrupt.h"

namespace keiro::pursuit {
namespace {

constexpr size_t kBytesPerPill = 24;
constexpr size_t kLeastClaim = size_t{1} << 20;
constexpr int16_t kOutOfPatch = 20'000;  // As a time away: longer than any rollout.

int16_t AtPace(int ticks, double pace) { return static_cast<int16_t>(std::ceil(ticks * pace)); }

}  // namespace

Pursuit::Pursuit(const grid::Shape& shape, const Options& options, const PillCells& pills)
    : shape_(shape), options_(options), team_(options.tactics, options.rules.chasers) {
  Rules& rules = options_.rules;
  const std::span speeds = std::span(rules.speeds).first(rules.chasers);
  pace_ = rules.target_speed.steps_a_tick();
  for (const Speed& speed : speeds) pace_ = std::max(pace_, speed.steps_a_tick());
  for (Speed& speed : speeds) speed = Speed(speed.steps_a_tick() / pace_);
  rules.target_speed = Speed(rules.target_speed.steps_a_tick() / pace_);
  rules.frightened_ticks = AtPace(rules.frightened_ticks, pace_);
  rules.away_ticks = AtPace(rules.away_ticks, pace_);
  Stock(pills);
}

size_t Pursuit::BytesFor(int chasers, const PillCells& pills) {
  return Team::BytesFor(chasers) + kBytesPerPill * pills.pills.size();
}

void Pursuit::Stock(const PillCells& pills) {
  pills_.clear();
  power_pills_.clear();
  for (const grid::Voxel pill : pills.pills) pills_.emplace(pill.x, shape_.CellOf(pill).y);
  for (const grid::Voxel pill : pills.power_pills) {
    const grid::Cell cell = shape_.CellOf(pill);
    pills_.erase({cell.x, cell.y});
    if (std::ranges::count(power_pills_, cell) == 0) power_pills_.push_back(cell);
  }
}

absl::StatusOr<Pursuit::Orders> Pursuit::Tick(const route::View& view, Searchers& searchers,
                                              const Sighting& sighting, Budget budget) {
  const grid::Board& board = view.board();
  KEIRO_RETURN_IF_ERROR(sighting.Check(board, options_.rules.chasers));
  const grid::Cell target = shape_.CellOf(sighting.target);
  const bool suited = Suits(board, target);
  const size_t bytes = (suited ? ground_->distances.bytes_to_come() : Ground::kMostBytes) +
                       (sighting.pills ? kBytesPerPill * sighting.pills->pills.size() : 0);
  if (bytes >= kLeastClaim)
    KEIRO_RETURN_IF_ERROR(search::Interrupt::Afford(bytes, search::Need::kLasting));

  if (sighting.pills.has_value()) Stock(*sighting.pills);
  const auto lacks_stop = [&](grid::Cell cell) {
    const Spot spot = ground_->graph.Find(cell);
    return spot != kNone && spot >= ground_->graph.stops();
  };
  if (!suited || std::ranges::any_of(power_pills_, lacks_stop)) {
    TakeGround(board, target);
  } else if (sighting.pills.has_value()) {
    LayPills();
  }
  EatAt(target);
  Neighbours neighbours(board);
  Place(sighting, neighbours);
  team_.Observe(*game_, state_);

  // All else comes before the search, which takes whatever time is left.
  Orders orders;
  for (int i = 0; i < options_.rules.chasers; ++i) {
    const Track& track = chasers_[i];
    const bool approaches = sighting.chasers[i].away == 0 && !IsInPatch(track);
    orders.moves.push_back(approaches ? Approach(view, *searchers.Take(), track, neighbours)
                                      : *track.cell);
  }
  const Graph& graph = ground_->graph;
  if (const Move move = team_.predictor().PredictAtJunction(*game_, state_); move != kNone)
    orders.prediction = {graph.CellOf(graph.Origin(move)), graph.CellOf(graph[move].to)};

  orders.rollouts = team_.Decide(*game_, state_, budget);
  team_.Press(*game_, state_);
  for (int i = 0; i < options_.rules.chasers; ++i) {
    const Move move = state_.chasers[i].next;
    if (move != kNone) orders.moves[i] = graph.CellOf(graph[move].to);
  }
  // It wraps, since a pursuit may last for ever.
  state_.tick = (state_.tick + 1) % (std::numeric_limits<int>::max() / 2);
  return orders;
}

bool Pursuit::Suits(const grid::Board& board, grid::Cell target) {
  if (ground_ == nullptr) return false;
  const Graph& graph = ground_->graph;
  const Spot spot = graph.Find(target);
  if (spot == kNone || !graph.IsCore(spot)) return false;
  if (board.map().id() == map_) return true;
  const grid::Cell centre = graph.patch().cells[0];
  if (!board.IsOpen(centre) ||
      Patch::Around(board, centre, options_.rules.turning_back) != graph.patch())
    return false;
  map_ = board.map().id();
  return true;
}

void Pursuit::TakeGround(const grid::Board& board, grid::Cell target) {
  const bool turning_back = options_.rules.turning_back;
  ground_.reset();
  ground_ = std::make_unique<Ground>(Patch::Around(board, target, turning_back), power_pills_,
                                     turning_back);
  game_.emplace(*ground_, options_.rules,
                options_.home ? ground_->graph.Find(shape_.CellOf(*options_.home)) : kNone);
  map_ = board.map().id();
  team_.ChangeGround();
  LayPills();
}

void Pursuit::LayPills() {
  std::vector<grid::Cell> near;
  for (const grid::Cell cell : ground_->graph.patch().cells) {
    if (pills_.contains(std::pair(cell.x, cell.y))) near.push_back(cell);
  }
  state_.LayPills(ground_->graph, near, power_pills_);
}

void Pursuit::EatAt(grid::Cell target) {
  const Spot spot = ground_->graph.Find(target);
  if (pills_.erase({target.x, target.y}) > 0) state_.pills.Remove(spot);
  if (std::erase(power_pills_, target) > 0) {
    state_.power_pills &= ~(1U << spot);
    state_.meals = 0;
  }
  state_.pills_left = static_cast<int>(pills_.size() + power_pills_.size());
}

void Pursuit::Track::Follow(grid::Cell now, Neighbours& neighbours) {
  if (cell == now) return;
  came_from = cell.has_value() && neighbours.Leads(*cell, now) ? cell : std::nullopt;
  cell = now;
}

void Pursuit::Place(const Sighting& sighting, Neighbours& neighbours) {
  target_.Follow(shape_.CellOf(sighting.target), neighbours);
  state_.target = MoverOn(target_);
  for (int i = 0; i < options_.rules.chasers; ++i) {
    const Sighting::Chaser& seen = sighting.chasers[i];
    Track& track = chasers_[i];
    track.Follow(shape_.CellOf(seen.cell), neighbours);
    if (seen.came_from.has_value()) track.came_from = shape_.CellOf(*seen.came_from);
    if (seen.away > 0) track.came_from.reset();

    Mover& chaser = state_.chasers[i];
    if (chaser.frightened > 0 && seen.away > 0)
      state_.meals = std::min(state_.meals + 1, kMostChasers);
    chaser = {.away = kOutOfPatch};
    if (!IsInPatch(track)) continue;
    chaser = MoverOn(track);
    chaser.away = AtPace(seen.away, pace_);
    chaser.frightened = AtPace(seen.away > 0 ? 0 : seen.frightened, pace_);
  }
}

bool Pursuit::IsInPatch(const Track& track) const {
  const Spot spot = ground_->graph.Find(*track.cell);
  return spot != kNone && ground_->graph.IsInner(spot) &&
         game_->ToTarget(state_).From(ground_->graph[spot]) < kFar;
}

Mover Pursuit::MoverOn(const Track& track) const {
  const Graph& graph = ground_->graph;
  const Spot spot = graph.Find(*track.cell);
  const Spot origin = track.came_from.has_value() ? graph.Find(*track.came_from) : kNone;
  const Move move = origin == kNone ? kNone : graph.Between(origin, spot);
  return move == kNone ? Mover{spot} : Mover{move, graph.Onward(move)};
}

grid::Cell Pursuit::Approach(const route::View& view, route::Searcher& searcher,
                             const Track& chaser, Neighbours& neighbours) const {
  const grid::Cell start = *chaser.cell;
  route::Terms terms = {.repeatable = options_.repeatable};
  const auto first_step = [&]() -> std::optional<grid::Cell> {
    const route::Answer path =
        searcher.FindPath(view, {.start = start, .goal = *target_.cell, .terms = &terms});
    if (!path.has_path() || path.waypoints.size() < 2) return std::nullopt;
    if (neighbours.Leads(start, path.waypoints[1])) return path.waypoints[1];
    return start +
           shape_.CellOf(UnitStep(shape_.VoxelOf(path.waypoints[1]) - shape_.VoxelOf(start)));
  };
  const grid::Cell step = first_step().value_or(start);
  if (options_.rules.turning_back || step != chaser.came_from) return step;

  terms.avoid = {grid::Box{shape_.VoxelOf(step)}};
  if (const std::optional<grid::Cell> round = first_step(); round && round != step) return *round;
  const grid::Layout& layout = view.board().layout();
  for (const search::Edge& edge : neighbours.Of(layout.NodeOf(start))) {
    if (edge.to != layout.NodeOf(step)) return layout.CellOf(edge.to);
  }
  return step;
}

}  // namespace keiro::pursuit
