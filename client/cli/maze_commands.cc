// `keiro maze generate`, `features`, `sample` and `order`
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "client/cli/commands.h"
#include "client/cli/map_report.h"
#include "client/cli/maze_options.h"
#include "client/cli/maze_report.h"
#include "client/cli/path_report.h"
#include "client/cli/progress.h"
#include "client/formats/text_file.h"
#include "keiro/maze_client.h"

namespace keiro::cli {
namespace {

template <typename Request>
struct MazeArguments {
  Request request;
  bool json = false;
};

struct FeaturesArguments : MazeArguments<v1::MeasureMazeRequest> {
  std::optional<std::string> png;
};

struct OrderArguments : MazeArguments<v1::OrderMazeRequest> {
  uint32_t count = 1;
};

// The report on a GenerateMaze or an OrderMaze, under a drawing if the maze fits the screen.
Report NewMazeReport(const Client& client, const auto& made, bool json) {
  Report report = MapReport(made.map());
  report.json["unchanged"] = made.unchanged();
  if (made.unchanged()) report.text += "unchanged: it already held this maze; edits are kept\n";
  NoteRepeated(made.repeated(), report);
  if (json) return report;
  if (const auto canvas = Canvas::Read(client, made.map().name()))
    report.text.insert(0, canvas->Draw());
  return report;
}

absl::StatusOr<Report> RunGenerate(const Client& client,
                                   const MazeArguments<v1::GenerateMazeRequest>& arguments) {
  const Progress progress("Generating");
  const auto made = MazeClient(client).Generate(arguments.request);
  if (!made.ok()) return made.status();
  Report report = NewMazeReport(client, *made, arguments.json);
  const bool floors = made->map().depth() > 1;
  const Cell start = FromProto(made->start());
  const Cell goal = FromProto(made->goal());
  report.json.update({{"start", ToJson(start, floors)}, {"goal", ToJson(goal, floors)}});
  absl::StrAppend(&report.text, "from ", ToText(start, floors), " to ", ToText(goal, floors), "\n");
  return report;
}

absl::StatusOr<Report> RunFeatures(const Client& client, const FeaturesArguments& arguments) {
  v1::MeasureMazeRequest request = arguments.request;
  std::optional<Canvas> canvas;
  if (!arguments.json) canvas = Canvas::Read(client, request.map(), request.version());
  if (canvas) request.set_version(canvas->version());
  request.set_parts(canvas || arguments.png);
  const auto measured = MazeClient(client).Measure(request);
  if (!measured.ok()) return measured.status();

  Report report = FeaturesReport(*measured);
  if (canvas) {
    MarkParts(*measured, *canvas);
    report.text.insert(0, canvas->Draw());
  }
  if (!arguments.png) return report;
  if (measured->has_flaw()) {
    report.text += "no picture was written\n";
    return report;
  }
  const absl::StatusOr<v1::Map> map = client.GetMap(request.map());
  const auto png = map.ok() ? PartsPng(measured->parts(), map->width()) : map.status();
  const absl::Status written = png.ok() ? formats::WriteFile(*arguments.png, *png) : png.status();
  if (!written.ok()) return written;
  return report;
}

absl::StatusOr<Report> RunSample(const Client& client, const v1::SampleMazesRequest& request) {
  const auto sampled = MazeClient(client).Sample(request);
  if (!sampled.ok()) return sampled.status();
  std::vector<Json> rows;
  for (const v1::MazeFeatures& features : sampled->features()) {
    Json row = {{"seed", request.recipe().seed() + rows.size()}};
    row.update(ToJson(features));
    rows.push_back(std::move(row));
  }
  return Report{{{"mazes", rows}}, ToCsv(rows)};
}

absl::StatusOr<Report> OrderOne(const Client& client, const v1::OrderMazeRequest& request,
                                bool json) {
  const Progress progress("Searching for " + request.name());
  const auto made = MazeClient(client).Order(request);
  if (!made.ok()) return made.status();
  Report report = NewMazeReport(client, *made, json);
  if (!made->has_features()) return report;
  const Json features = ToJson(made->features());
  Json wanted;
  for (const v1::FeatureRange& range : request.ranges())
    wanted[range.feature()] = features[range.feature()];
  const std::vector<std::string> missed(made->missed().begin(), made->missed().end());
  report.json.update(features);
  report.json.update({{"fits", missed.empty()}, {"missed", missed}, {"tries", made->tries()}});
  absl::StrAppend(&report.text, FeatureLines(wanted),
                  missed.empty() ? "it fits"
                                 : "the budget ran out, and this nearest maze misses " +
                                       absl::StrJoin(missed, " and "),
                  ", after ", made->tries(), " tries\n");
  report.exit_code = YesIf(missed.empty());
  return report;
}

absl::StatusOr<Report> RunOrder(const Client& client, const OrderArguments& arguments) {
  if (arguments.count == 1) return OrderOne(client, arguments.request, arguments.json);
  Report all = {Json::object(), ""};
  v1::OrderMazeRequest request = arguments.request;
  for (uint32_t number = 1; number <= arguments.count; ++number) {
    request.set_name(absl::StrCat(arguments.request.name(), "-", number));
    const absl::StatusOr<Report> one = OrderOne(client, request, arguments.json);
    if (!one.ok()) return one.status();
    all.json["mazes"].push_back(one->json);
    all.text += one->text;
    all.exit_code = std::max(all.exit_code, one->exit_code);
    request.mutable_recipe()->set_seed(request.recipe().seed() + 1);
  }
  return all;
}

template <typename Request>
void AddNewMaze(const Command& command, MazeArguments<Request>& arguments) {
  Request& request = arguments.request;
  AddName(command, *request.mutable_name());
  AddRecipe(command, *request.mutable_recipe());
  command.AddFlag("--replace", "Replace a map that holds something else",
                  [&] { request.set_replace(true); });
  command.AddFlag("--ephemeral", "For one match: a single server does not store it",
                  [&] { request.set_ephemeral(true); });
  command.AddParsed("--lease-seconds", "NUMBER", "Delete the map after this long unused",
                    ParseWhole<uint32_t>,
                    [&](uint32_t seconds) { request.set_lease_seconds(seconds); });
  AddRequestId(command, *request.mutable_request_id());
  AddMoves(command, *request.mutable_profile());
  AddGroundRules(command, *request.mutable_profile());
  command.NoteJson(arguments.json);
}

void AddGenerate(const Command& maze) {
  const Command command =
      maze.AddCommand("generate", "Create a map that holds a new maze",
                      {"keiro maze generate crypt --algorithm prim --size 41 --seed 7",
                       "keiro maze generate park --size 61x21 --loops 12",
                       "keiro maze generate wreck --size 79x127x79"});
  auto& arguments = command.Bind(RunGenerate);
  AddNewMaze(command, arguments);
  command.AddParsed("--loops", "NUMBER", "Open this many more walls, each making a loop",
                    ParseWhole<uint32_t>,
                    [&](uint32_t loops) { arguments.request.mutable_recipe()->set_loops(loops); });
}

void AddFeatures(const Command& maze) {
  const Command command = maze.AddCommand(
      "features", "Measure the 17 features of a perfect maze",
      {"keiro maze features crypt", "keiro maze features crypt 1,41 41,1 --png crypt.png"});
  auto& arguments = command.Bind(RunFeatures);
  AddMazeAndEnds(command, arguments.request);
  command.AddText("--png", "PATH", "Colour the solution and the branches of each side in this file",
                  Into(arguments.png));
  command.NoteJson(arguments.json);
}

void AddSample(const Command& maze) {
  const Command command =
      maze.AddCommand("sample", "List the features of the mazes of many seeds, as CSV",
                      {"keiro maze sample --algorithm prim --size 25 --count 1000"});
  auto& request = command.Bind(RunSample);
  AddRecipe(command, *request.mutable_recipe());
  request.set_count(100);
  AddBounded<uint32_t>(command, "--count", "How many seeds, from --seed on", 1, 10'000,
                       [&](uint32_t count) { request.set_count(count); })
      .Default("100");
}

void AddOrder(const Command& maze) {
  const Command command =
      maze.AddCommand("order", "Create a maze whose features lie in the ranges wanted",
                      {"keiro maze order crypt --size 31 --want solution_turns=40..50 --want "
                       "size_ratio=0.3.. --want perimeter_sum=..170"});
  auto& arguments = command.Bind(RunOrder);
  v1::OrderMazeRequest& request = arguments.request;
  AddNewMaze(command, arguments);
  command
      .AddParsed("--want", "FEATURE=[LEAST]..[MOST]",
                 "A range, or one value, for any of the features", ParseFeatureRange,
                 [&](const v1::FeatureRange& range) { *request.add_ranges() = range; })
      .Repeatable()
      .Required();
  AddBounded<uint32_t>(command, "--count", "Make this many, as NAME-1, NAME-2 and so on", 1, 1000,
                       Into(arguments.count));
  AddBounded<uint32_t>(command, "--tries", "The most mazes to measure for each", 1, 4e9,
                       [&](uint32_t tries) { request.set_max_tries(tries); })
      .Default("200000");
  AddBounded<double>(
      command, "--seconds", "The most time for each", 0.001, 600,
      [&](double seconds) { request.set_max_millis(static_cast<uint32_t>(1000 * seconds)); })
      .Default("5");
}

}  // namespace

void AddMazeCommands(const Command& keiro) {
  const Command maze = keiro.AddGroup("maze", "Generate, measure, order and explore mazes",
                                      {"keiro maze generate crypt --size 41",
                                       "keiro maze features crypt", "keiro maze explore crypt"});
  AddGenerate(maze);
  AddFeatures(maze);
  AddSample(maze);
  AddOrder(maze);
  AddExploreCommands(maze);
  const Command paper =
      maze.AddGroup("paper", "Repeat a paper's experiment, with a CSV and plots",
                    {"keiro maze paper features results", "keiro maze paper exploration results"});
  AddFeaturesPaper(paper);
  AddExplorationPaper(paper);
}

}  // namespace keiro::cli
