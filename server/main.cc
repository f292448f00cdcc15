// keiro-server: reads its flags, puts the layers together, and serves until it is told to stop.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <chrono>
#include <iostream>
#include <thread>

#include "absl/strings/str_join.h"
#include "absl/synchronization/mutex.h"
#include "flags.h"
#include "lifecycle.h"
#include "server/grid/status_macros.h"
#include "server/rpc/api.h"
#include "server/rpc/grpc_calls.h"
#include "server/rpc/grpc_server.h"
#include "server/rpc/http_server.h"
#include "server/rpc/library_logs.h"
#include "server/rpc/log.h"
#include "server/rpc/metrics.h"
#include "server/rpc/security.h"
#include "server/world/world.h"

namespace keiro {
namespace {

constexpr int kExitError = 2;

absl::Status Serve(const Flags& flags) {
  HoldSignals();
  rpc::GrpcOptions grpc_options = flags.grpc;  // Its connections leave descriptors for the rest.
  grpc_options.connections = std::min<uint64_t>(grpc_options.connections, RaiseOpenFileLimit() / 2);
  rpc::CountGrpcCalls();
  KEIRO_ASSIGN_OR_RETURN(security, rpc::Security::Open(flags.security, flags.TcpAddresses()));

  std::jthread starting = ExitOnStopSignal();
  rpc::Metrics metrics;
  const world::WorldOptions world_options = WorldOptionsOf(flags.limits, metrics);
  KEIRO_ASSIGN_OR_RETURN(world, world::World::Open(flags.store.location(), world_options));
  rpc::Api api(*world, metrics, ApiOptionsOf(flags.limits));
  starting = {};

  const auto render_metrics = [&] { return metrics.Render(*world); };
  KEIRO_ASSIGN_OR_RETURN(http, rpc::HttpServer::Start(flags.http, api, render_metrics, security));
  KEIRO_ASSIGN_OR_RETURN(grpc, rpc::GrpcServer::Start(flags.listen, api, security, grpc_options));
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

  CLI::App app("Serves exact shortest paths on grid maps, over gRPC and HTTP.", "keiro-server");
  keiro::Flags flags;
  keiro::DefineFlags(app, flags);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : keiro::kExitError;
  }
  keiro::rpc::ConfigureLog(flags.log);
  keiro::rpc::CaptureLibraryLogs();
  const absl::Status status = app.get_subcommands().empty()
                                  ? keiro::Serve(flags)
                                  : keiro::RunStoreCommand(app, flags.store);
  return status.ok() ? 0 : keiro::Fail(status.message(), flags.log.format);
} catch (const std::exception& error) {
  return keiro::Fail(error.what());
}
