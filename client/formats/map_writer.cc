#include "client/formats/map_writer.h"

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"
#include "client/formats/map_file.h"
#include "client/formats/printable.h"

namespace keiro::formats {
namespace {

absl::StatusOr<std::string> FormatVoxels(size_t width, size_t height, absl::string_view cells) {
  std::string text =
      absl::StrFormat("voxel %d %d %d\n", width, height, cells.size() / (width * height));
  for (size_t i = 0; i < cells.size(); ++i) {
    if (cells[i] == kOpenTerrain) continue;
    const size_t x = i % width;
    const size_t y = i / width % height;
    const size_t z = i / width / height;
    if (cells[i] != kWallTerrain) {
      return absl::FailedPreconditionError(absl::StrFormat(
          "cell %d,%d,%d has a terrain with a weight, which a .3dmap file cannot hold", x, y, z));
    }
    absl::StrAppend(&text, x, " ", y, " ", z, "\n");
  }
  return text;
}

}  // namespace

absl::StatusOr<MapFormat> MapFormatOf(const std::string& path) {
  if (absl::EndsWithIgnoreCase(path, ".txt")) return MapFormat::kPlainRows;
  if (absl::EndsWithIgnoreCase(path, ".map")) return MapFormat::kMovingAi;
  if (absl::EndsWithIgnoreCase(path, ".3dmap")) return MapFormat::kVoxels;
  if (absl::EndsWithIgnoreCase(path, ".png")) return MapFormat::kPng;
  return absl::InvalidArgumentError(path +
                                    ": unknown format; end the name in .txt for plain rows, .map "
                                    "for Moving AI, .3dmap for voxels or .png for an image");
}

absl::StatusOr<std::string> FormatMap(MapFormat format, uint32_t width, uint32_t height,
                                      absl::string_view cells) {
  if (format == MapFormat::kVoxels) return FormatVoxels(width, height, cells);
  if (const size_t i = FindUnprintable(cells); i != absl::string_view::npos) {
    return absl::FailedPreconditionError(
        absl::StrFormat("cell %d,%d has terrain %d, which a text file cannot hold", i % width,
                        i / width, static_cast<unsigned char>(cells[i])));
  }
  std::string text;
  if (format == MapFormat::kMovingAi) {
    text = absl::StrFormat("type octile\nheight %d\nwidth %d\nmap\n", height, width);
  }
  for (const absl::string_view row : absl::StrSplit(cells, absl::ByLength(width))) {
    absl::StrAppend(&text, row, "\n");
  }
  return text;
}

}  // namespace keiro::formats
