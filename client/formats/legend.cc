#include "client/formats/legend.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "client/formats/census.h"
#include "client/formats/text_file.h"

namespace keiro::formats {
namespace {

// What a legend says of one value, or of one cell through all of its layers.
struct Verdict {
  char terrain = 0;  // 0 if it gives none.
  bool wall : 1 = false;
  bool open : 1 = false;
  bool selected : 1 = false;  // By an entry. A weight of its own does not count.
  bool filled : 1 = false;    // Something is there, even if the legend is silent.

  bool blocks() const { return wall && !open; }
  bool silent() const { return terrain == 0 && !wall && !open; }

  void Add(Verdict above) {
    if (above.terrain != 0) terrain = above.terrain;
    wall = wall || above.wall;
    open = open || above.open;
    selected = selected || above.selected;
    filled = filled || above.filled;
  }
};

// How much work a map's objects may be, since a few bytes can draw one over all of it.
constexpr int64_t kMaxObjectSteps = 4 * kMaxCells;

using Verdicts = absl::flat_hash_map<uint32_t, Verdict>;

// "N" or "FROM..TO".
std::optional<std::pair<double, double>> ParseRange(absl::string_view text) {
  const std::vector<absl::string_view> ends = absl::StrSplit(text, absl::MaxSplits("..", 1));
  std::pair<double, double> range;
  if (absl::SimpleAtod(ends.front(), &range.first) &&
      absl::SimpleAtod(ends.back(), &range.second) && range.first <= range.second) {
    return range;
  }
  return std::nullopt;
}

bool HasLabel(const std::vector<std::string>& labels, absl::string_view label) {
  return std::ranges::any_of(labels, [&](auto& own) { return absl::EqualsIgnoreCase(own, label); });
}

// A value's own property, or else its layer's, or null.
const Property* FindProperty(absl::string_view name, const Traits& traits, const Traits& layer) {
  for (const Traits* owner : {&traits, &layer}) {
    const auto found = owner->properties.find(absl::AsciiStrToLower(name));
    if (found != owner->properties.end()) return &found->second;
  }
  return nullptr;
}

bool Selects(absl::string_view selector, const Traits& traits, const Traits& layer) {
  if (HasLabel(traits.labels, selector) || HasLabel(layer.labels, selector)) return true;
  if (absl::StartsWithIgnoreCase(selector, kPropertyPrefix)) {
    const absl::string_view test = selector.substr(selector.find(':') + 1);
    const Property* property = FindProperty(test.substr(0, test.find('=')), traits, layer);
    return property != nullptr && HasLabel(property->labels, selector);
  }
  const auto range = ParseRange(selector);
  return range && traits.number && *traits.number >= range->first &&
         *traits.number <= range->second;
}

std::string WithChoices(absl::string_view cause, const LayeredMap& map, const Census& census) {
  return absl::StrCat(cause, ". It has:\n", DescribeChoices(map, census));
}

absl::Status CheckLegend(const LayeredMap& map, const Census& census, const Legend& legend) {
  std::vector<std::string> known = map.defined_labels;
  known.insert(known.end(), {kNoCell, kOtherCells});
  if (map.tiles) known.emplace_back(kEmptyCells);
  for (const std::map<uint32_t, Kind>& kinds : census) {
    for (const auto& [value, kind] : kinds) {
      known.insert(known.end(), kind.traits.labels.begin(), kind.traits.labels.end());
    }
  }
  const auto refuse = [&](const std::string& cause) {
    return absl::InvalidArgumentError(WithChoices(cause, map, census));
  };
  bool names_walls = false;
  for (const auto& [selector, meaning] : legend.entries) {
    if (!ParseRange(selector) && !HasLabel(known, selector)) {
      return refuse("nothing in the file is called " + QuoteName(selector));
    }
    names_walls = names_walls || std::holds_alternative<Wall>(meaning);
  }
  const std::string& property = legend.weights_from;
  const auto holds_weights = [&](const std::string& label) {
    return absl::StartsWithIgnoreCase(label, absl::StrCat(kPropertyPrefix, property, "="));
  };
  if (!property.empty() && (map.tiles || property != kOwnNumber) &&
      std::ranges::none_of(known, holds_weights)) {
    return refuse("the file has no property " + QuoteName(property) + " to take weights from");
  }
  return names_walls ? absl::OkStatus() : refuse("the file does not say what a wall is");
}

// The weight that a value's property gives it, if it has that property.
absl::StatusOr<std::optional<double>> OwnWeight(const std::string& name, const Traits& traits,
                                                const Traits& layer) {
  const Property* property = FindProperty(name, traits, layer);
  if (property == nullptr) return std::nullopt;
  if (double weight = 0; absl::SimpleAtod(property->value, &weight)) return weight;
  return absl::InvalidArgumentError(absl::StrCat("the property ", QuoteName(name), " is ",
                                                 Quote(property->value), ", not a number"));
}

absl::StatusOr<Verdict> Weigh(Verdict verdict, double weight, Palette& palette) {
  const absl::StatusOr<char> terrain = palette.TerrainOf(weight);
  if (!terrain.ok()) return terrain.status();
  verdict.terrain = *terrain;
  return verdict;
}

// What the entries say of a value.
absl::StatusOr<Verdict> Judge(const Traits& traits, const Traits& layer, const Legend& legend,
                              Palette& palette) {
  Verdict verdict = {.filled = true};
  const double* weight = nullptr;
  for (const auto& [selector, meaning] : legend.entries) {
    if (!Selects(selector, traits, layer)) continue;
    verdict.selected = true;
    if (std::holds_alternative<Wall>(meaning)) {
      verdict.wall = true;
    } else if (std::holds_alternative<Opening>(meaning)) {
      verdict.open = true;
    } else {
      weight = std::get_if<double>(&meaning);
      if (weight == nullptr) verdict.terrain = std::get<char>(meaning);
    }
  }
  return weight != nullptr ? Weigh(verdict, *weight, palette) : verdict;
}

// The same, with the value's own weight where that can count. `rest` is for unselected cells.
absl::StatusOr<Verdict> JudgeAndWeigh(const LayeredMap& map, const Traits& traits,
                                      const Traits& layer, const Legend& legend, Verdict rest,
                                      Palette& palette) {
  absl::StatusOr<Verdict> verdict = Judge(traits, layer, legend, palette);
  if (!verdict.ok() || legend.weights_from.empty()) return verdict;
  // A tile's cell may yet be selected in another layer.
  const Verdict fate = verdict->selected || map.tiles ? *verdict : rest;
  if (fate.terrain != 0 || fate.blocks()) return verdict;
  const auto own = map.tiles ? OwnWeight(legend.weights_from, traits, layer) : traits.number;
  if (!own.ok()) return own.status();
  return own->has_value() ? Weigh(*verdict, **own, palette) : verdict;
}

// Whether the legend allows for a map in which its walls select nothing.
bool MayLackWalls(const LayeredMap& map, const Legend& legend) {
  return std::ranges::any_of(legend.entries, [&](const LegendEntry& entry) {
    if (!std::holds_alternative<Wall>(entry.meaning)) return false;
    if (absl::EqualsIgnoreCase(entry.selector, kNoCell)) return true;
    return legend.many_levels && std::ranges::any_of(map.project_values, [&](uint32_t value) {
             return absl::EqualsIgnoreCase(entry.selector, kOtherCells) ||
                    Selects(entry.selector, map.traits_of(value), {});
           });
  });
}

void PaintPatch(const LayeredMap& map, const Patch& patch, const Verdicts& verdicts,
                std::vector<Verdict>& cells) {
  auto found = verdicts.end();
  for (int64_t first = 0; first < std::ssize(patch.values); first += patch.width) {
    const int64_t row = (patch.y + first / patch.width) * map.width + patch.x;
    for (int64_t x = 0; x < patch.width; ++x) {
      const uint32_t value = patch.values[first + x];
      if (map.tiles && value == 0) continue;
      if (found == verdicts.end() || found->first != value) found = verdicts.find(value);
      cells[row + x].Add(found->second);
    }
  }
}

// Adds the work that it takes to `steps`.
absl::Status PaintObject(const LayeredMap& map, const Layer& layer, const Object& object,
                         Verdict verdict, int64_t& steps, std::vector<Verdict>& cells) {
  if (!object.outline.ok()) {
    return absl::InvalidArgumentError(absl::StrCat("layer ", QuoteName(layer.name), ": ",
                                                   object.outline.status().message(),
                                                   ", or choose other layers with --layer"));
  }
  steps += StepsToCover(*object.outline, map.width, map.height);
  if (steps > kMaxObjectSteps) {
    return absl::InvalidArgumentError(
        absl::StrCat("its objects span over ", kMaxObjectSteps, " cells in all"));
  }
  verdict.filled = false;
  ForEachCell(*object.outline, map.width, map.height, [&](int64_t i) { cells[i].Add(verdict); });
  return absl::OkStatus();
}

// Each cell's terrain, once its layers have had their say. Completes the cells' verdicts.
std::string Settle(std::vector<Verdict>& cells, Verdict empty, Verdict rest) {
  std::string terrain(cells.size(), kOpenTerrain);
  for (size_t i = 0; i < cells.size(); ++i) {
    Verdict cell = cells[i].filled ? Verdict() : empty;
    cell.Add(cells[i]);
    if (!cell.selected) cell.Add(rest);
    if (cell.terrain != 0) terrain[i] = cell.terrain;
    if (cell.blocks()) terrain[i] = kWallTerrain;
    cells[i] = cell;
  }
  return terrain;
}

// Sets `walled` if a wall of the legend selects any cell.
absl::StatusOr<MapFile> PaintLayers(const LayeredMap& map, const Census& census,
                                    const Legend& legend, Palette& palette, bool& walled) {
  if (absl::Status status = CheckLegend(map, census, legend); !status.ok()) return status;
  const auto empty = Judge({.labels = {kEmptyCells}}, {}, legend, palette);
  if (!empty.ok()) return empty.status();
  const auto rest = Judge({.labels = {kOtherCells}}, {}, legend, palette);
  if (!rest.ok()) return rest.status();
  std::vector<Verdict> cells(size_t{map.width} * map.height);
  const Layer* lead = nullptr;  // The first layer that counts.
  int64_t steps = 0;
  for (size_t i = 0; i < map.layers.size(); ++i) {
    const Layer& layer = map.layers[i];
    bool counts = false;
    Verdicts verdicts;
    for (const auto& [value, kind] : census[i]) {
      const auto verdict = JudgeAndWeigh(map, kind.traits, layer.traits, legend, *rest, palette);
      if (!verdict.ok()) return verdict.status();
      verdicts[value] = *verdict;
      counts = counts || !verdict->silent();
    }
    for (const Patch& patch : layer.patches) PaintPatch(map, patch, verdicts, cells);
    for (const Object& object : layer.objects) {
      const auto verdict = JudgeAndWeigh(map, object.traits, layer.traits, legend, *rest, palette);
      if (!verdict.ok()) return verdict.status();
      if (verdict->silent()) continue;
      counts = true;
      absl::Status status = PaintObject(map, layer, object, *verdict, steps, cells);
      if (!status.ok()) return status;
    }
    if (!counts || legend.ignore_offsets) continue;
    if (lead == nullptr) lead = &layer;
    if (lead->offset == layer.offset) continue;
    return absl::InvalidArgumentError(absl::StrFormat(
        "the layers %s and %s have different offsets, so their cells do not line up; choose "
        "with --layer, or add --ignore-offsets",
        QuoteName(lead->name), QuoteName(layer.name)));
  }

  MapFile painted;
  painted.width = map.width;
  painted.height = map.height;
  painted.cells = Settle(cells, *empty, *rest);
  walled = std::ranges::any_of(cells, [](Verdict cell) { return cell.wall; });
  painted.row_lines.resize(map.height);
  painted.placement = map.placement;
  if (painted.placement && lead != nullptr) {
    painted.placement->origin.x += lead->offset.x;
    painted.placement->origin.y += lead->offset.y;
  }
  return painted;
}

}  // namespace

absl::StatusOr<Painting> Paint(absl::string_view file, const LayeredMap& map, const Legend& legend,
                               Palette& palette) {
  const absl::StatusOr<Census> census = TakeCensus(file, map);
  if (!census.ok()) return census.status();
  bool walled = false;
  absl::StatusOr<MapFile> painted = PaintLayers(map, *census, legend, palette, walled);
  if (!painted.ok()) return ErrorIn(file, painted.status().message());
  Painting painting = {*std::move(painted)};
  if (!walled && !MayLackWalls(map, legend)) {
    painting.has_walls = ErrorIn(file, WithChoices("--wall selects no cell", map, *census));
  }
  return painting;
}

}  // namespace keiro::formats
