#include "tests/bench/sweep/rows.h"

#include <algorithm>
#include <array>
#include <span>

#include "absl/strings/str_cat.h"
#include "tests/bench/baselines/plain_maze.h"

namespace keiro::bench::sweep {
namespace {

using enum Job;

// Makes a baseline of `run(finder, places)`.
template <typename Run>
Baseline ByFinder(const char* answer, Run run) {
  return {[=](Ground& ground, const Places& at) { return run(*ground.finder, at); }, answer};
}

// Makes a baseline that sums `run(finder, item)` over one of the places' lists.
template <typename Item, typename Run>
Baseline Summed(const char* answer, std::vector<Item> Places::*items, Run run) {
  return ByFinder(answer, [=](baselines::TerrainFinder& finder, const Places& at) {
    double sum = 0;
    for (const Item& item : at.*items) sum += run(finder, item);
    return sum;
  });
}

Baseline EachPath(const char* answer, std::vector<Journey> Places::*trips) {
  return Summed(answer, trips,
                [](auto& finder, Journey trip) { return finder.FindPath(trip.start, trip.goal); });
}

Baseline OnePath(const char* answer = "cost") {
  return {[](Ground& ground, const Places& at) {
            return ground.FindPath({at.start, at.goal});
          },
          answer};
}

Baseline PathPastTower(const char* answer) {
  return ByFinder(answer, [](auto& finder, const Places& at) {
    return finder.FindPathPast({&at.tower, 1}, at.start, at.goal);
  });
}

// Makes a level ready for A*.
double LayOut(const Level& level) { return level.ToBaseline().grid().ToUserCost(1); }

// The plainest way to give a map away, or to keep a version of it.
Baseline Copy() {
  return {[copy = std::string()](Ground& ground, const Places& /*at*/) mutable {
    return static_cast<double>((copy = ground.level.cells).size());
  }};
}

std::vector<Entry> MapEntries() {
  const Request drop = {"MapService/DeleteMap", "name: 'new'"};
  const Request raze = {"MapService/EditMap", "name: 'm' changes {remove_obstacle: 't'}"};
  const std::string build = "name: 'm' changes {put_obstacle {id: 't' area $tower}}";
  const std::string trip = "{start $start goals {cells $goal}}";
  const Baseline lay_out = {
      [](Ground& ground, const Places& /*at*/) { return LayOut(ground.level); }};
  const std::string guard = " m --obstacle t=$tower --keep-connected $start:$goal";
  constexpr int kTries = 16;
  std::string tries;
  for (int i = 0; i < kTries; ++i)
    absl::StrAppend(&tries, "tries {", build, " connections ", trip, "} ");
  const auto guarded = [&](const char* name, Kind ground) {
    return Entry{.name = name,
                 .job = kCells,
                 .request = {"MapService/EditMap", build + " keep_connected " + trip},
                 .command = "map edit" + guard,
                 .baseline = PathPastTower(""),
                 .ground = ground,
                 .undo = {raze}};
  };
  return {
      {.name = "Load a map",
       .job = kCells,
       .request = {"MapService/CreateMap",
                   "name: 'new' width: $side height: $side cells: '$terrain'"},
       .command = "map load new $folder/plain.txt",
       .baseline = lay_out,
       .undo = {drop},
       .questions = 1},
      {.name = "Export a map",
       .job = kCells,
       .request = {"MapService/ReadCells", "name: 'm'"},
       .command = "map export m $folder/exported.txt",
       .baseline = Copy(),
       .questions = 1},
      {"List the maps", kConstant, {"MapService/ListMaps"}, "map list"},
      {.name = "Fork",
       .job = kConstant,
       .request = {"MapService/ForkMap", "name: 'm' new_name: 'new'"},
       .command = "map fork m new",
       .baseline = Copy(),
       .undo = {drop}},
      {.name = "Edit",
       .job = kConstant,
       .request = {"MapService/EditMap", build},
       .command = "map edit m --obstacle t=$tower",
       .baseline = Copy(),
       .undo = {raze}},
      guarded("Edit, keeping a path", Kind::kPlain),
      guarded("Edit, keeping a path, painted", Kind::kPainted),
      {"Try an edit",
       kCells,
       {"MapService/TryEdit", build + " connections " + trip},
       "map try-edit" + guard,
       PathPastTower("cost")},
      {.name = "Try 16 edits in a call",
       .job = kCells,
       .request = {"MapService/TryEdits", tries},
       .baseline = {[one = PathPastTower("cost")](Ground& ground, const Places& at) {
                      double sum = 0;
                      for (int i = 0; i < kTries; ++i) sum += one.run(ground, at);
                      return sum;
                    },
                    "cost"}},
  };
}

std::vector<Entry> PathEntries() {
  const auto path = [](const char* name, const std::string& request, const std::string& words,
                       const Baseline& baseline, Kind ground = Kind::kPlain, Job job = kCells) {
    return Entry{
        name,     job,   {"PathService/FindPath", "map: 'm' " + request}, "path m " + words,
        baseline, ground};
  };
  const std::string ends = "start $start goals $goal";
  const auto on = [&](const char* name, Kind ground) {
    return path(name, ends, "$start $goal", OnePath(), ground);
  };
  const auto terms = [&](const char* name, const char* asked, const std::string& flags,
                         const Baseline& baseline) {
    return path(name, absl::StrCat(ends, " options {terms {", asked, "}}"), "$start $goal " + flags,
                baseline);
  };
  const auto to_any = [](auto& finder, const Places& at) {
    std::array<grid::Box, 16> goals;
    std::ranges::transform(at.far, goals.begin(),
                           [](Journey trip) { return grid::Box{trip.goal}; });
    return finder.FindPathToAny(at.start, goals);
  };
  const auto approach = [](auto& finder, const Places& at) {
    return finder.Approach(at.start, at.goal, 10, /*needs_sight=*/true);
  };
  const auto flee = [](auto& finder, const Places& at) {
    return finder.Flee(at.start, at.start, 20);
  };
  const auto partial = [](auto& finder, const Places& at) {
    return finder.FindPartialPath(at.start, at.wall);
  };
  const auto snap = [](auto& finder, const Places& at) {
    return finder.FindPath(finder.FindNearest(at.wall).front().least, at.start);
  };
  const auto smooth = [](auto& finder, const Places& at) {
    const double cost = finder.FindPath(at.start, at.goal);
    finder.Smooth();
    return cost;
  };
  const auto batch = [](const char* name, const std::string& fields) {
    return Entry{name,
                 kConstant,
                 {"PathService/FindPaths", "map: 'm' " + fields},
                 "",
                 EachPath("cost", &Places::crowd)};
  };
  return {
      on("A long path", Kind::kPlain),
      path("Its every cell", ends + " options {detail: DETAIL_CELLS}",
           "$start $goal --detail cells", OnePath()),
      {"On a stream",
       kCells,
       {"PathService/StreamPaths", "query {map: 'm' " + ends + "}"},
       "",
       OnePath()},
      batch("256 short paths", "starts $crowd_starts goals $crowd_goals"),
      batch("The same, as points",
            "start_points $crowd_start_points goal_points $crowd_goal_points"),
      on("Painted", Kind::kPainted),
      on("A unit of size 2", Kind::kWideUnit),
      on("Three floors, with stairs", Kind::kFloors),
      on("Walking among voxels", Kind::kWalking),
      on("Flying", Kind::kFlying),
      path("The cheapest of 16 goals", "start $start goals $goals", "$start $goals",
           ByFinder("cost", to_any)),
      terms("Within 10, in sight", "within: 10 sight: true", "--within 10 --sight",
            ByFinder("cost", approach)),
      path("Fleeing to 20", "start $start goals $start options {terms {flee: 20}}",
           "$start $start --flee 20", ByFinder("cost", flee), Kind::kPlain, kConstant),
      terms("Avoiding", "avoid $tower", "--avoid $tower", PathPastTower("cost")),
      path("Partial", "start $start goals $wall options {terms {partial: true}}",
           "$start $wall --partial", ByFinder("cost", partial)),
      path("A snapped start", "start $wall goals $start options {terms {snap_start: true}}",
           "$wall $start --snap-start", ByFinder("cost", snap)),
      terms("Smoothed", "smooth: true", "--smooth", ByFinder("cost", smooth)),
      terms("Repeatable", "repeatable: true", "--repeatable", OnePath()),
  };
}

std::vector<Entry> SurveyEntries() {
  const auto survey = [](const char* name, Job job, const std::string& method,
                         const std::string& fields, const char* command,
                         const Baseline& baseline = {}, int questions = Country::kQuestions) {
    return Entry{.name = name,
                 .job = job,
                 .request = {"SurveyService/" + method, "subject {map: 'm'} " + fields},
                 .command = command,
                 .baseline = baseline,
                 .questions = questions};
  };
  const auto sees = [](auto& finder, Journey line) {
    return finder.grid().HeaviestOnLine(line.start, line.goal) != 0 ? 1 : 0;
  };
  const auto nearest = [](auto& finder, Voxel wall) {
    const Voxel cell = finder.FindNearest(wall).front().least;
    return cell.x + cell.y;
  };
  const auto matrix = [](auto& finder, const Places& at) {
    double sum = 0;
    for (const double cost :
         finder.FindCosts(EndsOf(at.far, &Journey::start), EndsOf(at.far, &Journey::goal)))
      sum += cost;
    return sum;
  };
  const auto range = [](const char* answer, double most) {
    return ByFinder(answer, [=](auto& finder, const Places& at) {
      double sum = 0;
      for (const auto& reached : finder.FindRange(at.start, most)) sum += reached.cost;
      return sum;
    });
  };
  const auto field = [](auto& finder, const Places& at) {
    finder.FindFlowField(std::array{grid::Box{at.start}});
    return 0;
  };
  return {
      survey("Reachable", kConstant, "CheckReachable", "starts $packed_start goals $packed_goal",
             "reachable m $start $goal", OnePath("")),
      survey("Sight", kConstant, "CheckSight", "from $packed_start to $packed_near",
             "sight m $start $near"),
      survey("Sight, 4,096 lines", kConstant, "CheckSight", "from $line_starts to $line_goals", "",
             Summed("clear", &Places::lines, sees)),
      survey("Nearest", kConstant, "FindNearest", "cells $packed_wall", "nearest m $wall"),
      survey("Nearest, 4,096 cells", kConstant, "FindNearest", "cells $walls", "",
             Summed("xy", &Places::walls, nearest)),
      survey("A 16x16 matrix", kCells, "FindCosts", "starts $far_starts goals $far_goals",
             "matrix m --starts $far_starts --goals $far_goals", ByFinder("costs", matrix), 1),
      survey("The range of 20", kConstant, "FindRange", "start $start max_cost: 20",
             "range m $start --max-cost 20", range("costs", 20)),
      survey("A flow field", kCells, "FindFlowField", "goals {cells $start}", "flow m $start",
             ByFinder("", field), 1),
      survey("Its costs to 150, printed", kConstant, "FindFlowField",
             "goals {cells $start} terms {max_cost: 150} costs: true",
             "--json flow m $start --max-cost 150", range("", 150), 2),
  };
}

std::vector<Entry> SessionEntries() {
  const Request open = {"SessionService/OpenGroup", "map: 'm'"};
  const auto tick = [](const std::string& fields) {
    return Request{"SessionService/Tick", "group: '$id' " + fields};
  };
  const auto search_again = [](auto& finder, const Places& at) {
    for (const Journey& trip : at.far) finder.FindPathPast({&at.rampart, 1}, trip.start, trip.goal);
    return 0;
  };
  return {
      {.name = "Open 256 sessions",
       .job = kConstant,
       .request = tick("$crowd_opens"),
       .baseline = EachPath("cost", &Places::crowd),
       .setup = {open},
       .undo = {tick("closes: $crowd_ids")}},
      {.name = "Retarget them",
       .job = kConstant,
       .request = tick("goals {ids: $crowd_ids cells $crowd_goals}"),
       .baseline = EachPath("cost", &Places::crowd),
       .setup = {open, tick("$crowd_opens goals {ids: $crowd_ids cells $crowd_starts}")},
       .undo = {tick("goals {ids: $crowd_ids cells $crowd_starts}")}},
      {.name = "A wall among 16 long sessions",
       .job = kCells,
       .request = tick("changes {put_obstacle {id: 't' area $rampart}}"),
       .baseline = ByFinder("", search_again),
       .setup = {open, tick("$far_opens")},
       .undo = {tick("changes {remove_obstacle: 't'} closes: $crowd_ids"), tick("$far_opens")},
       .questions = 1},
      {.name = "Count a session's paths",
       .job = kCells,
       .request = {"SessionService/ReadSession", "group: '$id' count: true"},
       .command = "session show $id:0",
       .setup = {open, tick("opens {start $start goal $goal}")}},
  };
}

std::vector<Entry> MazeAndPursuitEntries() {
  const Baseline carve = {[](Ground& ground, const Places& /*at*/) {
    const grid::Shape& shape = ground.level.shape;
    return LayOut({shape, baselines::CarveMaze(shape.floor().width - 2)});
  }};
  const auto chase = [](auto& finder, const Places& at) {
    for (const Voxel chaser : at.chasers) finder.FindPath(chaser, at.start);
    return 0;
  };
  const auto on_maze = [](const char* name, const std::string& method, const char* command) {
    return Entry{.name = name,
                 .job = kCells,
                 .request = {"MazeService/" + method, "map: 'm'"},
                 .command = command,
                 .ground = Kind::kMaze,
                 .questions = 1};
  };
  const auto pursue = [](const char* name, const std::string& tactics, const Baseline& baseline,
                         int questions) {
    return Entry{.name = name,
                 .job = kConstant,
                 .request = {"PursuitService/TickPursuit", "pursuit: '$id' target $start $chasers"},
                 .command = "pursuit tick $id $start $chasers",
                 .baseline = baseline,
                 .setup = {{"PursuitService/OpenPursuit", "map: 'm' tactics {" + tactics + "}"}},
                 .questions = questions};
  };
  return {
      {.name = "Generate a maze",
       .job = kCells,
       .request = {"MazeService/GenerateMaze", "name: 'new' recipe {width: $odd_side}"},
       .command = "maze generate new --size $odd_side",
       .baseline = carve,
       .ground = Kind::kMaze,
       .undo = {{"MapService/DeleteMap", "name: 'new'"}},
       .questions = 1},
      on_maze("Its features", "MeasureMaze", "maze features m"),
      on_maze("Explore it", "ExploreMaze", "maze explore m"),
      pursue("A pursuit's tick, chasing", "team: TEAM_CHASE", ByFinder("", chase), 8),
      pursue("With 1,000 rollouts", "rollouts: 1000", {}, 2),
  };
}

}  // namespace

std::vector<Entry> Entries() {
  std::vector<Entry> all;
  for (const std::vector<Entry>& some :
       {MapEntries(), PathEntries(), SurveyEntries(), SessionEntries(), MazeAndPursuitEntries()})
    all.insert(all.end(), some.begin(), some.end());
  return all;
}

}  // namespace keiro::bench::sweep
