// Pursuits and the arena, through the library and the command, against a real server.
#include <filesystem>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "absl/strings/str_replace.h"
#include "keiro/pursuit_client.h"
#include "tests/e2e/fixture/command_test.h"
#include "tests/e2e/fixture/from_text.h"

namespace keiro::e2e {
namespace {

using ::testing::HasSubstr;

class PursuitTest : public CommandTest {
 protected:
  using Code = absl::StatusCode;

  PursuitTest() { CreateTown(); }

  absl::StatusOr<Pursuit> Open(const std::string& fields) const {
    return pursuits.Open(FromText("map: 'town' profile { moves: 4 } " + fields));
  }

  // A ring of eight nodes in the contest's format, with a tunnel from 0,0 to 7,0.
  static std::string RingMaze() {
    std::string text = "ring\t0\t8\t4\t9\t1\t0\t0\n";
    for (int i = 0; i < 8; ++i) {
      absl::StrAppend(&text, i, "\t", i, "\t0\t-1\t", (i + 1) % 8, "\t-1\t", (i + 7) % 8,
                      i == 7 ? "\t0" : "\t-1", "\t-1\n");
    }
    return text + "8\t4\t2\t-1\t-1\t-1\t-1\t-1\t-1\n";
  }

  PursuitClient pursuits{client};
};

TEST_F(PursuitTest, LeadsAChaserThroughTheGapThatEditsLeave) {
  Pursuit pursuit = Open("rules { chasers: 1 } tactics { rollouts: 50 }").value();
  const uint64_t version =
      client.EditMap("town", {Block({4, 2}), keiro::Open({4, 0})}).value().version();
  Cell chaser = {3, 3};
  for (int tick = 0; tick < 7; ++tick) {
    const v1::TickPursuitResponse orders = pursuit.Tick({8, 0}, {{chaser}}).value();
    EXPECT_EQ(orders.version(), version);
    EXPECT_EQ(orders.rollouts(), 50);
    EXPECT_TRUE(orders.has_prediction());
    chaser = CellAt(orders.moves(), 0);
  }
  EXPECT_GT(chaser.x, 4);
  EXPECT_EQ(server.Metric("keiro_pursuit_rollouts_total"), 350);
}

TEST_F(PursuitTest, ManyShareABudgetOfTime) {
  std::vector<std::jthread> games(6);
  for (std::jthread& game : games) {
    game = std::jthread([&] {
      Pursuit pursuit = Open("rules { chasers: 2 } tactics { millis: 5 }").value();
      for (int tick = 0; tick < 5; ++tick)
        EXPECT_EQ(pursuit.Tick({8, 0}, {{{0, 0}}, {{0, 3}}}).value().moves().xy_size(), 4);
    });
  }
  games.clear();
  EXPECT_EQ(server.Metric("keiro_pursuits"), 6);
  // Each has given its seat back.
  Pursuit patient = Open("rules { chasers: 1 } tactics { millis: 300 }").value();
  uint32_t rollouts = 0;
  for (int tick = 0; tick < 20 && rollouts == 0; ++tick)
    rollouts = patient.Tick({8, 0}, {{{0, 0}}}).value().rollouts();
  EXPECT_GT(rollouts, 0);
}

TEST_F(PursuitTest, ManyGamesOnAMapNeedNoMoreMemoryThanOne) {
  if (kIsSanitized) GTEST_SKIP() << "AddressSanitizer's own memory would count against the budget";
  const TestServer small({"--memory", "200MiB"});
  Client(small.address()).CreateMap("yard", {".....", "....."}).value();
  const Outcome outcome = small
                              .StartKeiro({"pursuit", "play", "--hunt", "--map", "yard",
                                           "--chasers", "chase", "--ticks", "1", "--games", "100"})
                              .Wait();
  EXPECT_EQ(outcome.exit_code, 0) << outcome.err;
}

TEST_F(PursuitTest, RefusesALevelWithMoreTunnelsAtACellThanItCanHold) {
  v1::OpenGameRequest request =
      FromText("setup { levels { target_start { x: 72 } chaser_start {} } }");
  v1::Level& level = *request.mutable_setup()->mutable_levels(0);
  for (int x = 0; x < 100; ++x) Pack({x, 0}, *level.mutable_cells());
  for (int x = 10; x <= 72; x += 2)
    Pack(std::vector<Cell>{{0, 0}, {x, 0}}, *level.mutable_tunnels());
  EXPECT_THAT(pursuits.OpenGame(request),
              Fails(Code::kInvalidArgument, "more than 28 tunnels end at 0,0"));
}

TEST_F(PursuitTest, NamesWhatIsWrongWithARequest) {
  for (const auto& [fields, words] : std::vector<std::pair<std::string, std::string>>{
           {"rules { chasers: 17 }", "`chasers` is 17"},
           {"rules { speeds: [1, 1] }", "2 `speeds` for 4 chasers"},
           {"rules { target_speed: nan }", "`target_speed` is nan"},
           {"rules { home { x: 9 } }", "`home` is at 9,0"},
           {"tactics { rollouts: 0 }", "`rollouts` is 0"},
           {"tactics { millis: 2000 }", "`millis` is 2000"},
           {"tactics { team: 9 }", "`team` is 9"},
           {"pills { pills { xy: [1] } }", "`pills` has 1 numbers"}}) {
    EXPECT_THAT(Open(fields), Fails(Code::kInvalidArgument, words));
  }
  EXPECT_THAT(pursuits.OpenGame(FromText("setup { tactics { millis: 5 } }")),
              Fails(Code::kInvalidArgument, "`rollouts`"));
  EXPECT_THAT(pursuits.OpenGame(FromText("setup { map: 'town' }")),
              Fails(Code::kInvalidArgument, "only for a hunt"));
  EXPECT_EQ(server.Metric("keiro_pursuits"), 0);
}

TEST_F(PursuitTest, SaysWhyAPursuitIsGone) {
  const auto tick = [](Pursuit& pursuit) { return pursuit.Tick({8, 0}, {{{0, 0}}}); };
  client.EditMap("town", {SetProfile(FromText("name: 'guard'"))}).value();
  Pursuit closed = Open("rules { chasers: 1 }").value();
  Pursuit orphan = Open("rules { chasers: 1 }").value();
  Pursuit guard =
      pursuits.Open(FromText("map: 'town' profile { name: 'guard' } rules { chasers: 1 }")).value();
  EXPECT_TRUE(closed.Close().ok());
  EXPECT_THAT(tick(closed), Fails(Code::kNotFound, "closed"));
  client.EditMap("town", {RemoveProfile("guard")}).value();
  EXPECT_THAT(tick(guard), Fails(Code::kNotFound, "profile"));
  ASSERT_TRUE(client.DeleteMap("town").ok());
  EXPECT_THAT(tick(orphan), Fails(Code::kNotFound, "deleted"));
}

TEST_F(PursuitTest, IsReopenedWithItsHeadingsAfterARestart) {
  const std::string data = scratch / "data";
  std::optional<TestServer> stored(std::in_place, Arguments{"--data-dir", data});
  const std::string address = stored->address();
  const Client game(address, absl::Minutes(1));
  game.CreateMap("hall", std::vector<std::string>{"........."}).value();
  Pursuit pursuit = PursuitClient(game)
                        .Open(FromText("map: 'hall' rules { chasers: 1 no_turning_back: true }"))
                        .value();
  const std::string id = pursuit.id();
  ASSERT_TRUE(pursuit.Tick({0, 0}, {{{4, 0}}}).ok());
  stored.reset();
  stored.emplace(Arguments{"--data-dir", data, "--listen", address});
  EXPECT_EQ(CellAt(pursuit.Tick({0, 0}, {{{5, 0}}}).value().moves(), 0), (Cell{6, 0}));
  EXPECT_NE(pursuit.id(), id);
}

TEST_F(PursuitTest, AGameThatIsSteppedIsTheOneThatIsPlayed) {
  const std::string setup = "setup { tactics { seed: 5 rollouts: 10 } ticks: 120 }";
  std::vector<std::string> played;
  ASSERT_TRUE(pursuits
                  .PlayGames(FromText(setup + "frames: true"),
                             [&](const v1::PlayGamesResponse& news) {
                               for (const v1::GameFrame& frame : news.frames())
                                 played.push_back(frame.SerializeAsString());
                               return true;
                             })
                  .ok());

  const ArenaGame game = pursuits.OpenGame(FromText(setup)).value();
  std::vector<std::string> stepped = {game.first_frame().SerializeAsString()};
  const v1::StepGameResponse steps = game.Step(1000).value();
  for (const v1::GameFrame& frame : steps.frames()) stepped.push_back(frame.SerializeAsString());
  EXPECT_EQ(stepped.size(), 121);
  EXPECT_TRUE(stepped == played);

  const v1::GameFrame last = game.Step(1, v1::STEER_UP, true).value().frames(0);
  EXPECT_EQ(last.result().ticks(), 120);
  EXPECT_EQ(FromProto(game.first_frame().level().pills().pills()).size() -
                FromProto(last.level().pills().pills()).size(),
            last.score() / 10);
  EXPECT_EQ(server.Metric("keiro_arena_games"), 1);
  EXPECT_TRUE(game.Close().ok());
  EXPECT_THAT(game.Step(), Fails(Code::kNotFound, "closed"));
}

TEST_F(PursuitTest, APersonSteersTheTarget) {
  const ArenaGame game = pursuits.OpenGame().value();
  const int start = game.first_frame().target().x();
  EXPECT_EQ(game.Step(3, v1::STEER_RIGHT).value().frames(2).target().x(), start + 3);
  EXPECT_EQ(game.Step(1, v1::STEER_LEFT).value().frames(0).target().x(), start + 2);
}

TEST_F(PursuitTest, TheCommandOpensTicksAndCloses) {
  const std::string id = Object(
      {"pursuit", "open", "town", "--count", "2", "--chasers", "chase", "--moves", "4"})["id"];
  EXPECT_EQ(Object({"pursuit", "tick", id, "8,2", "3,2", "0,0:away=9"})["moves"],
            "[[4, 2], [0, 0]]"_json);
  EXPECT_THAT(Error({"pursuit", "tick", id, "4,0", "3,2", "0,0"}),
              HasSubstr("the target is at 4,0"));
  Text({"pursuit", "close", id});
  EXPECT_THAT(Error({"pursuit", "tick", id, "8,2", "3,2", "0,0"}), HasSubstr("closed"));
}

TEST_F(PursuitTest, TheCommandGivesAMeanWithItsInterval) {
  const Arguments play = {"pursuit", "play", "--chasers", "rules", "--target", "simple", "--seed"};
  const auto with = [&](const Arguments& more) {
    Arguments all = play;
    all.insert(all.end(), more.begin(), more.end());
    return Object(all);
  };
  const Json two = with({"7", "--games", "2"});
  const double first = two["scores"][0];
  const double second = two["scores"][1];
  EXPECT_EQ(two["mean_score"], (first + second) / 2);
  EXPECT_NEAR(two["score_ci95"][1], (first + second + 12.706 * std::abs(first - second)) / 2, 0.01);
  const Json alone = with({"8"});
  EXPECT_EQ(alone["mean_score"], second);
  EXPECT_TRUE(alone["score_ci95"].is_null());
  EXPECT_GT(with({"1", "--map", "town", "--ticks", "50"})["mean_catches"], 0);
}

TEST_F(PursuitTest, AReplayShowsWhatWasShown) {
  const std::string replay = scratch / "game.jsonl";
  const std::string shown = Text({"pursuit", "play", "--ticks", "45", "--rollouts", "5", "--show",
                                  "--speed", "1000", "--replay", replay});
  EXPECT_THAT(shown, HasSubstr("###o###"));
  EXPECT_THAT(shown, HasSubstr("level 1 \"cloister\"  tick 45"));
  EXPECT_EQ(Text({"pursuit", "replay", replay, "--speed", "1000"}), shown);
  EXPECT_THAT(Error({"pursuit", "replay", File("notes.txt", "\nhello\n")}),
              HasSubstr("notes.txt:2:"));
}

TEST_F(PursuitTest, ReadsAContestMazeHoweverItWasSaved) {
  const auto play = [&](const std::string& text) {
    return Arguments{"pursuit", "play", "--ticks", "5", "--mazes", File("ring.txt", text)};
  };
  const std::string maze = RingMaze();
  // The pill is one step from the start, through the tunnel.
  EXPECT_EQ(Object(play(maze))["mean_score"], 50);
  EXPECT_EQ(Object(play("\xEF\xBB\xBF" +
                        absl::StrReplaceAll(maze, {{"\n", "\t\r\n\r\n"}})))["mean_score"],
            50);
  EXPECT_THAT(Error(play(maze.substr(0, maze.find("8\t4\t2")))),
              HasSubstr("8 nodes, but the header says 9"));
  EXPECT_THAT(Error(play(absl::StrReplaceAll(maze, {{"3\t3\t0\t-1\t4", "3\t3\t0\t-1\t-1"}}))),
              HasSubstr("ring.txt:5:"));
}

TEST_F(PursuitTest, PlaysOnTheContestsMazes) {
  const std::string folder = KEIRO_SHARED_DIR "/maps/pacman";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "no contest mazes in " << folder;
  const Json game = Object({"pursuit", "play", "--chasers", "random", "--mazes", folder});
  EXPECT_GE(game["mean_levels"], 4);
}

}  // namespace
}  // namespace keiro::e2e
