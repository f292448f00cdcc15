#include "client/formats/import.h"

#include <unistd.h>
#include <zlib.h>
#include <zstd.h>

#include <filesystem>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "client/formats/png_file.h"
#include "client/formats/text_file.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace keiro::formats {
namespace {

using ::testing::HasSubstr;

// Tile 1 is grass, 2 a rock and 3 mud.
constexpr const char* kTmx = R"(<?xml version="1.0" encoding="UTF-8"?>
<map orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="8">
 <tileset firstgid="1" tilewidth="16">
  <tile id="0"><properties><property name="solid" value="false"/></properties></tile>
  <tile id="1" class="Rock"><properties><property name="solid" value="true"/></properties></tile>
  <tile id="2"><properties><property name="cost" value="2.5"/></properties></tile>
 </tileset>
 <layer name="Forêt" width="3" height="2"><data encoding="csv">
1,2147483650,3,
2,1,0
</data></layer>
 <group name="Roads">
  <layer name="Bridge" width="3" height="2" visible="0"><data encoding="csv">0,0,0,1,0,0</data></layer>
 </group>
</map>
)";

constexpr const char* kTmj = R"({"type": "map", "orientation": "orthogonal",
 "width": 3, "height": 2, "tilewidth": 16, "tileheight": 8,
 "tilesets": [{"firstgid": 1, "tileproperties": {"0": {"solid": false}, "1": {"solid": true}}}],
 "layers": [{"type": "tilelayer", "name": "Forêt", "width": 3, "height": 2,
             "data": [1, 2147483650, 3, 2, 1, 0]}]}
)";

constexpr const char* kLdtk = R"({"worldLayout": null, "levels": [],
 "defs": {"layers": [{"identifier": "Grid", "intGridValues": [
   {"value": 3, "identifier": "lierre"}, {"value": 2, "identifier": "Forêt"}]}]},
 "worlds": [{"identifier": "W", "worldLayout": "Free", "levels": [
   {"identifier": "One", "worldX": -32, "worldY": 16, "layerInstances": [
     {"__type": "IntGrid", "__identifier": "Grid", "__cWid": 3, "__cHei": 2, "__gridSize": 8,
      "__pxTotalOffsetX": 4, "intGridCsv": [0, 2, 3, 2, 0, 0]}]}]}]}
)";

Legend WallsAre(const std::string& selector) { return {{{selector, Wall()}}}; }

// A map of one layer, with these attributes and this element of data.
std::string TmxOf(const std::string& size, const std::string& data) {
  return absl::StrCat(R"(<map orientation="orthogonal" tilewidth="8" tileheight="8" )", size,
                      R"(><layer name="a" )", size, ">", data, "</layer></map>");
}

// A map of 4x4 cells of 8 pixels, with just these objects.
std::string TmxOfObjects(const std::string& objects) {
  return R"(<map orientation="orthogonal" width="4" height="4" tilewidth="8" tileheight="8">
            <objectgroup name="Hits">)" +
         objects + "</objectgroup></map>";
}

class Import : public testing::Test {
 protected:
  Import() { std::filesystem::create_directories(folder); }
  ~Import() override { std::filesystem::remove_all(folder); }

  std::string File(const std::string& name, const std::string& bytes) const {
    EXPECT_TRUE(WriteFile(folder / name, bytes).ok());
    return folder / name;
  }

  absl::StatusOr<MapFile> Map(const std::string& name, const std::string& bytes,
                              const ImportOptions& options) {
    return ImportMap({File(name, bytes)}, options, sources);
  }

  // The rows with slashes between them, or the error.
  std::string Rows(const std::string& name, const std::string& bytes, const Legend& legend) {
    const absl::StatusOr<MapFile> map = Map(name, bytes, {legend});
    if (!map.ok()) return std::string{map.status().message()};
    return absl::StrJoin(absl::StrSplit(map->cells, absl::ByLength(map->width)), "/");
  }

  std::filesystem::path folder = absl::StrCat(testing::TempDir(), "keiro-import-", getpid());
  Sources sources;
};

