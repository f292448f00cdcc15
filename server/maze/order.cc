#include "server/maze/order.h"

#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "server/grid/rows.h"
#include "server/grid/status_macros.h"
#include "server/maze/draft.h"
#include "server/search/interrupt.h"

namespace keiro::maze {

namespace {

// A few mazes are drawn first, which shows how much each feature varies.
constexpr int kDraws = 6;
// While tries gain nothing, it keeps ever worse swaps by chance, up to this loss after so many, and
// then begins strictly again.
constexpr double kMostLoss = 0.4;
constexpr int kTriesToDespair = 300;
// After this many it gives up that line of mazes for a fresh one, and is more patient with the
// next.
constexpr int64_t kFirstPatience = 600;

class Search {
 public:
  Search(const Design& design, Budget budget, uint64_t seed)
      : design_(design),
        in_full_(std::ranges::max(design, {}, &Range::feature).feature > kDeadEnd),
        most_tries_(budget.tries),
        deadline_(std::chrono::steady_clock::now() + budget.time),
        random_(~seed) {}

  absl::StatusOr<Order> Run(const Recipe& recipe) {
    std::vector<Order> draws;
    do {
      KEIRO_ASSIGN_OR_RETURN(draw, Draw(recipe));
      draws.push_back(std::move(draw));
    } while (std::ssize(draws) < kDraws && !IsOver(draws.back()));
    Weigh(draws);
    const auto loss = [&](const Order& order) { return Loss(order.features); };
    Order best = std::ranges::min(draws, {}, loss);

    // A single row of rooms has no wall to open.
    Order line = best;
    for (int64_t patience = kFirstPatience;
         recipe.width > 1 && recipe.height > 1 && !IsOver(best);) {
      KEIRO_RETURN_IF_ERROR(Improve(line, patience));
      best = std::ranges::min(best, line, {}, loss);
      if (tries_ - line.tries < patience || IsOver(best)) continue;
      KEIRO_ASSIGN_OR_RETURN(fresh, Draw(recipe));
      line = std::move(fresh);
      patience += patience / 2;
    }
    KEIRO_ASSIGN_OR_RETURN(features, FeaturesOf(OpenCells(best.rooms), /*in_full=*/true, gauge_));
    return Order{std::move(best.rooms), features, tries_};
  }

 private:
  // The recipe's own maze, and after that others like it.
  absl::StatusOr<Order> Draw(Recipe recipe) {
    if (tries_ > 0) recipe.seed = random_.Bits();
    KEIRO_ASSIGN_OR_RETURN(rooms, Generate(recipe));
    KEIRO_ASSIGN_OR_RETURN(features, Measure(OpenCells(rooms)));
    return Order{std::move(rooms), features, tries_};
  }

