// The editors' own example files, against counts that were made apart from these readers.
#include <algorithm>
#include <filesystem>
#include <map>
#include <string>

#include "absl/strings/str_cat.h"
#include "client/formats/import.h"
#include "client/formats/text_file.h"
#include "client/formats/tiled_reader.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"

namespace keiro::formats {
namespace {

struct TiledCounts {
  const char* file;
  const char* size;  // And the tile at the top left.
  int64_t cells;
  int64_t sum;  // Of the tiles' ids.
};

constexpr std::array<TiledCounts, 28> kTiledCounts = {{
    {"rs-tiled/tiled_csv.tmx", "100x100 from 0,0", 161, 5963},
    {"rs-tiled/tiled_base64.tmx", "100x100 from 0,0", 161, 5963},
    {"rs-tiled/tiled_base64_gzip.tmx", "100x100 from 0,0", 161, 5963},
    {"rs-tiled/tiled_base64_zlib.tmx", "100x100 from 0,0", 161, 5963},
    {"rs-tiled/tiled_base64_zstandard.tmx", "100x100 from 0,0", 161, 5963},
    {"rs-tiled/tiled_xml.tmx", "100x100 from 0,0", 70, 3188},
    {"rs-tiled/tiled_base64_zlib_infinite.tmx", "48x48 from -16,0", 2580, 64075},
    {"rs-tiled/tiled_flipped.tmx", "2x2 from 0,0", 4, 12},
    {"rs-tiled/tiled_group_layers.tmx", "8x8 from 0,0", 27, 945},
    {"pytiled_parser/all_layer_types/map.json", "8x6 from 0,0", 48, 1176},
    {"pytiled_parser/b64/map.json", "8x6 from 0,0", 48, 1176},
    {"pytiled_parser/b64_gzip/map.json", "8x6 from 0,0", 48, 1176},
    {"pytiled_parser/b64_zlib/map.json", "8x6 from 0,0", 48, 1176},
    {"pytiled_parser/b64_zstd/map.json", "8x6 from 0,0", 48, 1176},
    {"tileson/infinite.json", "32x32 from -16,-16", 148, 473},
    {"tileson/infinite_test.json", "31x30 from -17,-22", 102, 1664},
    {"tileson/ultimate_test_v1.5.tmj", "32x16 from 0,0", 207, 2751},
    {"bevy_ecs_tiled/maps/orthogonal/infinite.tmx", "32x32 from -16,-16", 237, 1083},
    {"bevy_ecs_tiled/maps/orthogonal/multiple_layers_with_colliders.tmx", "20x20 from 0,0", 59,
     250},
    {"phaser-blog/tuxemon-town.tmx", "40x40 from 0,0", 2375, 504245},
    {"phaser-blog/tuxemon-town.json", "40x40 from 0,0", 2375, 504245},
    {"phaser-blog/simple-map-collision-mapped.tmx", "29x12 from 0,0", 245, 53740},
    {"phaser-blog/simple-map-collision-mapped.json", "29x12 from 0,0", 245, 53740},
    {"tiled-examples/desert.tmx", "40x40 from 0,0", 1600, 47054},
    {"tiled-examples/sewers.tmx", "50x50 from 0,0", 2530, 69177},
    {"tiled-examples/orthogonal-outside.tmx", "45x31 from 0,0", 1585, 262275},
    {"tiled-examples/rpg/island.tmx", "58x47 from 0,0", 2876, 587339},
    {"tiled-examples/isometric_grass_and_water.tmx", "25x25 from 12.5,0", 625, 4390},
}};

class RealMaps : public testing::Test {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(maps + "tiled") || !std::filesystem::exists(maps + "ldtk")) {
      GTEST_SKIP() << "the editors' example files are not in " << maps;
    }
  }

  absl::StatusOr<MapFile> Import(const std::string& file, const ImportOptions& options) {
    return ImportMap({maps + file}, options, sources);
  }

  int64_t Walls(const std::string& file, const std::string& selector) {
    return std::ranges::count(Import(file, {{{{selector, Wall()}}}}).value().cells, '#');
  }

  std::string Refusal(const std::string& file) {
    return std::string{Import(file, {}).status().message()};
  }

  // "WxH at X,Y:" and how many cells have each value.
  std::string Level(const std::string& file, const std::string& level, const std::string& layer) {
    const Legend legend = {{{"none", Wall()}, {"0", '0'}, {"1", '1'}, {"2", '2'}, {"3", '3'}}};
    const MapFile map = Import("ldtk/" + file + ".ldtk", {legend, {layer}, level}).value();
    std::string text = absl::StrCat(map.width, "x", map.height, " at ", map.placement->origin.x,
                                    ",", map.placement->origin.y, ":");
    std::map<char, int> counts;
    for (const char cell : map.cells) ++counts[cell];
    for (const auto& [value, count] : counts) absl::StrAppend(&text, " ", value - '0', "=", count);
    return text;
  }

  std::string maps = KEIRO_SHARED_DIR "/maps/";
  Sources sources;
};

