// `keiro maze paper features`: the experiment of Imamura, Oshima and Kihara.
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string>
#include <vector>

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

using formats::Panel;
using Mazes = std::vector<Json>;
using MazesBySize = std::map<int, Mazes>;

constexpr int kLeastSize = 5;
constexpr int kSettledSize = 17;  // From which the paper's shares hold.
constexpr int kPlottedSize = 25;
constexpr int kMostSize = 49;
constexpr int kAlikeSize = 11;  // Small enough for many mazes to have the same counts of cells.
constexpr std::array kCellKinds = {"straight", "turn", "t_junction", "cross", "dead_end"};
constexpr std::array kMazeParts = {"solution_length", "left_size", "right_size"};
constexpr std::array kGrowing = {"solution_length",   "solution_turns", "perimeter_sum",
                                 "adjacent_branches", "left_size",      "right_size",
                                 "left_count",        "right_count",    "left_size_std",
                                 "right_size_std",    "straight",       "dead_end"};
constexpr std::array kPaperAxes = {"solution_turns", "size_ratio", "perimeter_sum"};

struct FeaturesPaperArguments {
  std::string folder;
  uint32_t mazes = 100;
  uint64_t seed = 1;
};

std::vector<v1::Generator> PerfectGenerators() {
  std::vector<v1::Generator> generators = Choices<v1::Generator>();
  std::erase(generators, v1::GENERATOR_DECOY);
  return generators;
}

absl::StatusOr<MazesBySize> SampleEverySize(const Client& client,
                                            const FeaturesPaperArguments& arguments) {
  Progress progress("Measuring");
  MazesBySize by_size;
  v1::SampleMazesRequest request;
  request.set_count(arguments.mazes);
  uint64_t seed = arguments.seed;
  for (int size = kLeastSize; size <= kMostSize; size += 2) {
    progress.Set(absl::StrCat("Measuring size ", size, " of ", kMostSize));
    for (const v1::Generator generator : PerfectGenerators()) {
      request.mutable_recipe()->set_width(size);
      request.mutable_recipe()->set_generator(generator);
      request.mutable_recipe()->set_seed(seed);
      const auto sampled = MazeClient(client).Sample(request);
      if (!sampled.ok()) return sampled.status();
      for (const v1::MazeFeatures& features : sampled->features()) {
        by_size[size].push_back(
            {{"generator", Keyword(generator)}, {"size", size}, {"seed", seed++}});
        by_size[size].back().update(ToJson(features));
      }
    }
  }
  return by_size;
}

// Of the open cells, among mazes of one size.
double ShareOf(const Mazes& mazes, const char* feature) {
  const int rooms = mazes.front().at("size").get<int>() / 2 + 1;
  return MeanOf(mazes, feature) / (2 * rooms * rooms - 1);
}

double Covariance(const Mazes& mazes, const char* one, const char* other) {
  double sum = 0;
  for (const Json& maze : mazes) sum += maze.at(one).get<double>() * maze.at(other).get<double>();
  return sum / static_cast<double>(mazes.size()) - MeanOf(mazes, one) * MeanOf(mazes, other);
}

// The share of a feature's variance that is left among mazes with the same counts of cells.
double Unexplained(const Mazes& mazes, const char* feature) {
  std::map<std::vector<int>, Mazes> groups;
  for (const Json& maze : mazes) {
    std::vector<int> counts(kCellKinds.size());
    std::ranges::transform(kCellKinds, counts.begin(),
                           [&](const char* kind) { return maze.at(kind).get<int>(); });
    groups[counts].push_back(maze);
  }
  double squares = 0;
  for (const auto& [counts, group] : groups)
    squares += Covariance(group, feature, feature) * static_cast<double>(group.size());
  return squares / static_cast<double>(mazes.size() - groups.size()) /
         Covariance(mazes, feature, feature);
}

// A figure, or several, for each of the paper's findings.
Json Findings(const MazesBySize& by_size) {
  const Mazes& settled = by_size.at(kSettledSize);
  const Mazes& largest = by_size.at(kMostSize);
  Json findings;
  for (const char* kind : kCellKinds) {
    findings["shares_at_17"][kind] = ShareOf(settled, kind);
    findings["shares_at_49"][kind] = ShareOf(largest, kind);
  }
  for (const char* feature : kGrowing) {
    findings["power_of_size_from_17_to_49"][feature] =
        std::log(MeanOf(largest, feature) / MeanOf(settled, feature)) /
        std::log(1.0 * kMostSize / kSettledSize);
  }
  for (const int size : {5, 7, 9, 11, 13, kMostSize})
    findings["share_of_solution_by_size"][absl::StrCat(size)] =
        ShareOf(by_size.at(size), "solution_length");
  const auto compare = [&](const std::string& name, const Mazes& mazes) {
    findings["right_over_left_at_49"][name] =
        MeanOf(mazes, "right_size") / MeanOf(mazes, "left_size");
    findings["correlation_of_turns_and_perimeter_at_49"][name] =
        Covariance(mazes, "solution_turns", "perimeter_sum") /
        std::sqrt(Covariance(mazes, "solution_turns", "solution_turns") *
                  Covariance(mazes, "perimeter_sum", "perimeter_sum"));
  };
  compare("all", largest);
  for (const v1::Generator generator : PerfectGenerators())
    compare(Keyword(generator), RowsWhere(largest, "generator", Keyword(generator)));
  for (const char* axis : kPaperAxes)
    findings["variance_left_by_equal_cell_counts_at_11"][axis] =
        Unexplained(by_size.at(kAlikeSize), axis);
  return findings;
}

