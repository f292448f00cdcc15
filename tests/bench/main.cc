// keiro-bench: the tables of docs/performance.md and docs/methods.md.

#include <CLI/CLI.hpp>
#include <exception>
#include <iostream>

#include "tests/bench/papers/pathset_paper.h"
#include "tests/bench/papers/presearch_paper.h"
#include "tests/bench/still_maps.h"

int main(int argc, char** argv) try {
  namespace bench = keiro::bench;
  CLI::App app("Measures Keiro, and prints Markdown tables.", "keiro-bench");
  app.require_subcommand(1);

  bench::StillMapsOptions still;
  CLI::App& still_command = *app.add_subcommand("still", "Queries on maps that do not change");
  still_command.add_option("maps", still.maps, "Moving AI maps, each beside its .scen file")
      ->required()
      ->check(CLI::ExistingFile);
  still_command
      .add_option(
          "--peer", still.peers,
          "A name, and a shell command that answers scenario $2 on map $1 and prints its mean "
          "microseconds a query")
      ->allow_extra_args(false);
  still_command.add_option("--moves", still.moves)->check(CLI::IsMember({4, 8}));
  still_command.add_option("--rounds", still.rounds)->check(CLI::PositiveNumber);
  still_command.callback([&] { bench::RaceOnStillMaps(still); });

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

  CLI11_PARSE(app, argc, argv);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "keiro-bench: " << error.what() << "\n";
  return 2;
}