  // Swaps from `best` on, until it has strayed too far from that, or has long gained nothing.
  absl::Status Improve(Order& best, int64_t patience) {
    Draft draft(best.rooms);
    Features kept = best.features;
    for (int in_vain = 0; !IsOver(best) && tries_ - best.tries < patience;
         in_vain = (in_vain + 1) % kTriesToDespair) {
      // Most swaps leave the solution alone, which is all that it needs once it fits.
      draft.TrySwap(random_.Chance(SolutionMisses(kept) ? 0.7 : 0.15), random_);
      KEIRO_ASSIGN_OR_RETURN(features, Measure(draft.open()));
      const double worse = Loss(features) - Loss(kept);
      if (worse > 0 && !random_.Chance(1.0 * in_vain / kTriesToDespair - worse / kMostLoss)) {
        draft.Undo();
        continue;
      }
      draft.Keep();
      kept = features;
      if (Loss(kept) > Loss(best.features) + kMostLoss) break;
      if (Loss(kept) >= Loss(best.features)) continue;
      best = {draft.rooms(), kept, tries_};
      in_vain = 0;
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Features> Measure(const grid::Bitboard& open) {
    ++tries_;
    if (search::Interrupt::Poll(std::ssize(open.words()) / 8 + 1))
      return search::Interrupt::Reason();
    return FeaturesOf(open, in_full_, gauge_);
  }

  bool IsOver(const Order& best) const {
    return tries_ >= most_tries_ || std::chrono::steady_clock::now() >= deadline_ ||
           Fits(best.features, design_);
  }

  // Whether a feature misses that the solution alone decides.
  bool SolutionMisses(const Features& features) const {
    constexpr std::array kDecided = {kSolutionLength, kSolutionTurns, kLeftSize, kRightSize,
                                     kSizeRatio};
    return std::ranges::any_of(design_, [&](const Range& range) {
      return range.Miss(features) > 0 && std::ranges::count(kDecided, range.feature) > 0;
    });
  }

  // Each miss counts in the spread of its feature among `draws`.
  void Weigh(const std::vector<Order>& draws) {
    for (const Range& range : design_) {
      const auto value = [&](const Order& draw) { return draw.features[range.feature]; };
      const auto [least, most] = std::ranges::minmax_element(draws, {}, value);
      const double slightest = range.feature >= kSizeRatio ? 0.1 : 2;
      weights_[range.feature] = 1 / std::max(value(*most) - value(*least), slightest);
    }
  }

  double Loss(const Features& features) const {
    double loss = 0;
    for (const Range& range : design_) loss += weights_[range.feature] * range.Miss(features);
    return loss;
  }

  const Design& design_;
  const bool in_full_;
  const int64_t most_tries_;
  const std::chrono::steady_clock::time_point deadline_;
  Random random_;
  Gauge gauge_;
  Features weights_ = {};
  int64_t tries_ = 0;
};

absl::Status CheckOrder(const Recipe& recipe, const Design& design) {
  KEIRO_RETURN_IF_ERROR(ShapeOf(recipe).status());
  KEIRO_RETURN_IF_ERROR(CheckMeasurable(recipe));
  if (std::max(recipe.width, recipe.height) > kMaxOrderedSide) {
    return absl::InvalidArgumentError(
        absl::StrFormat("a maze cannot be ordered at %dx%d: the limit is %d cells a side",
                        recipe.width, recipe.height, kMaxOrderedSide));
  }
  return CheckDesign(design, recipe.rooms());
}

}  // namespace

absl::Status CheckMeasurable(const Recipe& recipe) {
  if (recipe.perfect() && recipe.depth == 1) return absl::OkStatus();
  return absl::InvalidArgumentError(
      "only a perfect maze of one floor has features, so it can have no loops, floors or decoy");
}

absl::StatusOr<Order> OrderMaze(const Recipe& recipe, const Design& design, Budget budget) {
  KEIRO_RETURN_IF_ERROR(CheckOrder(recipe, design));
  return Search(design, budget, recipe.seed).Run(recipe);
}

absl::StatusOr<bool> MeetsOrder(const grid::Map& map, const Recipe& recipe, const Design& design) {
  KEIRO_RETURN_IF_ERROR(CheckOrder(recipe, design));
  if (map.shape() != *ShapeOf(recipe)) return false;
  const grid::Extent extent = map.shape().floor();
  const std::string terrain = grid::ReadRows(map.Original(), 0, extent.height).terrain;
  const auto is_open = [&](grid::Cell cell) {
    return terrain[cell.y * extent.width + cell.x] == '.';
  };
  const grid::Cell start = {1, 1};
  const grid::Cell goal = {extent.width - 2, extent.height - 2};
  if (!is_open(start) || !is_open(goal)) return false;
  grid::Bitboard open(extent);
  for (int y = 0; y < extent.height; ++y) {
    for (int x = 0; x < extent.width; ++x) open.Set(open.layout().NodeOf({x, y}), is_open({x, y}));
  }
  KEIRO_ASSIGN_OR_RETURN(measurement, Gauge().Measure(open, start, goal));
  return !measurement.flaw.has_value() && Fits(measurement.features, design);
}

}  // namespace keiro::maze
