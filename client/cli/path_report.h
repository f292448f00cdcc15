// How `keiro path` and `keiro session` describe a path.
#pragma once

#include <cstdint>
#include <string>

#include "client/cli/report.h"
#include "keiro/cell.h"

namespace keiro::cli {

// [x, y], and a list of those.
Json ToJson(Cell cell);
Json ToJson(const v1::Cells& cells);

// "X,Y X,Y ..."
std::string ToText(const v1::Cells& cells);

// "FOUND, cost 3.000", or why there is no path.
std::string Verdict(const v1::Path& path);

// The verdict and the waypoints, a line each. With no path, the answer is "no".
Report PathReport(const v1::Path& path, uint64_t version);

}  // namespace keiro::cli
