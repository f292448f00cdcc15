// The maze service, through the library and the command. docs/mazes.md is run as a test too.
#include <algorithm>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "keiro/maze_client.h"
#include "tests/e2e/fixture/command_test.h"
#include "tests/e2e/fixture/from_text.h"

namespace keiro::e2e {
namespace {

using testing::HasSubstr;

class MazeTest : public CommandTest {
 protected:
  const MazeClient mazes{client};
};

TEST_F(MazeTest, AGeneratedMazeIsAnOrdinaryMapWhosePathIsItsSolution) {
  for (const v1::Generator generator :
       {v1::GENERATOR_ALDOUS_BRODER, v1::GENERATOR_DIVISION, v1::GENERATOR_GROWING_TREE,
        v1::GENERATOR_KRUSKAL, v1::GENERATOR_PRIM, v1::GENERATOR_SIDEWINDER}) {
    v1::GenerateMazeRequest request =
        FromText("name: 'crypt' replace: true recipe { width: 31 height: 21 seed: 4 }");
    request.mutable_recipe()->set_generator(generator);
    const v1::GenerateMazeResponse made = mazes.Generate(request).value();
    EXPECT_FALSE(made.unchanged());
    EXPECT_EQ(made.map().width(), 33);
    EXPECT_EQ(made.map().height(), 23);
    const v1::Path path =
        client.FindPath("crypt", FromProto(made.start()), FromProto(made.goal())).value().path();
    const v1::MazeFeatures features = mazes.Measure(FromText("map: 'crypt'")).value().features();
    EXPECT_EQ(features.solution_length(), path.cost() + 1);
    EXPECT_EQ(features.solution_turns(), Waypoints(path).size() - 2);
    EXPECT_TRUE(mazes.Generate(request).value().unchanged());

    v1::SampleMazesRequest sample = FromText("count: 300");
    *sample.mutable_recipe() = request.recipe();
    sample.mutable_recipe()->set_seed(1);
    EXPECT_EQ(mazes.Sample(sample).value().features(3).DebugString(), features.DebugString());
  }
  EXPECT_THAT(mazes.Generate(FromText("name: 'crypt' recipe { width: 5 }")),
              Fails(absl::StatusCode::kAlreadyExists, "crypt"));
}

TEST_F(MazeTest, EditsMakeAndMendFlawsAndOldVersionsStayMeasurable) {
  const uint64_t first =
      client.CreateMap("yard", {".....", ".###.", "..#.."}).value().map().version();
  ASSERT_TRUE(client.EditMap("yard", {Open({2, 2})}).ok());
  const Json looped = Object({"maze", "features", "yard"}, 1);
  EXPECT_EQ(looped["flaw"]["kind"], "loop");
  EXPECT_EQ(looped["flaw"]["size"], 12);
  EXPECT_EQ(looped["turn"], 4);
  EXPECT_FALSE(looped.contains("solution_length"));
  ASSERT_TRUE(client.EditMap("yard", {Block({2, 2}), Block({4, 1})}).ok());
  EXPECT_THAT(Text({"maze", "features", "yard"}, 1), HasSubstr("a part of 2 cells, at 3,2 4,2"));
  // It has no border, so the first and the last open cells are its ends.
  EXPECT_EQ(
      Object({"maze", "features", "yard", "--version", absl::StrCat(first)})["solution_length"], 7);
}

TEST_F(MazeTest, ThePictureHasTheSolutionAndBothSides) {
  Text({"maze", "generate", "crypt", "--size", "1023"});
  const Json features = Object({"maze", "features", "crypt", "--png", scratch / "crypt.png"});
  Text({"map", "load", "solution", scratch / "crypt.png", "--wall", "rest", "--open", "white"});
  const std::string cells = client.ReadCells("solution").value().cells;
  EXPECT_EQ(features["solution_length"], std::ranges::count(cells, '.'));
}

TEST_F(MazeTest, AnOrderAppliesOnceAndSaysWhenItMisses) {
  const v1::OrderMazeRequest request = FromText(
      "name: 'crypt' recipe { width: 21 } ranges { feature: 'solution_turns' least: 45 } "
      "request_id: 'a'");
  const v1::OrderMazeResponse first = mazes.Order(request).value();
  ASSERT_TRUE(client.EditMap("crypt", {Open({2, 2})}).ok());
  const v1::OrderMazeResponse again = mazes.Order(request).value();
  EXPECT_GE(first.features().solution_turns(), 45);
  EXPECT_TRUE(first.missed().empty());
  EXPECT_TRUE(again.repeated());
  EXPECT_EQ(again.features().DebugString(), first.features().DebugString());
  ASSERT_EQ(client.DeleteMap("crypt"), absl::OkStatus());
  EXPECT_FALSE(mazes.Order(request).value().has_features());

  const Json missed = Object({"maze", "order", "hard", "--size", "21", "--want", "cross=35",
                              "--tries", "50", "--count", "2"},
                             1);
  EXPECT_EQ(missed["mazes"][1]["name"], "hard-2");
  EXPECT_EQ(missed["mazes"][1]["missed"], Json({"cross"}));
  EXPECT_EQ(missed["mazes"][1]["tries"], 50);
  EXPECT_EQ(missed["mazes"][1]["cross"], Object({"maze", "features", "hard-2"})["cross"]);
}

TEST_F(MazeTest, AnOrderForANameThatItCannotHaveFailsBeforeItSearches) {
  v1::OrderMazeRequest request =
      FromText("name: 'crypt' recipe { width: 21 } ranges { feature: 'solution_turns' least: 45 }");
  ASSERT_TRUE(mazes.Order(request).ok());
  ASSERT_TRUE(client.EditMap("crypt", {Open({2, 2})}).ok());
  EXPECT_TRUE(mazes.Order(request).value().unchanged());

  // No maze meets both, so a search would outlast the test.
  request = FromText(R"(name: 'crypt' recipe { width: 21 } max_tries: 4000000000 max_millis: 600000
                        ranges { feature: 'solution_length' most: 45 }
                        ranges { feature: 'solution_turns' least: 90 })");
  EXPECT_THAT(mazes.Order(request), Fails(absl::StatusCode::kAlreadyExists, "replace it"));
  request.set_name(CreateTown().name());
  EXPECT_THAT(mazes.Order(request), Fails(absl::StatusCode::kAlreadyExists, "replace it"));
  request.clear_name();
  EXPECT_THAT(mazes.Order(request), Fails(absl::StatusCode::kInvalidArgument, "name"));
}

TEST_F(MazeTest, BadInputIsRefusedByItsCauseAndMakesNoMap) {
  const auto generate = [&](const std::string& size, const std::string& algorithm = "prim") {
    return Error({"maze", "generate", "crypt", "--size", size, "--algorithm", algorithm});
  };
  EXPECT_THAT(generate("10"), HasSubstr("must be odd"));
  EXPECT_THAT(generate("99999"), HasSubstr("65535"));
  EXPECT_THAT(generate("-3"), HasSubstr("--size"));
  EXPECT_THAT(generate("9", "eller"), HasSubstr("aldous-broder|division"));
  EXPECT_THAT(generate("5001", "aldous-broder"), HasSubstr("2001"));
  const auto order = [&](const std::string& want) {
    return Error({"maze", "order", "crypt", "--size", "9", "--want", want});
  };
  EXPECT_THAT(order("solution_length=..10"), HasSubstr("from 17 to 49"));
  EXPECT_THAT(order("twistiness=1.."), HasSubstr("no feature \"twistiness\""));
  EXPECT_THAT(order("cross=.."), HasSubstr("--want"));
  EXPECT_THAT(Error({"maze", "sample", "--size", "5001", "--count", "11"}),
              HasSubstr("its limits are 1 and 10"));
  EXPECT_TRUE(client.ListMaps().value().empty());

  Text({"maze", "generate", "wreck", "--size", "5x5x5"});
  EXPECT_THAT(Error({"maze", "features", "wreck"}), HasSubstr("7 floors"));
  EXPECT_THAT(Error({"maze", "explore", "wreck", "0,0,0", "1,1,1"}),
              HasSubstr("the start, 0,0, is a wall"));
  EXPECT_THAT(Error({"maze", "explore", "wreck", "1,1,1", "1,1,9"}), HasSubstr("not within"));
  EXPECT_THAT(mazes.OpenExplorer(FromText("exit {}")),
              Fails(absl::StatusCode::kInvalidArgument, "homing"));
  EXPECT_THAT(mazes.OpenExplorer().value().Step({0, 1'000'001}, {}),
              Fails(absl::StatusCode::kOutOfRange, "1000000"));
}

TEST_F(MazeTest, AGameThatReportsWhatItSeesIsLedAlongTheStreamedWalk) {
  const v1::GenerateMazeResponse made =
      mazes.Generate(FromText("name: 'wreck' recipe { width: 7 depth: 5 }")).value();
  const MapCells map = client.ReadCells("wreck").value();
  const auto room_of = [](Cell cell) { return Cell{cell.x / 2, cell.y / 2, cell.z / 2}; };
  for (const v1::Strategy strategy :
       {v1::STRATEGY_FORGETFUL, v1::STRATEGY_UP_FIRST, v1::STRATEGY_SCOUT, v1::STRATEGY_HOMING}) {
    v1::ExploreMazeRequest whole = FromText("map: 'wreck' seed: 5 walk: true");
    whole.set_strategy(strategy);
    std::string streamed;
    const v1::ExploreMazeResponse last = mazes
                                             .Explore(whole,
                                                      [&](const v1::ExploreMazeResponse& leg) {
                                                        streamed += leg.steps();
                                                        return true;
                                                      })
                                             .value();
    EXPECT_EQ(last.shortest() * last.stride(),
              client.FindPath("wreck", FromProto(made.start()), FromProto(made.goal()))
                  .value()
                  .path()
                  .cost());

    v1::OpenExplorerRequest open = FromText("seed: 5");
    open.set_strategy(strategy);
    if (strategy == v1::STRATEGY_HOMING)
      *open.mutable_exit() = ToProto(room_of(FromProto(made.goal())));
    const MazeExplorer explorer = mazes.OpenExplorer(open).value();
    std::string led;
    v1::StepExplorerResponse step;
    for (Cell at = FromProto(made.start());
         step.exploration().status() <= v1::EXPLORATION_STATUS_EXPLORING;) {
      std::vector<v1::Direction> ways;
      for (int way = v1::DIRECTION_EAST; way <= v1::DIRECTION_DOWN; ++way) {
        const Cell door = Stepped(at, static_cast<v1::Direction>(way));
        if (map.cells[(door.z * 9 + door.y) * 9 + door.x] == '.')
          ways.push_back(static_cast<v1::Direction>(way));
      }
      step = explorer.Step(room_of(at), ways, at == FromProto(made.goal())).value();
      if (step.move() != v1::DIRECTION_UNSPECIFIED) led += static_cast<char>(step.move());
      at = step.move() == v1::DIRECTION_UNSPECIFIED ? FromProto(made.start())
                                                    : Stepped(at, step.move(), 2);
    }
    EXPECT_EQ(led, streamed);
    EXPECT_EQ(step.exploration().DebugString(), last.exploration().DebugString());
    EXPECT_EQ(server.Metric("keiro_explorers"), 1);
    ASSERT_EQ(explorer.Close(), absl::OkStatus());
    EXPECT_THAT(explorer.Step({}, {}),
                Fails(absl::StatusCode::kNotFound, "explorer has been closed"));
  }
}

TEST_F(MazeTest, AnIdleExplorerExpiresAsDoesAMazeWithALease) {
  EXPECT_EQ(
      Object({"maze", "generate", "match", "--size", "9", "--lease-seconds", "1"})["lease_seconds"],
      1);
  const MazeExplorer explorer = mazes.OpenExplorer(FromText("idle_seconds: 1")).value();
  ASSERT_TRUE(Eventually(
      [&] { return server.Metric("keiro_explorers") + server.Metric("keiro_maps") == 0; }));
  EXPECT_THAT(explorer.Step({}, {}), Fails(absl::StatusCode::kNotFound, "expired"));
}

TEST_F(MazeTest, AWallThatIsEditedShutLeavesNoWayOut) {
  Text({"maze", "generate", "shaft", "--size", "1x1x5"});
  EXPECT_EQ(Object({"maze", "explore", "shaft"})["D"], 2);
  Text({"map", "edit", "shaft", "--block", "1,1,2"});
  const Json shut = Object({"maze", "explore", "shaft", "--strategy", "plain"}, 1);
  EXPECT_EQ(shut["status"], "UNREACHABLE");
  EXPECT_EQ(shut["shortest"], nullptr);
  EXPECT_EQ(shut["entered"], 2);
}

TEST_F(MazeTest, AWalkEndsWhenItsReaderLeaves) {
  ASSERT_TRUE(mazes.Generate(FromText("name: 'vast' recipe { width: 1501 }")).ok());
  const auto part =
      mazes.Explore(FromText("map: 'vast' strategy: STRATEGY_FORGETFUL max_steps: 4000000000"),
                    [](const v1::ExploreMazeResponse& /*leg*/) { return false; });
  EXPECT_EQ(part.value().exploration().total(), 65'536);
  while (server.Metric("keiro_rpc_duration_seconds_count{method=\"ExploreMaze\"}") == 0)
    std::this_thread::yield();
  EXPECT_EQ(server.Metric("keiro_rpc_requests_total{code=\"CANCELLED\",method=\"ExploreMaze\"}"),
            1);
}

TEST_F(MazeTest, EachPaperIsRepeatedByOneCommand) {
  const auto lines_of = [&](const char* file) {
    return std::ranges::count(formats::ReadFile(scratch / "out" / file).value(), '\n');
  };
  const Json features = Object({"maze", "paper", "features", scratch / "out", "--mazes", "10"});
  EXPECT_EQ(lines_of("features.csv"), 1 + 23 * 6 * 10);
  EXPECT_NEAR(features["shares_at_49"]["straight"], 0.61, 0.04);
  const Json exploration =
      Object({"maze", "paper", "exploration", scratch / "out", "--rooms", "5x8x5", "--runs", "2"});
  EXPECT_EQ(lines_of("exploration.csv"), 1 + 4 * 7 * 2);
  EXPECT_EQ(exploration["means"][5]["strategy"], "scout");
  EXPECT_EQ(exploration["means"][5]["D"], exploration["means"][5]["shortest"]);
  EXPECT_THAT(formats::ReadFile(scratch / "out/axes.svg").value(), HasSubstr(">sidewinder</text>"));
  EXPECT_TRUE(client.ListMaps().value().empty());
}

}  // namespace
}  // namespace keiro::e2e
