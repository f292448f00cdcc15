// Editors' files, folders, pictures and world coordinates, through the command.
#include <filesystem>

#include "absl/strings/str_cat.h"
#include "tests/e2e/fixture/command_test.h"

namespace keiro::e2e {
namespace {

class MapFiles : public CommandTest {
 protected:
  // An infinite map of 3x2 tiles of 16 pixels, from tile -1,0. Its tileset is "tiles.tsx".
  std::string Tmx(const std::string& name) const {
    return File(name, R"(<map orientation="orthogonal" infinite="1" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="tiles.tsx"/>
        <layer name="Ground"><data encoding="csv">
          <chunk x="-1" y="0" width="3" height="2">1,2,1, 1,3,1</chunk>
        </data></layer></map>)");
  }

  void MakeSolid(int tile) const {
    File("tiles.tsx", absl::StrCat(R"(<tileset tilewidth="16"><tile id=")", tile - 1,
                                   R"("><properties><property name="solid" value="true"/>)",
                                   "</properties></tile></tileset>"));
  }

  std::string Cells(const std::string& map) const { return client.ReadCells(map).value().cells; }

  // Each map's status, by name.
  Json Sync(Arguments flags, int exit_code = 0) const {
    flags.insert(flags.begin(), {"map", "sync", scratch});
    const Json report = Object(flags, exit_code);
    Json statuses;
    for (const Json& map : report["maps"]) statuses[map["name"].get<std::string>()] = map["status"];
    return statuses;
  }
};

TEST_F(MapFiles, AnswersInTheFilesOwnWorld) {
  MakeSolid(2);
  EXPECT_THAT(Error({"map", "load", "m", Tmx("m.tmx")}), testing::HasSubstr("property:solid"));
  const Json map =
      Object({"map", "load", "m", Tmx("m.tmx"), "--wall", "property:solid", "--weight", "3=2.5"});
  EXPECT_EQ(map["frame"],
            Json::parse(R"({"origin": [-16, 0], "column": [16, 0], "row": [0, 16]})"));
  const Json path = Object({"path", "m", "-0.5,1", "31,15.5", "--world"});
  EXPECT_EQ(path["cost"], 5.5);
  EXPECT_EQ(path["points"], Json::parse("[[-8, 8], [-8, 24], [24, 24], [24, 8]]"));
  EXPECT_EQ(Object({"path", "m", "--world", "-17,0", "0,0"}, 1)["status"], "OUT_OF_BOUNDS");
  EXPECT_THAT(Error({"path", "m", "0.5,1", "2,0"}), testing::HasSubstr("expected X,Y"));
}

TEST_F(MapFiles, WritesPicturesThatReadBack) {
  CreateTown();
  Text({"map", "edit", "town", "--block", "0,3"});
  Text({"map", "export", "town", scratch / "town.png"});
  Text({"map", "load", "copy", scratch / "town.png", "--wall", "black"});
  EXPECT_EQ(Exported("copy", "copy.txt"), Exported("town", "town.txt"));

  Text({"map", "load", "row", File("row.txt", "...#.")});
  Text({"path", "row", "0,0", "2,0", "--png", scratch / "route.png"});
  Text({"map", "load", "route", scratch / "route.png", "--wall", "black", "--paint", "#009e73=S",
        "--paint", "#0072b2=O", "--paint", "#d7191c=G"});
  std::string top_row;
  for (const char cell : std::string("SOG#.")) top_row.append(16, cell);
  EXPECT_THAT(Cells("route"), testing::StartsWith(top_row));
}

TEST_F(MapFiles, SyncReplacesOnlyWhatChangedAndKeepsObstacles) {
  std::filesystem::create_directory(scratch / "caves");
  File("caves/a.txt", "...");
  File("b.csv", "0,1");
  File("tiles.json", R"({"type": "tileset", "tilewidth": 8})");
  EXPECT_EQ(Sync({"--wall", "1"}), (Json{{"caves/a", "loaded"}, {"b", "loaded"}}));
  Text({"map", "edit", "caves/a", "--obstacle", "door=0,0"});

  File("caves/a.txt", "..#");
  EXPECT_EQ(Sync({"--wall", "1"}), (Json{{"caves/a", "loaded"}, {"b", "unchanged"}}));
  EXPECT_EQ(client.GetMap("caves/a")->obstacles(), 1);

  File("b.csv", "0,0\n1");
  File("caves/a.txt", ".##");
  EXPECT_EQ(Sync({"--wall", "1"}, 2), (Json{{"caves/a", "loaded"}, {"b", "failed"}}));
  EXPECT_EQ(Cells("b"), ".#");
}

