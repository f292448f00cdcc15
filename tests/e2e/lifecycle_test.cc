// The server as a process: its log, its health, its signals and the limits of its gRPC port.
#include <csignal>
#include <list>
#include <memory>
#include <string>
#include <vector>

#include "absl/strings/str_split.h"
#include "keiro/v1/path_service.grpc.pb.h"
#include "keiro/v1/session_service.grpc.pb.h"
#include "nlohmann/json.hpp"
#include "tests/e2e/fixture/from_text.h"
#include "tests/e2e/fixture/postgres.h"
#include "tests/e2e/wire/http_client.h"
#include "tests/e2e/wire/launch_test.h"
#include "tests/e2e/wire/raw_call.h"

namespace keiro::e2e {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using Code = absl::StatusCode;

// A stream of queries on the map "dot", which has been asked one.
struct AskedStream {
  explicit AskedStream(const std::shared_ptr<grpc::Channel>& channel)
      : stream(v1::PathService::Stub(channel).StreamPaths(&context)) {
    stream->Write(FromText("query {map: 'dot' start {} goals {}}"));
    answered = Read();
  }

  bool Read() const {
    v1::StreamPathsResponse response;
    return stream->Read(&response);
  }

  // Waits for the server to end it.
  absl::Status End() const { return Read() ? absl::OkStatus() : FromGrpc(stream->Finish()); }

