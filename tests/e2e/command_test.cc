// The `keiro` command against a real server.
#include <algorithm>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "client/formats/text_file.h"
#include "tests/e2e/fixture/command_test.h"

namespace keiro::e2e {
namespace {

namespace fs = std::filesystem;
using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

TEST_F(CommandTest, LoadsShowsListsAndDeletesAMap) {
  const Json loaded = Object({"map", "load", "path", File("m.txt", "..=\n...\n"), "--moves", "4",
                              "--terrain", "==2.5", "--terrain", ",=blocked", "--wait"});
  EXPECT_EQ(loaded["name"], "path");
  EXPECT_EQ(loaded["width"], 3);
  EXPECT_EQ(loaded["height"], 2);
  EXPECT_EQ(loaded["version"], client.GetMap("path").value().version());
  EXPECT_EQ(loaded["indexes"]["ready"], true);
  EXPECT_EQ(loaded["profile"]["terrains"][","], "blocked");
  EXPECT_EQ(Object({"path", "path", "0,0", "2,0"})["cost"], 3.5);
  EXPECT_THAT(Text({"map", "show", "path", "--wait"}), HasSubstr("moves      4\n"));
  EXPECT_EQ(Object({"map", "list"})["maps"][0]["name"], "path");
  EXPECT_EQ(Text({"map", "delete", "path"}), "path: deleted\n");
  EXPECT_EQ(Object({"map", "list"})["maps"], Json::array());
}

TEST_F(CommandTest, ShowsTheIndexesAndWhichOneAnswered) {
  CreateTown();
  EXPECT_THAT(Text({"map", "show", "town", "--wait"}), HasSubstr("landmarks, hub labels, "));
  EXPECT_EQ(Object({"map", "show", "town"})["indexes"]["labels"], true);
  EXPECT_EQ(Object({"path", "town", "0,0", "8,0"})["layer"], "labels");
  EXPECT_EQ(Object({"path", "town", "0,0", "8,0", "--algorithm", "landmarks"})["layer"],
            "landmarks");
}

TEST_F(CommandTest, LoadingAgainKeepsEditsAndOtherTerrainNeedsReplace) {
  const std::string file = File("m.txt", "...\n");
  Text({"map", "load", "m", file});
  Text({"map", "edit", "m", "--block", "1,0"});
  EXPECT_THAT(Text({"map", "load", "m", file, "--replace"}), HasSubstr("unchanged"));
  EXPECT_EQ(Exported("m", "out.txt"), ".#.\n");
  EXPECT_THAT(Error({"map", "load", "m", File("m.txt", "..\n")}), HasSubstr("--replace"));
  EXPECT_EQ(Object({"map", "load", "m", file, "--replace"})["unchanged"], false);
}

TEST_F(CommandTest, NamesTheLineOfAnUnknownTerrain) {
  const std::string file = File("m.map", "type octile\nheight 2\nwidth 3\nmap\n...\n\n.~.\n");
  EXPECT_EQ(Error({"map", "load", "m", file}),
            "keiro: " + file +
                ":7: unknown terrain '~' in column 2; add --terrain '~'=WEIGHT or --terrain "
                "'~'=blocked\n");
}

TEST_F(CommandTest, ASpaceCanBeTerrain) {
  Text({"map", "load", "m", File("m.txt", "#  \n   \n"), "--terrain", " =1"});
  EXPECT_EQ(Exported("m", "out.txt"), "#  \n   \n");
}

TEST_F(CommandTest, AppliesChangesInTheOrderGiven) {
  const std::string version = std::to_string(CreateTown().version());
  Text({"map", "edit", "town", "--block", "0,0+3x1", "--open", "1,0+4x1", "--block", "2,0", "--set",
        "0,3+2x1=T", "--obstacle", "inn=6,0+2x2", "--obstacle", "cart=8,3", "--remove-obstacle",
        "cart", "--if-version", version});
  EXPECT_EQ(Exported("town", "town.txt"),
            "#.#...##.\n"
            "....#.##.\n"
            ".........\n"
            "TT..#....\n");
  EXPECT_THAT(Error({"map", "edit", "town", "--block", "0,0", "--if-version", version}),
              HasSubstr(version));
}

TEST_F(CommandTest, ExportsObstaclesAsTerrainThatTheMapBlocks) {
  Text({"map", "load", "m", File("m.txt", "#.\n"), "--terrain", "#=2"});
  Text({"map", "edit", "m", "--block", "1,0"});
  EXPECT_EQ(Exported("m", "out.map"), "type octile\nheight 1\nwidth 2\nmap\n#@\n");
  EXPECT_EQ(Exported("m", "out.txt"), "#@\n");
}

TEST_F(CommandTest, LoadsAFileAFloorAndExportsThemAgain) {
  const std::string cellar = File("cellar.txt", "..T\n");
  EXPECT_THAT(Error({"map", "load", "m", cellar, File("hall.txt", "\n.~.\n")}),
              HasSubstr("hall.txt:2: unknown terrain '~' in column 2"));
  EXPECT_THAT(Error({"map", "load", "m", cellar, File("roof.txt", "..\n")}),
              HasSubstr("roof.txt:1: the floor is 2x1, but "));
  EXPECT_THAT(Error({"map", "load", "m", cellar, File("v", "voxel 3 1 1\n")}),
              HasSubstr("load it alone"));
  EXPECT_EQ(Object({"map", "load", "m", cellar, scratch / "hall.txt", "--terrain", "~=2"})["depth"],
            2);
  Text({"map", "edit", "m", "--block", "0,0+1x1x2"});
  Text({"map", "export", "m", scratch / "out.txt", "--floor", "1"});
  EXPECT_EQ(formats::ReadFile(scratch / "out.txt").value(), "#~.\n");
  EXPECT_THAT(Error({"map", "export", "m", scratch / "out.txt"}), HasSubstr("--floor Z"));
  EXPECT_THAT(Error({"map", "export", "m", scratch / "out.txt", "--floor", "2"}),
              HasSubstr("no floor 2"));
  EXPECT_THAT(Error({"map", "export", "m", scratch / "out.3dmap"}), HasSubstr("cell 1,0,1"));
  Text({"map", "edit", "m", "--terrain", "~=1"});
  EXPECT_EQ(Exported("m", "out.3dmap"), "voxel 3 1 2\n0 0 0\n2 0 0\n0 0 1\n");
}

TEST_F(CommandTest, AVoxelMapHas26MovesUnlessTheRulesSayOtherwise) {
  const std::string text = "voxel 2 3 4\n1 0 0\n0 2 3\n";
  const std::string file = File("m.3dmap", text);
  EXPECT_EQ(Object({"map", "load", "a", file})["profile"]["moves"], 26);
  EXPECT_EQ(Exported("a", "out.3dmap"), text);
  EXPECT_EQ(Object({"map", "load", "b", file, "--moves", "6"})["profile"]["moves"], 6);
  EXPECT_EQ(Object({"map", "load", "c", file, "--walking", "2,1,3"})["profile"]["moves"], 8);
  EXPECT_EQ(Object({"path", "b", "0,0", "0,0,3"})["waypoints"], "[[0, 0, 0], [0, 0, 3]]"_json);
  EXPECT_THAT(Error({"scen", "a", File("s", "version 1\nm.3dmap\n0 0 0 0 0 4 4 1\n")}),
              HasSubstr("s:3: the query is for a larger map, but \"a\" is 2x3x4"));
}

TEST_F(CommandTest, ShowsProfilesLinksAndTheLease) {
  CreateTown();
  Text({"map", "edit", "town", "--link-both-ways", "ferry=0,0:8,0=2.5@tank", "--link", "1,1:7,1=3",
        "--profile", "tank", "--size", "2", "--terrain", "W=4"});
  Text({"map", "fork", "town", "match", "--lease-seconds", "600"});
  EXPECT_THAT(Text({"map", "show", "match"}),
              HasSubstr("profile    tank: size 2, terrains W=4\n"
                        "obstacles  0\n"
                        "links      2\n"
                        "link       1,1:7,1: 1,1 -> 7,1, cost 3\n"
                        "link       ferry: 0,0 <-> 8,0, cost 2.5, for tank\n"
                        "lease      600 seconds\n"));
  const Json shown = Object({"map", "show", "match"});
  EXPECT_EQ(shown["profiles"], R"({"tank": {"size": 2, "terrains": {"W": 4}}})"_json);
  EXPECT_EQ(shown["link_list"][1], R"({"id": "ferry", "from": [0, 0], "to": [8, 0], "cost": 2.5,
                                       "both_ways": true, "profiles": ["tank"]})"_json);
  EXPECT_EQ(Object({"map", "renew", "match"})["lease_seconds"], 600);
  EXPECT_EQ(Object({"path", "town", "1,1", "7,1"})["hops"],
            R"([{"waypoint": 0, "link": "1,1:7,1"}])"_json);
  const Json edited =
      Object({"map", "edit", "town", "--remove-link", "ferry", "--remove-profile", "tank"});
  EXPECT_EQ(edited["links"], 1);
  EXPECT_EQ(edited["profiles"], Json::object());
}

TEST_F(CommandTest, AnEditThatWouldCutATripOffIsAnAnswerWithExitStatusOne) {
  const uint64_t version = CreateTown().version();
  Arguments edit = {"map",        "try-edit",         "town",    "--block",
                    "4,2",        "--keep-connected", "0,0:3,0", "--keep-connected",
                    "0,0:8,0:8,3"};
  const Json tried = Object(edit, 1);
  EXPECT_EQ(tried["connected"], false);
  EXPECT_EQ(tried["paths"][0]["cost"], 3);
  edit[1] = "edit";
  const Json refused = Object(edit, 1);
  EXPECT_EQ(refused["applied"], false);
  EXPECT_EQ(refused["cut_off"], 1);
  EXPECT_EQ(refused["version"], version);
  edit[4] = "8,0";
  EXPECT_EQ(Object(edit)["applied"], true);
}

TEST_F(CommandTest, PrintsSurveysAsJsonWithExitStatusOneForNo) {
  client.CreateMap("m", {"..#."}).value();
  const auto expect = [&](const Arguments& arguments, int exit_code, const char* json) {
    Json printed = Object(arguments, exit_code);
    EXPECT_EQ(printed.erase("version"), 1);
    EXPECT_EQ(printed, Json::parse(json));
  };
  expect({"sight", "m", "0,0", "1,0"}, 0, R"({"clear": true})");
  expect({"sight", "m", "0,0", "3,0"}, 1, R"({"clear": false})");
  expect({"reachable", "m", "0,0", "1,0"}, 0, R"({"reachable": true, "status": "FOUND"})");
  expect({"reachable", "m", "0,0", "3,0"}, 1, R"({"reachable": false, "status": "UNREACHABLE"})");
  expect({"nearest", "m", "2,0", "--avoid", "1,0"}, 0, R"({"nearest": [3, 0]})");
  expect({"nearest", "m", "2,0", "--size", "2"}, 1, R"({"nearest": null})");
  expect({"matrix", "m", "--starts", "0,0", "-1,0", "--goals", "1,0", "3,0"}, 0,
         R"({"costs": [[1, null], [null, null]]})");
  expect({"range", "m", "0,0", "--max-cost", "5"}, 0,
         R"({"status": "FOUND", "cells": [[0, 0], [1, 0]], "costs": [0, 1]})");
  expect({"range", "m", "2,0", "--max-cost", "5"}, 1,
         R"({"status": "START_BLOCKED", "cells": [], "costs": []})");
  expect({"flow", "m", "0,0"}, 0,
         R"({"cells": [[0, 0], [1, 0]], "next": [[0, 0], [0, 0]], "costs": [0, 1]})");
  expect({"flow", "m", "2,0"}, 1, R"({"cells": [], "next": [], "costs": []})");
  EXPECT_THAT(Error({"sight", "m", "0,0", "4,0"}), HasSubstr("4,0"));
}

TEST_F(CommandTest, AFailedExportKeepsTheOldFile) {
  CreateTown();
  const std::string file = File("old.txt", "precious");
  EXPECT_THAT(Error({"map", "export", "atlantis", file}), HasSubstr("atlantis"));
  EXPECT_EQ(formats::ReadFile(file).value(), "precious");
  fs::create_directory(scratch / "folder.txt");
  EXPECT_THAT(Error({"map", "export", "town", scratch / "folder.txt"}), HasSubstr("cannot write"));
  EXPECT_EQ(std::distance(fs::directory_iterator(scratch), {}), 2);
}

TEST_F(CommandTest, PrintsAPathAsJson) {
  const uint64_t version = client.CreateMap("m", {"...", "##."}).value().map().version();
  Json expected = R"({"status": "FOUND", "cost": 3, "waypoints": [[0, 0], [2, 0], [2, 1]],
                      "hops": [], "smooth_cost": 0, "layer": "astar"})"_json;
  expected["version"] = version;
  EXPECT_EQ(Object({"path", "m", "0,0", "2,1", "--algorithm", "astar"}), expected);
  EXPECT_EQ(Object({"path", "m", "0,0", "2,1", "--detail", "cells"})["waypoints"].size(), 4);
  EXPECT_NEAR(Object({"path", "m", "0,0", "2,1", "--corners", "one"})["cost"], 2.41421, 1e-5);
  EXPECT_EQ(Object({"path", "m", "0,0", "0,1", "--terrain", "#=7"})["cost"], 7);
}

