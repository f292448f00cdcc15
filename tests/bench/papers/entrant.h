#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "benchmark/benchmark.h"
#include "tests/bench/baselines/planner.h"
#include "tests/bench/benchmark_map.h"
#include "tests/bench/race.h"

namespace keiro::bench {

// A planner of any type, with a stopwatch. The timed code is compiled for that type, so no virtual
// call is counted.
class Entrant {
 public:
  // Whether it repairs after every wall, or only after one on its path.
  enum class Habit { kSkip, kAlways };

  explicit Entrant(std::string name) : name_(std::move(name)) {}
  virtual ~Entrant() = default;

  // Both return microseconds until the new path has been read.
  virtual double SetUp(Trip trip) = 0;
  virtual double Meet(grid::Cell wall, Habit habit) = 0;

  // Restore returns to the state at the last Save.
  virtual void Save() = 0;
  virtual void Restore() = 0;

  virtual std::span<const grid::Cell> path() const = 0;
  const std::string& name() const { return name_; }

 private:
  std::string name_;
};

template <baselines::Planner P>
class EntrantOf final : public Entrant {
 public:
  EntrantOf(std::string name, P planner) : Entrant(std::move(name)), planner_(std::move(planner)) {}

  double SetUp(Trip trip) override {
    return UntilRead([&] { planner_.Plan(trip.start, trip.goal); });
  }

  double Meet(grid::Cell wall, Habit habit) override {
    return UntilRead([&] {
      benchmark::DoNotOptimize(wall);
      if (habit == Habit::kAlways || planner_.OnPath(wall)) planner_.Repair({&wall, 1});
    });
  }

  void Save() override { saved_ = planner_; }
  void Restore() override {
    if (saved_.has_value()) planner_ = *saved_;
  }

  std::span<const grid::Cell> path() const override { return planner_.path(); }

 private:
  template <typename Work>
  double UntilRead(Work work) {
    return Microseconds([&] {
      work();
      benchmark::DoNotOptimize(planner_.path());
    });
  }

  P planner_;
  std::optional<P> saved_;
};

template <baselines::Planner P>
std::unique_ptr<Entrant> Enter(std::string name, P planner) {
  return std::make_unique<EntrantOf<P>>(std::move(name), std::move(planner));
}

}  // namespace keiro::bench
