// `keiro sight`, `reachable`, `nearest`, `matrix`, `range` and `flow`
#include <algorithm>
#include <optional>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/cli/commands.h"
#include "client/cli/drawing.h"
#include "client/cli/options.h"
#include "client/cli/path_report.h"

namespace keiro::cli {
namespace {

// What every survey is given.
struct Survey {
  std::string map;
  SurveyOptions options;
  std::vector<Rectangle> avoid;
  bool json = false;
};

struct PairArguments : Survey {
  Query pair;
};

struct NearestArguments : Survey {
  Cell cell;
};

struct MatrixArguments : Survey {
  std::vector<Cell> starts;
  std::vector<Cell> goals;
};

struct RangeArguments : Survey {
  Cell start;
  double max_cost = 0;
};

struct FlowArguments : Survey {
  Goals goals;
  v1::Terms terms;
};

absl::StatusOr<Report> RunSight(const Client& client, const PairArguments& arguments) {
  const auto answer = client.CheckSight(arguments.map, {arguments.pair}, arguments.options);
  if (!answer.ok()) return answer.status();
  const bool clear = answer->clear(0);
  Report report = AnswerReport(clear, clear ? "clear" : "not clear", answer->version());
  report.json["clear"] = clear;
  return report;
}

absl::StatusOr<Report> RunReachable(const Client& client, const PairArguments& arguments) {
  const auto answer = client.CheckReachable(arguments.map, {arguments.pair}, arguments.options);
  if (!answer.ok()) return answer.status();
  const bool reachable = answer->statuses(0) == v1::PATH_STATUS_FOUND;
  const std::string status = ShortName(answer->statuses(0));
  Report report = AnswerReport(reachable, reachable ? "reachable" : status, answer->version());
  report.json.update({{"reachable", reachable}, {"status", status}});
  return report;
}

absl::StatusOr<Report> RunNearest(const Client& client, const NearestArguments& arguments) {
  const auto answer =
      client.FindNearest(arguments.map, {arguments.cell}, arguments.options, arguments.avoid);
  if (!answer.ok()) return answer.status();
  const bool found = !answer->nearest().xy().empty();
  Report report = AnswerReport(
      found, found ? ToText(answer->nearest()) : "the unit can stand nowhere", answer->version());
  report.json["nearest"] = found ? ToJson(answer->nearest()).front() : Json();
  return report;
}

// Lines of cells, each right-aligned to the widest of them all.
std::string AlignedRows(const std::vector<std::vector<std::string>>& rows) {
  size_t width = 0;
  for (const auto& row : rows) {
    for (const std::string& cell : row) width = std::max(width, cell.size());
  }
  std::string text;
  for (const auto& row : rows) {
    absl::StrAppend(&text,
                    absl::StrJoin(row, "  ",
                                  [&](std::string* line, const std::string& cell) {
                                    absl::StrAppendFormat(line, "%*s", width, cell);
                                  }),
                    "\n");
  }
  return text;
}

absl::StatusOr<Report> RunMatrix(const Client& client, const MatrixArguments& arguments) {
  const auto answer = client.FindCosts(arguments.map, arguments.starts, arguments.goals,
                                       arguments.options, arguments.avoid);
  if (!answer.ok()) return answer.status();
  const bool floors = HasFloors(client, arguments.map);
  Report report = AnswerReport(true, "costs from each row to each column", answer->version());
  std::vector<std::vector<std::string>> table(1, {""});
  for (const Cell goal : arguments.goals) table.front().push_back(ToText(goal, floors));
  int next = 0;
  for (const Cell start : arguments.starts) {
    Json& costs = report.json["costs"].emplace_back();
    table.emplace_back(1, ToText(start, floors));
    while (costs.size() < arguments.goals.size()) {
      const double cost = answer->costs(next++);
      costs.push_back(cost < 0 ? Json() : Json(cost));
      table.back().push_back(cost < 0 ? "-" : absl::StrFormat("%.3f", cost));
    }
  }
  report.text += AlignedRows(table);
  return report;
}

absl::StatusOr<Report> RunRange(const Client& client, const RangeArguments& arguments) {
  const auto answer = client.FindRange(arguments.map, arguments.start, arguments.max_cost,
                                       arguments.options, arguments.avoid);
  if (!answer.ok()) return answer.status();
  const bool found = answer->status() == v1::PATH_STATUS_FOUND;
  const std::string status = ShortName(answer->status());
  Report report =
      AnswerReport(found, found ? absl::StrCat("cells in range: ", answer->costs_size()) : status,
                   answer->version());
  report.json.update({{"status", status},
                      {"cells", ToJson(answer->cells())},
                      {"costs", std::vector(answer->costs().begin(), answer->costs().end())}});
  if (arguments.json) return report;

  if (std::optional<Canvas> canvas = Canvas::Read(client, arguments.map, answer->version())) {
    for (const Rectangle area : arguments.avoid) canvas->MarkArea(area, "x");
    for (const Cell cell : FromProto(answer->cells())) canvas->Mark(cell, "+");
    canvas->Mark(arguments.start, "A");
    report.text.insert(0, canvas->Draw());
  }
  return report;
}

absl::StatusOr<Report> RunFlow(const Client& client, const FlowArguments& arguments) {
  const absl::StatusOr<FlowField> field =
      client.FindFlowField(arguments.map, arguments.goals,
                           {.profile = arguments.options.profile,
                            .version = arguments.options.version,
                            .terms = arguments.terms,
                            .costs = arguments.json});
  if (!field.ok()) return field.status();
  const std::vector<Cell> cells = field->Cells();
  Report report = AnswerReport(
      !cells.empty(), absl::StrCat("cells with a way to a goal: ", cells.size()), field->version());
  if (arguments.json) {
    const bool floors = HasFloors(client, arguments.map);
    const auto list = [&](auto item_of) {
      Json::array_t items(cells.size());
      std::ranges::transform(cells, items.begin(), item_of);
      return items;
    };
    report.json["cells"] = list([&](Cell cell) { return ToJson(cell, floors); });
    report.json["next"] = list([&](Cell cell) { return ToJson(*field->Next(cell), floors); });
    report.json["costs"] = list([&](Cell cell) { return field->Cost(cell).value(); });
  } else if (std::optional<Canvas> canvas = Canvas::Read(client, arguments.map, field->version())) {
    MarkAvoided(arguments.terms, *canvas);
    MarkFlow(*field, *canvas);
    report.text.insert(0, canvas->Draw());
  }
  return report;
}

// Binds `run`, and adds what every survey takes.
template <typename Arguments>
Arguments& BindSurvey(const Command& command,
                      absl::StatusOr<Report> (*run)(const Client&, const Arguments&)) {
  Arguments& arguments = command.Bind(run);
  AddName(command, arguments.map);
  AddVersion(command, Into(arguments.options.version));
  AddProfile(command, arguments.options.profile);
  command.NoteJson(arguments.json);
  return arguments;
}

void AddSight(const Command& keiro) {
  const Command command =
      keiro.AddCommand("sight", "Say whether the line between two cells touches no blocked one",
                       {"keiro sight town 1,1 7,3", "keiro sight town 1,1 7,3 --terrain W=1"});
  auto& arguments = BindSurvey(command, RunSight);
  AddCell(command, "FROM", "One end", arguments.pair.start);
  AddCell(command, "TO", "The other", arguments.pair.goal);
}

void AddReachable(const Command& keiro) {
  const Command command = keiro.AddCommand("reachable", "Say whether there is a path",
                                           {"keiro reachable town 1,1 7,3 --size 2"});
  auto& arguments = BindSurvey(command, RunReachable);
  AddCell(command, "START", "Where it would begin", arguments.pair.start);
  AddCell(command, "GOAL", "Where it would end", arguments.pair.goal);
}

void AddNearest(const Command& keiro) {
  const Command command =
      keiro.AddCommand("nearest", "Find the nearest cell where a unit can stand",
                       {"keiro nearest town 4,0 --avoid 3,0"});
  auto& arguments = BindSurvey(command, RunNearest);
  AddCell(command, "CELL", "Where to look from", arguments.cell);
  AddAvoid(command, Onto(arguments.avoid));
}

void AddMatrix(const Command& keiro) {
  const Command command =
      keiro.AddCommand("matrix", "Find the least cost from every start to every goal",
                       {"keiro matrix town --starts 0,0 1,3 --goals 8,0 7,3 5,2"});
  auto& arguments = BindSurvey(command, RunMatrix);
  command.AddParsed("--starts", kCellForm, "The rows", ParseCell, Onto(arguments.starts))
      .Required()
      .List();
  command.AddParsed("--goals", kCellForm, "The columns", ParseCell, Onto(arguments.goals))
      .Required()
      .List();
  AddAvoid(command, Onto(arguments.avoid));
}

void AddRange(const Command& keiro) {
  const Command command =
      keiro.AddCommand("range", "Find every cell within a cost, and draw them if the map fits",
                       {"keiro range town 1,1 --max-cost 5 --moves 4"});
  auto& arguments = BindSurvey(command, RunRange);
  AddCell(command, "START", "Where the unit stands", arguments.start);
  command
      .AddParsed("--max-cost", "COST", "The most that it may spend", ParseReal,
                 Into(arguments.max_cost))
      .Required();
  AddAvoid(command, Onto(arguments.avoid));
}

void AddFlow(const Command& keiro) {
  const Command command =
      keiro.AddCommand("flow", "Find every cell's way to a goal, and draw it if the map fits",
                       {"keiro flow town 8,0+1x4", "keiro flow town 7,3 --max-cost 30 --json"});
  auto& arguments = BindSurvey(command, RunFlow);
  AddGoals(command, arguments.goals);
  AddFieldTerms(command, arguments.terms);
}

}  // namespace

void AddSurveyCommands(const Command& keiro) {
  AddSight(keiro);
  AddReachable(keiro);
  AddNearest(keiro);
  AddMatrix(keiro);
  AddRange(keiro);
  AddFlow(keiro);
}

}  // namespace keiro::cli
