#include "client/formats/png_file.h"

#include <png.h>

#include <array>
#include <bit>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/formats/text_file.h"

namespace keiro::formats {
namespace {

// Deflate packs at most 1,032 bytes into one, and a byte holds at most 8 pixels.
constexpr size_t kMaxPixelsPerByte = 1032 * 8;

Traits TraitsOfPixel(uint32_t pixel) {
  const auto [red, green, blue, alpha] = std::bit_cast<std::array<uint8_t, 4>>(pixel);
  if (alpha < 128) return {.labels = {"transparent"}};
  const int brightness = (299 * red + 587 * green + 114 * blue + 500) / 1000;
  Traits traits = {
      brightness,
      {absl::StrFormat("#%02x%02x%02x", red, green, blue), brightness < 128 ? "dark" : "light"}};
  if (red + green + blue == 0) traits.labels.emplace_back("black");
  if (red + green + blue == 3 * 255) traits.labels.emplace_back("white");
  return traits;
}

// The file less the chunks that would have libpng convert its pixels to another colour space.
std::string WithoutColourSpace(absl::string_view bytes) {
  constexpr size_t kSignatureSize = 8;
  constexpr size_t kFrameSize = 12;  // A chunk's length, type and checksum.
  std::string kept{bytes.substr(0, kSignatureSize)};
  bytes.remove_prefix(kept.size());
  while (bytes.size() >= kFrameSize) {
    const size_t length = png_get_uint_32(reinterpret_cast<png_const_bytep>(bytes.data()));
    const absl::string_view chunk = bytes.substr(0, kFrameSize + length);
    const absl::string_view type = chunk.substr(4, 4);
    if (type != "gAMA" && type != "cHRM" && type != "iCCP" && type != "sRGB" && type != "cICP") {
      absl::StrAppend(&kept, chunk);
    }
    bytes.remove_prefix(chunk.size());
  }
  absl::StrAppend(&kept, bytes);
  return kept;
}

}  // namespace

bool IsPng(absl::string_view bytes) { return absl::StartsWith(bytes, "\x89PNG"); }

absl::StatusOr<LayeredMap> ParsePng(absl::string_view file, absl::string_view bytes) {
  if (!IsPng(bytes)) return ErrorIn(file, "this is not a PNG image");
  const std::string plain = WithoutColourSpace(bytes);
  png_image image = {};
  image.version = PNG_IMAGE_VERSION;
  const absl::Cleanup free_image = [&] { png_image_free(&image); };
  const auto damaged = [&] {
    return ErrorIn(file, absl::StrCat("the image is damaged or cut short: ", image.message));
  };
  if (png_image_begin_read_from_memory(&image, plain.data(), plain.size()) == 0) return damaged();
  if (absl::Status fits = CheckSize(file, 0, image.width, image.height); !fits.ok()) return fits;
  const size_t count = size_t{image.width} * image.height;
  if (count > kMaxPixelsPerByte * bytes.size()) {
    return ErrorIn(file, absl::StrFormat("%d bytes cannot hold an image of %dx%d", bytes.size(),
                                         image.width, image.height));
  }
  image.format = PNG_FORMAT_RGBA;
  image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // So that half of 65,535 is half of 255.
  std::vector<uint32_t> pixels(count);
  if (png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr) == 0) return damaged();

  LayeredMap map = SingleLayer(image.width, std::move(pixels));
  map.traits_of = TraitsOfPixel;
  map.defined_labels = {"black", "white", "dark", "light", "transparent"};
  return map;
}

absl::StatusOr<std::string> FormatPng(const Picture& picture) {
  std::vector<uint8_t> colour_map;
  for (const uint32_t colour : picture.colours) {
    for (const int shift : {16, 8, 0}) colour_map.push_back(static_cast<uint8_t>(colour >> shift));
  }
  png_image image = {};
  image.version = PNG_IMAGE_VERSION;
  image.width = picture.width;
  image.height = picture.height;
  image.format = PNG_FORMAT_RGB_COLORMAP;
  image.colormap_entries = static_cast<uint32_t>(picture.colours.size());
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, picture.pixels.data(), 0,
                                colour_map.data()) == 0) {
    return absl::InternalError(absl::StrCat("cannot make the image: ", image.message));
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace keiro::formats
