#include "client/cli/map_commands.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/cli/enum_names.h"
#include "client/formats/map_reader.h"
#include "client/formats/map_writer.h"
#include "client/formats/printable.h"
#include "client/formats/text_file.h"

namespace keiro::cli {
namespace {

char TerrainOf(const v1::TerrainRule& rule) { return static_cast<char>(rule.terrain()); }

std::string TerrainName(const v1::TerrainRule& rule) {
  if (formats::IsPrintable(TerrainOf(rule))) return {TerrainOf(rule)};
  return absl::StrFormat("0x%02X", rule.terrain());
}

Json ToJson(const v1::Profile& profile) {
  Json terrains = Json::object();
  for (const v1::TerrainRule& rule : profile.terrains()) {
    terrains[TerrainName(rule)] = rule.blocked() ? Json("blocked") : Json(rule.weight());
  }
  return {
      {"moves", profile.moves()}, {"corners", Keyword(profile.corners())}, {"terrains", terrains}};
}

Json ToJson(const v1::Map& map) {
  const v1::Indexes& indexes = map.indexes();
  return {{"name", map.name()},
          {"width", map.width()},
          {"height", map.height()},
          {"version", map.version()},
          {"profile", ToJson(map.profile())},
          {"obstacles", map.obstacles()},
          {"indexes",
           {{"ready", indexes.ready()},
            {"bytes", indexes.bytes()},
            {"landmarks", indexes.landmarks()},
            {"labels", indexes.labels()}}}};
}

std::string Summary(const v1::Map& map) {
  return absl::StrFormat("%s: %dx%d, version %d\n", map.name(), map.width(), map.height(),
                         map.version());
}

std::string Details(const v1::Map& map) {
  std::string terrains;
  for (const v1::TerrainRule& rule : map.profile().terrains()) {
    absl::StrAppend(&terrains, " ", TerrainName(rule), "=",
                    rule.blocked() ? "blocked" : absl::StrFormat("%.10g", rule.weight()));
  }
  return absl::StrFormat(
      "moves      %d\n"
      "corners    %s\n"
      "terrains  %s\n"
      "obstacles  %d\n"
      "indexes    %s, %d landmarks, %s, %d bytes\n",
      map.profile().moves(), Keyword(map.profile().corners()), terrains, map.obstacles(),
      map.indexes().ready() ? "ready" : "building", map.indexes().landmarks(),
      map.indexes().labels() ? "hub labels" : "no hub labels", map.indexes().bytes());
}

// Restates a refusal of CreateMap in the user's terms: the file's lines and the command's flags.
absl::Status ExplainRefusal(const absl::Status& error, const LoadArguments& arguments,
                            const Terrain& terrain, const std::vector<int>& row_lines) {
  if (const std::optional<Cell> cell = ErrorCell(error)) {
    const char unknown = terrain.cells.at(cell->y * size_t{terrain.width} + cell->x);
    const std::string quoted = unknown == '\'' ? R"("'")" : std::string{'\'', unknown, '\''};
    return formats::ErrorAt(
        arguments.file, row_lines.at(cell->y),
        absl::StrFormat("unknown terrain %1$s in column %2$d; add --terrain %1$s=WEIGHT or "
                        "--terrain %1$s=blocked",
                        quoted, cell->x + 1));
  }
  if (absl::IsAlreadyExists(error)) {
    return absl::AlreadyExistsError(absl::StrFormat(
        "map \"%s\" already exists with other terrain or rules; add --replace to replace it",
        arguments.name));
  }
  return error;
}

// A terrain that can stand for an obstacle in a file: `usual`, unless the profile can walk on it.
std::optional<char> WallTerrain(const v1::Profile& profile, char usual) {
  std::optional<char> wall;
  for (const v1::TerrainRule& rule : profile.terrains()) {
    if (!rule.blocked() || !formats::IsPrintable(TerrainOf(rule))) continue;
    if (!wall || TerrainOf(rule) == usual) wall = TerrainOf(rule);
  }
  return wall;
}

}  // namespace

