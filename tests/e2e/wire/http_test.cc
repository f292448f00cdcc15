// The HTTP port: the Connect protocol, the guard against web pages, and the limits.
#include <chrono>
#include <list>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "tests/e2e/fixture/from_text.h"
#include "tests/e2e/fixture/test_server.h"
#include "tests/e2e/wire/http_client.h"
#include "tests/e2e/wire/raw_call.h"

namespace keiro::e2e {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr const char* kListMaps = "MapService/ListMaps";
constexpr const char* kStreamType = "Content-Type: application/connect+json\r\n";
constexpr const char* kProbe = "GET /healthz HTTP/1.1\r\nHost: anything\r\n\r\n";

MATCHER_P3(IsRefusal, status, code, text, "") {
  *result_listener << arg.status << " " << arg.body;
  return arg.status == status && arg.headers.at("content-type") == "application/json" &&
         arg.body.starts_with(absl::StrCat(R"({"code":")", code, "\"")) &&
         arg.body.find(text) != std::string::npos;
}

RawReply PostTo(const TestServer& server, const std::string& method, const std::string& body,
                const std::string& headers = "") {
  return HttpClient(server.http_address()).Ask(PostText(method, body, headers));
}

// A watch of a new group, whose first message has been read.
struct OpenWatch {
  explicit OpenWatch(const TestServer& server, const std::string& headers = "")
      : group(OpenOn(Client(server.address()))), http(server.http_address()) {
    const std::string request = absl::StrCat(R"({"group": ")", group.id(), "\"}");
    RawReply reply =
        http.Ask(PostText("SessionService/WatchGroup", InEnvelope(request), kStreamType + headers));
    EXPECT_EQ(reply.status, 200);
    EXPECT_EQ(reply.headers["content-type"], "application/connect+json");
    first = http.ReadChunk();
  }

  static SessionGroup OpenOn(const Client& client) {
    client.CreateMap("lane", {"...."}).value();
    return client.OpenGroup("lane").value();
  }

  // Skips to the message that ends the stream.
  std::string End() {
    std::string chunk = first;
    while (chunk.at(0) == 0) chunk = http.ReadChunk();
    EXPECT_EQ(chunk, InEnvelope(chunk.substr(5), 2));
    EXPECT_EQ(http.ReadChunk(), "");
    return chunk.substr(5);
  }

  SessionGroup group;
  HttpClient http;
  std::string first;
};

class HttpTest : public ServerTest {
 protected:
  RawReply Post(const std::string& method, const std::string& body,
                const std::string& headers = "") const {
    return PostTo(server, method, body, headers);
  }

