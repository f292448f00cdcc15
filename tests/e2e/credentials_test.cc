// The command's tokens and certificates, and through it the library's.
#include <filesystem>
#include <string>

#include "tests/e2e/fixture/command_test.h"

namespace keiro::e2e {
namespace {

using testing::HasSubstr;

class CredentialsTest : public CommandTest {
 protected:
  // The flags of a server that uses TLS. Makes the certificates.
  Arguments WithTls(Arguments flags = {}) const {
    const auto checkout = std::filesystem::path(KEIRO_DOCS).parent_path();
    EXPECT_EQ(Process({checkout / "tests/packages/make_certificates", scratch}).Wait().exit_code,
              0);
    flags.insert(flags.end(),
                 {"--tls-cert", scratch / "server.pem", "--tls-key", scratch / "server.key"});
    return flags;
  }

  // Empty if the command succeeds.
  static std::string Complaint(const TestServer& guarded, Arguments flags) {
    flags.insert(flags.end(), {"map", "list"});
    const Outcome outcome = guarded.StartKeiro(flags).Wait();
    return outcome.exit_code == 0 ? "" : outcome.err;
  }

  const std::string ca = scratch / "ca.pem";
};

TEST_F(CredentialsTest, SendsTheTokenOfAFileOrOfTheEnvironment) {
  const std::string token = "writer-0123456789abcdef";
  const std::string tokens = File("tokens", "# The game's\n\n" + token + " read-write\n");
  const TestServer guarded({"--token-file", tokens});
  EXPECT_EQ(Complaint(guarded, {"--token-file", tokens}), "");
  Process load({"env", "KEIRO_TOKEN=" + token, KEIRO_COMMAND, "--server", guarded.address(), "load",
                "--seconds", "0.1", "--map-size", "16", "--mix", "stream,session"});
  EXPECT_EQ(load.Wait().exit_code, 0);

  EXPECT_THAT(Complaint(guarded, {}), HasSubstr("needs a token"));
  EXPECT_THAT(Complaint(guarded, {"--token-file", File("stale", "stale\n")}),
              HasSubstr("does not accept the token"));
  EXPECT_THAT(Complaint(guarded, {"--token-file", File("none", "#\n")}), HasSubstr("no token"));
  EXPECT_THAT(Complaint(guarded, {"--token", token}),
              testing::AllOf(HasSubstr("KEIRO_TOKEN"), testing::Not(HasSubstr(token))));
}

TEST_F(CredentialsTest, ChecksTheServersCertificate) {
  const TestServer guarded(WithTls());
  EXPECT_EQ(Complaint(guarded, {"--tls-ca", ca}), "");
  EXPECT_EQ(Complaint(guarded, {"--tls-ca", ca, "--tls-name", "keiro.test"}), "");
  EXPECT_THAT(Complaint(guarded, {"--tls-ca", ca, "--tls-name", "other.test"}),
              HasSubstr("is for another name"));
  EXPECT_THAT(Complaint(guarded, {"--tls"}), HasSubstr("unknown authority"));
  EXPECT_THAT(Complaint(guarded, {}), HasSubstr("connect with TLS"));
  EXPECT_THAT(Complaint(server, {"--tls-ca", ca}), HasSubstr("not use TLS"));
}

TEST_F(CredentialsTest, ShowsItsOwnCertificate) {
  const TestServer guarded(WithTls({"--tls-client-ca", ca}));
  const std::string cert = scratch / "client.pem";
  const std::string key = scratch / "client.key";
  EXPECT_EQ(Complaint(guarded, {"--tls-ca", ca, "--tls-cert", cert, "--tls-key", key}), "");
  EXPECT_THAT(Complaint(guarded, {"--tls-ca", ca}), HasSubstr("may want a client certificate"));
  EXPECT_THAT(Complaint(guarded, {"--tls-ca", ca, "--tls-cert", cert}), HasSubstr("together"));
  EXPECT_THAT(Complaint(guarded, {"--tls-ca", ca, "--tls-cert", ca, "--tls-key", key}),
              HasSubstr("cannot use the TLS files"));
}

}  // namespace
}  // namespace keiro::e2e
