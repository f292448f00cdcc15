#include <cmath>
#include <functional>
#include <optional>
#include <utility>

#include "server/route/searcher.h"
#include "tests/bench/features/rows.h"

namespace keiro::bench {
namespace {

using baselines::TerrainFinder;

// Half of the sample's trips on a painted map, with what answers them.
struct Course {
  explicit Course(Site& own, Look look = Look::kPainted, const route::Terms& terms = {})
      : site(own),
        arena(own.ArenaOf(look)),
        finder(arena.level().ToBaseline()),
        questions(QuestionsOf(own.TripsOf(arena.level(), 0.5), terms)) {}

  Outcome Race(const Site::Baseline& baseline) const {
    return site.RacePaths(arena, questions, baseline);
  }

  route::Answer Search(const world::Snapshot& snapshot, const Question& question) {
    return searcher.FindPath(snapshot.view(), QueryOf(arena.level().shape, question));
  }

  Site& site;
  const Arena& arena;
  TerrainFinder finder;
  std::vector<Question> questions;
  route::Searcher searcher;
};

// A row in which only the terms differ from a plain trip.
Feature OnTerms(std::string name, const route::Terms& terms,
                const std::function<double(TerrainFinder&, Voxel, Voxel)>& baseline) {
  return {std::move(name), [=](Site& site) {
            Course course(site, Look::kPainted, terms);
            return course.Race([&](const Question& question) {
              return baseline(course.finder, question.trip.start, question.trip.goal);
            });
          }};
}

Outcome RaceToGoals(Course& course) {
  return course.Race([&](const Question& question) {
    return course.finder.FindPathToAny(question.trip.start, question.goals);
  });
}

Outcome RaceSeveralGoals(Site& site) {
  Course course(site);
  const std::vector<Journey> others = Sample(course.arena.level().trips, 7);
  for (Question& question : course.questions) {
    question.goals = {{question.trip.goal}};
    for (const Journey& other : others) question.goals.push_back({other.goal});
  }
  return RaceToGoals(course);
}

Outcome RaceRectangle(Site& site) {
  Course course(site);
  for (Question& question : course.questions) question.goals = {Square(question.trip.goal, 7)};
  return RaceToGoals(course);
}

Outcome RaceSnapping(Site& site) {
  Course course(site, Look::kPainted, {.snap_start = true});
  for (Question& question : course.questions)
    question.trip.start = WallAfter(course.arena.level(), question.trip.start);
  return course.Race([&](const Question& question) {
    return course.finder.FindPath(course.finder.FindNearest(question.trip.start).front().least,
                                  question.trip.goal);
  });
}

Outcome RaceFleeing(Site& site) {
  constexpr int kDistance = 50;
  Course course(site, Look::kPainted, {.flee = kDistance});
  for (Question& question : course.questions) question.trip.goal = question.trip.start;
  return course.Race([&](const Question& question) {
    return course.finder.Flee(question.trip.start, question.trip.goal, kDistance);
  });
}

Outcome RaceAvoiding(Site& site) {
  Course course(site);
  TerrainFinder& finder = course.finder;
  for (auto& [trip, goals, terms] : course.questions) {
    if (finder.FindPath(trip.start, trip.goal) == baselines::kNoPath) continue;
    const std::vector<Voxel> path = CellsOf(finder.waypoints());
    for (size_t unit = 1; unit <= 8 && path.size() > 9; ++unit)
      terms.avoid.push_back({path[unit * path.size() / 9]});
  }
  return course.Race([&](const Question& question) {
    return finder.FindPathPast(question.terms.avoid, question.trip.start, question.trip.goal);
  });
}

// Each counts effort in its own way, so they need not give up on the same trips.
Outcome RaceEffortLimit(Site& site) {
  constexpr int64_t kEffort = 10'000;
  Course course(site, Look::kPainted, {.max_effort = kEffort});
  const auto tally = [](Pass pass) {
    for (double& answer : pass.answers) {
      if (answer == baselines::kNoPath) {
        answer = kGaveUp;
      } else {
        pass.measure += 100.0 / static_cast<double>(pass.answers.size());
      }
    }
    return pass;
  };
  const auto baseline = [&] {
    return tally(Ask(course.questions, [&](const Question& question) {
      return course.finder.FindPathWithinEffort(question.trip.start, question.trip.goal, kEffort);
    }));
  };
  const auto keiro = [&](const world::LiveMap& map) {
    const world::Snapshot snapshot = map.Read();
    return tally(Ask(course.questions, [&](const Question& question) {
      return CostOf(course.Search(snapshot, question), snapshot.view().board().weights());
    }));
  };
  return site.Hold({baseline, keiro}, course.arena);
}

// Races on the questions, and gives the mean of what each side says of its paths.
Outcome RaceAndMeasure(Course& course, const std::function<double(double cost)>& of_baseline,
                       const std::function<double(const route::Answer&)>& of_keiro) {
  const auto count = static_cast<double>(course.questions.size());
  const auto baseline = [&] {
    double sum = 0;
    Pass pass = Ask(course.questions, [&](const Question& question) {
      const double cost = course.finder.FindPath(question.trip.start, question.trip.goal);
      if (cost > 0) sum += of_baseline(cost);
      return cost;
    });
    pass.measure = sum / count;
    return pass;
  };
  const auto keiro = [&](const world::LiveMap& map) {
    const world::Snapshot snapshot = map.Read();
    double sum = 0;
    Pass pass = Ask(course.questions, [&](const Question& question) {
      const route::Answer answer = course.Search(snapshot, question);
      if (answer.cost > 0) sum += of_keiro(answer);
      return CostOf(answer, snapshot.view().board().weights());
    });
    pass.measure = sum / count;
    return pass;
  };
  return course.site.Hold({baseline, keiro}, course.arena);
}

Outcome RaceSmoothing(Site& site, Look look) {
  Course course(site, look, {.smooth = true});
  return RaceAndMeasure(
      course, [&](double cost) { return 100 * std::abs(1 - course.finder.Smooth() / cost); },
      [](const route::Answer& answer) {
        return 100 * answer.saving / static_cast<double>(answer.cost);
      });
}

Outcome RaceTurns(Site& site, Look look) {
  Course course(site, look);
  return RaceAndMeasure(
      course,
      [&](double /*cost*/) { return static_cast<double>(course.finder.waypoints().size()); },
      [](const route::Answer& answer) { return static_cast<double>(answer.waypoints.size()); });
}

}  // namespace

std::vector<Feature> TermRows() {
  constexpr int kWithin = 10;
  constexpr double kMaxCost = 300;
  const auto approach = [](bool needs_sight) {
    return [=](TerrainFinder& finder, Voxel start, Voxel goal) {
      return finder.Approach(start, goal, kWithin, needs_sight);
    };
  };
  std::vector<Feature> rows = {
      {"The cheapest of 8 goals", RaceSeveralGoals},
      {"A 15x15 rectangle as the goal", RaceRectangle},
      OnTerms("Within 10", {.within = kWithin}, approach(false)),
      OnTerms("Within 10, and in sight", {.within = kWithin, .sight = ""}, approach(true)),
      {"A blocked start, snapped", RaceSnapping},
      {"Fleeing to 50", RaceFleeing},
      {"Avoiding 8 cells of the best path", RaceAvoiding},
      OnTerms("A cost limit of 300", {.max_cost = kMaxCost},
              [](TerrainFinder& finder, Voxel start, Voxel goal) {
                return finder.FindPathWithinCost(start, goal, kMaxCost);
              }),
      {"An effort limit of 10,000", RaceEffortLimit, "", "% found"},
      OnTerms("Repeatable", {.repeatable = true}, &TerrainFinder::FindPath),
  };
  for (const Look look : {Look::kUnpainted, Look::kPainted}) {
    rows.push_back({Named("Smoothing", look), [=](Site& site) { return RaceSmoothing(site, look); },
                    "", "% saved"});
    rows.push_back({Named("Few turns", look), [=](Site& site) { return RaceTurns(site, look); }, "",
                    "waypoints"});
  }
  return rows;
}

}  // namespace keiro::bench
