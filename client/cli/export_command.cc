// `keiro map export`
#include <array>
#include <optional>
#include <utility>

#include "absl/strings/str_format.h"
#include "client/cli/commands.h"
#include "client/cli/map_report.h"
#include "client/cli/options.h"
#include "client/cli/picture.h"
#include "client/cli/progress.h"
#include "client/formats/map_file.h"
#include "client/formats/map_writer.h"
#include "client/formats/printable.h"
#include "client/formats/text_file.h"

namespace keiro::cli {
namespace {

using formats::MapFormat;

struct ExportArguments {
  std::string name;
  std::string file;
  std::optional<uint32_t> floor;
};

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

absl::StatusOr<std::string> MapText(MapCells& read, MapFormat format,
                                    std::optional<uint32_t> floor) {
  auto& [map, cells, covered] = read;
  if (format == MapFormat::kVoxels) ReduceToVoxels(map.profile(), cells);
  const std::optional<char> wall = WallTerrain(map.profile(), format);
  for (size_t i = 0; i < cells.size(); ++i) {
    if (!covered[i]) continue;
    if (!wall) {
      return absl::FailedPreconditionError(absl::StrFormat(
          "map \"%s\" has obstacles, but no blocked terrain to write them as", map.name()));
    }
    cells[i] = *wall;
  }
  const size_t floor_size = size_t{map.width()} * map.height();
  if (floor) cells = cells.substr(*floor * floor_size, floor_size);
  return formats::FormatMap(format, map.width(), map.height(), cells);
}

absl::StatusOr<Report> RunExport(const Client& client, const ExportArguments& arguments) {
  const absl::StatusOr<MapFormat> format = formats::MapFormatOf(arguments.file);
  if (!format.ok()) return format.status();
  const Progress progress("Exporting");
  absl::StatusOr<MapCells> read = client.ReadCells(arguments.name);
  if (!read.ok()) return read.status();
  const v1::Map& map = read->map;
  if (absl::Status status = CheckFloor(map, arguments.floor, *format); !status.ok()) return status;

  const absl::StatusOr<std::string> text = *format == MapFormat::kPng
                                               ? MapPng(*read, arguments.floor.value_or(0))
                                               : MapText(*read, *format, arguments.floor);
  if (!text.ok()) return text.status();
  if (absl::Status status = formats::WriteFile(arguments.file, *text); !status.ok()) return status;
  Report report = MapReport(map);
  report.text += "written to " + arguments.file + "\n";
  return report;
}

}  // namespace

void AddExportCommand(const Command& map) {
  const Command command =
      map.AddCommand("export", "Write a map to a file, with obstacles as walls",
                     {"keiro map export town town.txt", "keiro map export town town.png",
                      "keiro map export tower roof.txt --floor 2"});
  auto& arguments = command.Bind(RunExport);
  AddName(command, arguments.name);
  command
      .AddText("FILE", "PATH",
               ".txt for plain rows, .map for Moving AI, .3dmap for voxels, or .png",
               Into(arguments.file))
      .Required();
  AddWhole<uint32_t>(command, "--floor", "Write only this floor", arguments.floor);
}

}  // namespace keiro::cli