  grpc::ClientContext context;
  std::unique_ptr<grpc::ClientReaderWriter<v1::StreamPathsRequest, v1::StreamPathsResponse>> stream;
  bool answered = false;
};

class LogTest : public LaunchTest {
 protected:
  // A name that would forge a line, or colour a terminal, and is not UTF-8.
  static constexpr const char* kOddFile = R"(--make-token $'a"\n{}\e[31m%v\xff')";

  static std::vector<std::string> Lines(const std::string& log) {
    return absl::StrSplit(log, '\n', absl::SkipEmpty());
  }
};

TEST_F(LogTest, IsOneJsonObjectALineInWhichTextStaysText) {
  Launched server = Launch(kOddFile);
  std::vector<nlohmann::json> events;
  for (const std::string& line : Lines(server.Stop())) {
    events.push_back(nlohmann::json::parse(line));
    for (const char* key : {"time", "level", "message"})
      EXPECT_TRUE(events.back()[key].is_string()) << line;
  }
  const auto event = [&](const std::string& message) {
    for (const nlohmann::json& each : events) {
      if (each["message"] == message) return each;
    }
    return nlohmann::json();
  };
  EXPECT_EQ(event("made a token for callers").value("file", ""), "a\"\n{}\x1b[31m%v\uFFFD");
  EXPECT_EQ(event("serving").value("grpc", ""), server.grpc);
  EXPECT_EQ(event("stopping").value("level", ""), "info");
}

TEST_F(LogTest, IsEscapedAsTextToo) {
  EXPECT_THAT(Launch(absl::StrCat("--log-format text ", kOddFile)).Stop(),
              HasSubstr(R"(Z info: made a token for callers file="a\"\n{}\u001b[31m%v\ufffd")"));
}

TEST_F(LogTest, KeepsToItsLevelAndDoesNotRepeatARefusal) {
  Launched server = Launch("--log-level warning --make-token token");
  for (int i = 0; i < 20; ++i) {
    EXPECT_EQ(HttpClient(server.http).Ask(PostText("MapService/ListMaps", "{}")).status, 401);
  }
  const std::vector<std::string> lines = Lines(server.Stop());
  EXPECT_THAT(lines, testing::Each(HasSubstr(R"("refused a call","peer":"127.0.0.1:)")));
  EXPECT_THAT(lines.size(), testing::AllOf(testing::Gt(0), testing::Lt(20)));
}

TEST_F(LogTest, ThatCannotBeWrittenDoesNotEndTheServer) {
  // A pipe with no reader raises SIGPIPE, and a file at its limit SIGXFSZ.
  for (const char* setup : {"exec 2> >(true); wait $!", "ulimit -f 0"}) {
    Launched server = Launch("", setup);
    EXPECT_EQ(Curl(server.http + "/healthz"), "200 ok\n") << setup;
    EXPECT_EQ(server.Stop(), "");
  }
}

using ReadinessTest = LaunchTest;

TEST_F(ReadinessTest, FollowsASharedStoreOnBothPorts) {
  Postgres postgres;
  Launched server = Launch("--store '" + postgres.url() + "'");
  const Client client(server.grpc);
  postgres.Crash();
  Await([&] { return !client.IsServing().value(); });
  EXPECT_EQ(Curl(server.http + "/healthz"), "503 not ready\n");
  postgres.Start();
  Await([&] { return client.IsServing().value(); });
  EXPECT_EQ(Curl(server.http + "/healthz"), "200 ok\n");
  EXPECT_THAT(server.Stop(), testing::AllOf(HasSubstr("unhealthy"), HasSubstr("healthy again")));
}

using DrainTest = LaunchTest;

TEST_F(DrainTest, TurnsHealthOffAndKeepsServingAndThenEndsTheStreams) {
  Launched server = Launch("--drain-seconds 3600");
  const Client client(server.grpc);
  client.CreateMap("dot", {"."}).value();
  const SessionGroup group = client.OpenGroup("dot").value();
  const auto channel = PlainChannel(server.grpc);
  grpc::ClientContext context;
  const auto watch = v1::SessionService::Stub(channel).WatchGroup(
      &context, FromText("group: '" + group.id() + "'"));
  v1::WatchGroupResponse news;
  ASSERT_TRUE(watch->Read(&news));

  server.process.Signal(SIGTERM);
  Await([&] { return !client.IsServing().value(); });
  EXPECT_EQ(Curl(server.http + "/healthz"), "503 not ready\n");
  EXPECT_THAT(Curl(server.http + "/keiro.v1.MapService/ListMaps --json {}"), HasSubstr("dot"));
  const AskedStream paths(channel);
  EXPECT_TRUE(paths.answered);

  server.Stop();  // A second signal cuts the drain short.
  EXPECT_THAT(paths.End(), Fails(Code::kUnavailable, "stopping"));
  ASSERT_FALSE(watch->Read(&news));
  EXPECT_THAT(FromGrpc(watch->Finish()), Fails(Code::kUnavailable, "stopping"));
}

TEST_F(DrainTest, EndsByItselfAndLetsACallInProgressFinish) {
  Launched server = Launch("--drain-seconds 0.1");
  HttpClient idle(server.http);
  HttpClient calling(server.http);
  const char* const headers = "Content-Length: 2\r\nExpect: 100-continue\r\n";
  ASSERT_EQ(calling.Ask(PostText("MapService/ListMaps", "", headers)).status, 100);
  server.process.Signal(SIGINT);
  EXPECT_EQ(idle.ReadToEnd(), "");
  EXPECT_EQ(calling.Ask("{}").status, 200);
  const Outcome outcome = server.process.Wait();
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  EXPECT_EQ(outcome.out, "");  // Nothing follows the line with the addresses.
}

class GrpcPortTest : public LaunchTest {
 protected:
  static absl::Status List(const std::shared_ptr<grpc::Channel>& channel,
                           const std::string& request = "", const std::string& header = "") {
    return RawCall(channel, "/keiro.v1.MapService/ListMaps", request, header).status();
  }
};

TEST_F(GrpcPortTest, RequestsAndHeadersHaveLimits) {
  const Launched server = Launch("");
  const auto channel = PlainChannel(server.grpc);
  EXPECT_THAT(List(channel, std::string((4 << 20) + 1, ' ')),
              Fails(Code::kResourceExhausted, "4194304"));
  EXPECT_EQ(List(channel, "", std::string(15'000, 'a')), absl::OkStatus());
  // gRPC ends either the call or its connection.
  EXPECT_THAT(List(channel, "", std::string(17'000, 'a')), Not(absl::OkStatus()));
}

TEST_F(GrpcPortTest, ACompressedRequestIsRefusedAndNotInflated) {
  const Launched server = Launch("");
  grpc::ChannelArguments gzip;
  gzip.SetCompressionAlgorithm(GRPC_COMPRESS_GZIP);
  EXPECT_THAT(List(grpc::CreateCustomChannel(server.grpc, grpc::InsecureChannelCredentials(), gzip),
                   std::string(5 << 20, ' ')),
              Fails(Code::kUnimplemented, "gzip"));
}

TEST_F(GrpcPortTest, StreamsHaveALimitThatLeavesRoomForCalls) {
  const Launched server = Launch("");
  Client(server.grpc).CreateMap("dot", {"."}).value();
  const auto channel = PlainChannel(server.grpc);
  std::list<AskedStream> streams;
  while (streams.size() < 2048) ASSERT_TRUE(streams.emplace_back(channel).answered);
  EXPECT_THAT(AskedStream(channel).End(), Fails(Code::kResourceExhausted, "2048"));
  EXPECT_EQ(List(channel), absl::OkStatus());
  streams.pop_back();
  Await([&] { return AskedStream(channel).answered; });
}

TEST_F(GrpcPortTest, AConnectionPastTheLimitIsClosedUntilAnotherLeaves) {
  Launched server = Launch("--grpc-connections 2");
  std::list<HttpClient> held;
  while (held.size() < 2) held.emplace_back(server.grpc);
  EXPECT_EQ(HttpClient(server.grpc).ReadToEnd(), "");
  held.pop_back();
  Await([&] { return List(PlainChannel(server.grpc)).ok(); });
  EXPECT_THAT(server.Stop(), HasSubstr("--grpc-connections"));
}

TEST_F(GrpcPortTest, AcceptsAgainAfterRunningOutOfDescriptors) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "the sanitizers need descriptors of their own";
#endif
  const Launched server = Launch("2>log", "ulimit -n 64");
  std::list<HttpClient> held;
  while (held.size() < 64) held.emplace_back(server.http);
  Await([&] { return Shell("grep -q 'Too many open files' log").exit_code == 0; });
  for (int i = 0; i < 8; ++i) held.emplace_back(server.grpc);
  held.clear();
  Await([&] { return List(PlainChannel(server.grpc)).ok(); });
  EXPECT_EQ(Curl(server.http + "/healthz"), "200 ok\n");
}

TEST_F(GrpcPortTest, ACallerThatAnswersNoPingIsDropped) {
  const Launched server = Launch("--grpc-keepalive 1");
  HttpClient mute(server.grpc);
  const std::string no_settings("\0\0\0\4\0\0\0\0\0", 9);
  mute.Send("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n" + no_settings);
  const std::string ping("\0\0\x08\x06\0\0\0\0\0", 9);
  EXPECT_THAT(mute.ReadToEnd(), HasSubstr(ping));
}

}  // namespace
}  // namespace keiro::e2e
