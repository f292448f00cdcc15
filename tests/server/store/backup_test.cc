#include "server/store/backup.h"

#include <chrono>
#include <filesystem>
#include <fstream>
#include <thread>

#include "tests/server/support/stored_test.h"

namespace keiro::test {
namespace {

using absl::StatusCode;
using testing::ElementsAre;

class Backup : public StoredTest {
 protected:
  Backup() {
    world->Create("town", MapOf({"...#"})).value().map->Edit(BlockAt(0)).value();
    world->Fork("town", "fork", {std::chrono::hours(1)}).value()->Edit(BlockAt(1)).value();
    world->Fork("town", "match", {.ephemeral = true}).value();
    world->Fork("town", "gone").value();
    EXPECT_TRUE(world->Delete("gone").ok());
  }

  const std::filesystem::path file = scratch / "backup.db";
};

TEST_F(Backup, RestoresEveryDurableMapUnderNewVersions) {
  EXPECT_EQ(store::BackUp(Folder(data), file).value(), 2);
  const uint64_t lost = Named("town").Edit(BlockAt(2))->number;
  data = scratch / "restored";
  EXPECT_EQ(store::Restore(file, Folder(data)).value(), 2);
  Restart();
  EXPECT_THAT(Names(), ElementsAre("fork", "town"));
  EXPECT_THAT(Drawn("town"), ElementsAre("X..#"));
  EXPECT_THAT(Drawn("fork"), ElementsAre("XX.#"));
  EXPECT_EQ(Named("fork").birth().lease, std::chrono::hours(1));
  EXPECT_GT(Named("town").Latest().number, lost);
  EXPECT_EQ(Count("SELECT count(*) FROM keiro_terrains"), 1);
}

TEST_F(Backup, TakesWholeEditsWhileTheyLand) {
  ASSERT_TRUE(world->Create("busy", MapOf(Drawing(2, std::string(5000, '.')))).ok());
  {
    const std::jthread editor([&](const std::stop_token& stop) {
      for (int x = 0; x < 5000 && !stop.stop_requested(); ++x)
        Named("busy").Edit(Changes{BlockAt(x, 0)[0], BlockAt(x, 1)[0]}).value();
    });
    while (Named("busy").Latest().map.edits() < 10) std::this_thread::yield();
    ASSERT_EQ(store::BackUp(Folder(data), file).value(), 3);
  }
  data = scratch / "restored";
  ASSERT_TRUE(store::Restore(file, Folder(data)).ok());
  Restart();
  EXPECT_GE(Drawn("busy")[0].find('.'), 10);
  EXPECT_EQ(Drawn("busy")[0], Drawn("busy")[1]);
}

TEST_F(Backup, OverwritesNothing) {
  ASSERT_TRUE(store::BackUp(Folder(data), file).ok());
  EXPECT_TRUE(Fails(store::BackUp(Folder(data), file), StatusCode::kAlreadyExists, file));
  world.reset();
  EXPECT_TRUE(
      Fails(store::Restore(file, Folder(data)), StatusCode::kFailedPrecondition, "has maps"));
}

TEST_F(Backup, RefusesAFolderThatHasLostCommits) {
  std::filesystem::copy(data, scratch / "crashed");
  std::filesystem::remove(scratch / "crashed" / "keiro.db-shm");
  const std::filesystem::path log = scratch / "crashed" / "keiro.db-wal";
  std::filesystem::resize_file(log, std::filesystem::file_size(log) - 1);
  EXPECT_TRUE(Fails(store::BackUp(Folder(scratch / "crashed"), file), StatusCode::kDataLoss,
                    "keiro.commits has counted"));
}

TEST_F(Backup, IsNotServedAsItIs) {
  std::filesystem::create_directory(scratch / "copy");
  ASSERT_TRUE(store::BackUp(Folder(data), scratch / "copy" / "keiro.db").ok());
  EXPECT_TRUE(Fails(world::World::Open(Folder(scratch / "copy")), StatusCode::kFailedPrecondition,
                    "keiro-server restore"));
}

TEST_F(Backup, ThatIsDamagedOrAbsentMakesNoStore) {
  const std::filesystem::path target = scratch / "restored";
  EXPECT_THAT(store::Restore(file, Folder(target)).status().ToString(), testing::HasSubstr(file));
  ASSERT_TRUE(store::BackUp(Folder(data), file).ok());
  std::filesystem::resize_file(file, std::filesystem::file_size(file) / 2);
  EXPECT_TRUE(Fails(store::Restore(file, Folder(target)), StatusCode::kDataLoss, file));
  EXPECT_FALSE(store::BackUp(Folder(target), scratch / "other.db").ok());
  EXPECT_FALSE(std::filesystem::exists(target));
  EXPECT_FALSE(std::filesystem::exists(scratch / "other.db"));
}

}  // namespace
}  // namespace keiro::test
