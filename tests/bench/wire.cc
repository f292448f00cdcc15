#include "tests/bench/wire.h"

#include <grpcpp/server_builder.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <thread>
#include <variant>

#include "absl/strings/str_cat.h"
#include "client/cli/commands.h"
#include "keiro/client.h"
#include "keiro/v1/path_service.grpc.pb.h"
#include "server/route/searcher.h"
#include "server/transport/grpc_server.h"
#include "tests/bench/leads.h"

namespace keiro::bench {
namespace {

// The real server, on loopback, holding one map.
struct Served {
  explicit Served(const BenchmarkMap& source, int moves)
      : map(LoadAndSettle(world, source.ToMap(moves))) {}

  rpc::Metrics metrics;
  world::World world;
  std::shared_ptr<world::LiveMap> map;
  rpc::Api api{world, metrics};
  std::unique_ptr<transport::GrpcServer> server =
      transport::GrpcServer::Start({"127.0.0.1:0"}, api).value();
  Client client{server->addresses().front()};
};

// Answers every call with replies that were made ahead.
class EmptyService final : public v1::PathService::Service {
 public:
  EmptyService(v1::FindPathResponse one, v1::FindPathsResponse many)
      : one_(std::move(one)), many_(std::move(many)) {
    server_ = grpc::ServerBuilder()
                  .AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port_)
                  .RegisterService(this)
                  .BuildAndStart();
  }

  std::string address() const { return absl::StrCat("127.0.0.1:", port_); }

 private:
  grpc::Status FindPath(grpc::ServerContext* /*context*/, const v1::FindPathRequest* /*request*/,
                        v1::FindPathResponse* response) override {
    *response = one_;
    return grpc::Status::OK;
  }
  grpc::Status FindPaths(grpc::ServerContext* /*context*/, const v1::FindPathsRequest* /*request*/,
                         v1::FindPathsResponse* response) override {
    *response = many_;
    return grpc::Status::OK;
  }
  grpc::Status StreamPaths(
      grpc::ServerContext* /*context*/,
      grpc::ServerReaderWriter<v1::StreamPathsResponse, v1::StreamPathsRequest>* stream) override {
    v1::StreamPathsResponse response;
    *response.mutable_answer() = one_;
    for (v1::StreamPathsRequest request; stream->Read(&request);) stream->Write(response);
    return grpc::Status::OK;
  }

  v1::FindPathResponse one_;
  v1::FindPathsResponse many_;
  int port_ = 0;
  std::unique_ptr<grpc::Server> server_;
};

// The mean microseconds a query when `threads` share the map's trips, several times over.
double InProcess(const BenchmarkMap& source, const world::Snapshot& snapshot, int threads) {
  constexpr size_t kShare = 64;
  const size_t total = 30'000 / kShare * kShare;
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    route::Searcher searcher;
    for (size_t first = next.fetch_add(kShare); first < total; first = next.fetch_add(kShare)) {
      for (size_t i = first; i < first + kShare; ++i) {
        const Trip trip = source.trips[i % source.trips.size()];
        searcher.FindPath(snapshot.view(), {trip.start, trip.goal});
      }
    }
  };
  return Microseconds([&] {
           std::vector<std::jthread> workers(threads);
           for (std::jthread& worker : workers) worker = std::jthread(work);
         }) /
         static_cast<double>(total);
}

Query QueryOf(Trip trip) { return {{trip.start.x, trip.start.y}, {trip.goal.x, trip.goal.y}}; }

}  // namespace

void RaceOverTheWire(const Options& options) {
  PrintHeader("Mean microseconds a query.", {"Map", "`keiro scen`", "Fastest peer, in-process",
                                             "Lead", "One thread", "Two threads", "Gain"});
  for (const BenchmarkMap& source : options.ReadMaps()) {
    const Served served(source, options.moves);
    const std::string file = source.path + ".scen";
    const std::array words = {"keiro", "scen", served.map->name().c_str(), file.c_str()};
    const auto command = std::get<cli::Invocation>(
        cli::ParseCommandLine(words.size(), words.data(), cli::AddScenCommand));
    const auto scen = [&] {
      std::vector<double> seconds(5);
      for (double& own : seconds) own = command.run(served.client).value().json["seconds"];
      return Quantile(seconds, 0.5) * 1e6 / static_cast<double>(source.trips.size());
    };
    const Lead lead = RaceWithPeers(source, {scen}, options.still_peers, file, options.rounds);
    const world::Snapshot snapshot = served.map->Read();
    const std::vector<double> threads = Race({[&] { return InProcess(source, snapshot, 1); },
                                              [&] { return InProcess(source, snapshot, 2); }},
                                             options.rounds);
    const bool raced = !options.still_peers.empty();
    PrintRow({source.name, Figure(lead.own[0]), raced ? Figure(lead.own[0] * lead.ratio()) : "-",
              raced ? Times(lead.ratio()) : "-", Figure(threads[0]), Figure(threads[1]),
              Times(threads[0] / threads[1])});
  }
}

void MeasureCalls(const Options& options) {
  const BenchmarkMap source = options.ReadMaps().front();
  const Served served(source, options.moves);
  const std::string& map = served.map->name();
  std::vector<Query> batch;  // Scenario files begin with their shortest trips.
  for (size_t i = 0; i < 256; ++i) batch.push_back(QueryOf(source.trips[i % source.trips.size()]));
  const Query middling = QueryOf(source.trips[source.trips.size() / 2]);
  const EmptyService empty(served.client.FindPath(map, middling.start, middling.goal).value(),
                           served.client.FindPaths(map, batch).value());
  const Client empty_client(empty.address());

  PrintHeader("Median microseconds a call, on " + source.name + ".",
              {"Call", "Keiro", "Empty handler", "Ratio"});
  const auto compare = [&](const std::string& what, int rounds,
                           const std::function<Contender(const Client&)>& caller) {
    const std::vector<double> times = Race({caller(served.client), caller(empty_client)}, rounds);
    PrintRow({what, Figure(times[0]), Figure(times[1]), Times(times[0] / times[1])});
  };
  size_t next = 0;
  const auto any_query = [&] { return QueryOf(source.trips[++next * 7919 % source.trips.size()]); };
  for (const std::chrono::milliseconds idle :
       {std::chrono::milliseconds(0), std::chrono::milliseconds(1050)}) {
    const int rounds = idle.count() == 0 ? 3001 : 3 * options.rounds;
    const std::string after = idle.count() == 0 ? "" : ", after an idle second";
    compare("Unary" + after, rounds, [&](const Client& client) {
      return [&] {
        const Query query = any_query();
        std::this_thread::sleep_for(idle);
        return Microseconds([&] { client.FindPath(map, query.start, query.goal).value(); });
      };
    });
    compare("Stream" + after, rounds, [&](const Client& client) {
      return [&, stream = std::make_shared<PathStream>(client.StreamPaths(map))] {
        const Query query = any_query();
        std::this_thread::sleep_for(idle);
        return Microseconds([&] {
          stream->Send(0, query.start, query.goal);
          stream->Receive().value();
        });
      };
    });
  }
  compare("Batch of 256 short paths", 1001, [&](const Client& client) {
    return [&] { return Microseconds([&] { client.FindPaths(map, batch).value(); }); };
  });
}

}  // namespace keiro::bench
