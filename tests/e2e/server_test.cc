// The server as other languages and operators meet it: raw gRPC, HTTP and signals.
#include <memory>
#include <string>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "keiro/v1/map_service.grpc.pb.h"
#include "keiro/v1/path_service.grpc.pb.h"
#include "tests/e2e/fixture/from_text.h"
#include "tests/e2e/fixture/test_server.h"
#include "tests/e2e/wire/raw_call.h"

namespace keiro::e2e {
namespace {

using ::testing::HasSubstr;
using Code = absl::StatusCode;
using Maps = v1::MapService::Stub;
using Paths = v1::PathService::Stub;

class GrpcTest : public ServerTest {
 protected:
  // Makes a unary call, with its request in protobuf's text format.
  template <typename Stub, typename Request, typename Response>
  absl::StatusOr<Response> Call(grpc::Status (Stub::*method)(grpc::ClientContext*, const Request&,
                                                             Response*),
                                const std::string& request) const {
    grpc::ClientContext context;
    Response response;
    const grpc::Status status = (Stub(channel).*method)(&context, FromText(request), &response);
    if (status.ok()) return response;
    return FromGrpc(status);
  }

  std::shared_ptr<grpc::Channel> channel = PlainChannel(server.address());
};

TEST_F(GrpcTest, CreatesAMapFromRowsAndAnswersWithNoMetadata) {
  EXPECT_EQ(Call(&Maps::CreateMap, "name: 'm' rows: ['...', '##.']").value().map().width(), 3);
  EXPECT_EQ(Call(&Paths::FindPath, "map: 'm' start {} goals {x: 2 y: 1}").value().path().cost(), 3);
}

TEST_F(GrpcTest, RefusesABadMap) {
  for (const char* fields : {
           "",
           "rows: ['...', '..']",
           "rows: '...' width: 4",
           "rows: '.' cells: '.' width: 1 height: 1",
           "cells: '.' width: 65535 height: 65535",
           "rows: '.' profile {moves: 5}",
           "rows: '.' profile {corners: 9}",
           "rows: '.' profile {terrains {terrain: 46}}",
           "rows: '.' profile {terrains {terrain: 256 weight: 1}}",
           "rows: '.' profile {terrains {terrain: 46 weight: 0}}",
           "rows: '.' profile {terrains {terrain: 46 weight: nan}}",
           "rows: '.' profile {terrains {terrain: 46 weight: 1.0005}}",
           "rows: '.' profile {terrains [{terrain: 46 weight: 1}, {terrain: 46 weight: 2}]}",
       }) {
    EXPECT_THAT(Call(&Maps::CreateMap, absl::StrCat("name: 'm' ", fields)),
                Fails(Code::kInvalidArgument, ""))
        << fields;
  }
  EXPECT_TRUE(client.ListMaps().value().empty());
}

TEST_F(GrpcTest, RefusesABadQuery) {
  CreateTown();
  for (const char* fields :
       {"goals {}", "start {}", "start {} goal_areas {}",
        "start {} goals {} options {algorithm: 99}", "start {} goals {} options {detail: 99}",
        "start {} goals {} options {profile {moves: 5}}"}) {
    EXPECT_THAT(Call(&Paths::FindPath, absl::StrCat("map: 'town' ", fields)),
                Fails(Code::kInvalidArgument, ""))
        << fields;
  }
  for (const char* fields : {"starts {xy: [0, 0]}", "starts {xy: 0} goals {xy: 0}",
                             "starts {xy: [0, 0] z: [0, 0]} goals {xy: [0, 0]}"}) {
    EXPECT_THAT(Call(&Paths::FindPaths, absl::StrCat("map: 'town' ", fields)),
                Fails(Code::kInvalidArgument, ""))
        << fields;
  }
}

TEST_F(GrpcTest, ABatchHasALimit) {
  CreateTown();
  const std::string cells =
      absl::StrCat("{xy: [", absl::StrJoin(std::vector(2 * 65537, 0), ","), "]}");
  EXPECT_THAT(Call(&Paths::FindPaths, absl::StrCat("map: 'town' starts ", cells, " goals ", cells)),
              Fails(Code::kInvalidArgument, "65536"));
}

TEST_F(GrpcTest, AnUploadTakesAPageTwiceButNoGapAndIsUsedOnce) {
  const std::string upload =
      "upload_id: '" + Call(&Maps::UploadCells, "cells: '..'").value().upload_id() + "' ";
  EXPECT_THAT(Call(&Maps::UploadCells, upload + "offset: 3 cells: '.'"),
              Fails(Code::kOutOfRange, ""));
  for (int i = 0; i < 2; ++i) {
    ASSERT_TRUE(Call(&Maps::UploadCells, upload + "offset: 2 cells: '#T'").ok());
  }
  ASSERT_TRUE(Call(&Maps::CreateMap, upload + "name: 'm' width: 2 height: 2").ok());
  EXPECT_EQ(client.ReadCells("m").value().cells, "..#T");
  EXPECT_THAT(Call(&Maps::CreateMap, upload + "name: 'n' width: 2 height: 2"),
              Fails(Code::kNotFound, "upload"));
}

TEST_F(GrpcTest, AStreamStaysOnItsFirstMap) {
  CreateTown();
  Paths paths(channel);
  grpc::ClientContext context;
  const auto stream = paths.StreamPaths(&context);
  const auto answers = [&](const std::string& map) {
    v1::StreamPathsResponse response;
    stream->Write(FromText("query {map: '" + map + "' start {} goals {}}"));
    return stream->Read(&response);
  };
  EXPECT_TRUE(answers("town"));
  EXPECT_TRUE(answers(""));
  ASSERT_FALSE(answers("village"));
  EXPECT_EQ(stream->Finish().error_code(), grpc::StatusCode::INVALID_ARGUMENT);
}

TEST_F(GrpcTest, ReflectionListsTheServices) {
  const std::string reply = RawCall(channel, kReflection, kListServices).value();
  for (const char* name : {"keiro.v1.MapService", "keiro.v1.PathService", "keiro.v1.SessionService",
                           "grpc.health.v1.Health"}) {
    EXPECT_THAT(reply, HasSubstr(name));
  }
}

TEST_F(ServerTest, IsHealthyOverGrpcAndHttp) {
  EXPECT_TRUE(client.IsServing().value());
  EXPECT_EQ(server.Get("/healthz").status, 200);
  EXPECT_EQ(server.Get("/nothing").status, 404);
}

TEST_F(ServerTest, MetricsCountWhatHappened) {
  CreateTown();
  ASSERT_TRUE(client.EditMap("town", {Block({0, 3})}).ok());
  ASSERT_TRUE(client.WaitForIndexes("town").ok());
  ASSERT_TRUE(client.FindPath("town", {0, 0}, {8, 0}).ok());
  ASSERT_TRUE(client.FindPaths("town", {{{0, 0}, {8, 0}}, {{0, 1}, {8, 0}}}).ok());
  ASSERT_FALSE(client.FindPath("atlantis", {0, 0}, {8, 0}).ok());

  const HttpReply metrics = server.Get("/metrics");
  EXPECT_EQ(metrics.status, 200);
  for (const char* line : {
           R"(keiro_rpc_duration_seconds_count\{method="FindPath"\} 2)",
           R"(keiro_rpc_requests_total\{code="OK",method="FindPath"\} 1)",
           R"(keiro_rpc_requests_total\{code="NOT_FOUND",method="FindPath"\} 1)",
           R"(keiro_search_duration_seconds_count\{algorithm="auto"\} 3)",
           R"(keiro_search_duration_seconds_bucket\{algorithm="auto",le="1e-06"\} [0-3])",
           R"(keiro_queries_total\{layer="labels"\} 3)",
           R"(keiro_edits_total 1)",
           R"(keiro_maps 1)",
           R"(keiro_index_bytes [1-9][0-9]*)",
           R"(keiro_index_build_duration_seconds_count\{kind="regions"\} [1-9])",
           R"(keiro_index_build_duration_seconds_count\{kind="landmarks"\} [1-9])",
           R"(keiro_index_build_duration_seconds_count\{kind="labels"\} [1-9])",
       }) {
    EXPECT_TRUE(
        testing::Value(metrics.body, testing::ContainsRegex(absl::StrCat("\n", line, "\n"))))
        << line;
  }
}

TEST_F(ServerTest, ListensOnAUnixSocketToo) {
  const std::string socket = "unix:" + (scratch / "keiro.sock").string();
  const TestServer both({"--listen", socket});
  ASSERT_TRUE(Client(socket).CreateMap("m", {"."}).ok());
  EXPECT_TRUE(Client(both.address()).GetMap("m").ok());
}

TEST_F(ServerTest, DoesNotShareAPortWithASecondServer) {
  const auto expect_refusal = [](const std::string& grpc, const std::string& http,
                                 const std::string& taken) {
    Process second({KEIRO_SERVER, "--store", "memory", "--listen", grpc, "--http", http});
    ASSERT_EQ(second.ReadLine(), "");
    const Outcome outcome = second.Wait();
    EXPECT_EQ(outcome.exit_code, 2);
    EXPECT_THAT(outcome.err, HasSubstr(taken));
  };
  expect_refusal(server.address(), "127.0.0.1:0", server.address());
  expect_refusal("127.0.0.1:0", server.http_address(), server.http_address());
}

TEST_F(ServerTest, DoesNotTakeOverAUnixSocketThatIsInUse) {
  const std::string socket = "unix:" + (scratch / "keiro.sock").string();
  const TestServer first({"--listen", socket});
  Process second({KEIRO_SERVER, "--store", "memory", "--listen", socket, "--http", "127.0.0.1:0"});
  ASSERT_EQ(second.ReadLine(), "");
  const Outcome outcome = second.Wait();
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.err, HasSubstr(socket));
  EXPECT_TRUE(Client(socket).IsServing().value());
}

}  // namespace
}  // namespace keiro::e2e