TEST_F(Import, ReadsEachFormatHoweverItWasSaved) {
  for (const auto& [name, text, wall] : {std::tuple("é.TMX", kTmx, "property:solid"),
                                         {"é.json", kTmj, "property:solid"},
                                         {"é.ldtk", kLdtk, "forêt"},
                                         {"é.csv", "0,1,0\n1,0,0\n", "1"}}) {
    for (const char* line_end : {"\n", "\r\n", "\r", " \t\n", "\n\n"}) {
      const std::string saved = absl::StrReplaceAll(text, {{"\n", line_end}});
      EXPECT_EQ(Rows(name, "\xEF\xBB\xBF" + saved, WallsAre(wall)), ".#./#..") << saved;
    }
    EXPECT_EQ(Rows(name, absl::StrCat("\n \n", text), WallsAre(wall)), ".#./#..");
    const std::string shouted = absl::StrReplaceAll(  // JSON's own three words have one spelling.
        absl::AsciiStrToUpper(text),
        {{": TRUE", ": true"}, {": FALSE", ": false"}, {"NULL", "null"}});
    EXPECT_EQ(Rows(name, shouted, WallsAre(wall)), ".#./#..");
    EXPECT_EQ(Rows("no ending", text, WallsAre(wall)), ".#./#..");
  }
  EXPECT_EQ(Rows("a.tmx", absl::StrReplaceAll(kTmx, {{",", ";"}}), WallsAre("2")), ".#./#..");
}

TEST_F(Import, ReadsTablesAsSpreadsheetsSaveThem) {
  for (const char* text :
       {"0;1;0\n1;0;0", "0\t1\t0\n1\t0\t0", " 0  1 0\n1 0 0", "0, 1, 0,\n1, 0, 0",
        "sep=;\nCafé 2;;\na;b;c\n\"0\";\"1,0\";0\n;;\n1.0;0;0", "Level 1\n0 1 0\n1 0 0"}) {
    EXPECT_EQ(Rows("a.csv", text, WallsAre("1")), ".#./#..") << text;
  }
  for (const auto& [text, cause] : {std::pair("x,1,0\n1,0,0", "a.csv:1: column 1 has \"x\""),
                                    {"0,,0\n1,0,0", "a.csv:1: column 2 has \"\""},
                                    {"0;1,234\n1;0", "column 2 has \"1,234\""},
                                    {"0,1\n1", "a.csv:2: row has 1 numbers"},
                                    {"0 1\n1,0,0", "a.csv:1: column 1"},
                                    {"0,1\n1,nan", "column 2 has \"nan\""},
                                    {"0,1,0\n\n1,0", "a.csv:3: row has 2 numbers"}}) {
    EXPECT_THAT(Rows("a.csv", text, WallsAre("1")), HasSubstr(cause));
  }
}

TEST_F(Import, ListsWhatAFileHasRatherThanGuess) {
  EXPECT_THAT(
      Rows("a.tmx", kTmx, {}),
      testing::AllOf(HasSubstr("does not say what a wall is"), HasSubstr("layer:Forêt"),
                     HasSubstr("class:Rock"), HasSubstr("property:solid"), HasSubstr("--wall")));
  EXPECT_THAT(Rows("a.tmx", kTmx, WallsAre("layer:Wals")), HasSubstr("is called \"layer:Wals\""));
  EXPECT_THAT(Rows("a.tmx", kTmx, {{{"none", Wall()}}, "cots"}), HasSubstr("no property \"cots\""));
  EXPECT_THAT(Rows("a.ldtk", kLdtk, {}), HasSubstr("lierre"));
  EXPECT_THAT(Rows("a.csv", "0,7\n7,7", {}), testing::ContainsRegex("7 +3 cells"));
}

TEST_F(Import, NamesTheLevelThatHasNoGrid) {
  EXPECT_THAT(Rows("a.ldtk", absl::StrReplaceAll(kLdtk, {{"\"IntGrid\"", "\"Tiles\""}}), {}),
              HasSubstr("a.ldtk: level \"One\" has no IntGrid layer"));
}

