#include "server/grid/id_table.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

namespace keiro::grid {
namespace {

struct Thing {
  std::string id;
  friend bool operator==(const Thing&, const Thing&) = default;
};

TEST(IdTable, HoldsNothingForIdsThatHaveComeAndGone) {
  IdTable<Thing> table;
  for (int id = 0; id < 2000; ++id) table.Add({std::to_string(id)});
  const IdTable<Thing> before = table;
  for (int id = 1; id < 2000; ++id) ASSERT_TRUE(table.Remove(std::to_string(id)).has_value());
  std::vector<std::string> left;
  table.ForEach([&](const Thing& thing) { left.push_back(thing.id); });
  EXPECT_THAT(left, testing::ElementsAre("0"));

  int gone = 0;
  before.ForEachMissingFrom(table, [&](const Thing& /*thing*/) { ++gone; });
  EXPECT_EQ(gone, 1999);

  EXPECT_TRUE(table.Remove("0").has_value());
  EXPECT_FALSE(table.Remove("never added").has_value());
  EXPECT_TRUE(table.IsCopyOf({}));
}

}  // namespace
}  // namespace keiro::grid
