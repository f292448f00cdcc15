#include "server/world/kept_fields.h"

#include <gtest/gtest.h>

#include <memory>
#include <string>

#include "tests/server/support/scene.h"

namespace keiro::world {
namespace {

using absl::StatusCode;
using test::Fails;

std::shared_ptr<const Field> FieldOfBytes(size_t bytes) {
  auto field = std::make_shared<Field>();
  field->flow.steps.resize(bytes);
  return field;
}

TEST(KeptFields, AreFoundByTheirOwnIdsAlone) {
  KeptFields fields;
  const auto field = FieldOfBytes(1);
  const std::string id = fields.Keep(field).value();
  EXPECT_NE(fields.Keep(FieldOfBytes(1)).value(), id);
  fields.DropExpired();
  EXPECT_EQ(fields.Find(id).value(), field);
  EXPECT_TRUE(Fails(fields.Find(id + "0"), StatusCode::kAborted, "ask for it again"));
}

TEST(KeptFields, GiveWayOnlyOnceTheyHaveBeenReadToTheEnd) {
  KeptFields fields(100);
  const std::string id = fields.Keep(FieldOfBytes(60)).value();
  EXPECT_TRUE(Fails(fields.Keep(FieldOfBytes(41)), StatusCode::kResourceExhausted, "100 bytes"));
  fields.Release(id);
  EXPECT_TRUE(fields.Find(id).ok());
  EXPECT_TRUE(fields.Keep(FieldOfBytes(100)).ok());
  EXPECT_FALSE(fields.Find(id).ok());
}

}  // namespace
}  // namespace keiro::world