TEST_F(Import, PaintsByALegend) {
  EXPECT_EQ(Rows("a.tmx", kTmx, WallsAre("LAYER:roads")), ".../#..");
  EXPECT_EQ(Rows("a.tmx", kTmx, WallsAre("empty")), ".../..#");
  EXPECT_EQ(Rows("a.tmx", kTmx, WallsAre("property:solid=false")), "#../##.");
  EXPECT_EQ(Rows("a.tmx", kTmx, {{{"layer:Bridge", Opening()}, {"class:Rock", Wall()}}}),
            ".#./...");
  EXPECT_EQ(Rows("a.tmx", kTmx, {{{"2", Wall()}, {"1..3", 4.0}, {"3", '~'}}}), "4#~/#4.");
  EXPECT_EQ(Rows("a.tmx", kTmx, {{{"rest", Wall()}, {"1", Opening()}}, "cost"}), ".##/..#");
  EXPECT_EQ(Rows("a.tmx", kTmx, {{{"rest", Wall()}, {"3", Opening()}}, "cost"}), "##a/###");
  EXPECT_EQ(Rows("a.csv", "3,1,2", {{{"rest", Wall()}, {"1", Opening()}}, "value"}), "#.#");
  EXPECT_EQ(Rows("a.csv", "0,1,2", {{{"rest", Wall()}, {"1..9", Opening()}}, "value"}), "#.2");
}

TEST_F(Import, RefusesTablesThatItCouldMisread) {
  for (const char* name : {"a.txt", "a.csv"}) {
    EXPECT_THAT(Rows(name, "011\n100", WallsAre("1")),
                HasSubstr("--terrain 0=1 --terrain 1=blocked"));
  }
  EXPECT_EQ(Rows("a.csv", "1\n10", WallsAre("1")), "#/.");
  EXPECT_EQ(Rows("a.csv", R"("1,0","2,5")", WallsAre("2.5")), ".#");
  EXPECT_EQ(Rows("a.csv", "1,0\n2,0\n3,0", WallsAre("1")), "#./../..");
  EXPECT_EQ(Rows("a.csv", "0,1,2,3,4,5\n1,2,3,4,5,6", WallsAre("1")), ".#..../#.....");
  EXPECT_EQ(Rows("a.csv", "Ramp\n0,1,2,3,4,5\n1,0,0,0,0,0", WallsAre("1")), ".#..../#.....");
  EXPECT_EQ(Rows("a.csv", "地図\n0,1", WallsAre("1")), ".#");
  for (const auto& [text, cause] : {std::pair("\"\",\"V1\",\"V2\"\n\"1\",0,1", "row labels"),
                                    {"\"V1\" \"V2\"\n\"1\" 0 1", "row labels"},
                                    {"Cave\na,b\n7,0,1\n9,1,0", "a.csv:2: there is a name for"},
                                    {"y,a,b\n0,0,1\n1,1,0\n2,0,0", "counts the rows"},
                                    {"a\n1,0\n2,1\n3,0", "counts the rows"},
                                    {"0,1,2,3,4,5\n1,0,0,0,0,0", "counts the columns"},
                                    {"#,#,#\n0,1,0", "a.csv:1: column 1 has \"#\""},
                                    {"0,1,,\n1,0,,", "a.csv:1: column 3 has \"\""},
                                    {"\"0,1\n1", "a.csv:1: column 1"}}) {
    EXPECT_THAT(Rows("a.csv", text, WallsAre("1")), HasSubstr(cause));
  }
}

TEST_F(Import, RefusesWallsThatSelectNothing) {
  EXPECT_EQ(Rows("a.ldtk", kLdtk, WallsAre("empty")), "#../.##");
  EXPECT_THAT(Rows("a.csv", "0,1", WallsAre("empty")), HasSubstr("is called \"empty\""));
  EXPECT_THAT(Rows("a.csv", "0,7", WallsAre("1")),
              testing::ContainsRegex("--wall selects no cell.*7 +1 cell"));
  EXPECT_EQ(Rows("a.csv", "0,7", {{{"1", Wall()}, {"7", Wall()}}}), ".#");
  EXPECT_EQ(Rows("a.csv", "0,7", {{{"1", Wall()}, {"none", Wall()}}}), "..");

  const std::string meadow = absl::StrReplaceAll(kLdtk, {{"2, 3, 2", "2, 0, 2"}});
  EXPECT_THAT(Rows("a.ldtk", meadow, WallsAre("3")), HasSubstr("selects no cell"));
  EXPECT_EQ(Rows("a.ldtk", meadow, {.entries = {{"3", Wall()}}, .many_levels = true}), ".../...");
  EXPECT_THAT(Rows("a.ldtk", meadow, {.entries = {{"4", Wall()}}, .many_levels = true}),
              HasSubstr("selects no cell"));
}

