#include <string>

#include "absl/strings/str_replace.h"
#include "client/formats/map_reader.h"
#include "client/formats/map_writer.h"
#include "client/formats/text_file.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace keiro::formats {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

constexpr const char* kRows = "..#\nT..\n";
constexpr const char* kMovingAi = "type octile\nheight 2\nwidth 3\nmap\n..#\nT..\n";
constexpr const char* kVoxels = "voxel 3 2 2\n2 0 0\n1 1 1\n";
constexpr const char* kClean = "3x2 ..#T..";

// The map as "WxH CELLS", or the error.
std::string Parse(const std::string& text, MapSyntax syntax = {}) {
  const absl::StatusOr<MapFile> map = ParseMap("m", text, syntax);
  if (!map.ok()) return std::string{map.status().message()};
  return std::to_string(map->width) + "x" + std::to_string(map->height) + " " + map->cells;
}

TEST(ParseMap, ReadsBothFormatsHoweverTheyWereSaved) {
  for (const std::string text : {kRows, kMovingAi}) {
    for (const char* line_end : {"\n", "\r\n", "\r", " \t\n", "\n\n", "\n  \r\n"}) {
      EXPECT_EQ(Parse(absl::StrReplaceAll(text, {{"\n", line_end}})), kClean);
    }
    EXPECT_EQ(Parse("\xEF\xBB\xBF" + text), kClean);
    EXPECT_EQ(Parse("\n\n" + text), kClean);
    EXPECT_EQ(Parse(text.substr(0, text.size() - 1)), kClean);
  }
}

TEST(ParseMap, ReadsAHeaderAsPeopleTypeIt) {
  EXPECT_EQ(Parse(std::string("Map\nof the café\n") + kMovingAi), kClean);
  EXPECT_EQ(Parse(std::string("TYPE Octile\n Width:\t3\nHeight = 2\nMAP\n") + kRows), kClean);
  EXPECT_EQ(Parse(std::string("height 2\nwidth 3\nmap\n") + kRows), kClean);
}

TEST(ParseMap, KeepsTheLineOfEachRow) {
  EXPECT_THAT(ParseMap("m", "\r\n..\r\n\r\n..\r..")->row_lines, ElementsAre(2, 4, 5));
  EXPECT_THAT(ParseMap("m", kMovingAi)->row_lines, ElementsAre(5, 6));
}

TEST(ParseMap, KeepsSpacesThatAreTerrain) {
  EXPECT_EQ(Parse("#  \r\n   \r\n  #\r\n\r\n", {.space_is_terrain = true}), "3x3 #       #");
  EXPECT_THAT(Parse("# #\n\n# #\n", {.space_is_terrain = true}), StartsWith("m:2: an empty line"));
}

TEST(ParseMap, RefusesRowsOfTheWrongSize) {
  EXPECT_EQ(Parse("...\n\n..\n"), "m:3: row has 2 cells, but the first row, on line 1, has 3");
  EXPECT_EQ(Parse("height 1\nwidth 3\nmap\n....\n"),
            "m:4: row has 4 cells, but the header says width 3");
  EXPECT_EQ(Parse("height 2\nwidth 1\nmap\n.\n"),
            "m:4: the map has 1 rows, but the header says height 2");
  EXPECT_EQ(Parse("height 1\nwidth 1\nmap\n.\n.\n"),
            "m:5: the map has 2 rows, but the header says height 1");
  EXPECT_EQ(Parse(" \n"), "m:1: the file has no rows of cells");
}

TEST(ParseMap, RefusesABrokenHeader) {
  EXPECT_THAT(Parse("type hex\n"), StartsWith("m:1: the type is \"hex\""));
  EXPECT_THAT(Parse("height -2\n"), StartsWith("m:1: the height is \"-2\""));
  EXPECT_THAT(Parse("height 1\nwidth 1\n.\n"), StartsWith("m:3: expected"));
  EXPECT_EQ(Parse("height 1\nheight 2\n"), "m:2: the header gives the height twice");
  EXPECT_EQ(Parse("height 1\nmap\n.\n"), "m:2: the header has no width");
  EXPECT_EQ(Parse("height 1\nwidth 1\n"), "m:2: the header does not end in a line \"map\"");
}

