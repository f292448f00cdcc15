// Power cuts under concurrent edits, on a disk that loses what was not synced.

#include <array>
#include <atomic>
#include <filesystem>
#include <string>
#include <thread>
#include <vector>

#include "absl/strings/str_cat.h"
#include "forgetful_disk.h"
#include "tests/server/support/stored_test.h"
#include "tests/server/support/trial.h"
#include "tests/support/patience.h"

namespace keiro::test {
namespace {

constexpr int kWriters = 6;
constexpr int kTallyWidth = 60'000;
using Tallies = std::array<int, kWriters>;

// Three writers share each map. A writer's nth edit blocks the nth cell of both of its rows.
std::string MapOfWriter(int writer) { return absl::StrCat("tally-", writer / 3); }
int RowOfWriter(int writer) { return writer % 3 * 2; }

Changes TallyEdit(int writer, int count) {
  return {BlockAt(count, RowOfWriter(writer))[0], BlockAt(count, RowOfWriter(writer) + 1)[0]};
}

// How many edits of each writer the world holds, all of which must be whole.
Tallies ReadTallies(world::World& world) {
  Tallies tallies = {};
  for (int first = 0; first < kWriters; first += 3) {
    const auto map = world.Find(MapOfWriter(first)).value();
    const Drawing rows = DrawingOf(map->Latest().map);
    uint64_t version = map->birth().version;
    for (int writer = first; writer < first + 3; ++writer) {
      const std::string& row = rows[RowOfWriter(writer)];
      tallies[writer] = static_cast<int>(row.find('.'));
      EXPECT_EQ(row.find('X', tallies[writer]), std::string::npos) << "an edit is missing";
      EXPECT_TRUE(row == rows[RowOfWriter(writer) + 1]) << "an edit is half applied";
      version += tallies[writer];
    }
    EXPECT_EQ(map->Latest().number, version);
  }
  return tallies;
}

// Runs the writers, cuts the power, and returns what had been acknowledged by then.
Tallies WriteAndCut(world::World& world, Tallies first, int edits, absl::FunctionRef<void()> cut) {
  std::array<std::atomic<int>, kWriters> acknowledged;
  std::atomic<int> total = 0;
  std::vector<std::jthread> writers;
  for (int writer = 0; writer < kWriters; ++writer) {
    acknowledged[writer] = first[writer];
    writers.emplace_back([&, writer](const std::stop_token& stop) {
      const auto map = world.Find(MapOfWriter(writer)).value();
      for (std::atomic<int>& count = acknowledged[writer];
           !stop.stop_requested() && total < 2 * edits; ++count, ++total) {
        ASSERT_EQ(map->Edit(TallyEdit(writer, count)).status(), absl::OkStatus());
      }
    });
  }
  EXPECT_TRUE(Eventually([&] { return total >= edits; }));
  std::ranges::copy(acknowledged, first.begin());
  cut();
  return first;
}

// Each round begins with what the last one left. Returns how many lost an acknowledged edit.
int CutPower(ForgetfulDisk& disk, int rounds, bool keep_witness) {
  const ScratchFolder scratch;
  Dice dice(1);
  Tallies acknowledged = {};
  int losses = 0;
  for (int round = 0; round <= rounds; ++round) {
    const std::filesystem::path folder = scratch / std::to_string(round);
    const std::filesystem::path remains = scratch / std::to_string(round + 1);
    auto world = world::World::Open(Folder(folder)).value();
    for (int writer = 0; writer < kWriters; writer += 3)
      world->Create(MapOfWriter(writer), MapOf(Drawing(6, std::string(kTallyWidth, '.')))).value();
    const Tallies found = ReadTallies(*world);
    losses += std::ranges::equal(found, acknowledged, std::greater_equal()) ? 0 : 1;
    acknowledged = WriteAndCut(*world, found, 1 + dice.Below(400), [&] {
      std::filesystem::create_directory(remains);
      if (keep_witness) std::filesystem::copy(folder / "keiro.commits", remains);
      disk.Cut(folder, remains, dice.OneOf(std::array{0, 0, 50, 90}), dice);
    });
    world.reset();
    std::filesystem::remove_all(folder);
  }
  return losses;
}

TEST(PowerCut, LosesNoAcknowledgedEditAndHalvesNone) {
  ForgetfulDisk disk;
  EXPECT_EQ(CutPower(disk, 10 * SeedFactor(), /*keep_witness=*/true), 0);
}

TEST(PowerCut, WouldLoseSomeWithoutSyncs) {
  ForgetfulDisk disk(/*lies=*/true);
  EXPECT_EQ(CutPower(disk, 1, /*keep_witness=*/false), 1);
}

}  // namespace
}  // namespace keiro::test
