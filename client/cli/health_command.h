// `keiro health`
#pragma once

#include "client/cli/report.h"
#include "keiro/client.h"

namespace keiro::cli {

struct HealthArguments {};

inline absl::StatusOr<Report> Run(const Client& client, const HealthArguments& /*arguments*/) {
  const absl::StatusOr<bool> serving = client.IsServing();
  if (!serving.ok()) return serving.status();
  const std::string status = *serving ? "SERVING" : "NOT_SERVING";
  return Report{{{"status", status}}, status + "\n", *serving ? ExitCode::kSuccess : ExitCode::kNo};
}

}  // namespace keiro::cli