TEST_F(Import, PutsATilesPropertyBeforeItsLayers) {
  const std::string map = absl::StrReplaceAll(
      kTmx, {{"<data", R"(<properties><property name="Solid" value="true"/></properties><data)"}});
  EXPECT_EQ(Rows("a.tmx", map, WallsAre("property:solid")), ".##/#..");
  EXPECT_EQ(Rows("a.tmx", map, WallsAre("property:solid=true")), ".##/#..");
  EXPECT_THAT(Rows("a.tmx", map, {}), testing::ContainsRegex("property:Solid +1 cell"));
}

TEST_F(Import, WallsTheCellsThatAnObjectOverlaps) {
  for (const auto& [object, rows] : {
           std::pair(R"(x="8" y="8" width="16" height="8">)", "..../.##./..../...."),
           {R"(x="7" y="9" width="2" height="1">)", "..../##../..../...."},
           {R"(x="-80" y="24" width="1000" height="1000">)", "..../..../..../####"},
           {R"(x="16" y="8" width="24" height="8" rotation="90">)", "..../.#../.#../.#.."},
           {R"(x="-32" y="-32" width="64" height="64"><ellipse/>)", "####/####/####/###."},
           {R"(x="8" y="8"><point/>)", "..../.#../..../...."},
           {R"(><polygon points="0,0 32,0 0,32"/>)", "####/###./##../#..."},
           {R"(><polygon points="0,0 32,0 32,24 24,24 24,8 8,8 8,24 0,24"/>)",
            "####/#..#/#..#/...."},
           {R"(y="8"><polyline points="0,0 28,0 4,20"/>)", "..../####/.##./##.."},
       }) {
    EXPECT_EQ(Rows("a.tmx", TmxOfObjects(absl::StrCat("<object ", object, "</object>")),
                   WallsAre("layer:Hits")),
              rows)
        << object;
  }
}

TEST_F(Import, PlacesObjectsOnIsometricAndInfiniteMaps) {
  EXPECT_EQ(Rows("a.tmj", R"({"type": "map", "orientation": "isometric", "infinite": true,
      "tilewidth": 32, "tileheight": 16, "layers": [
        {"type": "tilelayer", "chunks": [{"x": -1, "width": 3, "height": 2, "data": [1,1,1,1,1,1]}]},
        {"type": "objectgroup", "name": "Hits", "objects": [{"x": 0, "y": 16, "polygon": [
           {"x": 0, "y": 0}, {"x": 32, "y": 0}, {"x": 32, "y": 16}]}]}]})",
                 WallsAre("layer:Hits")),
            ".../.##");
}

