// `keiro session watch`
#pragma once

#include <vector>

#include "client/cli/report.h"
#include "client/cli/session_id.h"
#include "keiro/client.h"

namespace keiro::cli {

struct WatchArguments {
  std::vector<SessionId> ids;
  bool json = false;
};

// Prints each change as it comes, until all that is watched is gone, so its own report is empty.
// SIGINT and SIGTERM end the process, with success.
absl::StatusOr<Report> Run(const Client& client, const WatchArguments& arguments);

}  // namespace keiro::cli
