// Three servers that share a real PostgreSQL, alone and behind a real HAProxy.

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/time/clock.h"
#include "tests/e2e/fixture/postgres.h"
#include "tests/e2e/fixture/test_server.h"
#include "tests/e2e/fixture/workload.h"

namespace keiro::e2e {
namespace {

using absl::StatusCode;

class ReplicaTest : public ServerTest {
 protected:
  // Each has an address for life, so that the proxy finds it again after a restart.
  void Start(int replica) {
    const std::vector<std::string> flags = {
        "--store", postgres.url(), "--listen", Socket(replica), "--http", http_addresses[replica]};
    http_addresses[replica] = replicas[replica].emplace(flags).http_address();
  }
  std::string Socket(int replica) const {
    return absl::StrCat("unix:", scratch.string(), "/", replica, ".sock");
  }
  Client Started(int replica) {
    Start(replica);
    return Client(Socket(replica), {.retry_for = absl::ZeroDuration()});
  }

  // Starts every replica and the proxy, and returns the proxy's address.
  std::string StartAll() {
    const std::string socket = scratch / "proxy.sock";
    std::vector<std::string> command = {"env", "PROXY_GRPC=" + socket,
                                        "PROXY_HTTP=" + socket + "2"};
    for (int i = 0; i < 3; ++i) {
      Start(i);
      command.push_back(absl::StrCat("REPLICA_", i, "_GRPC=", Socket(i).substr(5)));
      command.push_back(absl::StrCat("REPLICA_", i, "_HTTP=", http_addresses[i]));
    }
    command.insert(command.end(), {"/usr/sbin/haproxy", "-f", KEIRO_HAPROXY_CONFIG});
    proxy.emplace(command);
    EXPECT_TRUE(Eventually([&] { return Client("unix:" + socket).IsServing().value_or(false); }));
    return "unix:" + socket;
  }

