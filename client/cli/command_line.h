// The syntax of the `keiro` command: every subcommand and flag, and the help.
#pragma once

#include <functional>
#include <string>
#include <variant>

#include "client/cli/report.h"
#include "keiro/client.h"

namespace keiro::cli {

// A command that is ready to run.
struct Invocation {
  std::string server = kDefaultAddress;
  bool json = false;
  std::function<absl::StatusOr<Report>(const Client&)> run;
};

// Returns an exit code if there is nothing to run, having printed the help, the version or an
// error.
std::variant<Invocation, ExitCode> ParseCommandLine(int argc, const char* const* argv);

}  // namespace keiro::cli
