// How `keiro map` describes a map.
#pragma once

#include <string>

#include "client/cli/report.h"
#include "keiro/v1/map_service.pb.h"

namespace keiro::cli {

// "WxH", or "WxHxD" with several floors.
std::string SizeText(const v1::Map& map);

// The text is one line, with the size, the version and whether it is ephemeral.
Report MapReport(const v1::Map& map);

// Adds whether the command's request had been applied already, under its id.
void NoteRepeated(bool repeated, Report& report);

// With the profiles, the lease and the indexes in the text too, and with `links` listed.
Report FullMapReport(const v1::Map& map, v1::ListLinksResponse links);

}  // namespace keiro::cli
