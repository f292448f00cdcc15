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
std::string ListCommonest(const Tally& tally, size_t most, const char* unit) {
  std::vector<std::pair<std::string, int64_t>> shown(tally.begin(), tally.end());
  std::ranges::stable_sort(shown, std::greater(), [](const auto& item) { return item.second; });
  shown.resize(std::min(shown.size(), most));
  std::ranges::sort(shown);
  std::string text;
  for (const auto& [selector, count] : shown) {
    absl::StrAppendFormat(&text, "  %-32s %d %s%s\n", absl::Utf8SafeCHexEscape(selector), count,
                          unit, count == 1 ? "" : "s");
  }
  if (tally.size() > most) absl::StrAppend(&text, "  and ", tally.size() - most, " more\n");
  return text;
}

// Counts the labels of cells or objects that have these traits and lie in this layer.
void CountTraits(const Traits& own, const Traits& layer, int64_t count, Tally& tally) {
  std::set<std::string> labels(own.labels.begin(), own.labels.end());
  labels.insert(layer.labels.begin(), layer.labels.end());
  for (const auto& [name, property] : own.properties) {
    labels.insert(property.labels.begin(), property.labels.end());
  }
  for (const auto& [name, property] : layer.properties) {
    if (own.properties.contains(name)) continue;
    labels.insert(property.labels.begin(), property.labels.end());
  }
  for (const std::string& label : labels) tally[label] += count;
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
  Tally objects;
  for (size_t i = 0; i < census.size(); ++i) {
    const Layer& layer = map.layers[i];
    for (const Object& object : layer.objects) CountTraits(object.traits, layer.traits, 1, objects);
    for (const auto& [value, kind] : census[i]) {
      CountTraits(kind.traits, layer.traits, kind.cells, labels);
      const std::optional<double> number = kind.traits.number;
      if (number) numbers[absl::StrFormat("%.10g", *number)] += kind.cells;
    }
  }
  return absl::StrCat(ListCommonest(labels, 40, "cell"), ListCommonest(objects, 16, "object"),
                      ListCommonest(numbers, map.tiles ? 5 : 16, "cell"),
                      "Add --wall with any of these, or with a range of numbers such as 1..9. "
                      "--wall none loads it with no walls.");
}

}  // namespace keiro::formats
