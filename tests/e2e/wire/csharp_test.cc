// The C# example, compiled and run as its page says.
#include <string>

#include "tests/e2e/fixture/test_server.h"

namespace keiro::e2e {
namespace {

Outcome RunCSharpExample(const TestServer& server) {
  return Process({KEIRO_SOURCE_DIR "/client/csharp/run", "http://" + server.http_address()}).Wait();
}

TEST_F(ServerTest, TheCSharpExamplePlaysItsLevel) {
  const Outcome outcome = RunCSharpExample(server);
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
  // Between these, it may take any of several shortest paths.
  EXPECT_THAT(outcome.out, testing::StartsWith(R"(loaded 7x4
(-7, 3) (5, 3)
PATH_STATUS_FOUND PATH_STATUS_START_BLOCKED PATH_STATUS_OUT_OF_BOUNDS
tick 1: 5.0 to go
tick 2: 8.8 to go
)"));
  EXPECT_THAT(outcome.out, testing::EndsWith(R"(tick 10: 0.0 to go
the guard is at (5, 3)
refused at 2,0: terrain "~" (126) at cell 2,0 is unknown; give it a weight or declare it blocked
)"));
  EXPECT_TRUE(client.ListMaps().value().empty());
}

TEST_F(ServerTest, TheCSharpExampleReportsAnErrorThatItDoesNotExpect) {
  client.CreateMap("csharp-yard", {"."}).value();
  const Outcome outcome = RunCSharpExample(server);
  EXPECT_EQ(outcome.exit_code, 1);
  EXPECT_THAT(outcome.err, testing::StartsWith("already_exists: map \"csharp-yard\""));
}

}  // namespace
}  // namespace keiro::e2e
