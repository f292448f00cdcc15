#include "client/cli/maze_report.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/cli/enum_names.h"
#include "client/cli/path_report.h"
#include "client/formats/png_file.h"

namespace keiro::cli {
namespace {

constexpr int kCellCounts = 5;  // The features that come first, which any map has.
constexpr int kFlawCellsShown = 8;

// The fields of a byte of `parts`.
constexpr int KindOfPart(char part) { return part & 3; }
constexpr bool IsOnOutline(char part) { return (part & 4) != 0; }
constexpr int BranchOfPart(char part) { return static_cast<uint8_t>(part) >> 3; }

std::string FlawText(const v1::MazeFlaw& flaw) {
  std::vector<Cell> cells = FromProto(flaw.cells());
  cells.resize(std::min<size_t>(cells.size(), kFlawCellsShown));
  return absl::StrFormat(
      "not a perfect maze, so it has no other features: %s of %d cell%s, at %s%s\n",
      flaw.loop() ? "it has a loop" : "the start cannot reach a part", flaw.size(),
      flaw.size() == 1 ? "" : "s",
      absl::StrJoin(cells, " ", [](std::string* text, Cell cell) { *text += ToText(cell, false); }),
      flaw.size() > cells.size() ? " ..." : "");
}

}  // namespace

Json ToJson(const v1::MazeFeatures& features) {
  Json json;
  for (int index = 0; index < v1::MazeFeatures::descriptor()->field_count(); ++index) {
    const auto* field = v1::MazeFeatures::descriptor()->field(index);
    const double value = v1::MazeFeatures::GetReflection()->GetDouble(features, field);
    json[field->name()] =
        value == std::trunc(value) ? Json(static_cast<int64_t>(value)) : Json(value);
  }
  return json;
}

std::string FeatureLines(const Json& features) {
  std::string text;
  for (const auto& [name, value] : features.items())
    absl::StrAppendFormat(&text, "%-18s %.*f\n", name, value.is_number_float() ? 3 : 0,
                          value.get<double>());
  return text;
}

Report FeaturesReport(const v1::MeasureMazeResponse& measured) {
  Json json = ToJson(measured.features());
  if (measured.has_flaw()) json.erase(std::next(json.begin(), kCellCounts), json.end());
  Report report = {json, FeatureLines(json), YesIf(!measured.has_flaw())};
  report.json.update({{"perfect", !measured.has_flaw()},
                      {"start", ToJson(FromProto(measured.start()), false)},
                      {"goal", ToJson(FromProto(measured.goal()), false)},
                      {"version", measured.version()}});
  if (measured.has_flaw()) {
    const v1::MazeFlaw& flaw = measured.flaw();
    report.json["flaw"] = {{"kind", flaw.loop() ? "loop" : "cut-off"},
                           {"size", flaw.size()},
                           {"cells", ToJson(flaw.cells())}};
    report.text += FlawText(flaw);
  } else {
    absl::StrAppend(&report.text, "from ", ToText(FromProto(measured.start()), false), " to ",
                    ToText(FromProto(measured.goal()), false), "\n");
  }
  return report;
}

Json ToJson(const v1::Exploration& exploration) {
  return {{"status", ShortName(exploration.status())},
          {"D", exploration.route()},
          {"D1", exploration.first_trip()},
          {"N", exploration.trips()},
          {"TD", exploration.total()},
          {"entered", exploration.entered()}};
}

double MeanOf(const std::vector<Json>& rows, const std::string& key) {
  double sum = 0;
  for (const Json& row : rows) sum += row.at(key).get<double>();
  return sum / static_cast<double>(rows.size());
}

std::string ToCsv(const std::vector<Json>& rows) {
  std::string text;
  for (const auto& item : rows.front().items()) absl::StrAppend(&text, item.key(), ",");
  for (const Json& row : rows) {
    text.back() = '\n';
    for (const Json& value : row)
      absl::StrAppend(&text, value.is_string() ? value.get<std::string>() : value.dump(), ",");
  }
  text.back() = '\n';
  return text;
}

void MarkParts(const v1::MeasureMazeResponse& measured, Canvas& canvas) {
  constexpr std::array kSymbols = {"", "*", "l", "r"};
  const auto width = static_cast<int>(canvas.map().map.width());
  for (int index = 0; index < std::ssize(measured.parts()); ++index) {
    const int kind = KindOfPart(measured.parts()[index]);
    if (kind != 0) canvas.Mark({index % width, index / width}, kSymbols[kind]);
  }
  for (const Cell cell : FromProto(measured.flaw().cells())) canvas.Mark(cell, "!");
}

absl::StatusOr<std::string> PartsPng(const std::string& parts, uint32_t width) {
  constexpr int kShades = 4;
  const auto height = static_cast<uint32_t>(parts.size() / width);
  const uint32_t scale = std::clamp(1024 / std::max(width, height), 1U, 16U);
  formats::Picture picture = {width * scale,
                              height * scale,
                              {0x1B1F27, 0xFFFFFF, 0x2B8CBE, 0xA6D8F0, 0x0B62A8, 0x62B8E6, 0xE8890C,
                               0xFAD08A, 0xC85A00, 0xF5AE4A},
                              {}};
  picture.pixels.reserve(size_t{picture.width} * picture.height);
  const auto in_dot = [&](uint32_t pixel) {
    return scale >= 8 && 8 * pixel >= 3 * scale && 8 * pixel < 5 * scale;
  };
  for (size_t y = 0; y < picture.height; ++y) {
    const bool dotted_row = in_dot(static_cast<uint32_t>(y % scale));
    for (const char part : absl::string_view(parts).substr(y / scale * width, width)) {
      const int kind = KindOfPart(part);
      const auto colour = static_cast<uint8_t>(
          kind < 2 ? kind : 2 + (kind - 2) * kShades + BranchOfPart(part) % kShades);
      for (uint32_t x = 0; x < scale; ++x)
        picture.pixels.push_back(dotted_row && IsOnOutline(part) && in_dot(x) ? 0 : colour);
    }
  }
  return formats::FormatPng(picture);
}

}  // namespace keiro::cli
