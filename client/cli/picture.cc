#include "client/cli/picture.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "client/formats/png_file.h"

namespace keiro::cli {
namespace {

enum Ink : uint8_t { kBlack, kYellow, kGreen, kRed, kBlue, kViolet, kOrange, kWhite };
constexpr int kGreys = 8;  // They follow white.

std::vector<uint32_t> InkColours() {
  std::vector<uint32_t> colours = {0x000000, 0xFFF3B0, 0x009E73, 0xD7191C,
                                   0x0072B2, 0x9B59D0, 0xF5B971, 0xFFFFFF};
  for (uint32_t grey = 0; grey < kGreys; ++grey) colours.push_back(0x010101 * (220 - 12 * grey));
  return colours;
}

uint8_t InkOf(const v1::TerrainRule& rule) {
  if (rule.blocked()) return kBlack;
  if (rule.weight() < 1) return kYellow;
  return static_cast<uint8_t>(kWhite +
                              std::min(static_cast<int>(std::ceil(rule.weight())) - 1, kGreys));
}

Ink InkOfMark(char symbol) {
  switch (symbol) {
    case 'A':
      return kGreen;
    case 'B':
      return kRed;
    case 'x':
      return kOrange;
    case '<':
    case '>':
      return kViolet;
    default:
      return kBlue;
  }
}

// One ink a cell, through all the floors.
std::vector<uint8_t> InkCells(const MapCells& map, const v1::Profile& profile) {
  std::array<uint8_t, 256> ink_of = {};
  for (const v1::TerrainRule& rule : profile.terrains()) ink_of.at(rule.terrain()) = InkOf(rule);
  std::vector<uint8_t> inks(map.cells.size(), kBlack);
  for (size_t i = 0; i < inks.size(); ++i) {
    if (!map.covered[i]) inks[i] = ink_of[static_cast<uint8_t>(map.cells[i])];
  }
  return inks;
}

// Floors stand one black cell apart.
absl::StatusOr<std::string> DrawFloors(const v1::Map& map, const std::vector<uint8_t>& inks,
                                       const std::vector<int64_t>& floors, uint32_t scale) {
  const size_t pitch = (map.width() + size_t{1}) * scale;
  formats::Picture picture = {
      static_cast<uint32_t>(pitch * floors.size() - scale), map.height() * scale, InkColours(), {}};
  picture.pixels.resize(size_t{picture.width} * picture.height, kBlack);
  for (size_t i = 0; i < floors.size(); ++i) {
    for (size_t y = 0; y < picture.height; ++y) {
      const uint8_t* cells = &inks[(floors[i] * map.height() + y / scale) * map.width()];
      uint8_t* pixels = &picture.pixels[y * picture.width + i * pitch];
      for (size_t x = 0; x < map.width(); ++x) std::fill_n(pixels + x * scale, scale, cells[x]);
    }
  }
  return formats::FormatPng(picture);
}

}  // namespace

absl::StatusOr<std::string> MapPng(const MapCells& map, uint32_t floor) {
  return DrawFloors(map.map, InkCells(map, map.map.profile()), {floor}, 1);
}

absl::StatusOr<std::string> CanvasPng(const Canvas& canvas, const v1::Profile& profile) {
  const v1::Map& map = canvas.map().map;
  std::vector<uint8_t> inks = InkCells(canvas.map(), profile);
  for (const auto& [place, symbol] : canvas.marks()) inks[place] = InkOfMark(*symbol);
  std::vector<int64_t> floors = canvas.MarkedFloors();
  if (floors.empty()) floors = {0};
  const size_t side = std::max<size_t>(map.width() * floors.size(), map.height());
  const auto scale = static_cast<uint32_t>(std::clamp<size_t>(1024 / side, 1, 16));
  return DrawFloors(map, inks, floors, scale);
}

}  // namespace keiro::cli
