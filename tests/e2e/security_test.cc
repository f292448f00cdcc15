// Tokens and TLS, on both ports.
#include <csignal>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "client/formats/text_file.h"
#include "keiro/v1/path_service.grpc.pb.h"
#include "keiro/v1/session_service.grpc.pb.h"
#include "tests/e2e/fixture/from_text.h"
#include "tests/e2e/wire/http_client.h"
#include "tests/e2e/wire/launch_test.h"
#include "tests/e2e/wire/raw_call.h"

namespace keiro::e2e {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;
using Code = absl::StatusCode;

// Every token of these tests has this in it, and no log or error may.
constexpr const char* kSecretPart = "5ec4e7";

class ServerTokenTest : public LaunchTest {
 protected:
  enum Grant { kNothing, kReading, kWriting };

  // What an authorization header allows. The two ports must agree.
  static Grant GrantOfHeader(const Launched& server, const std::string& header) {
    const Code code = RawCall(PlainChannel(server.grpc), "/keiro.v1.MapService/DeleteMap",
                              "\x0a\x01x", header)  // name: "x"
                          .status()
                          .code();
    const int status = Post(server, "MapService/DeleteMap", R"({"name": "x"})", header).status;
    EXPECT_THAT(std::pair(code, status), testing::AnyOf(std::pair(Code::kUnauthenticated, 401),
                                                        std::pair(Code::kPermissionDenied, 403),
                                                        std::pair(Code::kNotFound, 404)));
    if (code == Code::kUnauthenticated) return kNothing;
    return code == Code::kPermissionDenied ? kReading : kWriting;
  }
  static Grant GrantOf(const Launched& server, const std::string& token) {
    return GrantOfHeader(server, "Bearer " + token);
  }

  static RawReply Post(const Launched& server, const std::string& method, const std::string& body,
                       const std::string& authorization, std::string headers = "") {
    if (!authorization.empty()) headers += "Authorization: " + authorization + "\r\n";
    return HttpClient(server.http).Ask(PostText(method, body, headers));
  }

  void WriteTokens(const std::string& text) const {
    ASSERT_TRUE(formats::WriteFile(scratch / "tokens", text).ok());
  }

  Launched LaunchWithTokens(const std::string& flags = "", const std::string& setup = "") const {
    WriteTokens(writer + "\n" + reader + " read-only\n");
    return Launch("--token-file tokens " + flags, setup);
  }

  // Opens a group on the new map "lane".
  SessionGroup OpenLane(const Launched& server) const {
    const Client client(server.grpc, {.token = writer});
    client.CreateMap("lane", {"...."}).value();
    return client.OpenGroup("lane").value();
  }