TEST_F(RealMaps, TiledMapsHaveTheirTiles) {
  for (const auto& [file, size, cells, sum] : kTiledCounts) {
    SCOPED_TRACE(file);
    const std::string path = maps + "tiled/" + file;
    const LayeredMap map =
        ReadTiled(Node::Parse(path, ReadFile(path).value()).value(), {}, sources).value();
    const auto [origin, cell_size, isometric] = *map.placement;
    EXPECT_EQ(absl::StrCat(map.width, "x", map.height, " from ", origin.x / cell_size.x, ",",
                           origin.y / cell_size.y),
              size);
    std::pair<int64_t, int64_t> found;
    for (const Layer& layer : map.layers) {
      for (const Patch& patch : layer.patches) {
        for (const uint32_t id : patch.values)
          found = {found.first + (id != 0 ? 1 : 0), found.second + id};
      }
    }
    EXPECT_EQ(found, std::pair(cells, sum));
    EXPECT_THAT(Refusal(absl::StrCat("tiled/", file)),
                testing::HasSubstr("does not say what a wall is"));
    EXPECT_EQ(Walls(absl::StrCat("tiled/", file), "rest"), int64_t{map.width} * map.height);
  }
}

TEST_F(RealMaps, TiledMapsHaveTheirWalls) {
  for (const std::string ending : {".tmx", ".json"}) {
    EXPECT_EQ(Walls("tiled/phaser-blog/tuxemon-town" + ending, "property:collides"), 691);
    const std::string simple = "tiled/phaser-blog/simple-map-collision-mapped" + ending;
    EXPECT_EQ(Walls(simple, "property:collides"), 200);
    EXPECT_EQ(Walls(simple, "shape"), 55);
  }
  EXPECT_EQ(Walls("tiled/tileson/ultimate_test_v1.5.tmj", "shape"), 199);
  const std::string bevy = "tiled/bevy_ecs_tiled/maps/orthogonal/";
  EXPECT_EQ(Walls(bevy + "infinite.tmx", "shape"), 237);
  EXPECT_EQ(Walls(bevy + "multiple_layers_with_colliders.tmx", "shape"), 57);
}

TEST_F(RealMaps, OtherFilesAreRefusedByName) {
  for (const auto& [file, cause] : std::map<std::string, std::string>{
           {"tiled/tiled-examples/hexagonal-mini.tmx", "is \"hexagonal\""},
           {"tiled/tiled-examples/test_hexagonal_tile_60x60x30.tmx", "is \"hexagonal\""},
           {"tiled/tiled-examples/isometric_staggered_grass_and_water.tmx", "is \"staggered\""},
           {"tiled/tiled-examples/desert.tsx", "is a tileset"},
           {"tiled/tileson/demo-tileset.json", "is a tileset"},
           {"tiled/tileson/useless_template_object.tx", "neither a Tiled map"},
           {"ldtk/all_features_external/Everything.ldtkl", "is an LDtk level"},
           {"ldtk/Typical_TopDown_example.ldtk", "--level one of \"World_Level_0\""}}) {
    EXPECT_THAT(Refusal(file), testing::HasSubstr(cause));
  }
}

TEST_F(RealMaps, LdtkLevelsHaveTheirValues) {
  std::string file = "Typical_TopDown_example";
  EXPECT_EQ(Level(file, "World_Level_0", "Collisions"), "32x16 at 256,0: 0=312 1=200");
  EXPECT_EQ(Level(file, "World_Level_1", "Collisions"), "16x16 at 0,0: 0=166 1=90");
  EXPECT_EQ(Level(file, "World_Level_2", "Collisions"), "16x16 at 768,0: 0=183 1=73");
  file = "Typical_2D_platformer_example";
  EXPECT_EQ(Level(file, "Your_typical_2D_platformer", "Collisions"),
            "53x21 at 0,0: 0=456 1=441 2=21 3=195");
  EXPECT_EQ(Level(file, "Top", "Collisions"), "42x22 at 352,-352: 0=205 1=579 2=7 3=133");
  EXPECT_EQ(Level(file, "Bottom", "Collisions"), "29x16 at 80,336: 0=64 1=376 2=11 3=13");
  EXPECT_EQ(Level(file, "World_Level_3", "Collisions"), "19x20 at 848,0: 0=58 1=317 2=3 3=2");
  for (const char* all : {"Test_file_for_API_showing_all_features", "all_features_external"}) {
    EXPECT_EQ(Level(all, "Everything", "IntGrid_8px_grid"), "85x71 at 0,0: 0=5975 1=60");
    EXPECT_EQ(Level(all, "Everything", "IntGrid_without_rules"),
              "43x36 at 0,0: 0=1476 1=20 2=16 3=36");
    EXPECT_EQ(Level(all, "Everything", "IntGrid_with_rules"), "43x36 at 0,0: 0=1512 1=36");
    EXPECT_EQ(Level(all, "Autolayer", "IntGrid_with_rules"), "16x16 at 0,0: 0=124 1=132");
    EXPECT_EQ(Level(all, "Tiles_and_intgrid", "IntGrid_with_rules"), "16x10 at 0,0: 0=128 1=32");
    EXPECT_EQ(Level(all, "Background_image", "IntGrid_with_rules"), "17x12 at 0,0: 0=183 1=21");
  }
}

}  // namespace
}  // namespace keiro::formats
