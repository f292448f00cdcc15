// keiro-bench: the measurements in docs/.

#include <CLI/CLI.hpp>
#include <exception>
#include <functional>
#include <iostream>
#include <string>
#include <vector>

#include "absl/synchronization/mutex.h"
#include "tests/bench/changing_maps.h"
#include "tests/bench/durability.h"
#include "tests/bench/features/features.h"
#include "tests/bench/loading.h"
#include "tests/bench/mazes.h"
#include "tests/bench/overload.h"
#include "tests/bench/papers/pathset_paper.h"
#include "tests/bench/papers/presearch_paper.h"
#include "tests/bench/preparing.h"
#include "tests/bench/pursuit/timings.h"
#include "tests/bench/report.h"
#include "tests/bench/sessions.h"
#include "tests/bench/still_maps.h"
#include "tests/bench/sweep/sweep.h"
#include "tests/bench/wire.h"

int main(int argc, char** argv) try {
  namespace bench = keiro::bench;
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  CLI::App app("Measures Keiro, and prints Markdown tables.", "keiro-bench");
  app.require_subcommand(1);

  bench::Options options;
  const auto add_command = [&](const char* name, const char* help) -> CLI::App& {
    CLI::App& command = *app.add_subcommand(name, help);
    command
        .add_option("--peer", options.still_peers,
                    "A name, and a shell command that answers scenario $2 on map $1 and prints its "
                    "mean microseconds a query")
        ->allow_extra_args(false);
    command
        .add_option("--changing-peer", options.changing_peers,
                    "The same, where $2 is a workload: see tests/bench/workload.h")
        ->allow_extra_args(false);
    command.add_option("--rounds", options.rounds)->check(CLI::PositiveNumber);
    return command;
  };
  const auto add_benchmark = [&](const char* name, const char* help,
                                 const std::function<void(const bench::Options&)>& run) {
    CLI::App& command = add_command(name, help);
    command.add_option("maps", options.maps, "Moving AI maps, each beside its .scen file")
        ->required()
        ->check(CLI::ExistingFile);
    command.add_option("--generated", options.generated_side,
                       "Add a maze, a road and a city of this odd side");
    command.add_option("--moves", options.moves)->check(CLI::IsMember({4, 8}));
    command.callback([&options, run] { run(options); });
  };
  add_benchmark("still", "Queries on maps that do not change", bench::RaceOnStillMaps);
  add_benchmark("survey", "Long and short queries, with 8 moves and 4", bench::SurveyMaps);
  add_benchmark("prepare", "Loading, indexing and editing", bench::MeasurePreparing);
  add_benchmark("changing", "Queries among doors and digging", bench::RaceOnChangingMaps);
  add_benchmark("recovery", "Queries after 10,000 edits and a rest", bench::MeasureRecovery);
  add_benchmark("wire", "Scenarios through gRPC, and on two threads", bench::RaceOverTheWire);
  add_benchmark("calls", "Each kind of call beside an empty handler", bench::MeasureCalls);
  add_benchmark("sessions", "A group of 10,000 sessions", bench::MeasureSessions);
  add_benchmark("durability", "The price of storing edits, and restarts", bench::MeasureDurability);

  const char* const maps_help = "The folder of the Moving AI benchmarks";
  const char* const voxels_help = "The folder of their voxel maps";
  bench::FeatureOptions features;
  bool quick = false;
  CLI::App& features_command =
      *app.add_subcommand("features", "Each feature, against A* or Dijkstra for the same rules");
  features_command.add_option("maps", features.folder, maps_help)
      ->required()
      ->check(CLI::ExistingDirectory);
  features_command.add_option("--voxels", features.voxel_folder, voxels_help)
      ->check(CLI::ExistingDirectory);
  features_command.add_option("--only", features.tables, "Some of the tables")
      ->delimiter(',')
      ->check(CLI::IsMember(features.tables));
  features_command.add_option("--rows", features.rows, "Only the races whose names contain this");
  features_command
      .add_option("--map", features.maps, "Only these maps, such as brc202d,A1,Landscape")
      ->delimiter(',');
  features_command.add_flag("--by-map", features.by_map, "Print each map's figures too");
  CLI::Option* const quick_flag = features_command.add_flag(
      "--quick", quick, "One round of a few trips, on the smallest maps unless --map names others");
  const auto add_count = [&](const char* name, int& count, const char* help) {
    features_command.add_option(name, count, help)
        ->check(CLI::Range(1, 1'000'000))
        ->excludes(quick_flag);
  };
  add_count("--rounds", features.rounds, "Of each race");
  add_count("--trips", features.trips, "On each map");
  add_count("--voxel-costs", features.voxel_costs, "How many published costs to check on each map");
  features_command.callback([&] {
    if (quick) features.MakeQuick();
    bench::MeasureFeatures(features);
  });

  bench::sweep::SweepOptions sweep;
  CLI::App& sweep_command = *app.add_subcommand(
      "sweep", "Every feature over each transport, beside its floor and its baseline");
  sweep_command.add_option("--rows", sweep.rows, "Only the rows whose names contain one of these");
  sweep_command.add_option("--sides", sweep.sides, "Of the maps")
      ->delimiter(',')
      ->check(CLI::Range(48, 1448));  // The largest map that one page of ReadCells holds.
  sweep_command.add_option("--rounds", sweep.rounds)->check(CLI::PositiveNumber);
  sweep_command.add_flag("--in-process", sweep.in_process, "Leave the transports out");
  sweep_command.add_flag("--raw", sweep.raw, "Print each time too, as it is measured");
  sweep_command.callback([&] { bench::sweep::Sweep(sweep); });

  std::string maps;
  std::string voxels;
  std::string docs = "docs";
  std::vector<std::string> only;
  CLI::App& report =
      add_command("report", "Rewrite the tables of performance.md and feature-speed.md");
  report.add_option("maps", maps, maps_help)->required()->check(CLI::ExistingDirectory);
  report.add_option("--voxels", voxels, voxels_help)->check(CLI::ExistingDirectory);
  report.add_option("--docs", docs, "The folder of those pages")->check(CLI::ExistingDirectory);
  report.add_option("--only", only, "Some of the tables, by the names of their marks")
      ->delimiter(',');
  report.callback([&] { bench::WriteReport(maps, voxels, docs, only, options); });

  bench::PresearchPaperOptions presearch;
  CLI::App& presearch_command =
      *app.add_subcommand("presearch-paper", "The experiments of the paper on pre-search data");
  presearch_command.add_option("--side", presearch.side, "Of each map, an odd number")
      ->check(CLI::Range(51, 10'001));
  presearch_command.add_option("--trips", presearch.trips, "On each map")
      ->check(CLI::PositiveNumber);
  presearch_command.callback([&] { bench::ReproducePresearchPaper(presearch); });

  bench::PathSetPaperOptions pathset;
  CLI::App& pathset_command =
      *app.add_subcommand("pathset-paper", "The experiment of the paper on shortest-path sets");
  pathset_command.add_option("maps", pathset.maps, "Moving AI maps, each beside its .scen file")
      ->check(CLI::ExistingFile);
  pathset_command.add_option("--trips", pathset.trips, "On each of those maps")
      ->check(CLI::PositiveNumber);
  pathset_command.callback([&] { bench::ReproducePathSetPaper(pathset); });

  CLI::App& mazes = *app.add_subcommand("mazes", "Generating and measuring mazes, at two sizes");
  mazes.add_option("--rounds", options.rounds)->check(CLI::PositiveNumber);
  mazes.callback([&] { bench::MeasureMazeScaling(options.rounds); });
  app.add_subcommand("ordering", "Ordering rare mazes, against drawing again")
      ->callback(bench::RaceOrderingAgainstDrawing);

  int pursuit_seconds = 10;
  CLI::App& pursuit = *app.add_subcommand("pursuit", "Chasers' decisions, and budgets of time");
  pursuit.add_option("--seconds", pursuit_seconds, "Of each load")->check(CLI::Range(2, 600));
  pursuit.callback([&] { bench::MeasurePursuits(pursuit_seconds); });

  int loading_side = 5001;
  CLI::App& loading = *app.add_subcommand("loading", "`keiro map load` beside its floors");
  loading.add_option("--side", loading_side, "Of the map")->check(CLI::Range(100, 11'000));
  loading.add_option("--rounds", options.rounds)->check(CLI::PositiveNumber);
  loading.callback([&] { bench::MeasureLoading(loading_side, options.rounds); });

  int overload_seconds = 10;
  CLI::App& overload =
      *app.add_subcommand("overload", "Ten times the load, and small queries beside huge work");
  overload.add_option("--seconds", overload_seconds, "Of each load")->check(CLI::Range(2, 600));
  overload.callback([&] { bench::MeasureOverload(overload_seconds); });

  CLI11_PARSE(app, argc, argv);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "keiro-bench: " << error.what() << "\n";
  return 2;
}
