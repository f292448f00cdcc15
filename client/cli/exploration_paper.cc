// `keiro maze paper exploration`: Kabe's experiment, with Keiro's strategies beside his.
#include <array>
#include <string>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "client/cli/commands.h"
#include "client/cli/maze_options.h"
#include "client/cli/maze_report.h"
#include "client/cli/paper.h"
#include "client/cli/progress.h"
#include "client/formats/plot.h"
#include "keiro/maze_client.h"

namespace keiro::cli {
namespace {

constexpr std::array kKabeMeasures = {"D", "D1", "N", "TD"};

struct ExplorationPaperArguments {
  std::string folder;
  std::array<uint32_t, 3> rooms = {40, 64, 40};
  uint32_t runs = 10;
  uint64_t seed = 1;
};

struct MazeExit {
  std::string name;
  Cell cell;
};

// The paper's three, in the last row and the last column but one, and one deep inside.
std::vector<MazeExit> ExitsOf(const std::array<uint32_t, 3>& rooms) {
  const auto room = [](uint32_t x, uint32_t y, uint32_t z) {
    return Cell{static_cast<int>(2 * x + 1), static_cast<int>(2 * y + 1),
                static_cast<int>(2 * z + 1)};
  };
  const auto [width, height, depth] = rooms;
  return {{"A", room(width - 2, height - 1, 0)},
          {"B", room(width - 2, height - 1, depth / 2)},
          {"C", room(width - 2, height - 1, depth - 1)},
          {"inside", room(width / 2, height / 2, depth / 2)}};
}

absl::StatusOr<std::vector<Json>> ExploreEveryWay(const Client& client,
                                                  const ExplorationPaperArguments& arguments) {
  Progress progress("Generating");
  v1::GenerateMazeRequest maze;
  maze.set_name("paper-" + NewRequestId());
  maze.set_ephemeral(true);
  maze.mutable_recipe()->set_width(2 * arguments.rooms[0] - 1);
  maze.mutable_recipe()->set_height(2 * arguments.rooms[1] - 1);
  maze.mutable_recipe()->set_depth(2 * arguments.rooms[2] - 1);
  maze.mutable_recipe()->set_seed(arguments.seed);
  if (const auto made = MazeClient(client).Generate(maze); !made.ok()) return made.status();
  const absl::Cleanup remove = [&] { client.DeleteMap(maze.name()).IgnoreError(); };

  std::vector<Json> runs;
  v1::ExploreMazeRequest request;
  request.set_map(maze.name());
  for (const MazeExit& exit : ExitsOf(arguments.rooms)) {
    *request.mutable_goal() = ToProto(exit.cell);
    for (const v1::Strategy strategy : Choices<v1::Strategy>()) {
      request.set_strategy(strategy);
      for (uint32_t run = 1; run <= arguments.runs; ++run) {
        progress.Set(absl::StrCat("Exit ", exit.name, ", ", Keyword(strategy), ", run ", run));
        request.set_seed(arguments.seed * arguments.runs + run);
        const auto last = MazeClient(client).Explore(request);
        if (!last.ok()) return last.status();
        runs.push_back({{"exit", exit.name},
                        {"strategy", Keyword(strategy)},
                        {"seed", request.seed()},
                        {"shortest", last->shortest()}});
        runs.back().update(ToJson(last->exploration()));
      }
    }
  }
  return runs;
}

// One row for each exit and strategy.
std::vector<Json> MeansOf(const std::vector<Json>& runs, uint32_t each) {
  std::vector<Json> means;
  for (auto first = runs.begin(); first != runs.end(); first += each) {
    means.push_back({{"exit", first->at("exit")},
                     {"strategy", first->at("strategy")},
                     {"shortest", first->at("shortest")}});
    for (const char* measure : kKabeMeasures)
      means.back()[measure] = MeanOf({first, first + each}, measure);
  }
  return means;
}

std::string PlotExplorations(const std::vector<Json>& means, const std::vector<MazeExit>& exits) {
  using formats::Panel;
  std::vector<Panel> panels;
  for (const char* label :
       {"D, less the shortest", "D1, the first trip", "N, the trips needed", "TD, their total"}) {
    panels.push_back({"exit", label, Panel::Marks::kBars});
    for (const MazeExit& exit : exits) panels.back().categories.push_back(exit.name);
  }
  for (size_t index = 0; index < panels.size(); ++index) {
    for (const v1::Strategy strategy : Choices<v1::Strategy>()) {
      formats::Series& series =
          panels[index].series.emplace_back(formats::Series{Keyword(strategy)});
      for (const Json& mean : RowsWhere(means, "strategy", Keyword(strategy))) {
        const double base = index == 0 ? mean.at("shortest").get<double>() : 0;
        series.points.push_back({static_cast<double>(series.points.size()),
                                 mean.at(kKabeMeasures[index]).get<double>() - base});
      }
    }
  }
  return formats::FormatPlot("Exploring a 3D maze: the mean of each measure", panels, 2);
}

absl::StatusOr<Report> RunExplorationPaper(const Client& client,
                                           const ExplorationPaperArguments& arguments) {
  if (absl::Status status = MakeFolder(arguments.folder); !status.ok()) return status;
  const absl::StatusOr<std::vector<Json>> runs = ExploreEveryWay(client, arguments);
  if (!runs.ok()) return runs.status();
  const std::vector<Json> means = MeansOf(*runs, arguments.runs);

  Report report = {{{"means", means}},
                   absl::StrFormat("%-7s %-11s %8s %8s %9s %6s %9s\n", "exit", "strategy",
                                   "shortest", "D", "D1", "N", "TD")};
  for (const Json& mean : means) {
    const auto number = [&](const char* key) { return mean.at(key).get<double>(); };
    absl::StrAppendFormat(&report.text, "%-7s %-11s %8.0f %8.1f %9.0f %6.1f %9.0f\n",
                          mean.at("exit").get<std::string>(),
                          mean.at("strategy").get<std::string>(), number("shortest"), number("D"),
                          number("D1"), number("N"), number("TD"));
  }
  const absl::Status written =
      WriteResults(arguments.folder,
                   {{"exploration.csv", ToCsv(*runs)},
                    {"exploration.svg", PlotExplorations(means, ExitsOf(arguments.rooms))}},
                   report);
  if (!written.ok()) return written;
  return report;
}

}  // namespace

void AddExplorationPaper(const Command& paper) {
  const Command command =
      paper.AddCommand("exploration", "Explore a 3D maze to each exit, by each strategy, ten times",
                       {"keiro maze paper exploration results"});
  auto& arguments = command.Bind(RunExplorationPaper);
  AddFolder(command, arguments.folder);
  const auto parse_rooms = [](const std::string& text) {
    const auto rooms = ParseMazeSize(text);
    return rooms && std::ranges::min(*rooms) > 1 && std::ranges::max(*rooms) < 1 << 16
               ? rooms
               : std::nullopt;
  };
  command
      .AddParsed("--rooms", "WxHxD", "The maze's size in rooms, each at least 2", parse_rooms,
                 Into(arguments.rooms))
      .Default("40x64x40");
  AddBounded<uint32_t>(command, "--runs", "Of each strategy to each exit", 1, 1000,
                       Into(arguments.runs))
      .Default("10");
  AddWhole<uint64_t>(command, "--seed", "That of the maze", arguments.seed);
}

}  // namespace keiro::cli
