#include "tests/bench/overload.h"

#include <grpcpp/grpcpp.h>

#include <algorithm>
#include <chrono>
#include <ctime>
#include <functional>
#include <map>
#include <memory>
#include <thread>
#include <vector>

#include "absl/strings/str_cat.h"
#include "client/load/terrain.h"
#include "keiro/v1/path_service.grpc.pb.h"
#include "tests/bench/benchmark_map.h"
#include "tests/bench/race.h"
#include "tests/bench/table.h"
#include "tests/e2e/fixture/test_server.h"

namespace keiro::bench {
namespace {

using Wall = std::chrono::system_clock;  // The one that gRPC's deadlines are on.
using Seconds = std::chrono::duration<double>;

constexpr int kRounds = 5;
constexpr int kTownSide = 1536;
constexpr int kHugeSide = 5001;

// Sends one request again and again, and never retries.
class Crowd {
 public:
  Crowd(const std::string& address, v1::FindPathRequest request)
      : stub_(grpc::CreateChannel(address, grpc::InsecureChannelCredentials())),
        request_(std::move(request)) {}

  void Send() {
    auto call = std::make_unique<Pending>();
    call->reader = stub_.AsyncFindPath(&call->context, request_, &replies_);
    Pending& own = *call;
    own.reader->Finish(&own.response, &own.status, call.release());
    ++in_flight_;
  }

  // Takes one reply, unless none comes by then.
  bool Receive(Wall::time_point until = Wall::time_point::max()) {
    void* tag = nullptr;
    bool ok = false;
    if (replies_.AsyncNext(&tag, &ok, until) != grpc::CompletionQueue::GOT_EVENT) return false;
    const std::unique_ptr<Pending> call(static_cast<Pending*>(tag));
    --in_flight_;
    if (call->status.ok()) {
      millis_.push_back(Seconds(Wall::now() - call->sent).count() * 1000);
    } else {
      Require(call->context.GetServerTrailingMetadata().count("keiro-retry") == 1,
              call->status.error_message());
    }
    return true;
  }

  void Drain() {
    while (in_flight_ > 0) Receive();
  }

  // How long each call took that was answered since this was last asked.
  std::vector<double> TakeMillis() { return std::exchange(millis_, {}); }

 private:
  struct Pending {
    Wall::time_point sent = Wall::now();
    grpc::ClientContext context;
    std::unique_ptr<grpc::ClientAsyncResponseReader<v1::FindPathResponse>> reader;
    v1::FindPathResponse response;
    grpc::Status status;
  };

