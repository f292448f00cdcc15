#include "client/cli/path_command.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "client/cli/drawing.h"
#include "client/cli/enum_names.h"

namespace keiro::cli {
namespace {

// The route drawn on its map. Empty if the map does not fit, or is no longer at `version`.
std::string Drawing(const Client& client, const PathArguments& arguments, uint64_t version,
                    const std::vector<Cell>& waypoints) {
  if (!arguments.draw || arguments.options.detail() == v1::DETAIL_COST) return "";
  const Screen screen = StandardOutputScreen();
  const absl::StatusOr<v1::Map> map = client.GetMap(arguments.map);
  if (!map.ok() || map->width() > screen.columns || map->height() > screen.rows) return "";
  const absl::StatusOr<MapCells> cells = client.ReadCells(arguments.map, version);
  if (!cells.ok()) return "";
  return DrawRoute(*cells, arguments.query, waypoints, screen.colour);
}

}  // namespace

absl::StatusOr<Report> Run(const Client& client, const PathArguments& arguments) {
  const absl::StatusOr<v1::FindPathResponse> answer = client.FindPath(
      arguments.map, arguments.query.start, arguments.query.goal, arguments.options);
  if (!answer.ok()) return answer.status();
  const v1::Path& path = answer->path();
  const bool found = path.status() == v1::PATH_STATUS_FOUND;
  const std::vector<Cell> waypoints = Waypoints(path);

  Json points = Json::array();
  std::string route;
  for (const Cell cell : waypoints) {
    points.push_back({cell.x, cell.y});
    absl::StrAppend(&route, route.empty() ? "" : " ", cell.x, ",", cell.y);
  }
  std::string text =
      Drawing(client, arguments, answer->version(), waypoints) + ShortName(path.status());
  if (found) absl::StrAppendFormat(&text, ", cost %.3f", path.cost());
  absl::StrAppendFormat(&text, " (layer %s, version %d)\n", Keyword(path.layer()),
                        answer->version());
  if (!route.empty()) absl::StrAppend(&text, route, "\n");

  return Report{{{"status", ShortName(path.status())},
                 {"cost", path.cost()},
                 {"waypoints", points},
                 {"version", answer->version()},
                 {"layer", Keyword(path.layer())}},
                text,
                found ? ExitCode::kSuccess : ExitCode::kNo};
}

}  // namespace keiro::cli
