#include "server/pursuit/pursuit.h"

#include <gtest/gtest.h>

#include "pitch.h"

namespace keiro::pursuit {
namespace {

// A game of the test's own, which moves its chasers as it is told.
class Host {
 public:
  Host(const test::Drawing& rows, Sighting start, Pursuit::Options options = {},
       const grid::Profile& profile = FourMoves(), const PillCells& pills = {})
      : scene(rows, profile),
        sighting(std::move(start)),
        options_(Counted(options)),
        pursuit_(shape(), options_, pills) {}

  const grid::Shape& shape() const { return scene.view().board().map().shape(); }

  absl::StatusOr<Pursuit::Orders> Ask(const Sighting& what) {
    return pursuit_.Tick(scene.view(), searchers_, what, Rounds{20});
  }

  // Plays a tick, checks that every move is legal, and returns whether the target was reached.
  bool Tick() {
    const Pursuit::Orders orders = Ask(sighting).value();
    Neighbours neighbours(scene.view().board());
    bool reached = false;
    for (size_t i = 0; i < orders.moves.size(); ++i) {
      const grid::Cell from = shape().CellOf(sighting.chasers[i].cell);
      EXPECT_TRUE(neighbours.Leads(from, orders.moves[i]));
      if (!options_.rules.turning_back &&
          neighbours.Of(scene.view().board().layout().NodeOf(from)).size() > 1) {
        EXPECT_NE(orders.moves[i], came_from_[i]);
      }
      came_from_[i] = from;
      sighting.chasers[i].cell = shape().VoxelOf(orders.moves[i]);
      reached |= StepCount(sighting.chasers[i].cell - sighting.target) <= 1;
    }
    return reached;
  }

  bool ReachesWithin(int ticks) {
    while (ticks-- > 0) {
      if (Tick()) return true;
    }
    return false;
  }

  test::Scene scene;
  Sighting sighting;

 private:
  Pursuit::Options Counted(Pursuit::Options options) const {
    options.rules.chasers = static_cast<int>(sighting.chasers.size());
    return options;
  }

