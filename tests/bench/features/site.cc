#include "tests/bench/features/site.h"

#include <algorithm>

#include "server/route/searcher.h"
#include "tests/bench/baselines/voxel_finder.h"
#include "tests/bench/features/designer.h"

namespace keiro::bench {

const Level& Site::LevelOf(Look look) {
  if (look == Look::kUnpainted) return unpainted_;
  if (!painted_.has_value()) painted_ = Painted(unpainted_);
  return *painted_;
}

Arena& Site::ArenaOf(Look look) {
  std::optional<Arena>& arena = look == Look::kPainted ? painted_arena_ : unpainted_arena_;
  if (!arena.has_value()) arena.emplace(LevelOf(look));
  return *arena;
}

Outcome Site::RacePaths(const Arena& arena, std::span<const Question> questions,
                        const Baseline& baseline, const Arena* plain) const {
  std::vector<route::Query> queries(questions.size());
  std::ranges::transform(questions, queries.begin(), [&](const Question& question) {
    return QueryOf(arena.level().shape, question);
  });
  route::Searcher searcher;
  const auto keiro = [&](const world::LiveMap& map) {
    const world::Snapshot snapshot = map.Read();
    return Ask(queries, [&](const route::Query& query) {
      return CostOf(searcher.FindPath(snapshot.view(), query), snapshot.view().board().weights());
    });
  };
  return Hold({[&] { return Ask(questions, baseline); }, keiro, plain}, arena);
}

Outcome Site::RaceTrips(const Arena& arena, std::span<const Journey> trips,
                        const Arena* plain) const {
  const auto race = [&](auto finder) {
    const auto baseline = [&](const Question& question) {
      return finder.FindPath(question.trip.start, question.trip.goal);
    };
    return RacePaths(arena, QuestionsOf(trips), baseline, plain);
  };
  const Level& level = arena.level();
  return MotionOf(level.profile) == grid::Motion::kOnFloors
             ? race(level.ToBaseline())
             : race(baselines::VoxelFinder(level.shape, level.cells, level.profile));
}

std::vector<Question> QuestionsOf(std::span<const Journey> trips, const route::Terms& terms) {
  std::vector<Question> questions;
  for (const Journey& trip : trips) questions.push_back({trip, {}, terms});
  return questions;
}

route::Query QueryOf(const grid::Shape& shape, const Question& question) {
  return {.start = shape.CellOf(question.trip.start),
          .goal = shape.CellOf(question.trip.goal),
          .goals = question.goals,
          .terms = question.terms == route::Terms() ? nullptr : &question.terms};
}

}  // namespace keiro::bench
