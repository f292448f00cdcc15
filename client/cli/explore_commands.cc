// `keiro maze explore` and `guide`
#include <iostream>
#include <optional>
#include <string>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/cli/commands.h"
#include "client/cli/maze_options.h"
#include "client/cli/maze_report.h"
#include "client/cli/progress.h"
#include "client/formats/text_file.h"
#include "keiro/maze_client.h"

namespace keiro::cli {
namespace {

// By the number of a v1::Direction.
constexpr absl::string_view kDirectionLetters = "-EWSNUD";

struct ExploreArguments {
  v1::ExploreMazeRequest request;
  uint32_t runs = 1;
  bool json = false;
};

struct GuideArguments {
  v1::OpenExplorerRequest request;
  bool json = false;
};

Report LegReport(const v1::ExploreMazeResponse& leg) {
  std::string steps = leg.steps();
  for (char& step : steps) step = kDirectionLetters.at(step);
  return {{{"trip", leg.trip()}, {"steps", steps}},
          absl::StrCat("trip ", leg.trip(), ": ", steps, "\n")};
}

absl::StatusOr<v1::ExploreMazeResponse> ExploreOnce(const Client& client,
                                                    const v1::ExploreMazeRequest& request,
                                                    bool json) {
  std::optional<Progress> progress;
  if (!request.walk()) progress.emplace("Exploring");
  absl::Status printed;
  auto last = MazeClient(client).Explore(request, [&](const v1::ExploreMazeResponse& leg) {
    if (request.walk()) printed = Print(LegReport(leg), json);
    if (progress)
      progress->Set(
          absl::StrCat("Trip ", leg.trip(), ", after ", leg.exploration().total(), " steps"));
    return printed.ok();
  });
  if (!printed.ok()) return printed;
  return last;
}

absl::StatusOr<Report> RunExplore(const Client& client, const ExploreArguments& arguments) {
  v1::ExploreMazeRequest request = arguments.request;
  std::vector<Json> runs;
  v1::ExploreMazeResponse last;
  bool converged = true;
  while (converged && runs.size() < arguments.runs) {
    const auto ended = ExploreOnce(client, request, arguments.json);
    if (!ended.ok()) return ended.status();
    last = *ended;
    runs.push_back(ToJson(last.exploration()));
    converged = last.exploration().status() == v1::EXPLORATION_STATUS_CONVERGED;
    request.set_seed(request.seed() + 1);
    request.set_version(last.version());
  }

  Report report = {runs.back(), "", YesIf(converged)};
  const char* unit = last.stride() == 1 ? "cells" : "rooms";
  for (const auto& [key, meaning] : {std::pair{"D", "the last trip"},
                                     {"D1", "the first"},
                                     {"N", "trips until it settled"},
                                     {"TD", "their total"}}) {
    if (converged && runs.size() > 1) report.json[key] = MeanOf(runs, key);
    absl::StrAppendFormat(&report.text, "%-8s %12.10g  %s\n", key, report.json[key].get<double>(),
                          meaning);
  }
  absl::StrAppendFormat(
      &report.text, "%-8s %12s  steps between %s\n%s, %s%s\n", "shortest",
      last.has_shortest() ? absl::StrCat(last.shortest()) : "none", unit,
      Keyword(request.strategy()), ShortName(last.exploration().status()),
      converged && runs.size() > 1 ? absl::StrCat(", mean of ", runs.size(), " runs") : "");
  report.json.update({{"shortest", last.has_shortest() ? Json(last.shortest()) : Json()},
                      {"unit", unit},
                      {"strategy", Keyword(request.strategy())},
                      {"runs", runs.size()},
                      {"version", last.version()}});
  return report;
}

// Answers one line: CELL WAYS [exit]
absl::StatusOr<Report> GuideOneStep(const MazeExplorer& explorer,
                                    const std::vector<std::string>& words) {
  const std::optional<Cell> room = ParseCell(words[0]);
  const bool is_exit = words.size() == 3 && words[2] == "EXIT";
  if (!room || words.size() != (is_exit ? 3 : 2) ||
      words[1].find_first_not_of(std::string{kDirectionLetters}) != std::string::npos) {
    return absl::InvalidArgumentError(
        "a line must be a cell, its ways in the letters EWSNUD or a - for none, and the word exit "
        "if it is that");
  }
  std::vector<v1::Direction> ways;
  for (const char letter : words[1]) {
    if (letter != '-') ways.push_back(static_cast<v1::Direction>(kDirectionLetters.find(letter)));
  }
  const auto step = explorer.Step(*room, ways, is_exit);
  if (!step.ok()) return step.status();
  const std::string move(1, kDirectionLetters.at(step->move()));
  Report report = {ToJson(step->exploration()),
                   absl::StrCat(move, " ", ShortName(step->exploration().status()), "\n")};
  report.json["move"] = move;
  return report;
}

absl::StatusOr<Report> RunGuide(const Client& client, const GuideArguments& arguments) {
  const absl::StatusOr<MazeExplorer> explorer = MazeClient(client).OpenExplorer(arguments.request);
  if (!explorer.ok()) return explorer.status();
  const absl::Cleanup close = [&] { explorer->Close().IgnoreError(); };
  int number = 0;
  for (std::string line; std::getline(std::cin, line);) {
    ++number;
    const std::vector<std::string> words =
        absl::StrSplit(absl::AsciiStrToUpper(formats::SkipByteOrderMark(line)),
                       absl::ByAnyChar(" \t\r"), absl::SkipEmpty());
    if (words.empty()) continue;
    const absl::StatusOr<Report> report = GuideOneStep(*explorer, words);
    if (!report.ok()) return formats::ErrorAt("input", number, report.status().message());
    if (absl::Status status = Print(*report, arguments.json); !status.ok()) return status;
  }
  return Report{nullptr, ""};
}

void AddExplore(const Command& maze) {
  const Command command = maze.AddCommand(
      "explore", "Walk a maze, seeing only the rooms entered, until the route settles",
      {"keiro maze explore wreck",
       "keiro maze explore wreck 1,1,79 77,127,41 --strategy down-first --runs 10",
       "keiro maze explore crypt --walk"});
  auto& arguments = command.Bind(RunExplore);
  v1::ExploreMazeRequest& request = arguments.request;
  request.set_strategy(v1::STRATEGY_SCOUT);
  AddMazeAndEnds(command, request);
  AddStrategy(command, request);
  AddSeed(command, request);
  AddBounded<uint32_t>(command, "--runs", "Give the mean of this many seeds", 1, 10'000,
                       Into(arguments.runs));
  AddBounded<uint32_t>(command, "--max-steps", "Of all trips together", 1, 4e9,
                       [&](uint32_t steps) { request.set_max_steps(steps); })
      .Default("100000000");
  command.AddFlag("--walk", "Print the steps as they are taken, in the letters EWSNUD",
                  [&] { request.set_walk(true); });
  command.NoteJson(arguments.json);
}

void AddGuide(const Command& maze) {
  const Command command = maze.AddCommand(
      "guide", "Read what a unit sees, a line a room, and print each next move",
      {"echo '0,0 ES' | keiro maze guide", "keiro maze guide --strategy homing --exit 9,9"});
  auto& arguments = command.Bind(RunGuide);
  v1::OpenExplorerRequest& request = arguments.request;
  AddStrategy(command, request);
  AddSeed(command, request);
  command.AddParsed("--exit", kCellForm, "For homing: where the exit is", ParseCell,
                    [&](Cell cell) { *request.mutable_exit() = ToProto(cell); });
  command.NoteJson(arguments.json);
}

}  // namespace

void AddExploreCommands(const Command& maze) {
  AddExplore(maze);
  AddGuide(maze);
}

}  // namespace keiro::cli
