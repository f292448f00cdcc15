#include "tests/client/fuzz/targets.h"

#include <cmath>
#include <cstdlib>

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "client/formats/csv_reader.h"
#include "client/formats/ldtk_reader.h"
#include "client/formats/legend.h"
#include "client/formats/map_reader.h"
#include "client/formats/png_file.h"
#include "client/formats/printable.h"
#include "client/formats/scenario.h"
#include "client/formats/tiled_reader.h"

namespace keiro::formats {
namespace {

void Insist(bool condition) {
  if (!condition) std::abort();
}

bool IsWhole(const absl::StatusOr<MapFile>& map) {
  if (!map.ok()) return false;
  Insist(!map->cells.empty() && CheckSize("", 0, map->width, map->height, map->depth).ok());
  Insist(map->cells.size() == size_t{map->width} * map->height * map->depth);
  Insist(map->row_lines.size() == (map->voxels ? 0 : map->height));
  return true;
}

bool PaintsBy(const LayeredMap& map, const Legend& legend) {
  Palette palette;
  const absl::StatusOr<Painting> painting = Paint("f", map, legend, palette);
  return painting.ok() && IsWhole(painting->map);
}

bool Paints(const absl::StatusOr<LayeredMap>& map) {
  // A large map is sound, and would only slow the search.
  if (!map.ok() || size_t{map->width} * map->height > 1 << 16) return false;
  Legend named = {{{kOtherCells, Wall()}}, map->tiles ? "" : kOwnNumber};
  named.many_levels = true;
  for (const std::string& label : map->defined_labels) {
    if (named.entries.size() < 8) named.entries.push_back({label, Opening()});
  }
  PaintsBy(*map, named);
  PaintsBy(*map, {{{"property:solid", Wall()}, {kEmptyCells, '~'}}, "cost"});
  return PaintsBy(*map, {.entries = {{"-1..1", Wall()}, {"2..9", 2.5}}});
}

bool FuzzText(absl::string_view input) {
  IsWhole(ParseMap("f", std::string{input}, {.space_is_terrain = true}));
  const absl::StatusOr<MapFile> map = ParseMap("f", std::string{input});
  Insist(!map.ok() || FindUnprintable(map->cells) == absl::string_view::npos);
  return IsWhole(map);
}

bool FuzzVoxels(absl::string_view input) {
  return IsWhole(ParseMap("f", absl::StrCat("voxel ", absl::StripPrefix(input, "voxel "))));
}

bool FuzzScenario(absl::string_view input) {
  const auto queries = ParseScenario("f", input);
  if (!queries.ok()) return false;
  Insist(!queries->empty());
  for (const ScenarioQuery& query : *queries) Insist(std::isfinite(query.cost) && query.cost >= 0);
  return true;
}

bool FuzzCsv(absl::string_view input) { return Paints(ParseCsv("f", input)); }

bool FuzzPng(absl::string_view input) { return Paints(ParsePng("f", input)); }

bool FuzzTiled(absl::string_view input) {
  const absl::StatusOr<Node> root = Node::Parse("f", input);
  if (!root.ok()) return false;
  for (const Node& tileset : (*root)["tilesets"].Items()) {
    if (!tileset["source"].missing()) return false;  // A fuzzer must not open files.
  }
  Sources sources;
  return Paints(ReadTiled(*root, {}, sources));
}

bool FuzzLdtk(absl::string_view input) {
  const absl::StatusOr<Node> root = Node::Parse("f", input);
  if (!root.ok() || !IsLdtkProject(*root)) return false;
  std::vector<Node> worlds = (*root)["worlds"].Items();
  worlds.push_back(*root);
  for (const Node& world : worlds) {
    for (const Node& level : world["levels"].Items()) {
      if (!level["externalRelPath"].missing()) return false;  // A fuzzer must not open files.
    }
  }
  const std::vector<std::string> levels = LdtkLevels(*root);
  Sources sources;
  return Paints(ReadLdtk(*root, levels.empty() ? "" : levels.back(), "", sources));
}

}  // namespace

const std::map<std::string, FuzzTarget>& FuzzTargets() {
  static const std::map<std::string, FuzzTarget> kTargets = {
      {"csv", FuzzCsv},   {"ldtk", FuzzLdtk},   {"png", FuzzPng},     {"scenario", FuzzScenario},
      {"text", FuzzText}, {"tiled", FuzzTiled}, {"voxel", FuzzVoxels}};
  return kTargets;
}

}  // namespace keiro::formats

// libFuzzer's entry. $KEIRO_FUZZ_TARGET names the target.
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static const keiro::formats::FuzzTarget kTarget = keiro::formats::FuzzTargets().at(
      std::string(absl::NullSafeStringView(std::getenv("KEIRO_FUZZ_TARGET"))));
  kTarget({reinterpret_cast<const char*>(data), size});
  return 0;
}
