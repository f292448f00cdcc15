#include "server/store/codec.h"

#include <gtest/gtest.h>

#include <variant>

#include "tests/server/support/contents.h"
#include "tests/server/support/trial.h"

namespace keiro::test {
namespace {

grid::Map ThroughSnapshot(const grid::Map& base, const grid::Map& map) {
  store::Record record = store::DecodeRecord(store::EncodeSnapshot({}, map)).value();
  return base.With(std::get<store::SnapshotRecord>(record).overlay).value();
}

TEST(Codec, KeepsAnyMapAndAnyEdit) {
  ForEachTrial(150, [](Trial& trial) {
    const grid::Map base = store::DecodeTerrain(store::EncodeTerrain(trial.map())).value();
    ASSERT_TRUE(base.CreatedAlike(trial.map()));
    const grid::Map first = ThroughSnapshot(base, trial.map());
    ASSERT_EQ(Contents(first), Contents(trial.map()));

    std::vector<store::EditRecord> log;
    for (int edit = 0; edit < 12; ++edit) {
      const std::string bytes = store::EncodeEdit(trial.EditAtRandom());
      log.push_back(std::get<store::EditRecord>(store::DecodeRecord(bytes).value()));
    }
    const Contents last(trial.map());
    EXPECT_EQ(Contents(first.Replay(log).value()), last);
    EXPECT_EQ(Contents(ThroughSnapshot(first, trial.map())), last);
  });
}

// A replica that jumps to a snapshot repairs its views and sessions only where tiles differ.
TEST(Codec, ASnapshotSharesWhatHasNotChanged) {
  const Changes wide = {grid::Block{{{0, 0}, {64, 8}}}};
  const grid::Map old = MapOf(Drawing(64, std::string(64, '.'))).Edit(wide).value();
  const Changes small = {grid::Block{{{20, 20}, {1, 1}}}};
  std::vector<grid::Cell> changed;
  ThroughSnapshot(old, old.Edit(small).value()).ForEachChangedTile(old, [&](grid::Cell origin) {
    changed.push_back(origin);
  });
  EXPECT_THAT(changed, testing::ElementsAre(grid::Cell{16, 16}));
}

}  // namespace
}  // namespace keiro::test
