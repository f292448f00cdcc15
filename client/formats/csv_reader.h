// Reads a table with one number a cell.
//
// Commas, semicolons, tabs or spaces may separate the numbers. Quotes, empty rows, a separator at
// the end of a row, and a title or column names above the numbers make no difference. What
// could be misread is refused: row labels, and rows that are runs of digits.
#pragma once

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "client/formats/layered_map.h"

namespace keiro::formats {

// Errors are "FILE:LINE: cause".
absl::StatusOr<LayeredMap> ParseCsv(absl::string_view file, absl::string_view text);

}  // namespace keiro::formats
