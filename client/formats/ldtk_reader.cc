#include "client/formats/ldtk_reader.h"

#include <map>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/formats/text_file.h"

namespace keiro::formats {
namespace {

// A level or a layer.
struct Part {
  std::string name;
  Node node;
  Vector origin = {};
};

std::vector<Part> LevelsOf(const Node& project) {
  std::vector<Node> worlds = project["worlds"].Items();
  if (worlds.empty()) worlds = {project};
  std::vector<Part> levels;
  for (const Node& world : worlds) {
    const std::string prefix = worlds.size() > 1 ? world["identifier"].Text() + "/" : "";
    const bool placed = !absl::StartsWithIgnoreCase(world["worldLayout"].Text(), "Linear");
    for (const Node& level : world["levels"].Items()) {
      levels.push_back(
          {prefix + level["identifier"].Text(), level,
           placed ? Vector{level["worldX"].Real(), level["worldY"].Real()} : Vector()});
    }
  }
  return levels;
}

// `owner` is what errors call the holder of the parts.
absl::StatusOr<Part> Choose(const std::string& file, const std::string& owner,
                            const std::vector<Part>& parts, const std::string& name,
                            const char* kind, const char* flag) {
  if (parts.empty()) return ErrorIn(file, absl::StrCat(owner, " has no ", kind));
  if (name.empty() && parts.size() == 1) return parts.front();
  for (const Part& part : parts) {
    if (absl::EqualsIgnoreCase(part.name, name)) return part;
  }
  const auto quote = [](std::string* text, const Part& part) { *text += QuoteName(part.name); };
  return ErrorIn(file,
                 absl::StrCat(owner,
                              name.empty() ? absl::StrCat(" has more than one ", kind)
                                           : absl::StrCat(" has no ", kind, " ", QuoteName(name)),
                              "; give ", flag, " one of ", absl::StrJoin(parts, ", ", quote)));
}

absl::StatusOr<std::vector<Part>> IntGridsOf(Node level, Sources& sources) {
  if (level["layerInstances"].missing() && !level["externalRelPath"].missing()) {
    const std::string path = PathBeside(level.file(), level["externalRelPath"].Text());
    const absl::StatusOr<std::string> text = sources.ReadNamed(path);
    const absl::StatusOr<Node> external = text.ok() ? Node::Parse(path, *text) : text.status();
    if (!external.ok()) {
      return ErrorIn(level.file(), absl::StrCat("its level: ", external.status().message()));
    }
    level = *external;
  }
  std::vector<Part> grids;
  for (const Node& layer : level["layerInstances"].Items()) {
    if (layer["__type"].Is("IntGrid")) grids.push_back({layer["__identifier"].Text(), layer});
  }
  return grids;
}

// Every value that the layer may have, with its name if it has one.
std::map<uint32_t, std::string> ValueNames(const Node& project, const Node& layer) {
  std::map<uint32_t, std::string> names = {{0, kEmptyCells}};
  for (const Node& definition : project["defs"]["layers"].Items()) {
    if (!definition["identifier"].Is(layer["__identifier"].Text())) continue;
    for (const Node& value : definition["intGridValues"].Items()) {
      names[static_cast<uint32_t>(value["value"].Whole(0))] = value["identifier"].Text();
    }
  }
  return names;
}

}  // namespace

bool IsLdtkProject(const Node& root) {
  return !root["defs"].missing() && (root["levels"].is_list() || root["worlds"].is_list());
}

std::vector<std::string> LdtkLevels(const Node& project) {
  std::vector<std::string> names;
  for (const Part& level : LevelsOf(project)) names.push_back(level.name);
  return names;
}

absl::StatusOr<LayeredMap> ReadLdtk(const Node& project, const std::string& level_name,
                                    const std::string& layer_name, Sources& sources) {
  const auto level =
      Choose(project.file(), "it", LevelsOf(project), level_name, "level", "--level");
  if (!level.ok()) return level.status();
  const absl::StatusOr<std::vector<Part>> grids = IntGridsOf(level->node, sources);
  if (!grids.ok()) return grids.status();
  const auto grid = Choose(project.file(), "level " + QuoteName(level->name), *grids, layer_name,
                           "IntGrid layer", "--layer");
  if (!grid.ok()) return grid.status();

  const Node& layer = grid->node;
  const int64_t width = layer["__cWid"].Whole(1);
  const int64_t height = layer["__cHei"].Whole(1);
  const auto side = static_cast<double>(layer["__gridSize"].Whole(1));
  const Vector offset = {layer["__pxTotalOffsetX"].Real(), layer["__pxTotalOffsetY"].Real()};
  std::vector<uint32_t> values = layer["intGridCsv"].Wholes();
  std::map<uint32_t, std::string> names = ValueNames(project, layer);
  absl::Status status = project.status();
  status.Update(layer.status());
  status.Update(CheckSize(layer.file(), 0, width, height));
  if (!status.ok()) return status;
  if (std::ssize(values) != width * height) {
    return ErrorIn(layer.file(),
                   absl::StrFormat("layer %s has %d values, but is %dx%d", QuoteName(grid->name),
                                   values.size(), width, height));
  }

  LayeredMap map = SingleLayer(width, std::move(values));
  map.placement = {{level->origin.x + offset.x, level->origin.y + offset.y}, {side, side}};
  for (const auto& [value, name] : names) map.project_values.push_back(value);
  std::erase_if(names, [](const auto& named) { return named.second.empty(); });
  for (const auto& [value, name] : names) map.defined_labels.push_back(name);
  map.traits_of = [names = std::move(names)](uint32_t value) {
    Traits traits = {.number = value};
    if (names.contains(value)) traits.labels = {names.at(value)};
    return traits;
  };
  return map;
}

}  // namespace keiro::formats
