#include "server/grid/bitboard.h"

namespace keiro::grid {

Node Bitboard::Next(Node first, Node end) const {
  for (; first < end; first = (first | 63) + 1) {
    if (const uint64_t word = words_[first / 64] >> first % 64)
      return std::min<Node>(first + std::countr_zero(word), end);
  }
  return end;
}

void Bitboard::Assign(Node first, int count, const Bitboard* source) {
  for (const Node end = first + count; first < end; first = (first | 63) + 1) {
    const uint64_t mask = ~uint64_t{0} >> (64 - std::min<Node>(end - first, 64)) << first % 64;
    const uint64_t wanted = source == nullptr ? 0 : source->words_[first / 64];
    words_[first / 64] ^= (words_[first / 64] ^ wanted) & mask;
  }
}

Bitboard& Bitboard::operator|=(const Bitboard& other) {
  for (size_t word = 0; word < words_.size(); ++word) words_[word] |= other.words_[word];
  return *this;
}

int64_t Bitboard::Count() const {
  int64_t count = 0;
  for (const uint64_t word : words_) count += std::popcount(word);
  return count;
}

int64_t Bitboard::CountMissingFrom(const Bitboard& other) const {
  int64_t count = 0;
  for (size_t word = 0; word < words_.size(); ++word) {
    const uint64_t missing = words_[word] & ~other.words_[word];
    if (missing != 0) count += std::popcount(missing);
  }
  return count;
}

}  // namespace keiro::grid