  const std::string writer = absl::StrCat("writer-", kSecretPart, "-0123456789");
  const std::string reader = absl::StrCat("reader-", kSecretPart, "-0123456789");
  const std::string stranger = absl::StrCat("nobody-", kSecretPart, "-0123456789");
};

TEST_F(ServerTokenTest, EveryMethodOfTheProtosIsGuardedAlikeOnBothPorts) {
  // A new method that changes a map must join these.
  const std::set<std::string> writes = {"CreateMap",    "UploadCells", "EditMap",
                                        "ForkMap",      "RenewLease",  "DeleteMap",
                                        "GenerateMaze", "OrderMaze",   "ListSessions"};
  const Launched server = LaunchWithTokens();
  const auto channel = PlainChannel(server.grpc);
  for (const auto* method : MethodsOfTheProtos()) {
    const std::string name = absl::StrCat(method->service()->name(), "/", method->name());
    const auto [bytes, as_json] = IdleRequestOf(*method);
    for (const std::string& token : {std::string(), stranger, reader, writer}) {
      SCOPED_TRACE(absl::StrCat(name, " with ", token));
      const std::string header = token.empty() ? "" : "Bearer " + token;
      const Code code = RawCall(channel, "/keiro.v1." + name, bytes, header).status().code();
      const char* type =
          method->server_streaming() ? "Content-Type: application/connect+json\r\n" : "";
      const int status = Post(server, name, as_json, header, type).status;
      const bool unknown = token != reader && token != writer;
      const bool denied = token == reader && writes.contains(method->name());
      EXPECT_EQ(code == Code::kUnauthenticated, unknown);
      EXPECT_EQ(status == 401, unknown);
      EXPECT_EQ(code == Code::kPermissionDenied, denied);
      EXPECT_EQ(status == 403, denied);
    }
  }
}

TEST_F(ServerTokenTest, ATickIsAWriteOnlyIfItHasChanges) {
  const Launched server = LaunchWithTokens();
  const std::string group = OpenLane(server).id();
  const Client client(server.grpc, {.token = reader});
  const uint64_t version = client.GetMap("lane").value().version();
  const auto tick = [&](const std::string& token, const std::string& fields) {
    const v1::TickRequest request = FromText(absl::StrCat("group: '", group, "' ", fields));
    const std::string bytes = request.SerializeAsString();
    const std::string header = "Bearer " + token;
    return std::pair(
        RawCall(PlainChannel(server.grpc), "/keiro.v1.SessionService/Tick", bytes, header)
            .status()
            .code(),
        Post(server, "SessionService/Tick", bytes, header, "Content-Type: application/proto\r\n")
            .status);
  };
  const std::string change = "changes {" + Block({1, 0}).ShortDebugString() + "}";
  EXPECT_EQ(tick(reader, "opens {id: 1 start {} goal {x: 3}}"), std::pair(Code::kOk, 200));
  EXPECT_EQ(tick(reader, change), std::pair(Code::kPermissionDenied, 403));
  EXPECT_EQ(client.GetMap("lane").value().version(), version);
  EXPECT_EQ(tick(writer, change), std::pair(Code::kOk, 200));
}

TEST_F(ServerTokenTest, HealthNeedsNoneButReflectionAndMetricsDo) {
  const Launched server = LaunchWithTokens();
  EXPECT_TRUE(Client(server.grpc).IsServing().value());
  EXPECT_EQ(Curl(server.http + "/healthz"), "200 ok\n");

  const auto channel = PlainChannel(server.grpc);
  EXPECT_THAT(RawCall(channel, kReflection, kListServices), Fails(Code::kUnauthenticated, "token"));
  EXPECT_THAT(RawCall(channel, kReflection, kListServices, "Bearer " + reader).value(),
              HasSubstr("MapService"));
  EXPECT_THAT(Curl("-i " + server.http + "/metrics"),
              AllOf(StartsWith("401"), HasSubstr("WWW-Authenticate: Bearer")));
  EXPECT_THAT(Curl("--oauth2-bearer " + stranger + " " + server.http + "/metrics"),
              StartsWith("401"));
  EXPECT_THAT(Curl("--oauth2-bearer " + reader + " " + server.http + "/metrics"),
              AllOf(StartsWith("200"), HasSubstr("keiro_maps")));
}

TEST_F(ServerTokenTest, OnlyAWholeTokenCounts) {
  const Launched server = LaunchWithTokens();
  EXPECT_EQ(GrantOfHeader(server, "bearer  " + writer), kWriting);
  for (const std::string& header :
       {writer, "Basic " + writer, std::string("Bearer"), "Bearer " + writer + "0",
        "Bearer " + writer.substr(0, writer.size() - 1), "Bearer W" + writer.substr(1)}) {
    EXPECT_EQ(GrantOfHeader(server, header), kNothing) << header;
  }
}

TEST_F(ServerTokenTest, AUnixSocketNeedsOneToo) {
  const std::string socket = "unix:" + (scratch / "socket").string();
  const Launched server = LaunchWithTokens("--listen 127.0.0.1:0 --listen " + socket);
  EXPECT_THAT(Client(socket).ListMaps(), Fails(Code::kUnauthenticated, ""));
  EXPECT_TRUE(Client(socket, {.token = reader}).ListMaps().ok());
}

TEST_F(ServerTokenTest, TheEnvironmentAddsToTheFile) {
  WriteTokens(stranger + " read-only");
  const Launched server = Launch("", absl::StrCat("export KEIRO_TOKEN_FILE=tokens KEIRO_TOKEN=$'",
                                                  writer, "\\n' KEIRO_READ_TOKEN=", reader));
  EXPECT_EQ(GrantOf(server, writer), kWriting);
  EXPECT_EQ(GrantOf(server, reader), kReading);
  EXPECT_EQ(GrantOf(server, stranger), kReading);
  EXPECT_EQ(GrantOfHeader(server, ""), kNothing);
}

TEST_F(ServerTokenTest, AFileIsReadAsEditorsSaveIt) {
  WriteTokens(absl::StrCat("\xEF\xBB\xBF", writer, "  # the game\r\n\r\n# ", stranger, "\r\t",
                           reader, "\tRead-Only \r\nc2hvcnQ+/w== read-write"));
  const Launched server = Launch("--token-file tokens");
  EXPECT_EQ(GrantOf(server, writer), kWriting);
  EXPECT_EQ(GrantOf(server, reader), kReading);
  EXPECT_EQ(GrantOf(server, "c2hvcnQ+/w=="), kWriting);
  EXPECT_EQ(GrantOf(server, stranger), kNothing);
}

TEST_F(ServerTokenTest, AFileThatCouldBeMisreadIsRefusedWithoutQuotingIt) {
  for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "tokens: the token file holds no token"},
           {"\n# " + writer + "\n", "holds no token"},
           {"Tokens\n" + writer, "tokens:1: a word of under 16 characters"},
           {writer + "\n--------------------", "tokens:2: a token is ASCII"},
           {'"' + writer + '"', "leave out quotes"},
           {"KEIRO_TOKEN=" + writer, "leave out quotes and names"},
           {reader + " readonly", "a line must be"},
           {reader + ",read-only", "a space must come before"},
           {" read-only", "a token and a space"},
           {reader + "\n" + reader + " read-only", "tokens:1 gives the same token another access"},
           {std::string("\xFF\xFEw\0r\0", 6), "not UTF-8"}}) {
    WriteTokens(text);
    EXPECT_THAT(Refusal("--token-file tokens --insecure"),
                AllOf(HasSubstr(cause), Not(HasSubstr(kSecretPart))));
  }
}