TEST_F(Import, SelectsObjectsAsItDoesTiles) {
  const std::string map = absl::StrReplaceAll(kTmx, {{"</group>", R"(</group>
      <objectgroup name="Zones">
        <object type="Pit" width="16" height="8"/>
        <object width="48" height="16"><text>Here be dragons</text></object>
        <object y="8" width="48" height="8">
          <properties><property name="cost" value="4"/></properties>
        </object>
      </objectgroup>)"}});
  EXPECT_THAT(Rows("a.tmx", map, {}), testing::ContainsRegex("layer:Zones +2 objects"));
  EXPECT_EQ(Rows("a.tmx", map, {{{"class:Pit", Wall()}}, "cost"}), "#.a/444");
  EXPECT_EQ(Rows("a.tmx", map, {{{"empty", Wall()}}, "cost"}), "..a/44#");
  EXPECT_EQ(Rows("a.tmx", map, {{{"rest", Wall()}, {"layer:Zones", Opening()}}}), ".##/...");
}

TEST_F(Import, RefusesObjectsThatItCannotDrawOnlyIfTheyAreSelected) {
  for (const auto& [object, cause] :
       {std::pair(R"(<object id="7" gid="1"/>)", R"(layer "Hits": object "7" is a tile)"),
        {R"(<object template="rock.tx"/>)", "comes from a template"},
        {R"(<object width="1e308" height="1" rotation="1e308"/>)", "reaches too far"}}) {
    EXPECT_THAT(Rows("a.tmx", TmxOfObjects(object), WallsAre("layer:Hits")), HasSubstr(cause));
    EXPECT_EQ(Rows("a.tmx", TmxOfObjects(object), WallsAre("none")), "..../..../..../....");
  }
  std::string zigzag;
  for (int i = 0; i < 5000; ++i) zigzag += "0,0 600000,8 ";
  const std::string map = TmxOfObjects("<object><polyline points=\"" + zigzag + "\"/></object>");
  EXPECT_THAT(Rows("a.tmx", absl::StrReplaceAll(map, {{"width=\"4\"", "width=\"65535\""}}),
                   WallsAre("layer:Hits")),
              HasSubstr("its objects span over"));
}

TEST_F(Import, TakesAMasksValuesWhateverItsGamma) {
  std::string png = FormatPng({2, 1, {0x646464, 0xC8C8C8}, {0, 1}}).value();
  if (const size_t srgb = png.find("sRGB"); srgb != std::string::npos) png.erase(srgb - 4, 13);
  // Gamma 1, after the header.
  png.insert(33, absl::HexStringToBytes("0000000467414d41000186a031e8965f"));
  EXPECT_EQ(Rows("a.png", png, WallsAre("100")), "#.");
}

TEST_F(Import, GivesEachWeightOneTerrainOnEveryFloor) {
  const ImportOptions options = {.legend = {{{"0", Wall()}}, "value"}, .terrains = "a3"};
  const MapFile map =
      ImportMap({File("a.csv", "0,1,2,2.5"), File("b.csv", "2.5,3,2,1")}, options, sources).value();
  EXPECT_EQ(map.cells, "#.2bbc2.");
  EXPECT_EQ(map.weights, (std::map<char, double>{{'2', 2}, {'b', 2.5}, {'c', 3}}));
  EXPECT_THAT(Rows("a.csv", "0,-1", options.legend), HasSubstr("from 0.001 to 1,000,000, not -1"));
}

TEST_F(Import, KeepsAFilesPlaceInTheWorld) {
  const Legend legend = WallsAre("2");
  EXPECT_EQ(Map("a.ldtk", kLdtk, {legend})->placement, (Placement{{-28, 16}, {8, 8}}));
  EXPECT_EQ(Map("a.ldtk", kLdtk, {.legend = legend, .cell_size = Vector{2, -2}})->placement,
            (Placement{{-7, -4}, {2, -2}}));
  const std::string isometric = absl::StrReplaceAll(kTmx, {{"orthogonal", "isometric"}});
  EXPECT_EQ(Map("a.tmx", isometric, {legend})->placement, (Placement{{16, 0}, {16, 8}, true}));
  EXPECT_EQ(Map("a.txt", "..", {})->placement, std::nullopt);
}

TEST_F(Import, RefusesLayersThatDoNotLineUp) {
  const std::string shifted = absl::StrReplaceAll(kTmx, {{"<group ", "<group offsetx=\"5\" "}});
  EXPECT_EQ(Map("a.tmx", shifted, {WallsAre("layer:Bridge")})->placement->origin, (Vector{5, 0}));
  EXPECT_THAT(Rows("a.tmx", shifted, WallsAre("1")), HasSubstr("different offsets"));
  EXPECT_EQ(Rows("a.tmx", shifted, {{{"1", Wall()}}, "", true}), "#../##.");
  EXPECT_EQ(Map("a.tmx", shifted, {WallsAre("1"), {"Forêt"}})->cells, "#...#.");
}

TEST_F(Import, NeedsATilesetOnlyForWhatItSays) {
  const std::string map = absl::StrReplaceAll(kTmx, {{"firstgid", "source=\"t.tsx\" firstgid"}});
  EXPECT_EQ(Rows("a.tmx", map, WallsAre("layer:Bridge")), ".../#..");
  EXPECT_THAT(Rows("a.tmx", map, WallsAre("class:Mud")), HasSubstr("t.tsx: No such file"));
  File("t.tsx", R"(<tileset tilewidth="16"><tile id="2" type="Mud"/></tileset>)");
  EXPECT_EQ(Rows("a.tmx", map, WallsAre("class:Mud")), "..#/...");
}

TEST_F(Import, ReadsAMask) {
  const std::string png =
      FormatPng({2, 2, {0x000000, 0xFFFFFF, 0x200000, 0x00FF00}, {0, 1, 2, 3}}).value();
  EXPECT_EQ(Rows("a.png", png, WallsAre("black")), "#./..");
  EXPECT_EQ(Rows("a.png", png, WallsAre("dark")), "#./#.");
  EXPECT_EQ(Rows("a.png", png, WallsAre("#00FF00")), "../.#");
  EXPECT_EQ(Rows("a.png", png, WallsAre("200..255")), ".#/..");
  EXPECT_THAT(Rows("a.png", png.substr(0, png.size() - 24), WallsAre("dark")),
              HasSubstr("cut short"));
}

TEST_F(Import, RefusesASmallFileThatClaimsAHugeSize) {
  const Legend legend = WallsAre("1");
  EXPECT_THAT(Rows("a.tmx", TmxOf(R"(width="60000" height="60000")", ""), legend),
              HasSubstr("60000x60000 is too large"));
  EXPECT_THAT(Rows("a.tmx", TmxOf(R"(width="9000" height="9000")", "<data><tile/></data>"), legend),
              HasSubstr("it has 1 tiles, but its size needs 81000000"));
  const std::string tiny = TmxOf(R"(width="1" height="1")", "<data><tile/></data>");
  EXPECT_THAT(
      Rows("a.tmx", absl::StrReplaceAll(tiny, {{R"(8" width="1)", R"(8" width="9000)"}}), legend),
      HasSubstr(R"(the map is 9000x1, but layer "a" is 1x1)"));
  const auto chunks = [](const std::string& second) {
    return TmxOf(R"(infinite="1")",
                 R"(<data><chunk x="0" y="0" width="1" height="1">1</chunk><chunk )" + second +
                     ">1</chunk></data>");
  };
  EXPECT_THAT(Rows("a.tmx", chunks(R"(x="2000000000" y="0" width="1" height="1")"), legend),
              HasSubstr("2000000001x1 is too large"));
  EXPECT_THAT(Rows("a.tmx", chunks(R"(x="0" y="0" width="60000" height="60000")"), legend),
              HasSubstr("cells in all, but the limit"));
  EXPECT_THAT(Rows("a.ldtk", absl::StrReplaceAll(kLdtk, {{"Wid\": 3", "Wid\": 1e9"}}), legend),
              HasSubstr("1000000000x2 is too large"));

  std::string png = FormatPng({1, 1, {0}, {0}}).value();
  png[18] = png[22] = 0x20;  // The header's width and height, and then its checksum.
  const uLong checksum = crc32(0, reinterpret_cast<const Bytef*>(&png[12]), 17);
  for (int i = 0; i < 4; ++i) png[29 + i] = static_cast<char>(checksum >> (24 - 8 * i));
  EXPECT_THAT(Rows("a.png", png, legend), HasSubstr("cannot hold an image of 8193x8193"));
}

TEST_F(Import, UnpacksNoMoreThanALayerHolds) {
  const std::string zeros(1 << 20, '\0');
  std::string zlib(4096, '\0');
  uLongf size = zlib.size();
  compress(reinterpret_cast<Bytef*>(zlib.data()), &size,
           reinterpret_cast<const Bytef*>(zeros.data()), zeros.size());
  zlib.resize(size);
  std::string zstd(4096, '\0');
  zstd.resize(ZSTD_compress(zstd.data(), zstd.size(), zeros.data(), zeros.size(), 1));
  for (const auto& [name, bomb] : {std::pair("zlib", zlib), {"zstd", zstd}}) {
    const std::string data = absl::StrCat(R"(<data encoding="base64" compression=")", name, "\">",
                                          absl::Base64Escape(bomb), "</data>");
    EXPECT_THAT(Rows("a.tmx", TmxOf(R"(width="2" height="2")", data), WallsAre("1")),
                HasSubstr("unpacks to more tiles than its size holds"));
  }
}

TEST_F(Import, RefusesDocumentsThatAreDeepOrCutShort) {
  std::string groups;
  for (int i = 0; i < 200; ++i) groups = absl::StrCat("<group>", groups, "</group>");
  EXPECT_THAT(Rows("a.tmx", "<map>" + groups + "</map>", {}), HasSubstr("nests over 128 deep"));
  EXPECT_THAT(Rows("a.json", std::string(1 << 20, '['), {}), HasSubstr("nests over 128 deep"));
  EXPECT_THAT(Rows("a.tmx", std::string(kTmx, 300), {}), HasSubstr("bad XML"));
  EXPECT_THAT(Rows("a.json", std::string(kTmj, 100), {}), HasSubstr("bad JSON"));
}

}  // namespace
}  // namespace keiro::formats
