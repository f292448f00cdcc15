#include "client/cli/arguments.h"

#include <string>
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

}  // namespace

std::optional<Cell> ParseCell(absl::string_view text) {
  std::vector<absl::string_view> parts = absl::StrSplit(text, ',');
  if (parts.size() == 2) parts.emplace_back("0");
  Cell cell;
  if (parts.size() == 3 && absl::SimpleAtoi(parts[0], &cell.x) &&
      absl::SimpleAtoi(parts[1], &cell.y) && absl::SimpleAtoi(parts[2], &cell.z)) {
    return cell;
  }
  return std::nullopt;
}

std::optional<Rectangle> ParseArea(absl::string_view text) {
  const auto [origin_text, size_text] = Cut(text, '+');
  const std::optional<Cell> origin = ParseCell(origin_text);
  if (!origin) return std::nullopt;
  Rectangle area{.x = origin->x, .y = origin->y, .z = origin->z};
  if (origin_text == text) return area;
  const auto [width, height] = Cut(size_text, 'x');
  if (absl::SimpleAtoi(width, &area.width) && absl::SimpleAtoi(height, &area.height)) return area;
  return std::nullopt;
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

}  // namespace keiro::cli