TEST_F(ServerTokenTest, ASourceThatGivesNoneNeverMeansOpen) {
  EXPECT_THAT(Refusal("--token-file absent"), HasSubstr("No such file"));
  EXPECT_THAT(Refusal("--token-file ."), HasSubstr("Is a directory"));
  EXPECT_THAT(Refusal("--token-file ''"), HasSubstr("names no file"));
  EXPECT_THAT(Refusal("--make-token empty", "touch empty"), HasSubstr("holds no token"));
  for (const std::string name : {"KEIRO_TOKEN", "KEIRO_READ_TOKEN", "KEIRO_TOKEN_FILE"})
    EXPECT_THAT(Refusal("", "export " + name + "="), HasSubstr(name + ": it is empty"));
}

TEST_F(ServerTokenTest, SighupReadsTheFileAgainAndKeepsTheOldTokensIfItIsBad) {
  const Launched server = LaunchWithTokens("2>log");
  WriteTokens(stranger + "\n" + writer + " read-only\n");
  server.process.Signal(SIGHUP);
  Await([&] { return Shell("grep -q 'reloaded the tokens' log").exit_code == 0; });
  EXPECT_EQ(GrantOf(server, reader), kNothing);
  EXPECT_EQ(GrantOf(server, writer), kReading);

  WriteTokens("");
  server.process.Signal(SIGHUP);
  Await([&] { return Shell("grep -q 'kept the old tokens.*no token' log").exit_code == 0; });
  EXPECT_EQ(GrantOf(server, stranger), kWriting);
  EXPECT_EQ(GrantOfHeader(server, ""), kNothing);
}

