#include "server/maze/order.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "server/grid/status_macros.h"
#include "server/maze/draft.h"
#include "server/search/interrupt.h"

namespace keiro::maze {

namespace {

// A few mazes are drawn first, which shows how much each feature varies.
constexpr int kDraws = 6;
// A swap that loses is kept by chance, up to this loss, once so many tries have gained nothing.
constexpr double kMostLoss = 0.3;
constexpr double kTriesToDespair = 200;

class Search {
 public:
  Search(const Design& design, Budget budget, uint64_t seed)
      : design_(design),
        in_full_(std::ranges::max(design, {}, &Range::feature).feature > kDeadEnd),
        most_tries_(budget.tries),
        deadline_(std::chrono::steady_clock::now() + budget.time),
        random_(~seed) {}

  absl::StatusOr<Order> Run(Recipe recipe) {
    std::vector<Order> draws;
    do {
      KEIRO_ASSIGN_OR_RETURN(rooms, Generate(recipe));
      KEIRO_ASSIGN_OR_RETURN(features, Measure(OpenCells(rooms)));
      draws.push_back({std::move(rooms), features, 0});
      recipe.seed = random_.Next();
    } while (std::ssize(draws) < kDraws && !Fits(draws.back().features) && HasBudget());
    Weigh(draws);
    Order best =
        std::ranges::min(draws, {}, [&](const Order& draw) { return Loss(draw.features); });
    // A single row of rooms has no wall to open.
    if (recipe.width > 1 && recipe.height > 1) KEIRO_RETURN_IF_ERROR(Improve(best));
    KEIRO_ASSIGN_OR_RETURN(features, FeaturesOf(OpenCells(best.rooms), /*in_full=*/true, gauge_));
    return Order{std::move(best.rooms), features, tries_};
  }

 private:
  absl::Status Improve(Order& best) {
    Draft draft(best.rooms);
    double loss = Loss(best.features);
    Features kept = best.features;
    double least = loss;
    int64_t gained = tries_;
    while (least > 0 && HasBudget()) {
      // Most swaps leave the solution alone, which is all that it needs once it fits.
      draft.TrySwap(random_.Chance(SolutionMisses(kept) ? 0.7 : 0.15), random_);
      KEIRO_ASSIGN_OR_RETURN(features, Measure(draft.open()));
      const double next = Loss(features);
      const double despair = std::min(1.0, static_cast<double>(tries_ - gained) / kTriesToDespair);
      if (next > loss && !random_.Chance(despair - (next - loss) / kMostLoss)) {
        draft.Undo();
        continue;
      }
      draft.Keep();
      kept = features;
      loss = next;
      if (loss >= least) continue;
      least = loss;
      gained = tries_;
      best.rooms = draft.rooms();
    }
    return absl::OkStatus();
  }

  absl::StatusOr<Features> Measure(const grid::Bitboard& open) {
    ++tries_;
    if (search::Interrupt::Poll(std::ssize(open.words()) / 8 + 1))
      return search::Interrupt::Reason();
    return FeaturesOf(open, in_full_, gauge_);
  }

  bool HasBudget() const {
    return tries_ < most_tries_ && std::chrono::steady_clock::now() < deadline_;
  }

  bool Fits(const Features& features) const {
    return std::ranges::all_of(design_,
                               [&](const Range& range) { return range.Miss(features) == 0; });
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

}  // namespace

absl::Status CheckMeasurable(const Recipe& recipe) {
  if (recipe.perfect() && recipe.depth == 1) return absl::OkStatus();
  return absl::InvalidArgumentError(
      "only a perfect maze of one floor has features, so it can have no loops, floors or decoy");
}

absl::StatusOr<Order> OrderMaze(const Recipe& recipe, const Design& design, Budget budget) {
  KEIRO_RETURN_IF_ERROR(ShapeOf(recipe).status());
  KEIRO_RETURN_IF_ERROR(CheckMeasurable(recipe));
  if (std::max(recipe.width, recipe.height) > kMaxOrderedSide) {
    return absl::InvalidArgumentError(
        absl::StrFormat("a maze cannot be ordered at %dx%d: the limit is %d cells a side",
                        recipe.width, recipe.height, kMaxOrderedSide));
  }
  KEIRO_RETURN_IF_ERROR(CheckDesign(design, recipe.rooms()));
  return Search(design, budget, recipe.seed).Run(recipe);
}

}  // namespace keiro::maze
