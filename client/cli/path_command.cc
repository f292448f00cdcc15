// `keiro path`
#include <optional>

#include "client/cli/commands.h"
#include "client/cli/drawing.h"
#include "client/cli/options.h"
#include "client/cli/path_report.h"

namespace keiro::cli {
namespace {

struct PathArguments {
  std::string map;
  Cell start;
  Goals goals;
  v1::PathOptions options;
  bool json = false;  // A drawing takes two more calls, which a script should not pay for.
};

absl::StatusOr<Report> RunPath(const Client& client, const PathArguments& arguments) {
  const absl::StatusOr<v1::FindPathResponse> answer =
      client.FindPathToAny(arguments.map, arguments.start, arguments.goals, arguments.options);
  if (!answer.ok()) return answer.status();
  Report report = PathReport(answer->path(), answer->version());
  if (arguments.json || arguments.options.detail() == v1::DETAIL_COST) return report;

  if (std::optional<Canvas> canvas = Canvas::Read(client, arguments.map, answer->version())) {
    MarkAvoided(arguments.options.terms(), *canvas);
    MarkRoute(arguments.start, arguments.goals, answer->path(), *canvas);
    report.text.insert(0, canvas->Draw());
  }
  return report;
}

}  // namespace

void AddPathCommand(const Command& keiro) {
  const Command command = keiro.AddCommand(
      "path", "Find a shortest path, and draw it if the map fits",
      {"keiro path town 1,1 7,3", "keiro path town 1,1 7,3 0,2+3x2 --moves 4 --json",
       "keiro path town 1,1 7,3 --profile archer --within 4 --sight --smooth"});
  auto& arguments = command.Bind(RunPath);
  v1::PathOptions& options = arguments.options;
  AddName(command, arguments.map);
  AddCell(command, "START", "Where the path begins", arguments.start);
  AddGoals(command, arguments.goals);
  AddAlgorithm(command, options);
  AddDetail(command, [&](v1::Detail detail) { options.set_detail(detail); });
  AddVersion(command, [&](uint64_t version) { options.set_version(version); });
  AddProfile(command, *options.mutable_profile());
  AddTerms(command, *options.mutable_terms());
  command.NoteJson(arguments.json);
}

}  // namespace keiro::cli
