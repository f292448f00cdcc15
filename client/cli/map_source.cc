#include "client/cli/map_source.h"

#include <algorithm>
#include <map>
#include <optional>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_format.h"
#include "client/cli/options.h"
#include "client/cli/progress.h"
#include "client/formats/text_file.h"

namespace keiro::cli {
namespace {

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

// The weight that a profile gives a terrain, or 0 if none.
double WeightIn(const v1::Profile& profile, uint32_t terrain) {
  const auto rule = std::ranges::find(profile.terrains(), terrain, &v1::TerrainRule::terrain);
  return rule == profile.terrains().end() ? 0 : rule->weight();
}

// The terrains of `weights` were made up in the order found, so an edit of the file can change what
// one stands for. Fails if a named profile of the `served` map has a rule for such a terrain.
absl::Status CheckKeptProfiles(const v1::Map& served, const MapSource& source,
                               const std::map<char, double>& weights) {
  for (const v1::Profile& named : served.profiles()) {
    for (const v1::TerrainRule& rule : named.terrains()) {
      if (WeightIn(source.options.profile, rule.terrain()) != 0) continue;  // The user's own.
      const std::string terrain = {static_cast<char>(rule.terrain())};
      double before = WeightIn(served.profile(), rule.terrain());
      if (before == 0 && absl::ascii_isdigit(terrain.front())) before = terrain.front() - '0';
      for (const auto& [letter, weight] : weights) {
        if ((letter == terrain.front()) == (weight == before)) continue;
        return absl::FailedPreconditionError(absl::StrFormat(
            "%s: the profile %s of map %s has a rule for the terrain %s, which would come to mean "
            "other cells, since weight %g is now %s; remove the profile, give its cells a lasting "
            "terrain with --paint, and add it again",
            source.files.front(), formats::QuoteName(named.name()), formats::QuoteName(source.name),
            formats::Quote(terrain), weight, formats::Quote(std::string{letter})));
      }
    }
  }
  return absl::OkStatus();
}

v1::Frame FrameOf(const formats::Placement& placement) {
  const auto point = [](formats::Vector vector) { return Point{vector.x, vector.y}; };
  return MakeFrame(point(placement.origin), point(placement.column()), point(placement.row()));
}

void AddLegend(const Command& command, formats::ImportOptions& import) {
  const Command section = command.Section("Tiled, LDtk, PNG and CSV");
  formats::Legend& legend = import.legend;
  const auto meaning = [&legend](auto what) {
    return [&legend, what](const std::string& cells) { legend.entries.push_back({cells, what}); };
  };
  section
      .AddText("--wall", "CELLS",
               "layer:NAME, property:NAME[=VALUE], class:NAME, shape, a value's name, a colour, N, "
               "N..M, empty, rest or none; repeatable",
               meaning(formats::Wall()))
      .Repeatable();
  section.AddText("--open", "CELLS", "These are not walls; repeatable", meaning(formats::Opening()))
      .Repeatable();
  section
      .AddParsed("--weight", "CELLS=WEIGHT", "What these cost to enter; repeatable",
                 ParseWeightEntry, Onto(legend.entries))
      .Repeatable();
  section
      .AddParsed("--paint", "CELLS=CHAR", "Give these a terrain, for --terrain; repeatable",
                 ParseTerrainEntry, Onto(legend.entries))
      .Repeatable();
  section.AddText("--weights-from", "PROPERTY",
                  "The tile property that holds weights, or `value` for a cell's own number",
                  Into(legend.weights_from));
  section
      .AddText("--layer", "NAME", "Read only this layer; repeatable for Tiled", Onto(import.layers))
      .Repeatable();
  section.AddText("--level", "NAME", "The level of an LDtk project", Into(import.level));
  section.AddFlag("--ignore-offsets", "Lay Tiled's layers on one another, however they are shifted",
                  legend.ignore_offsets);
}

void AddPlacement(const Command& command, formats::ImportOptions& import) {
  const Command section = command.Section("The game's world");
  section.AddParsed("--origin", "X,Y", "Where the top left cell begins", ParseVector,
                    Into(import.origin));
  section.AddParsed("--cell-size", "WIDTH[,HEIGHT]", "A cell's size; a negative one flips the map",
                    ParseCellSize, Into(import.cell_size));
  section.AddFlag("--isometric", "Cells are diamonds of that size", import.isometric);
}

}  // namespace

void AddSourceFiles(const Command& command, MapSource& source) {
  AddName(command, source.name);
  command
      .AddText("FILE", "PATH", "Plain rows, Moving AI, voxels, Tiled, LDtk, PNG or CSV",
               Onto(source.files))
      .Required()
      .List();
}

void AddSourceFlags(const Command& command, MapSource& source) {
  AddLegend(command, source.import);
  AddPlacement(command, source.import);
  AddRules(command, source.options.profile);
}

absl::StatusOr<formats::MapFile> ReadSource(const MapSource& source, formats::Sources& read) {
  formats::ImportOptions import = source.import;
  for (const v1::TerrainRule& rule : source.options.profile.terrains()) {
    import.terrains += static_cast<char>(rule.terrain());
  }
  return formats::ImportMap(source.files, import, read);
}

absl::StatusOr<v1::CreateMapResponse> SendMap(const Client& client, const MapSource& source,
                                              formats::MapFile file) {
  CreateOptions options = source.options;
  v1::Profile& profile = options.profile;
  if (file.voxels && profile.moves() == 0 && !profile.has_walking()) profile.set_moves(26);
  for (const auto& [terrain, weight] : file.weights) {
    v1::TerrainRule& rule = *profile.add_terrains();
    rule.set_terrain(static_cast<unsigned char>(terrain));
    rule.set_weight(weight);
  }
  if (file.placement) options.frame = FrameOf(*file.placement);
  absl::Status replaceable;
  if (options.keep_obstacles && !file.weights.empty()) {
    const absl::StatusOr<v1::Map> served = client.GetMap(source.name);
    if (served.ok()) replaceable = CheckKeptProfiles(*served, source, file.weights);
    if (!served.ok() && !absl::IsNotFound(served.status())) return served.status();
  }
  // It is sent all the same, since only the server can tell that it is unchanged.
  if (!replaceable.ok()) options.replace = options.keep_obstacles = false;

  const Terrain terrain{file.width, file.height, std::move(file.cells), file.depth};
  absl::StatusOr<v1::CreateMapResponse> created = client.CreateMap(source.name, terrain, options);
  if (const std::optional<Cell> cell = ErrorCell(created.status())) {
    return UnknownTerrain(*cell, source.files, terrain, file.row_lines);
  }
  if (absl::IsAlreadyExists(created.status())) {
    if (!replaceable.ok()) return replaceable;
    return absl::AlreadyExistsError(absl::StrFormat(
        "map \"%s\" already exists with other terrain or rules; add --replace to replace it",
        source.name));
  }
  return created;
}

absl::StatusOr<v1::CreateMapResponse> LoadMap(const Client& client, const MapSource& source) {
  Progress progress("Reading the map");
  formats::Sources read;
  absl::StatusOr<formats::MapFile> file = ReadSource(source, read);
  if (!file.ok()) return file.status();
  progress.Set(absl::StrFormat("Sending %d cells", file->cells.size()));
  return SendMap(client, source, *std::move(file));
}

absl::StatusOr<v1::Map> AwaitIndexes(const Client& client, const std::string& name) {
  const Progress progress("Building indexes");
  return client.WaitForIndexes(name);
}

}  // namespace keiro::cli
