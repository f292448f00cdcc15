// `keiro scen`
#pragma once

#include <string>

#include "client/cli/report.h"
#include "keiro/client.h"

namespace keiro::cli {

struct ScenArguments {
  std::string map;
  std::string file;
  v1::PathOptions options;
};

absl::StatusOr<Report> Run(const Client& client, const ScenArguments& arguments);

}  // namespace keiro::cli
