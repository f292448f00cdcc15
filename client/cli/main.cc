// The `keiro` command.
#include <exception>
#include <iostream>

#include "absl/synchronization/mutex.h"
#include "client/cli/command_line.h"

namespace keiro::cli {
namespace {

ExitCode Fail(absl::string_view message) {
  std::cerr << "keiro: " << message << '\n';
  return ExitCode::kError;
}

ExitCode Main(int argc, const char* const* argv) {
  const std::variant<Invocation, ExitCode> parsed = ParseCommandLine(argc, argv);
  if (const auto* exit_code = std::get_if<ExitCode>(&parsed)) return *exit_code;
  const auto& invocation = std::get<Invocation>(parsed);

  const absl::StatusOr<Report> report = invocation.run(Client(invocation.server));
  if (!report.ok()) return Fail(report.status().message());
  const absl::Status printed = Print(*report, invocation.json);
  return printed.ok() ? report->exit_code : Fail(printed.message());
}

}  // namespace
}  // namespace keiro::cli

int main(int argc, char** argv) {
  absl::SetMutexDeadlockDetectionMode(absl::OnDeadlockCycle::kIgnore);  // See keiro/client.h.
  try {
    return static_cast<int>(keiro::cli::Main(argc, argv));
  } catch (const std::exception& error) {
    return static_cast<int>(keiro::cli::Fail(error.what()));
  }
}
