// `keiro path`
#include <optional>
#include <variant>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/cli/commands.h"
#include "client/cli/drawing.h"
#include "client/cli/options.h"
#include "client/cli/path_report.h"
#include "client/cli/picture.h"
#include "client/formats/text_file.h"

namespace keiro::cli {
namespace {

// An end of a path: a point with --world, and otherwise cells.
using PathEnd = std::variant<Rectangle, Point>;

struct PathArguments {
  std::string map;
  PathEnd start;
  std::vector<PathEnd> goals;
  v1::PathOptions options;
  bool world = false;
  std::optional<std::string> png;
  bool json = false;  // A drawing takes two more calls, which a script should not pay for.
};

// The profile that a query gets. Of two rules for one terrain, the later holds.
v1::Profile ResolveProfile(const v1::Map& map, const v1::Profile& asked) {
  v1::Profile profile = map.profile();
  for (const v1::Profile& named : map.profiles()) {
    if (named.name() == asked.name()) profile.MergeFrom(named);
  }
  profile.MergeFrom(asked);
  return profile;
}

Rectangle CellsOf(const PathEnd& end, const Frame& frame) {
  if (const auto* area = std::get_if<Rectangle>(&end)) return *area;
  const Cell cell = frame.ToCell(std::get<Point>(end));
  return {.x = cell.x, .y = cell.y, .z = cell.z};
}

void AddPoints(const std::vector<Point>& points, bool floors, Report& report) {
  Json& list = report.json["points"] = Json::array();
  if (points.empty()) return;
  report.text += "in the world:";
  for (const auto& [x, y, floor] : points) {
    list.push_back(floors ? Json{x, y, floor} : Json{x, y});
    absl::StrAppendFormat(&report.text, " %.10g,%.10g", x, y);
    if (floors) absl::StrAppend(&report.text, ",", floor);
  }
  report.text += "\n";
}

absl::Status WriteRoutePng(const Client& client, const PathArguments& arguments, uint64_t version,
                           const std::function<void(Canvas&)>& mark) {
  absl::StatusOr<MapCells> cells = client.ReadCells(arguments.map, version);
  if (!cells.ok()) return cells.status();
  const v1::Profile profile = ResolveProfile(cells->map, arguments.options.profile());
  Canvas canvas(*std::move(cells), {});
  mark(canvas);
  const absl::StatusOr<std::string> png = CanvasPng(canvas, profile);
  return png.ok() ? formats::WriteFile(*arguments.png, *png) : png.status();
}

absl::StatusOr<Report> RunPath(const Client& client, const PathArguments& arguments) {
  const v1::Terms& terms = arguments.options.terms();
  const absl::StatusOr<v1::Map> map = arguments.world ? client.GetMap(arguments.map) : v1::Map();
  if (!map.ok()) return map.status();
  const Frame frame(*map, std::max(ResolveProfile(*map, arguments.options.profile()).size(), 1U));
  // A goal to keep near or away from is a place, not a position of the unit.
  const Frame goal_frame = terms.within() > 0 || terms.flee() > 0 ? Frame(*map) : frame;
  const Rectangle first = CellsOf(arguments.start, frame);
  const Cell start = {first.x, first.y, first.z};
  Goals goals;
  for (const PathEnd& goal : arguments.goals) AddGoal(CellsOf(goal, goal_frame), goals);

  const auto answer = client.FindPathToAny(arguments.map, start, goals, arguments.options);
  if (!answer.ok()) return answer.status();
  Report report = PathReport(answer->path(), answer->version());
  if (arguments.goals.size() > 1 && report.exit_code == ExitCode::kSuccess) {
    report.json["goal_index"] = answer->path().goal();
    absl::StrAppendFormat(&report.text, "to goal %d, counting from 0\n", answer->path().goal());
  }
  if (arguments.world) AddPoints(frame.ToPoints(answer->path()), map->depth() > 1, report);

  const auto mark = [&](Canvas& canvas) {
    MarkAvoided(terms, canvas);
    MarkRoute(start, goals, answer->path(), canvas);
  };
  if (arguments.png) {
    const absl::Status written = WriteRoutePng(client, arguments, answer->version(), mark);
    if (!written.ok()) return written;
  }
  if (arguments.json || arguments.options.detail() == v1::DETAIL_COST) return report;
  if (std::optional<Canvas> canvas = Canvas::Read(client, arguments.map, answer->version())) {
    mark(*canvas);
    report.text.insert(0, canvas->Draw());
  }
  return report;
}

void AddEnds(const Command& command, PathArguments& arguments) {
  // Options are taken in the order declared, so this one is known by the time of the ends.
  command.AddFlag("--world", "START and GOAL are points in the game's world, and so is the answer",
                  arguments.world);
  const auto parse_goal = [&world = arguments.world](const std::string& text) {
    return world ? std::optional<PathEnd>(ParsePoint(text))
                 : std::optional<PathEnd>(ParseArea(text));
  };
  const auto parse_start = [&world = arguments.world, parse_goal](const std::string& text) {
    return world || ParseCell(text) ? parse_goal(text) : std::nullopt;
  };
  command.AddParsed("START", kCellForm, "Where the path begins", parse_start, Into(arguments.start))
      .Required();
  command.AddParsed("GOAL", kAreaForm, kGoalsHelp, parse_goal, Onto(arguments.goals))
      .Required()
      .List();
}

}  // namespace

void AddPathCommand(const Command& keiro) {
  const Command command = keiro.AddCommand(
      "path", "Find a shortest path, and draw it if the map fits",
      {"keiro path town 1,1 7,3", "keiro path town 1,1 7,3 0,2+3x2 --moves 4 --json",
       "keiro path town 1,1 7,3 --profile archer --within 4 --sight --smooth",
       "keiro path town --world 352,1216 -80.5,96 --png route.png"});
  auto& arguments = command.Bind(RunPath);
  v1::PathOptions& options = arguments.options;
  AddName(command, arguments.map);
  AddEnds(command, arguments);
  command.AddText("--png", "PATH", "Draw the map and the route in this file", Into(arguments.png));
  AddAlgorithm(command, options);
  AddDetail(command, [&](v1::Detail detail) { options.set_detail(detail); });
  AddVersion(command, [&](uint64_t version) { options.set_version(version); });
  AddProfile(command, *options.mutable_profile());
  AddTerms(command, *options.mutable_terms());
  command.NoteJson(arguments.json);
}

}  // namespace keiro::cli
