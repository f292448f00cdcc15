#include "server/grid/board.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace keiro::grid {
namespace {

// Mirrors an 8x8 square of bits in its main diagonal, by swapping ever larger blocks.
uint64_t Transpose(uint64_t bits) {
  const auto swap = [&bits](uint64_t mask, int distance) {
    const uint64_t differing = (bits ^ bits >> distance) & mask;
    bits ^= differing | differing << distance;
  };
  swap(0x00AA'00AA'00AA'00AA, 7);
  swap(0x0000'CCCC'0000'CCCC, 14);
  swap(0x0000'0000'F0F0'F0F0, 28);
  return bits;
}

// Flips the cells of the first `rows` rows of an 8x8 square of bits.
void Flip(Bitboard& bitboard, Cell origin, int rows, uint64_t bits) {
  const int pitch = bitboard.layout().pitch();
  Node first = bitboard.layout().NodeOf(origin);
  for (int row = 0; row < rows; ++row, first += pitch, bits >>= 8)
    bitboard.Flip(first, static_cast<uint8_t>(bits));
}

}  // namespace

Board::Board(Map map, Rules rules)
    : map_(std::move(map)),
      ways_(map_.shape(), std::move(rules)),
      transposed_(this->rules().motion == Motion::kOnFloors
                      ? Extent{map_.extent().height, map_.extent().width}
                      : Extent()) {
  for (int y = 0; y < map_.extent().height; y += kTileSide) {
    for (int x = 0; x < map_.extent().width; x += kTileSide) CopyTile({x, y}, {}, nullptr);
  }
  if (!this->rules().linked) return;
  if (this->rules().motion == Motion::kOnFloors)
    transposed_link_ends_.emplace(transposed_.layout().extent());
  CopyLinks();
}

Board::Moved Board::MoveTo(const Map& map) {
  Moved moved;
  const Map old = std::exchange(map_, Map(map));
  ForEachAffectedTile(map_, old, rules(), [&](Cell origin) {
    CopyTile(origin, FootingOf(old, rules(), origin), &moved);
  });
  if (!rules().linked) return moved;
  const auto note = [&](const Link& link) {
    moved.relinked.insert(moved.relinked.end(), {ways_.NodeOf(link.from), ways_.NodeOf(link.to)});
  };
  old.links().ForEachMissingFrom(map_.links(), note);
  map_.links().ForEachMissingFrom(old.links(), note);
  if (!moved.relinked.empty()) CopyLinks();
  return moved;
}

int Board::DiagonalRun(Cell from, Cell step, int most) const {
  const int down = step.y * layout().pitch();
  const int open_sides =
      rule() == StepRule::kBothSidesOpen ? 2 : static_cast<int>(rule() == StepRule::kOneSideOpen);
  Node node = layout().NodeOf(from);
  int steps = 0;
  for (; steps < most; ++steps, node += down + step.x) {
    const int sides =
        static_cast<int>(open().Has(node + step.x)) + static_cast<int>(open().Has(node + down));
    if (sides < open_sides || !open().Has(node + down + step.x)) break;
  }
  return steps;
}

void Board::CopyTile(Cell origin, Footing shown, Moved* moved) {
  const Footing footing = FootingOf(map_, rules(), origin);
  if (!ways_.grades_.empty()) CopyGrades(origin, footing.open, moved);
  const uint64_t flips = footing.open ^ shown.open;
  const TileCells room_flips = {origin, footing.room ^ shown.room};
  if ((flips | room_flips.bits) == 0) return;

  const int width = std::min(kTileSide, map_.extent().width - origin.x);
  const int height = std::min(kTileSide, map_.extent().height - origin.y);
  Flip(ways_.open_, origin, height, flips);
  if (ways_.room_.has_value()) Flip(*ways_.room_, origin, height, room_flips.bits);
  if (rules().motion == Motion::kOnFloors)
    Flip(transposed_, {origin.y, origin.x}, width, Transpose(flips));
  if (moved != nullptr)
    room_flips.ForEach([&](Cell cell) { moved->flipped.push_back(layout().NodeOf(cell)); });
}

void Board::CopyGrades(Cell origin, uint64_t open, Moved* moved) {
  const TileGrades grades = GradesOf(map_, rules(), origin, open);
  for (int y = 0; y < kTileSide; ++y) {
    const Node first = layout().NodeOf(origin + Cell{0, y});
    Grade* const row = &ways_.grades_[first];
    for (int x = 0; moved != nullptr && x < kTileSide; ++x) {
      if (row[x] != grades[y * kTileSide + x]) moved->regraded.push_back({first + x, row[x]});
    }
    std::memcpy(row, &grades[y * kTileSide], kTileSide);
  }
}

void Board::CopyLinks() {
  const auto mark = [this](bool present) {
    if (!transposed_link_ends_.has_value()) return;
    for (const LinkGraph::Arc& arc : ways_.links().arcs()) {
      for (const Cell end : {layout().CellOf(arc.from), layout().CellOf(arc.to)}) {
        transposed_link_ends_->Set(transposed_.layout().NodeOf({end.y, end.x}), present);
      }
    }
  };
  mark(false);
  ways_.SetLinks({map_, rules()});
  mark(true);
}

}  // namespace keiro::grid
