// Puts the engine's answers to the plain checker.

#pragma once

#include <gtest/gtest.h>

#include <span>
#include <string>
#include <vector>

#include "client/check/judge.h"
#include "server/route/query.h"
#include "tests/server/support/trial.h"

namespace keiro::test {

std::vector<check::Box> ToPlain(std::span<const grid::Box> boxes);
check::Terms ToPlain(const Trial& trial, const route::Terms& terms);

// Knows the right answer to one question, on a trial as it stands. The trial must not change.
class Referee {
 public:
  Referee(const Trial& trial, const Question& question);

  const check::Query& query() const { return query_; }
  const check::Solution& solution() const { return solution_; }

  // Whether the status and the cost are right, the waypoints are the turns of a walk at that cost,
  // and so is the smoothed path, if one was asked for.
  testing::AssertionResult Accepts(const route::Answer& answer) const;

 private:
  std::string FaultOf(const route::Answer& answer) const;

  const Trial& trial_;
  grid::ReducedWeights weights_;
  check::Query query_;
  check::Solution solution_;
};

}  // namespace keiro::test
