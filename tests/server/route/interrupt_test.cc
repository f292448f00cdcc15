// An interrupted search says so, and spoils nothing for the next.

#include <gtest/gtest.h>

#include <optional>
#include <vector>

#include "server/route/surveyor.h"
#include "tests/server/support/fuse.h"
#include "tests/server/support/referee.h"

namespace keiro::route {
namespace {

// Interrupts `ask` later and later until it finishes, and after each lets it run undisturbed. It
// must give nothing or the whole answer.
void ExpectAllOrNothing(const auto& ask) {
  const auto whole = ask();
  ASSERT_TRUE(whole.has_value());
  int stops = 0;
  for (int64_t work = 1;; work += 1 + work / 2, ++stops) {
    std::optional<test::Fuse> fuse(work);
    const auto cut = ask();
    const bool raised = search::Interrupt::Raised();
    fuse.reset();
    ASSERT_TRUE(cut == whole || (raised && !cut.has_value())) << "after " << work;
    ASSERT_TRUE(ask() == whole) << "after " << work;
    if (cut.has_value()) break;
  }
  EXPECT_GT(stops, 10);
}

// Floors of scattered walls and swamp, with the corners open.
View ScatteredView(int side, int floors, const grid::Profile& profile) {
  test::Dice dice(1);
  test::Drawing rows;
  for (int row = 0; row < side * floors; ++row) {
    if (row > 0 && row % side == 0) rows.emplace_back();
    rows.emplace_back(side, '.');
    for (int x = 2; x < side - 2; ++x)
      rows.back()[x] = dice.Percent(25) ? '#' : dice.Percent(20) ? 'S' : '.';
  }
  const grid::Map map = test::MapOf(rows, profile);
  return {map, profile, {}};
}

std::vector<View> ViewsOfEachKind() {
  grid::Profile flier = grid::Profile::Standard();
  flier.moves = 26;
  return {ScatteredView(200, 1, grid::Profile::Standard()),
          ScatteredView(200, 1, test::Weighing({{'S', 3}})), ScatteredView(50, 6, flier)};
}

TEST(Interrupt, StopsEveryKindOfSearch) {
  Searcher searcher;
  for (const View& view : ViewsOfEachKind()) {
    const grid::Shape& shape = view.board().map().shape();
    for (const Algorithm algorithm : test::kEveryAlgorithm) {
      for (const Terms& terms : {Terms(), Terms{.partial = true, .smooth = true},
                                 Terms{.flee = 1000, .partial = true}}) {
        const test::Question question = {{}, {{shape.box().most - grid::Voxel{0, 20, 0}}}, terms};
        ExpectAllOrNothing([&] {
          const Answer answer = searcher.FindPath(view, question.ToQuery(shape, algorithm));
          EXPECT_TRUE(answer.has_path() || answer.status == PathStatus::kLimitReached);
          return answer.has_path() ? std::optional(std::pair(answer.cost, answer.saving))
                                   : std::nullopt;
        });
      }
    }
  }
}

TEST(Interrupt, StopsEveryKindOfSurvey) {
  Surveyor surveyor;
  for (const View& view : ViewsOfEachKind()) {
    const grid::Shape& shape = view.board().map().shape();
    const grid::Cell corner = shape.CellOf(shape.box().most);
    ExpectAllOrNothing([&] {
      const auto field = surveyor.FindFlowField(view, std::array{grid::Box{{}}}, {}, true);
      return field.ok() ? std::optional(std::pair(field->steps, field->costs)) : std::nullopt;
    });
    ExpectAllOrNothing([&] {
      const auto range = surveyor.FindRange(view, corner, {.max_cost = 100}, 100'000);
      return range.ok() ? std::optional(range->costs) : std::nullopt;
    });
    ExpectAllOrNothing([&] {
      CostMatrix matrix({corner}, std::vector<grid::Cell>(40, {0, 3}));
      return surveyor.FillLine(view, {}, 0, matrix) ? std::optional(matrix.costs().back())
                                                    : std::nullopt;
    });
  }
}

TEST(Interrupt, NeverMakesAnAnswerWrong) {
  Searcher searcher;
  test::ForEachTrial(200, [&](test::Trial& trial) {
    const View& view = trial.Look();
    const test::Question question = trial.QuestionAtRandom();
    const test::Referee referee(trial, question);
    const Query query = question.ToQuery(trial.shape());
    for (int64_t work = 1; work < 1000; work *= 2) {
      {
        const test::Fuse fuse(work);
        const Answer answer = searcher.FindPath(view, query);
        ASSERT_TRUE(answer.status == PathStatus::kLimitReached || referee.Accepts(answer));
      }
      ASSERT_TRUE(referee.Accepts(searcher.FindPath(view, query)));
    }
  });
}

}  // namespace
}  // namespace keiro::route
