#include "client/formats/voxel_reader.h"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"

namespace keiro::formats {
namespace {

using Words = std::vector<absl::string_view>;
using Triple = std::array<uint64_t, 3>;

Words SplitWords(const Line& line) {
  return absl::StrSplit(line.text, absl::ByAnyChar(" \t,;\""), absl::SkipEmpty());
}

std::optional<Triple> ParseTriple(absl::Span<const absl::string_view> words) {
  Triple triple{};
  if (words.size() != triple.size()) return std::nullopt;
  for (size_t i = 0; i < triple.size(); ++i) {
    if (!absl::SimpleAtoi(words[i], &triple[i])) return std::nullopt;
  }
  return triple;
}

}  // namespace

absl::Span<const Line> FindVoxelMap(absl::Span<const Line> lines) {
  for (size_t i = 0; i < std::min(lines.size(), kMaxTitleLines + 1); ++i) {
    const Words words = SplitWords(lines[i]);
    if (ParseTriple(words)) break;  // A voxel must not be lost as a title.
    if (words.size() > 1 && absl::EqualsIgnoreCase(words[0], "voxel") &&
        !absl::ascii_isalpha(words[1].front())) {
      return lines.subspan(i);
    }
  }
  return {};
}

absl::StatusOr<MapFile> ParseVoxelMap(absl::string_view file, absl::Span<const Line> lines) {
  const Line& header = lines.front();
  const Words header_words = SplitWords(header);
  const std::optional<Triple> size = ParseTriple(absl::MakeSpan(header_words).subspan(1));
  if (!size || std::ranges::min(*size) == 0) {
    return ErrorAt(file, header.number,
                   R"(expected "voxel X Y Z" with three sizes from 1, not )" + Quote(header.text));
  }
  const auto [width, height, depth] = *size;
  const absl::Status fits = CheckSize(file, header.number, width, height, depth);
  if (!fits.ok()) return fits;

  MapFile map;
  map.width = static_cast<uint32_t>(width);
  map.height = static_cast<uint32_t>(height);
  map.depth = static_cast<uint32_t>(depth);
  map.voxels = true;
  map.cells.assign(width * height * depth, kOpenTerrain);
  for (const Line& line : lines.subspan(1)) {
    const Words words = SplitWords(line);
    if (words.empty()) continue;
    const std::optional<Triple> voxel = ParseTriple(words);
    if (!voxel) {
      return ErrorAt(file, line.number,
                     R"(expected "x y z", three whole numbers from 0, not )" + Quote(line.text));
    }
    const auto [x, y, z] = *voxel;
    if (x >= width || y >= height || z >= depth) {
      return ErrorAt(file, line.number,
                     absl::StrFormat("voxel %d,%d,%d is off the map, which is %dx%dx%d", x, y, z,
                                     width, height, depth));
    }
    map.cells[(z * height + y) * width + x] = kWallTerrain;
  }
  return map;
}

}  // namespace keiro::formats
