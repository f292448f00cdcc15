#include "client/formats/import.h"

#include <algorithm>
#include <array>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "client/formats/csv_reader.h"
#include "client/formats/document.h"
#include "client/formats/ldtk_reader.h"
#include "client/formats/map_reader.h"
#include "client/formats/png_file.h"
#include "client/formats/text_file.h"
#include "client/formats/tiled_reader.h"

namespace keiro::formats {
namespace {

FileType TypeByContent(absl::string_view text, const Legend& legend) {
  if (IsPng(text)) return FileType::kPng;
  text = absl::StripLeadingAsciiWhitespace(SkipByteOrderMark(text));
  if (absl::StartsWithIgnoreCase(text, "<?xml") || absl::StartsWithIgnoreCase(text, "<map ") ||
      (absl::ConsumePrefix(&text, "{") &&
       absl::StartsWith(absl::StripLeadingAsciiWhitespace(text), "\""))) {
    return FileType::kDocument;
  }
  return legend.empty() ? FileType::kCharacters : FileType::kCsv;
}

bool NeedsTilesets(const Legend& legend) {
  return legend.empty() || !legend.weights_from.empty() ||
         std::ranges::any_of(legend.entries, [](const LegendEntry& entry) {
           return std::ranges::any_of(std::array{"property:", "class:", "shape"}, [&](auto* kind) {
             return absl::StartsWithIgnoreCase(entry.selector, kind);
           });
         });
}

absl::StatusOr<LayeredMap> ImportDocument(const std::string& path, absl::string_view text,
                                          const ImportOptions& options, Sources& sources) {
  const absl::StatusOr<Node> parsed = Node::Parse(path, text);
  if (!parsed.ok()) return parsed.status();
  const Node& root = *parsed;
  const std::vector<std::string>& layers = options.layers;
  if (IsLdtkProject(root)) {
    if (layers.size() > 1) return ErrorIn(path, "give an LDtk project only one --layer");
    return ReadLdtk(root, options.level, layers.empty() ? "" : layers.front(), sources);
  }
  if (IsTiledMap(root)) {
    if (!options.level.empty()) return ErrorIn(path, "--level is for LDtk projects");
    return ReadTiled(root, {layers, NeedsTilesets(options.legend)}, sources);
  }
  const char* what = "this is neither a Tiled map nor an LDtk project";
  if (!root["tilewidth"].missing() && root["layers"].missing()) {
    what = "this is a tileset; load a map that uses it";
  }
  if (!root["layerInstances"].missing())
    what = "this is an LDtk level; load its project, with --level";
  return absl::FailedPreconditionError(absl::StrCat(path, ": ", what));
}

absl::StatusOr<Painting> ImportFloor(const std::string& path, const ImportOptions& options,
                                     Palette& palette, Sources& sources) {
  absl::StatusOr<std::string> text = sources.Read(path);
  if (!text.ok()) return text.status();
  FileType type = FileTypeOf(path);
  const bool guessed = type == FileType::kUnknown || type == FileType::kCharacters;
  if (guessed) type = TypeByContent(*text, options.legend);
  if (type != FileType::kDocument && !(options.layers.empty() && options.level.empty())) {
    return ErrorIn(path, "--layer and --level are for Tiled maps and LDtk projects");
  }
  if (type == FileType::kCharacters) {
    absl::StatusOr<MapFile> map = ParseMap(
        path, *std::move(text), {.space_is_terrain = absl::StrContains(options.terrains, ' ')});
    if (!map.ok()) return map.status();
    return Painting{*std::move(map)};
  }
  const absl::StatusOr<LayeredMap> layered = type == FileType::kCsv ? ParseCsv(path, *text)
                                             : type == FileType::kPng
                                                 ? ParsePng(path, *text)
                                                 : ImportDocument(path, *text, options, sources);
  if (layered.ok()) return Paint(path, *layered, options.legend, palette);
  if (!guessed || type != FileType::kCsv) return layered.status();
  return absl::InvalidArgumentError(absl::StrCat(
      layered.status().message(), "; for a map of characters use --terrain, not --wall"));
}

// Puts `floor`, which was read from `path`, on top of `map`.
absl::Status AddFloor(absl::Span<const std::string> paths, const std::string& path,
                      const MapFile& floor, MapFile& map) {
  if (floor.voxels || map.voxels) {
    return ErrorAt(map.voxels ? paths.front() : path, 1,
                   "a voxel map has all of its floors; load it alone");
  }
  const int line = floor.row_lines.front();
  if (floor.width != map.width || floor.height != map.height) {
    return ErrorAt(path, line,
                   absl::StrFormat("the floor is %dx%d, but %s is %dx%d", floor.width, floor.height,
                                   paths.front(), map.width, map.height));
  }
  if (floor.placement && map.placement && floor.placement != map.placement) {
    return ErrorIn(path, "the floor has another origin or cell size than " + paths.front());
  }
  absl::Status fits = CheckSize(path, line, map.width, map.height, paths.size());
  if (!fits.ok()) return fits;
  ++map.depth;
  map.cells += floor.cells;
  map.row_lines.insert(map.row_lines.end(), floor.row_lines.begin(), floor.row_lines.end());
  return absl::OkStatus();
}

void Place(const ImportOptions& options, MapFile& map) {
  if (!options.origin && !options.cell_size && !options.isometric) return;
  const Placement own = map.placement.value_or(Placement());
  const Vector size = options.cell_size.value_or(own.cell_size);
  const Vector scaled = {own.origin.x * size.x / own.cell_size.x,
                         own.origin.y * size.y / own.cell_size.y};
  map.placement = {options.origin.value_or(scaled), size, own.isometric || options.isometric};
}

}  // namespace

FileType FileTypeOf(const std::string& path) {
  const auto ends_in = [&](std::initializer_list<const char*> endings) {
    return std::ranges::any_of(endings,
                               [&](auto* end) { return absl::EndsWithIgnoreCase(path, end); });
  };
  if (ends_in({".txt", ".map", ".3dmap"})) return FileType::kCharacters;
  if (ends_in({".csv", ".tsv"})) return FileType::kCsv;
  if (ends_in({".png"})) return FileType::kPng;
  if (ends_in({".tmx", ".tmj", ".json", ".ldtk"})) return FileType::kDocument;
  return FileType::kUnknown;
}

absl::StatusOr<MapFile> ImportMap(absl::Span<const std::string> paths, const ImportOptions& options,
                                  Sources& sources) {
  std::string taken = options.terrains;
  for (const LegendEntry& entry : options.legend.entries) {
    if (const char* terrain = std::get_if<char>(&entry.meaning)) taken += *terrain;
  }
  Palette palette(taken);
  absl::StatusOr<Painting> whole = ImportFloor(paths.front(), options, palette, sources);
  if (!whole.ok()) return whole.status();
  MapFile& map = whole->map;
  for (const std::string& path : paths.subspan(1)) {
    const absl::StatusOr<Painting> floor = ImportFloor(path, options, palette, sources);
    if (!floor.ok()) return floor.status();
    if (absl::Status status = AddFloor(paths, path, floor->map, map); !status.ok()) return status;
    if (floor->has_walls.ok()) whole->has_walls = absl::OkStatus();
  }
  if (!whole->has_walls.ok()) return whole->has_walls;
  map.weights = palette.weights();
  Place(options, map);
  return std::move(map);
}

}  // namespace keiro::formats