  v1::PathService::Stub stub_;
  const v1::FindPathRequest request_;
  grpc::CompletionQueue replies_;
  int in_flight_ = 0;
  std::vector<double> millis_;
};

v1::PathOptions PlainAStar() {
  v1::PathOptions options;
  options.set_algorithm(v1::ALGORITHM_ASTAR);
  options.set_detail(v1::DETAIL_COST);
  return options;
}

Cell OpenCellNear(const Client& client, const std::string& map, Cell cell) {
  const v1::Cells found = client.FindNearest(map, {cell}).value().nearest();
  return {found.xy(0), found.xy(1)};
}

// The first trip from the town's corner for which A* takes this long.
v1::FindPathRequest TripTaking(const Client& client, double millis) {
  const Cell start = OpenCellNear(client, "town", {0, 0});
  for (int x = 64; x < kTownSide; x += 8) {
    const Cell goal = OpenCellNear(client, "town", {x, x / 2});
    const auto find = [&] {
      return Microseconds([&] { client.FindPath("town", start, goal, PlainAStar()).value(); });
    };
    if (std::min({find(), find(), find()}) < millis * 1000) continue;
    v1::FindPathRequest request;
    request.set_map("town");
    *request.mutable_start() = ToProto(start);
    *request.add_goals() = ToProto(goal);
    *request.mutable_options() = PlainAStar();
    return request;
  }
  throw std::runtime_error("no trip takes long enough");
}

// The most calls a second that are answered, with any number of callers who wait for each.
double PeakRate(Crowd& crowd) {
  double peak = 0;
  for (const unsigned per_core : {1, 2, 4}) {
    for (unsigned i = 0; i < per_core * std::thread::hardware_concurrency(); ++i) crowd.Send();
    for (const auto end = Wall::now() + std::chrono::seconds(2); crowd.Receive(end);) crowd.Send();
    peak = std::max(peak, static_cast<double>(crowd.TakeMillis().size()) / 2);
    crowd.Drain();
    crowd.TakeMillis();
  }
  return peak;
}

// Offers calls at `rate` whatever comes back, and then sees how soon a lone one is answered.
std::vector<double> OfferLoad(const e2e::TestServer& server, Crowd& crowd, double rate, double peak,
                              int seconds) {
  const auto mebibytes = [&] { return server.Metric("keiro_memory_bytes") / (1 << 20); };
  const Wall::time_point begin = Wall::now();
  const auto at = [&](double time) {
    return begin + std::chrono::duration_cast<Wall::duration>(Seconds(time));
  };
  double early_memory = 0;
  std::jthread sampler([&] {
    std::this_thread::sleep_until(at(seconds / 5.0));
    early_memory = mebibytes();
  });
  const std::clock_t clock_before = std::clock();
  int sent = 0;
  for (; Wall::now() < at(seconds); ++sent) {
    while (crowd.Receive(at(sent / rate))) {
    }
    crowd.Send();
  }
  const double own_share = static_cast<double>(std::clock() - clock_before) / CLOCKS_PER_SEC /
                           seconds / std::thread::hardware_concurrency();
  const std::vector<double> millis = crowd.TakeMillis();
  const double recovery = Microseconds([&] {
    crowd.Drain();
    crowd.Send();
    crowd.TakeMillis();
    crowd.Drain();
  });
  Require(crowd.TakeMillis().size() == 1, "a call was shed after the load had ended");
  sampler.join();
  const double answered = static_cast<double>(millis.size()) / seconds;
  return {peak,
          sent / peak / seconds,
          answered,
          100 * answered / peak,
          100 * own_share,
          Quantile(millis, 0.99),
          early_memory,
          mebibytes(),
          recovery / 1000};
}

// The microseconds of small queries, a millisecond apart, for this long or until `over`.
std::vector<double> TimeSmallQueries(const Client& client, int seconds,
                                     const std::function<bool()>& over) {
  const Cell start = OpenCellNear(client, "town", {500, 500});
  const Cell goal = OpenCellNear(client, "town", {540, 520});
  std::vector<double> times;
  for (const auto end = Wall::now() + std::chrono::seconds(seconds); Wall::now() < end;) {
    if (times.size() % 100 == 99 && over()) break;
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    times.push_back(Microseconds([&] { client.FindPath("town", start, goal).value(); }));
  }
  return times;
}

void MeasureNeighbours(const e2e::TestServer& server, const Client& client, int seconds) {
  PrintHeader("Microseconds a small query.",
              {"Beside", "Median", "99th percentile", "Against idle", "Queries"});
  const auto never = [] { return false; };
  const std::vector<double> idle = TimeSmallQueries(client, seconds, never);
  const auto print = [&](const std::string& what, const std::vector<double>& times) {
    PrintRow({what, Figure(Quantile(times, 0.5)), Figure(Quantile(times, 0.99)),
              Times(Quantile(times, 0.99) / Quantile(idle, 0.99)), absl::StrCat(times.size())});
  };
  print("Nothing", idle);

  const Terrain terrain = load::GenerateTerrain(kHugeSide, /*seed=*/1);
  client.CreateMap("huge", terrain).value();
  const auto indexed = [&] { return client.GetMap("huge").value().indexes().ready(); };
  print("The indexing of a 5001x5001 map", TimeSmallQueries(client, seconds, indexed));
  client.WaitForIndexes("huge").value();

  const Cell corner = OpenCellNear(client, "huge", {0, 0});
  const Cell far = OpenCellNear(client, "huge", {kHugeSide - 1, kHugeSide * 3 / 4});
  const Client other(server.address());
  const auto beside = [&](const std::string& what, const std::function<void()>& call) {
    const std::jthread caller([&](const std::stop_token& stop) {
      while (!stop.stop_requested()) call();
    });
    print(what, TimeSmallQueries(client, seconds, never));
  };
  beside("A* across it", [&] { other.FindPath("huge", corner, far, PlainAStar()).value(); });
  beside("Flow fields of it", [&] { other.FindFlowField("huge", {.cells = {corner}}).value(); });
  beside("Batches of those searches, on every core", [&] {
    other.FindPaths("huge", std::vector<Query>(8, {corner, far}), PlainAStar()).value();
  });
}

}  // namespace

void MeasureOverload(int seconds) {
  const e2e::TestServer server;
  const Client client(server.address(), absl::Minutes(10));
  client.CreateMap("town", load::GenerateTerrain(kTownSide, /*seed=*/1)).value();
  client.WaitForIndexes("town").value();

  PrintHeader("Medians for calls offered at a steady rate, by a client on the same cores.",
              {"Call, ms", "Peak, a second", "Times that offered", "Answered, a second",
               "% of the peak", "Client's % of the cores", "99th percentile, ms", "MiB, a fifth in",
               "MiB at the end", "Recovery, ms"});
  for (const double millis : {5, 10}) {
    Crowd crowd(server.address(), TripTaking(client, millis));
    std::map<size_t, std::vector<double>> columns;
    for (int round = 0; round < kRounds; ++round) {
      const double peak = PeakRate(crowd);
      for (size_t column = 0;
           const double figure : OfferLoad(server, crowd, 10 * peak, peak, seconds))
        columns[column++].push_back(figure);
    }
    Row row = {Figure(millis)};
    for (const auto& [column, figures] : columns) row.push_back(Figure(Quantile(figures, 0.5)));
    PrintRow(row);
  }
  MeasureNeighbours(server, client, seconds);
}

}  // namespace keiro::bench