absl::StatusOr<Report> Run(const Client& client, const LoadArguments& arguments) {
  const bool space_is_terrain =
      std::ranges::any_of(arguments.options.profile.terrains(),
                          [](const v1::TerrainRule& rule) { return rule.terrain() == ' '; });
  absl::StatusOr<formats::MapFile> file =
      formats::ReadMap(arguments.file, {.space_is_terrain = space_is_terrain});
  if (!file.ok()) return file.status();

  const Terrain terrain{file->width, file->height, std::move(file->cells)};
  const auto created = client.CreateMap(arguments.name, terrain, arguments.options);
  if (!created.ok()) return ExplainRefusal(created.status(), arguments, terrain, file->row_lines);
  const absl::StatusOr<v1::Map> map =
      arguments.wait ? client.WaitForIndexes(arguments.name) : created->map();
  if (!map.ok()) return map.status();

  Report report{ToJson(*map), Summary(*map)};
  report.json["unchanged"] = created->unchanged();
  if (created->unchanged()) {
    report.text += "unchanged: already loaded from this terrain and these rules; edits are kept\n";
  }
  return report;
}

absl::StatusOr<Report> Run(const Client& client, const EditArguments& arguments) {
  if (arguments.changes.empty()) {
    return absl::InvalidArgumentError(
        "nothing to change; add --block, --open, --set, --obstacle or --remove-obstacle");
  }
  const auto map = client.EditMap(arguments.name, arguments.changes, arguments.if_version);
  if (!map.ok()) return map.status();
  return Report{ToJson(*map), Summary(*map)};
}

absl::StatusOr<Report> Run(const Client& client, const ListArguments& /*arguments*/) {
  const absl::StatusOr<std::vector<v1::Map>> maps = client.ListMaps();
  if (!maps.ok()) return maps.status();
  Report report{{{"maps", Json::array()}}, maps->empty() ? "no maps\n" : ""};
  for (const v1::Map& map : *maps) {
    report.json["maps"].push_back(ToJson(map));
    report.text += Summary(map);
  }
  return report;
}

absl::StatusOr<Report> Run(const Client& client, const ShowArguments& arguments) {
  const absl::StatusOr<v1::Map> map =
      arguments.wait ? client.WaitForIndexes(arguments.name) : client.GetMap(arguments.name);
  if (!map.ok()) return map.status();
  return Report{ToJson(*map), Summary(*map) + Details(*map)};
}

absl::StatusOr<Report> Run(const Client& client, const ExportArguments& arguments) {
  const absl::StatusOr<formats::MapFormat> format = formats::MapFormatOf(arguments.file);
  if (!format.ok()) return format.status();
  absl::StatusOr<MapCells> read = client.ReadCells(arguments.name);
  if (!read.ok()) return read.status();
  auto& [map, cells, covered] = *read;

  const std::optional<char> wall =
      WallTerrain(map.profile(), *format == formats::MapFormat::kMovingAi ? '@' : '#');
  for (size_t i = 0; i < cells.size(); ++i) {
    if (!covered[i]) continue;
    if (!wall) {
      return absl::FailedPreconditionError(absl::StrFormat(
          "map \"%s\" has obstacles, but no blocked terrain to write them as", map.name()));
    }
    cells[i] = *wall;
  }
  const absl::StatusOr<std::string> text = formats::FormatMap(*format, map.width(), cells);
  if (!text.ok()) return text.status();
  if (absl::Status status = formats::WriteFile(arguments.file, *text); !status.ok()) return status;
  return Report{ToJson(map), Summary(map) + "written to " + arguments.file + "\n"};
}

absl::StatusOr<Report> Run(const Client& client, const DeleteArguments& arguments) {
  if (absl::Status status = client.DeleteMap(arguments.name); !status.ok()) return status;
  return Report{{{"name", arguments.name}}, arguments.name + ": deleted\n"};
}

}  // namespace keiro::cli
