#include "server/world/uploads.h"

#include <gtest/gtest.h>

#include "tests/server/support/scene.h"

namespace keiro::world {
namespace {

using absl::StatusCode;
using test::Fails;

TEST(Uploads, JoinPagesAndForgiveARepeatedOne) {
  Uploads uploads;
  const std::string id = uploads.Write("", 0, "ab").value();
  EXPECT_EQ(uploads.Write(id, 2, "cd").value(), id);
  EXPECT_TRUE(uploads.Write(id, 2, "cd").ok());
  EXPECT_TRUE(Fails(uploads.Write(id, 5, "f"), StatusCode::kOutOfRange, "has only 4"));
  EXPECT_EQ(uploads.Take(id).value(), "abcd");
  EXPECT_TRUE(Fails(uploads.Take(id), StatusCode::kNotFound, "no such upload"));
}

TEST(Uploads, AreLimitedInNumberAndSize) {
  Uploads uploads({.uploads = 2, .bytes = 5});
  const std::string id = uploads.Write("", 0, "abc").value();
  EXPECT_TRUE(Fails(uploads.Write("", 0, "def"), StatusCode::kResourceExhausted, "5 bytes"));
  EXPECT_TRUE(uploads.Write("", 0, "d").ok());
  EXPECT_TRUE(Fails(uploads.Write("", 0, "e"), StatusCode::kResourceExhausted, "limited to 2"));
  EXPECT_EQ(uploads.Take(id).value(), "abc");
  EXPECT_TRUE(uploads.Write("", 0, "efgh").ok());
}

TEST(Uploads, ExpireWhenIdle) {
  Uploads uploads({.idle = {}});
  EXPECT_TRUE(Fails(uploads.Write(uploads.Write("", 0, "a").value(), 1, "b"), StatusCode::kNotFound,
                    "expired"));
}

}  // namespace
}  // namespace keiro::world
