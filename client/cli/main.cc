// The `keiro` command.
#include <exception>

#include "absl/strings/str_cat.h"
#include "absl/synchronization/mutex.h"
#include "client/cli/commands.h"

namespace keiro::cli {
namespace {

absl::StatusOr<Report> RunHealth(const Client& client, const std::monostate& /*arguments*/) {
  const absl::StatusOr<bool> serving = client.IsServing();
  if (!serving.ok()) return serving.status();
  const std::string status = *serving ? "SERVING" : "NOT_SERVING";
  return Report{{{"status", status}}, status + "\n", YesIf(*serving)};
}

void AddCommands(const Command& keiro) {
  const Command map = keiro.AddGroup(
      "map", "Load, sync, export, edit, describe, fork or delete maps",
      {"keiro map load town town.map", "keiro map edit town --block 4,2", "keiro map load --help"});
  AddMapLoadCommand(map);
  AddSyncCommand(map);
  AddExportCommand(map);
  AddEditCommands(map);
  AddMapCommands(map);
  AddPathCommand(keiro);
  AddSurveyCommands(keiro);
  const Command session =
      keiro.AddGroup("session", "Keep a path shortest while the map changes and its ends move",
                     {"keiro session open town 1,1 7,3", "keiro session watch $id"});
  AddSessionCommands(session);
  AddWatchCommand(session);
  AddMazeCommands(keiro);
  AddPursuitCommands(keiro);
  AddScenCommand(keiro);
  AddLoadCommand(keiro);
  keiro.AddCommand("health", "Check that the server is serving", {"keiro health"}).Bind(RunHealth);
}

// An error's message, in the command's own terms where those are plainer.
std::string Restate(const absl::Status& error) {
  if (ErrorGroupEnd(error) == GroupEnd::kLost) {
    return "the session is lost, since its server restarted or another replica took over; open it "
           "again";
  }
  return absl::StrCat(error.message(),
                      absl::IsUnauthenticated(error) ? "; see KEIRO_TOKEN and --token-file" : "");
}

ExitCode Fail(absl::string_view message) {
  Complain(message);
  return ExitCode::kError;
}

ExitCode Main(int argc, const char* const* argv) {
  const std::variant<Invocation, ExitCode> parsed = ParseCommandLine(argc, argv, AddCommands);
  if (const auto* exit_code = std::get_if<ExitCode>(&parsed)) return *exit_code;
  const auto& invocation = std::get<Invocation>(parsed);

  const absl::StatusOr<Client> client = Connect(invocation.connection);
  const absl::StatusOr<Report> report = client.ok() ? invocation.run(*client) : client.status();
  if (!report.ok()) return Fail(Restate(report.status()));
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
