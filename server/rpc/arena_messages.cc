#include "server/rpc/arena_messages.h"

#include <array>

#include "absl/strings/str_format.h"
#include "server/grid/status_macros.h"
#include "server/rpc/api_enums.h"
#include "server/rpc/cell_messages.h"
#include "server/rpc/pursuit_messages.h"

namespace keiro::rpc {
namespace {

constexpr int kMostLevels = 16;
constexpr size_t kLongestLevelName = 64;
constexpr int kTicksOfAHunt = 1000;

static_assert(ToApi<v1::GameKind>(pursuit::GameKind::kHunt) == v1::GameKind_MAX);
static_assert(ToApi<v1::Player>(pursuit::Skill::kSearch) == v1::Player_MAX);

absl::StatusOr<grid::Cell> OnGroundFloor(const char* field, grid::Voxel cell) {
  if (cell.z == 0) return grid::Cell{cell.x, cell.y};
  return absl::InvalidArgumentError(
      absl::StrFormat("`%s` has a cell on floor %d, but a level has only floor 0", field, cell.z));
}

absl::Status TakeCells(const char* field, const v1::Cells& message, int most,
                       std::vector<grid::Cell>& cells) {
  KEIRO_ASSIGN_OR_RETURN(voxels, ToVoxels(field, message, most));
  for (const grid::Voxel voxel : voxels) {
    KEIRO_ASSIGN_OR_RETURN(cell, OnGroundFloor(field, voxel));
    cells.push_back(cell);
  }
  return absl::OkStatus();
}

absl::Status TakeCell(const char* field, bool given, const v1::Cell& message,
                      std::optional<grid::Cell>& target) {
  KEIRO_ASSIGN_OR_RETURN(cell, OnGroundFloor(field, FromMessage(message)));
  if (given) target = cell;
  return absl::OkStatus();
}

void DescribeLevel(const pursuit::Match& match, v1::Level& message) {
  const pursuit::Level& level = match.venue().level;
  const grid::Shape& shape = match.venue().shape;
  const pursuit::Graph& graph = match.game().graph();
  std::vector<grid::Cell> tunnels;
  for (const auto& [from, to] : level.tunnels) tunnels.insert(tunnels.end(), {from, to});
  std::vector<grid::Cell> pills;
  std::vector<grid::Cell> power_pills;
  for (pursuit::Spot spot = 0; spot < graph.spots(); ++spot) {
    if (match.state().pills.Has(spot)) pills.push_back(graph.CellOf(spot));
    if (match.state().HasPowerPill(spot)) power_pills.push_back(graph.CellOf(spot));
  }
  message.set_name(level.name);
  ToMessage(shape, level.cells, *message.mutable_cells());
  ToMessage(shape, tunnels, *message.mutable_tunnels());
  ToMessage(shape, pills, *message.mutable_pills()->mutable_pills());
  ToMessage(shape, power_pills, *message.mutable_pills()->mutable_power_pills());
  if (level.target_start)
    ToMessage(shape.VoxelOf(*level.target_start), *message.mutable_target_start());
  if (level.chaser_start)
    ToMessage(shape.VoxelOf(*level.chaser_start), *message.mutable_chaser_start());
  if (level.lair) ToMessage(shape.VoxelOf(*level.lair), *message.mutable_lair());
}

}  // namespace

absl::StatusOr<pursuit::Setup> FromMessage(const v1::GameSetup& message) {
  pursuit::Setup setup;
  KEIRO_ASSIGN_OR_RETURN(kind, FromApi("kind", message.kind(), setup.kind));
  KEIRO_ASSIGN_OR_RETURN(skill, FromApi("target", message.target(), setup.skill));
  const bool hunt = kind == pursuit::GameKind::kHunt;
  if (hunt) setup.ticks = kTicksOfAHunt;
  KEIRO_RETURN_IF_ERROR(
      TakeCount("chasers", message.chasers(), pursuit::kMostChasers, setup.chasers));
  KEIRO_RETURN_IF_ERROR(TakeCount("ticks", message.ticks(), pursuit::kLongestGame, setup.ticks));
  KEIRO_RETURN_IF_ERROR(CheckRange("levels", message.levels_size(), 0, kMostLevels));
  KEIRO_ASSIGN_OR_RETURN(tactics, FromMessage(message.tactics()));
  KEIRO_ASSIGN_OR_RETURN(allowance, AllowanceOf(message.tactics()));
  if (allowance.time.has_value())
    return absl::InvalidArgumentError(
        "a game must repeat, so its budget is `rollouts`, not `millis`");
  if (!message.map().empty() && (!hunt || !message.levels().empty()))
    return absl::InvalidArgumentError("a `map` is only for a hunt that has no `levels`");
  return pursuit::Setup{kind, tactics, allowance.rounds, skill, setup.chasers, setup.ticks};
}

absl::StatusOr<pursuit::Level> FromMessage(const v1::Level& message) {
  using pursuit::Level;
  if (message.name().size() > kLongestLevelName) {
    return absl::InvalidArgumentError(
        absl::StrFormat("a level's name has %d bytes, and the limit is %d", message.name().size(),
                        kLongestLevelName));
  }
  Level level = {.name = message.name()};
  std::vector<grid::Cell> ends;
  const v1::Pills& pills = message.pills();
  KEIRO_RETURN_IF_ERROR(TakeCells("cells", message.cells(), Level::kMostCells, level.cells));
  KEIRO_RETURN_IF_ERROR(TakeCells("tunnels", message.tunnels(), 2 * Level::kMostTunnels, ends));
  KEIRO_RETURN_IF_ERROR(TakeCells("pills", pills.pills(), Level::kMostCells, level.pills));
  KEIRO_RETURN_IF_ERROR(
      TakeCells("power_pills", pills.power_pills(), pursuit::kMostPowerPills, level.power_pills));
  KEIRO_RETURN_IF_ERROR(TakeCell("target_start", message.has_target_start(), message.target_start(),
                                 level.target_start));
  KEIRO_RETURN_IF_ERROR(TakeCell("chaser_start", message.has_chaser_start(), message.chaser_start(),
                                 level.chaser_start));
  KEIRO_RETURN_IF_ERROR(TakeCell("lair", message.has_lair(), message.lair(), level.lair));
  if (ends.size() % 2 != 0)
    return absl::InvalidArgumentError("`tunnels` needs two cells for each, and has one left over");
  for (size_t i = 0; i < ends.size(); i += 2) level.tunnels.emplace_back(ends[i], ends[i + 1]);
  return level;
}

absl::StatusOr<std::optional<grid::Cell>> FromMessage(v1::Steer steer) {
  constexpr std::array<grid::Cell, 4> kSteers = {{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
  KEIRO_RETURN_IF_ERROR(CheckKnown("steer", steer));
  if (steer == v1::STEER_UNSPECIFIED) return std::nullopt;
  return kSteers[FromApi<int>(steer)];
}

void ToMessage(pursuit::Match& match, bool with_level, v1::GameFrame& message) {
  const pursuit::Graph& graph = match.game().graph();
  const pursuit::State& state = match.state();
  const grid::Shape& shape = match.venue().shape;
  const auto place = [&](pursuit::Spot spot, v1::Cell& cell) {
    ToMessage(shape.VoxelOf(graph.CellOf(spot)), cell);
  };
  message.set_tick(state.tick);
  message.set_level_number(match.tally().levels);
  message.set_score(state.score);
  message.set_lives(match.tally().lives);
  message.set_catches(match.tally().catches);
  place(graph[state.target.at].to, *message.mutable_target());
  for (int i = 0; i < match.game().chasers(); ++i) {
    const pursuit::Mover& mover = state.chasers[i];
    v1::Chaser& chaser = *message.add_chasers();
    place(graph[mover.at].to, *chaser.mutable_cell());
    if (graph.HasHeading(mover.at)) place(graph.Origin(mover.at), *chaser.mutable_came_from());
    chaser.set_frightened_ticks(mover.frightened);
    chaser.set_away_ticks(mover.away);
  }
  if (const pursuit::Move move = match.Predict(); move != pursuit::kNone) {
    ToMessage(shape, graph.CellOf(graph.Origin(move)), graph.CellOf(graph[move].to),
              *message.mutable_prediction());
  }
  if (match.eaten() != pursuit::kNone) place(match.eaten(), *message.mutable_eaten());
  if (with_level || match.level_is_new()) DescribeLevel(match, *message.mutable_level());
  if (match.over()) ToMessage(match, *message.mutable_result());
}

void ToMessage(const pursuit::Match& match, v1::GameResult& message) {
  const pursuit::Tally& tally = match.tally();
  message.set_seed(match.setup().tactics.seed);
  message.set_score(match.state().score);
  message.set_ticks(match.state().tick);
  message.set_levels(tally.levels);
  message.set_catches(tally.catches);
  message.set_chasers_eaten(tally.chasers_eaten);
  message.set_junctions(tally.junctions);
  message.set_predicted(tally.predicted);
  message.set_by_heading(tally.by_heading);
  message.set_by_chance(tally.by_chance);
}

}  // namespace keiro::rpc
