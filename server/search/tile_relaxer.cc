// Highway compiles this file once for each instruction set, and picks one at run time. A row must
// have eight lanes on every one of them, so it is the compiler's own vector rather than Highway's.

#include "server/search/tile_relaxer.h"

#include <array>
#include <cstring>
#include <limits>

#include "server/grid/footing.h"
#include "server/search/flight_rules.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "server/search/tile_relaxer.cc"
#include <hwy/foreach_target.h>  // Must come before highway.h.

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace keiro::search::HWY_NAMESPACE {

using Narrow = int32_t __attribute__((vector_size(32)));
using UnsignedNarrow = uint32_t __attribute__((vector_size(32)));
using Wide = int64_t __attribute__((vector_size(64)));
using UnsignedWide = uint64_t __attribute__((vector_size(64)));
using Bytes = uint8_t __attribute__((vector_size(8)));

template <typename Fuel, typename Row, typename UnsignedRow>
class Relaxation {
 public:
  static TileGains Relax(const TileWork<Fuel>& work) {
    Relaxation tile(work);
    tile.Converge();
    return tile.Store(work);
  }

  static void Trace(const TileWork<Fuel>& work, uint8_t* steps) {
    const Relaxation tile(work);
    for (int y = 0; y < kSide; ++y, steps += work.pitch) {
      const Row fuel = tile.fuel_[y];
      Row back = Row{} + kNoStep;
      Offer({1, 0}, Turn<-1>(fuel) - tile.leftward_[y][0], fuel, back);
      Offer({-1, 0}, Turn<1>(fuel) - tile.rightward_[y][0], fuel, back);
      for (const int dy : {1, -1}) {
        if (y + dy < 0 || y + dy == kSide) continue;
        const Row from = tile.fuel_[y + dy];
        const Crossings& prices = tile.crossings_[dy < 0 ? 0 : 1][y];
        Offer({0, dy}, from - prices.straight, fuel, back);
        Offer({-1, dy}, Turn<1>(from) - prices.from_left, fuel, back);
        Offer({1, dy}, Turn<-1>(from) - prices.from_right, fuel, back);
      }
      Bytes row;
      std::memcpy(&row, steps, sizeof row);
      const Bytes found = __builtin_convertvector(fuel > 0 ? back : Row{} + kUnreached, Bytes);
      row = found < row ? found : row;
      std::memcpy(steps, &row, sizeof row);
    }
  }

 private:
  static constexpr int kSide = grid::kTileSide;
  // The price of a step that is not legal, which no fuel pays.
  static constexpr Fuel kShut = std::numeric_limits<Fuel>::max();
  static constexpr Row kColumns = {1, 2, 4, 8, 16, 32, 64, 128};
  using Rows = std::array<Row, kSide>;

  // The prices of entering each cell of a row from 1, 2 and 4 cells along it,
  using Strides = std::array<Row, 3>;
  // and from the row before: straight, from the left and from the right.
  struct Crossings {
    Row straight;
    Row from_left;
    Row from_right;
  };

  // Moves each lane `kBy` to the right. What wraps round is always priced kShut.
  template <int kBy>
  static HWY_INLINE Row Turn(Row row) {
    return __builtin_shufflevector(row, row, -kBy & 7, (1 - kBy) & 7, (2 - kBy) & 7, (3 - kBy) & 7,
                                   (4 - kBy) & 7, (5 - kBy) & 7, (6 - kBy) & 7, (7 - kBy) & 7);
  }
  static HWY_INLINE Row Max(Row a, Row b) { return a > b ? a : b; }
  static HWY_INLINE Row Sum(Row a, Row b) {
    const UnsignedRow sum = reinterpret_cast<UnsignedRow>(a) + reinterpret_cast<UnsignedRow>(b);
    const UnsignedRow most = UnsignedRow{} + kShut;
    return reinterpret_cast<Row>(sum < most ? sum : most);
  }
  static HWY_INLINE Fuel Union(Row row) {
    row |= Turn<4>(row);
    row |= Turn<2>(row);
    return row[0] | row[1];
  }
  static HWY_INLINE Fuel Greatest(Row row) {
    row = Max(row, Turn<4>(row));
    row = Max(row, Turn<2>(row));
    return row[0] > row[1] ? row[0] : row[1];
  }
  // `price` for the cells of row `y` that are among `cells`, and kShut for the rest.
  static HWY_INLINE Row Only(uint64_t cells, int y, Row price) {
    Row shut;
    std::memcpy(&shut, kShutRows<Fuel>[cells >> y * kSide & 0xFF].data(), sizeof shut);
    return price | shut;
  }

  static HWY_INLINE Row WeightsOf(const TileWork<Fuel>& work, int y) {
    if (work.grades == nullptr) return Row{} + static_cast<Fuel>(work.rules.weights.least());
    const grid::Grade* grades = work.grades + y * work.pitch;
    Row weights;
    for (int x = 0; x < kSide; ++x) {
      weights[x] =
          sizeof(Fuel) == 4 ? grades[x] : static_cast<Fuel>(work.rules.weights.WeightOf(grades[x]));
    }
    return weights;
  }

  explicit HWY_INLINE Relaxation(const TileWork<Fuel>& work) {
    Rows straight;
    Rows diagonal;
#pragma GCC unroll 8
    for (int y = 0; y < kSide; ++y) {
      std::memcpy(&fuel_[y], work.fuel + y * work.pitch, sizeof(Row));
      const Row weights = WeightsOf(work, y);
      straight[y] = weights * Fuel{grid::kStraight};
      diagonal[y] = weights * Fuel{grid::kDiagonal};
    }
    if (work.flow == grid::Flow::kForward) {
      Price</*kForward=*/true>(work, straight, diagonal);
    } else {
      Price</*kForward=*/false>(work, straight, diagonal);
    }
  }

  // Going against a step, fuel pays for the cell that it leaves.
  template <bool kForward>
  HWY_INLINE void Price(const TileWork<Fuel>& work, const Rows& straight, const Rows& diagonal) {
    const uint64_t open = work.open;
    const uint64_t not_first = ~grid::kFirstColumn;
    const uint64_t not_last = ~(grid::kFirstColumn << 7);
    // The cells that a diagonal step may enter, given which have the cells beside it open.
    const auto entered = [&](uint64_t one_side, uint64_t other_side) -> uint64_t {
      switch (work.rules.step) {
        case grid::StepRule::kStraightOnly:
          return 0;
        case grid::StepRule::kBothSidesOpen:
          return open & one_side & other_side;
        case grid::StepRule::kOneSideOpen:
          return open & (one_side | other_side);
        case grid::StepRule::kAnySides:
          break;
      }
      return open;
    };
#pragma GCC unroll 2
    for (int way = 0; way < 2; ++way) {
      const uint64_t behind = way == 0 ? open << kSide : open >> kSide;
      const uint64_t from_left = entered(behind, open << 1) & not_first;
      const uint64_t from_right = entered(behind, open >> 1) & not_last;
#pragma GCC unroll 8
      for (int y = 1 - way; y < kSide - way; ++y) {
        const int paid = kForward ? y : y - 1 + 2 * way;
        crossings_[way][y] = {Only(open, y, straight[paid]),
                              Only(from_left, y, Turn < kForward ? 0 : 1 > (diagonal[paid])),
                              Only(from_right, y, Turn < kForward ? 0 : -1 > (diagonal[paid]))};
      }
    }
#pragma GCC unroll 8
    for (int y = 0; y < kSide; ++y) {
      rightward_[y] =
          StridesOf<1>(Only(open & not_first, y, Turn < kForward ? 0 : 1 > (straight[y])));
      leftward_[y] =
          StridesOf<-1>(Only(open & not_last, y, Turn < kForward ? 0 : -1 > (straight[y])));
    }
  }

  template <int kSign>
  static HWY_INLINE Strides StridesOf(Row one) {
    const Row two = Sum(one, Turn<kSign>(one));
    return {one, two, Sum(two, Turn<2 * kSign>(two))};
  }

  template <int kSign>
  static HWY_INLINE Row Scan(Row fuel, const Strides& strides) {
    fuel = Max(fuel, Turn<kSign>(fuel) - strides[0]);
    fuel = Max(fuel, Turn<2 * kSign>(fuel) - strides[1]);
    return Max(fuel, Turn<4 * kSign>(fuel) - strides[2]);
  }

  // What `fuel` becomes by the steps from the row before.
  static HWY_INLINE Row Cross(Row fuel, Row from, const Crossings& prices) {
    return Max(Max(fuel, from - prices.straight),
               Max(Turn<1>(from) - prices.from_left, Turn<-1>(from) - prices.from_right));
  }

  // Makes `step` the way back for the cells whose fuel is what it leaves.
  static HWY_INLINE void Offer(grid::Voxel step, Row left, Row fuel, Row& back) {
    back = left == fuel ? Row{} + MoveOf(step) : back;
  }

  // Whether any one step still gains.
  HWY_INLINE bool CanGain() const {
    Row gain = {};
#pragma GCC unroll 8
    for (int y = 0; y < kSide; ++y) {
      Row best = Max(Turn<1>(fuel_[y]) - rightward_[y][0], Turn<-1>(fuel_[y]) - leftward_[y][0]);
      if (y > 0) best = Cross(best, fuel_[y - 1], crossings_[0][y]);
      if (y + 1 < kSide) best = Cross(best, fuel_[y + 1], crossings_[1][y]);
      gain |= Max(best, fuel_[y]) ^ fuel_[y];
    }
    return Union(gain) != 0;
  }

  // A round follows each row both ways, then goes down and up at once. Where weights are equal that
  // covers every shortest path, and each bend round a wall or a dearer terrain may take another.
  HWY_INLINE void Converge() {
    do {
#pragma GCC unroll 8
      for (int y = 0; y < kSide; ++y) {
        fuel_[y] = Max(Scan<1>(fuel_[y], rightward_[y]), Scan<-1>(fuel_[y], leftward_[y]));
      }
#pragma GCC unroll 8
      for (int y = 1; y < kSide; ++y) {
        const int up = kSide - 1 - y;
        fuel_[y] = Cross(fuel_[y], fuel_[y - 1], crossings_[0][y]);
        fuel_[up] = Cross(fuel_[up], fuel_[up + 1], crossings_[1][up]);
      }
    } while (CanGain());
  }

  HWY_INLINE TileGains Store(const TileWork<Fuel>& work) const {
    std::array<Row, 2> halves = {};
    Rows gained;
    Row columns = {};
#pragma GCC unroll 8
    for (int y = 0; y < kSide; ++y) {
      Row old;
      std::memcpy(&old, work.fuel + y * work.pitch, sizeof(Row));
      std::memcpy(work.fuel + y * work.pitch, &fuel_[y], sizeof(Row));
      halves[y / 4] |= (old != fuel_[y]) & kColumns << y % 4 * kSide;
      gained[y] = (old != fuel_[y]) & fuel_[y];
      columns = Max(columns, gained[y]);
    }
    return {static_cast<uint32_t>(Union(halves[0])) | static_cast<uint64_t>(Union(halves[1])) << 32,
            {columns[kSide - 1], Greatest(gained[kSide - 1]), columns[0], Greatest(gained[0])}};
  }

  Rows fuel_;
  std::array<Strides, kSide> rightward_;
  std::array<Strides, kSide> leftward_;
  std::array<std::array<Crossings, kSide>, 2> crossings_;  // Downward, then upward.
};

TileRelaxers Choose() {
  using In32Bits = Relaxation<int32_t, Narrow, UnsignedNarrow>;
  using In64Bits = Relaxation<int64_t, Wide, UnsignedWide>;
  return {{&In32Bits::Relax, &In32Bits::Trace}, {&In64Bits::Relax, &In64Bits::Trace}};
}

}  // namespace keiro::search::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace keiro::search {

HWY_EXPORT(Choose);  // NOLINT(modernize-avoid-c-arrays): the macro's own table.

TileRelaxers TileRelaxers::Best() { return HWY_DYNAMIC_DISPATCH(Choose)(); }

}  // namespace keiro::search
#endif
