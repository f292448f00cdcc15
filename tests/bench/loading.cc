#include "tests/bench/loading.h"

#include <grpcpp/server_builder.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>
#include <optional>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "client/cli/map_source.h"
#include "client/formats/map_writer.h"
#include "client/formats/text_file.h"
#include "client/load/terrain.h"
#include "keiro/v1/map_service.grpc.pb.h"
#include "server/transport/grpc_server.h"
#include "tests/bench/benchmark_map.h"
#include "tests/bench/race.h"
#include "tests/bench/table.h"

namespace keiro::bench {
namespace {

// Takes a map's pages and drops them.
class EmptyMapService final : public v1::MapService::Service {
  grpc::Status UploadCells(grpc::ServerContext* /*context*/,
                           const v1::UploadCellsRequest* /*request*/,
                           v1::UploadCellsResponse* /*response*/) override {
    return grpc::Status::OK;
  }
  grpc::Status CreateMap(grpc::ServerContext* /*context*/, const v1::CreateMapRequest* /*request*/,
                         v1::CreateMapResponse* /*response*/) override {
    return grpc::Status::OK;
  }
};

}  // namespace

void MeasureLoading(int side, int rounds) {
  const Terrain terrain = load::GenerateTerrain(side, /*seed=*/1);
  const std::string text =
      formats::FormatMap(formats::MapFormat::kPlainRows, side, side, terrain.cells).value();
  const std::string path =
      std::filesystem::temp_directory_path() / absl::StrCat("keiro-bench-", getpid(), ".txt");
  Require(formats::WriteFile(path, text).ok(), "cannot write " + path);
  const absl::Cleanup remove = [&] { std::filesystem::remove(path); };
  const BenchmarkMap source = {"big", {side, side}, terrain.cells, {}};

  EmptyMapService empty;
  int port = 0;
  const auto empty_server =
      grpc::ServerBuilder()
          .AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port)
          .RegisterService(&empty)
          .BuildAndStart();
  const Client empty_client(absl::StrCat("127.0.0.1:", port));

  const auto read = [&] {
    const auto bytes = std::make_unique_for_overwrite<char[]>(text.size());  // NOLINT(*-c-arrays)
    return Microseconds([&] {
      Require(std::ifstream(path).read(bytes.get(), std::ssize(text)).good(),
              "cannot read " + path);
    });
  };
  const auto send = [&] {
    return Microseconds([&] { empty_client.CreateMap("big", terrain).value(); });
  };
  const auto build = [&] {
    world::World world;  // Freeing it is not timed.
    return Microseconds([&] { world.Create("big", source.ToMap()).value(); });
  };
  cli::MapSource file;
  file.name = "big";
  file.files = {path};
  // A server of its own each time, so that no index is still being built during the next round.
  const std::string data = path + ".data";
  const auto load = [&](const store::Location& location) {
    const absl::Cleanup remove_data = [&] { std::filesystem::remove_all(data); };
    rpc::Metrics metrics;
    const auto world = world::World::Open(location).value();
    rpc::Api api(*world, metrics);
    const auto server = transport::GrpcServer::Start({"127.0.0.1:0"}, api).value();
    const Client client(server->addresses().front());
    client.ListMaps().value();
    return Microseconds([&] { cli::LoadMap(client, file).value(); });
  };
  const auto in_memory = [&] { return load({}); };
  const auto stored = [&] { return load({store::Location::Kind::kFolder, data}); };
  const std::vector<double> times = Race({read, send, build, in_memory, stored}, rounds);
  const double floors = times[0] + times[1] + times[2];
  PrintTable(absl::StrCat("Median milliseconds for a text map of ", side, "x", side, "."),
             {"Read the file", "Send to an empty handler", "Build in-process", "Sum",
              "Load, ephemeral", "Ratio", "Load into SQLite", "Ratio"},
             {{Figure(times[0] / 1000), Figure(times[1] / 1000), Figure(times[2] / 1000),
               Figure(floors / 1000), Figure(times[3] / 1000), Times(times[3] / floors),
               Figure(times[4] / 1000), Times(times[4] / floors)}});
}

}  // namespace keiro::bench