TEST_F(MapFiles, SyncNeverTurnsAKeptProfilesRuleOnOtherCells) {
  const Arguments flags = {"--wall", "none", "--weights-from", "value"};
  File("m.csv", "1.5,2.5,1");
  Sync(flags);
  Text({"map", "edit", "m", "--profile", "cart", "--terrain", "b=blocked", "--terrain", "3=8"});
  for (const char* edited : {"1.5,2.5,3", "1.5,2.5,3.5"}) {
    File("m.csv", edited);
    EXPECT_EQ(Sync(flags)["m"], "loaded");
  }
  for (const char* edited : {"0.5,1.5,2.5", "1,2.5,1"}) {
    File("m.csv", edited);
    EXPECT_EQ(Sync(flags, 2)["m"], "failed");
    EXPECT_EQ(Cells("m"), "abc");
  }
  File("m.csv", "1.5,2.5,3.5");
  Text({"map", "edit", "m", "--terrain", "b=9"});
  EXPECT_EQ(Sync(flags)["m"], "unchanged");
}

TEST_F(MapFiles, SyncTakesEachFilesFlagsFromTheFoldersList) {
  for (const char* name : {"a.csv", "b b.csv", "c.csv"}) File(name, "0,1");
  File("maps.keiro",
       "# Levels\r\n* *.csv --wall 1\r\nbee 'b b.csv' --wall 0\r\nc c.csv --wal 0\r\n");
  EXPECT_EQ(Sync({}, 2), (Json{{"a", "loaded"}, {"bee", "loaded"}, {"c", "failed"}}));
  EXPECT_EQ(Cells("a"), ".#");
  EXPECT_EQ(Cells("bee"), "#.");
}

TEST_F(MapFiles, SyncReportsWhatItCannotLoadOrKeep) {
  File("a.txt", "...");
  File("b.tmj", "{}");
  File("maps.keiro", "* ./*.txt *.tmj *.csv\n");
  EXPECT_EQ(Sync({}, 2), (Json{{"a", "loaded"}, {"b", "failed"}, {"*.csv", "failed"}}));

  Text({"map", "edit", "a", "--obstacle", "door=2,0"});
  File("a.txt", "..");
  File("maps.keiro", "a a.txt\n");
  EXPECT_EQ(Object({"map", "sync", scratch})["maps"][0]["dropped_obstacles"], 1);
}

TEST_F(MapFiles, SyncKnowsJsonByItsContent) {
  Text({"map", "load", "row", File("row.rows", ".#")});
  Text({"map", "export", "row", scratch / "mask.png"});
  File("settings.json", R"({"volume": 3})");
  EXPECT_EQ(Sync({"--wall", "0"}), (Json{{"mask", "loaded"}}));

  const auto level = [](const char* name, int value) {
    return absl::StrCat(R"({"identifier": ")", name, R"(", "layerInstances": [{"__type": "IntGrid",
        "__cWid": 1, "__cHei": 1, "__gridSize": 8, "intGridCsv": [)",
                        value, "]}]}");
  };
  File("game.json",
       absl::StrCat(R"({"defs": {}, "levels": [)", level("A", 0), ",", level("B", 1), "]}"));
  EXPECT_EQ(Sync({"--wall", "0"}), (Json{{"game/A", "loaded"}, {"game/B", "loaded"}}));
}

TEST_F(MapFiles, SyncWatchesMapsAndTheirTilesets) {
  MakeSolid(2);
  Tmx("m.tmx");
  Process watch =
      server.StartKeiro({"map", "sync", scratch, "--wall", "property:solid", "--watch", "--json"});
  const auto next = [&] {
    const Json line = Json::parse(watch.ReadLine());
    return absl::StrCat(line.value("name", ""), " ", line.value("status", ""));
  };
  EXPECT_EQ(next(), "m loaded");
  File("tiles.tsx", "<tileset tilew");
  EXPECT_EQ(next(), "m failed");
  EXPECT_EQ(Cells("m"), ".#....");
  MakeSolid(3);
  EXPECT_EQ(next(), "m loaded");
  EXPECT_EQ(Cells("m"), "....#.");
  File("new.txt", "..");
  EXPECT_EQ(next(), "new loaded");
  EXPECT_TRUE(client.DeleteMap("m").ok());
  EXPECT_EQ(next(), "m loaded");
  EXPECT_EQ(watch.Terminate().exit_code, 0);
}

}  // namespace
}  // namespace keiro::e2e