  Pursuit::Options options_;
  Pursuit pursuit_;
  Pursuit::Searchers searchers_;
  std::array<std::optional<grid::Cell>, kMostChasers> came_from_;
};

// clang-format off
const test::Drawing kLoop = {"...........",
                             ".#########.",
                             "..........."};
// clang-format on

TEST(Pursuit, EveryTeamReachesATargetThatStandsStill) {
  const test::Drawing rooms = {".....#.....", ".....#.....", "...........", ".....#....."};
  for (const TeamKind team :
       {TeamKind::kUct, TeamKind::kPublished, TeamKind::kRules, TeamKind::kChase}) {
    for (const bool turning_back : {true, false}) {
      for (const test::Drawing& rows : {rooms, kLoop}) {
        Host host(rows, {{10, 0}, {{{0, 0}}, {{0, 1}}}},
                  {.rules = {.turning_back = turning_back}, .tactics = {team}});
        EXPECT_TRUE(host.ReachesWithin(40))
            << static_cast<int>(team) << turning_back << rows.size();
      }
    }
  }
}

TEST(Pursuit, EndsAStandOffWithATargetThatStaysInTheOpen) {
  const test::Drawing room(20, std::string(20, '.'));
  test::Drawing eight(9, ".#########.#########.");
  eight.front() = eight.back() = std::string(21, '.');
  for (const TeamKind team : {TeamKind::kUct, TeamKind::kPublished, TeamKind::kRules}) {
    Host in_room(room, {{10, 10}, {{{0, 0}}, {{19, 0}}, {{0, 19}}, {{19, 19}}}},
                 {.tactics = {team}});
    EXPECT_TRUE(in_room.ReachesWithin(25)) << static_cast<int>(team);

    Host pacing(eight, {{0, 5}, {{{20, 0}}, {{20, 8}}}}, {.tactics = {team}});
    bool reached = false;
    for (int tick = 0; tick < 45 && !reached; ++tick) {
      reached = pacing.Tick();
      pacing.sighting.target.y = 4 + tick / 3 % 2;
    }
    EXPECT_TRUE(reached) << static_cast<int>(team);
  }
}

TEST(Pursuit, LeavesAChaserWhereItIsIfOnlyTheTargetCanCross) {
  Host host(test::Drawing(3, ".....#....."), {{0, 0}, {{{8, 1}}}});
  host.scene.Edit({grid::PutLink{{.id = "chute", .from = {4, 1}, .to = {6, 1}}}});
  EXPECT_EQ(host.Ask(host.sighting).value().moves[0], (grid::Cell{8, 1}));
}

TEST(Pursuit, FollowsEditsAndLinks) {
  Host host(kLoop, {{6, 0}, {{{2, 0}}}});
  const auto move = [&] { return host.Ask(host.sighting).value().moves[0]; };
  EXPECT_EQ(move(), (grid::Cell{3, 0}));
  host.scene.Edit({grid::Block{{{4, 0}}}});
  EXPECT_EQ(move(), (grid::Cell{1, 0}));
  host.scene.Edit({grid::Block{{{8, 0}}}});
  EXPECT_EQ(move(), (grid::Cell{2, 0}));
  host.scene.Edit({grid::PutLink{{.id = "tunnel", .from = {2, 0}, .to = {7, 0}}}});
  EXPECT_EQ(move(), (grid::Cell{7, 0}));
}

TEST(Pursuit, RefusesImpossiblePositionsAndStaysAsItWas) {
  const Sighting start = {{10, 1}, {{{0, 0}}, {{0, 2}}}};
  const Pursuit::Options options = {.tactics = {TeamKind::kPublished}};
  Host host(kLoop, start, options);
  Host twin(kLoop, start, options);
  const auto fails = [&](const Sighting& sighting, const std::string& words) {
    return test::Fails(host.Ask(sighting), absl::StatusCode::kInvalidArgument, words);
  };
  for (int tick = 0; tick < 6; ++tick) {
    EXPECT_TRUE(
        fails({{11, 1}, start.chasers}, "the target is at 11,1, which is not within the 11x3 map"));
    EXPECT_TRUE(fails({{0, 1}, {{{5, 0}}, {{5, 1}}}}, "chaser 1 is at 5,1, where it cannot stand"));
    EXPECT_TRUE(fails({{0, 1}, {{{5, 0}}}}, "has 1 chasers"));
    EXPECT_TRUE(fails({{0, 1}, {{{5, 0}, grid::Voxel{3, 0}}, {{5, 2}}}},
                      "cannot have come to 5,0 from 3,0"));
    EXPECT_TRUE(fails({{0, 1}, start.chasers, PillCells{{{0, 0, 1}}, {}}}, "a pill is at 0,0,1"));
    EXPECT_EQ(host.Tick(), twin.Tick());
    EXPECT_EQ(host.sighting.chasers[1].cell, twin.sighting.chasers[1].cell);
  }
}

TEST(Pursuit, AFrightenedChaserFleesAndOneThatIsAwayStays) {
  Host host({std::string(30, '.')},
            {{0, 0}, {{.cell = {8, 0}, .frightened = 100}, {.cell = {20, 0}, .away = 5}}}, {},
            FourMoves(), {{{29, 0}}, {}});
  EXPECT_THAT(host.Ask(host.sighting).value().moves,
              testing::ElementsAre(grid::Cell{9, 0}, grid::Cell{20, 0}));
}

TEST(Pursuit, SixteenComeFromAcrossALargeMapWhileTheTargetLeavesItsPatch) {
  for (const bool turning_back : {true, false}) {
    Sighting start = {{150, 60}, {}};
    for (int i = 0; i < kMostChasers; ++i) start.chasers.push_back({{i, 7 * i}});
    Host host(test::Drawing(120, std::string(160, '.')), start,
              {.rules = {.turning_back = turning_back}, .tactics = {TeamKind::kRules}},
              grid::Profile::Standard());
    for (int tick = 0; tick < 30; ++tick, --host.sighting.target.x) ASSERT_FALSE(host.Tick());
    EXPECT_TRUE(host.ReachesWithin(100));
  }
}

TEST(Pursuit, ChasesAmongVoxels) {
  grid::Profile flying = grid::Profile::Standard();
  flying.moves = 26;
  Host host({"....", "....", "", "###.", "####", "", "....", "...."}, {{0, 0, 2}, {{{0, 1, 0}}}},
            {}, flying);
  EXPECT_TRUE(host.ReachesWithin(10));
}

}  // namespace
}  // namespace keiro::pursuit
