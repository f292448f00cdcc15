// `keiro map load` and `export`
#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "absl/strings/str_format.h"
#include "client/cli/commands.h"
#include "client/cli/map_report.h"
#include "client/cli/options.h"
#include "client/formats/map_reader.h"
#include "client/formats/map_writer.h"
#include "client/formats/printable.h"
#include "client/formats/text_file.h"

namespace keiro::cli {
namespace {

using formats::MapFormat;

struct LoadArguments {
  std::string name;
  std::vector<std::string> files;
  CreateOptions options;
  bool wait = false;
};

struct ExportArguments {
  std::string name;
  std::string file;
  std::optional<uint32_t> floor;
};

// Restates the server's refusal of a terrain in the user's terms: a file's line and a flag.
absl::Status UnknownTerrain(Cell cell, const std::vector<std::string>& files,
                            const Terrain& terrain, const std::vector<int>& row_lines) {
  const size_t row = cell.z * size_t{terrain.height} + cell.y;
  const char unknown = terrain.cells.at(row * terrain.width + cell.x);
  const std::string quoted = unknown == '\'' ? R"("'")" : std::string{'\'', unknown, '\''};
  return formats::ErrorAt(
      files.at(row / terrain.height), row_lines.at(row),
      absl::StrFormat("unknown terrain %1$s in column %2$d; add --terrain %1$s=WEIGHT or "
                      "--terrain %1$s=blocked",
                      quoted, cell.x + 1));
}

absl::StatusOr<Report> RunLoad(const Client& client, const LoadArguments& arguments) {
  const auto created = LoadMap(client, arguments.name, arguments.files, arguments.options);
  if (!created.ok()) return created.status();
  const absl::StatusOr<v1::Map> map =
      arguments.wait ? client.WaitForIndexes(arguments.name) : created->map();
  if (!map.ok()) return map.status();

  Report report = MapReport(*map);
  report.json["unchanged"] = created->unchanged();
  if (created->unchanged()) {
    report.text += "unchanged: already loaded from this terrain and these rules; edits are kept\n";
  }
  return report;
}

// A terrain that can stand for an obstacle in a file: the format's usual one, unless the profile
// can walk on that.
std::optional<char> WallTerrain(const v1::Profile& profile, MapFormat format) {
  if (format == MapFormat::kVoxels) return formats::kWallTerrain;
  const char usual = format == MapFormat::kMovingAi ? '@' : '#';
  std::optional<char> wall;
  for (const v1::TerrainRule& rule : profile.terrains()) {
    const auto terrain = static_cast<char>(rule.terrain());
    if (!rule.blocked() || !formats::IsPrintable(terrain)) continue;
    if (!wall || terrain == usual) wall = terrain;
  }
  return wall;
}

// Turns each terrain into an open or a blocked voxel, or into neither if it has another weight.
void ReduceToVoxels(const v1::Profile& profile, std::string& cells) {
  std::array<char, 256> voxel_of{};
  for (const v1::TerrainRule& rule : profile.terrains()) {
    if (rule.blocked()) voxel_of.at(rule.terrain()) = formats::kWallTerrain;
    if (rule.weight() == 1) voxel_of.at(rule.terrain()) = formats::kOpenTerrain;
  }
  for (char& cell : cells) cell = voxel_of[static_cast<unsigned char>(cell)];
}

absl::Status CheckFloor(const v1::Map& map, std::optional<uint32_t> floor, MapFormat format) {
  if (floor && *floor >= map.depth()) {
    return absl::OutOfRangeError(absl::StrFormat("map \"%s\" has no floor %d; its last is %d",
                                                 map.name(), *floor, map.depth() - 1));
  }
  if (floor || map.depth() <= 1 || format == MapFormat::kVoxels) return absl::OkStatus();
  return absl::InvalidArgumentError(absl::StrFormat(
      "map \"%s\" has %d floors; write one at a time with --floor Z, or all to a .3dmap file",
      map.name(), map.depth()));
}

absl::StatusOr<Report> RunExport(const Client& client, const ExportArguments& arguments) {
  const absl::StatusOr<MapFormat> format = formats::MapFormatOf(arguments.file);
  if (!format.ok()) return format.status();
  absl::StatusOr<MapCells> read = client.ReadCells(arguments.name);
  if (!read.ok()) return read.status();
  auto& [map, cells, covered] = *read;
  if (absl::Status status = CheckFloor(map, arguments.floor, *format); !status.ok()) return status;

  if (*format == MapFormat::kVoxels) ReduceToVoxels(map.profile(), cells);
  const std::optional<char> wall = WallTerrain(map.profile(), *format);
  for (size_t i = 0; i < cells.size(); ++i) {
    if (!covered[i]) continue;
    if (!wall) {
      return absl::FailedPreconditionError(absl::StrFormat(
          "map \"%s\" has obstacles, but no blocked terrain to write them as", map.name()));
    }
    cells[i] = *wall;
  }
  const size_t floor_size = size_t{map.width()} * map.height();
  if (arguments.floor) cells = cells.substr(*arguments.floor * floor_size, floor_size);
  const absl::StatusOr<std::string> text =
      formats::FormatMap(*format, map.width(), map.height(), cells);
  if (!text.ok()) return text.status();
  if (absl::Status status = formats::WriteFile(arguments.file, *text); !status.ok()) return status;
  Report report = MapReport(map);
  report.text += "written to " + arguments.file + "\n";
  return report;
}

void AddLoad(const Command& map) {
  const Command command =
      map.AddCommand("load", "Create a map from a file, or from one file a floor",
                     {"keiro map load town town.map",
                      "keiro map load fen fen.txt --moves 4 --terrain '~=2.5' --replace",
                      "keiro map load tower cellar.txt hall.txt roof.txt",
                      "keiro map load cave cave.3dmap --walking 2,1,3"});
  auto& arguments = command.Bind(RunLoad);
  AddName(command, arguments.name);
  command
      .AddText("FILE", "PATH", "Plain rows, a Moving AI map, or a voxel map", Onto(arguments.files))
      .Required()
      .List();
  command.AddFlag("--replace", "Replace a map that was loaded with other terrain or rules",
                  arguments.options.replace);
  AddWait(command, arguments.wait);
  AddRules(command, arguments.options.profile);
}

void AddExport(const Command& map) {
  const Command command = map.AddCommand(
      "export", "Write a map to a file, with obstacles as walls",
      {"keiro map export town town.txt", "keiro map export tower roof.txt --floor 2"});
  auto& arguments = command.Bind(RunExport);
  AddName(command, arguments.name);
  command
      .AddText("FILE", "PATH", ".txt for plain rows, .map for Moving AI, .3dmap for voxels",
               Into(arguments.file))
      .Required();
  AddWhole<uint32_t>(command, "--floor", "Write only this floor", arguments.floor);
}

}  // namespace

