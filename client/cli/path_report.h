// How the command writes cells and paths.
#pragma once

#include <cstdint>
#include <string>

#include "client/cli/report.h"
#include "keiro/client.h"

namespace keiro::cli {

// Whether a map's cells are written with their floor. False if it cannot be read.
bool HasFloors(const Client& client, const std::string& map);

// [x, y] or [x, y, z], and a list of those. Packed cells from the server say which they need.
Json ToJson(Cell cell, bool floors);
Json ToJson(const v1::Cells& cells);

// "X,Y" or "X,Y,Z", and a list of those.
std::string ToText(Cell cell, bool floors);
std::string ToText(const v1::Cells& cells);

// "FOUND, cost 3.000", or why there is no path.
std::string Verdict(const v1::Path& path);

// The verdict, the waypoints and each link taken, a line each. With no path, the answer is "no".
Report PathReport(const v1::Path& path, uint64_t version);

}  // namespace keiro::cli
