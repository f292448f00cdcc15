#include "client/cli/path_command.h"

#include <optional>

#include "client/cli/drawing.h"
#include "client/cli/path_report.h"

namespace keiro::cli {

absl::StatusOr<Report> Run(const Client& client, const PathArguments& arguments) {
  const absl::StatusOr<v1::FindPathResponse> answer = client.FindPath(
      arguments.map, arguments.query.start, arguments.query.goal, arguments.options);
  if (!answer.ok()) return answer.status();
  Report report = PathReport(answer->path(), answer->version());
  if (!arguments.draw || arguments.options.detail() == v1::DETAIL_COST) return report;

  const Screen screen = StandardOutputScreen();
  const std::optional<MapCells> map = ReadIfItFits(client, arguments.map, screen);
  if (map && map->map.version() == answer->version()) {
    report.text.insert(0,
                       DrawRoute(*map, arguments.query, Waypoints(answer->path()), screen.colour));
  }
  return report;
}

}  // namespace keiro::cli
