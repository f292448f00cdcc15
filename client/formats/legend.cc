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
  bool filled : 1 = false;  // Something is there, even if the legend is silent.

  bool blocks() const { return wall && !open; }
  bool silent() const { return terrain == 0 && !wall && !open; }

  void Add(Verdict above) {
    if (above.terrain != 0) terrain = above.terrain;
    wall = wall || above.wall;
    open = open || above.open;
    filled = filled || above.filled;
  }
};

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

bool Selects(absl::string_view selector, const Traits& traits) {
  if (HasLabel(traits.labels, selector)) return true;
  const auto range = ParseRange(selector);
  return range && traits.number && *traits.number >= range->first &&
         *traits.number <= range->second;
}

absl::Status CheckLegend(const LayeredMap& map, const Census& census, const Legend& legend) {
  std::vector<std::string> known = map.defined_labels;
  known.insert(known.end(), {kNoCell, kEmptyCells, kOtherCells});
  for (const std::map<uint32_t, Kind>& kinds : census) {
    for (const auto& [value, kind] : kinds) {
      known.insert(known.end(), kind.traits.labels.begin(), kind.traits.labels.end());
    }
  }
  const auto refuse = [&](const std::string& cause) {
    return absl::InvalidArgumentError(cause + ". It has:\n" + DescribeChoices(map, census));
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
    return absl::StartsWithIgnoreCase(label, "property:" + property + "=");
  };
  if (!property.empty() && (map.tiles || property != kOwnNumber) &&
      std::ranges::none_of(known, holds_weights)) {
    return refuse("the file has no property " + QuoteName(property) + " to take weights from");
  }
  return names_walls ? absl::OkStatus() : refuse("the file does not say what a wall is");
}

// The weight that a value's property gives it, if it has that property.
absl::StatusOr<std::optional<double>> OwnWeight(const Traits& traits, const std::string& name) {
  const auto property = traits.properties.find(absl::AsciiStrToLower(name));
  if (property == traits.properties.end()) return std::nullopt;
  if (double weight = 0; absl::SimpleAtod(property->second, &weight)) return weight;
  return absl::InvalidArgumentError(absl::StrCat("the property ", QuoteName(name), " is ",
                                                 Quote(property->second), ", not a number"));
}

absl::StatusOr<Verdict> Weigh(Verdict verdict, double weight, Palette& palette) {
  const absl::StatusOr<char> terrain = palette.TerrainOf(weight);
  if (!terrain.ok()) return terrain.status();
  verdict.terrain = *terrain;
  return verdict;
}

absl::StatusOr<Verdict> Judge(const LayeredMap& map, const Traits& traits, const Legend& legend,
                              Palette& palette) {
  Verdict verdict = {.filled = true};
  const double* weight = nullptr;
  for (const auto& [selector, meaning] : legend.entries) {
    if (!Selects(selector, traits)) continue;
    if (std::holds_alternative<Wall>(meaning)) {
      verdict.wall = true;
    } else if (std::holds_alternative<Opening>(meaning)) {
      verdict.open = true;
    } else {
      weight = std::get_if<double>(&meaning);
      if (weight == nullptr) verdict.terrain = std::get<char>(meaning);
    }
  }
  if (weight != nullptr) return Weigh(verdict, *weight, palette);
  if (legend.weights_from.empty() || verdict.terrain != 0 || verdict.blocks()) return verdict;
  const auto own = map.tiles ? OwnWeight(traits, legend.weights_from) : traits.number;
  if (!own.ok()) return own.status();
  return own->has_value() ? Weigh(verdict, **own, palette) : verdict;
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

// Each cell's terrain, once its layers have had their say.
absl::StatusOr<std::string> Settle(const LayeredMap& map, const std::vector<Verdict>& cells,
                                   const Legend& legend, Palette& palette) {
  const auto empty = Judge(map, {.labels = {kEmptyCells}}, legend, palette);
  if (!empty.ok()) return empty.status();
  const auto other = Judge(map, {.labels = {kOtherCells}}, legend, palette);
  if (!other.ok()) return other.status();
  std::string terrain(cells.size(), kOpenTerrain);
  for (size_t i = 0; i < cells.size(); ++i) {
    Verdict cell = cells[i].filled ? cells[i] : *empty;
    if (cell.silent()) cell = *other;
    if (cell.terrain != 0) terrain[i] = cell.terrain;
    if (cell.blocks()) terrain[i] = kWallTerrain;
  }
  return terrain;
}

absl::StatusOr<MapFile> PaintLayers(const LayeredMap& map, const Census& census,
                                    const Legend& legend, Palette& palette) {
  if (absl::Status status = CheckLegend(map, census, legend); !status.ok()) return status;
  std::vector<Verdict> cells(size_t{map.width} * map.height);
  const Layer* lead = nullptr;  // The first layer that counts.
  for (size_t i = 0; i < map.layers.size(); ++i) {
    const Layer& layer = map.layers[i];
    Verdicts verdicts;
    for (const auto& [value, kind] : census[i]) {
      const absl::StatusOr<Verdict> verdict = Judge(map, kind.traits, legend, palette);
      if (!verdict.ok()) return verdict.status();
      verdicts[value] = *verdict;
      if (verdict->silent() || legend.ignore_offsets) continue;
      if (lead == nullptr) lead = &layer;
      if (lead->offset == layer.offset) continue;
      return absl::InvalidArgumentError(absl::StrFormat(
          "the layers %s and %s have different offsets, so their cells do not line up; choose "
          "with --layer, or add --ignore-offsets",
          QuoteName(lead->name), QuoteName(layer.name)));
    }
    for (const Patch& patch : layer.patches) PaintPatch(map, patch, verdicts, cells);
  }

  absl::StatusOr<std::string> terrain = Settle(map, cells, legend, palette);
  if (!terrain.ok()) return terrain.status();
  MapFile painted;
  painted.width = map.width;
  painted.height = map.height;
  painted.cells = *std::move(terrain);
  painted.row_lines.resize(map.height);
  painted.placement = map.placement;
  if (painted.placement && lead != nullptr) {
    painted.placement->origin.x += lead->offset.x;
    painted.placement->origin.y += lead->offset.y;
  }
  return painted;
}

}  // namespace

absl::StatusOr<MapFile> Paint(absl::string_view file, const LayeredMap& map, const Legend& legend,
                              Palette& palette) {
  const absl::StatusOr<Census> census = TakeCensus(file, map);
  if (!census.ok()) return census.status();
  absl::StatusOr<MapFile> painted = PaintLayers(map, *census, legend, palette);
  if (!painted.ok()) return ErrorIn(file, painted.status().message());
  return painted;
}

}  // namespace keiro::formats