  Postgres postgres;
  std::array<std::optional<TestServer>, 3> replicas;
  // Where no other test can take a port while its replica is down.
  std::array<std::string, 3> http_addresses = {"127.0.7.1:0", "127.0.7.2:0", "127.0.7.3:0"};
  std::optional<Process> proxy;
};

TEST_F(ReplicaTest, KillsAndDatabaseRestartsUnderLoadLeaveOneTrueHistory) {
  const std::string front = StartAll();
  Workload routed({front}, "routed");
  Workload scattered({front, Socket(0), Socket(1), Socket(2)}, "scattered");
  for (int round = 0; round < 4 * test::SeedFactor(); ++round) {
    for (const Workload* workload : {&routed, &scattered}) workload->AwaitEdits(30);
    if (const int victim = round % 4; victim < 3) {
      replicas[victim]->Kill();
      for (const Workload* workload : {&routed, &scattered}) workload->AwaitEdits(30);
      Start(victim);
    } else {
      postgres.Crash();
      postgres.Start();
    }
  }
  for (Workload* workload : {&routed, &scattered}) {
    workload->AwaitEdits(30);
    EXPECT_EQ(workload->Finish(), "");
  }
  RecordProperty("edits", routed.edits() + scattered.edits());
  RecordProperty("repeats", routed.repeats() + scattered.repeats());
}

TEST_F(ReplicaTest, EachSeesAtOnceWhatAnotherDid) {
  const Client one = Started(0);
  const Client other = Started(1);
  EXPECT_THAT(other.GetMap("town"), Fails(StatusCode::kNotFound, "town"));
  ASSERT_TRUE(one.CreateMap("town", {"...", "..."}, {.ephemeral = true}).ok());
  EXPECT_TRUE(other.ListMaps()->at(0).ephemeral());
  EXPECT_TRUE(other.CreateMap("town", {"...", "..."}, {.ephemeral = true})->unchanged());

  SessionGroup group = other.OpenGroup("town").value();
  ASSERT_TRUE(group.Tick(TickBuilder().Open(1, {0, 0}, {2, 0})).ok());
  GroupWatch watch = group.Watch();
  EXPECT_EQ(watch.Next().value().sessions(0).path().cost(), 2);
  const EditOptions once = {.request_id = "wall"};
  const uint64_t version = one.EditMap("town", {Block({1, 0})}, once)->version();
  EXPECT_EQ(watch.Next().value().sessions(0).path().cost(), 4);
  EXPECT_TRUE(other.ApplyEdit("town", {Block({1, 0})}, once)->repeated());

  // So many changes are compacted away before the other has seen them.
  ASSERT_TRUE(one.EditMap("town", std::vector(2000, PutObstacle("cart", {1, 1}))).ok());
  EXPECT_TRUE(Eventually([&] {
    return postgres.Psql({"-c", "SELECT count(*) FROM keiro_records"}) == "1\n";
  }));
  EXPECT_EQ(other.GetMap("town")->version(), version + 1);
  EXPECT_EQ(group.Read(1)->session().path().status(), v1::PATH_STATUS_UNREACHABLE);

  ASSERT_TRUE(other.ForkMap("town", "fork").ok());
  ASSERT_TRUE(one.CreateMap("town", {"#."}, {.replace = true}).ok());
  EXPECT_EQ(ErrorGroupEnd(group.Tick().status()), GroupEnd::kMapDeleted);
  EXPECT_EQ(other.ReadCells("town")->cells, "#.");
  EXPECT_EQ(one.ListObstacles("fork")->obstacles_size(), 1);
  ASSERT_TRUE(one.DeleteMap("fork").ok());
  EXPECT_THAT(other.FindPath("fork", {0, 0}, {0, 1}), Fails(StatusCode::kNotFound, "fork"));
  EXPECT_EQ(other.ListMaps()->size(), 1);
}

TEST_F(ReplicaTest, AnswersNothingWithoutItsDatabaseAndEndsLeasesOfOthers) {
  const Client one = Started(0);
  const Client other = Started(1);
  ASSERT_TRUE(one.CreateMap("town", {"..."}).ok());
  postgres.Crash();
  EXPECT_THAT(one.FindPath("town", {0, 0}, {2, 0}), Fails(StatusCode::kUnavailable, "PostgreSQL"));
  EXPECT_TRUE(Eventually([&] { return replicas[0]->Get("/healthz").status == 503; }));
  postgres.Start();
  EXPECT_TRUE(Eventually([&] { return replicas[0]->Get("/healthz").status == 200; }));

  for (const char* fork : {"used", "left"}) ASSERT_TRUE(one.ForkMap("town", fork, 1).ok());
  replicas[0]->Kill();
  EXPECT_TRUE(Eventually([&] {
    EXPECT_TRUE(other.FindPath("used", {0, 0}, {2, 0}).ok());
    return !other.GetMap("left").ok();
  }));
  EXPECT_TRUE(other.RenewLease("used").ok());
}

TEST_F(ReplicaTest, ALeaseThatWasRenewedIsNotEndedByAStallOrBySweepsUnderWay) {
  const Client one = Started(0);
  const Client other = Started(1);
  ASSERT_TRUE(one.CreateMap("town", {"..."}).ok());
  constexpr int kForks = 60;
  for (int i = 0; i < kForks; ++i) ASSERT_TRUE(one.ForkMap("town", std::to_string(i), 2).ok());
  EXPECT_TRUE(Eventually([&] { return !one.GetMap("0").ok(); }));
  for (int i = kForks - 1; i > 0; --i) {
    const std::string fork = std::to_string(i);
    if (other.RenewLease(fork).ok()) {
      EXPECT_EQ(one.GetMap(fork).status(), absl::OkStatus());
    }
  }
  ASSERT_TRUE(one.ForkMap("town", "kept", 2).ok());
  postgres.Psql({"-c", "BEGIN; LOCK keiro_maps; SELECT pg_sleep(4.2); COMMIT"});
  absl::SleepFor(absl::Milliseconds(700));  // A round of each replica's upkeep.
  EXPECT_EQ(other.RenewLease("kept").status(), absl::OkStatus());
}

TEST_F(ReplicaTest, FollowsADatabaseThatHasGoneBack) {
  const Client one = Started(0);
  const Client other = Started(1);
  for (const int later_edits : {0, 1, 2}) {
    ASSERT_TRUE(one.CreateMap("town", {std::string(4 + later_edits, '.')}, {.replace = true}).ok());
    ASSERT_TRUE(one.EditMap("town", {Block({0, 0})}).ok());
    postgres.Psql({"-c",
                   "UPDATE keiro_maps SET version = born, stamp = 0; "
                   "DELETE FROM keiro_records WHERE version > (SELECT born FROM keiro_maps)"});
    for (int x = 1; x <= later_edits; ++x) ASSERT_TRUE(other.EditMap("town", {Block({x, 0})}).ok());
    EXPECT_EQ(one.ReadCells("town")->covered, other.ReadCells("town")->covered);
    EXPECT_FALSE(one.ReadCells("town")->covered[0]);
  }
}

TEST_F(ReplicaTest, LetsGoOfIdleMapsAndOfDamagedOnes) {
  const TestServer forgetful({"--store", postgres.url(), "--idle-map-seconds", "1"});
  const Client one(forgetful.address());
  const Client other = Started(0);
  ASSERT_TRUE(one.CreateMap("town", {"..."}).ok());
  SessionGroup group = one.OpenGroup("town").value();
  ASSERT_TRUE(group.Tick(TickBuilder().Open(1, {0, 0}, {2, 0})).ok());
  EXPECT_TRUE(Eventually([&] { return forgetful.Metric("keiro_maps") == 0; }));
  ASSERT_TRUE(other.GetMap("town").ok());
  ASSERT_TRUE(one.EditMap("town", {Block({1, 0})}).ok());
  EXPECT_EQ(group.Read(1)->session().path().status(), v1::PATH_STATUS_UNREACHABLE);

  postgres.Psql({"-c", "UPDATE keiro_records SET checksum = 0"});
  EXPECT_THAT(other.GetMap("town"), Fails(StatusCode::kDataLoss, "in map \"town\""));
  EXPECT_EQ(other.DeleteMap("town"), absl::OkStatus());
}

TEST_F(ReplicaTest, OpensFormat1AndBacksItUpForSqlite) {
  postgres.Psql({"--file", KEIRO_FORMATS_DIR "/1/postgresql.sql"});
  const Client replica = Started(0);
  const std::string file = scratch / "backup";
  ASSERT_EQ(Process({KEIRO_SERVER, "backup", file, "--store", postgres.url()}).Wait().err, "");
  const std::string data = scratch / "data";
  ASSERT_EQ(Process({KEIRO_SERVER, "restore", file, "--data-dir", data}).Wait().err, "");
  const TestServer lone({"--data-dir", data});
  for (const Client& reader : {replica, Client(lone.address())}) {
    for (const char* map : {"town", "fork"}) {
      EXPECT_EQ(reader.ReadCells(map)->cells, "..........~~..#..~~~...................T");
      EXPECT_EQ(reader.ListObstacles(map)->obstacles(0).id(), "cart");
      EXPECT_EQ(reader.ListLinks(map)->links(0).id(), "stairs");
      EXPECT_EQ(reader.GetMap(map)->profiles_size(), 2);
    }
  }
}

}  // namespace
}  // namespace keiro::e2e