absl::StatusOr<v1::CreateMapResponse> LoadMap(const Client& client, const std::string& name,
                                              const std::vector<std::string>& files,
                                              CreateOptions options) {
  v1::Profile& profile = options.profile;
  const bool space_is_terrain = std::ranges::any_of(
      profile.terrains(), [](const v1::TerrainRule& rule) { return rule.terrain() == ' '; });
  absl::StatusOr<formats::MapFile> file =
      formats::ReadFloors(files, {.space_is_terrain = space_is_terrain});
  if (!file.ok()) return file.status();
  if (file->voxels && profile.moves() == 0 && !profile.has_walking()) profile.set_moves(26);

  const Terrain terrain{file->width, file->height, std::move(file->cells), file->depth};
  absl::StatusOr<v1::CreateMapResponse> created = client.CreateMap(name, terrain, options);
  if (const std::optional<Cell> cell = ErrorCell(created.status())) {
    return UnknownTerrain(*cell, files, terrain, file->row_lines);
  }
  if (absl::IsAlreadyExists(created.status())) {
    return absl::AlreadyExistsError(absl::StrFormat(
        "map \"%s\" already exists with other terrain or rules; add --replace to replace it",
        name));
  }
  return created;
}

void AddMapFileCommands(const Command& map) {
  AddLoad(map);
  AddExport(map);
}

}  // namespace keiro::cli
