// keiro-server: reads its flags, puts the layers together, and serves until it is told to stop.

#include <spdlog/sinks/stdout_sinks.h>
#include <spdlog/spdlog.h>

#include <CLI/CLI.hpp>
#include <csignal>
#include <functional>
#include <iostream>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/synchronization/mutex.h"
#include "limit_flags.h"
#include "server/rpc/api.h"
#include "server/rpc/grpc_server.h"
#include "server/rpc/http_server.h"
#include "server/rpc/metrics.h"
#include "server/rpc/status_macros.h"
#include "server/world/world.h"
#include "store_commands.h"

namespace keiro {
namespace {

constexpr int kExitError = 2;

struct Flags {
  std::vector<std::string> listen = {"127.0.0.1:7410"};
  rpc::HttpOptions http;
  StoreFlags store;
  LimitFlags limits;
};

// Without this gRPC would take a missing port for 443, and a missing host for every interface.
std::string CheckHostAndPort(const std::string& address) {
  const size_t colon = address.rfind(':');
  uint32_t port = 0;
  const bool valid = colon != std::string::npos && colon > 0 &&
                     absl::SimpleAtoi(address.substr(colon + 1), &port) && port <= 65'535;
  return valid ? "" : address + " is not HOST:PORT";
}

// A name or an origin of another form would match no request.
std::string CheckHostName(const std::string& host) {
  const bool valid = host == "*" || host.find_first_of(":/* ") == std::string::npos;
  return valid ? "" : host + " is not a host's name alone, or *";
}

std::string CheckOrigin(const std::string& origin) {
  const size_t scheme = origin.find("://");
  const bool valid =
      origin == "*" || origin.empty() ||
      (scheme != std::string::npos && origin.find_first_of("/* ", scheme + 3) == std::string::npos);
  return valid ? "" : origin + " is not SCHEME://HOST[:PORT], or *";
}

void DefineHttpFlags(CLI::App& app, rpc::HttpOptions& http) {
  app.add_option("--http", http.address, "Where to serve the API as JSON, /metrics and /healthz")
      ->type_name("HOST:PORT")
      ->envname("KEIRO_HTTP")
      ->capture_default_str()
      ->check(CheckHostAndPort);
  app.add_option("--allow-host", http.guard.hosts,
                 "Names by which HTTP calls may come, beside localhost and IP addresses; * for all")
      ->type_name("NAME,...")
      ->envname("KEIRO_ALLOW_HOST")
      ->delimiter(',')
      ->check(CheckHostName);
  app.add_option("--allow-origin", http.guard.origins,
                 "Sites whose pages may make HTTP calls, such as https://game.example; * for all")
      ->type_name("ORIGIN,...")
      ->envname("KEIRO_ALLOW_ORIGIN")
      ->delimiter(',')
      ->check(CheckOrigin);
  app.add_option("--http-connections", http.connections,
                 "The most HTTP connections. Three quarters of them may be in a call")
      ->type_name("COUNT")
      ->envname("KEIRO_HTTP_CONNECTIONS")
      ->capture_default_str()
      ->check(CLI::Range(2, 16'384).description(""));
  app.add_option("--http-timeout", http.timeout_seconds,
                 "How long to wait for an HTTP caller to send or to read")
      ->type_name("SECONDS")
      ->envname("KEIRO_HTTP_TIMEOUT")
      ->capture_default_str()
      ->check(CLI::Range(1, 86'400).description(""));
}

void DefineFlags(CLI::App& app, Flags& flags) {
  app.set_version_flag("--version", KEIRO_VERSION);
  app.footer(
      "Examples:\n"
      "  keiro-server\n"
      "  keiro-server --listen unix:/run/keiro/grpc.sock --index-memory 8GiB\n"
      "  keiro-server --http 127.0.0.1:8080 --allow-origin https://game.example");
  app.add_option("--listen", flags.listen,
                 "Where to serve gRPC; may be repeated. Port 0 picks a free one")
      ->type_name("HOST:PORT|unix:PATH")
      ->envname("KEIRO_LISTEN")
      ->default_str(flags.listen.front())
      ->check([](const std::string& address) {
        return absl::StartsWith(address, "unix:") ? "" : CheckHostAndPort(address);
      });
  DefineHttpFlags(app, flags.http);
  DefineStoreFlags(app, flags.store);
  DefineLimitFlags(app, flags.limits);
}

absl::Status Serve(Flags flags) {
  // Blocked before any thread starts, so that only sigwait below receives them.
  sigset_t stop_signals;
  sigemptyset(&stop_signals);
  sigaddset(&stop_signals, SIGINT);
  sigaddset(&stop_signals, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &stop_signals, nullptr);

  rpc::Metrics metrics;
  const world::WorldOptions world_options = WorldOptionsOf(flags.limits, metrics);
  KEIRO_ASSIGN_OR_RETURN(world, world::World::Open(flags.store.location(), world_options));
  rpc::Api api(*world, metrics, ApiOptionsOf(flags.limits));
  KEIRO_ASSIGN_OR_RETURN(
      http, rpc::HttpServer::Start(flags.http, api, [&] { return metrics.Render(*world); }));
  KEIRO_ASSIGN_OR_RETURN(grpc, rpc::GrpcServer::Start(flags.listen, api));

  spdlog::info("Keiro {} is serving", KEIRO_VERSION);
  std::cout << "grpc=" << absl::StrJoin(grpc->addresses(), " grpc=") << " http=" << http->address()
            << std::endl;

  int signal = 0;
  sigwait(&stop_signals, &signal);
  spdlog::info("stopping");
  http->Stop();  // So that its grace runs beside gRPC's, and not after it.
  return absl::OkStatus();
}

}  // namespace
}  // namespace keiro

int main(int argc, char** argv) try {
  // Debian's Abseil checks every lock for deadlocks, under one global lock, and may abort.
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);
  spdlog::set_default_logger(spdlog::stderr_logger_mt("keiro"));

  CLI::App app("Serves exact shortest paths on grid maps, over gRPC and HTTP.", "keiro-server");
  keiro::Flags flags;
  keiro::DefineFlags(app, flags);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : keiro::kExitError;
  }
  const absl::Status status = app.get_subcommands().empty()
                                  ? keiro::Serve(flags)
                                  : keiro::RunStoreCommand(app, flags.store);
  if (status.ok()) return 0;
  spdlog::error(absl::StrCat(status.message()));
  return keiro::kExitError;
} catch (const std::exception& error) {
  std::cerr << "keiro-server: " << error.what() << "\n";
  return keiro::kExitError;
}
