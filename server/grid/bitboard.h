#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "server/grid/cell.h"
#include "server/grid/steps.h"

namespace keiro::grid {

static_assert(std::endian::native == std::endian::little, "bitboards are read as bytes and words");

// A cell's number: the position of its bit. Searches and indexes name cells this way.
using Node = uint32_t;

// How the cells of a map are numbered: row after row, with at least one unused number between two
// rows and an unused row above and below. So every cell has eight neighbours at fixed offsets, and
// nothing that walks the map checks for its edge.
class Layout {
 public:
  explicit Layout(Extent extent)
      : extent_(extent), pitch_((extent.width + 8) / 8 * 8), first_(kMargin + pitch_) {}

  Extent extent() const { return extent_; }

  // The distance between the numbers of two rows. A multiple of 8, so that rows start on a byte.
  int pitch() const { return pitch_; }

  // Every node, and each of its neighbours, is below this multiple of 64.
  size_t nodes() const { return (NodeOf({0, extent_.height + 1}) + kMargin + 63) / 64 * 64; }

  Node NodeOf(Cell cell) const { return first_ + OffsetOf(cell); }
  int OffsetOf(Cell step) const { return step.y * pitch_ + step.x; }
  Cell CellOf(Node node) const {
    const Node index = node - first_;
    return {static_cast<int>(index % pitch_), static_cast<int>(index / pitch_)};
  }

 private:
  // Room to read a word or two on either side of any neighbour.
  static constexpr int kMargin = 192;

  Extent extent_;
  int pitch_;
  Node first_;
};

// Reverses the order of the bits.
inline uint64_t Mirror(uint64_t bits) {
  const auto swap = [&bits](uint64_t mask, int distance) {
    bits = (bits >> distance & mask) | (bits & mask) << distance;
  };
  swap(0x5555'5555'5555'5555, 1);
  swap(0x3333'3333'3333'3333, 2);
  swap(0x0F0F'0F0F'0F0F'0F0F, 4);
  return __builtin_bswap64(bits);
}

// A set of cells, one bit each.
class Bitboard {
 public:
  explicit Bitboard(Extent extent) : layout_(extent), words_(layout_.nodes() / 64) {}

  const Layout& layout() const { return layout_; }
  std::span<const uint64_t> words() const { return words_; }
  size_t bytes() const { return words_.size() * sizeof(uint64_t); }

  bool Has(Node node) const { return (words_[node / 64] >> node % 64 & 1) != 0; }

  // The 64 nodes from `first` on, with `first` as the lowest bit.
  uint64_t Word(Node first) const {
    return words_[first / 64] >> first % 64 | words_[first / 64 + 1] << 1 << (63 - first % 64);
  }

  // How many nodes in a row are in the set after `node` (`sign` 1) or before it (-1), up to `most`.
  int Run(Node node, int sign, int most) const {
    int run = 0;
    for (int part = 64; part == 64 && run < most; run += part) {
      part =
          sign > 0 ? std::countr_one(Word(node + run + 1)) : std::countl_one(Word(node - run - 64));
    }
    return std::min(run, most);
  }

  // Which of a cell's eight neighbours are in the set.
  Directions Around(Node node) const {
    const Directions above = Few(node - layout_.pitch() - 1) & 7;
    const Directions beside = Few(node - 1);
    const Directions below = Few(node + layout_.pitch() - 1);
    return (beside >> 2 & 1) | (below >> 1 & 2) | (below << 1 & 4) | (below << 3 & 8) |
           (beside << 4 & 16) | above << 5;
  }

  // Which cells of the square as large as a tile at `origin` are in the set, row after row.
  uint64_t Square(Cell origin) const {
    const int rows = layout_.extent().height - origin.y;  // The next is unused, and so empty.
    const Directions columns = (1U << std::min(8, layout_.extent().width - origin.x)) - 1;
    uint64_t bits = 0;
    const Node first = layout_.NodeOf(origin);
    const auto* bytes = reinterpret_cast<const uint8_t*>(words_.data()) + first / 8;
    for (int row = 0; row < 8; ++row) {
      uint16_t two = 0;
      std::memcpy(&two, bytes + std::min(row, rows) * (layout_.pitch() / 8), sizeof two);
      bits |= uint64_t{two >> first % 8 & columns} << 8 * row;
    }
    return bits;
  }

  // The same for the three by three cells round `node`.
  uint32_t Nine(Node node) const {
    return (Few(node - layout_.pitch() - 1) & 7) | (Few(node - 1) & 7) << 3 |
           (Few(node + layout_.pitch() - 1) & 7) << 6;
  }

  // The first node of the set from `first` up to `end`, or else `end`.
  Node Next(Node first, Node end) const;

  void Set(Node node, bool present) {
    words_[node / 64] = (words_[node / 64] & ~(uint64_t{1} << node % 64)) |
                        static_cast<uint64_t>(present) << node % 64;
  }

  // Makes `count` nodes from `first` on as they are in `source`, or absent if that is null.
  void Assign(Node first, int count, const Bitboard* source);

  void Add(Node node) { words_[node / 64] |= uint64_t{1} << node % 64; }

  // Flips some of eight cells of a row, from a column that is a multiple of 8.
  void Flip(Node first, uint8_t cells) {
    reinterpret_cast<uint8_t*>(words_.data())[first / 8] ^= cells;
  }

  template <typename Visit>
  void ForEach(Visit visit) const {
    for (size_t word = 0; word < words_.size(); ++word) ForEachIn(word, words_[word], visit);
  }

  // The rest take a bitboard of the same extent.

  Bitboard& operator|=(const Bitboard& other);
  friend bool operator==(const Bitboard& a, const Bitboard& b) { return a.words_ == b.words_; }

  int64_t Count() const;
  int64_t CountMissingFrom(const Bitboard& other) const;

  template <typename Visit>
  void ForEachMissingFrom(const Bitboard& other, Visit visit) const {
    for (size_t word = 0; word < words_.size(); ++word) {
      ForEachIn(word, words_[word] & ~other.words_[word], visit);
    }
  }

 private:
  template <typename Visit>
  static void ForEachIn(size_t word, uint64_t bits, Visit& visit) {
    for (; bits != 0; bits &= bits - 1)
      visit(static_cast<Node>(word * 64 + std::countr_zero(bits)));
  }

  // At least the nine nodes from `first` on: cheaper than a Word.
  Directions Few(Node first) const {
    uint16_t bytes = 0;
    std::memcpy(&bytes, reinterpret_cast<const uint8_t*>(words_.data()) + first / 8, sizeof bytes);
    return bytes >> first % 8;
  }

  Layout layout_;
  std::vector<uint64_t> words_;
};

}  // namespace keiro::grid