TEST_F(ServerTokenTest, AStreamGetsNothingMoreOnceItsTokenIsWithdrawn) {
  const Launched server = LaunchWithTokens();
  SessionGroup group = OpenLane(server);
  const auto channel = PlainChannel(server.grpc);
  grpc::ClientContext watch_context;
  grpc::ClientContext paths_context;
  for (auto* context : {&watch_context, &paths_context})
    context->AddMetadata("authorization", "Bearer " + reader);

  const v1::WatchGroupRequest request = FromText("group: '" + group.id() + "'");
  const auto watch = v1::SessionService::Stub(channel).WatchGroup(&watch_context, request);
  v1::WatchGroupResponse news;
  ASSERT_TRUE(watch->Read(&news));
  HttpClient http(server.http);
  http.Ask(PostText(
      "SessionService/WatchGroup", InEnvelope(request.SerializeAsString()),
      "Content-Type: application/connect+proto\r\nAuthorization: Bearer " + reader + "\r\n"));
  ASSERT_EQ(http.ReadChunk().at(0), 0);
  const auto paths = v1::PathService::Stub(channel).StreamPaths(&paths_context);
  const auto answers = [&] {
    v1::StreamPathsResponse response;
    paths->Write(FromText("query {map: 'lane' start {} goals {}}"));
    return paths->Read(&response);
  };
  ASSERT_TRUE(answers());

  WriteTokens(writer);
  server.process.Signal(SIGHUP);
  Await(
      [&] { return Post(server, "MapService/ListMaps", "{}", "Bearer " + reader).status == 401; });
  ASSERT_TRUE(group.Tick(TickBuilder().Open(1, {0, 0}, {3, 0})).ok());
  ASSERT_FALSE(watch->Read(&news));
  EXPECT_EQ(watch->Finish().error_code(), grpc::UNAUTHENTICATED);
  EXPECT_THAT(http.ReadChunk(), HasSubstr("unauthenticated"));
  ASSERT_FALSE(answers());
  EXPECT_EQ(paths->Finish().error_code(), grpc::UNAUTHENTICATED);
}

TEST_F(ServerTokenTest, NoneReachesTheLogEvenWithEveryTraceOn) {
  Launched server =
      LaunchWithTokens("--log-level debug", "export GRPC_TRACE=all GRPC_VERBOSITY=debug");
  EXPECT_EQ(GrantOf(server, stranger), kNothing);
  EXPECT_EQ(GrantOf(server, reader), kReading);
  EXPECT_EQ(GrantOf(server, writer), kWriting);
  EXPECT_THAT(Curl("--oauth2-bearer " + writer + " " + server.grpc), StartsWith("000"));
  EXPECT_THAT(Curl(server.http + "/metrics?token=" + writer), StartsWith("401"));
  server.process.Signal(SIGHUP);
  EXPECT_THAT(server.Stop(), AllOf(HasSubstr("refused a call"), Not(HasSubstr(kSecretPart))));
}

TEST_F(ServerTokenTest, ListeningBeyondLoopbackNeedsOneOrInsecure) {
  for (const char* flags : {"--listen 0.0.0.0:0", "--http 0.0.0.0:0", "--listen [::]:0",
                            "--listen 0:0", "--listen 127.0.0.1:0 --listen 0.0.0.0:0"}) {
    EXPECT_THAT(Refusal(flags), AllOf(HasSubstr("beyond loopback"), HasSubstr("--insecure")));
  }
  EXPECT_THAT(Refusal("--http 0.0.0.0:0", "export KEIRO_INSECURE=false"), HasSubstr("loopback"));
  EXPECT_EQ(GrantOfHeader(Launch("--listen localhost:0 --http localhost:0"), ""), kWriting);
  EXPECT_THAT(Launch("--listen 0.0.0.0:0 --insecure").Stop(), HasSubstr("insecure: whoever"));

  Launched guarded = LaunchWithTokens("--listen 0.0.0.0:0 --insecure");
  EXPECT_EQ(GrantOfHeader(guarded, ""), kNothing);
  EXPECT_THAT(guarded.Stop(), HasSubstr("in the clear"));
}