  // A batch that would take many minutes.
  std::string EndlessBatch(const std::string& headers = "") const {
    std::vector<std::string> rows(1000, std::string(1000, '.'));
    for (int y = 1; y < 999; y += 2) rows[y].replace(y % 4 / 2, 999, 999, '#');
    client.CreateMap("snake", rows).value();
    v1::FindPathsRequest request = FromText(
        "map: 'snake' any_goal: true goals {xy: [0, 999]} options {algorithm: ALGORITHM_ASTAR "
        "detail: DETAIL_COST terms {repeatable: true}}");
    request.mutable_starts()->mutable_xy()->Resize(2 * 65'536, 0);
    return PostText("PathService/FindPaths", request.SerializeAsString(),
                    "Content-Type: application/proto\r\n" + headers);
  }

  void AwaitCancelled(const std::string& method) const {
    const std::string series = absl::StrCat(R"(code="CANCELLED",method=")", method);
    while (server.Get("/metrics").body.find(series) == std::string::npos)
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
};

TEST_F(HttpTest, EveryMethodOfTheProtosIsServedOverBothTransports) {
  const auto is_served = [channel = PlainChannel(server.address())](const std::string& name,
                                                                    const std::string& bytes) {
    return !absl::IsUnimplemented(RawCall(channel, "/keiro.v1." + name, bytes).status());
  };
  ASSERT_FALSE(is_served("MapService/Nothing", ""));
  const auto methods = MethodsOfTheProtos();
  ASSERT_FALSE(methods.empty());
  for (const auto* method : methods) {
    const std::string name = absl::StrCat(method->service()->name(), "/", method->name());
    SCOPED_TRACE(name);
    const auto [bytes, json] = IdleRequestOf(*method);
    EXPECT_TRUE(is_served(name, bytes));
    if (method->client_streaming()) {
      EXPECT_THAT(Post(name, "{}"), IsRefusal(501, "unimplemented", "needs gRPC"));
      continue;
    }
    method->server_streaming() ? Post(name, InEnvelope(json), kStreamType) : Post(name, json);
    const std::string count = "keiro_rpc_duration_seconds_count{method=\"" + method->name() + "\"}";
    while (server.Metric(count) == 1 && method->server_streaming()) std::this_thread::yield();
    EXPECT_EQ(server.Metric(count), 2);
  }
}

TEST_F(HttpTest, BothTransportsShareMapsAndUploads) {
  const RawReply page = Post("MapService/UploadCells", R"({"cells": "Li4u"})");
  const size_t id = page.body.find(':');
  ASSERT_EQ(Post("MapService/CreateMap",
                 R"({"name": "añil", "width": 3, "height": 1, "upload_id")" + page.body.substr(id))
                .status,
            200);
  const v1::FindPathRequest request = FromText("map: 'añil' start {} goals {x: 2}");
  RawReply reply = Post("PathService/FindPath", request.SerializeAsString(),
                        "Content-Type: application/proto\r\n");
  EXPECT_EQ(reply.headers["content-type"], "application/proto");
  v1::FindPathResponse response;
  ASSERT_TRUE(response.ParseFromString(reply.body));
  EXPECT_EQ(response.path().cost(), 2);
  EXPECT_EQ(response.version(), client.GetMap("añil").value().version());
}

TEST_F(HttpTest, AnErrorHasItsCodeStatusAndMetadata) {
  CreateTown();
  RawReply reply = Post("MapService/CreateMap", R"({"name": "bog", "rows": [".~"]})");
  EXPECT_THAT(reply, IsRefusal(400, "invalid_argument", "is unknown"));
  EXPECT_EQ(reply.headers["trailer-keiro-cell"], "1,0");
  EXPECT_THAT(Post("MapService/GetMap", R"({"name": "x"})"), IsRefusal(404, "not_found", "no map"));
  EXPECT_THAT(Post("MapService/CreateMap", R"({"name": "town", "rows": ["."]})"),
              IsRefusal(409, "already_exists", "town"));
  EXPECT_THAT(Post("MapService/RenewLease", R"({"name": "town"})"),
              IsRefusal(400, "failed_precondition", "no lease"));
}

TEST_F(HttpTest, ABadBodyIsRefusedWithItsCause) {
  CreateTown();
  for (const auto& [body, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"({"start": {"ex": 1}})", "ex: there is no such field"},
           {R"({"start": {"x": 1.5}})", "start.x"},
           {R"({"options": {"detail": "ALL"}})", "options.detail"},
           {R"({"map": "town")", "FindPathRequest"},
           {"{\"map\": \"\xff\"}", "UTF-8"},
           {R"({"goals": )" + std::string(100'000, '['), "32 deep"},
           {R"({"start": {}, "startPoint": {}})", "not both"}}) {
    EXPECT_THAT(Post("PathService/FindPath", body), IsRefusal(400, "invalid_argument", cause));
  }
  for (const auto& [fields, cause] : std::vector<std::pair<std::string, std::string>>{
           {R"("startPoints": {"xy": [1]})", "`start_points` has 1 numbers"},
           {R"("startPoints": {"xy": [1, 1]})", "`start_points` has 2 numbers and `goals` 0"},
           {R"("goalPoints": {"xy": [1, 1]}, "goals": {"xy": [1, 1]})", "not both"}}) {
    EXPECT_THAT(Post("PathService/FindPaths", R"({"map": "town", )" + fields + "}"),
                IsRefusal(400, "invalid_argument", cause));
  }
  EXPECT_EQ(Post(kListMaps, R"({"pageToken": "\")" + std::string(99, '[') + "\"}").status, 200);
  EXPECT_EQ(Post(kListMaps, "\xEF\xBB\xBF{}").status, 200);
}

TEST_F(HttpTest, ARequestOutsideTheProtocolIsRefused) {
  EXPECT_THAT(Post("MapService/Nothing", "{}"), IsRefusal(404, "unimplemented", "Nothing"));
  EXPECT_THAT(Post(kListMaps, "{}", "Content-Type: text/plain\r\n"),
              IsRefusal(415, "invalid_argument", "application/json"));
  EXPECT_THAT(Post("SessionService/WatchGroup", "{}"),
              IsRefusal(415, "invalid_argument", "application/connect+json"));
  EXPECT_THAT(Post(kListMaps, "{}", "Content-Encoding: gzip\r\n"),
              IsRefusal(501, "unimplemented", "identity"));
  EXPECT_THAT(Post(kListMaps, "{}", "Connect-Timeout-Ms: soon\r\n"),
              IsRefusal(400, "invalid_argument", "soon"));
  EXPECT_THAT(HttpClient(server.http_address()).Ask("GET" + PostText(kListMaps, "").substr(4)),
              IsRefusal(405, "unimplemented", "takes POST"));
  EXPECT_THAT(HttpClient(server.http_address()).Ask("PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n"),
              IsRefusal(400, "invalid_argument", "not valid HTTP"));

  HttpClient bare(server.http_address());
  EXPECT_EQ(bare.Ask(PostText("SessionService/WatchGroup", "{}", kStreamType)).status, 200);
  EXPECT_THAT(bare.ReadChunk(), HasSubstr("in an envelope"));
}

TEST_F(HttpTest, OneConnectionCarriesCallsInEveryFraming) {
  HttpClient http(server.http_address());
  EXPECT_EQ(http.Ask(PostText("MapService/GetMap", R"({"name": "x"})")).status, 404);
  EXPECT_EQ(
      http.Ask(PostText(kListMaps, "", "Content-Length: 2\r\nExpect: 100-continue\r\n")).status,
      100);
  EXPECT_EQ(http.Ask("{}").status, 200);
  EXPECT_EQ(http.Ask("POST /keiro.v1.MapService/ListMaps HTTP/1.1\r\nHost: [::1]:1\r\n"
                     "Content-Type: Application/JSON; charset=utf-8\r\n"
                     "Transfer-Encoding: chunked\r\n\r\n1\r\n{\r\n1\r\n}\r\n0\r\n\r\n")
                .status,
            200);
  EXPECT_EQ(http.Ask(PostText(kListMaps, "") + kProbe).body, "{}\n");
  EXPECT_EQ(http.Read().body, "ok\n");
}

TEST_F(HttpTest, HeadersAndBodiesHaveLimits) {
  const std::string full = "{}" + std::string((4 << 20) - 2, ' ');
  EXPECT_EQ(Post(kListMaps, full).status, 200);
  const auto too_large = IsRefusal(429, "resource_exhausted", "4194304 bytes");
  EXPECT_THAT(Post(kListMaps, full + " "), too_large);
  EXPECT_THAT(Post(kListMaps, "", "Content-Length: 99999999999\r\nExpect: 100-continue\r\n"),
              too_large);
  EXPECT_THAT(HttpClient(server.http_address())
                  .Ask("POST /keiro.v1.MapService/ListMaps HTTP/1.1\r\nHost: localhost\r\n"
                       "Content-Type: application/json\r\nTransfer-Encoding: chunked\r\n\r\n"
                       "400000\r\n" +
                       full + "\r\n1\r\n \r\n0\r\n\r\n"),
              too_large);
  std::string headers;
  while (headers.size() < 40'000) headers += "A: b\r\n";
  EXPECT_THAT(Post(kListMaps, "{}", headers), IsRefusal(429, "resource_exhausted", "headers"));
}

TEST_F(HttpTest, AWatchSendsNewsAndEndsWithItsGroup) {
  OpenWatch watch(server);
  EXPECT_EQ(watch.first, InEnvelope(watch.first.substr(5)));
  const std::string group = absl::StrCat(R"({"group": ")", watch.group.id(), "\"");
  Post("SessionService/Tick", group + R"(, "opens": [{"id": 7, "start": {}, "goal": {"x": 3}}]})");
  std::string news;
  while (news.find("sessions") == std::string::npos) news = watch.http.ReadChunk();
  EXPECT_THAT(news, HasSubstr(R"("cost":3)"));
  Post("SessionService/CloseGroup", group + "}");
  EXPECT_THAT(watch.End(), testing::AllOf(StartsWith(R"({"error":{"code":"not_found")"),
                                          HasSubstr(R"("metadata":{"keiro-group":["closed"]})")));
  EXPECT_EQ(watch.http.Ask(kProbe).status, 200);
}

TEST_F(HttpTest, ADeadlineEndsTheWork) {
  EXPECT_THAT(HttpClient(server.http_address()).Ask(EndlessBatch("Connect-Timeout-Ms: 100\r\n")),
              IsRefusal(504, "deadline_exceeded", "Connect-Timeout-Ms"));
  EXPECT_THAT(OpenWatch(server, "Connect-Timeout-Ms: 50\r\n").End(),
              HasSubstr("deadline_exceeded"));
}

TEST_F(HttpTest, SlowCallsBlockNothingAndEndWithTheirCallers) {
  {
    const OpenWatch watch(server);
    const HttpClient slow(server.http_address());
    slow.Send(EndlessBatch());
    EXPECT_EQ(server.Get("/healthz").status, 200);
    EXPECT_EQ(Post(kListMaps, "{}").status, 200);
  }
  AwaitCancelled("WatchGroup");
  AwaitCancelled("FindPaths");
}

TEST_F(HttpTest, ShutdownEndsWatchesCallsAndSilentConnections) {
  HttpClient slow(server.http_address());
  slow.Send(EndlessBatch());
  HttpClient silent(server.http_address());
  OpenWatch watch(server);
  EXPECT_EQ(server.Stop().exit_code, 0);
  EXPECT_THAT(watch.End(), HasSubstr("unavailable"));
  EXPECT_EQ(silent.Read().status, 0);
  EXPECT_NE(slow.Read().status, 200);
}

TEST_F(HttpTest, OtherHostsAndOriginsAreRefused) {
  const auto create = [&](const std::string& headers) {
    return Post("MapService/CreateMap", R"({"name": "m", "rows": ["."]})", headers + "\r\n");
  };
  for (const std::string host : {"game.example", "localhost.example:80", "127.0.0.1.example", ""})
    EXPECT_THAT(create("Host: " + host), IsRefusal(403, "permission_denied", "--allow-host"));
  for (const std::string origin : {"http://game.example", "http://localhost:3000", "null"}) {
    const RawReply reply = create("Origin: " + origin);
    EXPECT_THAT(reply, IsRefusal(403, "permission_denied", "--allow-origin"));
    EXPECT_FALSE(reply.headers.contains("access-control-allow-origin"));
  }
  EXPECT_TRUE(client.ListMaps().value().empty());
  EXPECT_EQ(create("Host: 127.0.0.1:80\r\nOrigin: http://127.0.0.1:80").status, 200);
  EXPECT_EQ(
      HttpClient(server.http_address()).Ask("GET /metrics HTTP/1.1\r\nHost: pod\r\n\r\n").status,
      200);
}

TEST_F(HttpTest, TheViewersFilesComeUnderItsPolicy) {
  HttpClient http(server.http_address());
  const auto ask = [&](const std::string& line, const std::string& host = "localhost") {
    return http.Ask(absl::StrCat(line, " HTTP/1.1\r\nHost: ", host, "\r\n\r\n"));
  };
  for (const auto& [path, type] : {std::pair("/", "text/html"),
                                   {"/?from=mail", "text/html"},
                                   {"/viewer.js", "text/javascript"},
                                   {"/viewer.css", "text/css"},
                                   {"/icon.svg", "image/svg+xml"}}) {
    RawReply reply = ask(absl::StrCat("GET ", path));
    EXPECT_EQ(reply.status, 200) << path;
    EXPECT_THAT(reply.headers["content-type"], StartsWith(type));
    EXPECT_THAT(reply.headers["content-security-policy"], StartsWith("default-src 'none';"));
    EXPECT_EQ(reply.headers["x-content-type-options"], "nosniff");
  }
  EXPECT_THAT(ask("GET /").body, StartsWith("<!doctype html>"));
  EXPECT_THAT(ask("POST /"), IsRefusal(405, "unimplemented", "GET, HEAD"));
  EXPECT_THAT(ask("GET /index.htm"), IsRefusal(404, "unimplemented", "the viewer at /"));
  EXPECT_THAT(ask("GET /", "game.example"), IsRefusal(403, "permission_denied", "--allow-host"));
}

TEST(HttpFlags, AllowMoreHostsAndOrigins) {
  const TestServer server({"--allow-host", "a,Keiro", "--allow-origin", "https://game.example"});
  EXPECT_EQ(PostTo(server, kListMaps, "{}", "Host: keiro:7411\r\n").status, 200);
  EXPECT_EQ(PostTo(server, kListMaps, "{}", "Host: b\r\n").status, 403);
  const std::string origin = "Origin: https://game.example\r\n";
  RawReply reply = HttpClient(server.http_address())
                       .Ask("OPTIONS /keiro.v1.MapService/ListMaps HTTP/1.1\r\nHost: a\r\n" +
                            origin + "Access-Control-Request-Headers: content-type\r\n\r\n");
  EXPECT_EQ(reply.status, 200);
  EXPECT_EQ(reply.headers["access-control-allow-headers"], "content-type");
  EXPECT_EQ(reply.headers["access-control-allow-origin"], "https://game.example");
  reply = PostTo(server, "MapService/GetMap", "{}", origin);
  EXPECT_EQ(reply.headers["access-control-allow-origin"], "https://game.example");

  EXPECT_EQ(PostTo(TestServer({"--allow-host", "*"}), kListMaps, "{}", "Host: b\r\n").status, 200);
  EXPECT_ANY_THROW(TestServer({"--allow-host", "keiro:7411"}));
  EXPECT_ANY_THROW(TestServer({"--allow-origin", "https://game.example/"}));
}

TEST(HttpFlags, NeitherWatchesNorSilentConnectionsCrowdOutACallOrAProbe) {
  const TestServer server({"--http-connections", "4"});
  std::list<OpenWatch> watches;
  for (int i = 0; i < 2; ++i) watches.emplace_back(server);
  EXPECT_THAT(PostTo(server, "SessionService/WatchGroup", "{}"),
              IsRefusal(503, "unavailable", "--http-connections"));
  EXPECT_EQ(PostTo(server, kListMaps, "{}").status, 200);
  std::list<HttpClient> silent;
  for (int i = 0; i < 10; ++i) silent.emplace_back(server.http_address());
  EXPECT_EQ(server.Get("/healthz").status, 200);
  silent.pop_back();  // There was room for the last.
  for (HttpClient& http : silent) EXPECT_EQ(http.Read().status, 0);
  for (OpenWatch& watch : watches) {
    ASSERT_TRUE(watch.group.Close().ok());
    EXPECT_THAT(watch.End(), HasSubstr("closed"));
  }
}

TEST(HttpFlags, ARequestThatStallsTimesOut) {
  const TestServer server({"--http-timeout", "1"});
  HttpClient silent(server.http_address());
  HttpClient in_header(server.http_address());
  in_header.Send("POST /keiro");
  const auto timed_out = IsRefusal(504, "deadline_exceeded", "within 1 s");
  EXPECT_THAT(PostTo(server, kListMaps, "{", "Content-Length: 2\r\n"), timed_out);
  EXPECT_THAT(PostTo(server, kListMaps, "{", "Content-Length: 2\r\nConnect-Timeout-Ms: 50\r\n"),
              IsRefusal(504, "deadline_exceeded", "Connect-Timeout-Ms"));
  EXPECT_THAT(in_header.Read(), timed_out);
  EXPECT_EQ(silent.Read().status, 0);
}

}  // namespace
}  // namespace keiro::e2e