std::string PlotShares(const MazesBySize& by_size) {
  const auto panel_of = [&](const auto& features) {
    Panel panel = {"size", "share of the open cells"};
    for (const char* feature : features) {
      panel.series.push_back({feature});
      for (const auto& [size, mazes] : by_size)
        panel.series.back().points.push_back({1.0 * size, ShareOf(mazes, feature)});
    }
    return panel;
  };
  return formats::FormatPlot("What a maze is made of", {panel_of(kCellKinds), panel_of(kMazeParts)},
                             3);
}

std::string PlotGrowth(const MazesBySize& by_size) {
  std::vector<Panel> panels(kGrowing.size());
  std::ranges::transform(kGrowing, panels.begin(), [](const char* feature) {
    return Panel{"size", feature};
  });
  for (const v1::Generator generator : PerfectGenerators()) {
    for (Panel& panel : panels) panel.series.push_back({Keyword(generator)});
    for (const auto& [size, all] : by_size) {
      const Mazes mazes = RowsWhere(all, "generator", Keyword(generator));
      for (Panel& panel : panels)
        panel.series.back().points.push_back({1.0 * size, MeanOf(mazes, panel.y_label)});
    }
  }
  return formats::FormatPlot("The mean of each feature, by size", panels, 3);
}

std::string PlotAxes(const Mazes& all) {
  std::vector<Panel> panels = {{"size_ratio", "solution_turns", Panel::Marks::kDots},
                               {"perimeter_sum", "solution_turns", Panel::Marks::kDots},
                               {"size_ratio", "perimeter_sum", Panel::Marks::kDots}};
  for (const v1::Generator generator : PerfectGenerators()) {
    const Mazes mazes = RowsWhere(all, "generator", Keyword(generator));
    for (Panel& panel : panels) {
      panel.series.push_back({Keyword(generator)});
      for (const Json& maze : mazes)
        panel.series.back().points.push_back({maze.at(panel.x_label), maze.at(panel.y_label)});
    }
  }
  return formats::FormatPlot(
      absl::StrCat("Mazes of size ", kPlottedSize, " on the paper's three axes"), panels, 3);
}

absl::StatusOr<Report> RunFeaturesPaper(const Client& client,
                                        const FeaturesPaperArguments& arguments) {
  if (absl::Status status = MakeFolder(arguments.folder); !status.ok()) return status;
  const absl::StatusOr<MazesBySize> by_size = SampleEverySize(client, arguments);
  if (!by_size.ok()) return by_size.status();
  Mazes all;
  for (const auto& [size, mazes] : *by_size) all.insert(all.end(), mazes.begin(), mazes.end());

  Report report = {Findings(*by_size), absl::StrCat(all.size(), " mazes\n\n")};
  for (const auto& [finding, figures] : report.json.items())
    absl::StrAppend(&report.text, finding, "\n", FeatureLines(figures), "\n");
  report.json["mazes"] = all.size();
  const absl::Status written = WriteResults(arguments.folder,
                                            {{"features.csv", ToCsv(all)},
                                             {"shares.svg", PlotShares(*by_size)},
                                             {"growth.svg", PlotGrowth(*by_size)},
                                             {"axes.svg", PlotAxes(by_size->at(kPlottedSize))}},
                                            report);
  if (!written.ok()) return written;
  return report;
}

}  // namespace

void AddFeaturesPaper(const Command& paper) {
  const Command command = paper.AddCommand(
      "features", "Measure 13,800 mazes: six generators, at each size from 5 to 49",
      {"keiro maze paper features results"});
  auto& arguments = command.Bind(RunFeaturesPaper);
  AddFolder(command, arguments.folder);
  AddBounded<uint32_t>(command, "--mazes", "Of each generator and size", 10, 1000,
                       Into(arguments.mazes))
      .Default("100");
  AddWhole<uint64_t>(command, "--seed", "That of the first maze", arguments.seed);
}

}  // namespace keiro::cli
