#include "tests/bench/mazes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "server/maze/draft.h"
#include "server/maze/order.h"
#include "tests/bench/race.h"
#include "tests/bench/table.h"

namespace keiro::bench {
namespace {

using maze::Generator;

constexpr std::array kGeneratorNames = {"aldous-broder", "division", "growing-tree",
                                        "kruskal",       "prim",     "sidewinder"};

// The distance to every cell, with its memory at hand and no branch on a neighbour.
class BreadthFirst {
 public:
  BreadthFirst(std::string terrain, int width)
      : terrain_(std::move(terrain)),
        width_(width),
        distances_(terrain_.size()),
        queue_(terrain_.size()) {}

  void Run() {
    constexpr uint32_t kUnreached = UINT32_MAX;
    std::ranges::transform(terrain_, distances_.begin(),
                           [](char cell) { return cell == '.' ? kUnreached : 0; });
    queue_[0] = width_ + 1;
    distances_[queue_[0]] = 0;
    for (size_t done = 0, end = 1; done < end; ++done) {
      const uint32_t cell = queue_[done];
      const uint32_t beyond = distances_[cell] + 1;
      for (const uint32_t next : {cell + 1, cell - 1, cell + width_, cell - width_}) {
        queue_[end] = next;
        end += static_cast<size_t>(distances_[next] == kUnreached);
        distances_[next] = std::min(distances_[next], beyond);
      }
    }
  }

