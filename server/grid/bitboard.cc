#include "server/grid/bitboard.h"

namespace keiro::grid {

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
