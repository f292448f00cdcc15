// `keiro path`
#pragma once

#include <string>

#include "client/cli/report.h"
#include "keiro/client.h"

namespace keiro::cli {

struct PathArguments {
  std::string map;
  Query query;
  v1::PathOptions options;
  bool draw = false;  // It takes two more calls, which a script should not pay for.
};

absl::StatusOr<Report> Run(const Client& client, const PathArguments& arguments);

}  // namespace keiro::cli
