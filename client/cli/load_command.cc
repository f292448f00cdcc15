// `keiro load`
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <iostream>

#include "absl/cleanup/cleanup.h"
#include "client/cli/commands.h"
#include "client/cli/load_report.h"
#include "client/cli/map_source.h"
#include "client/cli/options.h"
#include "client/load/private_map.h"
#include "client/load/run.h"
#include "client/load/terrain.h"

namespace keiro::cli {
namespace {

struct LoadTestArguments {
  // The test's own map is read from `file`, copied from `map`, or else generated.
  std::optional<std::string> file;
  std::optional<std::string> map;
  uint32_t size = 256;
  v1::Profile rules;
  bool durable = false;
  bool retry = false;
  load::Options options;
};

std::atomic<bool> stop_asked = false;

// Rewrites the last line of the terminal, if there is one.
void ShowProgress(const std::string& news) {
  if (isatty(STDERR_FILENO) != 0) std::cerr << "\r\x1b[K" + news;
}

// The test checks its answers by the rules of one floor.
absl::Status CheckFlat(const absl::StatusOr<v1::Map>& map) {
  if (!map.ok()) return map.status();
  const uint32_t moves = map->profile().moves();
  if (map->depth() <= 1 && (moves == 4 || moves == 8)) return absl::OkStatus();
  return absl::InvalidArgumentError("a load test needs a map of one floor, with 4 or 8 moves");
}

absl::Status Create(const Client& client, const load::PrivateMap& map,
                    const LoadTestArguments& arguments) {
  const CreateOptions options{.profile = arguments.rules, .ephemeral = !arguments.durable};
  if (arguments.map) {
    if (absl::Status status = CheckFlat(client.GetMap(*arguments.map)); !status.ok()) return status;
    return map.CopyFrom(*arguments.map, options);
  }
  if (arguments.file) {
    MapSource source;
    source.name = map.name();
    source.files = {*arguments.file};
    source.options = options;
    const auto created = LoadMap(client, source);
    return created.ok() ? CheckFlat(created->map()) : created.status();
  }
  const Terrain terrain = load::GenerateTerrain(arguments.size, arguments.options.seed);
  return client.CreateMap(map.name(), terrain, options).status();
}

// SIGINT, SIGTERM and SIGHUP cut the test short. It still deletes its map, and reports what it did.
absl::StatusOr<Report> RunLoadTest(const Client& client, const LoadTestArguments& arguments) {
  ClientOptions connection = client.options();
  connection.timeout = absl::Seconds(arguments.options.timeout_seconds);
  if (!arguments.retry) connection.retry_for = absl::ZeroDuration();
  const Client impatient(client.address(), connection);
  if (absl::Status status = impatient.IsServing().status(); !status.ok()) return status;

  for (const int stop : {SIGINT, SIGTERM, SIGHUP})
    std::signal(stop, [](int) { stop_asked = true; });
  const load::PrivateMap map(impatient);
  if (absl::Status status = Create(impatient, map, arguments); !status.ok()) return status;

  const absl::Cleanup clear_progress = [] { ShowProgress(""); };
  const absl::StatusOr<load::Results> results =
      load::RunLoadTest(impatient, map.name(), arguments.options, [](const std::string& news) {
        ShowProgress(news);
        return !stop_asked;
      });
  if (!results.ok()) return results.status();
  return LoadReport(arguments.options, *results, stop_asked);
}

// Adds a number from `least` to `most`. Its default is what `target` holds.
template <typename Number>
Option AddSetting(const Command& command, const std::string& name, const std::string& help,
                  double least, double most, Number& target) {
  return AddBounded<Number>(command, name, help, least, most, Into(target))
      .Default(absl::StrCat(target));
}

}  // namespace

void AddLoadCommand(const Command& keiro) {
  const Command command = keiro.AddCommand(
      "load", "Put the server under load, on a private map, and check its answers",
      {"keiro load --seconds 10", "keiro load --map town --rate 2000 --mix unary=9,edit=1"});
  auto& arguments = command.Bind(RunLoadTest);
  load::Options& options = arguments.options;
  AddSetting(command, "--seconds", "How long to send for", 0.001, 86400, options.seconds);
  AddSetting(command, "--rate", "Requests a second, or 0 for full speed", 0, 1e6, options.rate);
  command.AddParsed("--mix", "unary|batch|stream|session|edit=WEIGHT,...",
                    "Each kind's share of the requests", load::ParseMix, Into(options.mix));
  AddSetting(command, "--clients", "Threads, each with its own connection", 1, 256,
             options.clients);
  AddSetting(command, "--batch-size", "Queries in a batch", 1, 65536, options.batch_size);
  AddSetting(command, "--sessions", "Units in each client's group", 1, 1e5, options.sessions);
  AddSetting(command, "--range", "How far a goal may be from its start, or 0 for anywhere", 0,
             65535, options.range);
  AddWhole<uint64_t>(command, "--seed", "Decides the map, the trips and the doors", options.seed);
  const Option size =
      AddSetting(command, "--map-size", "The side of the generated map", 1, 8192, arguments.size);
  const Option file =
      command.AddText("--file", "PATH", "Use the map in this file", Into(arguments.file))
          .Excludes(size);
  command.AddText("--map", "NAME", "Use a copy of this map", Into(arguments.map))
      .Excludes(size)
      .Excludes(file);
  command.AddFlag("--durable", "Store the test's map, so that each edit waits for the disk",
                  arguments.durable);
  command.AddFlag("--retry", "Retry as a game would, rather than count each failure as an error",
                  arguments.retry);
  AddAlgorithm(command, options.search);
  command.AddFlag("--no-wait", "Begin before the indexes are built", options.skip_wait);
  AddSetting(command, "--timeout",
             "Seconds that a request may wait to be sent, and then to be answered", 0.001, 600,
             options.timeout_seconds);
  AddSetting(command, "--check", "How many answers of each kind to check", 0, 1e4,
             options.sample_size);
  RulesSection(command).AddParsed("--moves", "4|8", "Straight steps only, or diagonal ones too",
                                  ParseOneOf<4, 8>,
                                  [&](uint32_t moves) { arguments.rules.set_moves(moves); });
  AddGroundRules(command, arguments.rules);
}

}  // namespace keiro::cli