 private:
  std::string terrain_;
  uint32_t width_;
  std::vector<uint32_t> distances_;
  std::vector<uint32_t> queue_;
};

// Nanoseconds a cell to generate, to measure and to search.
std::vector<double> TimeMaze(Generator generator, int side, int rounds) {
  const maze::Recipe recipe = {.generator = generator, .width = side, .seed = 1};
  const maze::Rooms rooms = maze::Generate(recipe).value();
  const grid::Bitboard open = maze::OpenCells(rooms);
  BreadthFirst search(rooms.Terrain(), side + 2);
  const auto per_cell = [side](auto work) {
    return [=] { return 1e3 * Microseconds(work) / side / side; };
  };
  return Race({per_cell([&] { maze::Generate(recipe).value().Terrain(); }), per_cell([&] {
                 maze::Gauge().Measure(open, {1, 1}, {side, side}).value();
               }),
               per_cell([&] { search.Run(); })},
              rounds);
}

constexpr int kDrawnMazes = 200'000;
constexpr int kMostHits = kDrawnMazes / 10'000;
constexpr int kOrdersPerDesign = 15;

int HitsOf(const maze::Design& design, const std::vector<maze::Features>& drawn) {
  return static_cast<int>(std::ranges::count_if(drawn, [&](const maze::Features& features) {
    return std::ranges::all_of(design,
                               [&](const maze::Range& range) { return range.Miss(features) == 0; });
  }));
}

// Designs that one maze in 10,000 to 30,000 meets: either tail of each feature, where it has one so
// thin, and small boxes on the paper's three axes round some of the mazes.
std::vector<maze::Design> RareDesigns(const std::vector<maze::Features>& drawn) {
  std::array<std::vector<double>, maze::kFeatureNames.size()> sorted;
  std::vector<maze::Design> designs;
  const auto add_widest = [&](int width, auto design_of) {
    while (width > 0 && HitsOf(design_of(width), drawn) > kMostHits) width = width * 9 / 10;
    const int hits = HitsOf(design_of(width), drawn);
    if (hits <= kMostHits && 3 * hits >= kMostHits) designs.push_back(design_of(width));
  };
  for (size_t index = 0; index < sorted.size(); ++index) {
    const auto feature = static_cast<maze::Feature>(index);
    std::vector<double>& values = sorted[feature];
    for (const maze::Features& features : drawn) values.push_back(features[feature]);
    std::ranges::sort(values);
    add_widest(kMostHits, [&](int width) {
      return maze::Design{{.feature = feature, .most = values[width]}};
    });
    add_widest(kMostHits, [&](int width) {
      return maze::Design{{.feature = feature, .least = values.rbegin()[width]}};
    });
  }
  for (int centre = 0; centre < 10; ++centre) {
    add_widest(kDrawnMazes / 10, [&](int width) {
      maze::Design box;
      for (const maze::Feature feature :
           {maze::kSolutionTurns, maze::kSizeRatio, maze::kPerimeterSum}) {
        const std::vector<double>& values = sorted[feature];
        const auto rank = std::ranges::lower_bound(values, drawn[centre][feature]) - values.begin();
        box.push_back({feature, values[std::max<int64_t>(rank - width, 0)],
                       values[std::min<int64_t>(rank + width, kDrawnMazes - 1)]});
      }
      return box;
    });
  }
  return designs;
}

// Microseconds to draw a maze and measure as much of it as is needed.
double TimeDrawing(maze::Recipe recipe, bool in_full, int count,
                   std::vector<maze::Features>& drawn) {
  maze::Gauge gauge;
  return Microseconds([&] {
           for (int draw = 0; draw < count; ++draw, ++recipe.seed)
             drawn.push_back(
                 maze::FeaturesOf(maze::OpenCells(maze::Generate(recipe).value()), in_full, gauge)
                     .value());
         }) /
         count;
}

// The median wait for a hit by drawing, over that for an order. Each order is timed beside some
// draws.
double LeadOfOrdering(maze::Recipe recipe, const maze::Design& design, int hits) {
  const bool in_full = design.front().feature > maze::kDeadEnd;
  std::vector<maze::Features> ignored;
  const auto order = [&] {
    ++recipe.seed;
    maze::Features features = {};
    const double took = Microseconds([&] {
      features =
          maze::OrderMaze(recipe, design, {20'000, std::chrono::minutes(1)}).value().features;
    });
    return HitsOf(design, {features}) == 1 ? took : HUGE_VAL;
  };
  const std::vector<double> medians =
      Race({[&] { return TimeDrawing(recipe, in_full, 50, ignored); }, order}, kOrdersPerDesign);
  return std::numbers::ln2 * kDrawnMazes / hits * medians[0] / medians[1];
}

}  // namespace

void MeasureMazeScaling(int rounds) {
  PrintHeader("Nanoseconds a cell", {"Generator", "Generating, 501", "5001", "Measuring, 501",
                                     "5001", "In searches, 501", "5001"});
  for (size_t index = 0; index < kGeneratorNames.size(); ++index) {
    const auto generator = static_cast<Generator>(index);
    const bool is_limited = generator == Generator::kAldousBroder;
    const std::vector<double> small = TimeMaze(generator, 501, 3 * rounds);
    const std::vector<double> large =
        TimeMaze(generator, is_limited ? maze::kMaxAldousBroderSide : 5001, rounds);
    PrintRow({absl::StrCat(kGeneratorNames[index], is_limited ? ", to 2001" : ""), Figure(small[0]),
              Figure(large[0]), Figure(small[1]), Figure(large[1]), Figure(small[1] / small[2]),
              Figure(large[1] / large[2])});
  }
}

void RaceOrderingAgainstDrawing() {
  PrintHeader("The lead of ordering over drawing again",
              {"Mazes", "Designs", "Median lead", "Under 10x", "Least lead", "Its design"});
  for (const auto& [generator, side] : {std::pair{Generator::kKruskal, 17},
                                        {Generator::kGrowingTree, 31},
                                        {Generator::kPrim, 49}}) {
    std::vector<maze::Features> drawn;
    TimeDrawing({.generator = generator, .width = side, .seed = 1'000'000}, /*in_full=*/true,
                kDrawnMazes, drawn);
    const std::vector<maze::Design> designs = RareDesigns(drawn);
    std::vector<double> leads(designs.size());
    std::ranges::transform(designs, leads.begin(),
                           [&, recipe = maze::Recipe{generator, side}](const maze::Design& design) {
                             return LeadOfOrdering(recipe, design, HitsOf(design, drawn));
                           });
    const maze::Design& hardest = designs[std::ranges::min_element(leads) - leads.begin()];
    PrintRow({absl::StrCat(kGeneratorNames[static_cast<size_t>(generator)], ", ", side),
              absl::StrCat(designs.size()), Times(Quantile(leads, 0.5)),
              absl::StrCat(std::ranges::count_if(leads, [](double lead) { return lead < 10; })),
              Times(std::ranges::min(leads)),
              hardest.size() > 1 ? "a box"
                                 : absl::StrCat(std::isinf(hardest[0].most) ? "high " : "low ",
                                                maze::kFeatureNames[hardest[0].feature])});
  }
}

}  // namespace keiro::bench
