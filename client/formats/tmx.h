// Restates Tiled's XML (maps and tilesets) as its JSON, so that one reader serves both.
//
// Attributes stay text, and so do a layer's tiles: the encoding "csv" stands for <tile> lists too.
#pragma once

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "nlohmann/json_fwd.hpp"

namespace keiro::formats {

// Whether a document is XML rather than JSON, in any Unicode encoding.
bool IsXml(absl::string_view text);

absl::StatusOr<nlohmann::json> ParseTmx(absl::string_view file, absl::string_view text);

}  // namespace keiro::formats
