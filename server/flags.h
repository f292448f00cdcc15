// The server's flags. Each may also be given in the environment, as KEIRO_<FLAG>.

#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <vector>

#include "limit_flags.h"
#include "server/rpc/grpc_server.h"
#include "server/rpc/http_server.h"
#include "server/rpc/log.h"
#include "server/rpc/security.h"
#include "store_commands.h"

namespace keiro {

struct Flags {
  // Every HOST:PORT, of either protocol.
  std::vector<std::string> TcpAddresses() const;

  std::vector<std::string> listen = {"127.0.0.1:7410"};
  rpc::GrpcOptions grpc;
  rpc::HttpOptions http;
  rpc::SecurityOptions security;
  StoreFlags store;
  LimitFlags limits;
  double drain_seconds = 0;
  rpc::LogOptions log;
};

void DefineFlags(CLI::App& app, Flags& flags);

}  // namespace keiro
