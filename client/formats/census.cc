#include "client/formats/census.h"

#include <algorithm>
#include <set>
#include <utility>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/escaping.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/formats/text_file.h"

namespace keiro::formats {
namespace {

using Tally = std::map<std::string, int64_t>;

// The commonest of `tally`, in order of name.
std::string ListCommonest(const Tally& tally, size_t most) {
  std::vector<std::pair<std::string, int64_t>> shown(tally.begin(), tally.end());
  std::ranges::stable_sort(shown, std::greater(), [](const auto& item) { return item.second; });
  shown.resize(std::min(shown.size(), most));
  std::ranges::sort(shown);
  std::string text;
  for (const auto& [selector, cells] : shown) {
    absl::StrAppendFormat(&text, "  %-32s %d %s\n", absl::Utf8SafeCHexEscape(selector), cells,
                          cells == 1 ? "cell" : "cells");
  }
  if (tally.size() > most) absl::StrAppend(&text, "  and ", tally.size() - most, " more\n");
  return text;
}

void CountLabels(const std::vector<std::string>& labels, int64_t cells, Tally& tally) {
  if (cells == 0) return;
  for (const std::string& label : std::set(labels.begin(), labels.end())) tally[label] += cells;
}

void CountLayer(const Layer& layer, const std::map<uint32_t, Kind>& kinds, Tally& labels) {
  int64_t cells = 0;
  Tally overridden;  // By the property's name.
  for (const auto& [value, kind] : kinds) {
    cells += kind.cells;
    CountLabels(kind.traits.labels, kind.cells, labels);
    for (const auto& [name, property] : kind.traits.properties) {
      CountLabels(property.labels, kind.cells, labels);
      overridden[name] += kind.cells;
    }
  }
  CountLabels(layer.traits.labels, cells, labels);
  for (const auto& [name, property] : layer.traits.properties) {
    CountLabels(property.labels, cells - overridden[name], labels);
  }
}

}  // namespace

absl::StatusOr<Census> TakeCensus(absl::string_view file, const LayeredMap& map) {
  Census census;
  for (const Layer& layer : map.layers) {
    absl::flat_hash_map<uint32_t, int64_t> counts;
    for (const Patch& patch : layer.patches) {
      for (auto run = patch.values.begin(); run != patch.values.end();) {
        const auto end = std::find_if(run, patch.values.end(), [&](auto v) { return v != *run; });
        counts[*run] += end - run;
        run = end;
        if (counts.size() > kMaxValues) {
          return ErrorIn(file, absl::StrCat("it has over ", kMaxValues, " different values"));
        }
      }
    }
    if (map.tiles) counts.erase(0);
    std::map<uint32_t, Kind>& kinds = census.emplace_back();
    for (const auto& [value, cells] : counts) kinds[value] = {map.traits_of(value), cells};
  }
  return census;
}

std::string DescribeChoices(const LayeredMap& map, const Census& census) {
  Tally labels;
  Tally numbers;
  for (size_t i = 0; i < census.size(); ++i) {
    CountLayer(map.layers[i], census[i], labels);
    for (const auto& [value, kind] : census[i]) {
      const std::optional<double> number = kind.traits.number;
      if (number) numbers[absl::StrFormat("%.10g", *number)] += kind.cells;
    }
  }
  return absl::StrCat(ListCommonest(labels, 40), ListCommonest(numbers, map.tiles ? 5 : 16),
                      "Add --wall with any of these, or with a range of numbers such as 1..9. "
                      "--wall none loads it with no walls.");
}

}  // namespace keiro::formats
