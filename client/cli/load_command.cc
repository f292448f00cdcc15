// `keiro load`
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <iostream>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_join.h"
#include "client/cli/commands.h"
#include "client/cli/load_report.h"
#include "client/cli/map_source.h"
#include "client/cli/options.h"
#include "client/load/mix_traffic.h"
#include "client/load/run.h"
#include "client/load/scenarios.h"
#include "client/load/terrain.h"
#include "client/load/test_map.h"

namespace keiro::cli {
namespace {

struct LoadTestArguments {
  load::Options options;
  std::optional<double> timeout_seconds;
  std::optional<load::Scenario> scenario;
  double scale = 1;

  // Without a scenario, the test's own map is read from `file`, copied from `map`, or else
  // generated.
  std::optional<std::string> file;
  std::optional<std::string> map;
  uint32_t size = 256;
  v1::Profile rules;
  bool durable = false;
  bool retry = false;
  load::MixOptions mix;
};

// A game waits out a restart of the server.
constexpr double kScenarioTimeoutSeconds = 30;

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

absl::Status Create(const Client& client, const load::TestMap& map,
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

bool Proceed(const std::string& news) {
  ShowProgress(news);
  return !stop_asked;
}

absl::StatusOr<Report> Play(const absl::StatusOr<load::Traffic>& traffic,
                            const load::Options& options) {
  if (!traffic.ok()) return traffic.status();
  const load::Results results = load::RunTraffic(*traffic, options, Proceed);
  return LoadReport(*traffic, results, stop_asked);
}

// SIGINT, SIGTERM and SIGHUP cut the test short. It still deletes its maps, and reports what it
// did.
absl::StatusOr<Report> RunLoadTest(const Client& model, const LoadTestArguments& arguments) {
  load::Options options = arguments.options;
  options.timeout_seconds = arguments.timeout_seconds.value_or(
      arguments.scenario ? kScenarioTimeoutSeconds : options.timeout_seconds);
  ClientOptions connection = model.options();
  connection.timeout = absl::Seconds(options.timeout_seconds);
  connection.retry_for =
      arguments.retry || arguments.scenario ? connection.timeout : absl::ZeroDuration();
  const Client client(model.address(), connection);
  if (absl::Status status = client.IsServing().status(); !status.ok()) return status;

  for (const int stop : {SIGINT, SIGTERM, SIGHUP})
    std::signal(stop, [](int) { stop_asked = true; });
  const absl::Cleanup clear_progress = [] { ShowProgress(""); };
  if (arguments.scenario)
    return Play(arguments.scenario->prepare(client, {options.seed, arguments.scale}, Proceed),
                options);

  const load::TestMap map(client);
  if (absl::Status status = Create(client, map, arguments); !status.ok()) return status;
  return Play(load::PrepareMix(client, map.name(), options, arguments.mix, Proceed), options);
}

std::optional<load::Scenario> ParseScenario(const std::string& name) {
  const auto* const found = std::ranges::find(load::kScenarios, name, &load::Scenario::name);
  return found == load::kScenarios.end() ? std::nullopt : std::optional(*found);
}

// Adds a number from `least` to `most`. Its default is what `target` holds.
template <typename Number>
Option AddSetting(const Command& command, const std::string& name, const std::string& help,
                  double least, double most, Number& target) {
  return AddBounded<Number>(command, name, help, least, most, Into(target))
      .Default(absl::StrCat(target));
}

void AddMixOptions(const Command& command, LoadTestArguments& arguments) {
  load::MixOptions& mix = arguments.mix;
  const Option size =
      AddSetting(command, "--map-size", "The side of the generated map", 1, 8192, arguments.size);
  const Option file =
      command.AddText("--file", "PATH", "Use the map in this file", Into(arguments.file))
          .Excludes(size);
  command.AddText("--map", "NAME", "Use a copy of this map", Into(arguments.map))
      .Excludes(size)
      .Excludes(file);
  AddSetting(command, "--rate", "Requests a second, or 0 for full speed", 0, 1e6, mix.rate);
  command.AddParsed("--mix", "unary|batch|stream|session|edit=WEIGHT,...",
                    "Each kind's share of the requests", load::ParseMix, Into(mix.mix));
  AddSetting(command, "--clients", "Threads, each with its own connection", 1, 256, mix.clients);
  AddSetting(command, "--batch-size", "Queries in a batch", 1, 65536, mix.batch_size);
  AddSetting(command, "--sessions", "Units in each client's group", 1, 1e5, mix.sessions);
  AddSetting(command, "--range", "How far a goal may be from its start, or 0 for anywhere", 0,
             65535, mix.range);
  command.AddFlag("--durable", "Store the test's map, so that each edit waits for the disk",
                  arguments.durable);
  command.AddFlag("--retry", "Retry as a game would, rather than count each failure as an error",
                  arguments.retry);
  command.AddFlag("--no-wait", "Begin before the indexes are built", mix.skip_wait);
}

}  // namespace

void AddLoadCommand(const Command& keiro) {
  const Command command = keiro.AddCommand(
      "load", "Put the server under load, on maps of its own, and check its answers",
      {"keiro load --scenario mmo --seconds 60", "keiro load --seconds 10",
       "keiro load --map town --rate 2000 --mix unary=9,edit=1"});
  auto& arguments = command.Bind(RunLoadTest);
  load::Options& options = arguments.options;
  AddSetting(command, "--seconds", "How long to send for", 0.001, 86400, options.seconds);
  const std::string names = absl::StrJoin(
      load::kScenarios, "|", [](std::string* text, const auto& each) { *text += each.name; });
  const Option scenario =
      command.AddParsed("--scenario", names, "Play a game at its own pace, rather than send a mix",
                        ParseScenario, Into(arguments.scenario));
  AddSetting(command, "--scale", "Multiplies the scenario's matches, units, jobs and area", 0.001,
             4, arguments.scale)
      .Needs(scenario);
  AddWhole<uint64_t>(command, "--seed", "Decides the maps, the trips and the edits", options.seed);
  AddBounded<double>(command, "--timeout",
                     "Seconds that a request may wait to be sent, and then to be answered", 0.001,
                     600, Into(arguments.timeout_seconds))
      .Default(absl::StrFormat("%g, or %g in a scenario", options.timeout_seconds,
                               kScenarioTimeoutSeconds));
  AddSetting(command, "--check", "How many answers of each kind to check", 0, 1e4,
             options.sample_size);

  const Command mix = command.Section("The mix").Excluding(scenario);
  AddMixOptions(mix, arguments);
  AddAlgorithm(mix, arguments.mix.search);
  RulesSection(mix).AddParsed("--moves", "4|8", "Straight steps only, or diagonal ones too",
                              ParseOneOf<4, 8>,
                              [&](uint32_t moves) { arguments.rules.set_moves(moves); });
  AddGroundRules(mix, arguments.rules);
}

}  // namespace keiro::cli
