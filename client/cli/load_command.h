// `keiro load`
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "client/cli/report.h"
#include "client/load/options.h"
#include "keiro/client.h"

namespace keiro::cli {

struct LoadTestArguments {
  // The test's own map is read from `file`, copied from `map`, or else generated.
  std::optional<std::string> file;
  std::optional<std::string> map;
  uint32_t size = 256;
  v1::Profile rules;
  load::Options options;
};

// SIGINT, SIGTERM and SIGHUP cut the test short. It still deletes its map, and reports what it did.
absl::StatusOr<Report> Run(const Client& client, const LoadTestArguments& arguments);

}  // namespace keiro::cli