TEST_F(ServerTokenTest, OneIsMadeOnceAndOnlyIfThereIsNoOther) {
  const std::string flag = "--make-token data/token";
  Launch(flag, "export KEIRO_TOKEN=" + writer).Stop();
  Launch(flag + " --insecure").Stop();
  EXPECT_FALSE(std::filesystem::exists(scratch / "data"));

  const std::string log = Launch(flag).Stop();
  const std::string token = Shell("tr -d '\\n' <data/token").out;
  EXPECT_EQ(token.size(), 64);
  EXPECT_EQ(Shell("stat -c %a data/token").out, "600\n");
  EXPECT_THAT(log, AllOf(HasSubstr("data/token"), Not(HasSubstr(token))));
  const Launched again = Launch(flag);
  EXPECT_EQ(GrantOf(again, token), kWriting);
  EXPECT_EQ(GrantOfHeader(again, ""), kNothing);
}

// Has NAME.pem and NAME.key for `ca`, for `server` and `client`, which it signed, and for `other`,
// which it did not.
class ServerTlsTest : public LaunchTest {
 protected:
  static constexpr const char* kTls = "--tls-cert server.pem --tls-key server.key ";

  void SetUp() override {
    const Outcome made = Shell(R"(
      make() {
        openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -days 2 \
          -subj /CN=$1 -keyout $1.key -out $1.pem "${@:2}"
      }
      make ca
      make other
      make server -CA ca.pem -CAkey ca.key -addext subjectAltName=IP:127.0.0.1
      make client -CA ca.pem -CAkey ca.key)");
    ASSERT_EQ(made.exit_code, 0) << made.err;
  }

  // These trust `ca`, and show the certificate of `caller`, if there is one.
  absl::Status ListOverGrpc(const Launched& server, const std::string& caller = "") const {
    const auto pem = [&](const std::string& file) { return Shell("cat " + file).out; };
    grpc::SslCredentialsOptions options = {pem("ca.pem"), "", ""};
    if (!caller.empty()) options = {pem("ca.pem"), pem(caller + ".key"), pem(caller + ".pem")};
    return List(grpc::CreateChannel(server.grpc, grpc::SslCredentials(options)));
  }
  std::string Https(const Launched& server, const std::string& path_and_flags,
                    const std::string& caller = "") const {
    const std::string shown = absl::StrCat("--cert ", caller, ".pem --key ", caller, ".key");
    return Curl(absl::StrCat(caller.empty() ? "" : shown, " --cacert ca.pem https://", server.http,
                             path_and_flags));
  }
  std::string ListOverHttps(const Launched& server, const std::string& caller = "") const {
    return Https(server, "/keiro.v1.MapService/ListMaps --json {}", caller);
  }

  static absl::Status List(const std::shared_ptr<grpc::Channel>& channel) {
    return RawCall(channel, "/keiro.v1.MapService/ListMaps", "").status();
  }
};

TEST_F(ServerTlsTest, CoversBothPortsButNotAUnixSocket) {
  const std::string socket = "unix:" + (scratch / "socket").string();
  const Launched server = Launch(absl::StrCat(kTls, "--listen 127.0.0.1:0 --listen ", socket));
  EXPECT_EQ(ListOverGrpc(server), absl::OkStatus());
  EXPECT_EQ(ListOverHttps(server), "200 {}\n");
  EXPECT_THAT(List(PlainChannel(server.grpc)), Fails(Code::kUnavailable, ""));
  EXPECT_EQ(Curl(server.http + "/healthz"), "400 this port needs https://\n");
  EXPECT_EQ(List(PlainChannel(socket)), absl::OkStatus());
}

TEST_F(ServerTlsTest, CarriesBodiesOfManyRecordsBothWays) {
  const Launched server = Launch(kTls);
  const std::string map = R"({"name": "m", "width": 1000, "height": 300, "cells": ")";
  std::string dots;
  while (dots.size() < 400'000) dots += "Li4u";
  ASSERT_TRUE(formats::WriteFile(scratch / "map.json", map + dots + "\"}").ok());
  EXPECT_THAT(Https(server, "/keiro.v1.MapService/CreateMap --json @map.json"), StartsWith("200"));
  EXPECT_TRUE(absl::StrContains(
      Https(server, R"(/keiro.v1.MapService/ReadCells --json '{"name": "m"}')"), dots));
}

