#include "client/cli/arguments.h"

#include <algorithm>
#include <cmath>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "client/formats/printable.h"
#include "keiro/change.h"

namespace keiro::cli {
namespace {

// The text before and after the first `separator`.
std::pair<absl::string_view, absl::string_view> Cut(absl::string_view text, char separator) {
  return absl::StrSplit(text, absl::MaxSplits(separator, 1));
}

// Three whole numbers. Where there are two, the third is `last`.
template <typename Number>
std::optional<std::tuple<Number, Number, Number>> ParseThree(absl::string_view text, char separator,
                                                             absl::string_view last) {
  std::vector<absl::string_view> parts = absl::StrSplit(text, separator);
  if (parts.size() == 2) parts.push_back(last);
  if (parts.size() != 3) return std::nullopt;
  const auto first = ParseWhole<Number>(parts[0]);
  const auto second = ParseWhole<Number>(parts[1]);
  const auto third = ParseWhole<Number>(parts[2]);
  if (!first || !second || !third) return std::nullopt;
  return std::tuple(*first, *second, *third);
}

// CELL:CELL=COST[@PROFILE,...]
std::optional<v1::Change> ParseUnnamedLink(absl::string_view text) {
  const auto [way, profiles] = Cut(text, '@');
  const auto [ends, cost_text] = Cut(way, '=');
  const auto [from_text, to_text] = Cut(ends, ':');
  const std::optional<Cell> from = ParseCell(from_text);
  const std::optional<Cell> to = ParseCell(to_text);
  const std::optional<double> cost = ParseReal(cost_text);
  LinkOptions options;
  if (way != text) options.profiles = absl::StrSplit(profiles, ',');
  if (!from || !to || !cost || std::ranges::count(options.profiles, "") != 0) return std::nullopt;
  return PutLink(std::string{ends}, *from, *to, *cost, options);
}

}  // namespace

std::optional<Cell> ParseCell(absl::string_view text) {
  const auto numbers = ParseThree<int32_t>(text, ',', "0");
  if (!numbers) return std::nullopt;
  const auto [x, y, z] = *numbers;
  return Cell{x, y, z};
}

std::optional<Rectangle> ParseArea(absl::string_view text) {
  const auto [origin_text, size_text] = Cut(text, '+');
  const std::optional<Cell> origin = ParseCell(origin_text);
  if (!origin) return std::nullopt;
  Rectangle area{.x = origin->x, .y = origin->y, .z = origin->z};
  if (origin_text == text) return area;
  const auto size = ParseThree<uint32_t>(size_text, 'x', "1");
  if (!size) return std::nullopt;
  std::tie(area.width, area.height, area.depth) = *size;
  return area;
}

void AddGoal(Rectangle area, Goals& goals) {
  // The server numbers cells before areas, and that must be the order in which they were typed.
  if (area.width == 1 && area.height == 1 && area.depth == 1 && goals.areas.empty()) {
    goals.cells.push_back({area.x, area.y, area.z});
  } else {
    goals.areas.push_back(area);
  }
}

std::optional<v1::Change> ParseSetTerrain(absl::string_view text) {
  const auto [area_text, terrain] = Cut(text, '=');
  const std::optional<Rectangle> area = ParseArea(area_text);
  if (!area || terrain.size() != 1 || !formats::IsPrintable(terrain[0])) return std::nullopt;
  return SetTerrain(*area, terrain[0]);
}

std::optional<v1::Change> ParsePutObstacle(absl::string_view text) {
  const size_t equals = text.rfind('=');  // An id may have one too.
  if (equals == absl::string_view::npos) return std::nullopt;
  const std::optional<Rectangle> area = ParseArea(text.substr(equals + 1));
  if (!area) return std::nullopt;
  return PutObstacle(std::string{text.substr(0, equals)}, *area);
}

std::optional<v1::Change> ParsePutLink(absl::string_view text) {
  std::optional<v1::Change> link = ParseUnnamedLink(text);
  // An id may have an equals sign too, and so may a profile's name.
  for (size_t end = 0; !link && end < text.size(); ++end) {
    if (text[end] != '=') continue;
    link = ParseUnnamedLink(text.substr(end + 1));
    if (link) link->mutable_put_link()->set_id(std::string{text.substr(0, end)});
  }
  return link;
}

std::optional<v1::Connection> ParseConnection(absl::string_view text) {
  const auto [trip, name] = Cut(text, '@');
  const auto [start_text, goals_text] = Cut(trip, ':');
  const std::optional<Cell> start = ParseCell(start_text);
  if (!start || (trip != text && name.empty())) return std::nullopt;
  Goals goals;
  for (const absl::string_view goal_text : absl::StrSplit(goals_text, ':')) {
    const std::optional<Rectangle> goal = ParseArea(goal_text);
    if (!goal) return std::nullopt;
    AddGoal(*goal, goals);
  }
  if (goals == Goals{}) return std::nullopt;
  v1::Profile profile;
  profile.set_name(std::string{name});
  return Connect(*start, goals, profile);
}

std::optional<v1::Walking> ParseWalking(absl::string_view text) {
  const auto numbers = ParseThree<uint32_t>(text, ',', "");
  if (!numbers) return std::nullopt;
  const auto [height, step_up, drop] = *numbers;
  v1::Walking walking;
  walking.set_height(height);
  walking.set_step_up(step_up);
  walking.set_drop(drop);
  return walking;
}

std::optional<v1::TerrainRule> ParseTerrainRule(absl::string_view text) {
  // By position, since the character may itself be '='.
  if (text.size() < 3 || !formats::IsPrintable(text[0]) || text[1] != '=') return std::nullopt;
  v1::TerrainRule rule;
  rule.set_terrain(text[0]);
  if (absl::EqualsIgnoreCase(text.substr(2), "blocked")) {
    rule.set_blocked(true);
  } else if (double weight = 0; absl::SimpleAtod(text.substr(2), &weight)) {
    rule.set_weight(weight);
  } else {
    return std::nullopt;
  }
  return rule;
}

std::optional<Point> ParsePoint(absl::string_view text) {
  std::vector<absl::string_view> parts = absl::StrSplit(text, ',');
  if (parts.size() == 2) parts.emplace_back("0");
  if (parts.size() != 3) return std::nullopt;
  const std::optional<double> x = ParseReal(parts[0]);
  const std::optional<double> y = ParseReal(parts[1]);
  const std::optional<int32_t> floor = ParseWhole<int32_t>(parts[2]);
  if (!x || !y || !floor) return std::nullopt;
  return Point{*x, *y, *floor};
}

std::optional<formats::Vector> ParseVector(absl::string_view text) {
  const std::optional<Point> point = ParsePoint(text);
  if (!point || point->floor != 0) return std::nullopt;
  return formats::Vector{point->x, point->y};
}

std::optional<formats::Vector> ParseCellSize(absl::string_view text) {
  const std::optional<double> side = ParseReal(text);
  const auto size = side ? formats::Vector{*side, *side} : ParseVector(text);
  return size && size->x != 0 && size->y != 0 ? size : std::nullopt;
}

std::optional<formats::LegendEntry> ParseWeightEntry(absl::string_view text) {
  const size_t equals = text.rfind('=');  // A property's value follows one too.
  if (equals == absl::string_view::npos) return std::nullopt;
  const std::optional<double> weight = ParseReal(text.substr(equals + 1));
  if (!weight) return std::nullopt;
  return formats::LegendEntry{std::string{text.substr(0, equals)}, *weight};
}

std::optional<formats::LegendEntry> ParseTerrainEntry(absl::string_view text) {
  if (text.size() < 3 || text[text.size() - 2] != '=' || !formats::IsPrintable(text.back())) {
    return std::nullopt;
  }
  return formats::LegendEntry{std::string{text.substr(0, text.size() - 2)}, text.back()};
}

std::optional<double> ParseReal(absl::string_view text) {
  double number = 0;
  if (!absl::SimpleAtod(text, &number) || !std::isfinite(number)) return std::nullopt;
  return number;
}

}  // namespace keiro::cli
