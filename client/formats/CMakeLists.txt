find_package(PkgConfig REQUIRED)
find_package(PNG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)

keiro_library(keiro_formats
  SOURCES map_file.cc map_reader.cc map_writer.cc scenario.cc text_file.cc voxel_reader.cc
          census.cc csv_reader.cc document.cc import.cc ldtk_reader.cc legend.cc outline.cc
          palette.cc plot.cc png_file.cc sources.cc tile_data.cc tiled_objects.cc tiled_reader.cc
          tilesets.cc tmx.cc
  DEPS absl::cleanup absl::flat_hash_map absl::function_ref absl::span absl::statusor
       absl::str_format absl::strings absl::time nlohmann_json::nlohmann_json PkgConfig::zstd
       PNG::PNG pugixml::pugixml ZLIB::ZLIB)
