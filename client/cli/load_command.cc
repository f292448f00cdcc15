#include "client/cli/load_command.h"

#include <unistd.h>

#include <atomic>
#include <csignal>
#include <iostream>

#include "absl/cleanup/cleanup.h"
#include "client/cli/load_report.h"
#include "client/cli/map_commands.h"
#include "client/load/private_map.h"
#include "client/load/run.h"
#include "client/load/terrain.h"

namespace keiro::cli {
namespace {

std::atomic<bool> interrupted = false;

// Rewrites the last line of the terminal, if there is one.
void ShowProgress(const std::string& news) {
  if (isatty(STDERR_FILENO) != 0) std::cerr << "\r\x1b[K" + news;
}

absl::Status Create(const Client& client, const load::PrivateMap& map,
                    const LoadTestArguments& arguments) {
  if (arguments.map) return map.CopyFrom(*arguments.map, arguments.rules);
  const CreateOptions options{.profile = arguments.rules};
  if (arguments.file)
    return Run(client, LoadArguments{map.name(), *arguments.file, options}).status();
  const Terrain terrain = load::GenerateTerrain(arguments.size, arguments.options.seed);
  return client.CreateMap(map.name(), terrain, options).status();
}

}  // namespace

absl::StatusOr<Report> Run(const Client& client, const LoadTestArguments& arguments) {
  const Client impatient(client.address(), absl::Seconds(arguments.options.timeout_seconds));
  if (absl::Status status = impatient.IsServing().status(); !status.ok()) return status;

  for (const int stop : {SIGINT, SIGTERM, SIGHUP})
    std::signal(stop, [](int) { interrupted = true; });
  const load::PrivateMap map(impatient);
  if (absl::Status status = Create(impatient, map, arguments); !status.ok()) return status;

  const absl::Cleanup clear_progress = [] { ShowProgress(""); };
  const absl::StatusOr<load::Results> results =
      load::RunLoadTest(impatient, map.name(), arguments.options, [](const std::string& news) {
        ShowProgress(news);
        return !interrupted;
      });
  if (!results.ok()) return results.status();
  return LoadReport(arguments.options, *results, interrupted);
}

}  // namespace keiro::cli