TEST_F(CommandTest, NoPathIsAnAnswerWithExitStatusOne) {
  CreateTown();
  EXPECT_EQ(Object({"path", "town", "-1,3", "0,-1"}, 1)["status"], "OUT_OF_BOUNDS");
  EXPECT_EQ(Object({"path", "town", "0,0", "4,0"}, 1)["status"], "GOAL_BLOCKED");
  EXPECT_EQ(Object({"path", "town", "0,0", "8,0", "--max-cost", "3"}, 1)["status"],
            "LIMIT_REACHED");
  EXPECT_EQ(Object({"path", "town", "0,0", "4,0", "--partial"}, 0)["status"], "PARTIAL");
}

TEST_F(CommandTest, DrawsTheRouteOnlyIfTheMapFits) {
  ASSERT_TRUE(client.CreateMap("small", {"...", "##."}).ok());
  EXPECT_THAT(Text({"path", "small", "0,0", "2,1"}), StartsWith("A**\n##B\nFOUND, cost 3.000"));
  ASSERT_TRUE(client.CreateMap("wide", {std::string(81, '.')}).ok());
  EXPECT_THAT(Text({"path", "wide", "0,0", "2,0"}), StartsWith("FOUND, cost 2.000"));
}

TEST_F(CommandTest, ScenCountsWrongCostsAcrossBatches) {
  CreateTown();
  std::string rows = "version 1\n";
  for (int i = 0; i < 2500; ++i) rows += "0 town.map 9 4 0 2 8 2 8\n";
  const std::string file =
      File("s.scen", rows + "0 town.map 9 4 0 2 8 2 9\n0 town.map 9 4 4 0 4 0 0\n");
  const Json counts = Object({"scen", "town", file}, 1);
  EXPECT_EQ(counts["queries"], 2502);
  EXPECT_EQ(counts["wrong"], 2);
  EXPECT_TRUE(counts["seconds"].is_number());
  EXPECT_THAT(Text({"scen", "town", file}, 1),
              StartsWith(file + ":2502: expected cost 9.000, got 8.000\n" + file +
                         ":2503: expected cost 0.000, got START_BLOCKED\n"));
}