TEST_F(ServerTlsTest, RefusesVersionsBefore12) {
  const Launched server = Launch(kTls);
  for (const std::string& address : {server.grpc, server.http}) {
    const std::string connect =
        "openssl s_client </dev/null -alpn h2,http/1.1 -cipher ALL@SECLEVEL=0 -connect " + address;
    EXPECT_THAT(Shell(connect + " -tls1_2").out, HasSubstr("Cipher is ECDHE"));
    EXPECT_THAT(Shell(connect + " -tls1_1").out, HasSubstr("Cipher is (NONE)"));
  }
}

TEST_F(ServerTlsTest, MutualTlsLetsInOnlyTheAuthoritysCallersAndProbes) {
  const Launched server = Launch(absl::StrCat(kTls, "--tls-client-ca ca.pem"));
  EXPECT_EQ(ListOverGrpc(server, "client"), absl::OkStatus());
  EXPECT_THAT(ListOverGrpc(server), Fails(Code::kUnavailable, ""));
  EXPECT_THAT(ListOverGrpc(server, "other"), Fails(Code::kUnavailable, ""));
  EXPECT_EQ(ListOverHttps(server, "client"), "200 {}\n");
  EXPECT_THAT(ListOverHttps(server), AllOf(StartsWith("401"), HasSubstr("client certificate")));
  EXPECT_THAT(ListOverHttps(server, "other"), StartsWith("000"));
  EXPECT_THAT(Https(server, "/metrics"), StartsWith("401"));
  EXPECT_EQ(Https(server, "/healthz"), "200 ok\n");
}

TEST_F(ServerTlsTest, ACertificateIsEnoughBeyondLoopbackButReplacesNoToken) {
  EXPECT_THAT(Refusal(absl::StrCat(kTls, "--listen 0.0.0.0:0")), HasSubstr("beyond loopback"));
  const std::string mutual = absl::StrCat(kTls, "--tls-client-ca ca.pem --listen 0.0.0.0:0");
  EXPECT_EQ(ListOverGrpc(Launch(mutual), "client"), absl::OkStatus());
  const Launched both = Launch(mutual + " --make-token token");
  EXPECT_THAT(ListOverGrpc(both, "client"), Fails(Code::kUnauthenticated, "token"));
  EXPECT_THAT(ListOverHttps(both, "client"), AllOf(StartsWith("401"), HasSubstr("token")));
}

TEST_F(ServerTlsTest, ReadsFilesThatWereSavedOnWindows) {
  ASSERT_EQ(Shell(R"(sed -i '1s/^/\xEF\xBB\xBF/; s/$/\r/' server.* ca.pem)").exit_code, 0);
  const Launched server = Launch(absl::StrCat(kTls, "--tls-client-ca ca.pem"));
  EXPECT_EQ(ListOverGrpc(server, "client"), absl::OkStatus());
  EXPECT_EQ(ListOverHttps(server, "client"), "200 {}\n");
}

TEST_F(ServerTlsTest, ABadFileIsNamedWithItsFault) {
  ASSERT_EQ(Shell("openssl pkey -in server.key -aes128 -passout pass:word -out locked.key; "
                  "openssl x509 -in server.pem -outform der -out server.der; touch empty")
                .exit_code,
            0);
  for (const auto& [flags, cause] : std::vector<std::pair<std::string, std::string>>{
           {"--tls-cert server.pem", "requires --tls-key"},
           {"--tls-client-ca ca.pem", "requires --tls-cert"},
           {"--tls-cert server.pem --tls-key absent", "No such file"},
           {"--tls-cert server.pem --tls-key client.key", "does not match"},
           {"--tls-cert server.pem --tls-key locked.key", "no passphrase"},
           {"--tls-cert server.der --tls-key server.key", "is not a certificate in PEM form"},
           {absl::StrCat(kTls, "--tls-client-ca ca.key"), "\"ca.key\" is not a certificate"},
           {absl::StrCat(kTls, "--tls-client-ca empty"), "\"empty\" is empty"}}) {
    EXPECT_THAT(Refusal(flags), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace keiro::e2e
