#include "client/cli/path_report.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/cli/enum_names.h"

namespace keiro::cli {
namespace {

bool HasRoute(const v1::Path& path) {
  return path.status() == v1::PATH_STATUS_FOUND || path.status() == v1::PATH_STATUS_PARTIAL;
}

}  // namespace

bool HasFloors(const Client& client, const std::string& map) {
  return client.GetMap(map).value_or(v1::Map()).depth() > 1;
}

Json ToJson(Cell cell, bool floors) {
  return floors ? Json{cell.x, cell.y, cell.z} : Json{cell.x, cell.y};
}

Json ToJson(const v1::Cells& cells) {
  Json list = Json::array();
  for (const Cell cell : FromProto(cells)) list.push_back(ToJson(cell, !cells.z().empty()));
  return list;
}

std::string ToText(Cell cell, bool floors) {
  return absl::StrCat(cell.x, ",", cell.y, floors ? absl::StrCat(",", cell.z) : "");
}

std::string ToText(const v1::Cells& cells) {
  return absl::StrJoin(FromProto(cells), " ", [&](std::string* text, Cell cell) {
    *text += ToText(cell, !cells.z().empty());
  });
}

std::string Verdict(const v1::Path& path) {
  std::string text = ShortName(path.status());
  if (HasRoute(path)) absl::StrAppendFormat(&text, ", cost %.3f", path.cost());
  if (path.smooth_cost() > 0) absl::StrAppendFormat(&text, ", smoothed %.3f", path.smooth_cost());
  return text;
}

Report PathReport(const v1::Path& path, uint64_t version) {
  std::string text =
      absl::StrFormat("%s (layer %s, version %d)\n", Verdict(path), Keyword(path.layer()), version);
  const std::vector<Cell> waypoints = Waypoints(path);
  if (!waypoints.empty()) absl::StrAppend(&text, ToText(path.waypoints()), "\n");
  const bool floors = !path.waypoints().z().empty();
  Json hops = Json::array();
  for (const v1::Hop& hop : path.hops()) {
    hops.push_back({{"waypoint", hop.waypoint()}, {"link", hop.link()}});
    if (waypoints.empty()) continue;
    absl::StrAppendFormat(&text, "link %s from %s to %s\n", hop.link(),
                          ToText(waypoints.at(hop.waypoint()), floors),
                          ToText(waypoints.at(hop.waypoint() + 1), floors));
  }
  return {{{"status", ShortName(path.status())},
           {"cost", path.cost()},
           {"waypoints", ToJson(path.waypoints())},
           {"hops", hops},
           {"smooth_cost", path.smooth_cost()},
           {"version", version},
           {"layer", Keyword(path.layer())}},
          text,
          YesIf(HasRoute(path))};
}

}  // namespace keiro::cli
