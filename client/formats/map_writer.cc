#include "client/formats/map_writer.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "client/formats/printable.h"

namespace keiro::formats {

absl::StatusOr<MapFormat> MapFormatOf(const std::string& path) {
  if (absl::EndsWithIgnoreCase(path, ".txt")) return MapFormat::kPlainRows;
  if (absl::EndsWithIgnoreCase(path, ".map")) return MapFormat::kMovingAi;
  return absl::InvalidArgumentError(
      path + ": unknown format; end the name in .txt for plain rows or .map for Moving AI");
}

absl::StatusOr<std::string> FormatMap(MapFormat format, uint32_t width, absl::string_view cells) {
  if (const size_t i = FindUnprintable(cells); i != absl::string_view::npos) {
    return absl::FailedPreconditionError(
        absl::StrFormat("cell %d,%d has terrain %d, which a text file cannot hold", i % width,
                        i / width, static_cast<unsigned char>(cells[i])));
  }
  std::string text;
  if (format == MapFormat::kMovingAi) {
    text = absl::StrFormat("type octile\nheight %d\nwidth %d\nmap\n", cells.size() / width, width);
  }
  for (const absl::string_view row : absl::StrSplit(cells, absl::ByLength(width))) {
    absl::StrAppend(&text, row, "\n");
  }
  return text;
}

}  // namespace keiro::formats
