// The server's command line. Each flag may also be given in the environment, as KEIRO_<FLAG>.

#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "server/rpc/api.h"
#include "server/rpc/log.h"
#include "server/store/location.h"
#include "server/transport/grpc_server.h"
#include "server/transport/http_server.h"
#include "server/transport/security.h"
#include "server/world/process_memory.h"
#include "server/world/world.h"

namespace keiro {

inline constexpr int kExitError = 2;

struct Flags {
  enum class Command { kServe, kBackUp, kRestore };

  // Every HOST:PORT, of either protocol.
  std::vector<std::string> TcpAddresses() const;
  store::Location StoreLocation() const;

  Command command = Command::kServe;
  std::string backup_file;

  std::vector<std::string> listen = {"127.0.0.1:7410"};
  transport::GrpcOptions grpc;
  transport::HttpOptions http;
  transport::SecurityOptions security;
  std::string store = "sqlite";
  std::string data_dir = "keiro-data";
  // The rest is for what arrives before it can be refused.
  size_t memory_bytes = world::MemoryCeiling() / 5 * 4;
  world::WorldOptions world;
  rpc::ApiOptions api;
  double drain_seconds = 0;
  rpc::LogOptions log;
};

// Fills `flags`. If it has printed an error, the help or the version, it gives the exit status.
std::optional<int> ParseFlags(int argc, char** argv, Flags& flags);

}  // namespace keiro