TEST(ParseMap, RefusesAHugeSize) {
  EXPECT_THAT(Parse("height 99999999999999999999\n"), HasSubstr("from 1 to 65535"));
  EXPECT_THAT(Parse("height 60000\nwidth 60000\nmap\n.\n"), HasSubstr("60000x60000 is too large"));
  EXPECT_THAT(Parse(std::string(65536, '.')), HasSubstr("65536x1 is too large"));
}

TEST(ParseMap, RefusesWhatIsNotAscii) {
  EXPECT_THAT(Parse("...\n.é\n"), StartsWith("m:2: column 2 has the byte 0xC3"));
  EXPECT_THAT(Parse(".\t.\n"), StartsWith("m:1: column 2 has the byte 0x09"));
  EXPECT_THAT(Parse({'\xFF', '\xFE', '.', '\0'}), StartsWith("m:1: the file is UTF-16"));
}

TEST(ParseMap, ReadsVoxelsHoweverTheyWereSaved) {
  for (const char* separator : {" ", "\t", ",", " ; "}) {
    const std::string text =
        absl::StrReplaceAll(kVoxels, {{" ", separator}, {"\n", " \r\n \r\n"}, {"voxel", "VOXEL"}});
    EXPECT_EQ(Parse("Voxel cave\n" + text), "3x2 ..#.......#.");
  }
  EXPECT_EQ(ParseMap("m", kVoxels)->depth, 2);
}

TEST(ParseMap, RefusesBrokenVoxels) {
  for (const char* header : {"voxel 3 2", "voxel 3 2 0", "voxel 3 -2 2", "voxel 3 2 2 2"}) {
    EXPECT_THAT(Parse(header), StartsWith("m:1: expected \"voxel X Y Z\""));
  }
  for (const std::string line : {"1 1", "1 1 1 1", "1 -1 1", "1 1.5 1", "voxel 3 2 2"}) {
    EXPECT_THAT(Parse(kVoxels + line), StartsWith("m:4: expected \"x y z\""));
  }
  EXPECT_EQ(Parse("voxel 3 2 2\n0 2 0"), "m:2: voxel 0,2,0 is off the map, which is 3x2x2");
  EXPECT_THAT(Parse("voxel 60000 60000 60000"), HasSubstr("60000x60000x60000 is too large"));
  EXPECT_THAT(Parse("voxel 4294967296 4294967296 1"), HasSubstr("too large"));
}

TEST(ReadFile, NamesAFileThatCannotBeRead) {
  EXPECT_EQ(ReadFile("absent.map").status().message(),
            "cannot read absent.map: No such file or directory");
  EXPECT_EQ(ReadFile(".").status().message(), "cannot read .: Is a directory");
}

TEST(FormatMap, WritesTheFormatThatTheNameAsksFor) {
  EXPECT_EQ(FormatMap(MapFormatOf("a.txt").value(), 3, 2, "..#T..").value(), kRows);
  EXPECT_EQ(FormatMap(MapFormatOf("A.MAP").value(), 3, 2, "..#T..").value(), kMovingAi);
  EXPECT_EQ(FormatMap(MapFormatOf("a.3dmap").value(), 3, 2, "..#.......#.").value(), kVoxels);
  EXPECT_FALSE(MapFormatOf("a.gif").ok());
}

TEST(FormatMap, RefusesTerrainThatWouldNotReadBack) {
  EXPECT_EQ(FormatMap(MapFormat::kPlainRows, 2, 2, "...\n").status().message(),
            "cell 1,1 has terrain 10, which a text file cannot hold");
  EXPECT_THAT(std::string{FormatMap(MapFormat::kVoxels, 2, 1, ".#.~").status().message()},
              StartsWith("cell 1,0,1 has a terrain with a weight"));
}

}  // namespace
}  // namespace keiro::formats