TEST_F(CommandTest, ScenRefusesAScenarioOfAnotherMap) {
  CreateTown();
  EXPECT_THAT(Error({"scen", "town", File("s.scen", "version 1\n0 m 4 9 0 0 1 0 1\n")}),
              HasSubstr("s.scen:2: the query is for a map of 4x9, but \"town\" is 9x4"));
}

TEST_F(CommandTest, NamesWhatIsWrongWithItsArguments) {
  EXPECT_THAT(Error({}), HasSubstr("subcommand"));
  EXPECT_THAT(Error({"pth", "town"}), HasSubstr("unknown command or option \"pth\""));
  EXPECT_THAT(Error({"map", "shw", "town"}), HasSubstr("unknown command or option \"shw\""));
  EXPECT_THAT(Error({"path", "town", "1,1"}), HasSubstr("GOAL"));
  EXPECT_THAT(Error({"path", "town", "1;1", "2,2"}), HasSubstr("expected X,Y[,Z], not \"1;1\""));
  EXPECT_THAT(Error({"path", "town", "1,1", "2,2", "--algorithm", "bfs"}), HasSubstr("auto|astar"));
  EXPECT_THAT(Error({"path", "town", "1,1", "2,2", "--moves", "0"}), HasSubstr("--moves"));
  EXPECT_THAT(Error({"path", "town", "1,1", "2,2", "--size", "0"}), HasSubstr("expected 1..32"));
  EXPECT_THAT(Error({"path", "town", "1,1", "2,2", "--within", "nan"}), HasSubstr("--within"));
  EXPECT_THAT(Error({"range", "town", "1,1"}), HasSubstr("--max-cost"));
  EXPECT_THAT(Error({"map", "edit", "town", "--link", "1,1:2,2"}), HasSubstr("CELL:CELL=COST"));
  EXPECT_THAT(Error({"map", "try-edit", "town", "--block", "1,1"}), HasSubstr("--keep-connected"));
  EXPECT_THAT(Error({"map", "edit", "town"}), HasSubstr("--block"));
  EXPECT_THAT(Error({"map", "edit", "town", "--if-version", "-1"}), HasSubstr("--if-version"));
  EXPECT_THAT(Text({"map", "edit", "--help"}), HasSubstr("Examples:"));
  EXPECT_THAT(Text({"--version"}), StartsWith("keiro "));
}

