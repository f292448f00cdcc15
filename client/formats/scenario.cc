#include "client/formats/scenario.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "client/formats/text_file.h"

namespace keiro::formats {
namespace {

using Fields = std::vector<absl::string_view>;

constexpr absl::string_view kAnySeparator = " \t,;";

// The fields of a query's line. Six whole numbers and the cost follow each other.
struct Layout {
  bool voxels;
  size_t fields;
  const char* names;
  size_t first_number;
  std::array<std::pair<const char*, int32_t ScenarioQuery::*>, 6> whole_numbers;
};

constexpr Layout kFlatLayout = {
    .voxels = false,
    .fields = 9,
    .names = "bucket, map, width, height, start x, start y, goal x, goal y, cost",
    .first_number = 2,
    .whole_numbers = {{{"width", &ScenarioQuery::map_width},
                       {"height", &ScenarioQuery::map_height},
                       {"start x", &ScenarioQuery::start_x},
                       {"start y", &ScenarioQuery::start_y},
                       {"goal x", &ScenarioQuery::goal_x},
                       {"goal y", &ScenarioQuery::goal_y}}},
};

constexpr Layout kVoxelLayout = {
    .voxels = true,
    .fields = 8,
    .names = "start x, start y, start z, goal x, goal y, goal z, cost, ratio",
    .first_number = 0,
    .whole_numbers = {{{"start x", &ScenarioQuery::start_x},
                       {"start y", &ScenarioQuery::start_y},
                       {"start z", &ScenarioQuery::start_z},
                       {"goal x", &ScenarioQuery::goal_x},
                       {"goal y", &ScenarioQuery::goal_y},
                       {"goal z", &ScenarioQuery::goal_z}}},
};

// The quotes that spreadsheets put around fields are dropped with the separators.
Fields Split(const Line& line, absl::string_view separators) {
  return absl::StrSplit(line.text, absl::ByAnyChar(absl::StrCat(separators, "\"")),
                        absl::SkipWhitespace());
}

// Tries one kind of separator at a time, so that a space in a map's name or a decimal comma cannot
// shift the fields.
std::optional<Fields> SplitQuery(const Line& line, size_t count) {
  for (const char* separators : {"\t", ";", ",", " \t"}) {
    if (Fields fields = Split(line, separators); fields.size() == count) return fields;
  }
  return std::nullopt;
}

bool IsVersion(const Line& line) {
  const Fields words = Split(line, kAnySeparator);
  return !words.empty() && absl::EqualsIgnoreCase(words.front(), "version");
}

absl::Status CheckVersion(absl::string_view file, const Line& line) {
  const Fields words = Split(line, kAnySeparator);
  double version = 0;
  if (words.size() > 1 && absl::SimpleAtod(words[1], &version) && version == 1)
    return absl::OkStatus();
  return ErrorAt(file, line.number, "expected \"version 1\", not " + Quote(line.text));
}

// Whether the line after the version names a voxel scenario's map, rather than being a query.
bool IsMapName(const Line& line) {
  const Fields words = Split(line, kAnySeparator);
  double number = 0;
  return words.size() < kVoxelLayout.fields && !absl::SimpleAtod(words.front(), &number);
}

absl::StatusOr<ScenarioQuery> ParseQuery(absl::string_view file, const Line& line,
                                         const Layout& layout) {
  const std::optional<Fields> fields = SplitQuery(line, layout.fields);
  if (!fields) {
    return ErrorAt(file, line.number,
                   absl::StrCat("expected ", layout.fields, " fields (", layout.names, "), not ",
                                Quote(line.text)));
  }
  ScenarioQuery query{.line = line.number, .voxels = layout.voxels};
  const absl::string_view* field = &(*fields)[layout.first_number];
  for (const auto& [name, member] : layout.whole_numbers) {
    if (!absl::SimpleAtoi(*field, &(query.*member))) {
      return ErrorAt(file, line.number,
                     absl::StrCat("the ", name, " is ", Quote(*field), ", not a whole number"));
    }
    ++field;
  }
  if (!absl::SimpleAtod(*field, &query.cost) || !std::isfinite(query.cost) || query.cost < 0) {
    return ErrorAt(file, line.number,
                   "the cost is " + Quote(*field) + ", not a number such as 1234.56");
  }
  return query;
}

}  // namespace

bool ScenarioQuery::Accepts(double answer) const {
  return std::abs(answer - cost) <= std::max(0.006, 1e-5 * cost);
}

absl::StatusOr<std::vector<ScenarioQuery>> ParseScenario(absl::string_view file,
                                                         absl::string_view text) {
  const absl::StatusOr<std::vector<Line>> lines = SplitLines(file, text);
  if (!lines.ok()) return lines.status();
  const auto version = std::ranges::find_if(*lines, IsVersion);
  const int version_line = version == lines->end() ? 0 : version->number;

  std::vector<ScenarioQuery> queries;
  const Layout* layout = &kFlatLayout;
  bool follows_version = false;
  for (const Line& line : *lines) {
    if (Split(line, kAnySeparator).empty()) continue;
    if (IsVersion(line)) {
      if (absl::Status status = CheckVersion(file, line); !status.ok()) return status;
      follows_version = true;
      continue;
    }
    if (std::exchange(follows_version, false)) {
      layout = IsMapName(line) ? &kVoxelLayout : &kFlatLayout;
      if (layout->voxels) continue;
    }
    const absl::StatusOr<ScenarioQuery> query = ParseQuery(file, line, *layout);
    const bool may_be_title = line.number < version_line && queries.empty();
    if (query.ok()) {
      queries.push_back(*query);
    } else if (!may_be_title) {
      return query.status();
    }
  }
  if (queries.empty()) return ErrorAt(file, 1, "the file has no queries");
  return queries;
}

absl::StatusOr<std::vector<ScenarioQuery>> ReadScenario(const std::string& path) {
  const absl::StatusOr<std::string> text = ReadFile(path);
  if (!text.ok()) return text.status();
  return ParseScenario(path, *text);
}

}  // namespace keiro::formats
