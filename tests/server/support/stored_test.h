#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "server/store/sqlite.h"
#include "server/world/world.h"
#include "tests/server/support/contents.h"

namespace keiro::test {

inline store::Location Folder(const std::filesystem::path& path) {
  return {store::Location::Kind::kFolder, path};
}

inline Changes BlockAt(int x, int y = 0) { return {grid::Block{{{x, y}, {1, 1}}}}; }

// A test with a world in a data folder.
class StoredTest : public testing::Test {
 protected:
  void Restart() {
    world.reset();
    world = world::World::Open(Folder(data)).value();
  }

  world::LiveMap& Named(const std::string& name) const { return *world->Find(name).value(); }
  Drawing Drawn(const std::string& name) const { return DrawingOf(Named(name).Latest().map); }

  std::vector<std::string> Names() const {
    std::vector<std::string> names;
    for (const auto& map : world->List()) names.push_back(map->name());
    return names;
  }

  int64_t Count(const char* query) const {
    int64_t count = -1;
    const store::Statement statement = {query, {}, [&](store::Row row) { count = row[0].number; }};
    EXPECT_EQ(store::ReadFolder(data).value()->Run(store::Database::Access::kRead, {&statement, 1}),
              absl::OkStatus());
    return count;
  }

  const ScratchFolder scratch;
  std::filesystem::path data = scratch / "data";
  std::unique_ptr<world::World> world = world::World::Open(Folder(data)).value();
};

}  // namespace keiro::test
