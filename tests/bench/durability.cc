#include "tests/bench/durability.h"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <filesystem>
#include <functional>
#include <optional>
#include <random>
#include <string>
#include <thread>
#include <vector>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "client/formats/map_writer.h"
#include "client/formats/text_file.h"
#include "tests/bench/race.h"
#include "tests/bench/table.h"
#include "tests/e2e/fixture/postgres.h"
#include "tests/e2e/fixture/test_server.h"

namespace keiro::bench {
namespace {

namespace fs = std::filesystem;
using e2e::TestServer;

constexpr int kManyClients = 64;
constexpr int kEditsBeforeRestart = 100'000;

using MakeEdit = std::function<v1::Change(int number, Rectangle cell)>;

v1::Change Door(int number, Rectangle cell) { return number % 2 == 0 ? Block(cell) : Open(cell); }

// Calls a second, when `clients` threads with a connection each share `calls` calls.
double RateOfCalls(const TestServer& server, int clients, int calls,
                   absl::FunctionRef<void(const Client&, int thread, int number)> call) {
  std::vector<Client> connections;
  for (int i = 0; i < clients; ++i) connections.emplace_back(server.address()).IsServing().value();
  std::atomic<int> next = 0;
  return 1e6 * calls / Microseconds([&] {
           std::vector<std::jthread> threads;
           threads.reserve(clients);
           for (int thread = 0; thread < clients; ++thread) {
             threads.emplace_back([&, thread] {
               for (int number = next++; number < calls; number = next++)
                 call(connections[thread], thread, number);
             });
           }
         });
}

Rectangle ScatteredCell(int number, grid::Extent extent) {
  std::minstd_rand random(absl::HashOf(number));
  return {static_cast<int>(random() % extent.width), static_cast<int>(random() % extent.height)};
}

// The most that any store could do with one sync for each edit.
double RateOfSyncs(const fs::path& file) {
  constexpr int kSyncs = 2000;
  const std::string page(4096, 'x');
  const int descriptor = open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
  const absl::Cleanup close_file = [&] { close(descriptor); };
  return 1e6 * kSyncs / Microseconds([&] {
           for (int i = 0; i < kSyncs; ++i)
             Require(
                 pwrite(descriptor, page.data(), page.size(), 0) > 0 && fdatasync(descriptor) == 0,
                 "cannot write " + file.string());
         });
}

void MeasureRates(const BenchmarkMap& source, const fs::path& scratch, int rounds) {
  const e2e::Postgres postgres;
  const TestServer lone({"--data-dir", scratch / "rates"});
  const TestServer replica({"--store", postgres.url()});
  struct Place {
    const TestServer* server;
    std::string map;
  };
  const std::vector<Place> places = {
      {&lone, "ephemeral"}, {&lone, "durable"}, {&replica, "shared"}};
  const Terrain terrain = {static_cast<uint32_t>(source.extent.width),
                           static_cast<uint32_t>(source.extent.height), source.cells};
  for (const auto& [server, map] : places) {
    const Client client(server->address());
    client.CreateMap(map, terrain, {.ephemeral = map == "ephemeral"}).value();
    client.WaitForIndexes(map).value();
    for (int i = 0; i < kManyClients; ++i) client.ForkMap(map, absl::StrCat(map, i)).value();
  }

  PrintHeader(absl::StrCat("Median calls a second on ", source.name, ". Each edit is of one cell."),
              {"Calls", "Bare syncs", "Ephemeral", "SQLite", "Share", "PostgreSQL", "Share"});
  const auto race = [&](const char* title, int clients, int calls, const auto& call) {
    std::vector<Contender> contenders = {[&] { return RateOfSyncs(scratch / "syncs"); }};
    for (const Place& place : places) {
      contenders.emplace_back([&] {
        return RateOfCalls(*place.server, clients, calls,
                           [&](const Client& client, int thread, int number) {
                             call(client, place.map, thread, number);
                           });
      });
    }
    const std::vector<double> rates = Race(contenders, rounds);
    PrintRow({title, Figure(rates[0]), Figure(rates[1]), Figure(rates[2]),
              Times(rates[2] / rates[1]), Figure(rates[3]), Times(rates[3] / rates[1])});
  };
  const auto ask = [&](const Client& client, const std::string& map, int /*thread*/, int number) {
    const Trip trip = source.trips[number % source.trips.size()];
    client.FindPath(map, {trip.start.x, trip.start.y}, {trip.goal.x, trip.goal.y}).value();
  };
  const auto edit = [&](const Client& client, const std::string& map, int /*thread*/, int number) {
    client.EditMap(map, {Door(number, ScatteredCell(number / 2, source.extent))}).value();
  };
  const auto edit_own = [&](const Client& client, const std::string& map, int thread, int number) {
    edit(client, absl::StrCat(map, thread), thread, number);
  };
  race("Queries, 1 client", 1, 3000, ask);
  race("Queries, 64 clients", kManyClients, 10'000, ask);
  race("Edits, 1 client", 1, 2000, edit);
  race("Edits, 64 clients on one map", kManyClients, 10'000, edit);
  race("Edits, 64 clients on a map each", kManyClients, 10'000, edit_own);
}

Row TimeRestart(const BenchmarkMap& source, const char* edits, const MakeEdit& make_edit,
                const fs::path& scratch, int rounds) {
  const std::string file = scratch / "map.txt";
  const auto text = formats::FormatMap(formats::MapFormat::kPlainRows, source.extent.width,
                                       source.extent.height, source.cells);
  Require(formats::WriteFile(file, text.value()).ok(), "cannot write " + file);
  std::optional<TestServer> server;
  const auto start = [&](const fs::path& folder, bool load) {
    server.emplace(std::vector<std::string>{"--data-dir", folder});
    if (load) {
      const e2e::Outcome outcome = server->StartKeiro({"map", "load", "map", file}).Wait();
      Require(outcome.exit_code == 0, outcome.err);
    }
    const Trip trip = source.trips.back();
    Client(server->address())
        .FindPath("map", {trip.start.x, trip.start.y}, {trip.goal.x, trip.goal.y})
        .value();
  };
  const auto time_start = [&](const fs::path& folder, bool load) {
    const double took = Microseconds([&] { start(folder, load); });
    server->Kill();
    if (load) fs::remove_all(folder);
    return took / 1000;
  };

  start(scratch / "edited", /*load=*/true);
  RateOfCalls(
      *server, kManyClients, kEditsBeforeRestart,
      [&](const Client& client, int /*thread*/, int number) {
        client.EditMap("map", {make_edit(number, ScatteredCell(number, source.extent))}).value();
      });
  server->Kill();
  const std::vector<double> times = Race({[&] { return time_start(scratch / "fresh", true); },
                                          [&] { return time_start(scratch / "edited", false); }},
                                         rounds);
  fs::remove_all(scratch / "edited");
  return {source.name, edits, Figure(times[0]), Figure(times[1]), Times(times[1] / times[0])};
}

}  // namespace

void MeasureDurability(const Options& options) {
  const fs::path scratch = fs::temp_directory_path() / absl::StrCat("keiro-bench-", getpid());
  fs::create_directory(scratch);
  const absl::Cleanup remove = [&] { fs::remove_all(scratch); };
  const std::vector<BenchmarkMap> maps = options.ReadMaps();
  MeasureRates(maps.front(), scratch, options.rounds);

  PrintHeader("Median milliseconds from starting a server to its first answer.",
              {"Map", "100,000 edits", "Fresh load", "Restart after a kill", "Ratio"});
  const auto new_obstacle = [](int number, Rectangle cell) {
    return PutObstacle(absl::StrCat("crate-", number), cell);
  };
  for (const BenchmarkMap& map : maps) {
    PrintRow(TimeRestart(map, "Each blocks or opens a cell", Door, scratch, options.rounds));
    PrintRow(TimeRestart(map, "Each adds an obstacle", new_obstacle, scratch, options.rounds));
  }
}

}  // namespace keiro::bench