TEST_F(CommandTest, TheServerFlagOverridesTheEnvironment) {
  const std::string variable = "KEIRO_SERVER=" + server.address();
  EXPECT_EQ(Process({"env", variable, KEIRO_COMMAND, "health"}).Wait().out, "SERVING\n");
  const std::string nobody = "unix:" + (scratch / "nobody.sock").string();
  const Outcome outcome =
      Process({"env", variable, KEIRO_COMMAND, "health", "--server", nobody}).Wait();
  EXPECT_EQ(outcome.exit_code, 2);
  EXPECT_THAT(outcome.err, StartsWith("keiro: no server answers at " + nobody));
}

// The first two lines, which hold any header, and every `nth`.
std::string SampleOf(const std::string& scenario, int nth) {
  std::string sample;
  int number = 0;
  for (const absl::string_view line : absl::StrSplit(scenario, '\n')) {
    if (++number <= 2 || number % nth == 0) absl::StrAppend(&sample, line, "\n");
  }
  return sample;
}

TEST_F(CommandTest, ASampleOfAVoxelScenarioHasItsPublishedCosts) {
  const std::string map = KEIRO_SHARED_DIR "/maps/voxel/Simple.3dmap";
  const absl::StatusOr<std::string> scenario = formats::ReadFile(map + ".3dscen");
  if (!scenario.ok()) GTEST_SKIP() << scenario.status().message();
  Text({"map", "load", "m", map});
  const std::string file = File("sample.3dscen", SampleOf(*scenario, 100));
  EXPECT_THAT(Text({"scen", "m", file}), StartsWith("100 queries, 0 wrong"));
  EXPECT_GT(Object({"scen", "m", file, "--moves", "6"}, 1)["wrong"], 0);
}

