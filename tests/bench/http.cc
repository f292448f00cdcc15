#include "tests/bench/http.h"

#include <grpcpp/create_channel.h>

#include <string>
#include <vector>

#include "keiro/v1/path_service.grpc.pb.h"
#include "server/rpc/cell_messages.h"
#include "server/rpc/codec.h"
#include "server/transport/grpc_server.h"
#include "server/transport/http_server.h"
#include "tests/bench/race.h"
#include "tests/bench/table.h"
#include "tests/e2e/wire/http_client.h"

namespace keiro::bench {
namespace {

// Sends a request that was encoded ahead, and reads the reply without decoding it.
Contender OverHttp(e2e::HttpClient& http, rpc::Codec codec, const std::string& method,
                   const rpc::Message& request) {
  const std::string text =
      e2e::PostText("PathService/" + method, rpc::Encode(codec, request).value(),
                    codec == rpc::Codec::kProto ? "Content-Type: application/proto\r\n" : "");
  return [&http, text] {
    return Microseconds([&] {
      const e2e::RawReply reply = http.Ask(text);
      Require(reply.status == 200, reply.body);
    });
  };
}

}  // namespace

void CompareTransports(const Options& options) {
  const BenchmarkMap source = options.ReadMaps().front();
  rpc::Metrics metrics;
  world::World world;
  const std::string map = LoadAndSettle(world, source.ToMap(options.moves))->name();
  rpc::Api api(world, metrics);
  const auto grpc_server = transport::GrpcServer::Start({"127.0.0.1:0"}, api).value();
  const auto http_server =
      transport::HttpServer::Start({.address = "127.0.0.1:0"}, api, nullptr).value();
  const auto stub = v1::PathService::NewStub(
      grpc::CreateChannel(grpc_server->addresses().front(), grpc::InsecureChannelCredentials()));
  e2e::HttpClient http(http_server->address());

  v1::FindPathsRequest in_cells;
  v1::FindPathsRequest in_points;
  for (size_t i = 0; i < 256; ++i) {
    const auto add = [](grid::Cell cell, v1::Cells& cells, v1::Points& points) {
      for (const int at : {cell.x, cell.y}) {
        cells.add_xy(at);
        points.add_xy(at + 0.5);
      }
    };
    const Trip trip = source.trips[i * source.trips.size() / 256];
    add(trip.start, *in_cells.mutable_starts(), *in_points.mutable_start_points());
    add(trip.goal, *in_cells.mutable_goals(), *in_points.mutable_goal_points());
  }
  v1::FindPathRequest one;
  const Trip middling = source.trips[source.trips.size() / 2];
  rpc::ToMessage({middling.start.x, middling.start.y}, *one.mutable_start());
  rpc::ToMessage({middling.goal.x, middling.goal.y}, *one.add_goals());

  PrintHeader("Median microseconds a call, on " + source.name + ".",
              {"Call", "gRPC", "HTTP, binary", "HTTP, JSON"});
  const auto compare = [&](const char* what, const char* name, auto method, auto request,
                           auto response, int rounds) {
    request.set_map(map);
    const auto over_grpc = [&] {
      return Microseconds([&] {
        grpc::ClientContext context;
        const grpc::Status status = ((*stub).*method)(&context, request, &response);
        Require(status.ok(), status.error_message());
      });
    };
    const std::vector<double> times =
        Race({over_grpc, OverHttp(http, rpc::Codec::kProto, name, request),
              OverHttp(http, rpc::Codec::kJson, name, request)},
             rounds);
    PrintRow({what, Figure(times[0]), Figure(times[1]), Figure(times[2])});
  };
  using Stub = v1::PathService::Stub;
  compare("One path", "FindPath", &Stub::FindPath, one, v1::FindPathResponse(), 3001);
  compare("256 paths", "FindPaths", &Stub::FindPaths, in_cells, v1::FindPathsResponse(), 101);
  compare("256 paths, as points", "FindPaths", &Stub::FindPaths, in_points, v1::FindPathsResponse(),
          101);
}

}  // namespace keiro::bench
