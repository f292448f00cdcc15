// Servers as an operator starts them: from a shell, with its variables, limits and files.
#pragma once

#include <unistd.h>

#include <chrono>
#include <filesystem>
#include <string>
#include <thread>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "tests/e2e/fixture/test_server.h"

namespace keiro::e2e {

// Its ports are free ones on loopback, and it stores nothing, unless it is told otherwise.
struct Launched {
  // Runs `setup` in bash, and then the server with `flags`, in `folder`. Returns once the server is
  // serving or has exited.
  Launched(const std::string& folder, const std::string& flags, const std::string& setup)
      : process({"bash", "-c",
                 absl::StrCat("cd \"$0\"; export KEIRO_LISTEN=127.0.0.1:0 KEIRO_HTTP=127.0.0.1:0 "
                              "KEIRO_STORE=memory\n",
                              setup, "\nexec \"$1\" ", flags),
                 folder, KEIRO_SERVER}) {
    const std::vector<std::string> words = absl::StrSplit(process.ReadLine(), ' ');
    if (words.size() < 2) return;
    grpc = "127.0.0.1" + words.front().substr(words.front().rfind(':'));
    http = "127.0.0.1" + words.back().substr(words.back().rfind(':'));
  }

  // It must end cleanly, which is how its sanitizers are heard.
  ~Launched() {
    if (process.running()) Stop();
  }

  // Sends SIGTERM, and returns the log.
  std::string Stop() {
    const Outcome outcome = process.Terminate();
    EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
    return outcome.err;
  }

  Process process;
  std::string grpc;  // Empty if it did not start.
  std::string http;
};

// A test with a scratch folder, in which its servers and commands run.
class LaunchTest : public testing::Test {
 protected:
  LaunchTest() {
    absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);  // See keiro/client.h.
    std::filesystem::create_directory(scratch);
  }
  ~LaunchTest() override { std::filesystem::remove_all(scratch); }

  Launched Launch(const std::string& flags, const std::string& setup = "") const {
    return {scratch, flags, setup};
  }

  // The complaint of a server that must not start.
  std::string Refusal(const std::string& flags, const std::string& setup = "") const {
    Launched server = Launch(flags, setup);
    const Outcome outcome =
        server.grpc.empty() ? server.process.Wait() : server.process.Terminate();
    EXPECT_EQ(outcome.exit_code, 2) << outcome.err;
    return outcome.err;
  }

  Outcome Shell(const std::string& script) const {
    return Process({"bash", "-ec", "cd \"$0\"; " + script, scratch}).Wait();
  }

  // The test's own time limit ends a wait that is in vain.
  static void Await(absl::FunctionRef<bool()> condition) {
    while (!condition()) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }

  // The HTTP status, which is 000 if nothing answered, a space and the body.
  std::string Curl(const std::string& arguments) const {
    const std::string out = Shell("curl -s --noproxy '*' -w '%{http_code}' " + arguments).out;
    return absl::StrCat(out.substr(out.size() - 3), " ", out.substr(0, out.size() - 3));
  }

  const std::filesystem::path scratch = absl::StrCat(testing::TempDir(), "keiro-launch-", getpid());
};

}  // namespace keiro::e2e
