// A store whose disk has failed it.

#include <sys/resource.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <string>

#include "absl/cleanup/cleanup.h"
#include "server/store/sqlite_connection.h"
#include "tests/server/support/stored_test.h"
#include "tests/server/support/trial.h"

namespace keiro::test {
namespace {

namespace fs = std::filesystem;
using absl::StatusCode;

std::string BytesOf(const fs::path& file) {
  std::ifstream stream(file, std::ios::binary);
  return {std::istreambuf_iterator<char>(stream), {}};
}

class Damage : public StoredTest {
 protected:
  // Leaves `crashed` as a kill would, with all in the write-ahead log, and `data` as a stop does.
  Damage() {
    world->Create("town", MapOf({std::string(40, '.')})).value();
    for (int x = 0; x < 20; ++x) Named("town").Edit(BlockAt(x)).value();
    last = Named("town").Latest();
    fs::copy(data, crashed);
    world.reset();
  }

  void Execute(const std::string& sql) const {
    EXPECT_EQ(store::SqliteConnection::Open(data / "keiro.db", store::Database::Access::kWrite)
                  .value()
                  ->Execute(sql),
              absl::OkStatus());
  }

  // Opens it, and checks that if that fails, it has named the file and left the data as it was.
  static absl::StatusOr<std::unique_ptr<world::World>> Open(const fs::path& folder) {
    const auto stored = [&] {
      return std::pair(BytesOf(folder / "keiro.db"), BytesOf(folder / "keiro.db-wal"));
    };
    const auto before = stored();
    auto opened = world::World::Open(Folder(folder));
    if (!opened.ok()) {
      EXPECT_THAT(std::string(opened.status().message()), testing::HasSubstr(folder / "keiro.db"));
      EXPECT_TRUE(stored() == before) << opened.status();
    }
    return opened;
  }

  const fs::path crashed = scratch / "crashed";
  std::optional<world::Version> last;
};

TEST_F(Damage, ToAnyByteIsReportedOrHarmless) {
  Dice dice(1);
  int reported = 0;
  const int trials = 60 * SeedFactor();
  for (int trial = 0; trial < trials; ++trial) {
    const fs::path copy = scratch / "copy";
    fs::remove_all(copy);
    fs::copy(trial % 2 == 0 ? data : crashed, copy);
    const fs::path file = copy / (trial % 2 == 0 ? "keiro.db" : "keiro.db-wal");
    std::string bytes = BytesOf(file);
    int at = 0;
    do at = dice.Below(static_cast<int>(bytes.size()));
    while (bytes[at] == 0);  // Most of each page is unused.
    if (dice.Percent(10)) {
      bytes.resize(at);
    } else {
      bytes[at] = static_cast<char>(bytes[at] ^ (1 << dice.Below(8)));
    }
    std::ofstream(file, std::ios::binary) << bytes;

    SCOPED_TRACE(testing::Message() << file << " at " << at);
    const auto opened = Open(copy);
    reported += opened.ok() ? 0 : 1;
    if (!opened.ok()) continue;
    const auto town = (*opened)->Find("town");
    ASSERT_EQ(town.status(), absl::OkStatus());
    EXPECT_EQ((*town)->Latest().number, last->number);
    EXPECT_EQ(Contents((*town)->Latest().map), Contents(last->map));
  }
  EXPECT_GT(reported, trials / 2);
}

TEST_F(Damage, ToARecordNamesItsMap) {
  Execute("UPDATE keiro_records SET body = x'1200' WHERE version = " +
          std::to_string(last->number));
  EXPECT_TRUE(Fails(Open(data), StatusCode::kDataLoss, "in map \"town\", version"));
}

TEST_F(Damage, IncludesMissingRows) {
  Execute("DELETE FROM keiro_records WHERE version = " + std::to_string(last->number));
  EXPECT_TRUE(Fails(Open(data), StatusCode::kDataLoss, "its last record is missing"));
  Execute("DELETE FROM keiro_records WHERE version = " + std::to_string(last->number - 5));
  EXPECT_TRUE(Fails(Open(data), StatusCode::kDataLoss, std::to_string(last->number - 5)));
}

TEST_F(Damage, IncludesMissingFiles) {
  fs::remove(crashed / "keiro.db-wal");
  EXPECT_TRUE(Fails(Open(crashed), StatusCode::kDataLoss, "hold 0 commits"));
  fs::remove(data / "keiro.db");
  EXPECT_TRUE(Fails(Open(data), StatusCode::kDataLoss, "it is missing"));
  std::ofstream(data / "keiro.db") << "This is not a database.";
  EXPECT_TRUE(Fails(Open(data), StatusCode::kDataLoss, "not a database"));
}

TEST_F(Damage, IsNotWhatALaterFormatIs) {
  Execute("UPDATE keiro_format SET version = 2");
  EXPECT_TRUE(Fails(Open(data), StatusCode::kFailedPrecondition, "is in format 2"));
}

using FullDisk = StoredTest;

TEST_F(FullDisk, RefusesChangesAndStillAnswers) {
  ASSERT_TRUE(world->Create("town", MapOf({"..."})).ok());
  const uint64_t version = Named("town").Latest().number;
  {
    std::signal(SIGXFSZ, SIG_IGN);
    rlimit old = {};
    getrlimit(RLIMIT_FSIZE, &old);
    const rlimit full = {fs::file_size(data / "keiro.db-wal") + 100, old.rlim_max};
    setrlimit(RLIMIT_FSIZE, &full);
    const absl::Cleanup free_space = [&] { setrlimit(RLIMIT_FSIZE, &old); };
    for (const absl::Status& status :
         {Named("town").Edit(BlockAt(1), {.request = {"wall"}}).status(),
          world->Create("town", MapOf({"#"}), {.replace = true}).status(),
          world->Fork("town", "fork").status(), world->Delete("town")}) {
      EXPECT_TRUE(Fails(status, StatusCode::kResourceExhausted, "is full"));
    }
    EXPECT_THAT(Names(), testing::ElementsAre("town"));
    EXPECT_EQ(Named("town").Latest().number, version);
    EXPECT_TRUE(
        route::Searcher().FindPath(Named("town").Read().view(), {{0, 0}, {2, 0}}).has_path());
    EXPECT_TRUE(world->Fork("town", "match", {.ephemeral = true}).value()->Edit(BlockAt(0)).ok());
    EXPECT_TRUE(world->Health().ok());
  }
  EXPECT_EQ(Named("town").Edit(BlockAt(1), {.request = {"wall"}})->number, version + 1);
  Restart();
  EXPECT_THAT(Drawn("town"), testing::ElementsAre(".X."));
}

}  // namespace
}  // namespace keiro::test
