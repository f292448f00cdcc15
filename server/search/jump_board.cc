#include "server/search/jump_board.h"

namespace keiro::search {

Stops::Stops(const grid::Board& board, int direction)
    : vertical_(grid::kSteps[direction].x == 0), backward_(direction >= 4) {
  const grid::Layout& layout = LinesOf(board).layout();
  origin_ = layout.NodeOf({0, 0});
  scale_ = vertical_ ? grid::Cell{layout.pitch(), 1} : grid::Cell{1, layout.pitch()};
  if (backward_) {
    origin_ = static_cast<uint32_t>(layout.nodes() - 1 - origin_);
    scale_ = scale_ * -1;
  }
  words_.resize(layout.nodes() / 64);
  gaps_.resize(words_.size());
  for (size_t word = words_.size(); word-- > 0;) {
    words_[word] = FindStops(board, word);
    gaps_[word] = FindGap(word);
  }
}

void Stops::Update(const grid::Board& board, grid::Cell cell) {
  // A cell decides the stops of its own line and the two beside it, up to one step away.
  const int pitch = LinesOf(board).layout().pitch();
  for (const int side : {-pitch, 0, pitch}) {
    const uint32_t position = PositionOf(cell) + side;
    for (size_t word = (position - 1) / 64; word <= (position + 1) / 64; ++word) {
      words_[word] = FindStops(board, word);
      gaps_[word] = FindGap(word);
      for (size_t before = word - 1; words_[before] == 0; --before) gaps_[before] = FindGap(before);
    }
  }
}

uint64_t Stops::FindStops(const grid::Board& board, size_t word) const {
  const grid::Bitboard& lines = LinesOf(board);
  if (backward_) word = words_.size() - 1 - word;
  const uint64_t open = lines.words()[word];
  if (open == 0) return ~open;

  const auto first = static_cast<grid::Node>(word * 64);
  const int pitch = lines.layout().pitch();
  const int step = backward_ ? -1 : 1;
  // A unit that cuts corners turns one cell before the wall ends.
  const int lead = CutsCorners(board.rule()) ? step : 0;
  uint64_t turns = 0;
  for (const int side : {-pitch, pitch}) {
    turns |= lines.Word(first + side + lead) & ~lines.Word(first + side + lead - step);
  }
  if (board.rule() == grid::StepRule::kOneSideOpen) turns &= lines.Word(first + step);
  if (board.rules().linked)
    turns |= (vertical_ ? board.transposed_link_ends() : board.ways().link_ends())->words()[word];
  return backward_ ? grid::Mirror(turns | ~open) : turns | ~open;
}

uint16_t Stops::FindGap(size_t word) const {
  // The last word is all wall, and no line is longer than a uint16_t counts.
  return static_cast<uint16_t>(words_[word] != 0 ? std::countr_zero(words_[word])
                                                 : 64 + gaps_[word + 1]);
}

}  // namespace keiro::search
