// Reads PNG masks, and writes pictures.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/formats/layered_map.h"

namespace keiro::formats {

bool IsPng(absl::string_view bytes);

// One cell a pixel, from any colour type and depth, with no correction of gamma or colour. A pixel
// that is over half clear is labelled "transparent". Any other has its brightness, 0 to 255, as its
// number, and the labels "#rrggbb", "dark" or "light", and "black" or "white" if it is just that.
absl::StatusOr<LayeredMap> ParsePng(absl::string_view file, absl::string_view bytes);

struct Picture {
  uint32_t width = 0;
  uint32_t height = 0;
  std::vector<uint32_t> colours;  // Up to 256, each 0xRRGGBB.
  std::vector<uint8_t> pixels;    // Row after row, each an index into `colours`.
};

absl::StatusOr<std::string> FormatPng(const Picture& picture);

}  // namespace keiro::formats
