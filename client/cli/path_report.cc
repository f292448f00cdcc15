#include "client/cli/path_report.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "client/cli/enum_names.h"

namespace keiro::cli {

Json ToJson(Cell cell) { return {cell.x, cell.y}; }

Json ToJson(const v1::Cells& cells) {
  Json list = Json::array();
  for (const Cell cell : FromProto(cells)) list.push_back(ToJson(cell));
  return list;
}

std::string ToText(const v1::Cells& cells) {
  return absl::StrJoin(FromProto(cells), " ", [](std::string* text, Cell cell) {
    absl::StrAppend(text, cell.x, ",", cell.y);
  });
}

std::string Verdict(const v1::Path& path) {
  if (path.status() != v1::PATH_STATUS_FOUND) return ShortName(path.status());
  return absl::StrFormat("%s, cost %.3f", ShortName(path.status()), path.cost());
}

Report PathReport(const v1::Path& path, uint64_t version) {
  std::string text =
      absl::StrFormat("%s (layer %s, version %d)\n", Verdict(path), Keyword(path.layer()), version);
  if (!path.waypoints().xy().empty()) absl::StrAppend(&text, ToText(path.waypoints()), "\n");
  return {{{"status", ShortName(path.status())},
           {"cost", path.cost()},
           {"waypoints", ToJson(path.waypoints())},
           {"version", version},
           {"layer", Keyword(path.layer())}},
          text,
          path.status() == v1::PATH_STATUS_FOUND ? ExitCode::kSuccess : ExitCode::kNo};
}

}  // namespace keiro::cli
