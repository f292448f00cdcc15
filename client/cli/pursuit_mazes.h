// The maze files of the Ms. Pac-Man vs Ghosts contest.
#pragma once

#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "keiro/v1/pursuit_service.pb.h"

namespace keiro::cli {

// A header, and then a line for each node: its number, x, y, four neighbours, pill and power pill.
// `file` is only for the errors.
absl::StatusOr<v1::Level> ParseContestMaze(absl::string_view file, absl::string_view text);

// The maze in a file, or those in a folder's a.txt, b.txt, c.txt and d.txt.
absl::StatusOr<std::vector<v1::Level>> ReadContestMazes(const std::string& path);

}  // namespace keiro::cli
