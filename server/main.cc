// keiro-server: reads its flags, puts the layers together, and serves until it is told to stop.

#include <algorithm>
#include <chrono>
#include <functional>
#include <iostream>
#include <optional>
#include <thread>

#include "absl/strings/str_join.h"
#include "absl/synchronization/mutex.h"
#include "flags.h"
#include "lifecycle.h"
#include "server/grid/status_macros.h"
#include "server/rpc/api.h"
#include "server/rpc/log.h"
#include "server/rpc/metrics.h"
#include "server/store/backup.h"
#include "server/transport/grpc_calls.h"
#include "server/transport/grpc_server.h"
#include "server/transport/http_server.h"
#include "server/transport/library_logs.h"
#include "server/transport/security.h"
#include "server/world/world.h"

namespace keiro {
namespace {

// Has the world report its background work, and its store's failures.
world::WorldOptions Observed(world::WorldOptions options, rpc::Metrics& metrics) {
  options.on_index_job = std::bind_front(&rpc::Metrics::RecordIndexJob, &metrics);
  options.on_session_update = std::bind_front(&rpc::Metrics::RecordSessionUpdate, &metrics);
  options.on_commit = std::bind_front(&rpc::Metrics::RecordCommit, &metrics);
  options.on_store_failure = [](const absl::Status& status) {
    rpc::LogSeldom("store", rpc::LogLevel::kError, "the store failed", {{"why", status.message()}});
  };
  return options;
}

absl::Status Serve(const Flags& flags) {
  HoldSignals();
  transport::GrpcOptions grpc_options =
      flags.grpc;  // Its connections leave descriptors for the rest.
  grpc_options.connections = std::min<uint64_t>(grpc_options.connections, RaiseOpenFileLimit() / 2);
  transport::CountGrpcCalls();
  KEIRO_ASSIGN_OR_RETURN(security, transport::Security::Open(flags.security, flags.TcpAddresses()));

  std::jthread starting = ExitOnStopSignal();
  rpc::Metrics metrics;
  world::SetTotalMemory(flags.memory_bytes);
  KEIRO_ASSIGN_OR_RETURN(world,
                         world::World::Open(flags.StoreLocation(), Observed(flags.world, metrics)));
  rpc::Api api(*world, metrics, flags.api);
  starting = {};

  const auto render_metrics = [&] { return metrics.Render(*world); };
  KEIRO_ASSIGN_OR_RETURN(http,
                         transport::HttpServer::Start(flags.http, api, render_metrics, security));
  KEIRO_ASSIGN_OR_RETURN(grpc,
                         transport::GrpcServer::Start(flags.listen, api, security, grpc_options));
  const auto set_healthy = [&](bool healthy) {
    http->SetHealthy(healthy);
    grpc->SetHealthy(healthy);
  };
  set_healthy(true);
  rpc::Log(rpc::LogLevel::kInfo, "serving",
           {{"version", KEIRO_VERSION},
            {"grpc", absl::StrJoin(grpc->addresses(), " ")},
            {"http", http->address()},
            {"security", security.Describe()},
            {"grpc_connections", grpc_options.connections}});
  std::cout << "grpc=" << absl::StrJoin(grpc->addresses(), " grpc=") << " http=" << http->address()
            << std::endl;

  Supervise({.health = [&] { return world->Health(); },
             .set_healthy = set_healthy,
             .reload = [&] { return security.tokens->Load(); }},
            std::chrono::duration<double>(flags.drain_seconds));
  http->Stop();  // So that its grace runs beside gRPC's, and not after it.
  return absl::OkStatus();
}

absl::Status BackUpOrRestore(const Flags& flags) {
  const bool backing_up = flags.command == Flags::Command::kBackUp;
  const store::Location location = flags.StoreLocation();
  KEIRO_ASSIGN_OR_RETURN(maps, backing_up ? store::BackUp(location, flags.backup_file)
                                          : store::Restore(flags.backup_file, location));
  std::cout << (backing_up ? "backed up " : "restored ") << maps << (maps == 1 ? " map" : " maps")
            << (backing_up ? " to " : " from ") << flags.backup_file << "\n";
  return absl::OkStatus();
}

// In plain text, for whoever started it, unless the flags name JSON.
int Fail(absl::string_view why, rpc::LogFormat format = rpc::LogFormat::kAuto) {
  if (format == rpc::LogFormat::kJson) {
    rpc::Log(rpc::LogLevel::kError, why);
  } else {
    std::cerr << "keiro-server: " << why << "\n";
  }
  return kExitError;
}

}  // namespace
}  // namespace keiro

int main(int argc, char** argv) try {
  // Debian's Abseil checks every lock for deadlocks, under one global lock, and may abort.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  keiro::IgnoreWriteSignals();

  keiro::Flags flags;
  if (const std::optional<int> exit_status = keiro::ParseFlags(argc, argv, flags))
    return *exit_status;
  keiro::rpc::ConfigureLog(flags.log);
  keiro::transport::CaptureLibraryLogs();
  const absl::Status status = flags.command == keiro::Flags::Command::kServe
                                  ? keiro::Serve(flags)
                                  : keiro::BackUpOrRestore(flags);
  return status.ok() ? 0 : keiro::Fail(status.message(), flags.log.format);
} catch (const std::exception& error) {
  return keiro::Fail(error.what());
}