// The Moving AI benchmarks' scenario files, or one empty path if they are not on this machine.
std::vector<fs::path> Scenarios() {
  std::vector<fs::path> files;
  std::error_code absent;
  for (const auto& entry :
       fs::recursive_directory_iterator(KEIRO_SHARED_DIR "/maps/movingai", absent)) {
    if (entry.path().extension() == ".scen") files.push_back(entry.path());
  }
  if (files.empty()) files.emplace_back();
  std::ranges::sort(files);
  return files;
}

// X.map, for X.map.scen, X-even-1.scen and X-random-1.scen.
fs::path MapOf(const fs::path& scenario) {
  return scenario.parent_path() /
         absl::StrReplaceAll(
             scenario.filename().string(),
             {{".map.scen", ".map"}, {"-even-1.scen", ".map"}, {"-random-1.scen", ".map"}});
}

class MovingAiTest : public CommandTest, public testing::WithParamInterface<fs::path> {
 protected:
  void SetUp() override {
    if (GetParam().empty()) GTEST_SKIP() << "no Moving AI scenarios in " KEIRO_SHARED_DIR;
    if (kIsSanitized)
      scenario = File("sample.scen", SampleOf(formats::ReadFile(scenario).value(), 8));
  }

  std::string scenario = GetParam();
};

TEST_P(MovingAiTest, EveryCostIsRightWithNoIndexes) {
  const TestServer bare({"--index-memory", "0"});
  ASSERT_EQ(bare.StartKeiro({"map", "load", "m", MapOf(GetParam())}).Wait().exit_code, 0);
  EXPECT_THAT(bare.StartKeiro({"scen", "m", scenario}).Wait().out,
              AllOf(HasSubstr(" 0 wrong"), HasSubstr(" jump "), Not(HasSubstr(" landmarks ")),
                    Not(HasSubstr(" labels "))));
}

TEST_P(MovingAiTest, EveryCostIsRightWithTheIndexes) {
  Text({"map", "load", "m", MapOf(GetParam()), "--wait"});
  EXPECT_THAT(Text({"scen", "m", scenario, "--algorithm", "landmarks"}),
              AllOf(HasSubstr(" 0 wrong"), HasSubstr(" landmarks ")));
  EXPECT_THAT(Text({"scen", "m", scenario}), HasSubstr(" 0 wrong"));
}

INSTANTIATE_TEST_SUITE_P(Scenario, MovingAiTest, testing::ValuesIn(Scenarios()),
                         [](const testing::TestParamInfo<fs::path>& test) {
                           std::string name = test.param.stem();
                           std::ranges::replace_if(name, std::not_fn(absl::ascii_isalnum), '_');
                           return name.empty() ? "absent" : name;
                         });

}  // namespace
}  // namespace keiro::e2e
