// How the command writes the results of games, and the moves of a pursuit.
#pragma once

#include <optional>
#include <vector>

#include "absl/types/span.h"
#include "client/cli/report.h"
#include "keiro/v1/pursuit_service.pb.h"

namespace keiro::cli {

struct Estimate {
  // Of a sample that is not empty.
  static Estimate Of(const std::vector<double>& sample);

  double mean = 0;
  // Half the width of its 95% confidence interval, by Student's t. One value gives none.
  std::optional<double> margin;
};

// Of at least one game.
Report GamesReport(absl::Span<const v1::GameResult> games);

Report OrdersReport(const v1::TickPursuitResponse& orders);

}  // namespace keiro::cli
